"""Sum up the runs of an experiment."""

import math
from typing import NamedTuple

import pandas as pd
from scipy import stats

LOWER_IS_BETTER = ("ranking_score", "intra_similarity", "popularity", "congestion")


class Estimate(NamedTuple):
    """A mean with its 95% interval and its standard error. An exact value has neither."""

    mean: float
    low: float = math.nan
    high: float = math.nan
    error: float = math.nan

    def __format__(self, spec: str) -> str:
        span = "" if math.isnan(self.low) else f" ({self.low:{spec}} to {self.high:{spec}})"
        return f"{self.mean:{spec}}{span}"


def estimate(values: pd.Series) -> Estimate:
    """The mean of one value for each run (or each user), with Student's interval if there are several."""
    values = values.dropna()
    if len(values) < 2:
        return Estimate(values.mean())
    half = stats.t.ppf(0.975, len(values) - 1) * values.sem()
    return Estimate(values.mean(), values.mean() - half, values.mean() + half, values.sem())


def gain(new: pd.Series, old: pd.Series, metric: str) -> pd.Series:
    """By how many percent ``new`` is better than ``old``, whichever way the ``metric`` points."""
    return 100 * (old - new if metric in LOWER_IS_BETTER else new - old) / old


def gain_in_words(row: pd.Series) -> str:
    """A row's ``gain`` in percent, with its interval from ``low`` to ``high``."""
    return f"{row['gain']:+z.1f}% ({row['low']:+z.1f} to {row['high']:+z.1f})"


def with_links(datasets: list[str]) -> dict[str, bool]:
    """``links`` for each of a chapter's datasets. FriendFeed, if not listed, is added without its graph."""
    return dict.fromkeys(datasets, True) | {"friendfeed": "friendfeed" in datasets}
