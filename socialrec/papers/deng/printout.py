"""Deng's results on one dataset as plain text, for ``socialrec reproduce``."""

from collections.abc import Iterator

import pandas as pd

from socialrec.papers.deng import tables
from socialrec.papers.deng.claims import TOPICS, claims
from socialrec.papers.deng.study import Study

HEADS = {"mean": "reproduced", "low": "95% from", "high": "to", "sd": "sd of a run"}


def _section(title: str, frame: pd.DataFrame, index: bool = True) -> str:
    body = frame.to_string(index=index, na_rep="-", float_format="{:.4f}".format)
    return f"Deng et al., {title}\n{'The data has no such users.' if frame.empty else body}"


def sections(dataset: str, links: bool = True, runs: int = 20) -> Iterator[str]:
    """Yield each table as soon as it is computed. Without ``links``, whatever needs SMD is left out."""
    study = Study(dataset, links, runs)
    absent = "" if links else "; SMD not recomputed: it needs the social network"
    yield _section(
        f"Table II: all users, lists of 20, {runs} run(s){absent}", tables.metric_table(study.table)
    )

    small = study.small_table
    who = f"users with fewer than {study.few} items in training{', after thinning' if study.thin else ''}"
    yield _section(f"Table III: {who}{absent}", small if small.empty else tables.metric_table(small))

    numbers = tables.numbers(study).rename(index=tables.QUANTITIES, columns=HEADS)
    yield _section(f"the numbers in the prose (the tables' own cells are not at hand){absent}", numbers)

    if links:
        gains = tables.probe_gains(study).groupby("share")[["MD", "HHP"]].mean().add_prefix("over ")
        yield _section("Fig. 3: SMD's gain in ranking score, %, by probe share", gains.reset_index(), False)

    new = study.new_users if study.new_users.empty else tables.new_user_table(study)
    who = f"users with fewer than {study.below} items" if study.below else "random users"
    new = new.rename(index=tables.TITLES, columns=HEADS | {"mean": "SMD - GRM"})
    yield _section(f"Fig. 9: {who}, their whole history hidden{absent}", new)

    tested = pd.concat([claims(study, topic) for topic in TOPICS]).rename(columns=HEADS)
    yield _section("the claims in the prose", tested, index=False)
