"""Users who have friends and no history: Fig. 9, and one such user's list."""

import numpy as np
import pandas as pd

from socialrec.data import catalog
from socialrec.data.dataset import Dataset, as_text
from socialrec.data.sources import SOURCES
from socialrec.data.splits import Split, hide_users
from socialrec.evaluation import evaluate
from socialrec.models.base import Model
from socialrec.models.diffusion import GRM
from socialrec.models.social import SMD
from socialrec.papers.deng.protocol import LENGTH, bands, summary
from socialrec.papers.lee.groups import AS_COMPUTED
from socialrec.papers.store import stored, tiny_network
from socialrec.sweeps import sweep

Named = tuple[Dataset, pd.DataFrame]


def new_split(data: Dataset, below: int | None, seed: int) -> Split:
    """Hide the history of all users with fewer than ``below`` items, or else of a random draw of users."""
    if below is None:
        return AS_COMPUTED["lastfm"].cold_split(data, seed)
    return hide_users(data, data.users[data.user_degree < below])


@stored(small={"runs": 1})
def new_users(data: Dataset, models: list[Model], below: int | None, runs: int) -> pd.DataFrame:
    """Every metric of each model for new users; no rows if there are none.

    A split by degree has no chance in it, so it is made once. The columns that end in ``_error`` give the
    standard error, over users, of the model's difference from the first model.
    """
    splits = [new_split(data, below, run) for run in range(runs if below is None else 1)]
    if not splits[0][1].interactions.nnz:
        return pd.DataFrame(columns=["run", "setting"])
    rows = []
    for run, model, result in sweep(models, splits, LENGTH):
        users = result.per_user.rename(columns={"intra_similarity": "intra_diversity"})
        if model is models[0]:
            baseline = users
        errors = (users - baseline)[["ranking_score", "precision", "intra_diversity", "popularity"]].sem()
        values = summary(result, splits[run][1]) | errors.add_suffix("_error").to_dict()
        rows.append({"run": run, "setting": repr(model), **values})
    return pd.DataFrame(rows)


@stored(small={"runs": 1})
def by_friends(data: Dataset, below: int | None, runs: int, edges: list[int]) -> pd.DataFrame:
    """GRM and SMD for new users by their number of friends, with the share of probe items that SMD misses."""
    frames = []
    for run in range(runs if below is None else 1):
        train, probe = new_split(data, below, run)
        for _, model, result in sweep([GRM(), SMD()], [(train, probe)], LENGTH, lists=False):
            rows = train.rows(result.per_user.index)
            friends = train.links[rows]
            reached = (friends @ train.interactions > 0).multiply(probe.interactions[rows]).sum(axis=1)
            users = result.per_user[["ranking_score", "precision"]].reset_index(drop=True)
            users["unreached"] = 1 - reached / probe.user_degree[rows]
            grouped = users.groupby(
                bands(pd.Series(friends.sum(axis=1)), edges).rename("friends"), observed=True
            )
            means = grouped.mean().assign(users=grouped.size(), run=run, model=type(model).__name__)
            frames.append(means.reset_index())
    return pd.concat(frames)


def _with_names(name: str, links: bool) -> Named:
    artists = catalog.rows(SOURCES[name][2])
    return catalog.load(name, links), pd.DataFrame({"item": as_text(artists.id), "name": artists["name"]})


def _tiny_with_names() -> Named:
    data = tiny_network()
    return data, pd.DataFrame({"item": data.items, "name": data.items})


@stored(load=_with_names, tiny=_tiny_with_names)
def one_list(named: Named, length: int) -> pd.DataFrame:
    """SMD's and GRM's lists for one new user, by item name, with the friends behind each of SMD's entries.

    The user is a typical one, not a success: of the first run's new users who have the median number of
    friends, the one with the median precision under SMD. Friends are lettered, and no id is kept.
    """
    data, names = named
    train, probe = new_split(data, None, seed=0)
    smd = SMD().fit(train)
    precision = evaluate(smd, probe, LENGTH, lists=False).per_user.precision
    count = train.social_degree[train.rows(precision.index)]
    alike = precision[count == np.sort(count)[len(count) // 2]].round(10).sort_values(kind="stable")
    user = alike.index[len(alike) // 2]

    friends = train.users[np.sort(train.links[train.rows([user])].indices)]
    letters = {friend: chr(ord("A") + place) for place, friend in enumerate(friends)}
    hidden, titles = probe.pairs().query("user == @user").item, names.set_index("item")["name"]
    lists = pd.concat(
        [
            model.recommend(user, length).assign(model=type(model).__name__)
            for model in (smd, GRM().fit(train))
        ]
    )
    lists["friends"] = [
        " ".join(sorted(smd.explain(user, item).user.map(letters))) if model == "SMD" else None
        for item, model in zip(lists.item, lists.model, strict=True)
    ]
    return lists.assign(
        name=lists.item.map(titles), hit=lists.item.isin(hidden), social_degree=len(friends)
    ).drop(columns=["user", "item"])
