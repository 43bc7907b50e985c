"""Refuse a bad argument, or a job too large for memory, before any work starts."""

import contextlib
import math
from numbers import Integral, Real
from pathlib import Path

import psutil


def check_number(
    name: str, value: object, low: float = -math.inf, high: float = math.inf, *, whole: bool = False
) -> float:
    """Return ``value`` as a plain number, or raise unless it is finite and from ``low`` to ``high``."""
    if isinstance(value, Integral if whole else Real) and not isinstance(value, bool):
        number = int(value) if isinstance(value, Integral) and whole else float(value)
        if math.isfinite(number) and low <= number <= high:
            return number
    span = f"of at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
    raise ValueError(f"{name} must be a {'whole' if whole else 'finite'} number {span}, not {value!r}")


def free_memory() -> int:
    """Bytes that this process may still take, under the machine's, container's and shell's limits."""
    process = psutil.Process()
    used = process.memory_info()
    room = [psutil.virtual_memory().available]
    if hasattr(psutil, "RLIMIT_AS"):
        cap = process.rlimit(psutil.RLIMIT_AS)[0]
        if cap != psutil.RLIM_INFINITY:
            room.append(cap - used.vms)
    for file in ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"):
        with contextlib.suppress(OSError, ValueError):  # no such container, or the limit reads "max"
            room.append(int(Path(file).read_text()) - used.rss)
    return max(0, min(room))


def check_memory(needed: float, job: str, way_out: str) -> None:
    """Raise ``MemoryError``, with the estimate and the way out, if ``needed`` bytes are not free."""
    if needed > 2**25 and needed > (free := free_memory()):
        raise MemoryError(
            f"{job} needs about {needed / 1e9:.2f} GB of memory and {free / 1e9:.2f} GB is free. {way_out}"
        )
