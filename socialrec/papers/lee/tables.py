"""Set reproduced runs beside the published Tables 2–5."""

import pandas as pd

from socialrec.papers.lee import grids, users
from socialrec.papers.published import published
from socialrec.papers.runs import mean_and_error
from socialrec.papers.style import name

COLUMNS = {
    "paper_aupr": "AUPR",
    "precision": "Pre",
    "recall": "Rec",
    "f": "F",
    "intra_similarity": "I",
    "hamming": "H",
    "popularity": "Pop",
}
CHECKED = ["paper_aupr", "precision", "recall"]
RELATIVE, ERRORS = 0.03, 3  # a cell agrees if it is within either


def compare(runs: pd.DataFrame, dataset: str, number: int) -> pd.DataFrame:
    """A row for each cell of table ``number``, indexed by model (as the book names it) and metric.

    The columns are our ``mean`` and its standard ``error`` over runs, the ``published`` value, the relative
    ``gap`` between them, and whether a checked cell lies ``outside`` both tolerances. What is unknown is NaN.
    """
    models = [name(model.__name__) for model in (grids.COLD if number == 5 else users.MODELS)]
    ours = mean_and_error(runs.assign(model=runs.model.map(name)), "model", list(COLUMNS))
    theirs = published("lee-tables").query(f"table == {number}")
    sources = {
        "mean": ours["mean"],
        "error": ours["error"],
        "published": theirs[theirs.dataset == dataset].set_index("model"),
    }
    cells = pd.DataFrame(
        {
            key: part.reindex(index=models, columns=list(COLUMNS)).stack(future_stack=True)
            for key, part in sources.items()
        }
    ).rename_axis(["model", "metric"])
    difference = cells["mean"] - cells.published
    cells["gap"] = difference / cells.published.where(cells.published > 0)
    far = (cells.gap.abs() > RELATIVE) & (difference.abs() > ERRORS * cells.error.fillna(0))
    return cells.assign(outside=far & cells.index.isin(CHECKED, level="metric"))


def warm_tables(frame: pd.DataFrame, dataset: str) -> dict[int, pd.DataFrame]:
    """``compare`` for each of Tables 2–4 that ``frame``, which comes from ``users.results``, covers."""
    groups = users.as_tabulated(frame).groupby("tuned_for", sort=False)
    return {users.TABLES[group]: compare(runs, dataset, users.TABLES[group]) for group, runs in groups}


def cold_table(frame: pd.DataFrame, dataset: str) -> pd.DataFrame:
    """``compare`` for Table 5; ``frame`` comes from ``cold.results``."""
    return compare(frame, dataset, 5)


def layout(cells: pd.DataFrame) -> pd.DataFrame:
    """A comparison as text, with each model's reproduced row above its published one.

    In the checked columns, 0.0172(2) has a standard error of 2 in its last digit, and a star marks a cell
    that is ``outside``.
    """

    def plain(metric: str, value: float) -> str:
        return f"{value:.0f}" if metric == "popularity" else f"{value:.4f}"

    def ours(metric: str, cell: pd.Series) -> str:
        error = f"({cell.error * 1e4:.0f})" if metric in CHECKED and pd.notna(cell.error) else ""
        return plain(metric, cell["mean"]) + error + ("*" if cell.outside else "")

    rows = []
    for model in cells.index.unique("model"):
        part = cells.loc[model]
        if part["mean"].isna().all():
            rows.append([model, "not recomputed", *[""] * (len(part) - 1)])
        else:
            rows.append([model, *(ours(metric, cell) for metric, cell in part.iterrows())])
        if part.published.notna().any():
            rows.append(["· published", *(plain(*cell) for cell in part.published.items())])
    return pd.DataFrame(rows, columns=["model", *COLUMNS.values()]).set_index("model").rename_axis(None)
