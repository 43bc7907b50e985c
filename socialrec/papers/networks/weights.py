"""SBLO's fitted S: which friendships it keeps, and which it discards."""

import numpy as np
import pandas as pd

from socialrec.data.dataset import Dataset
from socialrec.data.splits import split
from socialrec.data.statistics import conversion_rates, in_common
from socialrec.models.base import Model
from socialrec.papers.store import stored

SHARED = {"0": 0, "1": 1, "2–3": 2, "4–7": 4, "8+": 8}  # each class with the least that it takes
COMMON = {"0": 0, "1–3": 1, "4–15": 4, "16–63": 16, "64+": 64}


def user_weights(model: Model) -> np.ndarray:
    """A fitted model's weights over users, whole: row i holds those of target i."""
    rows = model.train.rows(None)
    [(scorer, _)] = model.scorers(rows)
    scorer.expect(len(rows))
    return scorer.weights(rows)


def _pairs(model: Model, probe: Dataset) -> pd.DataFrame:
    """Each directed link and its matched stranger, with their weight and what they have in common.

    The other user's training items that the target lacks are ``offered``, and ``hits`` of them are in the
    target's probe set.
    """
    train, S = model.train, user_weights(model)
    rates, found = conversion_rates(train), (probe.interactions @ train.interactions.T).toarray()
    frames = []
    for kind, column in {"friends": "friend", "matched strangers": "stranger"}.items():
        known = rates[column].notna()
        user, other = (rates[ids][known].cat.codes.to_numpy(int) for ids in ("user", column))
        shared = in_common(train.interactions, user, other)
        columns = {
            "weight": S[user, other].round(12),  # so that a zero is one on every processor
            "shared": shared,
            "common": in_common(train.links, user, other),
            "offered": train.user_degree[other] - shared,
            "hits": found[user, other],
        }
        frames.append(pd.DataFrame({"pairs": kind, **columns}))
    return pd.concat(frames, ignore_index=True)


@stored()
def pair_weights(data: Dataset, model: Model) -> pd.DataFrame:
    """The weights of friends and matched strangers on the first split, summarised in three ``view``s.

    The views are "all" pairs, each "fifth" by weight, and each "class" of shared items and common friends.
    """
    train, probe = split(data, seed=0)
    pairs = _pairs(type(model)(**model.parameters).fit(train), probe)
    pairs = pairs.assign(
        negative=pairs.weight < 0,
        fifth=np.ceil(5 * pairs.groupby("pairs").weight.rank(pct=True)),
        shared_class=pd.cut(pairs.shared, [*SHARED.values(), np.inf], right=False, labels=list(SHARED)),
        common_class=pd.cut(pairs.common, [*COMMON.values(), np.inf], right=False, labels=list(COMMON)),
    )
    means = {
        column: (column, "mean") for column in ("weight", "negative", "shared", "common", "offered", "hits")
    }
    views = {"all": [], "fifth": ["fifth"], "class": ["shared_class", "common_class"]}
    return pd.concat(
        pairs.groupby(["pairs", *keys], observed=True)
        .agg(size=("weight", "size"), **means)
        .reset_index()
        .assign(view=view)
        for view, keys in views.items()
    )
