"""Find the setting with the best score, by moving one parameter at a time."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from socialrec.checks import check_number
from socialrec.engine.progress import progress
from socialrec.models.base import Model
from socialrec.selection.ranges import Range

TRIALS_PER_PARAMETER = 8
FIRST_STEP = 0.2  # steps are shares of a parameter's search range
LAST_STEP = 1e-4  # a climb ends when all its steps are this short
SHRINK = 0.7  # what is left of a step after it fails to raise the score
END_SHARE = 0.25  # of the trials, the most that go to the ends of the ranges
FEWEST_ENDS = 2  # so that a lone parameter has both its ends tried on any budget


class Choice(NamedTuple):
    """The setting that a search chose (an unfitted model), and its score."""

    model: Model
    score: float


class _CoordinateSearch:
    """Scores settings, each of them once, and moves the best one a parameter at a time."""

    def __init__(
        self, score: Callable[[Model], float], space: dict[str, Range], trials: int, label: str
    ) -> None:
        self.score, self.space = score, space
        self.tried: dict[str, Choice] = {}
        self.bar = iter(progress(range(trials), f"tuning {label}"))

    @property
    def best(self) -> Choice:
        return max(self.tried.values(), key=lambda choice: choice.score)

    def attempt(self, model: Model) -> None:
        setting = repr(model.parameters)
        if setting not in self.tried:
            next(self.bar)
            try:
                score = self.score(model)
            except ArithmeticError:  # a solve that does not converge
                score = -math.inf
            self.tried[setting] = Choice(model, score)

    def position(self, name: str) -> float:
        """Where the best setting has a parameter, within its range."""
        return self.space[name].position(getattr(self.best.model, name))

    def move(self, name: str, position: float) -> bool:
        """Try the best setting with one parameter at ``position``, and say whether that is better still."""
        before, value = self.best, self.space[name].value(min(max(position, 0), 1))
        if value != getattr(before.model, name):
            self.attempt(replace(before.model, **{name: value}))
        return self.best.score > before.score

    def climb(self, steps: dict[str, float], limit: int) -> None:
        """Step each parameter in turn. A step that fails is shortened and turned round for its next turn."""
        while any(abs(step) > LAST_STEP for step in steps.values()):
            for name in steps:
                if len(self.tried) >= limit:
                    return
                if not self.move(name, self.position(name) + steps[name]):
                    steps[name] *= -SHRINK

    def try_ends(self, limit: int) -> None:
        """Try the ends of the ranges, nearest first. A score can jump there, where a term vanishes."""
        ends = [(name, end) for name in self.space for end in (0, 1)]
        for name, end in sorted(ends, key=lambda pair: abs(self.position(pair[0]) - pair[1])):
            if len(self.tried) < limit:
                self.move(name, end)


def trial_budget(starts: Sequence[Model], space: dict[str, Range]) -> int:
    """How many settings are tried unless the caller says."""
    return max(len(starts), TRIALS_PER_PARAMETER * len(space))


def maximise(
    score: Callable[[Model], float],
    starts: Sequence[Model],
    space: dict[str, Range],
    trials: int | None = None,
    seed: int = 0,
    ends: bool = True,
) -> Choice:
    """The best of at most ``trials`` settings: the ``starts``, then others within ``space``.

    The search climbs from the best start, and keeps a few trials back for the ``ends`` of the ranges. Any
    trials that remain go to further climbs with steps of random length.
    """
    if trials is None:
        trials = trial_budget(starts, space)
    trials = int(check_number("trials", trials, 1, whole=True))
    state = _CoordinateSearch(score, space, trials, type(starts[0]).__name__)
    for start in starts[:trials]:
        state.attempt(start)
    rng = np.random.default_rng(seed)
    for_ends = min(2 * len(space), max(FEWEST_ENDS, int(END_SHARE * trials))) if ends else 0
    state.climb({name: FIRST_STEP * rng.choice([-1, 1]) for name in space}, trials - for_ends)
    state.try_ends(trials)
    for _ in range(trials - len(state.tried)):  # bounded, since a small space can run out of new settings
        state.climb({name: rng.uniform(-1, 1) for name in space}, trials)
    return state.best
