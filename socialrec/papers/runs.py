"""From the trials of a sweep to a tidy frame, and from that to means, intervals and the best setting."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import pandas as pd
from scipy import stats

import socialrec
from socialrec.data.dataset import Dataset
from socialrec.data.splits import Split, split
from socialrec.evaluation import Evaluation
from socialrec.models.base import Model
from socialrec.sweeps import Trial

Members = Mapping[str, Iterable[str]]


def random_splits(data: Dataset, runs: int) -> list[Split]:
    """The papers' splits: a tenth of the interactions in the probe set, with the run's number as seed."""
    return [split(data, share=0.1, seed=run) for run in range(runs)]


def by_group(result: Evaluation, members: Members) -> list[dict[str, Any]]:
    """A summary for each group that has an evaluated user. ``user_f`` is the mean of the users' own F."""
    evaluated = result.per_user.index.astype(object)
    narrowed = {group: result.among(users) for group, users in members.items() if evaluated.isin(users).any()}
    return [
        {"group": group, **part.summary.to_dict(), "user_f": part.per_user.f.mean()}
        for group, part in narrowed.items()
    ]


def tidy(trials: Iterable[Trial], members: Callable[[int], Members]) -> pd.DataFrame:
    """One row for each trial and group of users; ``members(run)`` gives the groups' ids.

    The column ``setting`` holds the model as it prints, such as "HHP(lam=0.5)".
    """
    return pd.DataFrame(
        {"setting": repr(model), "run": run, **row}
        for run, model, result in trials
        for row in by_group(result, members(run))
    )


def model_of(setting: str) -> Model:
    """The unfitted model that prints as ``setting``."""
    values = {key: float(value) for key, value in re.findall(r"(\w+)=([^,)]+)", setting)}
    whole = {key: int(value) for key, value in values.items() if value.is_integer()}
    return getattr(socialrec, setting.partition("(")[0])(**values | whole)


def with_parameters(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with its ``setting`` spelled out: the class in ``model``, and a column for each parameter."""
    models = {setting: model_of(setting) for setting in frame.setting.unique()}
    columns = {setting: {"model": type(m).__name__, **m.parameters} for setting, m in models.items()}
    return frame.join(pd.DataFrame.from_dict(columns, orient="index"), on="setting")


def best(frame: pd.DataFrame, metric: str, lowest: bool = False) -> Model:
    """The setting with the highest (or lowest) mean of ``metric``. Of tied ones the first wins."""
    means = frame.groupby("setting", sort=False)[metric].mean().round(10)
    return model_of(str(means.idxmin() if lowest else means.idxmax()))


def mean_and_error(frame: pd.DataFrame, by: str | list[str], metrics: Sequence[str]) -> pd.DataFrame:
    """Columns ("mean", metric) and ("error", metric): the mean over runs, and its standard error."""
    grouped = frame.groupby(by, sort=False)[list(metrics)]
    return pd.concat({"mean": grouped.mean(), "error": grouped.sem()}, axis=1)


def interval(values: pd.Series) -> pd.Series:
    """The ``mean`` of per-run values or paired differences, and its 95% interval ``low``, ``high``."""
    half = stats.t.ppf(0.975, len(values) - 1) * values.sem()
    return pd.Series({"mean": values.mean(), "low": values.mean() - half, "high": values.mean() + half})
