"""Run another library's model in an environment of its own, since their pins clash with ours."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, save_npz

import socialrec as sr
from benchmarks.processes import run

VERSIONS = {"cornac": "3.0.1", "implicit": "0.7.3", "irspack": "0.5.2", "rectools": "0.19.0"}
ROOT = Path(__file__).parents[2]

_overheads: list[float] = []


def clock() -> float:
    """Seconds, without those that went into starting peers' processes and passing arrays to and fro."""
    return perf_counter() - sum(_overheads)


def _python(library: str) -> Path:
    home = ROOT / "benchmarks" / ".peers" / f"{library}-{VERSIONS[library]}"
    if not (home / "ready").exists():
        uv = ROOT / ".uv" / "bin" / "uv"
        subprocess.run([uv, "venv", "--quiet", "--clear", "--python", sys.executable, home], check=True)
        wanted = f"{library}=={VERSIONS[library]}"
        subprocess.run([uv, "pip", "install", "--quiet", "--python", home, wanted], check=True)
        (home / "ready").touch()
    return home / "bin" / "python"


def peer(library: str, job: str, train: sr.Dataset, **options: Any) -> dict[str, Any]:
    """What the function ``job`` of ``jobs.py`` returns for ``train``, with the process's peak memory."""
    start = perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        given, answer = Path(folder) / "given.npz", Path(folder) / "answer.npz"
        save_npz(given, csr_matrix(train.interactions), compressed=False)
        script = Path(__file__).with_name("jobs.py")
        usage = run([_python(library), script, f"{library}_{job}", given, answer, json.dumps(options)])
        with np.load(answer) as arrays:
            found = {**arrays, "memory": usage.memory}
    _overheads.append(perf_counter() - start - float(found.get("seconds", 0)))
    return found
