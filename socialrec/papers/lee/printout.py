"""Tables 2–5 as text."""

from collections.abc import Iterator

import pandas as pd

from socialrec.checks import check_number
from socialrec.papers.lee import cold, tables, users
from socialrec.papers.lee.groups import AS_COMPUTED
from socialrec.papers.style import name

LEGEND = (
    "0.0172(2) has a standard error over runs of 2 in its last digit. A star marks an AUPR, precision or\n"
    "recall that is more than 3% and three standard errors from the published one. As in the paper, AUPR\n"
    "gives nothing for a hit at rank 1, and parameters are chosen on the probe set."
)


def _section(title: str, cells: pd.DataFrame, runs: pd.DataFrame) -> str:
    settings = runs[runs.model.map(name).isin(cells.index.unique("model"))].setting.unique()
    return "\n".join([title, tables.layout(cells).to_string(), "Settings:", *(f"  {s}" for s in settings)])


def sections(dataset: str, links: bool = True, runs: int = users.RUNS) -> Iterator[str]:
    """Each of Tables 2–5, reproduced beside published. Without ``links``, the rows that need no graph."""
    if dataset not in AS_COMPUTED:
        raise ValueError(f"there are no tables for {dataset!r}; choose from {', '.join(AS_COMPUTED)}")
    check_number("runs", runs, 1, whole=True)

    warm = users.results(dataset, links, runs)
    compared = tables.warm_tables(warm, dataset)
    yield f"Lee et al. on {name(dataset)}\n{LEGEND}"
    for group, number in users.TABLES.items():
        title = f"Lee's Table {number}: {group} users"
        if number in compared:
            yield _section(title, compared[number], warm[warm.tuned_for == group])
        else:
            yield f"{title}\nnot recomputed: the group is empty, or is defined by the social network"
    new = cold.results(dataset, links, runs)
    cells = tables.cold_table(new, dataset)
    yield _section("Lee's Table 5: cold-start users", cells, new)
