"""The two linear systems that the models solve: ridge regression, and a random walk with restart."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.sparse.linalg import LinearOperator, cg

from socialrec.engine import kernels
from socialrec.engine.algebra import parts, power, scale, times
from socialrec.engine.blocks import WIDTH, each_block, map_blocks
from socialrec.engine.conjugate_gradient import ConjugateGradient
from socialrec.engine.inverse import SMALL, Inverse, float_type
from socialrec.engine.progress import progress

Term = tuple[float, csr_array]

# Tolerances of the matrix-free route. Under QUICK, a score near the top of a list has about four good digits.
EXACT, QUICK = 1e-13, 1e-4


def _side_by_side(terms: Sequence[Term]) -> csr_array:
    """Z with ZZᵀ = Σ weight · XXᵀ."""
    return hstack([np.sqrt(weight) * X for weight, X in terms], format="csr")


class Regularised(Inverse):
    """(I + Σ weight · XXᵀ)⁻¹."""

    def __init__(self, terms: Sequence[Term], size: int) -> None:
        super().__init__(size, 2 * sum(X.nnz for _, X in terms))
        self.terms = terms
        # Rounding in float32 is no match for the I in I + G unless G's trace is huge.
        trace = sum(weight * (X.data**2).sum() for weight, X in terms)
        self.dtype = float_type(size) if trace < 1e6 else np.float64

    def written_out(self) -> np.ndarray:
        out: np.ndarray = np.zeros((self.size, self.size), self.dtype)
        factors = [(parts(weight * X), parts(X.tocsc())) for weight, X in self.terms]

        def fill(rows: np.ndarray) -> None:
            for left, right in factors:
                kernels.add_product(rows, left, right, out[rows[0] : rows[-1] + 1])

        each_block(fill, self.size)
        return out

    def iterative_solver(self) -> ConjugateGradient:
        Z = _side_by_side(self.terms) if self.terms else csr_array((self.size, 1))
        return ConjugateGradient(Z, squared=True, tolerance=EXACT if self.size <= SMALL else QUICK)


class Ridge:
    """S = G(I + G)⁻¹ = I − (I + G)⁻¹ for G = Σ weight · XXᵀ, a block of rows at a time.

    With Z = [√weight · X, …] this is also Z(I + ZᵀZ)⁻¹Zᵀ, which is used when Z has fewer columns than rows.
    """

    def __init__(self, terms: Sequence[Term]) -> None:
        self.terms, users = terms, terms[0][1].shape[0]
        terms = [(weight, X) for weight, X in terms if weight > 0 and X.nnz]
        self.Z: csr_array | None = None
        if 0 < sum(X.shape[1] for _, X in terms) < users:
            self.Z = _side_by_side(terms)
            self.inverse = Regularised([(1.0, self.Z.T.tocsr())], self.Z.shape[1])
        else:
            self.inverse = Regularised(terms, users)

    def rows(self, users: np.ndarray) -> np.ndarray:
        if self.Z is None:
            S = self.inverse.rows(users)
            S[np.arange(len(users)), users] -= 1
            return np.negative(S, out=S)
        return times(self.inverse.solve(self.Z[users]), self.Z.T)

    def fold_in(self, rows: Sequence[np.ndarray], column: np.ndarray, corner: float = 0) -> np.ndarray:
        """The weights that one more user would give to the others, from the bordered system.

        The newcomer adds one of ``rows`` to each term's X. As a possible friend they also add a ``column``
        to the first term's, which meets their row in ``corner``. The chapter on SBLO derives the steps.
        """
        terms = [(w, X, row) for (w, X), row in zip(self.terms, rows, strict=True) if w > 0]
        root = np.sqrt(self.terms[0][0])
        column, corner = root * column, root * corner
        if self.Z is None:
            shared = sum((w * (X @ row) for w, X, row in terms if row.any()), np.zeros(len(column)))
            weights, through = self.inverse.times(shared), self.inverse.times(column)
        else:
            z = np.concatenate([np.sqrt(w) * row for w, X, row in terms if X.nnz])
            weights = self.Z @ self.inverse.times(z)
            through = column - self.Z @ self.inverse.times(column @ self.Z)
        weights = weights + through * (corner - column @ weights) / (1 + column @ through)
        # The Schur complement, as a sum of squares: its usual form is a difference, which may cancel.
        errors = sum(w * np.square(row - weights @ X).sum() for w, X, row in terms)
        return weights / (1 + weights @ weights + errors + (corner - column @ weights) ** 2)

    def column_diagonal(self) -> np.ndarray:
        """The diagonal of (I + ZᵀZ)⁻¹, for one term with a 0/1 X. It takes every row of the inverse."""
        inverse = self.inverse
        inverse.expect(inverse.size)

        def each(work: Callable[[np.ndarray], object]) -> list:
            blocks = map_blocks(work, np.arange(inverse.size))
            return list(progress(blocks, "solving", -(-inverse.size // WIDTH)))

        if self.Z is not None:
            return np.concatenate(each(lambda rows: inverse.rows(rows)[np.arange(len(rows)), rows]))
        [(weight, X)] = inverse.terms  # by the Woodbury identity it is 1 − weight · diag(Xᵀ (I + G)⁻¹ X)
        by_item = parts(X.tocsc())
        found = each(lambda users: kernels.product_at(inverse.rows(users), *X[users].nonzero(), by_item))
        return 1 - weight * np.bincount(X.indices, np.concatenate(found), X.shape[1])


class Walk(Inverse):
    """(I − θ D^−½ A D^−½)⁻¹: the symmetric form of a walk on A that goes on with chance θ."""

    def __init__(self, links: csr_array, theta: float) -> None:
        super().__init__(links.shape[0], links.nnz)
        self.links, self.theta, self.step = links, theta, -theta * scale(links, -0.5, -0.5)
        self.root = power(np.maximum(links.sum(axis=1), 1), 0.5)

    def written_out(self) -> np.ndarray:
        return self.step.toarray()

    def iterative_solver(self) -> ConjugateGradient:
        # A small power lifts even a tiny similarity to a sizeable weight, so every digit counts.
        return ConjugateGradient(self.step, squared=False, tolerance=EXACT)

    def visits(self, users: np.ndarray) -> np.ndarray:
        """Columns of (1 − θ)(I − θT)⁻¹, one in each row: how often everyone's walker visits ``users``.

        (I − θT)⁻¹ = D^−½ M D^½ for this symmetric inverse M, so its column i is row i of M times √(kᵢ / k).
        """
        rows = self.rows(users)
        rows /= self.root
        rows *= (1 - self.theta) * self.root[users, None]
        return np.maximum(rows, 0, out=rows)  # an iterative solve may leave a tiny entry below zero

    def visits_to_newcomer(self, friends: np.ndarray) -> np.ndarray:
        """As :meth:`visits`, for one more user who has these friends.

        With the friends' degrees raised by one, the others' visits x solve (D − θA)x = θ · own · friends,
        where ``own`` is how often the newcomer's walker is at home.
        """
        A, theta = self.links, self.theta
        root = np.sqrt(np.maximum(np.diff(A.indptr) + friends, 1))
        system = LinearOperator(A.shape, lambda x: x - theta * (A @ (x / root)) / root, dtype=float)
        solved, failed = cg(system, theta * friends / root, rtol=EXACT)
        if failed:
            raise ArithmeticError("conjugate gradients did not converge; use a smaller theta3")
        visits = np.maximum(solved / root, 0)
        return visits * (1 - theta) / (1 - theta * (friends @ visits) / max(friends.sum(), 1))
