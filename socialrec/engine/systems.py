"""The two linear systems that the models solve: ridge regression, and a random walk with restart."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack

from socialrec.engine import kernels
from socialrec.engine.algebra import parts, power, scale, times
from socialrec.engine.blocks import each_block
from socialrec.engine.inverse import Inverse
from socialrec.engine.reuse import is_reusing, kept

Term = tuple[float, csr_array]


def _gram(terms: Sequence[Term], size: int) -> np.ndarray:
    """Σ weight · XXᵀ, dense."""
    out = np.zeros((size, size))
    factors = [(parts(weight * X), parts(X.tocsc())) for weight, X in terms]

    def fill(rows: np.ndarray) -> None:
        for left, right in factors:
            kernels.add_product(rows, left, right, out[rows[0] : rows[-1] + 1])

    each_block(fill, size)
    return out


class Regularised(Inverse):
    """(I + Σ weight · XXᵀ)⁻¹. With ``reusable``, a sweep keeps each XXᵀ for the next weights."""

    def __init__(self, terms: Sequence[Term], size: int, reusable: bool = False) -> None:
        self.terms, self.size, self.reusable = terms, size, reusable
        self.entries = 2 * sum(X.nnz for _, X in terms)
        self.factors = [(X.tocsc(), (weight * X).T) for weight, X in terms]

    def written_out(self) -> np.ndarray:
        matrix = self._from_kept_grams() if self.reusable and is_reusing() else _gram(self.terms, self.size)
        matrix.flat[:: self.size + 1] += 1
        return matrix

    def _from_kept_grams(self) -> np.ndarray:
        matrix = np.zeros((self.size, self.size))

        def add(weight: float, X: csr_array) -> None:
            gram = kept(("gram", X.shape), X, None, lambda: _gram([(1.0, X)], self.size))
            each_block(lambda rows: kernels.add_upper(matrix, weight, gram, rows), self.size)

        for term in self.terms:
            add(*term)
        return matrix

    def apply(self, block: np.ndarray) -> np.ndarray:
        return block + sum(times(times(block, X), back) for X, back in self.factors)

    def diagonal(self) -> np.ndarray:
        return np.ones(self.size) + sum(weight * X.power(2).sum(axis=1) for weight, X in self.terms)


class Ridge:
    """S = G(I + G)⁻¹ = I − (I + G)⁻¹ for G = Σ weight · XXᵀ, a block of rows at a time.

    With Z = [√weight · X, …] this is also Z(I + ZᵀZ)⁻¹Zᵀ, which is used when Z has fewer columns than rows.
    """

    def __init__(self, terms: Sequence[Term], reusable: bool = False) -> None:
        users = terms[0][1].shape[0]
        terms = [(weight, X) for weight, X in terms if weight > 0 and X.nnz]
        self.Z: csr_array | None = None
        if 0 < sum(X.shape[1] for _, X in terms) < users:
            self.Z = hstack([np.sqrt(weight) * X for weight, X in terms], format="csr")
            self.inverse = Regularised([(1.0, self.Z.T.tocsr())], self.Z.shape[1])
        else:
            self.inverse = Regularised(terms, users, reusable)

    def rows(self, users: np.ndarray) -> np.ndarray:
        if self.Z is None:
            S = self.inverse.rows(users)
            S[np.arange(len(users)), users] -= 1
            return np.negative(S, out=S)
        if self.inverse.whole is None:
            return times(self.inverse.solve(self.Z[users].toarray(order="F")), self.Z.T)
        return times(self.Z[users] @ self.inverse.whole, self.Z.T)


class Walk(Inverse):
    """(I − θN)⁻¹ with N = D^−½ A D^−½: the symmetric form of a walk on A that goes on with chance θ."""

    def __init__(self, links: csr_array, theta: float) -> None:
        self.theta, self.size, self.entries = theta, links.shape[0], links.nnz
        self.step = (theta * scale(links, -0.5, -0.5)).tocsc()
        self.root = power(np.maximum(links.sum(axis=1), 1), 0.5)

    def written_out(self) -> np.ndarray:
        matrix = (-self.step).toarray(order="C")
        matrix.flat[:: self.size + 1] += 1
        return matrix

    def apply(self, block: np.ndarray) -> np.ndarray:
        return block - times(block, self.step)

    def diagonal(self) -> np.ndarray:
        return np.ones(self.size)

    def visits(self, users: np.ndarray) -> np.ndarray:
        """Rows of (1 − θ)(I − θT)⁻¹: where a walker who restarts at each of ``users`` is found."""
        rows = self.rows(users)
        rows *= self.root
        rows *= ((1 - self.theta) / self.root[users])[:, None]
        return np.maximum(rows, 0, out=rows)  # an iterative solve may leave a tiny entry below zero
