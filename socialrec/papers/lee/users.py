"""Tables 2, 3 and 4: search each model's grid on two splits, then evaluate each group's choice on all."""

from collections.abc import Iterable

import pandas as pd

from socialrec.data.dataset import Dataset
from socialrec.models.base import Model
from socialrec.models.linear import BLO, SBLO
from socialrec.papers.lee import grids
from socialrec.papers.lee.experiments import (
    ACCURACY,
    DIVERSITY,
    LENGTH,
    METRICS,
    Definitions,
    length_runs,
    random_runs,
    well_rated_runs,
)
from socialrec.papers.lee.groups import AS_COMPUTED, AS_WRITTEN
from socialrec.papers.runs import best
from socialrec.sweeps import grid

RUNS = 20
TABLES = {"all": 2, "inactive": 3, "active": 4}
MODELS = [model for model in grids.WARM if model is not BLO]


def _definitions(dataset: str | Dataset, links: bool, written: bool = False) -> Definitions:
    if isinstance(dataset, Dataset) or (AS_COMPUTED[dataset].degree == "social" and not links):
        return {}
    differ = written and AS_WRITTEN[dataset] != AS_COMPUTED[dataset]
    return {"": AS_COMPUTED[dataset]} | ({" as written": AS_WRITTEN[dataset]} if differ else {})


def available(models: Iterable[type[Model]], links: bool) -> list[type[Model]]:
    """Those of ``models`` that can be run with or without the social network."""
    return [model for model in models if links or model in grids.WITHOUT_GRAPH]


def sblo_map(dataset: str | Dataset) -> pd.DataFrame:
    """SBLO on its whole grid, by group and by list length: the first round of its search, and Figs. 4–6."""
    return length_runs(
        dataset,
        models=grid(SBLO, **grids.WARM[SBLO]),
        definitions=_definitions(dataset, True),
        runs=grids.SEARCH_RUNS,
        lengths=grids.LENGTHS if isinstance(dataset, str) else [LENGTH],
    )


def choices(searched: pd.DataFrame) -> dict[str, Model]:
    """The setting with the highest paper AUPR on the probe sets, for each table's group."""
    rows = {group: searched[searched.group == group] for group in TABLES}
    return {group: best(part, "paper_aupr") for group, part in rows.items() if len(part)}


def search(dataset: str | Dataset, model: type[Model], links: bool = True) -> pd.DataFrame:
    """Every setting of ``model`` that was tried, with its scores by run and group."""
    axes = grids.WARM[model]
    metrics = [*ACCURACY, *DIVERSITY] if len(axes) == 1 else ACCURACY
    shared = {"links": links, "definitions": _definitions(dataset, links), "runs": grids.SEARCH_RUNS}
    if model is SBLO:
        frame = sblo_map(dataset).query(f"length == {LENGTH}")
    else:
        frame = random_runs(dataset, models=grid(model, **axes), metrics=metrics, **shared)
    more = grids.second_round(model, choices(frame).values(), axes)
    if not more:
        return frame
    finer = random_runs(dataset, models=more, metrics=ACCURACY, **shared)
    return pd.concat([frame[finer.columns], finer], ignore_index=True)


def tuned(dataset: str | Dataset, model: type[Model], links: bool = True, runs: int = RUNS) -> pd.DataFrame:
    """The runs of the settings that the search chose, for every group of users.

    The column ``tuned_for`` names the table's group. A setting that several tables chose is evaluated once.
    """
    chosen = choices(search(dataset, model, links))
    frame = random_runs(
        dataset,
        links=links,
        models=grids.distinct(chosen.values()),
        definitions=_definitions(dataset, links, written=True),
        runs=runs,
        metrics=METRICS,
    )
    parts = (frame[frame.setting == repr(choice)].assign(tuned_for=key) for key, choice in chosen.items())
    return pd.concat(parts, ignore_index=True).assign(model=model.__name__)


def results(dataset: str, links: bool = True, runs: int = RUNS) -> pd.DataFrame:
    """``tuned`` for all the models of Tables 2–4; without ``links``, for those that need no graph."""
    frames = [tuned(dataset, model, links, runs) for model in available(MODELS, links)]
    return pd.concat(frames, ignore_index=True)


def as_tabulated(frame: pd.DataFrame) -> pd.DataFrame:
    """The runs behind Tables 2–4: each group's accuracy, beside the diversity of everyone's lists."""
    keys = ["model", "tuned_for", "run"]
    own = frame[frame.group == frame.tuned_for].drop(columns=DIVERSITY)
    return own.merge(frame.loc[frame.group == "everyone", keys + DIVERSITY], on=keys)


def well_rated(dataset: str, runs: int = 5) -> pd.DataFrame:
    """Table 2's settings on the ratings of three stars or more. Its splits are not the tables'."""
    settings = [choices(search(dataset, model))["all"] for model in MODELS]
    return well_rated_runs(dataset, models=settings, runs=runs)


def with_links(datasets: Iterable[str]) -> dict[str, bool]:
    """``links`` for each of a chapter's datasets. FriendFeed, if not listed, is added without its graph."""
    listed = dict.fromkeys(datasets, True)
    return listed | {"friendfeed": "friendfeed" in listed}
