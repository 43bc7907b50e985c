"""The compiled loops of the sparse products. They release the GIL, so blocks run side by side."""

import numpy as np

from socialrec.compiling import jit

compiled = jit(nogil=True, fastmath={"contract"})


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
    for start in range(0, rows.max(), 16):
        for row in rows:
            for column in range(np.uint64(start), np.uint64(min(start + 16, row))):
                matrix[row, column] = matrix[column, row]


@compiled
def product_at(weights: np.ndarray, rows: np.ndarray, columns: np.ndarray, matrix: tuple) -> np.ndarray:
    """``(weights @ matrix)[rows, columns]`` without the rest of the product, for a CSC matrix."""
    indptr, indices, values = matrix
    out = np.empty(len(rows))
    for pair in range(len(rows)):
        own, total = weights[rows[pair]], 0.0
        for at in range(np.uint64(indptr[columns[pair]]), np.uint64(indptr[columns[pair] + 1])):
            total += own[np.uint64(indices[at])] * values[at]
        out[pair] = total
    return out


@compiled
def mix(first: np.ndarray, second: np.ndarray, share: float, out: np.ndarray) -> np.ndarray:
    """out = share · first + (1 − share) · second, in one pass."""
    for row in range(first.shape[0]):
        for column in range(first.shape[1]):
            out[row, column] = share * first[row, column] + (1 - share) * second[row, column]
    return out
