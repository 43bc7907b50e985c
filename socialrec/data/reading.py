"""Read a dataset from the files that people export."""

import os
import sys
from collections.abc import Collection, Mapping
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.dataset as arrow_dataset
import pyarrow.parquet as pq

from socialrec.checks import check_memory
from socialrec.data.frames import Imported, Pairs, combine, extract
from socialrec.data.intake.header import tabulate
from socialrec.data.intake.rows import parse
from socialrec.data.intake.table import Table, flag
from socialrec.data.intake.text import as_utf8, contents

Column = str | int | None


def _parquet(path: Path, raw: bytes | None) -> Table:
    """A Parquet file with the given bytes, or else a folder of them, as Spark writes."""
    try:
        source = path if raw is None else pa.BufferReader(raw)
        count = pq.read_metadata(source).num_rows if raw else arrow_dataset.dataset(path).count_rows()
        check_memory(200 * count, f"Reading the {count:,} rows of {path}", "Export fewer rows.")
        table = pq.read_table(source) if count else None
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, OSError) as error:
        what = "is a folder, and not one of Parquet files" if raw is None else f"is broken Parquet: {error}"
        raise ValueError(f"{path} {what}") from None
    if table is None:
        raise ValueError(f"{path} has no rows")
    # Without this, one missing id would turn a column of long integers into floats.
    frame = table.to_pandas(ignore_metadata=True, integer_object_nulls=True)
    return Table(frame.set_axis(pd.RangeIndex(1, count + 1)), str(path), "parquet")


def _table(
    file: str | os.PathLike[str],
    wanted: Mapping[str, Column],
    prefix: str,
    sep: str | None,
    header: bool | None,
    encoding: str | None,
    known: Collection[str] = (),
) -> Table:
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"read takes paths, not a {type(file).__name__}; for frames see Dataset.from_frames")
    path = Path(file).expanduser()
    raw = None if path.is_dir() else contents(path)
    if raw is None or raw.startswith(b"PAR1\x15"):
        return _parquet(path, raw)
    switch = f"{prefix}header".replace("_", "-")
    options = {
        "sep": flag(f"{prefix}sep"),
        "header": f"--{switch} or --no-{switch} ({prefix}header= in Python)",
    }
    raw = as_utf8(raw, path, encoding, flag(f"{prefix}encoding"))
    rows = parse(raw, path, sep, options["sep"])
    del raw
    pa.default_memory_pool().release_unused()
    return tabulate(rows, path, list(wanted), list(wanted.values()), header, known, options)


def _match_floats(rated: Pairs, linked: Pairs) -> None:
    """Take "7.0" for user "7" in a column of nothing else: pandas writes that once an id is missing."""
    columns = [(rated, 0), (linked, 0), (linked, 1)]
    floats = [bool(pairs.present(end).str.fullmatch(r"-?\d+\.0").all()) for pairs, end in columns]
    for (pairs, end), written_as_float in zip(columns, floats, strict=True):
        if written_as_float and not all(floats):
            codes, names = pairs.ends[end]
            pairs.ends[end] = codes, names.str.removesuffix(".0")


def read(
    interactions: str | os.PathLike[str],
    links: str | os.PathLike[str] | None = None,
    *,
    user: Column = None,
    item: Column = None,
    rating: Column = None,
    source: Column = None,
    target: Column = None,
    weight: Column = None,
    min_rating: float | None = None,
    decimal: str | None = None,
    sep: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    links_sep: str | None = None,
    links_header: bool | None = None,
    links_encoding: str | None = None,
    quiet: bool = False,
) -> Imported:
    """Read a file of (user, item, rating) rows and one of (user, friend, weight) rows.

    A file is delimited text, perhaps compressed, or Parquet. Ratings and weights are optional. Options are
    needed only where a file is ambiguous, and the error then names the line and the option.

    Parameters
    ----------
    user, item, rating, source, target, weight : str or int, optional
        A column's name, or its number from 1. By default columns are found by their usual names; without a
        header the first two are the pair, and a third that holds numbers other than times is the rating or
        weight. An item rated zero or less goes to ``excluded``, and a link of weight zero or less is no
        link. ``rating=False`` or ``weight=False`` makes every row count.
    min_rating : float, optional
        Items rated below this go to ``excluded`` too.
    decimal : {".", ","}, optional
        The decimal mark of the ratings.
    sep, header, encoding, links_sep, links_header, links_encoding : optional
        Each file's separator, whether its first row names the columns, and its encoding.
    quiet : bool
        Leave out the line on standard error that says what was read and what was dropped. The result has it
        as ``account``, and the counts as ``dropped``.
    """
    wanted = {"user": user, "item": item, "rating": rating}
    table = _table(interactions, wanted, "", sep, header, encoding)
    rated, linked, skipped = extract(table, wanted, min_rating, decimal), None, table.skipped
    del table
    if links is not None:
        wanted = {"source": source, "target": target, "weight": weight}
        table = _table(links, wanted, "links_", links_sep, links_header, links_encoding, rated.present(0))
        linked, skipped = extract(table, wanted), skipped + table.skipped
        _match_floats(rated, linked)
    data = combine(rated, linked, skipped)
    if not quiet:
        print(data.account, file=sys.stderr)
    return data
