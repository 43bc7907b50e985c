"""Rows of the inverse of a symmetric positive definite matrix, by the cheaper of two routes."""

import functools
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np
from scipy.linalg import blas, lapack
from scipy.sparse import csr_array

from socialrec.checks import free_memory
from socialrec.engine import kernels
from socialrec.engine.blocks import each_block
from socialrec.engine.conjugate_gradient import ConjugateGradient

SMALL = 5000  # up to this size the whole inverse takes a second or two, and is always formed
DENSE_BYTES = 1.5e9  # the most that a dense inverse may take
# Multiplications a second in LAPACK and in the sparse loops, and the usual number of sparse steps. Only the
# ratio matters, and only for speed.
DENSE_RATE, SPARSE_RATE, STEPS = 9e10, 1.5e10, 25
TINY = 1000  # below this size, LAPACK on one thread is quick enough
SINGLE = 2500  # from this size on, a search inverts in float32

_searching = ContextVar("searching", default=False)
_limiting = threading.Lock()  # the limit on BLAS is global, so two threads must not restore each other's


@functools.cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController  # not before it is needed: it sets KMP_DUPLICATE_LIB_OK

    return ThreadpoolController().select(user_api="blas")


@contextmanager
def searching() -> Iterator[None]:
    """Within this block, scores only have to tell one setting from another, so five digits are enough."""
    token = _searching.set(True)
    try:
        yield
    finally:
        _searching.reset(token)


def float_type(size: int) -> type:
    """The type in which to write out a ridge regression's matrix of this size."""
    return np.float32 if _searching.get() and size >= SINGLE else np.float64


class Inverse(ABC):
    """The inverse of a matrix I + N that can be written out in full or left as sparse factors."""

    def __init__(self, size: int, entries: int) -> None:
        """``entries`` is how many multiplications it takes to apply the factors to one vector."""
        self.size, self.entries = size, entries
        self.dense: np.ndarray | None = None  # the whole inverse, if it has been formed
        self.solver: ConjugateGradient | None = None
        self.eager = size <= SMALL  # whether to form it even for one row, since more will be asked for
        self.choosing = threading.Lock()

    @abstractmethod
    def written_out(self) -> np.ndarray:
        """N, as a new dense array."""

    @abstractmethod
    def iterative_solver(self) -> ConjugateGradient:
        """The matrix-free solver."""

    def expect(self, count: int) -> None:
        """Choose the route for ``count`` rows: dense if it fits, and is ``eager`` or cheaper."""
        with self.choosing:
            if self.dense is not None:
                return
            cheaper = self.size**3 / DENSE_RATE < count * self.entries * STEPS / SPARSE_RATE
            if (self.eager or cheaper) and self._fits():
                self.dense = self._invert()
            elif self.solver is None:
                self.solver = self.iterative_solver()

    def _fits(self) -> bool:
        needed = 8 * self.size**2
        return needed < DENSE_BYTES and (needed < 2**25 or needed < free_memory() / 2)

    def _invert(self) -> np.ndarray:
        """The whole inverse, by Cholesky's method, in no more memory than it takes itself."""
        matrix = self.written_out()
        matrix.flat[:: self.size + 1] += 1
        potrf, potri = lapack.get_lapack_funcs(("potrf", "potri"), dtype=matrix.dtype)
        # On a small matrix LAPACK's threads gain little, and on a busy machine they wait for each other.
        with _limiting, _blas().limit(limits=1 if self.size < TINY else None):
            # The transpose is in LAPACK's order, so it works in place; its lower triangle is our upper.
            factor, failed = potrf(matrix.T, lower=True, clean=False, overwrite_a=True)
            if failed:
                raise ValueError("the model's matrix is numerically singular; use less extreme parameters")
            inverse = potri(factor, lower=True, overwrite_c=True)[0].T
        each_block(lambda rows: kernels.mirror(inverse, rows), self.size)
        return inverse

    def solve(self, rows: csr_array) -> np.ndarray:
        """``rows @ inverse``, dense."""
        if self.dense is None and self.solver is None:
            self.expect(rows.shape[0])
        if self.dense is None and self.solver:
            return self.solver.solve(rows)
        assert self.dense is not None
        return (rows.astype(self.dense.dtype, copy=False) @ self.dense).astype(float, copy=False)

    def times(self, vector: np.ndarray) -> np.ndarray:
        """``inverse @ vector``."""
        if not vector.any():
            return np.zeros(self.size)
        if self.dense is not None and np.count_nonzero(vector) > self.size / 4:
            return blas.dsymv(1.0, self.dense.T, vector)  # the time goes into reading, and this reads half
        return self.solve(csr_array(vector[None]))[0]

    def rows(self, users: np.ndarray) -> np.ndarray:
        """The given rows of the inverse."""
        if self.dense is not None:
            return self.dense[users].astype(float, copy=False)
        count = len(users)
        return self.solve(csr_array((np.ones(count), users, np.arange(count + 1)), (count, self.size)))
