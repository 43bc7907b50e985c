"""The settings of every experiment on one dataset, so that each result is asked for in one way."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from socialrec.models.base import Model
from socialrec.models.diffusion import GRM, HC, HHP, MD
from socialrec.models.linear import SBLO
from socialrec.models.social import SMD
from socialrec.papers.deng import accuracy, newcomers, ranks
from socialrec.papers.deng.protocol import EPSILON
from socialrec.papers.deng.variants import FriendsFirst
from socialrec.papers.runs import best, with_parameters
from socialrec.sweeps import grid

# A small-degree user has fewer items than the first number, and a new user fewer than the second. On Last.fm
# nearly everyone has 50 artists, so small-degree users are made by thinning and new users are drawn.
THRESHOLDS: dict[str, tuple[int, int | None]] = {
    "epinions": (13, 8),
    "friendfeed": (5, 4),
    "lastfm": (13, None),
}
THINNED = {"lastfm": 1 / 3}
SHARES = [0.1, 0.2, 0.4, 0.6, 0.8]
STEPS = [1, 2, 3, 5]
KEPT = [0.5, 0.7, 0.8, 0.9]  # p^steps, the share that stays put through all steps
FRIEND_EDGES = [1, 3, 7, 15, 31, 63]
CURVE_GROUPS = ["all", "small", "large"]


def _from_0_to_1(intervals: int) -> list[float]:
    return np.linspace(0, 1, intervals + 1).round(6).tolist()


def _spelled(frame: pd.DataFrame) -> pd.DataFrame:
    return frame if frame.empty else with_parameters(frame)


@dataclass(frozen=True)
class Study:
    """Deng's experiments on one dataset. Each attribute is a frame with a row for each run.

    Without ``links`` only ``table``, ``small_table``, ``small_shares``, ``ties`` and ``new_users`` can be
    had, and they leave out SMD. Costly experiments use fewer than ``runs`` runs.
    """

    dataset: str
    links: bool = True
    runs: int = 20

    def __post_init__(self) -> None:
        if self.dataset not in THRESHOLDS:
            raise ValueError(f"Deng's groups are defined for {', '.join(THRESHOLDS)}, not {self.dataset!r}")

    @property
    def few(self) -> int:
        """A small-degree user has fewer items than this."""
        return THRESHOLDS[self.dataset][0]

    @property
    def below(self) -> int | None:
        """A new user has fewer items than this; None if new users are drawn at random."""
        return THRESHOLDS[self.dataset][1]

    @property
    def thin(self) -> float:
        """The share of users who are cut down to small degrees in ``degrees`` and ``small_table``."""
        return THINNED.get(self.dataset, 0)

    def _measure(self, models: list[Model], runs: int, **options: Any) -> pd.DataFrame:
        frame = accuracy.measure(
            self.dataset, links=self.links, models=models, runs=min(runs, self.runs), **options
        )
        return _spelled(frame)

    @cached_property
    def optima(self) -> pd.DataFrame:
        """The best p of each group and degree, on a grid of step 0.02: see ``accuracy.optima``."""
        return accuracy.optima(self.dataset, ps=_from_0_to_1(50), runs=self.runs, few=self.few)

    @cached_property
    def degrees(self) -> pd.DataFrame:
        """Figs. 6 to 8: ``optima``, after thinning where the data has few small degrees of its own."""
        if not self.thin:
            return self.optima
        return accuracy.optima(
            self.dataset, ps=_from_0_to_1(50), runs=self.runs, few=self.few, thin=self.thin
        )

    @property
    def best_p(self) -> float:
        """The p with the lowest ranking score over all users."""
        return float(self.optima.query("group == 'all'").best_p.iloc[0])

    def _table(self, group: str, search_runs: int, **options: Any) -> pd.DataFrame:
        search = self._measure(grid(HHP, lam=_from_0_to_1(10)), search_runs, lists=False, **options)
        if search.empty:
            return search
        models = [MD(), HC(), best(search, "ranking_score", lowest=True)]
        if self.links:
            optima = self.optima if group == "all" else self.degrees
            models.append(SMD(p=float(optima.best_p[optima.group == group].iloc[0])))
        return self._measure(models, self.runs, **options)

    @cached_property
    def table(self) -> pd.DataFrame:
        """Table II: MD, HC, the hybrid and SMD, the last two at their lowest ranking score."""
        return self._table("all", search_runs=2)

    @cached_property
    def small_table(self) -> pd.DataFrame:
        """Table III: the same for small-degree users, with parameters chosen for them; empty without any."""
        return self._table("small", search_runs=5, groups=["small"], few=self.few, thin=self.thin)

    @cached_property
    def small_shares(self) -> pd.DataFrame:
        """The share of small-degree users, by training degree and by full degree."""
        return accuracy.small_shares(self.dataset, links=self.links, runs=self.runs, few=self.few)

    @cached_property
    def probe_sizes(self) -> pd.DataFrame:
        """Fig. 3: MD, the hybrid and SMD, tuned afresh for each size of the probe set."""
        coarse = _from_0_to_1(5)[1:-1]
        grids = [[MD()], grid(HHP, lam=[*coarse, 1]), grid(SMD, p=[0.1, *coarse, 0.9])]
        return with_parameters(
            accuracy.tune_and_measure(self.dataset, grids=grids, runs=min(3, self.runs), shares=SHARES)
        )

    @cached_property
    def curves(self) -> pd.DataFrame:
        """Fig. 4: every metric against p, for all, small-degree and large-degree users."""
        ps = [*_from_0_to_1(10)[:-1], 0.95, 0.99, 1 - EPSILON, 1]
        return self._measure(grid(SMD, p=ps), 3, groups=CURVE_GROUPS, few=self.few)

    @cached_property
    def friends_first(self) -> pd.DataFrame:
        """The other reading of p = 0, on the runs and groups of ``curves``: see ``variants.FriendsFirst``."""
        models, runs = [FriendsFirst()], min(3, self.runs)
        return accuracy.measure(self.dataset, models=models, runs=runs, groups=CURVE_GROUPS, few=self.few)

    @cached_property
    def ties(self) -> pd.DataFrame:
        """Fig. 5: see ``ranks.ties``."""
        p = self.best_p if self.links else None
        return ranks.ties(self.dataset, links=self.links, p=p, runs=min(10, self.runs))

    @cached_property
    def steps(self) -> pd.DataFrame:
        """MD, and SMD with several social steps, each at its best p."""
        grids = [[SMD(p=round(kept ** (1 / steps), 2), steps=steps) for kept in KEPT] for steps in STEPS]
        frame = accuracy.tune_and_measure(
            self.dataset, grids=[[MD()], *grids], runs=min(3, self.runs), shares=[0.1]
        )
        return _spelled(frame)

    @cached_property
    def rivals(self) -> dict[str, Model]:
        """SMD and SBLO, each at its best for Deng's ranking score and for Lee's AUPR in run 0."""
        sblo = grid(SBLO, social=[1e-4, 5e-4, 2.5e-3], behavior=[1e-4, 6e-4, 4e-3, 2.5e-2])
        search = self._measure([*grid(SMD, p=_from_0_to_1(10)), *sblo], 1, lists=False)
        return {
            f"{model} for {metric}": best(search[search.model == model], metric, metric == "ranking_score")
            for model in ("SMD", "SBLO")
            for metric in ("ranking_score", "paper_aupr")
        }

    def side_by_side(self, k: int) -> pd.DataFrame:
        """The ``rivals`` under every metric, with lists of length ``k``."""
        frame = self._measure(list({repr(model): model for model in self.rivals.values()}.values()), 3, k=k)
        labels = pd.DataFrame({"rival": list(self.rivals), "setting": [*map(repr, self.rivals.values())]})
        return labels.merge(frame)

    @cached_property
    def depths(self) -> pd.DataFrame:
        """Where in the ranking SMD and SBLO put the probe items, each tuned as in its own paper."""
        models = {"SMD": self.rivals["SMD for ranking_score"], "SBLO": self.rivals["SBLO for paper_aupr"]}
        return ranks.depths(self.dataset, models=models, runs=min(3, self.runs))

    @cached_property
    def new_users(self) -> pd.DataFrame:
        """Fig. 9: GRM and SMD for new users, and the three models that cannot serve them."""
        models = [GRM(), MD(), HC(), HHP(), *([SMD()] if self.links else [])]
        frame = newcomers.new_users(
            self.dataset, links=self.links, models=models, below=self.below, runs=self.runs
        )
        return _spelled(frame)

    @cached_property
    def new_users_by_friends(self) -> pd.DataFrame:
        """GRM and SMD for new users, by their number of friends."""
        return newcomers.by_friends(self.dataset, below=self.below, runs=self.runs, edges=FRIEND_EDGES)


def studies(datasets: list[str]) -> dict[str, Study]:
    """A study of each dataset. FriendFeed, unless it is among them, is added without its follow graph."""
    chosen = {dataset: Study(dataset) for dataset in datasets}
    return chosen if "friendfeed" in chosen else chosen | {"friendfeed": Study("friendfeed", links=False)}
