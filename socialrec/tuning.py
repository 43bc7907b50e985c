"""Choose a model's parameters on a validation split."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
import optuna

from socialrec.checks import check_number
from socialrec.data.dataset import Dataset
from socialrec.models.base import Model
from socialrec.progress import progress
from socialrec.validation import Validation

M = TypeVar("M", bound=Model)

TRIALS_PER_PARAMETER = 8
FIRST_STEP = 0.2  # of a parameter's search range
SLACK = 0.02  # how far below the highest score so far a smoothed move may land


class Choice(NamedTuple):
    """The setting that a search chose (an unfitted model), and its score."""

    model: Model
    score: float


@dataclass(frozen=True)
class Range:
    """A parameter's search range, as positions from 0 to 1."""

    low: float
    high: float
    log: bool
    whole: bool

    def value(self, position: float) -> float:
        """The value at ``position``, in three digits, so that a printed choice can be typed back in."""
        if self.log:
            value = self.low * (self.high / self.low) ** position
        else:
            value = round(self.low + (self.high - self.low) * position, 12) + 0.0
        return round(value) if self.whole else min(max(float(f"{value:.3g}"), self.low), self.high)

    def position(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


def ranges(kind: type[Model]) -> dict[str, Range]:
    """The parameters of a model class that declare a ``search`` range."""
    found = {}
    for name, limits in kind._limits.items():
        if span := limits["search"]:
            (low, high), log = span, limits["log"]
            if low >= high or (log and low <= 0):
                raise ValueError(
                    f"{kind.__name__}'s {name} has search={span}: "
                    "give (low, high) with low below high, and above 0 if log=True"
                )
            found[name] = Range(low, high, log, limits["whole"])
    return found


@contextmanager
def _quiet() -> Iterator[None]:
    before = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        yield
    finally:
        optuna.logging.set_verbosity(before)


class _Search:
    """Scores settings, each of them once."""

    def __init__(
        self, score: Callable[[Model], float], space: dict[str, Range], trials: int, label: str
    ) -> None:
        self.score, self.space, self.trials = score, space, trials
        self.tried: dict[str, Choice] = {}
        self.bar = iter(progress(range(trials), f"tuning {label}"))

    @property
    def best(self) -> Choice:
        return max(self.tried.values(), key=lambda choice: choice.score)

    def attempt(self, model: Model, **positions: float) -> Choice:
        """``model``, with the named parameters moved to the given positions in their ranges."""
        if positions:
            model = replace(model, **{name: self.space[name].value(at) for name, at in positions.items()})
        setting = repr(model.parameters)
        if setting not in self.tried:
            next(self.bar)
            try:
                score = self.score(model)
            except ArithmeticError:  # a solve that does not converge
                score = -math.inf
            self.tried[setting] = Choice(model, score)
        return self.tried[setting]

    def explore(self, trials: int, seed: int) -> None:
        """Look over the whole space, with optuna's tree-structured Parzen estimator."""
        axes: dict[str, Any] = dict.fromkeys(self.space, optuna.distributions.FloatDistribution(0, 1))
        with _quiet():
            sampler = optuna.samplers.TPESampler(seed=seed % 2**32, n_startup_trials=4)
            study = optuna.create_study(direction="maximize", sampler=sampler)
            for model, score in self.tried.values():
                at = {name: span.position(getattr(model, name)) for name, span in self.space.items()}
                study.add_trial(optuna.trial.create_trial(params=at, distributions=axes, value=score))
            for _ in range(trials):
                trial = study.ask(axes)
                study.tell(trial, self.attempt(self.best.model, **trial.params).score)

    def polish(self) -> Choice:
        """Move one parameter at a time to the top of a parabola through three of its values.

        AP is rough at a fine scale, and always keeping the highest score would chase that roughness.
        """
        centre, step = self.best, FIRST_STEP
        while step > 0.005:
            for name, span in self.space.items():
                if len(self.tried) + 3 > self.trials:
                    return centre
                here = span.position(getattr(centre.model, name))
                first = 0 if here < step else -2 if here > 1 - step else -1  # all three stay in the range
                offsets = np.arange(first, first + 3)
                line = [
                    self.attempt(centre.model, **{name: here + step * o}) if o else centre for o in offsets
                ]
                scores = np.array([choice.score for choice in line])
                if np.isfinite(scores).all() and np.ptp(scores) > 1e-12:
                    bend = scores[0] - 2 * scores[1] + scores[2]
                    top = (scores[0] - scores[2]) / (2 * bend) if bend < -1e-12 else scores.argmax() - 1
                    centre = self.attempt(
                        centre.model, **{name: here + step * (offsets[1] + np.clip(top, -1, 1))}
                    )
                if centre.score < self.best.score - SLACK * abs(self.best.score):
                    centre = self.best
            step *= 0.7
        return centre


def maximise(
    score: Callable[[Model], float],
    starts: Sequence[Model],
    space: dict[str, Range],
    trials: int | None = None,
    seed: int = 0,
) -> Choice:
    """A good setting, after scoring at most ``trials``: the ``starts``, then others within ``space``.

    A few trials explore the whole space, and the rest polish the best setting that was found.
    """
    if trials is None:
        trials = max(len(starts), TRIALS_PER_PARAMETER * len(space))
    trials = int(check_number("trials", trials, 1, whole=True))
    state = _Search(score, space, trials, type(starts[0]).__name__)
    for start in starts[:trials]:
        state.attempt(start)
    if not space:
        return state.best
    # Polishing takes three trials a move, so exploring gets what does not divide by three.
    left = trials - len(state.tried)
    state.explore(left - 3 * ((left - min(trials // 8, 4)) // 3) if left > 2 else left, seed)
    return state.polish()


def search(
    kind: type[Model], validation: Validation, seed: int = 0, *, cold: bool = False, trials: int | None = None
) -> Choice:
    """Search the ranges of a model class for the best AP on ``validation``."""
    starts, fixed = kind.search_plan(validation.train, cold)
    space = {name: span for name, span in ranges(kind).items() if name not in fixed}
    return maximise(validation.score, starts, space, trials, seed)


def tune(
    model: type[M],
    train: Dataset,
    seed: int = 0,
    *,
    cold: bool = False,
    trials: int | None = None,
    sample: int | None = None,
) -> M:
    """Choose a model's parameters by AP on a validation split of ``train``, then fit it on all of ``train``.

    The search starts from the defaults, and covers each parameter that was declared with
    ``parameter(..., search=(low, high))``. Chosen values have three digits.

    Parameters
    ----------
    model : type
        A model class, such as ``SBLO`` or your own.
    cold : bool
        Tune for users who have friends but no items, by hiding a fifth of the users' whole histories.
        Otherwise a tenth of the interactions is hidden.
    trials : int, optional
        How many settings to try at most. By default, eight for each parameter that is searched.
    sample : int, optional
        How many users to validate on at most. By default all, or 2,000 on data of over 5,000 users.

    Raises
    ------
    ValueError
        If fewer than 20 users can be validated on.
    """
    if not (isinstance(model, type) and issubclass(model, Model)):
        raise TypeError(f"tune takes a model class, such as SBLO without parentheses, not {model!r}")
    if not ranges(model):
        return model().fit(train)
    choice = search(model, Validation.inside(train, cold, seed, sample), seed, cold=cold, trials=trials)
    return cast(M, choice.model).fit(train)
