"""The fair comparison on one dataset, its answer in words, and the rewiring test."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from socialrec.comparison import significance
from socialrec.comparison.compare import compare
from socialrec.comparison.result import Comparison
from socialrec.comparison.tasks import Setup, Task, measure
from socialrec.data.dataset import Dataset
from socialrec.engine.progress import progress
from socialrec.selection.coordinate_search import Choice
from socialrec.selection.names import create
from socialrec.selection.validation import TooSmall, time_obstacle

GROUPS = {
    "warm": "users with history",
    "inactive": "users with few items",
    "active": "users with many items",
    "cold": "new users",
}
SHARES = (0.25, 0.5, 1.0)


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """A comparison with its setup, or else the reason why the data allows none."""

    setup: Setup
    comparison: Comparison | None
    obstacle: str = ""

    @classmethod
    def of(
        cls,
        data: Dataset,
        models: Sequence[str] | None = None,
        runs: int = 5,
        *,
        client: Any = None,
        **settings: Any,
    ) -> "Study":
        """Run :func:`socialrec.compare` on the named models. ``settings`` are its seed, k and trials."""
        setup = Setup(data, **settings)
        try:
            return cls(setup, compare(data, models, runs, client=client, **settings))
        except TooSmall as error:
            return cls(setup, None, str(error))

    @property
    def gains(self) -> pd.DataFrame:
        """The comparison's ``social_gain`` by group; empty if there is nothing to say about the links."""
        if self.comparison is None:
            return pd.DataFrame()
        return self.comparison.social_gain.set_index("group")

    @property
    def in_time_order(self) -> bool:
        return not time_obstacle(self.setup.data)

    @property
    def untested(self) -> str | None:
        """The kind of user, "warm" or "cold", of whom the data has too few to test the links on."""
        return next((group for group in ("warm", "cold") if group not in self.gains.index), None)

    @property
    def answer(self) -> str:
        """Whether the social graph helps, for whom, and who was not tested."""
        if not self.setup.data.links.nnz:
            return "There is no social graph to test. Give one with --links."
        if self.comparison is None:
            return "There is too little data to tell."
        if self.gains.empty:
            aside = " Ranker does not count as either." * bool(self.comparison.learned)
            return f"These models cannot tell: compare one that uses the links with one that does not.{aside}"
        verdicts = self.gains.verdict
        # Inactive and active users are named only where their verdict differs from that of both together.
        same = [g for g in ("inactive", "active") if verdicts.get(g) == verdicts.get("warm")]
        verdicts = verdicts.drop(same, errors="ignore")
        helps, hurts, unclear, unfair = (
            " and for ".join(GROUPS[group] for group in verdicts.index[verdicts == verdict])
            for verdict in ("helps", "hurts", "no clear difference", "no fair rival")
        )
        rivals = "recentblo and trending" if self.in_time_order else "weightedblo and grm"
        sentences = [
            helps and f"Yes, for {helps}.",
            hurts and f"For {hurts}, the best model that uses it does worse.",
            unclear and f"For {unclear} it makes no clear difference.",
            unfair and f"For {unfair} these models cannot tell: add {rivals} as fair rivals.",
        ]
        if self.untested:
            sentences.append(f"{GROUPS[self.untested].capitalize()} were not tested: there are too few.")
        elif not helps and not unfair:
            sentences.insert(0, "Not that this data can show.")
        return " ".join(filter(None, sentences))

    def rewiring(self) -> pd.DataFrame:
        """How the best model that uses the links fares as they are moved, with its parameters kept.

        A row for each group and each share that the graph allows: group, model, share, ap, and the gain
        over the true graph as a ratio minus one, between ``low`` and ``high``.
        """
        if self.comparison is None or self.gains.empty:
            return pd.DataFrame()
        choices, per_user = self.comparison.choices, self.comparison.per_user
        best = self.gains.with_links
        chosen = choices[choices.model == choices.group.map(best)]
        measured: dict[str, dict[float, pd.Series]] = {group: {} for group in chosen.group.unique()}
        for share in progress(SHARES, "rewiring"):
            found: dict[str, dict[int, pd.Series]] = {group: {} for group in measured}
            try:
                for row in chosen.itertuples():
                    model = create(row.model, **row.parameters)
                    task = Task(row.model, model, row.run, row.group == "cold")
                    outcome = measure(self.setup, task, Choice(model, row.validation_ap), share)
                    found[row.group][row.run] = outcome.per_user.ap
            except ValueError:  # the links have nowhere else to go
                break
            for group, runs in found.items():
                measured[group][share] = pd.concat(runs, names=["run"]).swaplevel()
        table = []
        for group, moved in measured.items():
            true = per_user[(per_user.group == group) & (per_user.model == best[group])]
            ap = pd.DataFrame({0.0: true.set_index(["user", "run"]).ap} | moved)
            resampled = significance.bootstrap(ap)
            table += [
                {"group": group, "model": best[group], "share": share, "ap": ap[share].mean()}
                | significance.gain(ap, resampled, share, 0.0)  # type: ignore[arg-type]
                for share in (ap if moved else ())
            ]
        return pd.DataFrame(table)

    def __repr__(self) -> str:
        found = (
            self.obstacle[:1].upper() + self.obstacle[1:] + "." if self.obstacle else repr(self.comparison)
        )
        return f"{found}\n\nDoes the social graph help? {self.answer}"
