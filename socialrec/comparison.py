"""Tuned models side by side, on splits that played no part in the tuning."""

import copy
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from socialrec import inference
from socialrec.checks import check_number
from socialrec.cluster import run_tasks
from socialrec.data.dataset import Dataset, check_dataset
from socialrec.data.generator import synthetic
from socialrec.evaluation import evaluate
from socialrec.models import EASE, GRM, SBLO, SMD, FriendsVote, Model, RP3beta, create
from socialrec.models.switch import Router
from socialrec.models.weighted import WeightedBLO, WeightedSBLO
from socialrec.progress import progress
from socialrec.tuning import Choice, search
from socialrec.validation import FEWEST, LARGE, QUICK_SAMPLE, TooSmall, Validation, held_out

log = logging.getLogger("socialrec")

METRICS = ["ap", "ndcg", "recall"]
LEVEL = 0.05
QUICK_TRIALS = 14
DEFAULT: list[type[Model]] = [GRM, FriendsVote, RP3beta, SMD, EASE, SBLO, WeightedBLO, WeightedSBLO]
WITHOUT_LINKS = {"SBLO": "BLO", "SMD": "MD", "SocMD": "MD", "CosRAT": "HHP"}

Entry = type[Model] | Model


class Task(NamedTuple):
    """One model on one run's split, for one kind of user."""

    name: str
    entry: Entry
    run: int
    cold: bool


class Setup(NamedTuple):
    """What all tasks share. Run r splits the data with ``seed + r``."""

    data: Dataset
    seed: int = 0
    k: int = 50
    trials: int | None = None
    sample: int | None = None


class Outcome(NamedTuple):
    """What a task chose on validation data, and how each user then fared on the probe."""

    task: Task
    choice: Choice
    per_user: pd.DataFrame


def uses_links(model: Model) -> bool:
    """Whether the model's scores depend on the social network, found by trying it on a small one."""
    if isinstance(model, Router):
        return True
    data = synthetic(users=30, items=30, picks=5, friends=4)
    linked, alone = (copy.copy(model).fit(part).scores() for part in (data, data.without_links()))
    return not np.allclose(linked, alone, rtol=1e-9, atol=0)


def choose(setup: Setup, task: Task) -> Choice:
    """Tune a model class inside the run's training data, or score a given model there."""
    seed = setup.seed + task.run
    train = held_out(setup.data, task.cold, seed, setup.sample).train
    sample, trials = setup.sample, setup.trials
    if len(train.users) > LARGE:
        sample, trials = sample or QUICK_SAMPLE, trials or QUICK_TRIALS
    validation = Validation.inside(train, task.cold, seed, sample)
    model = task.entry if isinstance(task.entry, Model) else task.entry()
    # Without links, no setting can tell one user who has no items from another.
    if isinstance(task.entry, Model) or (task.cold and not uses_links(model)):
        return Choice(model, validation.score(model))
    return search(task.entry, validation, seed, cold=task.cold, trials=trials)


def measure(setup: Setup, task: Task, choice: Choice) -> Outcome:
    """Fit the choice on the run's training data, and evaluate it on the probe."""
    train, probe, users = held_out(setup.data, task.cold, setup.seed + task.run, setup.sample)
    result = evaluate(copy.copy(choice.model).fit(train), probe, setup.k, users, lists=False)
    return Outcome(task, choice, result.per_user[METRICS])


