"""Does the social graph help on this data? The study, and its page."""

from socialrec.report.page import render
from socialrec.report.study import Study

__all__ = ["Study", "render"]
