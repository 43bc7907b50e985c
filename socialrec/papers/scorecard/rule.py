"""The rule that turns measurements into verdicts. It is the same for both papers."""

import math
from typing import NamedTuple

import pandas as pd

from socialrec.papers.deng.claims import Claim
from socialrec.papers.lee.tables import ERRORS, RELATIVE
from socialrec.papers.runs import interval

HOLDS = "holds"
AS_CODED = "holds only as the authors' code does it"
FAILS = "does not hold"
UNTESTABLE = "not testable with our data"
VERDICTS = [HOLDS, AS_CODED, FAILS, UNTESTABLE]

LITTLE = 10  # percent: what "little", "stable" and "competitive" allow
LEAST_RUNS = 3  # for an interval


class Check(NamedTuple):
    """One part of a claim, measured on one dataset.

    Attributes
    ----------
    key, part : str
        The claim's name in claims.csv, and what was measured.
    mean, low, high : float
        Our value and its 95% interval, which is NaN if there is none.
    published : float
        The paper's value of the same measure, if it gives one.
    needs : str
        The side of a bound that a direction must be on; empty for a number.
    outcome : str
        "holds", "fails", or "unclear" if the interval straddles the bound.
    margin : float
        The room that is left before the part fails. It only orders the parts of one claim.
    reading : str
        "code", or "text" for the paper's printed definitions where they differ.
    """

    key: str
    part: str
    mean: float
    low: float
    high: float
    published: float
    needs: str
    outcome: str
    margin: float
    reading: str = "code"


def exact(value: float) -> pd.Series:
    """An estimate without an interval."""
    return pd.Series({"mean": value, "low": math.nan, "high": math.nan, "error": math.nan})


def over_runs(values: pd.Series) -> pd.Series:
    """The mean of the runs, with its interval and standard ``error`` if there are enough of them."""
    if len(values) < LEAST_RUNS:
        return exact(values.mean())
    return pd.Series({**interval(values), "error": values.sem()})


def number(key: str, part: str, estimate: pd.Series, published: float, at_most: bool = False) -> Check:
    """Does our mean agree with a published number, or with ``at_most``, not exceed it?"""
    mean, low, high, error = estimate[["mean", "low", "high", "error"]]
    tolerance = max(RELATIVE * abs(published), 0 if math.isnan(error) else ERRORS * error)
    excess = mean - published if at_most else abs(mean - published)
    outcome = "holds" if excess <= tolerance else "fails"
    return Check(key, part, mean, low, high, published, "", outcome, 1 - excess / (tolerance or 1))


def direction(
    key: str,
    part: str,
    estimate: pd.Series,
    bound: float = 0,
    above: bool = True,
    published: float = math.nan,
) -> Check:
    """Is our whole interval above ``bound``, or else at most ``bound``?"""
    mean, low, high = estimate[["mean", "low", "high"]]
    outcome = Claim(key, "", part, estimate, above, bound).verdict
    needs = f"{'>' if above else '≤'} {bound:g}"
    return Check(
        key, part, mean, low, high, published, needs, outcome, mean - bound if above else bound - mean
    )


def verdict(checks: pd.DataFrame) -> str:
    """The verdict on a claim, from a frame of all its ``Check``s."""
    if checks.empty:
        return UNTESTABLE
    missed = set(checks.reading[checks.outcome != "holds"])
    return FAILS if "code" in missed else AS_CODED if missed else HOLDS
