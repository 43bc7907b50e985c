"""Rows of the inverse of a symmetric positive definite matrix, by the cheaper of two routes."""

import threading
from abc import ABC, abstractmethod

import numpy as np
from scipy.linalg import lapack
from scipy.sparse import csr_array
from threadpoolctl import ThreadpoolController

from socialrec.checks import free_memory
from socialrec.engine import kernels
from socialrec.engine.blocks import each_block
from socialrec.engine.gradients import Gradients

SMALL = 5000  # up to this size the whole inverse takes a second or two, and everything is float64
DENSE_BYTES = 1.5e9  # the most that a dense inverse may take
# Multiplications a second in LAPACK and in the sparse loops, and the usual number of sparse steps. Only the
# ratio matters, and only for speed.
DENSE_RATE, SPARSE_RATE, STEPS = 9e10, 1.5e10, 25

_BLAS = ThreadpoolController().select(user_api="blas")
_limiting = threading.Lock()  # the limit is the whole process's, so two threads must not restore each other's


class Inverse(ABC):
    """The inverse of a matrix that can be written out in full or left as sparse factors."""

    def __init__(self, size: int, entries: int) -> None:
        """``entries`` is how many multiplications it takes to apply the factors to one vector."""
        self.size, self.entries = size, entries
        self.whole: np.ndarray | None = None
        self.solver: Gradients | None = None
        self.choosing = threading.Lock()

    @abstractmethod
    def written_out(self) -> np.ndarray:
        """The matrix, dense. Only its upper triangle is read."""

    @abstractmethod
    def gradients(self) -> Gradients:
        """The matrix-free solver."""

    def expect(self, count: int) -> None:
        """Choose the route for ``count`` rows: dense if it fits, and is small or cheaper."""
        with self.choosing:
            if self.whole is not None:
                return
            cheaper = self.size**3 / DENSE_RATE < count * self.entries * STEPS / SPARSE_RATE
            if (self.size <= SMALL or cheaper) and self._fits():
                self.whole = self._invert()
            elif self.solver is None:
                self.solver = self.gradients()

    def _fits(self) -> bool:
        needed = 8 * self.size**2
        return needed < DENSE_BYTES and (needed < 2**25 or needed < free_memory() / 2)

    def _invert(self) -> np.ndarray:
        matrix = self.written_out().T
        # On a small matrix LAPACK's threads gain little, and on a busy machine they wait for each other.
        with _limiting, _BLAS.limit(limits=1 if self.size < 1000 else None):
            factor, failed = lapack.dpotrf(matrix, lower=True, clean=False, overwrite_a=True)
            if failed:
                raise ValueError("the model's matrix is numerically singular; use less extreme parameters")
            whole = lapack.dpotri(factor, lower=True, overwrite_c=True)[0].T
        each_block(lambda rows: kernels.mirror(whole, rows), self.size)
        return whole

    def solve(self, rows: csr_array) -> np.ndarray:
        """``rows @ inverse``, dense."""
        if self.whole is None and self.solver is None:
            self.expect(rows.shape[0])
        return self.solver.solve(rows) if self.whole is None and self.solver else rows @ self.whole

    def rows(self, users: np.ndarray) -> np.ndarray:
        """The given rows of the inverse."""
        if self.whole is not None:
            return self.whole[users]
        count = len(users)
        return self.solve(csr_array((np.ones(count), users, np.arange(count + 1)), (count, self.size)))
