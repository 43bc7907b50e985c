"""What only a real process shows: signals, closed pipes and the limits that a shell sets."""

import re
import subprocess
import sys

import pandas as pd
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and devices")

RECOMMEND = ["recommend", "r.csv", "--model", "grm", "-k", "200"]


def start(arguments, before="", **options):
    code = f"import os, resource, signal\n{before}\nfrom socialrec.cli import main\nmain()"
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    return subprocess.Popen([sys.executable, "-c", code, *arguments], **options)


def finish(process):
    with process:
        errors = process.stderr.read()
    assert "Traceback" not in errors
    assert "Exception" not in errors
    return process.returncode, errors


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"user": range(300), "item": range(300)}).to_csv("r.csv", index=False)
    (tmp_path / "out.csv").write_text("old")
    yield
    assert (tmp_path / "out.csv").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.csv", "r.csv"]


def test_help_loads_no_numerical_library():
    process = start(["recommend", "--help"], "import sys; sys.modules['numpy'] = None")
    assert "--links" in process.stdout.read()
    assert finish(process) == (0, "")


def test_a_closed_pipe():
    process = start(RECOMMEND)
    assert process.stdout.readline() == "user,rank,item,score\n"
    process.stdout.close()
    status, errors = finish(process)
    assert (status, errors.count("\n")) == (141, 1)


def test_ctrl_c_while_writing():
    interrupt = """
signal.signal(signal.SIGINT, signal.default_int_handler)
os.fsync = lambda draft: os.kill(os.getpid(), signal.SIGINT)
"""
    status, errors = finish(start([*RECOMMEND, "-o", "out.csv"], interrupt))
    assert (status, errors.splitlines()[-1]) == (130, "socialrec: interrupted")


def test_a_disk_that_fills_while_writing():
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))"
    status, errors = finish(start([*RECOMMEND, "-o", "out.csv"], limit))
    assert (status, errors.splitlines()[-1]) == (1, "socialrec: cannot write out.csv: File too large")


def test_a_job_too_large_for_a_memory_cap():
    pd.DataFrame({"user": range(60_000), "item": range(60_000)}).to_csv("r.csv", index=False)
    cap = "resource.setrlimit(resource.RLIMIT_AS, (16 * 10**9, 16 * 10**9))"
    status, errors = finish(start(["recommend", "r.csv", "-k", "3000", "-o", "out.csv"], cap))
    assert status == 1
    assert re.search(r"needs about 18.00 GB.* shorter lists", errors)
    assert "Choosing" not in errors
