"""Fig. 7: what SBLO gains over BLO, on the real social network and on rewired ones."""

from collections.abc import Sequence

import pandas as pd

from socialrec.data.dataset import Dataset
from socialrec.data.generator import synthetic
from socialrec.models.linear import BLO, SBLO
from socialrec.papers.lee import grids, users
from socialrec.papers.lee.experiments import ACCURACY, rewired_runs
from socialrec.papers.runs import model_of
from socialrec.sweeps import grid

RUNS = 10
SHARES = (0.25, 0.5, 0.75, 1.0)
FACTORS = (0.1, 0.3, 1, 3)  # on the social weight that is best for the real graph
COUPLINGS = (0.0, 0.4, 0.8)


def planted() -> dict[float, Dataset]:
    """Built-in networks with the same interactions, by how far their friendships follow taste.

    Histories are short and communities many, so that a user's own items leave their taste in doubt.
    """
    shape = {"users": 1200, "items": 800, "picks": 8, "friends": 30, "communities": 20}
    return {coupling: synthetic(coupling=coupling, **shape) for coupling in COUPLINGS}


def by_group(dataset: str | Dataset) -> pd.DataFrame:
    """SBLO and BLO on the same splits, each tuned for each group."""
    frame = pd.concat([users.tuned(dataset, SBLO), users.tuned(dataset, BLO, runs=RUNS)], ignore_index=True)
    return frame[(frame.group == frame.tuned_for) & (frame.run < RUNS)]


def rewired(dataset: str | Dataset, real: pd.DataFrame, shares: Sequence[float] = SHARES) -> pd.DataFrame:
    """SBLO for all users, tuned anew at each share of moved links. ``real`` is ``by_group(dataset)``.

    As the graph loses its worth, the best setting moves from SBLO's toward BLO's, so the search covers both
    of their behavior weights. The real graph's runs are included as share 0.
    """
    real = real[real.group == "all"]
    sblo, blo = (model_of(setting).parameters for setting in real.setting.unique())
    models = grid(
        SBLO,
        social=[grids.rounded(factor * sblo["social"]) for factor in FACTORS],
        behavior=sorted({sblo["behavior"], blo["behavior"]}),
    )
    frame = rewired_runs(dataset, models=models, shares=shares, search_runs=grids.SEARCH_RUNS, runs=RUNS)
    start = real[real.model == "SBLO"].assign(share=0.0, moved=0.0, chosen=True)
    return pd.concat([start[frame.columns], frame], ignore_index=True)


def gains(sblo: pd.DataFrame, real: pd.DataFrame) -> pd.DataFrame:
    """The rows of ``sblo`` with each accuracy metric replaced by SBLO / BLO − 1 on the same run and group."""
    blo = sblo[["group", "run"]].merge(real[real.model == "BLO"], how="left")
    return sblo.assign(**{key: sblo[key].to_numpy() / blo[key].to_numpy() - 1 for key in ACCURACY})
