"""A learned ranking over the scores of the closed-form models."""

import copy
import logging
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from socialrec.data.dataset import Dataset, check_dataset
from socialrec.data.time_split import known_part
from socialrec.engine.scorer import Scorer
from socialrec.models.base import Model, check_model
from socialrec.models.newcomers import ScoreNew
from socialrec.models.parameters import parameter
from socialrec.models.switch import Composite
from socialrec.models.weighted import WeightedSBLO
from socialrec.selection.examples import examples, scorer_of
from socialrec.selection.features import Features, Profiles, Shortlists
from socialrec.selection.learner import Learner
from socialrec.selection.tune import search
from socialrec.selection.validation import TooSmall, Validation, quick_sample

log = logging.getLogger("socialrec")

# The search for a base model is brief, and leaves the rest to the learner. The parameter that differs most
# between datasets gets three starting values, and then a few others climb from the best of those.
WARM_TRIALS, COLD_TRIALS = 8, 11
WARM_STARTS = [WeightedSBLO(behavior=behavior) for behavior in (0.2, 0.06, 0.6)]
COLD_STARTS = [WeightedSBLO(behavior=0, popularity=popularity) for popularity in (1, 0.1, 10)]
WARM_PARAMETERS, COLD_PARAMETERS = ["social", "item_power"], ["direct", "social", "novelty", "hub_power"]
FEWEST_HITS = 100  # with fewer among the examples, a kind of user keeps the base model's ranking


def search_base(validation: Validation, seed: int, cold: bool) -> Model:
    """The WeightedSBLO that a brief search finds, for users with history or for new users."""
    trials, starts, only = (
        (COLD_TRIALS, COLD_STARTS, COLD_PARAMETERS) if cold else (WARM_TRIALS, WARM_STARTS, WARM_PARAMETERS)
    )
    found = search(WeightedSBLO, validation, seed, cold=cold, trials=trials, first=starts, only=only)
    return copy.copy(found.model)


class _Reranking(Scorer):
    """The base model's scores, with each user's shortlist lifted above the rest in the learner's order."""

    reranks = True

    def __init__(self, train: Dataset, base: Scorer, learners: dict[str, Learner]) -> None:
        super().__init__(base.equation, base.name, len(train.items))
        self.features, self.learners = Features(train, base), learners

    def _lifted(self, shortlists: Shortlists) -> np.ndarray:
        scores, best, places, items, features = shortlists
        warm = features["user degree"] > 0
        # Without likes, friends or times there is nothing to go on but the base model.
        cold = ~warm & ((features["social degree"] > 0) | (self.features.data.times is not None))
        for kind, learner in self.learners.items():
            own = warm if kind == "warm" else cold
            judged = learner.judge({name: values[own] for name, values in features.items()})
            scores[places[own], items[own]] = np.maximum(best[places[own]], 0) + judged
        return scores

    def scores(self, users: np.ndarray) -> np.ndarray:
        return self._lifted(self.features.of_users(users))

    def newcomer_scores(self, likes: np.ndarray, friends: np.ndarray) -> np.ndarray:
        b, a = csr_array(likes[None]), csr_array(friends[None])
        return self._lifted(self.features.of(Profiles(b, b, a, self.newcomer_weights(likes, friends))))[0]


