"""The leaderboard's entrants. Each is a function from a training set to a tuned and fitted model."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import socialrec as sr
from benchmarks.peers.models import IALS, SLIM, ItemKNN
from socialrec.selection.coordinate_search import Choice
from socialrec.selection.tune import search
from socialrec.selection.validation import Validation

SAMPLE = 1000  # users who are validated on
TRIALS_PER_PARAMETER, FEWEST_TRIALS = 4, 8


def budget(kind: type[sr.Model]) -> int:
    """How many settings a model may try."""
    return max(FEWEST_TRIALS, TRIALS_PER_PARAMETER * len(sr.search_ranges(kind)))


def _climb(kind: type[sr.Model], validation: Validation, trials: int = 0) -> Choice:
    """The same search for everyone, with every trial spent on climbing."""
    return search(kind, validation, trials=trials or budget(kind), only=list(sr.search_ranges(kind)))


def _validation(train: sr.Dataset) -> Validation:
    return Validation.inside(train, False, 0, SAMPLE)


def tuned(kind: type[sr.Model], train: sr.Dataset, **final: int) -> sr.Model:
    model = _climb(kind, _validation(train)).model if sr.search_ranges(kind) else kind()
    return replace(model, **final).fit(train)


def ials(train: sr.Dataset) -> sr.Model:
    """Tune at 128 factors, then double them, with that penalty and a larger one, until it gains under 1%."""
    validation = _validation(train)
    best, before = _climb(IALS, validation, 12), 0.0
    while best.score > 1.01 * before:
        before, model = best.score, best.model
        larger = [replace(model, factors=2 * model.factors, reg=model.reg * times) for times in (1, 1.4)]
        best = max([best, *(Choice(m, validation.score(m)) for m in larger)], key=lambda one: one.score)
    return replace(best.model, epochs=16).fit(train)


OURS = [sr.GRM, sr.MD, sr.HHP, sr.PD, sr.CosRAT, sr.SocMD, sr.SMD, sr.RWR, sr.SBLO, sr.WeightedSBLO]
ENTRANTS: dict[str, Callable[[sr.Dataset], sr.Model]] = {
    **{kind.__name__: partial(tuned, kind) for kind in OURS},
    "item kNN": partial(tuned, ItemKNN),
    "SLIM": partial(tuned, SLIM, sweeps=6),
    "iALS": ials,
    "Ranker": lambda train: sr.Ranker().fit(train),
    "Ranker without links": lambda train: sr.Ranker().fit(train.without_links()),
    "Auto": lambda train: sr.Auto().fit(train),
}
