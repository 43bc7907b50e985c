"""Each directional claim in the paper's prose, as a measure that should fall on one side of a bound."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from socialrec.papers.deng.protocol import EPSILON, METRICS, SMALL_DEGREES, gain
from socialrec.papers.deng.study import Study
from socialrec.papers.deng.tables import by_run, each_degree, new_user_table, of_group, prose
from socialrec.papers.runs import interval


class Claim(NamedTuple):
    """The claim holds if the ``estimate`` (mean, low, high) is above ``bound``, or else at most ``bound``."""

    key: str
    text: str
    measure: str
    estimate: pd.Series
    above: bool = True
    bound: float = 0

    @property
    def verdict(self) -> str:
        """One of "holds", "fails" and "unclear", by the 95% interval; by the mean if there is none."""
        mean, low, high = self.estimate[["mean", "low", "high"]].fillna(self.estimate["mean"])
        if np.isnan(mean) or low <= self.bound < high:
            return "unclear"
        return "holds" if (mean > self.bound) == self.above else "fails"


def _trend(frame: pd.DataFrame, values: pd.Series) -> pd.Series:
    """The interval of the runs' rank correlations between degree and ``values``."""
    ranks = pd.DataFrame({"degree": frame.degree, "value": values.round(10)}).groupby(frame.run).rank()
    return interval(ranks.groupby(frame.run).corr().xs("degree", level=1).value.dropna())


def _models(study: Study) -> Iterator[Claim]:
    def lead(first: str, second: str, metric: str) -> pd.Series:
        values = by_run(study.table, metric)
        return interval(gain(values[first], values[second], metric))

    score, inter, novelty = "ranking score gain, %", "inter-diversity gain, %", "novelty gain, %"
    yield Claim("md_accurate", "MD is more accurate than HC", score, lead("MD", "HC", "ranking_score"))
    yield Claim("hc_diverse", "HC is more diverse than MD", inter, lead("HC", "MD", "hamming"))
    if study.links:
        yield Claim("beats_md", "SMD beats MD", score, lead("SMD", "MD", "ranking_score"))
        # The paper has the hybrid ahead on Epinions alone.
        first, second = ("HHP", "SMD") if study.dataset == "epinions" else ("SMD", "HHP")
        yield Claim("hybrid", f"{first} beats {second}", score, lead(first, second, "ranking_score"))
        yield Claim(
            "less_diverse", "SMD is less diverse than HHP", inter, lead("SMD", "HHP", "hamming"), False
        )
        yield Claim(
            "less_novel", "SMD is less novel than HHP", novelty, lead("SMD", "HHP", "popularity"), False
        )


def _parameter(study: Study) -> Iterator[Claim]:
    for group, who in (("all", ""), ("large", " for large degrees")):
        if not (rows := study.curves[study.curves.group == group]).empty:
            for metric in ("hamming", "intra_diversity"):
                values, title = by_run(rows, metric, "p"), METRICS[metric][0]
                change = interval(gain(values[0], values[1], metric))
                yield Claim(
                    f"p0_{metric}_{group}", f"p = 0 raises {title}{who}", "gain over p = 1, %", change
                )
    if study.dataset == "epinions":
        best, bound = interval(of_group(study.optima, "all").run_p), prose("friendfeed")["best_p"]
        yield Claim("larger_p", "the best p is above FriendFeed's", "each run's best p", best, bound=bound)


def _ties(study: Study) -> Iterator[Claim]:
    everyone, bands = of_group(study.ties, "all"), each_degree(study.ties)
    if study.links:
        drop = interval(gain(everyone.nudged, everyone.md))
        yield Claim("jump", "the score drops just below p = 1", f"gain at 1 − {EPSILON:g}, %", drop)
        losers = interval(100 * everyone.lost / everyone.users)
        yield Claim("all_gain", "that drop helps every user", "users who lose, %", losers, False)
        trend = _trend(bands, gain(bands.nudged, bands.md))
        yield Claim("jump_by_degree", "it helps small degrees most", "rank correlation", trend, False)
    lowest = bands.group[bands.degree.idxmin()]
    zeros = interval(100 * of_group(bands, lowest).zeros)
    yield Claim(
        "zeros", "MD scores most items 0 for inactive users", f"at degree {lowest}, %", zeros, bound=50
    )


