"""Put tables and numbers on a page in a form that nbval can check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

import pandas as pd


@dataclass(frozen=True)
class Table:
    """A frame of text that is shown whole, and scrolls sideways on a narrow screen."""

    cells: pd.DataFrame
    caption: str
    index: bool

    def __repr__(self) -> str:
        return self.cells.to_string(index=self.index)

    def _repr_html_(self) -> str:
        html = self.cells.to_html(border=0, index=self.index)
        caption = f'<p class="table-caption">{escape(self.caption)}</p>' if self.caption else ""
        return f'{caption}<div class="table-scroll" style="overflow-x: auto">{html}</div>'


def table(frame: pd.DataFrame, formats: str | Mapping[Any, str] = ".4f", caption: str = "") -> Table:
    """Show a frame with every row and column.

    ``formats`` is a format for all floats, or one for each named column (others get ".4f"). A missing
    value is a dash, and an unnamed index of row numbers is left out.
    """

    def text(column: pd.Series) -> pd.Series:
        spec = formats if isinstance(formats, str) else formats.get(column.name, ".4f")
        return column.map(
            lambda v: "–" if pd.isna(v) else format(v, spec) if isinstance(v, float) else str(v)
        )

    numbered = frame.index.names == [None] and pd.api.types.is_integer_dtype(frame.index)
    cells = frame.astype(object).apply(text)
    return Table(cells if numbered else _flat_header(cells), caption, not numbered)


def _flat_header(cells: pd.DataFrame) -> pd.DataFrame:
    """Move the index's name into the header's corner, which saves a row that would be empty otherwise."""
    if cells.index.nlevels == cells.columns.nlevels == 1 and cells.index.name and not cells.columns.name:
        return cells.rename_axis(index=None, columns=cells.index.name)
    return cells


class Line(NamedTuple):
    """A line of a sheet's cell, with a ``style`` that book.css defines and the address that it links to."""

    text: str
    style: str = ""
    link: str = ""

    def html(self) -> str:
        text = f'<a href="{escape(self.link)}">{escape(self.text)}</a>' if self.link else escape(self.text)
        return f'<div class="{escape(self.style)}">{text}</div>' if self.style else f"<div>{text}</div>"

    def __str__(self) -> str:
        return f"{self.text} <{self.link}>" if self.link else self.text


@dataclass(frozen=True)
class Sheet:
    """A table whose cells wrap and hold several lines. ``widths`` maps each heading to its percentage."""

    widths: Mapping[str, int]
    rows: Sequence[Sequence[Sequence[Line]]]

    def __repr__(self) -> str:
        rows = ([" / ".join(map(str, cell)) for cell in row] for row in self.rows)
        return "\n".join(" | ".join(row) for row in (self.widths, *rows))

    def _repr_html_(self) -> str:
        head = "".join(f'<th style="width: {w}%">{escape(title)}</th>' for title, w in self.widths.items())
        cells = (("".join(line.html() for line in cell) for cell in row) for row in self.rows)
        body = "\n".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in cells)
        whole = f'<table class="sheet"><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table>'
        return f'<div class="table-scroll" style="overflow-x: auto">{whole}</div>'


def quote(**values: Any) -> None:
    """Offer numbers or words to the prose, as ``{glue:text}`key:.3f```.

    Numbers are cut to six digits, so that another processor's rounding does not alter the notebook.
    """
    from myst_nb import glue

    for key, value in values.items():
        glue(key, value if isinstance(value, str) else float(f"{float(value):.6g}"), display=False)