def _perform(setup: Setup, task: Task) -> Outcome:
    return measure(setup, task, choose(setup, task))


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What :func:`compare` found.

    The groups are "warm" (users with history), its two halves "inactive" (fewer items than the median user)
    and "active", and "cold" (users with friends, whose history was hidden). A group of under 20 users is left
    out. Intervals hold 95%, and come from resampling users.

    Attributes
    ----------
    per_user : pandas.DataFrame
        group, model, run, user, ap, ndcg, recall.
    choices : pandas.DataFrame
        group ("warm" or "cold"), model, run, uses_links, parameters (a dict), validation_ap.
    """

    per_user: pd.DataFrame
    choices: pd.DataFrame

    @classmethod
    def of(cls, data: Dataset, outcomes: Iterable[Outcome]) -> "Comparison":
        degree = data.user_degree
        inactive = data.users[degree < np.median(degree[degree > 0])]
        frames, choices, social = [], [], {}
        for task, (model, score), per_user in outcomes:
            labels = {"group": "cold" if task.cold else "warm", "model": task.name, "run": task.run}
            frames.append(frame := per_user.reset_index().assign(**labels))
            if not task.cold:
                frames.append(frame.assign(group=np.where(frame.user.isin(inactive), "inactive", "active")))
            if task.name not in social:
                untuned = task.entry if isinstance(task.entry, Model) else task.entry()
                social[task.name] = data.links.nnz > 0 and uses_links(untuned)
            choices.append(
                labels
                | {"uses_links": social[task.name], "parameters": model.parameters, "validation_ap": score}
            )
        joined = pd.concat(frames, ignore_index=True)[["group", "model", "run", "user", *METRICS]]
        sizes = joined.groupby("group").user.nunique()
        kept = sizes.index[sizes >= FEWEST]
        if "inactive" not in kept or "active" not in kept:  # one half alone would only repeat the whole
            kept = kept.difference(["inactive", "active"])
        return cls(joined[joined.group.isin(kept)].reset_index(drop=True), pd.DataFrame(choices))

    @cached_property
    def _samples(self) -> dict[tuple[str, str], tuple[pd.DataFrame, pd.DataFrame]]:
        """For each group and metric: the measurements by model, and their resampled means."""
        samples: dict[tuple[str, str], tuple[pd.DataFrame, pd.DataFrame]] = {}
        for group in ("warm", "inactive", "active", "cold"):
            if len(rows := self.per_user[self.per_user.group == group]):
                wide = rows.pivot(index=["user", "run"], columns="model", values=METRICS)
                resampled, order = inference.bootstrap(wide), rows.model.unique()
                samples |= {(group, key): (wide[key][order], resampled[key][order]) for key in METRICS}
        return samples

    @cached_property
    def summary(self) -> pd.DataFrame:
        """group, metric, model, mean, low, high, users."""
        return pd.DataFrame(
            {"group": group, "metric": metric, "model": model, "mean": values[model].mean()}
            | inference.interval(resampled[model])
            | {"users": len(values.index.unique("user"))}
            for (group, metric), (values, resampled) in self._samples.items()
            for model in values
        )

    @cached_property
    def tests(self) -> pd.DataFrame:
        """group, metric, model, other, difference, low, high, p, p_holm: a row for each pair of models.

        ``difference`` is model minus other. Holm's correction covers all pairs and groups of one metric.
        """
        tests = pd.concat(
            {key: inference.paired_tests(*sample) for key, sample in self._samples.items()},
            names=["group", "metric", None],
        )
        tests = tests.reset_index(["group", "metric"]).reset_index(drop=True)
        return tests.assign(p_holm=tests.groupby("metric").p.transform(inference.holm))

    def against(self, other: str) -> pd.DataFrame:
        """group, metric, model, gain, low, high, p_holm: each model's mean over ``other``'s, minus one."""
        if other not in (names := self.choices.model.unique()):
            raise ValueError(f"{other!r} was not compared; choose from {', '.join(names)}")
        mirrored = self.tests.rename(columns={"model": "other", "other": "model"})
        tests = pd.concat([self.tests, mirrored]).query("other == @other")
        gains = [
            {"group": row.group, "metric": row.metric, "model": row.model}
            | inference.gain(*self._samples[row.group, row.metric], row.model, other)
            | {"p_holm": row.p_holm}
            for row in tests.itertuples()
        ]
        return pd.DataFrame(gains, columns=["group", "metric", "model", "gain", "low", "high", "p_holm"])

    @cached_property
    def social_gain(self) -> pd.DataFrame:
        """Does the social graph help? A row for each group, if models of both kinds were compared.

        The best model ``with_links`` meets the best one ``without_links``, each picked by validation AP.
        ``gain`` is the ratio of their AP on the probe, minus one, between ``low`` and ``high``. ``p_holm`` is
        corrected for the number of groups, and ``verdict`` is "helps", "hurts" or "no clear difference".
        A gain may be owed to the model and not to the links, so "helps" becomes "no fair rival" unless the
        field holds WeightedBLO or the winner's own form without links; for cold users, GRM.
        """
        rows = []
        validated = self.choices.groupby(["group", "uses_links", "model"], sort=False).validation_ap.mean()
        for (group, metric), (values, resampled) in self._samples.items():
            scores = validated["cold" if group == "cold" else "warm"]
            if metric == "ap" and scores.index.unique("uses_links").size == 2:
                linked, alone = (scores.xs(kind).idxmax() for kind in (True, False))
                rows.append(
                    {"group": group, "with_links": linked, "without_links": alone}
                    | inference.gain(values, resampled, linked, alone)
                    | {"p": inference.paired_tests(values[[linked, alone]], resampled).p[0]}
                )
        frame = pd.DataFrame(
            rows, columns=["group", "with_links", "without_links", "gain", "low", "high", "p"]
        )
        frame["p_holm"] = inference.holm(frame.pop("p"))
        fair = [self._has_fair_rival(*pair) for pair in zip(frame.group, frame.with_links, strict=True)]
        clear = np.where(frame.gain > 0, np.where(fair, "helps", "no fair rival"), "hurts")
        return frame.assign(verdict=np.where(frame.p_holm < LEVEL, clear, "no clear difference"))

    def _has_fair_rival(self, group: str, winner: str) -> bool:
        field = {name.partition("(")[0] for name in self.choices.model}
        rivals = {"GRM"} if group == "cold" else {"WeightedBLO", WITHOUT_LINKS.get(winner.partition("(")[0])}
        return not field.isdisjoint(rivals)

    def __repr__(self) -> str:
        parts = []
        for group in self.summary.group.unique():
            if group in ("warm", "cold"):
                parts.append(self._table(group))
        gains = [
            f"  {row.group}: {row.verdict}; AP {row.gain:+.1%} ({row.low:+.1%} to {row.high:+.1%}), "
            f"{row.with_links} against {row.without_links}"
            for row in self.social_gain.itertuples()
        ]
        return "\n\n".join([*parts, "\n".join(["The social graph:", *gains])] if gains else parts)

    def _table(self, group: str) -> str:
        rows = self.summary[self.summary.group == group].set_index(["metric", "model"])
        ap = rows.loc["ap"].sort_values("mean", ascending=False, kind="stable")
        tests, best = self.tests[(self.tests.group == group) & (self.tests.metric == "ap")], ap.index[0]
        against = pd.concat(
            [tests[tests[a] == best].set_index(b).p_holm for a, b in (("model", "other"), ("other", "model"))]
        )
        shown = pd.DataFrame(
            {
                "ap": ap["mean"],
                "95% interval": ap.low.map("{:.4f}".format) + " to " + ap.high.map("{:.4f}".format),
                **{key: rows.loc[key]["mean"] for key in METRICS[1:]},
                "p against best": against.map(lambda p: "<0.001" if p < 0.001 else f"{p:.3f}"),
            },
            index=ap.index.rename(None),
        )
        title = f"Users {'with' if group == 'warm' else 'without'} history ({ap.users.iloc[0]:,}):"
        return f"{title}\n{shown.to_string(float_format='{:.4f}'.format, na_rep='')}"


def _named(models: Sequence[Entry | str]) -> dict[str, Entry]:
    """A class goes by its name, and a model with given parameters by its repr."""
    named: dict[str, Entry] = {}
    for given in models:
        entry = type(create(given)) if isinstance(given, str) else given
        if isinstance(entry, Model):
            entry = copy.copy(entry)
            name = repr(entry)
        elif isinstance(entry, type) and issubclass(entry, Model):
            name = entry.__name__
        else:
            raise TypeError(f"models must be model classes, models or their names, not {given!r}")
        if name in named:
            raise ValueError(f"models has {name} twice")
        named[name] = entry
    if not named:
        raise ValueError("models is empty: name at least one")
    return named


def _kinds_of_user(setup: Setup, runs: int) -> list[bool]:
    """The values of ``cold`` for which every run has enough users, to tune on and to measure."""
    kinds, errors = [], []
    for cold in (False, True) if setup.data.links.nnz else (False,):
        try:
            for seed in range(setup.seed, setup.seed + runs):
                train = held_out(setup.data, cold, seed, setup.sample).train
                Validation.inside(train, cold, seed, setup.sample)
            kinds.append(cold)
        except TooSmall as error:
            errors.append((cold, error))
    if not kinds:
        raise TooSmall(f"cannot compare models: {errors[0][1]}")
    for cold, reason in errors:
        log.warning("The comparison leaves out users %s history; %s", "without" if cold else "with", reason)
    return kinds


def compare(
    data: Dataset,
    models: Sequence[Entry | str] | None = None,
    runs: int = 5,
    *,
    seed: int = 0,
    k: int = 50,
    trials: int | None = None,
    sample: int | None = None,
    client: Any = None,
) -> Comparison:
    """Tune each model inside each run's training data, and measure it on that run's probe.

    A run has two splits: one hides a tenth of the interactions, and the other the whole history of a fifth
    of the users. Models are tuned for each separately, as by :func:`socialrec.tune`.

    Parameters
    ----------
    models : list, optional
        Classes or their names, which are tuned, and models such as ``SBLO(social=0.01)``, which are taken as
        they are. By default: GRM, FriendsVote, RP3beta, SMD, EASE, SBLO, WeightedBLO and WeightedSBLO.
        EASE is left out if both users and items number over 5,000.
    k : int
        The length of the lists, for NDCG and recall.
    trials, sample : int, optional
        The most settings to try for each model, and the most users to score on each split: see ``tune``.
        On data of over 5,000 users, the default is 14 settings on 500 users, and 2,000 users of the probe.
    client : dask.distributed.Client, optional
        Share the work out on a cluster. The results are the same.

    Raises
    ------
    ValueError
        If neither kind of user numbers 20 on each split. If only one does, the other is left out with a
        logged warning.
    """
    check_number("runs", runs, 1, whole=True)
    check_number("k", k, 1, whole=True)
    check_number("seed", seed, 0, whole=True)
    if trials is not None:
        check_number("trials", trials, 1, whole=True)
    check_dataset("data", data)
    if models is None:
        models = [kind for kind in DEFAULT if kind is not EASE or min(data.interactions.shape) <= LARGE]
    named = _named([models] if isinstance(models, str | type | Model) else models)
    setup = Setup(data, seed, k, trials, sample)
    tasks = [
        Task(name, entry, run, cold)
        for cold in _kinds_of_user(setup, runs)
        for run in range(runs)
        for name, entry in named.items()
    ]
    return Comparison.of(data, progress(run_tasks(_perform, setup, tasks, client), "comparing", len(tasks)))
