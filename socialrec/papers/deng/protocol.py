"""The splits, groups of users and metrics of Deng et al., as far as their prose fixes them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from socialrec.data.dataset import Dataset, binary
from socialrec.data.splits import split
from socialrec.evaluation import Evaluation

LENGTH = 20
EPSILON = 1e-8
SMALL_DEGREES = 35  # Figs. 6 to 8 follow users up to this degree

# Table II's columns: their names in the paper, and whether more is better.
METRICS = {
    "ranking_score": ("ranking score", False),
    "precision": ("precision", True),
    "hamming": ("inter-diversity", True),
    "intra_diversity": ("intra-diversity", True),
    "popularity": ("novelty", False),
    "coverage": ("coverage", True),
    "congestion": ("congestion", False),
}


def thinned(train: Dataset, share: float, seed: int) -> tuple[Dataset, pd.Index]:
    """Cut a random ``share`` of the users down to between 1 and 35 random items. Returns those users too."""
    rng = np.random.default_rng([seed, 1])
    chosen = rng.permutation(len(train.users)) < share * len(train.users)
    allowed = np.where(chosen, rng.integers(1, SMALL_DEGREES + 1, len(chosen)), len(train.items))
    rows, columns = train.interactions.sorted_indices().nonzero()
    kept = pd.Series(rng.random(len(rows))).groupby(rows).rank().to_numpy() <= allowed[rows]
    thin = replace(train, interactions=binary(rows[kept], columns[kept], train.interactions.shape))
    # The user still knows what was cut. As candidates, those items would be misses that ought to be hits.
    cut = binary(rows[~kept], columns[~kept], train.interactions.shape)
    return replace(thin, excluded=train.excluded + cut), train.users[chosen]


def known_users(train: Dataset) -> pd.Index:
    """The users who have a history. The others are the subject of the experiment on new users."""
    return train.users[train.user_degree > 0]


def grouped_split(
    data: Dataset, run: int, few: int = 0, share: float = 0.1, thin: float = 0
) -> tuple[Dataset, Dataset, dict[str, pd.Index]]:
    """A run's training set, its probe set, and its users with a history in groups by degree.

    "small" users have under ``few`` items in training, "small_full" ones under ``few`` with the probe, and
    "large" ones more than the mean. With ``thin``, the groups hold only the users who were thinned.
    """
    train, probe = split(data, share, seed=run)
    train, users = thinned(train, thin, run) if thin else (train, train.users)
    degree = train.user_degree
    counted = train.users.isin(users) & (degree > 0)
    masks = {
        "all": True,
        "small": degree < few,
        "small_full": degree + probe.user_degree < few,
        "large": degree > degree.mean(),
    }
    return train, probe, {group: train.users[counted & mask] for group, mask in masks.items()}


def bands(degree: pd.Series, edges: Sequence[int]) -> pd.Series:
    """Label each degree by its band, such as "5–8". An edge is the top of a band; the last band is open."""
    pairs = zip([0, *edges], edges, strict=False)
    labels = [str(top) if top == below + 1 else f"{below + 1}–{top}" for below, top in pairs]
    return pd.cut(degree, [0, *edges, np.inf], labels=[*labels, f"{edges[-1] + 1}+"])


def summary(result: Evaluation, probe: Dataset) -> dict[str, float]:
    """The library's summary, with intra-user diversity and the ranking score averaged over links."""
    values = {str(key): value for key, value in result.summary.items()}
    links = probe.user_degree[probe.users.get_indexer(result.per_user.index)]
    values["per_link"] = np.average(result.per_user.ranking_score, weights=links)
    if "intra_similarity" in values:
        values["intra_diversity"] = 1 - values.pop("intra_similarity")
    return values


def gain(new: pd.Series, old: pd.Series, metric: str = "ranking_score") -> pd.Series:
    """By how many percent ``new`` improves on ``old``, whichever way the metric points."""
    rises = METRICS[metric][1] if metric in METRICS else metric != "per_link"
    return 100 * (new - old if rises else old - new) / old
