"""Turn a model's equation into scores."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csc_array, csr_array, issparse

from socialrec.checks import check_memory
from socialrec.engine.algebra import Rows, times
from socialrec.engine.blocks import WIDTH, threads
from socialrec.engine.inverse import Inverse

FoldIn = Callable[[np.ndarray, np.ndarray], np.ndarray]  # from a newcomer's rows of B and A to their weights


@dataclass(frozen=True)
class Equation:
    """scores = weights @ votes.

    Attributes
    ----------
    weights : callable
        From the row numbers of a block of target users to their weights over all users (block × users).
    votes : scipy.sparse.csr_array
        Users × items: what one unit of weight on a user gives to each item. A rescaled B.
    inverse : Inverse, optional
        The linear system behind ``weights``, which is told how many users are coming.
    newcomer : callable, optional
        The *fold-in*: from a newcomer's likes (a 0/1 vector over the items) and friends (one over the users)
        to their weights over all users. Without it, ``recommend_new`` states the equation again on the data
        with one more user, which costs as much as a fit. A copy with other ``weights`` needs its own.
    """

    weights: Rows
    votes: csr_array
    inverse: Inverse | None = None
    newcomer: FoldIn | None = None


class Scorer:
    """Scores blocks of users by one equation."""

    reranks = False  # whether the scores depart from the equation's

    def __init__(self, equation: Equation, name: str, items: int) -> None:
        self.equation, self.name = equation, name
        if equation.votes.shape[1] != items:
            raise ValueError(
                f"{name}'s votes have shape {equation.votes.shape}, but the data has {items} items"
            )
        self.votes = self._finite(csc_array(equation.votes).astype(float, copy=False))

    def _finite(self, matrix: Any) -> Any:
        if not np.isfinite(matrix.sum()):
            raise ValueError(f"{self.name} gives scores that are not finite; use less extreme parameters")
        return matrix

    def expect(self, count: int) -> None:
        """Get ready to score ``count`` users."""
        users, items = self.votes.shape
        blocks = min(threads(), -(-count // WIDTH)) * (1 if count == 1 else WIDTH)
        job = f"Scoring {items:,} items from {users:,} users"
        arrays = 3 if self.equation.inverse is None else 10
        check_memory(8 * blocks * (arrays * users + 2 * items), job, "Drop the rarest items or users.")
        if self.equation.inverse is not None:
            self.equation.inverse.expect(count)

    def weights(self, users: np.ndarray) -> np.ndarray:
        block, shape = self.equation.weights(users), (len(users), self.votes.shape[0])
        if block.shape != shape:
            raise ValueError(
                f"{self.name}'s weights have shape {block.shape}, where this block needs {shape}"
            )
        return self._finite(np.asarray(block.toarray() if issparse(block) else block, dtype=float))  # type: ignore[attr-defined]

    def scores(self, users: np.ndarray) -> np.ndarray:
        return times(self.weights(users), self.votes)

    def newcomer_weights(self, likes: np.ndarray, friends: np.ndarray) -> np.ndarray:
        """The weights that the equation's fold-in gives for these rows of B and A, as a block of one."""
        assert self.equation.newcomer
        weights = np.asarray(self.equation.newcomer(likes.copy(), friends.copy()), dtype=float)
        if weights.shape != (shape := self.votes.shape[:1]):
            raise ValueError(f"{self.name}'s newcomer has weights of shape {weights.shape}, not {shape}")
        return self._finite(weights)[None]

    def newcomer_scores(self, likes: np.ndarray, friends: np.ndarray) -> np.ndarray:
        return times(self.newcomer_weights(likes, friends), self.votes)[0]
