"""Find the top of a row of scores, and where given items stand in it, without sorting the row.

Items that are not candidates carry the score -inf.
"""

import numpy as np

from socialrec.engine.kernels import compiled

TIE = 1e-12  # scores this close, relative to their size, are tied


@compiled
def standings(scores: np.ndarray, users: np.ndarray, indptr: np.ndarray, items: np.ndarray) -> np.ndarray:
    """For each probe item of ``users``: how many candidates beat it and tie it, then how many probe items do.

    An item ties itself. ``indptr`` and ``items`` are the probe's CSR matrix.
    """
    out = np.empty(((indptr[users + 1] - indptr[users]).sum(), 4), np.int64)
    done = 0
    for place, user in enumerate(users):
        own = scores[place][items[indptr[user] : indptr[user + 1]]]
        for score in own:
            out[done, 0], out[done, 1] = _standing(score, scores[place])
            out[done, 2], out[done, 3] = _standing(score, own)
            done += 1
    return out


@compiled
def _standing(score: float, rivals: np.ndarray) -> tuple[int, int]:
    high, low = score + TIE * abs(score), score - TIE * abs(score)
    above = reached = 0
    for rival in range(len(rivals)):
        above += rivals[rival] > high
        reached += rivals[rival] >= low
    return above, reached - above


@compiled
def _sink(values: np.ndarray, places: np.ndarray, size: int, value: float, place: int) -> None:
    """Put an entry at the root of a heap that keeps its worst entry there, and let it sink."""
    at = 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        if child + 1 < size and _worse(values[child + 1], places[child + 1], values[child], places[child]):
            child += 1
        if not _worse(values[child], places[child], value, place):
            break
        values[at], places[at] = values[child], places[child]
        at = child
    values[at], places[at] = value, place


@compiled
def _worse(value: float, place: int, other: float, other_place: int) -> bool:
    margin = TIE * min(abs(value), abs(other))
    return value < other - margin or (value <= other + margin and place > other_place)


@compiled
def top(scores: np.ndarray, preference: np.ndarray, k: int) -> np.ndarray:
    """The best ``k`` items of each row, best first, padded with -1. Ties follow ``preference``."""
    out = np.full((len(scores), k), -1, np.int32)
    values, places = np.empty(k), np.empty(k, np.int64)
    vacant = np.finfo(np.float64).min
    for user in range(len(scores)):
        row = scores[user]
        values[:], places[:] = vacant, -1
        bar = vacant
        for place in range(len(preference)):
            value = row[np.uint64(preference[place])]
            if value > bar:
                _sink(values, places, k, value, place)
                bar = values[0] + TIE * abs(values[0])
        for last in range(k - 1, -1, -1):
            if places[0] >= 0:
                out[user, last] = preference[places[0]]
            _sink(values, places, last, values[last], places[last])
    return out


@compiled
def strike(scores: np.ndarray, users: np.ndarray, indptr: np.ndarray, items: np.ndarray) -> None:
    """Take each user's known items, the rows of a CSR matrix, out of the running."""
    for place, user in enumerate(users):
        for at in range(indptr[user], indptr[user + 1]):
            scores[place, items[at]] = -np.inf
