"""Turn frames of ids into a dataset."""

from collections.abc import Hashable

import pandas as pd
from scipy.sparse import csr_array

from socialrec.data.dataset import Dataset, as_text, binary, undirected


def id_pair(
    frame: pd.DataFrame, what: str, first: Hashable = None, second: Hashable = None
) -> list[pd.Index]:
    """The two id columns of ``frame`` as text: those named, or else the first two."""
    if not isinstance(frame, pd.DataFrame) or frame.shape[1] < 2:
        raise ValueError(f"{what} must be a DataFrame with at least two columns")
    named = [name for name in (first, second) if name is not None]
    for name in named:
        if name not in frame.columns:
            raise ValueError(f"{what} has no column {name!r}; its columns are {list(frame.columns)}")
    rest = (name for name in frame.columns if name not in named)
    ids = frame[[next(rest) if name is None else name for name in (first, second)]]
    if (missing := ids.isna().any(axis=1)).any():
        raise ValueError(f"{what} has a missing id in row {missing.idxmax()!r}; drop or fill such rows")
    return [as_text(column) for _, column in ids.items()]


def assemble(
    interactions: pd.DataFrame,
    links: pd.DataFrame | None = None,
    *,
    user: Hashable = None,
    item: Hashable = None,
    source: Hashable = None,
    target: Hashable = None,
) -> Dataset:
    """Build a dataset; ``user``, ``item``, ``source`` and ``target`` name the id columns."""
    owners, owned = id_pair(interactions, "interactions", user, item)
    if owners.empty:
        raise ValueError("interactions has no rows")
    ends = [owners[:0]] * 2 if links is None else id_pair(links, "links", source, target)
    linked = ends[0].append(ends[1]).unique()
    if len(linked) and not linked.isin(owners).any():
        raise ValueError("interactions and links share no user; check that they use the same ids")
    users = owners.unique().append(linked).unique().sort_values().rename("user")
    items = owned.unique().sort_values().rename("item")
    liked = binary(users.get_indexer(owners), items.get_indexer(owned), (len(users), len(items)))
    friends = undirected(users.get_indexer(ends[0]), users.get_indexer(ends[1]), len(users))
    return Dataset(users, items, liked, friends, csr_array(liked.shape))
