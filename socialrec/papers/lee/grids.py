"""The settings that are searched. They are the same for every dataset."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from socialrec.models.base import Model
from socialrec.models.diffusion import GRM, HHP, MD, PD
from socialrec.models.linear import BLO, SBLO
from socialrec.models.social import RWR, CosRAT, SocMD
from socialrec.sweeps import grid

Axes = Mapping[str, Sequence[float]]

SEARCH_RUNS = 2
LENGTHS = (10, 20, 50, 100)

_HALF_DECADES = (1e-4, 3e-4, 1e-3, 3e-3, 1e-2, 3e-2, 1e-1)
_TWENTIETHS = [step / 20 for step in range(21)]
_WALKS = (0.05, 0.3, 0.9)

WARM: dict[type[Model], Axes] = {
    MD: {},
    HHP: {"lam": _TWENTIETHS},
    PD: {"epsilon": [step / 20 for step in range(-20, 5)]},
    CosRAT: {"theta": [step / 10 for step in range(16)]},
    SocMD: {"p": _TWENTIETHS},
    RWR: {"theta3": _WALKS, "theta1": (0, 0.1, 0.25, 0.5, 1, 2), "theta2": (1, 2, 3, 4, 6)},
    SBLO: {"social": _HALF_DECADES, "behavior": _HALF_DECADES},
    BLO: {"behavior": _HALF_DECADES[2:]},
}
COLD: dict[type[Model], Axes] = {
    SocMD: {"p": (0, 0.5, 1)},
    RWR: {"theta3": _WALKS, "theta1": (0.25, 0.5, 0.75, 1, 1.5, 2, 3), "theta2": (0,)},
    GRM: {},
    SBLO: {"social": (3e-5, *_HALF_DECADES[:-1]), "behavior": (0, 3e-5, *_HALF_DECADES[:-2])},
}
WITHOUT_GRAPH = (MD, HHP, PD, GRM)


def distinct(models: Iterable[Model]) -> list[Model]:
    """The models without repeated settings, in order."""
    return list({repr(model): model for model in models}.values())


def rounded(value: float) -> float:
    """To two significant digits."""
    return float(f"{value:.2g}")


def around(centres: Iterable[Model], axes: Axes) -> list[Model]:
    """The new settings that lie half a step, on a log scale, from one of ``centres`` on any of the axes."""

    def near(value: float, axis: Sequence[float]) -> list[float]:
        steps = [pair for pair in pairwise(axis) if value in pair]
        return [value, *(rounded(math.sqrt(low * high) or high / 3) for low, high in steps)]

    blocks = (
        grid(type(centre), **{key: near(centre.parameters[key], axis) for key, axis in axes.items()})
        for centre in centres
    )
    return distinct(model for block in blocks for model in block[1:])


def second_round(model: type[Model], chosen: Iterable[Model], axes: Axes) -> list[Model]:
    """What is tried after the grid: finer steps where they were coarse, or more where θ₂ ran out."""
    if model in (SBLO, BLO):
        return around(chosen, axes)
    if model is RWR and any(choice.parameters["theta2"] == axes["theta2"][-1] > 0 for choice in chosen):
        return grid(RWR, **{**axes, "theta2": (8, 12)})
    return []


def around_peak(peak: pd.DataFrame, values: pd.DataFrame, steps: int = 1) -> np.ndarray:
    """The largest relative change of ``values`` within ``steps`` of ``peak``'s top: in λ₁, then in λ₂."""
    i, j = np.unravel_index(peak.to_numpy().argmax(), peak.shape)
    change = abs(values.to_numpy() / values.iat[i, j] - 1)
    return np.array(
        [
            change[max(i - steps, 0) : i + steps + 1, j].max(),
            change[i, max(j - steps, 0) : j + steps + 1].max(),
        ]
    )
