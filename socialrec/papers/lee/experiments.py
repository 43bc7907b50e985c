"""The stored experiments. Each evaluates given settings and returns a row for each setting, run and group.

On a random split the group "all" holds the users with both training and probe items, as in the authors'
script, and "everyone" holds all users with a probe item. Each of the ``definitions`` adds the groups
"inactive" and "active", with its key appended to their names.
"""

import copy
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import pandas as pd

from socialrec.data import catalog
from socialrec.data.dataset import Dataset
from socialrec.data.rewiring import rewire
from socialrec.data.sources import DATASETS
from socialrec.data.splits import Split, split
from socialrec.engine.reuse import Shelf, reusing
from socialrec.evaluation import evaluate
from socialrec.models.base import Model
from socialrec.papers.lee.groups import Groups
from socialrec.papers.runs import Members, best, by_group, random_splits, tidy
from socialrec.papers.store import stored
from socialrec.progress import progress
from socialrec.sweeps import Trial, sweep

LENGTH = 50
ACCURACY = ["ap", "paper_aupr", "precision", "recall"]
DIVERSITY = ["intra_similarity", "hamming", "popularity"]
METRICS = [*ACCURACY, "f", "user_f", *DIVERSITY, "users"]

Definitions = Mapping[str, Groups]


def _three(models: Sequence[Model]) -> Sequence[Model]:
    return models[len(models) // 6 :: max(1, len(models) // 3)][:3]


def _scaled_down(definitions: Definitions) -> Definitions:
    return {key: g._replace(inactive=min(g.inactive, 9), active=12) for key, g in definitions.items()}


_SMALL = {"models": _three, "definitions": _scaled_down, "runs": 1}


def populations(data: Dataset, train: Dataset, definitions: Definitions) -> Members:
    """The ids of each group on one random split."""
    served = data.users[train.user_degree > 0]
    members = {"everyone": data.users, "all": served}
    for key, groups in definitions.items():
        members |= {name + key: ids.intersection(served) for name, ids in groups.members(data, train).items()}
    return members


def _trials(models: Sequence[Model], splits: Sequence[Split], lists: bool = True) -> Iterator[Trial]:
    # A random walk does not depend on the split, so all splits are run before its parameter changes.
    for _, batch in groupby(models, lambda model: model.parameters.get("theta3")):
        yield from sweep(batch, splits, LENGTH, lists=lists)


def _for_all(models: Sequence[Model], splits: Sequence[Split], lists: bool = True) -> pd.DataFrame:
    members = [{"all": populations(train, train, {})["all"]} for train, _ in splits]
    return tidy(_trials(models, splits, lists), members.__getitem__)


def _kept(frame: pd.DataFrame, metrics: Sequence[str] = METRICS) -> pd.DataFrame:
    return frame[["setting", "run", "group", *metrics]]


@stored(small=_SMALL)
def random_runs(
    data: Dataset, models: Sequence[Model], definitions: Definitions, runs: int, metrics: Sequence[str]
) -> pd.DataFrame:
    """The ``metrics`` of each setting on the first ``runs`` random splits."""
    splits = random_splits(data, runs)
    members = [populations(data, train, definitions) for train, _ in splits]
    lists = bool(set(metrics) & set(DIVERSITY))
    return _kept(tidy(_trials(models, splits, lists), members.__getitem__), metrics)


@stored(small=_SMALL)
def length_runs(
    data: Dataset, models: Sequence[Model], definitions: Definitions, runs: int, lengths: Sequence[int]
) -> pd.DataFrame:
    """Like ``random_runs``, with each fit also judged for the group "all" at other list lengths."""
    rows = []
    shelf: Shelf = {}
    for run, (train, probe) in enumerate(random_splits(data, runs)):
        members = populations(data, train, definitions)
        for model in progress(models, "evaluating"):
            with reusing(shelf):
                fitted = copy.copy(model).fit(train)
                results = {k: evaluate(fitted, probe, k) for k in lengths}
            for k, result in results.items():
                groups = by_group(result, members if k == LENGTH else {"all": members["all"]})
                rows += [{"setting": repr(model), "run": run, "length": k, **row} for row in groups]
    return _kept(pd.DataFrame(rows), ["length", *ACCURACY, "f", *DIVERSITY])


def _well_rated(name: str, links: bool) -> Dataset:
    ratings, *graph = (catalog.rows(remote) for remote in catalog.remotes(name, DATASETS, links))
    return Dataset.from_frames(ratings[ratings[2] >= 3].iloc[:, :2], *(rows.iloc[:, :2] for rows in graph))


@stored(small={"runs": 1}, load=_well_rated)
def well_rated_runs(data: Dataset, models: Sequence[Model], runs: int) -> pd.DataFrame:
    """The group "all" when only ratings of three stars or more are interactions, as the paper's text says."""
    return _kept(_for_all(models, random_splits(data, runs)))


@stored(small={"models": _three, "runs": 1})
def cold_runs(data: Dataset, models: Sequence[Model], groups: Groups, runs: int) -> pd.DataFrame:
    """Each setting on the cold-start split, or on ``runs`` of them if the users are drawn."""
    splits = [groups.cold_split(data, run) for run in range(runs)]
    return _kept(tidy(_trials(models, splits), lambda _: {"cold": data.users}))


@stored(small={"runs": 1})
def cold_contest(data: Dataset, models: Sequence[Model], groups: Groups, runs: int) -> pd.DataFrame:
    """Like ``cold_runs``, with standard errors over the users, since a fixed split has no spread over runs.

    ``ap_error`` is that of AP, and ``ap_gap_error`` that of its paired difference from the first model's.
    """
    trials = list(sweep(models, [groups.cold_split(data, run) for run in range(runs)], LENGTH))
    first = {run: result.per_user[ACCURACY] for run, model, result in trials if model is models[0]}
    own = pd.DataFrame([result.per_user[ACCURACY].sem() for _, _, result in trials])
    gaps = pd.DataFrame([(result.per_user[ACCURACY] - first[run]).sem() for run, _, result in trials])
    frame = _kept(tidy(trials, lambda _: {"cold": data.users}))
    return frame.join([own.add_suffix("_error"), gaps.add_suffix("_gap_error")])


@stored(small={"models": _three, "shares": [0.5], "search_runs": 1, "runs": 1})
def rewired_runs(
    data: Dataset, models: Sequence[Model], shares: Sequence[float], search_runs: int, runs: int
) -> pd.DataFrame:
    """At each share of moved links: all ``models`` on the first ``search_runs``, and the best on the rest.

    Run r has the r-th random split and its own rewired graph. ``chosen`` marks the best setting's rows.
    """
    frames = []
    for share in shares:
        graphs = [rewire(data, share, seed=run) for run in range(runs)]
        splits = [split(graph, 0.1, seed=run) for run, graph in enumerate(graphs)]
        frame = _for_all(models, splits[:search_runs], lists=False)
        choice = best(frame, "paper_aupr")
        if runs > search_runs:
            rest = _for_all([choice], splits[search_runs:], lists=False)
            frame = pd.concat([frame, rest.assign(run=rest.run + search_runs)])
        moved = [graphs[run].moved for run in frame.run]
        frames.append(
            _kept(frame, ACCURACY).assign(
                share=float(share), moved=moved, chosen=frame.setting == repr(choice)
            )
        )
    return pd.concat(frames, ignore_index=True)
