"""Take scores from anyone's function, which need know nothing of how they are used."""

from collections.abc import Callable
from threading import Lock
from typing import Any

import numpy as np
from scipy.sparse import issparse

from socialrec.engine.scorer import Scorer

Predict = Callable[[np.ndarray], Any]  # from row numbers to their scores, len(rows) × items


class Predictor:
    """Scores blocks of users by the function that a model's ``predictor`` returned."""

    reranks = False

    def __init__(self, predict: Predict, name: str, items: int) -> None:
        if not callable(predict):
            raise TypeError(
                f"{name}'s predictor must return a function, such as `lambda rows: scores[rows]`, "
                f"not a {type(predict).__name__}"
            )
        self.predict, self.name, self.items = predict, name, items
        self.lock = Lock()  # a cluster's worker, or a web server, may ask from several threads

    def expect(self, count: int) -> None:
        """Unlike an equation, a function has nothing to prepare."""

    def scores(self, users: np.ndarray) -> np.ndarray:
        """A float64 copy of the function's scores, which the caller may overwrite."""
        with self.lock:  # held until they are copied, since the function may reuse its array
            scores = self._copy(self.predict(users.copy()))
        if scores.shape != (shape := (len(users), self.items)):
            raise ValueError(
                f"{self.name}'s predictor gives scores of shape {scores.shape}, where {shape} is needed: "
                "a row for each of the given rows, and a column for each of data.items"
            )
        if not (finite := np.isfinite(scores)).all():
            place, item = np.argwhere(~finite)[0]
            raise ValueError(
                f"{self.name}'s predictor gives scores that are not finite, such as {scores[place, item]} in "
                f"row {users[place]}, column {item}. Give zeros to a user whom it cannot score, and do not "
                "mask seen items: that is done for you."
            )
        return scores

    def _copy(self, given: Any) -> np.ndarray:
        try:
            if hasattr(given, "detach"):  # a PyTorch tensor, which may track gradients or be on a GPU
                given = given.detach().cpu()
            array = np.asarray(given.toarray() if issparse(given) else given)
            return array.astype(float, order="C", casting="same_kind")
        except (TypeError, ValueError, RuntimeError) as error:
            raise TypeError(
                f"{self.name}'s predictor gives a {type(given).__name__} that cannot be read as real "
                f"numbers ({error}); convert it to a NumPy array of floats"
            ) from error


AnyScorer = Scorer | Predictor
