"""What the cells mean: ids, ratings and times."""

import numpy as np
import pandas as pd

from socialrec.data.dataset import as_text
from socialrec.data.intake.table import Table

NUMBER = r"[-+−]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?"
_DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?([ T].*)?$|\d\d?[-/.](\d\d?|[A-Za-z]{3})[-/.]\d{2,4}([ T].*)?$"
_NO_RATING = ["", "na", "n/a", "#n/a", "nan", "null", "none", "\\n", "-", "?"]
_WORDS = dict.fromkeys(["true", "yes", "y", "t", "like", "liked", "up", "trust"], "1") | dict.fromkeys(
    ["false", "no", "n", "f", "dislike", "disliked", "down", "distrust"], "0"
)

# An id column as each row's position among the distinct ids, or -1 where it has none, and those ids.
Coded = tuple[np.ndarray, pd.Index]


def ids(table: Table, column: int) -> Coded:
    """The ids in a column, as text. Only an empty cell is missing: "NA" and "null" are names."""
    codes, distinct = pd.factorize(table.frame.iloc[:, column])
    distinct = pd.Index(distinct)

    def refuse(bad: np.ndarray, why: str) -> None:
        if bad.any():
            raise table.error(
                f"the id {str(distinct[bad.argmax()])[:60]!r} {why}", (codes == bad.argmax()).argmax()
            )

    if pd.api.types.is_float_dtype(distinct):
        exact = 2.0 ** (np.finfo(distinct.to_numpy().dtype).nmant + 1)
        refuse(np.abs(distinct.to_numpy()) >= exact, "is too long for a float; load the ids as text")
    if table.origin == "text":
        names = distinct.astype(str)
        rounded = np.asarray(names.str.fullmatch(r"\d([.,]\d+)?E\+\d\d"), bool)
        refuse(rounded, "was rounded by a spreadsheet; export the column as text")
        swallowed = np.asarray(names.str.contains(r"\n.*[,;\t|]"), bool)
        refuse(swallowed, "runs on into the next rows; close its quotation mark")
    else:
        names = as_text(distinct)
    blank = np.asarray(names.str.strip() == "") | names.isin(["\\N"] if table.origin == "text" else [])
    return np.where(np.r_[blank, True][codes], -1, codes), names


def _numbers(cells: pd.Series, decimal: str) -> np.ndarray:
    """The cells as numbers, where the mark other than ``decimal`` may group thousands. NaN for the rest."""
    group = "," if decimal == "." else "."
    grouped = cells.str.fullmatch(rf"[-+]?[1-9]\d{{0,2}}([{group}]\d{{3}})+([{decimal}]\d*)?")
    bare = cells.mask(grouped, cells.str.replace(group, "", regex=False)).str.replace(",", ".", regex=False)
    return pd.to_numeric(bare.astype(object), errors="coerce").to_numpy(float, na_value=np.nan)


def _tidy(cells: pd.Series) -> pd.Series:
    text = cells.astype(str).str.normalize("NFKC").str.strip().str.lower().replace(_WORDS)
    return text.str.replace("−", "-").str.replace(r"(\d)[ '](\d{3})", r"\1\2", regex=True)


def sampled_numbers(column: pd.Series) -> np.ndarray | None:
    """Some of a column's values, if most of them are numbers."""
    cells = _tidy(column.iloc[:: len(column) // 2000 + 1].dropna())
    numbers = _numbers(cells[~cells.isin(_NO_RATING)], ".")
    finite = numbers[np.isfinite(numbers)]
    return finite if len(finite) and 2 * len(finite) >= len(numbers) else None


def holds_dates(column: pd.Series) -> bool:
    return bool(column.head(200).astype(str).str.match(_DATE).mean() > 0.5)


def holds_times(column: pd.Series) -> bool:
    """Whether a column holds dates, or numbers as large as 20240131 or a count of seconds since 1970."""
    numbers = sampled_numbers(column)
    return holds_dates(column) if numbers is None else bool(np.median(numbers) > 1e7)


def verdicts(table: Table, column: int, role: str, least: float | None, decimal: str | None) -> np.ndarray:
    """For each row: 1 if its rating is above zero and at least ``least``, 0 if not, and -1 if it has none."""
    codes, distinct = pd.factorize(table.frame.iloc[:, column])
    distinct = pd.Series(distinct)

    def refuse(bad: np.ndarray, why: str) -> None:
        if bad.any():
            cell = str(distinct[bad.argmax()])[:60]
            raise table.error(f"the {role} {cell!r} {why}", (codes == bad.argmax()).argmax())

    def liked(numbers: np.ndarray) -> np.ndarray:
        return (numbers > 0) & (numbers >= (least or 0))

    if pd.api.types.is_numeric_dtype(distinct):
        numbers = distinct.to_numpy(float, na_value=np.nan)
        missing = np.isnan(numbers)
    else:
        cells = _tidy(distinct)
        missing = cells.isin(_NO_RATING).to_numpy()
        # Only a mark that cannot be grouping thousands shows which one is the decimal mark.
        shown = [m for m in ",." if cells.str.contains(rf"[{m}](?:\d{{1,2}}|\d{{4,}})$|^-?0[{m}]").any()]
        numbers = _numbers(cells, decimal or (shown[0] if len(shown) == 1 else "."))
        if not decimal and len(shown) != 1:
            other = _numbers(cells, ",")
            why = f"could have decimals or thousands. Name the decimal mark with {table.option('decimal')}"
            refuse((liked(numbers) != liked(other)) & np.isfinite(other), why)
    refuse(
        ~missing & ~np.isfinite(numbers), f"is not a number. Is this the column? {table.measure_option(role)}"
    )
    return np.r_[np.where(missing, -1, liked(numbers)), -1].astype(np.int8)[codes]