class Ranker(Composite):
    """Learns to reorder a shortlist of each user's best items, from what several cheap models think of them.

    The shortlist holds about 150 items: the best by the ``base`` model, by the friends' vote and by the
    trend. A logistic regression learns from some twenty features which of them a user likes, once for users
    with history and once for users without. It learns on inner splits of the training set, in time order if
    there are times, and the base model is then fitted on all of it. Hits that only a filter on item degrees
    can explain are discounted. The chapter "Learning to rank" explains each step.

    The shortlist comes first in the ranking, and all other items keep the base model's scores. A listed
    item's score is the best of those plus a number from 0 to 1. ``explain`` takes apart the base model's
    score and says so, and ``similar_items`` is the base model's. Where the inner splits give under 100 hits
    for a kind of user, those users get the base model's ranking.

    Parameters
    ----------
    seed : int
        For the inner splits, and the search.
    base : Model, optional
        Any model whose equation has weights over users, as all the papers' have. By default a WeightedSBLO,
        from a search of about ten trials.
    cold : bool
        Search and learn only for users who have friends but no items, as the ``cold`` part of a
        :class:`Switch`. Such users do better with a base model of their own.

    Examples
    --------
    >>> ranker = sr.Ranker().fit(sr.synthetic())
    >>> ranker.features("u007").shape[1], len(ranker.recommend("u007", k=5))
    (18, 5)
    """

    seed: int = parameter(0)
    base: Model | None = None
    cold: bool = False

    @classmethod
    def search_plan(cls, data: Dataset, cold: bool) -> tuple[list[Self], tuple[str, ...]]:
        return [cls(cold=cold)], ()

    def fit(self, train: Dataset) -> Self:
        check_dataset("train", train)
        known = known_part(train)
        base = self._search(known) if self.base is None else self.base
        check_model(base)
        found = examples(known, base, self.seed, self.cold)
        learned: dict[str, Any] = {"base": copy.copy(base).fit(train)}
        history = found["user degree"] > 0
        for kind, own in {"warm": found[history], "cold": found[~history]}.items():
            if min(own.hit.sum(), (~own.hit).sum()) >= FEWEST_HITS:
                learned |= {f"{kind} {name}": part for name, part in Learner.of(own)._asdict().items()}
        if f"{'cold' if self.cold else 'warm'} weights" not in learned:
            who = "users who have only friends" if self.cold else "users with history"
            log.warning("Ranker has too few examples of %s to learn from, so %r ranks for them", who, base)
        return self._restore(train, learned)

    def _search(self, train: Dataset) -> Model:
        try:
            validation = Validation.inside(train, bool(self.cold), 2 * self.seed, quick_sample(train))
        except TooSmall:
            return WeightedSBLO()
        return search_base(validation, self.seed, bool(self.cold))

    def _learned(self) -> dict[str, Any]:
        _ = self.train  # raises unless fitted
        return self._parts

    def _restore(self, train: Dataset, learned: dict[str, Any]) -> Self:
        learners = {
            kind: Learner(*(learned[f"{kind} {name}"] for name in Learner._fields))
            for kind in ("warm", "cold")
            if f"{kind} weights" in learned
        }
        self._scorer: _Reranking = _Reranking(train, scorer_of(learned["base"]), learners)
        self._parts = learned
        return self._fitted_on(train)

    def _reranking(self) -> _Reranking:
        train = self.train
        if "_scorer" not in vars(self):  # after pickling; nothing is learned again
            self._restore(train, self._parts)
        return self._scorer

    def scorers(self, rows: np.ndarray) -> Iterator[tuple[Scorer, np.ndarray]]:
        yield self._reranking(), np.ones(len(rows), bool)

    def _trend(self) -> float | None:
        return self._reranking().features.half_life

    def _fold_in(self, history: bool) -> ScoreNew:
        scorer = self._reranking()
        if not scorer.equation.newcomer:
            raise ValueError(
                f"Ranker cannot score a newcomer: the equation of {scorer.name} has no newcomer="
            )
        return scorer.newcomer_scores

    def _plain_fold_in(self) -> ScoreNew:
        return self._learned()["base"]._plain_fold_in()

    @property
    def fitted_base(self) -> Model:
        """The base model, as chosen and fitted. Given as ``base``, it repeats the fit without the search."""
        return copy.copy(self._learned()["base"])

    def features(self, user: str | int) -> pd.DataFrame:
        """What the learner sees: a row for each item on the user's shortlist, and a column a feature."""
        *_, items, columns = self._reranking().features.of_users(self.train.rows([user]))
        return pd.DataFrame(columns, self.train.items[items].rename("item"))
