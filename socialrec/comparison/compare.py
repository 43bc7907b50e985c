"""Tuned models side by side, on splits that played no part in the tuning."""

import copy
import logging
import math
from collections.abc import Iterable, Sequence
from typing import Any

from socialrec.checks import check_number
from socialrec.comparison.result import Comparison
from socialrec.comparison.tasks import ModelOrClass, Setup, Task, measure, tune_and_measure
from socialrec.data.dataset import Dataset, check_dataset
from socialrec.engine.cluster import run_tasks
from socialrec.engine.progress import progress
from socialrec.evaluation.cutoffs import K, check_k
from socialrec.evaluation.evaluator import Evaluator
from socialrec.models import EASE, GRM, SBLO, SMD, FriendsVote, Model, RP3beta
from socialrec.models.recent import RecentBLO, RecentSBLO, Trending
from socialrec.models.weighted import WeightedBLO, WeightedSBLO
from socialrec.selection.coordinate_search import Choice
from socialrec.selection.names import create
from socialrec.selection.validation import FEWEST, LARGE, TooSmall, Validation, note_order

log = logging.getLogger("socialrec")

DEFAULT: list[type[Model]] = [GRM, FriendsVote, RP3beta, SMD, EASE, SBLO, WeightedBLO, WeightedSBLO]
WITH_TIMES: list[type[Model]] = [Trending, RecentBLO, RecentSBLO]


def _named(models: Sequence[ModelOrClass | str]) -> dict[str, ModelOrClass]:
    """A class goes by its name, and a model with given parameters by its repr."""
    named: dict[str, ModelOrClass] = {}
    for given in models:
        model = type(create(given)) if isinstance(given, str) else given
        if isinstance(model, Model):
            model = copy.copy(model)
            name = repr(model)
        elif isinstance(model, type) and issubclass(model, Model):
            name = model.__name__
        else:
            raise TypeError(f"models must be model classes, models or their names, not {given!r}")
        if name in named:
            raise ValueError(
                f"models has {name} twice. If the two differ, declare what differs as a field of the class, "
                "such as `factors: int = 8`, so that it shows in the name"
            )
        named[name] = model
    if not named:
        raise ValueError("models is empty: name at least one")
    return named


def _runs_by_kind(setup: Setup, runs: int, successive: bool) -> dict[bool, int]:
    """How many runs each value of ``cold`` gets: all or none, by whether each has enough users.

    Runs that are ``successive`` cuts in time go back only as far as there are enough.
    """
    kinds, errors = {}, []
    wanted = [False, True] if setup.data.links.nnz else [False]
    if setup.probe is not None:  # one model serves all its users, so it is tuned for the commoner kind
        rows = Evaluator(setup.data, setup.probe, setup.k, None, lists=False).rows
        if len(rows) < FEWEST:
            raise TooSmall(f"cannot compare models: the probe has {len(rows)} users, and {FEWEST} are needed")
        wanted = [True in wanted and bool((setup.data.user_degree[rows] == 0).mean() > 0.5)]
    for cold in wanted:
        try:
            for run in range(runs):
                train, _, _ = setup.split(cold, run)
                Validation.inside(train, cold, setup.seed + run, setup.sample)
            kinds[cold] = runs
        except TooSmall as error:
            if successive and run:
                kinds[cold] = run
                who = "without" if cold else "with"
                log.warning("Users %s history get %d run(s), and not %d; %s", who, run, runs, error)
            else:
                errors.append((cold, error))
    if not kinds:
        raise TooSmall(f"cannot compare models: {errors[0][1]}")
    for cold, reason in errors:
        log.warning("The comparison leaves out users %s history; %s", "without" if cold else "with", reason)
    return kinds


