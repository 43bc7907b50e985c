"""Turn tables of ids into a dataset, and count what is left out."""

import warnings
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from socialrec.checks import check_number
from socialrec.data.dataset import Dataset, binary, undirected, without
from socialrec.data.intake.columns import choose
from socialrec.data.intake.table import Table
from socialrec.data.intake.values import Coded, ids, verdicts


@dataclass(frozen=True, eq=False, repr=False)
class Imported(Dataset):
    """A dataset that also says how it was made from its tables.

    Attributes
    ----------
    dropped : dict
        How many rows became no interaction or link, by reason.
    account : str
        One line that names the columns used, the result and what was dropped.
    """

    dropped: dict[str, int]
    account: str


def _find(names: pd.Index, among: pd.Index) -> np.ndarray:
    """Where each name stands, or -1. Unlike ``get_indexer``, this makes no Python string of each."""
    wanted, known = (pa.array(each, pa.large_string()) for each in (names, among))
    return pc.index_in(wanted, value_set=known).fill_null(-1).to_numpy()


@dataclass
class Pairs:
    """The rows of a table that have both ids and, if it has such a column, a rating."""

    ends: list[Coded]
    liked: np.ndarray
    incomplete: int
    account: str

    def present(self, end: int) -> pd.Index:
        codes, names = self.ends[end]
        return names[np.bincount(codes, minlength=len(names)) > 0]

    def places(self, end: int, among: pd.Index) -> np.ndarray:
        codes, names = self.ends[end]
        return _find(names, among)[codes]


def extract(
    table: Table, wanted: Mapping[str, Hashable], least: float | None = None, decimal: str | None = None
) -> Pairs:
    """The pairs in a table. ``wanted`` maps the roles of its three columns to their names, if given."""
    if least is not None:
        check_number("min_rating", least, 0)
    if decimal not in (None, ".", ","):
        raise ValueError(f"{table.option('decimal')} must be '.' or ',', not {decimal!r}")
    columns, role = choose(table, wanted), list(wanted)[2]
    ends = [ids(table, column) for column in columns[:2]]
    if columns[2] is not None:
        verdict = verdicts(table, columns[2], role, least, decimal)
    elif least is None:
        verdict = np.ones(len(table.frame), np.int8)
    else:
        raise table.error(f"a minimum rating needs a column of ratings; name it with {table.option(role)}")
    whole = (ends[0][0] >= 0) & (ends[1][0] >= 0) & (verdict >= 0)
    used = ", ".join(f"{r} = {table.label(j)}" for r, j in zip(wanted, columns, strict=True) if j is not None)
    if len(whole) and not whole.any():
        raise table.error(f"every row lacks an id or a {role} ({used}). {table.measure_option(role)}")
    account = f"{table.name} ({used}{f', no {role}' if columns[2] is None else ''})"
    complete = [(codes[whole], names) for codes, names in ends]
    return Pairs(complete, verdict[whole] > 0, int((~whole).sum()), account)


def _union(*groups: pd.Index) -> pd.Index:
    # The array finds its distinct ids in Arrow; an index would first make a Python string of each.
    return pd.Index(groups[0].append(list(groups[1:])).array.unique()).sort_values()


