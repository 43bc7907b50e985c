"""A verdict on each claim of both papers, computed from the stored results of the other chapters."""

from socialrec.papers.scorecard.card import judge, measurements, parts, totals

__all__ = ["judge", "measurements", "parts", "totals"]
