"""Draw estimates with their intervals."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

GROUPS = {"warm": "with history", "inactive": "inactive", "active": "active", "cold": "cold start"}


def forest(ax: Axes, rows: pd.DataFrame, colours: Sequence[str] | str) -> None:
    """A labelled line for each row: its gain, from gain_low to gain_high. Filled where p_holm < 0.05."""
    shades = [colours] * len(rows) if isinstance(colours, str) else colours
    for place, (row, shade) in enumerate(zip(rows.itertuples(), shades, strict=True)):
        ax.plot([row.gain_low, row.gain_high], [place, place], color=shade, linewidth=1.8)
        ax.plot(row.gain, place, "o", color=shade, markerfacecolor=shade if row.p_holm < 0.05 else "white")
    ax.axvline(0, color="#888888", linewidth=0.8, zorder=0)
    ax.set_yticks(range(len(rows)), rows.index)
    ax.set_ylim(len(rows) - 0.4, -0.6)
    ax.locator_params(axis="x", nbins=5)
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def with_interval(rows: pd.DataFrame) -> pd.Series:
    """Each row's gain as text, with its interval, and a star where p_holm < 0.05."""

    def star(row: pd.Series) -> str:
        return "*" if row.p_holm < 0.05 else ""

    return rows.apply(
        lambda row: f"{row.gain:+.1%}{star(row)} ({row.gain_low:+.1%}, {row.gain_high:+.1%})",
        axis=1,
    )
