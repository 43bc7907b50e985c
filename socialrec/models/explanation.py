"""Split scores into what each user's history contributes, for many (user, item) pairs at once."""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakSet

import numpy as np
import pandas as pd

from socialrec.data.dataset import Dataset
from socialrec.data.ids import locate
from socialrec.engine.blocks import map_blocks
from socialrec.engine.scorer import Scorer
from socialrec.models.predictor import AnyScorer

log = logging.getLogger("socialrec")

T = TypeVar("T")
Scorers = Callable[[np.ndarray], Iterator[tuple[AnyScorer, np.ndarray]]]  # a fitted model's ``scorers``


class Contributions(NamedTuple):
    """The contributions to some pairs, pair after pair. The last three arrays have an entry for each."""

    pairs: np.ndarray  # their positions among those that were asked for
    sizes: np.ndarray  # how many contributions each has
    user: np.ndarray
    friend: np.ndarray
    share: np.ndarray


_checked: WeakSet[Scorer] = WeakSet()  # the check takes longer than one explanation


def why_not_histories(scorer: AnyScorer, train: Dataset) -> str:
    """Why the scores are not a sum over users' histories; empty if they are."""
    if not isinstance(scorer, Scorer):
        return "they come from a predictor"
    if scorer not in _checked:
        # The shape alone cannot tell, for there may be as many factors as users. But a user votes only on
        # items that they know, and a factor on any.
        votes, known = scorer.votes, train.interactions + train.excluded
        if votes.shape != known.shape or votes.multiply(known).count_nonzero() < votes.count_nonzero():
            return "its votes are not a rescaled B"
        _checked.add(scorer)
    return ""


def _explainable(scorer: AnyScorer, train: Dataset) -> Scorer:
    """Return ``scorer``, or raise unless each row of its votes is one user's history."""
    if why := why_not_histories(scorer, train):
        raise ValueError(
            f"{scorer.name} has no explanation: its scores are not a sum over users' histories, since {why}"
        )
    assert isinstance(scorer, Scorer)
    return scorer


def contributions(
    train: Dataset, scorers: Scorers, rows: np.ndarray, columns: np.ndarray, use: Callable[[Contributions], T]
) -> Iterator[T]:
    """Yield ``use(parts)`` for the pairs (``rows``, ``columns``), a block of target users at a time."""
    order = np.argsort(rows, kind="stable")
    targets, starts, counts = np.unique(rows[order], return_index=True, return_counts=True)

    def split(scorer: Scorer, block: np.ndarray) -> T:
        pairs = np.concatenate([order[starts[place] : starts[place] + counts[place]] for place in block])
        votes = scorer.votes[:, columns[pairs]]
        sizes = np.diff(votes.indptr)
        at = np.repeat(np.repeat(np.arange(len(block)), counts[block]), sizes), votes.indices
        friend = train.links[targets[block]].astype(bool).toarray()[at]
        return use(
            Contributions(
                pairs, sizes, votes.indices, friend, scorer.weights(targets[block])[at] * votes.data
            )
        )

    for scorer, served in scorers(targets):
        if served.any():
            scorer = _explainable(scorer, train)
            if scorer.reranks:
                log.warning("Explaining the score of %s, whose lists Ranker reorders", scorer.name)
            scorer.expect(int(served.sum()))
            yield from map_blocks(partial(split, scorer), np.flatnonzero(served))


def explain_score(train: Dataset, scorers: Scorers, user: str | int, item: str | int) -> pd.DataFrame:
    """The frame that ``Model.explain`` returns."""
    row, column = train.rows([user]), locate(train.items, [item], "item")
    (parts,) = contributions(train, scorers, row, column, lambda parts: parts)
    order = np.flatnonzero(parts.share)
    order = order[np.argsort(-parts.share[order], kind="stable")]
    who, friend, share = train.users[parts.user[order]], parts.friend[order], parts.share[order]
    return pd.DataFrame({"user": who, "friend": friend, "contribution": share})
