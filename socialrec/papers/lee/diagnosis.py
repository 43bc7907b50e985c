"""Find out what stands behind a published row that tuning does not reproduce.

A row's three diversity columns are a fingerprint of the setting that made it. The setting with the nearest
fingerprint is found without a look at accuracy, which is then free to agree or not. No table uses it.
"""

import numpy as np
import pandas as pd

from socialrec.models.social import RWR
from socialrec.papers.lee.experiments import DIVERSITY, METRICS, cold_runs, random_runs
from socialrec.papers.lee.groups import AS_COMPUTED
from socialrec.papers.lee.users import RUNS, as_tabulated
from socialrec.papers.networks.readings import ColumnRWR
from socialrec.papers.runs import model_of

COLD_WALKS = [
    reading(theta1=theta1, theta2=0, theta3=theta3)
    for theta3 in (0.3, 0.7, 0.8, 0.85, 0.9, 0.95)
    for reading in (RWR, ColumnRWR)
    for theta1 in (0.5, 1, 1.5)
]
WARM_WALKS = [ColumnRWR(theta1=1, theta2=step / 10, theta3=0.9) for step in range(10, 31)]


def distances(frame: pd.DataFrame, row: pd.Series) -> pd.Series:
    """Each setting's largest relative difference from a published ``row`` in diversity, nearest first."""
    means = frame.groupby("setting", sort=False)[DIVERSITY].mean()
    return np.abs(means / row[DIVERSITY].astype(float) - 1).max(axis=1).sort_values(kind="stable")


def cold_walks(dataset: str) -> pd.DataFrame:
    """Both readings of the RWR-based model on the cold-start split."""
    return cold_runs(dataset, models=COLD_WALKS, groups=AS_COMPUTED[dataset], runs=1)


def warm_walks(dataset: str) -> pd.DataFrame:
    """The diversity, on one random split, of the walk that Table 5 points to, for a range of θ₂."""
    return random_runs(dataset, models=WARM_WALKS, definitions={}, runs=1, metrics=DIVERSITY)


def nearest(dataset: str, candidates: pd.DataFrame, row: pd.Series) -> pd.DataFrame:
    """The runs of Tables 2–4 for that setting of ``candidates`` whose diversity is nearest to ``row``'s."""
    setting = distances(candidates[candidates.group == "everyone"], row).index[0]
    model = {repr(walk): walk for walk in WARM_WALKS}.get(setting) or model_of(setting)
    definitions = {"": AS_COMPUTED[dataset]}
    frame = random_runs(dataset, models=[model], definitions=definitions, runs=RUNS, metrics=METRICS)
    return as_tabulated(frame.assign(model=row.model, tuned_for=row.group))
