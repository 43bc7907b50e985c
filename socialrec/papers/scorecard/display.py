"""The scorecard as a table for the page, and as a figure."""

import math

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from socialrec.papers.page import Line, Sheet
from socialrec.papers.scorecard.card import parts, totals
from socialrec.papers.scorecard.rule import AS_CODED, VERDICTS
from socialrec.papers.style import colour, name

WIDTHS = {"claim": 34, "published": 14, "ours (95% interval)": 32, "verdict": 20}
STYLES = dict(zip(VERDICTS, ["holds", "as-coded", "fails", "untestable"], strict=True))
SHADES = dict(zip(VERDICTS, ["#0072B2", "#56B4E9", "#D55E00", "#BBBBBB"], strict=True))


def figures(value: float) -> str:
    """Three significant digits, or a whole number from 100 on."""
    return (f"{value:,.0f}" if abs(value) >= 99.95 else f"{round(value, 10) + 0:.3g}").replace("-", "−")


def weakest(checks: pd.DataFrame) -> pd.Series:
    """The part to show: the one with the least margin, of those with the worst outcome."""
    order = checks.outcome.map({"fails": 0, "unclear": 1, "holds": 2})
    ranked = checks.assign(order=order, margin=checks.margin.round(6))
    return ranked.sort_values(["order", "margin"], kind="stable").iloc[0]


def _row(claim: pd.Series, checks: pd.DataFrame) -> list[list[Line]]:
    datasets = checks.dataset.unique() if len(checks) else {claim.datasets} - {"both"}
    page, _, label = claim.section.partition("#")
    where = f"{' and '.join(map(name, datasets)) or 'Both networks'}, ch. {int(page[:2])}"
    first = [Line(f"{claim.name}. {claim.claim}"), Line(where, "note", f"{page}.html#{label}")]
    verdict = [Line(claim.verdict, f"verdict {STYLES[claim.verdict]}")]
    if checks.empty:
        return [
            first,
            [Line(claim.quoted or "–")],
            [Line("not recomputed" if claim.checks else "–")],
            verdict,
        ]

    coded = checks[checks.reading == "code"]
    part = weakest(coded)
    if claim.verdict == AS_CODED:
        written = weakest(checks[checks.reading == "text"])
        twins = coded[(coded.dataset == written.dataset) & (coded.part == written.part)]
        part = twins.iloc[0]
    theirs = [] if math.isnan(part.published) else [Line(figures(part.published))]
    if part.needs:
        theirs.append(Line(f"needs {part.needs}".replace("-", "−"), "note"))
    span = "" if math.isnan(part.low) else f" ({figures(part.low)} to {figures(part.high)})"
    on = f"{name(part.dataset)}: " if len(datasets) > 1 else ""
    ours = [
        Line(figures(part["mean"]) + span),
        Line(on + part.part.replace(", %", ",\N{NO-BREAK SPACE}%"), "note"),
    ]
    if claim.verdict == AS_CODED:
        ours.append(Line(f"by the text: {figures(written['mean'])}", "note"))
    if claim.undecided:
        verdict.append(Line("undecided", "note"))
    if len(coded) > 1:
        verdict.append(Line(f"{(coded.outcome == 'holds').sum()} of {len(coded)} pass", "note"))
    return [first, theirs, ours, verdict]


def sheet(card: pd.DataFrame, measured: pd.DataFrame) -> Sheet:
    """A row for each claim of ``card``, with a link to the section of the book that tests it."""
    return Sheet(WIDTHS, [_row(claim, parts(claim, measured)) for _, claim in card.iterrows()])


def _bars(card: pd.DataFrame, ax: Axes) -> None:
    topics = card.groupby(card.paper + ": " + card.topic, sort=False)
    counts = pd.DataFrame({topic: totals(claims) for topic, claims in topics}).T
    labels = [f"{verdict} ({count})" for verdict, count in totals(card).items()]
    counts.set_axis(labels, axis=1).plot.barh(
        ax=ax, stacked=True, color=list(SHADES.values()), width=0.75, legend=False, linewidth=0.8
    )
    ax.invert_yaxis()
    ax.axhline(card.query("paper == 'Lee'").topic.nunique() - 0.5, color="#222222", linewidth=0.6)
    ax.tick_params(axis="y", length=0)
    ax.set(xlabel="claims", title="Verdicts")


def _parity(measured: pd.DataFrame, ax: Axes) -> None:
    cells = measured[measured.key.str.startswith("accuracy_")]
    areas = cells[(cells.reading == "text") & cells.part.str.contains("AUPR")]
    coded = cells[cells.reading == "code"]
    deng = measured[measured.key.isin(["gain", "small_gain", "small_p", "md_ranking_score"])]
    deng = deng[["published", "mean"]].div(deng.key.str.endswith("gain").map({True: 100, False: 1}), axis=0)
    for rows, label, look in (
        (coded, "Lee's Tables 2–5, by their code", {"marker": "o", "color": colour("MD"), "ms": 3.5}),
        (areas, "their AUPR, by their text", {"marker": "o", "color": "#666666", "ms": 3.5, "mfc": "none"}),
        (deng, "Deng's numbers", {"marker": "D", "color": "#000000", "ms": 5.5, "mfc": colour("BLO")}),
    ):
        ax.loglog(rows.published, rows["mean"], linestyle="", mew=0.6, label=label, **look)
    ends = (0.004, 0.7)
    ax.plot(ends, ends, color="#222222", linewidth=0.6, zorder=0)
    ax.set(xlim=ends, ylim=ends, xlabel="published", ylabel="reproduced", title="Accuracy")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks([0.01, 0.03, 0.1, 0.3], ["0.01", "0.03", "0.1", "0.3"])
    ax.legend(loc="lower right", fontsize=8, handletextpad=0.1, borderaxespad=0.1)


def draw(card: pd.DataFrame, measured: pd.DataFrame) -> Figure:
    """The verdicts by paper and topic, beside the published accuracy against ours."""
    figure, (left, right) = plt.subplots(1, 2, figsize=(8.4, 4.1), width_ratios=[1, 1.15])
    _bars(card, left)
    _parity(measured, right)
    handles, labels = left.get_legend_handles_labels()
    figure.legend(
        handles, labels, loc="outside lower center", ncols=4, fontsize=8.5, columnspacing=1, handlelength=1
    )
    return figure
