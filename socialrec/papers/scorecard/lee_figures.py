"""Lee's Figs. 4–7: the sensitivity to the two weights, and what the social network contributes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from socialrec.models.linear import SBLO
from socialrec.papers.lee import cold, grids, randomization, tables, users
from socialrec.papers.lee.experiments import DIVERSITY, LENGTH
from socialrec.papers.runs import with_parameters
from socialrec.papers.scorecard.rule import LITTLE, Check, direction, exact, number, over_runs

AREAS = {"code": "paper_aupr", "text": "ap"}


def _surface(runs: pd.DataFrame, metric: str) -> pd.DataFrame:
    return runs.pivot_table(metric, index="social", columns="behavior")


def one_step(runs: pd.DataFrame, accuracy: str, metric: str) -> tuple[float, float]:
    """The most, in percent, that ``metric`` changes a grid step from the best ``accuracy``: in λ₁, in λ₂."""
    social, behavior = 100 * grids.around_peak(_surface(runs, accuracy), _surface(runs, metric))
    return social, behavior


def _sensitivity(maps: pd.DataFrame, cold_map: pd.DataFrame, area: str) -> Iterator[Check]:
    def runs_of(group: str = "all", length: int = LENGTH) -> pd.DataFrame:
        return maps[(maps.group == group) & (maps.length == length)]

    common = _surface(runs_of(), area).stack().idxmax()

    def loss(key: str, case: str, runs: pd.DataFrame, accuracy: str) -> Check:
        values = _surface(runs, accuracy).stack()
        lost = exact(100 * (1 - values[common] / values.max()))
        return direction(key, f"{case}: loss at the setting for all users, %", lost, LITTLE, above=False)

    cases = [("all", "all users", runs_of(), area)]
    cases += [("groups", f"{group} users", runs_of(group), area) for group in ("inactive", "active")]
    cases += [("lengths", f"L = {length}", runs_of(length=length), "f") for length in grids.LENGTHS]
    for kind, case, runs, accuracy in cases:
        social, behavior = one_step(runs, accuracy, accuracy)
        yield direction(
            f"sensitive_{kind}", f"{case}: a step in λ₂ over one in λ₁", exact(behavior / social), 1
        )
        for metric in DIVERSITY:
            part = f"{case}: a step's change in {tables.COLUMNS[metric]}, %"
            yield direction("stable", part, exact(max(one_step(runs, accuracy, metric))), LITTLE, above=False)
        if kind != "all":
            yield loss(f"steady_{kind}", case, runs, accuracy)
    yield loss("steady_cold", "cold-start users", cold_map, area)


def _contribution(real: pd.DataFrame, rewired: pd.DataFrame, area: str) -> Iterator[Check]:
    for group, gains in randomization.gains(real[real.model == "SBLO"], real).groupby("group")[area]:
        part, gain = f"{group} users: gain over BLO, %", over_runs(100 * gains)
        yield direction("gain_little", part, gain, LITTLE, above=False)
        yield direction("gain_clear", part, gain)
    curves = 100 * randomization.gains(rewired, real).pivot(index="share", columns="run", values=area)
    slopes = pd.Series(np.polyfit(curves.index, curves, 1)[0])
    yield direction("gain_declines", "slope of the gain in σ, points", over_runs(slopes), above=False)
    yield number("gain_vanishes", "gain with all links moved, %", over_runs(curves.iloc[-1]), 0, at_most=True)


def checks(dataset: str, links: bool) -> Iterator[Check]:
    """The claims by the authors' AUPR, and by average precision, which is the area that their text names."""
    if not links:
        return
    maps, cold_map = with_parameters(users.sblo_map(dataset)), with_parameters(cold.search(dataset, SBLO))
    real = randomization.by_group(dataset)
    rewired = randomization.rewired(dataset, real).query("chosen")
    for reading, area in AREAS.items():
        for check in (*_sensitivity(maps, cold_map, area), *_contribution(real, rewired, area)):
            yield check._replace(reading=reading)
