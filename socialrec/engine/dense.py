"""Invert a symmetric positive definite matrix I + N in full.

The inverse is held as bands of columns, side by side. Each band is contiguous, so LAPACK works on its square
blocks in place and the whole takes no more memory than the inverse itself.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.linalg import blas, lapack
from scipy.sparse import csc_array

from socialrec.engine import kernels
from socialrec.engine.algebra import times
from socialrec.engine.blocks import each_block

AddBlock = Callable[[slice, np.ndarray], None]  # adds N[part, part], or just its upper triangle, to an array

# LAPACK is given transposes, which are in its own column order; so its lower triangle is our upper one.


def _inverse_factor(square: np.ndarray) -> np.ndarray:
    """L⁻¹, where LLᵀ = I + ``square``, in place."""
    square.flat[:: len(square) + 1] += 1
    factor, failed = lapack.dpotrf(square.T, lower=True, clean=False, overwrite_a=True)
    if failed:
        raise ValueError("the model's matrix is numerically singular; use less extreme parameters")
    return lapack.dtrtri(factor, lower=True, overwrite_c=True)[0]


def _mirror(square: np.ndarray) -> None:
    each_block(lambda rows: kernels.mirror(square, rows), len(square))


def _multiply_out(factor: np.ndarray) -> None:
    """Turn L⁻¹ into (LLᵀ)⁻¹, in place."""
    _mirror(lapack.dlauum(factor, lower=True, overwrite_c=True)[0].T)


def at_once(add: AddBlock, size: int) -> list[np.ndarray]:
    """The inverse by Cholesky's method, as one band."""
    whole = np.zeros((size, size))
    add(slice(0, size), whole)
    _multiply_out(_inverse_factor(whole))
    return [whole]


def in_two(add: AddBlock, size: int, cut: int, corner: Sequence[csc_array]) -> list[np.ndarray]:
    """The inverse of [[M₁, C], [Cᵀ, M₂]], as two bands. C is the product of the sparse matrices ``corner``.

    With T = M₁⁻¹C and the Schur complement S = M₂ − CᵀT, it is [[M₁⁻¹ + TS⁻¹Tᵀ, −TS⁻¹], [−S⁻¹Tᵀ, S⁻¹]].
    Both products with C are sparse, which spares up to 38% of the dense arithmetic. In exchange, the error
    of S grows with the square of the condition number.
    """
    left, right = np.zeros((size, cut)), np.zeros((size, size - cut))
    first, Tt, T, S = left[:cut], left[cut:], right[:cut], right[cut:]
    add(slice(0, cut), first)
    add(slice(cut, size), S)
    _multiply_out(_inverse_factor(first))

    def by_rows(out: np.ndarray, update: Callable[[slice], object]) -> None:
        each_block(lambda rows: update(slice(rows[0], rows[-1] + 1)), len(out))

    by_rows(T, lambda rows: np.copyto(T[rows], times(first[rows], *corner)))
    by_rows(S, lambda rows: np.subtract(S[rows], times(T.T[rows], *corner), out=S[rows]))
    factor = _inverse_factor(S)
    half = blas.dtrmm(1, factor, T.T, lower=True, overwrite_b=True)  # L⁻¹Tᵀ, where T was
    blas.dsyrk(1, half, 1, first.T, trans=True, lower=True, overwrite_c=True)
    blas.dtrmm(-1, factor, half, lower=True, trans_a=True, overwrite_b=True)
    _multiply_out(factor)
    _mirror(first)
    by_rows(Tt, lambda rows: np.copyto(Tt[rows], T.T[rows]))
    return [left, right]
