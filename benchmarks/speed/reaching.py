"""How long a model takes to reach a given accuracy, its search included."""

import copy
from typing import NamedTuple

import socialrec as sr
from benchmarks.entrants import budget
from benchmarks.peers import clock
from benchmarks.peers.models import ALS, IALS, DenseSLIM
from socialrec.selection.coordinate_search import maximise
from socialrec.selection.validation import Validation

K = 20


class FreeIALS(IALS):
    """With the factors among the searched parameters."""

    factors: int = sr.parameter(128, 1, search=(16, 1024), log=True)


SEARCHED = {
    "irspack EASE": DenseSLIM,
    "irspack iALS": FreeIALS,
    "implicit ALS": ALS,
    **{kind.__name__: kind for kind in (sr.EASE, sr.RP3beta, sr.WeightedSBLO)},
}


class Step(NamedTuple):
    """What a user would have, had they stopped the search here and served everyone."""

    seconds: float
    ndcg: float


def _serve(model: sr.Model, train: sr.Dataset, probe: sr.Dataset, searched: float = 0) -> Step:
    start = clock()
    lists = copy.copy(model).fit(train).recommend(k=K)
    return Step(searched + clock() - start, sr.evaluate(lists, probe, K, train=train).summary.ndcg)


def whole(kind: type[sr.Model], train: sr.Dataset, probe: sr.Dataset) -> list[Step]:
    """The one step of a model that searches by itself."""
    return [_serve(kind(), train, probe)]


def path(kind: type[sr.Model], train: sr.Dataset, probe: sr.Dataset) -> list[Step]:
    """A step for the defaults, one for each trial that does better on validation, and one for the end."""
    start, validation, leaders = clock(), Validation.inside(train, False, 0), []

    def score(model: sr.Model) -> float:
        value = validation.score(model)
        if not leaders or value > leaders[-1][0]:
            leaders.append((value, model, clock() - start if leaders else 0))
        return value

    maximise(score, [kind()], sr.search_ranges(kind), budget(kind), ends=False)
    rest = clock() - start - leaders[-1][2]
    steps = [_serve(model, train, probe, searched) for _, model, searched in leaders]
    return [*steps, Step(steps[-1].seconds + rest, steps[-1].ndcg)]
