"""Deng's claims, as the chapters on that paper measure them."""

import math
from collections.abc import Iterator

from socialrec.papers.deng import tables
from socialrec.papers.deng.claims import TOPICS
from socialrec.papers.deng.study import Study
from socialrec.papers.scorecard.rule import Check, direction, number, over_runs


def checks(dataset: str, links: bool) -> Iterator[Check]:
    """The numbers and the directions of the paper's prose."""
    study = Study(dataset, links)
    for key, row in tables.numbers(study).dropna(subset=["published", "mean"]).iterrows():
        # A best p is chosen once, on all runs together, so it has no standard error.
        row["error"] = math.nan if math.isnan(row.low) else row.sd / math.sqrt(study.runs)
        yield number(key, tables.QUANTITIES[key], row, row.published)
    for topic in TOPICS.values():
        for claim in topic(study):
            part = (
                f"{claim.text}: {claim.measure}" if claim.key.startswith(("p0_", "new_")) else claim.measure
            )
            yield direction(claim.key, part, claim.estimate, claim.bound, claim.above)
    if links:
        for share, gains in tables.probe_gains(study).groupby("share").MD:
            yield direction("probe_sizes", f"gain with {share:.0%} in the probe, %", over_runs(gains))
