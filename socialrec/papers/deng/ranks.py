"""Look at the rank of each single probe item: what ties do to it, and how deep it lies."""

import numpy as np
import pandas as pd

from socialrec.data.dataset import Dataset
from socialrec.evaluation import Judge
from socialrec.models.base import Model
from socialrec.models.diffusion import MD
from socialrec.models.social import SMD
from socialrec.papers.deng.protocol import EPSILON, LENGTH, bands, known_users
from socialrec.papers.deng.variants import PopularTies
from socialrec.papers.runs import random_splits
from socialrec.papers.store import stored

DEPTHS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 3000, 4000, 5000, 7000, 10000, 14000, 20000]
DEGREE_EDGES = [4, 8, 16, 32, 64, 128]


def probe_ranks(model: Model, probe: Dataset) -> pd.DataFrame:
    """One row for each probe item of a user with a history, under a fitted model.

    ``first`` and ``last`` are the ranks that the item shares with its ties, ``rank`` is their mean, and
    ``zeros`` counts the user's candidates that score exactly zero.
    """
    judge = Judge(model.train, probe, LENGTH, known_users(model.train), lists=False)

    def describe(places: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
        above, tied = judge.mark(places, scores)[1]["standings"].T[:2]
        users = judge.rows[places]
        place, item = judge.probe[users].nonzero()
        return pd.DataFrame(
            {
                "user": users[place],
                "item": item,
                "score": scores[place, item],
                "first": above + 1,
                "last": above + tied,
                "rank": above + (tied + 1) / 2,
                "candidates": judge.candidates.count[users[place]],
                "zeros": (scores == 0).sum(axis=1)[place],
            }
        )

    return pd.concat(model.map_scores(judge.rows, describe), ignore_index=True)


def _shares(model: Model, probe: Dataset) -> pd.DataFrame:
    """Each user's ranks and zeros as shares of their candidates; ``rank`` is then the ranking score."""
    ranks = probe_ranks(model, probe)
    shares = ranks[["first", "rank", "last", "zeros"]].div(ranks.candidates, axis=0)
    orphan = model.train.item_degree[ranks["item"]] == 0
    return shares.assign(orphans=orphan, owned=shares["rank"].mask(orphan)).groupby(ranks.user).mean()


@stored(small={"runs": 1})
def ties(data: Dataset, p: float | None, runs: int) -> pd.DataFrame:
    """Fig. 5: ranking scores of MD, of MD with its ties broken, and of SMD at ``p``, by run and degree.

    ``nudged`` is SMD at p = 1 − ε, and ``gained`` and ``lost`` count the users whom that moves. Columns that
    end in ``first`` and ``last`` put a probe item at the head or the tail of its ties. ``orphans`` is the
    share of probe items that nobody has in training, and columns that end in ``owned`` leave those out. With
    ``p=None`` the columns that need the social network are missing.
    """
    rows = []
    for run, (train, probe) in enumerate(random_splits(data, runs)):
        md = _shares(MD().fit(train), probe)
        users = md.rename(columns={"first": "md_first", "rank": "md", "last": "md_last", "owned": "md_owned"})
        users["popular"] = _shares(PopularTies().fit(train), probe)["rank"]
        if p is not None:
            users[["nudged", "nudged_owned"]] = _shares(SMD(p=1 - EPSILON).fit(train), probe)[
                ["rank", "owned"]
            ]
            smd = _shares(SMD(p=p).fit(train), probe)
            users[["smd_first", "smd", "smd_last"]] = smd[["first", "rank", "last"]]
        users["degree"] = train.user_degree[users.index]
        for group, part in [("all", users), *users.groupby(bands(users.degree, DEGREE_EDGES), observed=True)]:
            row = {"run": run, "group": group, "users": len(part), **part.mean()}
            if p is not None:
                change = (part.nudged - part.md).round(12)
                row |= {"gained": (change < 0).sum(), "lost": (change > 0).sum()}
            rows.append(row)
    return pd.DataFrame(rows)


@stored(small={"runs": 1})
def depths(data: Dataset, models: dict[str, Model], runs: int) -> pd.DataFrame:
    """How each model's probe items spread over the ranking, every user weighing the same.

    ``found`` is the share of them at or above ``depth``, and ``cost`` is their part of the ranking score.
    The ``group`` "negative" holds those that the model scores below zero.
    """
    rows = []
    for run, (train, probe) in enumerate(random_splits(data, runs)):
        for label, model in models.items():
            ranks = probe_ranks(type(model)(**model.parameters).fit(train), probe)
            weight = 1 / ranks.groupby("user").user.transform("size") / ranks.user.nunique()
            cost = weight * ranks["rank"] / ranks.candidates
            last = len(train.items)
            cuts = [("all", depth, True) for depth in DEPTHS if depth < last]
            for group, depth, among in [*cuts, ("all", last, True), ("negative", last, ranks.score < 0)]:
                inside = (ranks["rank"] <= depth) & among
                rows.append((run, label, group, depth, weight[inside].sum(), cost[inside].sum()))
    return pd.DataFrame(rows, columns=["run", "model", "group", "depth", "found", "cost"])
