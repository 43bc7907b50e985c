"""Experiments on random splits: whole tables, searches over p, and the best p for each degree."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from socialrec.data.dataset import Dataset
from socialrec.models.base import Model
from socialrec.models.social import SMD
from socialrec.papers.deng.protocol import LENGTH, SMALL_DEGREES, bands, grouped_split, summary
from socialrec.papers.runs import best, random_splits
from socialrec.papers.store import stored
from socialrec.sweeps import grid, sweep

DEGREE_EDGES = [*range(1, SMALL_DEGREES + 1), 45, 60, 90, 150]


def _ends(values: Sequence) -> list:
    """The first, the middle and the last of a grid: enough for a miniature."""
    return [values[place] for place in sorted({0, len(values) // 2, len(values) - 1})]


def _measure(
    data: Dataset,
    models: Sequence[Model],
    runs: int,
    groups: Sequence[str] = ("all",),
    k: int = LENGTH,
    lists: bool = False,
    **protocol: Any,
) -> pd.DataFrame:
    splits = [grouped_split(data, run, **protocol) for run in range(runs)]
    wanted = {
        train: probe.users[probe.user_degree > 0].intersection(np.concatenate([members[g] for g in groups]))
        for train, probe, members in splits
    }
    numbers = [run for run, (train, _, _) in enumerate(splits) if len(wanted[train])]
    rows = []
    for place, model, result in sweep(
        models, [splits[run][:2] for run in numbers], k, wanted.__getitem__, lists=lists
    ):
        _, probe, members = splits[numbers[place]]
        for group in groups:
            if result.per_user.index.isin(members[group]).any():
                values = summary(result.among(members[group]), probe)
                rows.append({"run": numbers[place], "setting": repr(model), "group": group, **values})
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=["run", "setting", "group"])


@stored(small={"runs": 1, "models": lambda models: models if len(models) < 8 else _ends(models)})
def measure(
    data: Dataset,
    models: list[Model],
    runs: int,
    groups: Sequence[str] = ("all",),
    k: int = LENGTH,
    lists: bool = True,
    few: int = 0,
    thin: float = 0,
) -> pd.DataFrame:
    """Every metric of every model, for each run and each of the ``groups`` of ``protocol.grouped_split``."""
    return _measure(data, models, runs, groups, k, lists, few=few, thin=thin)


@stored(small={"runs": 1, "shares": lambda shares: shares[-1:], "grids": lambda grids: [*map(_ends, grids)]})
def tune_and_measure(data: Dataset, grids: list[list[Model]], runs: int, shares: list[float]) -> pd.DataFrame:
    """For each probe share, the accuracy of each grid's model with the lowest ranking score in run 0."""
    frames = []
    for share in shares:
        chosen = [
            best(_measure(data, models, 1, share=share), "ranking_score", lowest=True)
            if len(models) > 1
            else models[0]
            for models in grids
        ]
        frames.append(_measure(data, chosen, runs, share=share).assign(share=share))
    return pd.concat(frames)[["share", "run", "setting", "ranking_score", "per_link", "precision"]]


def _curves(data: Dataset, ps: list[float], runs: int, few: int, thin: float) -> pd.DataFrame:
    """The ranking score of each group, degree band and run at each p, by user and by link."""
    frames = []
    for run in range(runs):
        train, probe, members = grouped_split(data, run, few, thin=thin)
        trials = sweep(grid(SMD, p=ps), [(train, probe)], users=members["all"], lists=False)
        scores = pd.concat([trial.result.per_user.ranking_score for trial in trials], axis=1)
        rows = train.rows(scores.index)
        degree, links = train.user_degree[rows], probe.user_degree[rows]
        band = bands(pd.Series(degree), DEGREE_EDGES)
        masks = {group: scores.index.isin(ids) for group, ids in members.items()}
        masks |= {label: (band == label).to_numpy() for label in band.cat.categories}
        for group, mask in masks.items():
            if mask.any():
                part = scores.to_numpy()[mask]
                columns = {
                    "users": mask.sum(),
                    "degree": degree[mask].mean(),
                    "p": ps,
                    "score": part.mean(axis=0),
                }
                per_link = np.average(part, axis=0, weights=links[mask])
                frames.append(pd.DataFrame({"run": run, "group": group, **columns, "per_link": per_link}))
    return pd.concat(frames, ignore_index=True)


@stored(small={"runs": 2, "ps": _ends})
def optima(data: Dataset, ps: list[float], runs: int, few: int, thin: float = 0) -> pd.DataFrame:
    """The best p of each group and of each degree, and the ranking scores there, run by run.

    ``best_p`` minimizes the group's ranking score over all runs and ``run_p`` over this run alone. ``md`` is
    the score at p = 1, which ``ps`` must hold; ``smd`` is that at ``best_p``, and ``shared`` that at the best
    p of all users. Columns that start with ``link_`` average over probe links instead of users, and have a
    best p of their own. ``thin`` cuts that share of the users down to small degrees and evaluates only them.
    """
    curves = _curves(data, ps, runs, few, thin)

    def lowest(column: str) -> pd.Series:
        pooled = curves.groupby(["group", "p"])[column].mean().round(10).unstack()
        return pooled.idxmin(axis=1)

    def at(p: float | pd.Series, column: str) -> pd.Series:
        wanted = curves.group.map(p) if isinstance(p, pd.Series) else p
        return curves[curves.p == wanted].set_index(["run", "group"])[column]

    by_user, by_link = lowest("score"), lowest("per_link")
    each_run = curves.score.round(10).groupby([curves.run, curves.group], sort=False).idxmin()
    columns = {
        "users": at(1, "users"),
        "degree": at(1, "degree").round(2),
        "best_p": at(by_user, "p"),
        "run_p": each_run.map(curves.p),
        "md": at(1, "score"),
        "smd": at(by_user, "score"),
        "shared": at(by_user["all"], "score"),
        "link_p": at(by_link, "p"),
        "link_md": at(1, "per_link"),
        "link_smd": at(by_link, "per_link"),
    }
    return pd.DataFrame(columns).reset_index()


@stored(small={"runs": 1})
def small_shares(data: Dataset, runs: int, few: int) -> pd.DataFrame:
    """The share of all users who have fewer than ``few`` items, in each run's training set and in all."""
    training = [(train.user_degree < few).mean() for train, _ in random_splits(data, runs)]
    return pd.DataFrame(
        {"run": range(runs), "small": training, "small_full": (data.user_degree < few).mean()}
    )
