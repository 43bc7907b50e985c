"""Sizes, degrees and user groups: Lee's Table 1 and Fig. 3, and Deng's Fig. 2."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from socialrec.data.dataset import Dataset
from socialrec.data.statistics import describe
from socialrec.papers.lee.groups import AS_COMPUTED, AS_WRITTEN, Groups
from socialrec.papers.published import published
from socialrec.papers.runs import random_splits
from socialrec.papers.store import stored

SOCIAL = ["links", "mean_friends", "link_density"]
FEW = 7  # Deng et al. count the users who have at most this many items


@stored()
def sizes(data: Dataset) -> pd.DataFrame:
    """Table 1 as rows of quantity and value."""
    return describe(data).rename_axis("quantity").reset_index(name="value")


@stored()
def degree_counts(data: Dataset) -> pd.DataFrame:
    """How many users or items have each degree. The ``kind`` is "user", "item" or "social"."""
    kinds = {"user": data.user_degree, "item": data.item_degree, "social": data.social_degree}
    return pd.DataFrame(
        {"kind": kind, "degree": degree, "count": count}
        for kind, degrees in kinds.items()
        for degree, count in zip(*np.unique(degrees, return_counts=True), strict=True)
    )


@stored(small={"runs": 2})
def group_shares(data: Dataset, groups: Groups, runs: int = 20) -> pd.DataFrame:
    """The share of all users in each of Lee's groups, as a mean over the runs, and Deng's small degrees."""
    members = [groups.members(data, train) for train, _ in random_splits(data, runs)]
    shares = {
        "cold": np.mean(groups.cold_split(data)[1].user_degree > 0),
        **{group: np.mean([len(run[group]) for run in members]) / len(data.users) for group in members[0]},
        f"at_most_{FEW}": np.mean(data.user_degree <= FEW),
    }
    return pd.DataFrame(shares.items(), columns=["quantity", "value"])


def beside_published(names: Sequence[str], measure: Callable[[str], pd.DataFrame]) -> pd.DataFrame:
    """Each dataset's quantities as ``reproduced``, with ``published`` where a paper gives the number."""
    ours = pd.concat({name: measure(name).set_index("quantity").value for name in names}, names=["dataset"])
    theirs = published("networks").set_index(["dataset", "quantity"]).value
    return pd.DataFrame({"published": theirs.reindex(ours.index), "reproduced": ours})


def table_1(names: Sequence[str], without_links: Sequence[str] = ()) -> pd.DataFrame:
    """Lee's Table 1. The social quantities of the datasets ``without_links`` are not reproduced."""

    def measure(name: str) -> pd.DataFrame:
        found = sizes(name, links=name in names)
        return found.assign(value=found.value.mask(found.quantity.isin(SOCIAL) & (name not in names)))

    return beside_published(list(dict.fromkeys([*names, *without_links])), measure)


def shares(names: Sequence[str], as_computed: bool = False) -> pd.DataFrame:
    """The groups' shares by the thresholds of Lee's text, or by those of the authors' script."""

    def measure(name: str) -> pd.DataFrame:
        groups = (AS_COMPUTED if as_computed else AS_WRITTEN)[name]
        return group_shares(name, links=groups.degree == "social", groups=groups)

    return beside_published(names, measure)