def _accuracy(study: Study) -> Iterator[Claim]:
    yield from _models(study)
    if study.links:
        yield from _parameter(study)
    yield from _ties(study)


def _slopes(rows: pd.DataFrame) -> pd.Series:
    """Each run's least-squares slope of its best p against degree."""
    moments = rows.groupby("run")[["degree", "run_p"]].cov().xs("degree", level=1)
    return moments.run_p / moments.degree


def _small_degree(study: Study) -> Iterator[Claim]:
    if not study.thin:
        share = interval(100 * study.small_shares.small)
        yield Claim("share", "over 20% of users have a small degree", "share, %", share, bound=20)
    if not study.links:
        return
    rows = each_degree(study.degrees)
    if not (low := rows[rows.degree <= SMALL_DEGREES]).empty:
        gains = gain(low.shared, low.md)
        worst = interval(gains[low.group == gains.groupby(low.group).mean().idxmin()])
        yield Claim("every_degree", "SMD beats MD at each degree up to 35", "least gain, %", worst)
    yield Claim("p_rises", "the best p rises with degree", "rank correlation", _trend(rows, rows.run_p))
    early = rows.degree <= of_group(study.degrees, "all").degree.mean()
    if early.any() and not early.all():
        bend = interval(100 * (_slopes(rows[early]) - _slopes(rows[~early])).dropna())
        yield Claim("p_slows", "it rises more slowly above the mean", "fall in slope, per 100 items", bend)
    trend = _trend(rows, gain(rows.smd, rows.md))
    yield Claim("gain_falls", "the gain falls with degree", "rank correlation", trend, False)
    if not study.small_table.empty:
        precision = by_run(study.small_table, "precision")
        change = interval(1000 * (precision.SMD - precision.MD))
        yield Claim("small_precision", "small degrees gain precision too", "SMD − MD, × 1000", change)


def _new_users(study: Study) -> Iterator[Claim]:
    if study.new_users.empty:
        return
    scores = by_run(study.new_users)
    behind = interval(scores[["MD", "HC", "HHP"]].min(axis=1) - scores.GRM)
    yield Claim("diffusion_fails", "MD, HC and HHP fail: GRM beats them", "ranking score, best − GRM", behind)
    if study.links:
        for metric, row in new_user_table(study).iterrows():
            title, rises = METRICS[str(metric)]
            # The paper's one exception: on FriendFeed, GRM has the higher intra-user diversity.
            ahead = (study.dataset, metric) != ("friendfeed", "intra_diversity")
            text = f"SMD {'beats' if ahead else 'trails'} GRM on {title}"
            yield Claim(f"new_{metric}", text, "SMD − GRM", row, rises == ahead)


TOPICS = {"accuracy": _accuracy, "small degree": _small_degree, "new users": _new_users}


def claims(study: Study, topic: str) -> pd.DataFrame:
    """The claims on one of ``TOPICS`` that this study can test, indexed by key.

    The columns are claim, measure, mean, low and high (a 95% interval), expected and verdict.
    """
    rows = {
        claim.key: {
            "claim": claim.text,
            "measure": claim.measure,
            **claim.estimate[["mean", "low", "high"]],
            "expected": f"{'>' if claim.above else '≤'} {claim.bound:g}",
            "verdict": claim.verdict,
        }
        for claim in TOPICS[topic](study)
    }
    return pd.DataFrame.from_dict(rows, orient="index")


def all_claims(studies: dict[str, Study], topic: str) -> pd.DataFrame:
    """``claims`` for several datasets, indexed by dataset and key."""
    return pd.concat(
        {dataset: claims(study, topic) for dataset, study in studies.items()}, names=["dataset", "key"]
    )


def verdicts(tested: pd.DataFrame) -> pd.DataFrame:
    """From ``all_claims``, a row for each claim and a column for each dataset."""
    flat = tested.reset_index()
    wide = flat.pivot(index="claim", columns="dataset", values="verdict")
    order = flat.assign(place=pd.factorize(flat.key)[0]).sort_values("place", kind="stable").claim.unique()
    return wide.loc[order, flat.dataset.unique()].rename_axis(columns=None)
