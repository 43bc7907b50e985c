"""What each departure of the published numbers from the printed text does to one number."""

import math

import pandas as pd

from socialrec.papers.deng import tables as deng
from socialrec.papers.deng.study import Study
from socialrec.papers.lee import users
from socialrec.papers.networks import census, dials, friends, sample
from socialrec.papers.runs import with_parameters
from socialrec.papers.scorecard.lee_tables import printed, readings


def effects() -> pd.DataFrame:
    """By number: the ``quantity``, its value by the ``text`` and as ``computed``, and the ``published`` one.

    All are on Epinions, except the seventh. Where the text is silent, ``text`` is the other plain reading.
    The eighth, tuning on the probe set, is measured by ``beyond.fair.flattery``.
    """
    runs, paper = readings("epinions", links=True), printed("epinions")

    def cell(group: str, model: str, metric: str) -> tuple[float, ...]:
        sources = (runs["text"], runs["code"], paper)
        return tuple(source[group].groupby("model")[metric].mean()[model] for source in sources)

    def md(frame: pd.DataFrame, metric: str, group: str = "all") -> float:
        return frame[metric][(frame.model == "MD") & (frame.group == group)].mean()

    warm = users.results("epinions").query("tuned_for == 'all'")
    sparse = users.results("friendfeed", links=False).query("tuned_for == 'all'")
    well_rated = with_parameters(users.well_rated("epinions"))
    raw = sample.contents("epinions").iloc[0]
    rates = 100 * friends.quoted_shares(["epinions"]).loc["epinions"]
    best = dials.diffusion_dials("epinions").groupby(["model", "epsilon"]).ap.mean().groupby("model").max()
    gains, prose = deng.readings(Study("epinions"))["mean"], deng.prose("epinions")
    rows = [
        ("MD's AUPR", *cell("all", "MD", "paper_aupr")),
        ("MD's precision", md(well_rated, "precision"), *cell("all", "MD", "precision")[1:]),
        ("MD's precision, inactive users", *cell("inactive", "MD", "precision")),
        ("GRM's precision, cold-start users", *cell("cold", "GRM", "precision")),
        ("MD's F", *cell("all", "MD", "f")),
        (
            "MD's Hamming distance, active users",
            md(warm, "hamming", "active"),
            *cell("active", "MD", "hamming")[1:],
        ),
        (
            "MD's recall on FriendFeed",
            md(sparse, "recall", "everyone"),
            md(sparse, "recall"),
            md(printed("friendfeed")["all"], "recall"),
        ),
        (
            "links",
            raw.pairs,
            raw.pairs + raw.self_links / 2,
            census.table_1(["epinions"]).published["epinions", "links"],
        ),
        (
            "high conversion rates, %",
            *rates.reproduced[["rate_above", "rate_at_least"]],
            rates.published.rate_above,
        ),
        ("PD's best AP", best.MisprintedPD, best.PD, math.nan),
        ("SMD's gain, %", gains["all", "links"], gains["all", "users"], prose.gain),
        (
            "SMD's gain for small degrees, %",
            gains["small_full", "users"],
            gains["small", "users"],
            prose.small_gain,
        ),
    ]
    return pd.DataFrame(rows, [*range(1, 8), *range(9, 14)], ["quantity", "text", "computed", "published"])
