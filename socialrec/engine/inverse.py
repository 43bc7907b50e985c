"""Rows of the inverse of a symmetric positive definite matrix, by the cheaper of two routes."""

from abc import ABC, abstractmethod

import numpy as np
from scipy.linalg import lapack

from socialrec.checks import check_memory, free_memory
from socialrec.engine import kernels
from socialrec.engine.algebra import unit_rows
from socialrec.engine.blocks import each_block

ALWAYS_DENSE = 5000  # up to this size the whole inverse takes a second or two
DENSE_BYTES = 1.5e9  # the most that a dense inverse takes when there is a choice


class Inverse(ABC):
    """The inverse of a matrix that can be written out in full or applied to a block of vectors."""

    size: int
    entries: int  # multiplications in one application to one vector
    whole: np.ndarray | None = None
    asked = 0

    @abstractmethod
    def written_out(self) -> np.ndarray:
        """The matrix, dense. Only its upper triangle is read."""

    @abstractmethod
    def apply(self, block: np.ndarray) -> np.ndarray:
        """``block @ matrix``."""

    @abstractmethod
    def diagonal(self) -> np.ndarray: ...

    def expect(self, count: int) -> None:
        """Choose the route for ``count`` more rows. Call it before asking for rows from many threads."""
        self.asked += count
        dense_seconds = self.size**3 / 1e11
        iterative_seconds = self.asked * self.entries * 25 / 5e9
        room = 8 * self.size**2 < min(DENSE_BYTES, free_memory() / 2)
        if room and (self.size <= ALWAYS_DENSE or dense_seconds < iterative_seconds):
            self.invert()

    def invert(self) -> np.ndarray:
        """The whole inverse, through a Cholesky factorisation, computed once."""
        if self.whole is None:
            check_memory(
                8 * self.size**2,
                f"Inverting a {self.size:,} × {self.size:,} matrix",
                "Use SBLO or WeightedSBLO, which can do without it.",
            )
            factor, failed = lapack.dpotrf(self.written_out().T, lower=True, clean=False, overwrite_a=True)
            if failed:
                raise ValueError("the model's matrix is numerically singular; use less extreme parameters")
            whole = lapack.dpotri(factor, lower=True, overwrite_c=True)[0].T
            each_block(lambda rows: kernels.mirror(whole, rows), self.size)
            self.whole = whole
        return self.whole

    def solve(self, block: np.ndarray) -> np.ndarray:
        """``block @ inverse``."""
        if self.whole is not None:
            return block @ self.whole
        x = np.zeros_like(block)
        r = block.copy("F")
        d = self.diagonal()
        p = r / d
        rz = np.einsum("ij,ij->i", r, p)
        goal = 1e-26 * rz
        for _ in range(2000):
            if (rz <= goal).all():
                return x
            q = self.apply(p)
            a = np.divide(rz, np.einsum("ij,ij->i", p, q), out=np.zeros_like(rz), where=rz > goal)
            x += a[:, None] * p
            r -= a[:, None] * q
            z = r / d
            rz, old = np.einsum("ij,ij->i", r, z), rz
            p = z + np.divide(rz, old, out=np.zeros_like(rz), where=old > 0)[:, None] * p
        raise ArithmeticError("conjugate gradients did not converge")

    def rows(self, users: np.ndarray) -> np.ndarray:
        """The given rows of the inverse."""
        return self.solve(unit_rows(users, self.size)) if self.whole is None else self.whole[users]
