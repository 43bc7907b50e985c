"""Cut work into blocks of users and run them on all cores."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from numba import config

T = TypeVar("T")

WIDTH = 32  # users in a block: enough to fill the vector units, few enough to stay in the cache


def threads() -> int:
    """How many threads to use: ``SOCIALREC_THREADS``, or one for each core that is ours."""
    given = os.environ.get("SOCIALREC_THREADS") or str(config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]
    if not given.isdecimal():
        raise ValueError(f"SOCIALREC_THREADS must be a whole number, not {given!r}")
    return max(1, int(given))


def map_blocks(work: Callable[[np.ndarray], T], rows: np.ndarray, width: int = WIDTH) -> Iterator[T]:
    """Apply ``work`` to each block of ``rows``, and yield the results in order."""
    blocks = [rows[start : start + width] for start in range(0, len(rows), width)]
    if len(blocks) <= 1 or threads() == 1:
        yield from map(work, blocks)
        return
    with ThreadPoolExecutor(threads()) as pool:
        # Only a few blocks are queued at a time, so an error or Ctrl-C stops the work at once.
        running: deque[Future[T]] = deque()
        for block in blocks:
            running.append(pool.submit(work, block))
            if len(running) > 2 * threads():
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def each_block(work: Callable[[np.ndarray], object], count: int) -> None:
    """Apply ``work`` to each block of the rows 0 … count − 1, for its effect."""
    deque(map_blocks(work, np.arange(count), 4 * WIDTH), maxlen=0)