def compare(
    data: Dataset,
    models: Sequence[ModelOrClass | str] | None = None,
    runs: int | None = None,
    *,
    probe: Dataset | None = None,
    seed: int = 0,
    k: K = 50,
    trials: int | None = None,
    sample: int | None = None,
    client: Any = None,
) -> Comparison:
    """Tune each model inside each run's training data, and measure it on that run's probe.

    A run has two splits: one hides a tenth of the interactions, and the other the whole history of a fifth
    of the users. Models are tuned for each separately, as by :func:`socialrec.tune`.

    On data with times the runs are successive cuts: the first probes the latest tenth of the interactions,
    and each further run the latest tenth of what was left. See :func:`socialrec.held_out`. For random splits,
    give ``data.without_times()``.

    Parameters
    ----------
    data : Dataset
        All the data, or the training set if there is a ``probe``.
    models : list, optional
        Classes or their names, which are tuned, and models such as ``SBLO(social=0.01)``, which are taken as
        they are. By default: GRM, FriendsVote, RP3beta, SMD, EASE, SBLO, WeightedBLO and WeightedSBLO.
        EASE is left out if both users and items number over 5,000. Data with times adds Trending, RecentBLO
        and RecentSBLO. Ranker joins only if it is named.
    runs : int, optional
        How many runs: by default 5, or 1 with a ``probe``, where only the tuning differs between runs.
    probe : Dataset, optional
        A fixed probe set, as from :func:`socialrec.load_split`, in place of the two splits. Every user with
        a probe item is measured, in the group "all". Models are tuned inside ``data`` for users with
        history, or for new users if most of the probe's users are new.
    seed : int
        Run r splits and searches with ``seed + r``.
    k : int or list of int
        The length of the lists, for NDCG and recall. Several give metrics such as "ndcg@20".
    trials, sample : int, optional
        The most settings to try for each model, and the most users to score on each split: see ``tune``.
        On data of over 5,000 users, the default is 14 settings on 500 users, and 2,000 users of the probe.
        A given ``probe`` is never sampled.
    client : dask.distributed.Client, optional
        Share the work out on a cluster. The results are the same.

    Raises
    ------
    ValueError
        If neither kind of user numbers 20 on each split. If only one does, the other is left out with a
        logged warning.
    """
    if runs is None:
        runs = 5 if probe is None else 1
    check_number("runs", runs, 1, whole=True)
    k = check_k(k)
    check_number("seed", seed, 0, whole=True)
    if trials is not None:
        check_number("trials", trials, 1, whole=True)
    check_dataset("data", data)
    if isinstance(models, Dataset):
        raise TypeError("give the probe set by name, as in compare(train, probe=probe)")
    dated = note_order(data)
    if models is None:
        models = [kind for kind in DEFAULT if kind is not EASE or min(data.interactions.shape) <= LARGE]
        models += WITH_TIMES if dated else []
    named = _named([models] if isinstance(models, str | type | Model) else models)
    setup = Setup(data, seed, k, trials, sample, probe)
    tasks = [
        Task(name, model, run, cold)
        for cold, count in _runs_by_kind(setup, runs, dated and probe is None).items()
        for run in range(count)
        for name, model in named.items()
    ]
    return Comparison.of(
        setup, progress(run_tasks(tune_and_measure, setup, tasks, client), "comparing", len(tasks))
    )


def measure_settings(
    data: Dataset, settings: Iterable[tuple[str, str, int, Model]], *, k: K = 50
) -> Comparison:
    """Measure settings that are already chosen, on the probe sets of :func:`socialrec.compare`.

    Nothing is searched or validated, so the result has no ``validation_ap`` and an empty ``social_gain``.

    Parameters
    ----------
    data : Dataset
        All the data.
    settings : list of (name, group, run, model)
        The group is "warm" or "cold", and the run is the seed of its split or, on dated data, how many cuts
        earlier it is. Within a group, every name must have one model for each of the same runs.
    k : int or list of int
        The length of the lists, for NDCG and recall.
    """
    check_dataset("data", data)
    settings, setup = list(settings), Setup(data, k=check_k(k))
    given = sorted((group, name, run) for name, group, run, _ in settings)
    if not given or any(group not in ("warm", "cold") for group, _, _ in given):
        raise ValueError('settings must hold at least one model, each with the group "warm" or "cold"')
    paired = {(group, name, run) for group, name, _ in given for same, _, run in given if same == group}
    if given != sorted(paired):
        raise ValueError("within a group, settings must give every name once for each of the same runs")
    outcomes = (
        measure(setup, Task(name, model, run, group == "cold"), Choice(model, math.nan))
        for name, group, run, model in settings
    )
    return Comparison.of(setup, outcomes)
