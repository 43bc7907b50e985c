"""What ``socialrec reproduce`` prints: the tables of both papers for one dataset."""

from collections.abc import Iterator

from socialrec.papers.deng import printout as deng
from socialrec.papers.lee import printout as lee


def reproduce(dataset: str, links: bool = True, runs: int = 20) -> Iterator[str]:
    """Yield Lee's Tables 2–5 and then Deng's results as text, reproduced beside published.

    A stored result is replayed; any other is computed from the dataset and kept in the user's cache. With
    ``links=False`` only the rows that need no social network are reproduced.
    """
    yield from lee.sections(dataset, links=links, runs=runs)
    yield from deng.sections(dataset, links=links, runs=runs)
