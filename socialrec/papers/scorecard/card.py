"""Match the claims with their measurements, and count the verdicts."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

import pandas as pd

from socialrec.papers.published import published
from socialrec.papers.scorecard import deng, lee_figures, lee_tables, networks
from socialrec.papers.scorecard.rule import VERDICTS, verdict

PAPERS_DATA = ("epinions", "friendfeed")


def measurements(datasets: Sequence[str] = ("epinions",)) -> pd.DataFrame:
    """Every ``Check`` on the papers' data. FriendFeed has its follow graph only if it is in ``datasets``."""
    if "epinions" not in datasets or not set(datasets) <= set(PAPERS_DATA):
        raise ValueError(f"Claims are judged on epinions, with or without friendfeed, not on {datasets!r}")
    return pd.DataFrame(
        {"dataset": dataset, **check._asdict()}
        for dataset in PAPERS_DATA
        for source in (networks, lee_tables, lee_figures, deng)
        for check in source.checks(dataset, links=dataset in datasets)
    )


def parts(claim: pd.Series, measured: pd.DataFrame) -> pd.DataFrame:
    """The rows of ``measured`` that test a row of claims.csv, whose ``checks`` are patterns of keys."""
    patterns = claim.checks.split()
    keys = [key for key in measured.key.unique() if any(fnmatchcase(key, pattern) for pattern in patterns)]
    return measured[
        measured.key.isin(keys) & ((measured.dataset == claim.datasets) | (claim.datasets == "both"))
    ]


def judge(measured: pd.DataFrame) -> pd.DataFrame:
    """The claims by id, each with its ``verdict``.

    ``undecided`` marks a claim that does not hold only because intervals straddle their bounds.
    """
    claims = published("claims").fillna("").set_index("id")
    tests = [parts(claim, measured) for _, claim in claims.iterrows()]
    outcomes = [set(test.outcome[test.reading == "code"]) - {"holds"} for test in tests]
    return claims.assign(
        verdict=[verdict(test) for test in tests], undecided=[found == {"unclear"} for found in outcomes]
    )


def totals(card: pd.DataFrame | None = None) -> pd.Series:
    """The number of claims with each verdict, in ``card`` or else in the book's own scorecard."""
    card = judge(measurements()) if card is None else card
    return card.verdict.value_counts().reindex(VERDICTS, fill_value=0).rename("claims")
