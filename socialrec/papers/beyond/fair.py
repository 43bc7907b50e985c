"""The fair comparison: ``socialrec.compare`` in two stored steps, so that a recheck need not search."""

import functools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

import socialrec as sr
from socialrec.contest import Setup, Task, choose, measure
from socialrec.data.dataset import Dataset
from socialrec.data.generator import synthetic
from socialrec.findings import Comparison
from socialrec.models.base import Model
from socialrec.papers.runs import model_of
from socialrec.papers.store import stored
from socialrec.tuning import Choice, maximise, ranges
from socialrec.validation import Validation, held_out

WARM = (
    *("GRM", "MD", "HHP", "PD", "RP3beta", "EASE", "BLO", "WeightedBLO"),
    *("FriendsVote", "SocMD", "SMD", "CosRAT", "RWR", "SBLO", "WeightedSBLO"),
)
# The other models give the same score to every item for a user who has none.
COLD = ("GRM", "FriendsVote", "SocMD", "SMD", "RWR", "SBLO", "WeightedSBLO")
YARDSTICKS = ("SBLO", "BLO", "WeightedBLO", "MD", "GRM")

Row = Sequence[Any]  # model, run, cold, setting


def runs_of(dataset: str) -> int:
    return 5 if dataset == "lastfm" else 3


@functools.cache
def small_network() -> Dataset:
    """The miniatures' network: the smallest in which cold users can be hidden twice over."""
    return synthetic(users=170, items=120, coupling=0.7, picks=12, friends=10, communities=4)


@functools.lru_cache(maxsize=2)  # all runs and datasets share two miniatures
def _choose_all(data: Dataset, run: int, cold: bool, entries: tuple, trials: int | None) -> pd.DataFrame:
    choices = [choose(Setup(data, trials=trials), Task("", entry, run, cold)) for entry in entries]
    return pd.DataFrame(
        {"model": type(model).__name__, "setting": repr(model), "validation_ap": score}
        for model, score in choices
    )


def _revalidate(data: Dataset, found: pd.DataFrame, run: int, cold: bool, **_: Any) -> pd.DataFrame:
    return _choose_all.__wrapped__(data, run, cold, tuple(map(model_of, found.setting)), None)


@stored(small={"run": 0, "trials": 5}, tiny=small_network, recheck=_revalidate)
def tuned(
    data: Dataset, run: int, cold: bool, models: Sequence[str], trials: int | None = None
) -> pd.DataFrame:
    """Each model's setting for one run, chosen inside that run's training data."""
    return _choose_all(data, run, cold, tuple(getattr(sr, name) for name in models), trials)


def _first_run(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row[1] == 0]


def outcomes(data: Dataset, settings: Sequence[Row]) -> Comparison:
    """The given settings, each on its run's probe."""
    found = []
    for name, run, cold, setting in settings:
        model = model_of(setting)
        found.append(measure(Setup(data), Task(name, model, run, cold), Choice(model, math.nan)))
    return Comparison.of(data, found)


def gains(comparison: Comparison, others: Sequence[str]) -> pd.DataFrame:
    """The summary, with each model's gain over the first of ``others``, and its gain in AP over the rest."""
    summary = comparison.summary
    frames = []
    for other in others:
        gain = comparison.against(other).rename(columns={"low": "gain_low", "high": "gain_high"})
        if other == others[0]:
            frames.append(summary.merge(gain, how="left").assign(other=other))
        else:
            frames.append(summary[summary.metric == "ap"].merge(gain).assign(other=other))
    return pd.concat(frames, ignore_index=True)


@stored(small={"settings": _first_run, "others": lambda others: others[:1]}, tiny=small_network)
def measured(data: Dataset, settings: Sequence[Row], others: Sequence[str]) -> pd.DataFrame:
    """Means on the probes, with intervals and corrected tests: see :func:`gains`."""
    return gains(outcomes(data, settings), others)


def _reprobe(data: Dataset, found: pd.DataFrame, settings: Sequence[Row], **_: Any) -> pd.DataFrame:
    rows = []
    for (_name, run, cold, setting), peeked in zip(settings, found.setting, strict=True):
        probe = Validation(held_out(data, cold, run))
        scores = {"validated_ap": probe.score(model_of(setting)), "peeked_ap": probe.score(model_of(peeked))}
        rows.append({"run": run, "group": "cold" if cold else "warm", "setting": peeked} | scores)
    return pd.DataFrame(rows)


@stored(small={"settings": _first_run, "trials": 5}, tiny=small_network, recheck=_reprobe)
def peeked(data: Dataset, settings: Sequence[Row], trials: int) -> pd.DataFrame:
    """The probe AP of each validated setting, beside the highest that a search on the probe itself meets."""

    def highest(start: Model, probe: Validation) -> Model:
        met: dict[Model, float] = {}
        maximise(
            lambda model: met.setdefault(model, probe.score(model)), [start], ranges(type(start)), trials
        )
        return max(met, key=met.__getitem__)

    found = [
        highest(model_of(text), Validation(held_out(data, cold, run))) for _, run, cold, text in settings
    ]
    return _reprobe(data, pd.DataFrame({"setting": map(repr, found)}), settings)


def choices(dataset: str) -> pd.DataFrame:
    """model, setting, validation_ap, run, cold: what was chosen on a dataset."""
    return pd.concat(
        [
            tuned(dataset, run=run, cold=cold, models=COLD if cold else WARM).assign(run=run, cold=cold)
            for cold in (False, True)
            for run in range(runs_of(dataset))
        ],
        ignore_index=True,
    )


def as_rows(chosen: pd.DataFrame) -> list[Row]:
    return chosen[["model", "run", "cold", "setting"]].to_numpy().tolist()


class Fair(NamedTuple):
    """The fair comparison on one dataset.

    Attributes
    ----------
    choices : pandas.DataFrame
        model, setting, validation_ap, run, cold.
    scores : pandas.DataFrame
        Indexed by other, metric, group and model: mean, low, high, users, and the gain over ``other``
        (gain, gain_low, gain_high, p_holm). All metrics are against SBLO, and AP against each yardstick.
    """

    choices: pd.DataFrame
    scores: pd.DataFrame


def indexed(scores: pd.DataFrame) -> pd.DataFrame:
    return scores.set_index(["other", "metric", "group", "model"]).sort_index()


def comparison(dataset: str) -> Fair:
    """Every model, tuned without the probe and then measured on it."""
    chosen = choices(dataset)
    return Fair(chosen, indexed(measured(dataset, settings=as_rows(chosen), others=YARDSTICKS)))


def flattery(dataset: str) -> pd.DataFrame:
    """For "warm" and "cold": SBLO's validated_ap, peeked_ap, and ``flattery``, their ratio minus one."""
    runs = peeked(dataset, settings=as_rows(choices(dataset).query("model == 'SBLO'")), trials=14)
    means = runs.groupby("group", sort=False)[["validated_ap", "peeked_ap"]].mean()
    return means.assign(flattery=means.peeked_ap / means.validated_ap - 1)
