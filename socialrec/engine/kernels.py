"""The compiled loops of the sparse products. They release the GIL, so blocks run side by side."""

import numpy as np
from numba import njit

compiled = njit(cache=True, nogil=True, fastmath={"contract"})


@compiled
def gather(
    indptr: np.ndarray, indices: np.ndarray, values: np.ndarray, X: np.ndarray, out: np.ndarray
) -> None:
    """out = M @ X for a CSR matrix M. The inner loops run over a block of users, which vectorises."""
    width = X.shape[1]
    total = np.empty(width, X.dtype)
    for row in range(len(indptr) - 1):
        total[:] = 0
        at, end = indptr[row], indptr[row + 1]
        while at + 4 <= end:  # four entries at a time: a quarter of the loads and stores of the total
            a, b, c, d = indices[at], indices[at + 1], indices[at + 2], indices[at + 3]
            p, q, r, s = values[at], values[at + 1], values[at + 2], values[at + 3]
            for user in range(width):
                total[user] += p * X[a, user] + q * X[b, user] + r * X[c, user] + s * X[d, user]
            at += 4
        for rest in range(at, end):
            a, p = indices[rest], values[rest]
            for user in range(width):
                total[user] += p * X[a, user]
        for user in range(width):
            out[row, user] = total[user]


@compiled
def add_product(rows: np.ndarray, left: tuple, right: tuple, out: np.ndarray) -> None:
    """out += left[rows] @ right, for CSR matrices given as (indptr, indices, values)."""
    left_indptr, left_indices, left_values = left
    right_indptr, right_indices, right_values = right
    for place, row in enumerate(rows):
        total = out[place]
        for at in range(left_indptr[row], left_indptr[row + 1]):
            middle, weight = left_indices[at], left_values[at]
            # Unsigned indices spare numba its test for negative ones.
            for to in range(np.uint64(right_indptr[middle]), np.uint64(right_indptr[middle + 1])):
                total[np.uint64(right_indices[to])] += weight * right_values[to]


@compiled
def mirror(matrix: np.ndarray, rows: np.ndarray) -> None:
    """Fill the given rows left of the diagonal from the upper triangle."""
    for column in range(rows.max()):
        for row in rows:
            if column < row:
                matrix[row, column] = matrix[column, row]


@compiled
def add_upper(matrix: np.ndarray, weight: float, other: np.ndarray, rows: np.ndarray) -> None:
    """matrix += weight · other, on the upper triangle's part of the given rows."""
    for row in rows:
        target, source = matrix[row, row:], other[row, row:]
        for column in range(len(target)):
            target[column] += weight * source[column]


@compiled
def sandwich(matrix: np.ndarray, indptr: np.ndarray, indices: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """bᵀ · matrix · b for the given columns b of a 0/1 CSC matrix; ``matrix`` is symmetric."""
    out = np.zeros(len(columns))
    for place, column in enumerate(columns):
        ones = indices[indptr[column] : indptr[column + 1]]
        for count, row in enumerate(ones):
            out[place] += matrix[row, row]
            for other in ones[:count]:
                out[place] += 2 * matrix[row, other]
    return out


@compiled
def mix(first: np.ndarray, second: np.ndarray, share: float, out: np.ndarray) -> np.ndarray:
    """out = share · first + (1 − share) · second, in one pass."""
    for row in range(first.shape[0]):
        for column in range(first.shape[1]):
            out[row, column] = share * first[row, column] + (1 - share) * second[row, column]
    return out
