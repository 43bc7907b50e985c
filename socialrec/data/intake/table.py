"""A frame that knows where it came from, so that an error can point there."""

from dataclasses import dataclass
from typing import Any

import pandas as pd


def flag(keyword: str) -> str:
    """How a keyword of ``read`` is given, on the command line and in Python."""
    column = keyword in ("user", "item", "rating", "source", "target", "weight")
    return f"--{keyword.replace('_', '-')}{'-column' if column else ''} ({keyword}= in Python)"


@dataclass(frozen=True)
class Table:
    """Rows of interactions or of links.

    Attributes
    ----------
    frame : pandas.DataFrame
        For a text file, its cells, indexed by line number. Without a header the labels are 0, 1, 2, ….
    name : str
        The file, or the argument that held the frame.
    origin : {"text", "parquet", "frame"}
    header_line : int
        The line of the header, or of the first row if there is none.
    skipped : int
        Lines that held a title, a comment or the header again.
    """

    frame: pd.DataFrame
    name: str
    origin: str = "frame"
    header_line: int = 0
    skipped: int = 0

    @property
    def headless(self) -> bool:
        return [str(label) for label in self.frame.columns] == list(map(str, range(self.frame.shape[1])))

    def label(self, column: int) -> str:
        return f"column {column + 1}" if self.headless else repr(self.frame.columns[column])

    def option(self, keyword: str) -> str:
        return f"{keyword}=" if self.origin == "frame" else flag(keyword)

    def measure_option(self, role: str) -> str:
        """How to settle which column, if any, holds the ratings or weights."""
        none = "False" if self.origin == "frame" else "none"
        return f"Give {self.option(role)} the column of {role}s, or {none} to count every row"

    def error(self, message: str, row: Any = None) -> ValueError:
        """An error about the row at position ``row``, or else about the header."""
        if row is None:
            place = f", line {self.header_line}" if self.header_line else ""
        else:
            place = f", {'line' if self.origin == 'text' else 'row'} {self.frame.index[row]}"
        return ValueError(f"{self.name}{place}: {message}")
