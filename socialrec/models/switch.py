"""Models made of other models, such as one for users with history and another for users without."""

import copy
from collections.abc import Iterator
from dataclasses import field
from typing import Any, Self

import numpy as np

from socialrec.data.dataset import Dataset, check_dataset
from socialrec.models.base import Model
from socialrec.models.newcomers import ScoreNew
from socialrec.models.predictor import AnyScorer
from socialrec.models.recent import popularity_beside
from socialrec.models.weighted import WeightedSBLO


def _settings(value: object) -> object:
    """A model's parameters, and those of the models inside it, in a form that can be compared and pickled."""
    if isinstance(value, Model):
        return type(value).__name__, {name: _settings(part) for name, part in value.parameters.items()}
    return value if isinstance(value, int | float | str | None) else repr(value)


class Composite(Model):
    """A model that is built on other models, and has no equation or predictor of its own."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.predictor is not Model.predictor or cls.equation is not Model.equation:
            raise TypeError(f"{cls.__name__} hands its users to other models: define the scores in those")

    def _fitted_on(self, train: Dataset) -> Self:
        self._train, self._fitted_with = train, _settings(self)
        return self

    @property
    def train(self) -> Dataset:
        """The data that the model was fitted on. Changing a parameter of any part discards the fit."""
        if "_train" in vars(self) and self._fitted_with != _settings(self):
            del self._train
        return super().train


class Router(Composite):
    """A model that hands each user to one of the two that :meth:`choose` names, or to popularity."""

    def choose(self, train: Dataset) -> tuple[Model, Model]:
        """The models for users with items, and for users with friends but no items."""
        raise NotImplementedError

    def fit(self, train: Dataset) -> Self:
        check_dataset("train", train)
        # Copies are fitted, so that the same models can serve in another router, on other data.
        warm, cold = (copy.copy(model).fit(train) for model in self.choose(train))
        return self._restore(train, {"warm": warm, "cold": cold})

    def _learned(self) -> dict[str, Any]:
        _ = self.train  # raises unless fitted
        return {"warm": self._routes[0], "cold": self._routes[1]}

    def _restore(self, train: Dataset, learned: dict[str, Any]) -> Self:
        cold = learned["cold"]
        self._routes: tuple[Model, ...] = (learned["warm"], cold, popularity_beside(cold).fit(train))
        return self._fitted_on(train)

    def _trend(self) -> float | None:
        return self._routes[1]._trend()

    def _fold_in(self, history: bool) -> ScoreNew:
        return self._routes[0 if history else 1]._fold_in(history)

    def _plain_fold_in(self) -> ScoreNew:
        return self._routes[0]._plain_fold_in()

    def scorers(self, rows: np.ndarray) -> Iterator[tuple[AnyScorer, np.ndarray]]:
        history, friends = self.train.user_degree[rows] > 0, self.train.social_degree[rows] > 0
        shares = (history, ~history & friends, ~history & ~friends)
        for model, share in zip(self._routes, shares, strict=True):
            if share.any():
                for scorer, part in model.scorers(rows[share]):
                    served = share.copy()
                    served[share] = part
                    yield scorer, served


class Switch(Router):
    """``warm`` scores the users who have items, and ``cold`` those who have only friends.

    Users who have neither are scored by popularity, which is recent popularity if ``cold`` goes by that.
    Scores of different users are not comparable.
    """

    warm: Model = field(default_factory=WeightedSBLO)
    cold: Model = field(default_factory=WeightedSBLO)

    def choose(self, train: Dataset) -> tuple[Model, Model]:
        for name, model in self.parameters.items():
            if not isinstance(model, Model):
                raise TypeError(f"Switch's {name} must be a model, such as SBLO(), not {model!r}")
        return self.warm, self.cold
