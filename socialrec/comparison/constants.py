"""The constants that decide what a search chooses."""

from types import ModuleType
from typing import Any

from socialrec.comparison import tasks
from socialrec.selection import (
    auto,
    coordinate_search,
    examples,
    features,
    learner,
    ranges,
    ranker,
    validation,
)

# Each search runs the ones before it. Adding a constant here outdates that search's stored results.
STEERING: dict[str, dict[ModuleType, list[str]]] = {
    "tune": {
        coordinate_search: [
            "TRIALS_PER_PARAMETER",
            "FIRST_STEP",
            "LAST_STEP",
            "SHRINK",
            "END_SHARE",
            "FEWEST_ENDS",
        ],
        ranges: ["DIGITS"],
        validation: ["FEWEST", "LARGE", "SAMPLE", "HIDDEN"],
    },
    "Auto": {
        auto: ["LEARNS_FROM", "WARM", "COLD"],
        validation: ["QUICK_SAMPLE"],
        ranker: [
            "WARM_TRIALS",
            "WARM_STARTS",
            "COLD_STARTS",
            "WARM_PARAMETERS",
            "COLD_TRIALS",
            "COLD_PARAMETERS",
            "FEWEST_HITS",
        ],
        examples: ["USERS", "SPLITS", "MADE_NEW", "MISSES", "COMMON"],
        features: ["FROM_BASE", "FROM_FRIENDS", "FROM_TREND", "TASTES", "SMOOTHING", "TIE"],
        learner: ["CONTEXT", "PENALTY"],
    },
    "compare": {tasks: ["QUICK_TRIALS"]},
}

# These steer a search only on data with times.
DATED: dict[str, dict[ModuleType, list[str]]] = {
    "tune": {validation: ["CUTS"]},
    "Auto": {auto: ["DATED", "RECENCY"], features: ["TRENDS"]},
}


def search_constants(search: str = "compare", *, dated: bool = False) -> dict[str, Any]:
    """The constants that steer a search, such as its budget, by name.

    Keep them beside a search's result, to tell later whether the library would still search in the same way.

    Parameters
    ----------
    search : str
        "tune", "Auto" or "compare". Each has the constants of the ones before it too.
    dated : bool
        Add the constants that matter only on data with times.
    """
    searches = list(STEERING)
    if search not in searches:
        raise ValueError(f"unknown search {search!r}; choose from {', '.join(searches)}")
    found = {
        name: getattr(module, name)
        for step in searches[: searches.index(search) + 1]
        for table in ([STEERING, DATED] if dated else [STEERING])
        for module, names in table.get(step, {}).items()
        for name in names
    }
    return dict(sorted(found.items()))
