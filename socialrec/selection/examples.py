"""Make a Ranker's training examples: hide some likes, and see which shortlisted items were among them."""

import copy
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from socialrec.data.dataset import Dataset
from socialrec.data.splits import hide_users, split
from socialrec.data.time_split import NoCut, split_time
from socialrec.engine.blocks import WIDTH, map_blocks
from socialrec.engine.progress import progress
from socialrec.engine.scorer import Scorer
from socialrec.models.base import Model
from socialrec.models.explanation import why_not_histories
from socialrec.selection.features import Features
from socialrec.selection.validation import time_obstacle

USERS = 4000  # the most who give examples from one split; with under half as many, the data is split again
SPLITS = 3  # the most inner splits
MADE_NEW = 1 / 8  # the share of those users who lose their whole history
MISSES = 0.2  # the share of the misses that is kept: they far outnumber the hits
COMMON = 30  # items of this degree or more are checked together for a leak


def scorer_of(base: Model) -> Scorer:
    """The one equation by which a fitted base model scores everyone."""
    scorers = [scorer for scorer, _ in base.scorers(np.arange(len(base.train.users)))]
    if len(scorers) != 1 or type(scorers[0]) is not Scorer:
        raise TypeError(f"Ranker's base must be a model with an equation, such as SBLO(), and not {base!r}")
    if why := why_not_histories(scorers[0], base.train):
        raise TypeError(f"Ranker's base must weigh users, such as SBLO(); {base!r} does not, since {why}")
    return scorers[0]


def leak_discount(degree: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    """How much a hit on each item counts, from how many of its likes a random split kept and how many it hid.

    If the data was filtered to a minimum degree, an item that kept few likes must have had some hidden. That
    is worth nothing in real use. So where the items of one degree lost four times their share of the hidden
    likes, each of those hits counts a quarter.
    """
    degrees = np.minimum(degree, COMMON)
    expected = np.bincount(degrees, degree) * hidden.sum() / degree.sum()
    return np.minimum(expected / np.maximum(np.bincount(degrees, hidden), 1e-9), 1)[degrees]


def _inner_splits(
    train: Dataset, in_time: bool, rng: np.random.Generator
) -> Iterator[tuple[Dataset, Dataset]]:
    kept = train
    for _ in range(SPLITS):
        try:
            kept, probe = split_time(kept) if in_time else split(train, 0.1, int(rng.integers(2**32)))
        except NoCut:
            return
        yield kept, probe


def _label(features: Features, hidden: csr_array, rows: np.ndarray, discount: np.ndarray) -> pd.DataFrame:
    """The shortlists of those users who have a hit, with each pair's label and weight."""

    def block(users: np.ndarray) -> pd.DataFrame:
        *_, places, items, columns = features.of_users(users)
        wanted = hidden[users]
        hit = wanted.toarray()[places, items] > 0
        # Misses count once for each of the user's hits, so that the learner need not guess who is active.
        weight = np.where(hit, discount[items], np.bincount(places, hit)[places])
        weight *= np.diff(wanted.indptr)[places] ** -0.7  # as in NDCG, one of many hidden likes counts less
        return pd.DataFrame(columns | {"hit": hit, "weight": weight})[weight > 0]

    features.base.expect(len(rows))
    return pd.concat(progress(map_blocks(block, rows), "making examples", -(-len(rows) // WIDTH)))


def examples(train: Dataset, base: Model, seed: int, cold: bool = False) -> pd.DataFrame:
    """A row for each example: its features, whether it was a ``hit``, and its ``weight``.

    With ``cold``, only users without history give examples.
    """
    rng, in_time = np.random.default_rng([seed, 2]), not time_obstacle(train)
    found, count = [], 0
    for kept, probe in _inner_splits(train, in_time, rng):
        rows = rng.permutation(np.flatnonzero(probe.user_degree))[:USERS]
        linked = rows[(kept.social_degree[rows] > 0) & (kept.user_degree[rows] > 0)]
        kept, histories = hide_users(kept, train.users[linked[: int(MADE_NEW * len(linked))]])
        hidden, discount = probe.interactions, np.ones(len(train.items))
        if not kept.interactions.nnz:
            break
        if not in_time:  # in time order a rare item may well be a rising one
            hidden = hidden + histories.interactions
            discount = leak_discount(kept.item_degree, hidden.sum(axis=0))
        if len(wanted := np.sort(rows[kept.user_degree[rows] == 0] if cold else rows)):
            features = Features(kept, scorer_of(copy.copy(base).fit(kept)))
            labelled = _label(features, hidden, wanted, discount)
            found.append(labelled[labelled.hit | (rng.random(len(labelled)) < MISSES)])
        if (count := count + len(rows)) >= USERS / 2:
            break
    return pd.concat(found) if found else pd.DataFrame({"user degree": [], "hit": np.zeros(0, bool)})