def combine(rated: Pairs, linked: Pairs | None, skipped: int = 0) -> Imported:
    """One dataset from interactions and links. A pair that any row rejects is rejected, in whatever order."""
    account = rated.account + (f" and {linked.account}" if linked else "")
    linked = linked or Pairs([(np.zeros(0, int), rated.ends[0][1][:0])] * 2, np.zeros(0, bool), 0, "")
    owners, friends = rated.present(0), _union(linked.present(0), linked.present(1))
    if len(friends) and (_find(owners, friends) < 0).all():
        raise ValueError(
            f"{account} share no user: the first has ids such as {owners[0]!r}, the second {friends[0]!r}. "
            "Check that they use the same ids, and that these are the right columns"
        )
    users, items = _union(owners, friends).rename("user"), _union(rated.present(1)).rename("item")

    rows, columns, yes = rated.places(0, users), rated.places(1, items), rated.liked
    liked, excluded = (binary(rows[some], columns[some], (len(users), len(items))) for some in (yes, ~yes))
    interactions = without(liked, excluded) if excluded.nnz else liked
    if not interactions.nnz:
        raise ValueError(
            f"{rated.account} has no liked item: every rating is zero or less, or below the minimum"
        )

    first, second, trusts = linked.places(0, users), linked.places(1, users), linked.liked
    trusted, distrusted = (undirected(first[some], second[some], len(users)) for some in (trusts, ~trusts))
    links = without(trusted, distrusted) if distrusted.nnz else trusted

    apart = first != second
    counts = {
        "title or comment lines": skipped,
        "rows with a missing id or rating": rated.incomplete,
        "repeated rows": yes.sum() - liked.nnz,
        "low ratings": (~yes).sum(),
        "likes that also have a low rating": liked.nnz - interactions.nnz,
        "links with a missing id or weight": linked.incomplete,
        "self-links": (~apart).sum(),
        "repeated or reversed links": (trusts & apart).sum() - trusted.nnz // 2,
        "links of weight zero or less": (~trusts & apart).sum(),
        "links that the same pair also rejects": (trusted.nnz - links.nnz) // 2,
    }
    dropped = {reason: int(count) for reason, count in counts.items() if count}
    parts = (users, items, interactions, links, excluded)
    sizes = repr(Dataset(*parts)).removeprefix("Dataset(").removesuffix(")")
    losses = ", ".join(f"{reason} ({count:,})" for reason, count in dropped.items()) or "nothing"
    return Imported(*parts, dropped, f"Read {account}: {sizes}. Dropped {losses}.")


def _table(frame: pd.DataFrame, name: str) -> Table:
    if not isinstance(frame, pd.DataFrame) or frame.shape[1] < 2:
        raise ValueError(f"{name} must be a DataFrame with at least two columns")
    return Table(frame, name)


def id_pair(frame: pd.DataFrame, what: str) -> list[pd.Index]:
    """The user and the item of every row of ``frame``, as text."""
    table = _table(frame, what)
    ends = [ids(table, j) for j in choose(table, {"user": None, "item": None, "rating": False})[:2]]
    if (missing := (ends[0][0] < 0) | (ends[1][0] < 0)).any():
        raise table.error("a missing id; drop or fill such rows", missing.argmax())
    return [names.take(codes) for codes, names in ends]


def assemble(
    interactions: pd.DataFrame,
    links: pd.DataFrame | None = None,
    *,
    user: Hashable = None,
    item: Hashable = None,
    rating: Hashable = None,
    source: Hashable = None,
    target: Hashable = None,
    weight: Hashable = None,
    min_rating: float | None = None,
    decimal: str | None = None,
) -> Imported:
    """Build a dataset from frames. Its ``dropped`` attribute counts the rows that were left out.

    Parameters
    ----------
    user, item, source, target : column labels, optional
        The id columns: by default the first two, unless both have usual names such as "user_id" and
        "movie". Ids become text, so the number 7 in one frame is the "7" of the other.
        A row with a missing value is dropped, with a warning.
    rating, weight : column labels or False, optional
        By default a column with a usual name, or the third if the columns have no names and it holds numbers
        other than times. An item rated zero or less goes to ``excluded``, and a link of weight zero or less
        is no link. False makes every row count.
    min_rating : float, optional
        Items rated below this go to ``excluded`` too.
    decimal : {".", ","}, optional
        The decimal mark of ratings given as text, where they do not show it.
    """
    rated = extract(
        _table(interactions, "interactions"),
        {"user": user, "item": item, "rating": rating},
        min_rating,
        decimal,
    )
    if not len(rated.liked):
        raise ValueError("interactions has no rows")
    wanted = {"source": source, "target": target, "weight": weight}
    linked = None if links is None else extract(_table(links, "links"), wanted)
    if incomplete := rated.incomplete + (linked.incomplete if linked else 0):
        warnings.warn(f"{incomplete:,} row(s) with a missing id, rating or weight were dropped", stacklevel=3)
    return combine(rated, linked)
