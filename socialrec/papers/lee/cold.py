"""Table 5: the same search and evaluation for users whose whole history is hidden."""

import pandas as pd

from socialrec.models.base import Model
from socialrec.models.linear import SBLO
from socialrec.models.social import FriendsVote
from socialrec.papers.lee import grids, users
from socialrec.papers.lee.experiments import cold_contest, cold_runs
from socialrec.papers.lee.groups import AS_COMPUTED, AS_WRITTEN
from socialrec.papers.runs import best
from socialrec.sweeps import grid

UNTUNED = "SBLO as in Table 2"


def _runs(dataset: str, wanted: int) -> int:
    """A threshold gives one split; only a random draw can be repeated."""
    return wanted if AS_COMPUTED[dataset].cold is None else 1


def search(dataset: str, model: type[Model], links: bool = True) -> pd.DataFrame:
    """Every setting of ``model`` that was tried for the cold-start users, with its scores."""
    axes = grids.COLD[model]
    shared = {"links": links, "groups": AS_COMPUTED[dataset], "runs": _runs(dataset, grids.SEARCH_RUNS)}
    frame = cold_runs(dataset, models=grid(model, **axes), **shared)
    more = grids.second_round(model, [best(frame, "paper_aupr")], axes)
    return pd.concat([frame, cold_runs(dataset, models=more, **shared)], ignore_index=True) if more else frame


def results(dataset: str, links: bool = True, runs: int = users.RUNS, written: bool = False) -> pd.DataFrame:
    """The runs of Table 5's tuned models and, with ``links``, of ``FriendsVote`` and of ``UNTUNED``.

    The gaps' errors are against tuned SBLO. ``written`` keeps the settings, and takes the text's threshold.
    """
    contestants = {
        model.__name__: best(search(dataset, model, links), "paper_aupr")
        for model in users.available(reversed(grids.COLD), links)
    }
    if links:
        contestants |= {
            "FriendsVote": FriendsVote(),
            UNTUNED: users.choices(users.search(dataset, SBLO))["all"],
        }
    runs = _runs(dataset, runs)
    groups = (AS_WRITTEN if written else AS_COMPUTED)[dataset]
    frame = cold_contest(dataset, links=links, models=list(contestants.values()), groups=groups, runs=runs)
    return frame.assign(model=list(contestants) * runs)
