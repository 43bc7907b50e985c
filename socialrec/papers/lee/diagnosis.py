"""Find out what stands behind a published row that tuning does not reproduce.

A row's three diversity columns are a fingerprint of the setting that made it. The setting with the nearest
fingerprint is found without a look at accuracy, which is then free to agree or not. No table uses it.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from socialrec.data.dataset import Dataset
from socialrec.engine.algebra import power, scale
from socialrec.models.base import Equation, Model
from socialrec.models.social import RWR
from socialrec.papers.lee.experiments import DIVERSITY, METRICS, cold_runs, random_runs
from socialrec.papers.lee.groups import AS_COMPUTED
from socialrec.papers.lee.users import RUNS
from socialrec.sweeps import grid


class ColumnRWR(RWR):
    """Eq. 21 read as a column: how often a walker who restarts at the *other* user is found at the target.

    That is the row's entry times k_i / k_j, in social degrees. The factor k_i alters no ranking.
    """

    def equation(self, data: Dataset) -> Equation:
        votes = scale(data.interactions, rows=power(data.social_degree, -self.theta1))
        return replace(super().equation(data), votes=votes)


COLD_WALKS = [
    reading(theta1=theta1, theta2=0, theta3=theta3)
    for theta3 in (0.3, 0.7, 0.8, 0.85, 0.9, 0.95)
    for reading in (RWR, ColumnRWR)
    for theta1 in (0.5, 1, 1.5)
]
WARM_WALKS = grid(ColumnRWR, theta3=[0.9], theta1=[0.4, 0.6, 0.8, 1, 1.2], theta2=[1.5, 2, 2.5, 3])


def distances(frame: pd.DataFrame, row: pd.Series) -> pd.Series:
    """Each setting's largest relative difference from a published ``row`` in diversity, nearest first."""
    means = frame.groupby("setting", sort=False)[DIVERSITY].mean()
    return np.abs(means / row[DIVERSITY].astype(float) - 1).max(axis=1).sort_values(kind="stable")


def cold_walks(dataset: str) -> pd.DataFrame:
    """Both readings of the RWR-based model on the cold-start split."""
    return cold_runs(dataset, models=COLD_WALKS, groups=AS_COMPUTED[dataset], runs=1)


def warm_walks(dataset: str) -> pd.DataFrame:
    """The diversity of the reading that Table 5 points to, on one random split."""
    frame = random_runs(dataset, models=WARM_WALKS, definitions={}, runs=1, metrics=DIVERSITY)
    return frame[frame.group == "everyone"]


def evaluated(dataset: str, models: list[Model], links: bool = True) -> pd.DataFrame:
    """The given settings on all the runs of Tables 2–4."""
    definitions = {"": AS_COMPUTED[dataset]}
    return random_runs(
        dataset, links=links, models=models, definitions=definitions, runs=RUNS, metrics=METRICS
    )
