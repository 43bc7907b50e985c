"""What each baseline's parameter does on real data. The results chapters do the tuning."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from socialrec.data.dataset import Dataset
from socialrec.data.splits import split_cold
from socialrec.engine.algebra import overlap, scale
from socialrec.models.base import Model
from socialrec.models.diffusion import GRM, HHP, PD
from socialrec.models.social import RWR, CosRAT, SocMD
from socialrec.papers.lee.groups import AS_COMPUTED
from socialrec.papers.networks.readings import ColumnRWR, MisprintedPD
from socialrec.papers.runs import random_splits
from socialrec.papers.store import stored
from socialrec.sweeps import grid, sweep

METRICS = ["ap", "paper_aupr", "precision", "recall", "popularity", "coverage"]


@stored(small={"runs": 1})
def scan(data: Dataset, models: Sequence[Model], runs: int = 3, cold: int | None = None) -> pd.DataFrame:
    """Each model on the first random splits, or with the users of at most ``cold`` items hidden."""
    splits = random_splits(data, runs) if cold is None else [split_cold(data, cold)]
    return pd.DataFrame(
        {"model": type(model).__name__, "run": run, **model.parameters, **result.summary[METRICS].to_dict()}
        for run, model, result in sweep(models, splits)
    )


@stored()
def friends_resource(data: Dataset) -> pd.DataFrame:
    """One row: the shares of directed links over which CosRA's resource t is zero, below one, or more."""
    B = data.interactions
    t = overlap(B, scale(B, -0.5, -0.5))(np.arange(len(data.users)))[data.links.nonzero()].round(12)
    return pd.DataFrame(
        [{"zero": np.mean(t == 0), "below": np.mean((t > 0) & (t < 1)), "rest": np.mean(t >= 1)}]
    )


def diffusion_dials(name: str) -> pd.DataFrame:
    """GRM, HHP from HC to MD, and PD as meant and as printed."""
    epsilon = [-1, -0.8, -0.6, -0.4, -0.2, 0]
    hybrids = grid(HHP, lam=[0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1])
    return scan(
        name, models=[GRM(), *hybrids, *grid(PD, epsilon=epsilon), *grid(MisprintedPD, epsilon=epsilon)]
    )


def social_dials(name: str) -> pd.DataFrame:
    """Each social baseline, from no use of the friendships to much use, with both readings of the walk."""
    walks = [model for kind in (RWR, ColumnRWR) for model in grid(kind, theta1=[0, 0.1, 0.2, 0.4, 0.7, 1])]
    trust, mixes = (
        grid(CosRAT, theta=[1, 0.85, 0.7, 0.5, 0.3, 0.1]),
        grid(SocMD, p=[1, 0.9, 0.75, 0.5, 0.25, 0]),
    )
    return scan(name, models=[*trust, *mixes, *walks])


def cold_walks(name: str) -> pd.DataFrame:
    """Both readings of the walk for Lee's cold-start users, who have no tastes to compare."""
    walks = [model for kind in (RWR, ColumnRWR) for model in grid(kind, theta1=[0.5, 1, 1.5], theta2=[0])]
    return scan(name, models=walks, runs=1, cold=AS_COMPUTED[name].cold)
