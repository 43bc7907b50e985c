"""Weigh each interaction by its age."""

import numpy as np
from scipy.sparse import csr_array

from socialrec.data.dataset import Dataset
from socialrec.data.events import DAY, UNDATED, UNIT

HALF_LIFE = 30.0  # days; of the trend, where nothing has chosen another
HALVINGS = 200  # older interactions weigh no less, so that they never round to zero


def ages(data: Dataset) -> np.ndarray:
    """By how many days each interaction is older than the latest. One without a time is the oldest."""
    assert data.times is not None
    time = data.times.to_numpy(UNIT).view(np.int64)
    dated = time[time != UNDATED]
    oldest, latest = (dated.min(), dated.max()) if len(dated) else (0, 0)
    return (latest - np.maximum(time, oldest)) / DAY


def decayed(model: object, data: Dataset, half_life: float) -> csr_array:
    """B with each entry halved for every ``half_life`` days by which it is older than the latest."""
    if data.times is None:
        raise ValueError(
            f"{type(model).__name__} needs to know when each interaction happened, and this data has no "
            "times. Name their column with --time-column (time= in Python), or choose another model"
        )
    B, halvings = data.interactions, np.minimum(ages(data) / half_life, HALVINGS)
    return csr_array((0.5**halvings, B.indices, B.indptr), shape=B.shape)
