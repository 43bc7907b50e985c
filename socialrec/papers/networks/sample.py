"""What the raw Epinions files hold, and how the papers' sample comes out of the full crawl."""

from typing import Any

import numpy as np
import pandas as pd

from socialrec.data import catalog
from socialrec.data.sources import SOURCES
from socialrec.papers.records import digest
from socialrec.papers.store import stored, tiny_network

Files = tuple[pd.DataFrame, pd.DataFrame]  # rows of (user, item, stars), and directed rows of (user, trusted)


def raw_files(name: str, links: bool = True) -> Files:
    """The ratings and the trust statements of "epinions" or "epinions-full", as they stand."""
    ratings, trust = map(catalog.rows, SOURCES[name])
    return ratings.set_axis(["user", "item", "stars"], axis=1), trust[[0, 1]].set_axis(
        ["user", "trusted"], axis=1
    )


def tiny_files() -> Files:
    """The tiny network as raw files, with low ratings, one-way trust and self-links."""
    data, rng = tiny_network(), np.random.default_rng(0)
    user, item = data.interactions.nonzero()
    ends = np.r_[np.column_stack(data.links.nonzero()), [[0, 0], [1, 1]]]
    trust = pd.DataFrame(ends[rng.random(len(ends)) < 0.9], columns=["user", "trusted"])
    return pd.DataFrame({"user": user, "item": item, "stars": rng.integers(1, 6, len(user))}), trust


def signature(files: Files) -> str:
    """A hash of every row of both files, after users and items are renumbered in the order of their ids."""
    ratings, trust = files
    users, items = np.union1d(ratings.user, trust), np.unique(ratings.item)
    rated = np.column_stack(
        [users.searchsorted(ratings.user), items.searchsorted(ratings.item), ratings.stars]
    )
    return digest(str([sorted(rows.tolist()) for rows in (rated, users.searchsorted(trust))]))


def _counts(files: Files) -> dict[str, Any]:
    ratings, trust = files
    users = len(np.union1d(ratings.user, trust))
    return {"users": users, "items": ratings.item.nunique(), "ratings": len(ratings), "trust": len(trust)}


@stored(load=raw_files, tiny=tiny_files)
def contents(files: Files) -> pd.DataFrame:
    """One row: the files' sizes, ratings under three stars, self-links, linked pairs and signature."""
    ratings, trust = files
    apart = trust.user != trust.trusted
    found = {
        "low_ratings": (ratings.stars < 3).sum(),
        "self_links": (~apart).sum(),
        "pairs": len(pd.DataFrame(np.sort(trust[apart], axis=1)).drop_duplicates()),
        "signature": signature(files),
    }
    return pd.DataFrame([_counts(files) | found])


def prune(files: Files, least_trust: int, least_ratings: int) -> Files:
    """Drop, all at once, the users and items that are too thinly connected.

    A user stays who trusts someone, is trusted by someone, is at ``least_trust`` ends of trust statements
    and has ``least_ratings`` ratings. An item stays that has ``least_ratings`` ratings.
    """
    ratings, trust = files
    given, received = trust.user.value_counts(), trust.trusted.value_counts()
    enough = (given + received >= least_trust).loc[lambda ok: ok].index  # the sum is NaN if either is missing
    users = enough.intersection(ratings.user.value_counts().loc[lambda k: k >= least_ratings].index)
    popular = ratings.groupby("item").user.transform("size") >= least_ratings
    return ratings[ratings.user.isin(users) & popular], trust[
        trust.user.isin(users) & trust.trusted.isin(users)
    ]


@stored(load=raw_files, tiny=tiny_files, small={"least_trust": 7, "least_ratings": 5})
def sampling(files: Files, least_trust: int = 26, least_ratings: int = 7) -> pd.DataFrame:
    """The sizes at the start and after each round of pruning that changes them. The last has a signature."""
    rounds = [_counts(files)]
    while (counts := _counts(files := prune(files, least_trust, least_ratings))) != rounds[-1]:
        rounds.append(counts)
    rounds[-1]["signature"] = signature(files)
    return pd.DataFrame(rounds).rename_axis("round").reset_index()
