"""Choose a model's parameters on a validation split."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from itertools import count, islice
from typing import Any, NamedTuple, TypeVar, cast

import optuna

from socialrec.checks import check_number
from socialrec.data.dataset import Dataset
from socialrec.models.base import Model
from socialrec.progress import progress
from socialrec.validation import Validation

M = TypeVar("M", bound=Model)

TRIALS_PER_PARAMETER = 8
FIRST_STEP = 0.2  # of a parameter's search range


class Choice(NamedTuple):
    """The best setting that a search found (an unfitted model), and its score."""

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
            value = round(self.low + (self.high - self.low) * position, 12)
        return round(value) if self.whole else min(max(float(f"{value:.3g}"), self.low), self.high)

    def position(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


def ranges(kind: type[Model]) -> dict[str, Range]:
    """The parameters of a model class that declare a ``search`` range."""
    found = {}
    for declared in fields(kind):
        if span := declared.metadata.get("search"):
            (low, high), log = span, declared.metadata["log"]
            if low >= high or (log and low <= 0):
                raise ValueError(
                    f"{kind.__name__}'s {declared.name} has search={span}: "
                    "give (low, high) with low below high, and above 0 if log=True"
                )
            found[declared.name] = Range(low, high, log, isinstance(declared.default, int))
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
    """Proposes settings, each in the light of the scores of those before it."""

    def __init__(self, space: dict[str, Range]) -> None:
        self.space = space
        self.tried: dict[str, Choice] = {}

    @property
    def best(self) -> Choice:
        return max(self.tried.values(), key=lambda choice: choice.score)

    def moved(self, model: Model, positions: dict[str, float]) -> Model:
        return replace(model, **{name: self.space[name].value(at) for name, at in positions.items()})

    def explore(self, trials: int, seed: int) -> Iterator[Model]:
        """Look over the whole space, with optuna's tree-structured Parzen estimator."""
        axes: dict[str, Any] = dict.fromkeys(self.space, optuna.distributions.FloatDistribution(0, 1))
        with _quiet():
            sampler = optuna.samplers.TPESampler(seed=seed % 2**32, n_startup_trials=4)
            study = optuna.create_study(direction="maximize", sampler=sampler)
        for model, score in self.tried.values():
            at = {name: span.position(getattr(model, name)) for name, span in self.space.items()}
            study.add_trial(optuna.trial.create_trial(params=at, distributions=axes, value=score))
        for _ in range(trials):
            with _quiet():
                trial = study.ask(axes)
            yield (model := self.moved(self.best.model, trial.params))
            with _quiet():
                study.tell(trial, self.tried[repr(model)].score)

    def polish(self) -> Iterator[Model]:
        """Move one parameter of the best setting at a time, in steps that halve when neither way gains."""
        steps = dict.fromkeys(self.space, FIRST_STEP)
        while max(map(abs, steps.values())) > 0.005:
            for name, span in self.space.items():
                start = self.best
                for step in (steps[name], -steps[name]):
                    for distance in count(step, step):
                        before = self.best
                        at = span.position(getattr(start.model, name)) + distance
                        yield self.moved(start.model, {name: min(max(at, 0), 1)})
                        if self.best is before:
                            break
                    if self.best is not start:
                        break
                steps[name] = step / 2


def maximise(
    score: Callable[[Model], float],
    starts: list[Model],
    space: dict[str, Range],
    trials: int | None = None,
    seed: int = 0,
) -> Choice:
    """The best of at most ``trials`` settings: the ``starts``, then others within ``space``.

    A quarter of the trials explore, and the rest polish the best setting. A setting whose solve does not
    converge counts as a failed trial.
    """
    if trials is None:
        trials = max(len(starts), TRIALS_PER_PARAMETER * len(space))
    budget = int(check_number("trials", trials, 1, whole=True))
    state = _Search(space)

    def settings() -> Iterator[Model]:
        yield from starts
        if space:
            yield from state.explore(budget // 4, seed)
            yield from state.polish()

    fresh = (model for model in settings() if repr(model) not in state.tried)
    for model in progress(islice(fresh, budget), f"tuning {type(starts[0]).__name__}", budget):
        try:
            state.tried[repr(model)] = Choice(model, score(model))
        except ArithmeticError:
            state.tried[repr(model)] = Choice(model, -math.inf)
    return state.best


def search(
    kind: type[Model], validation: Validation, seed: int = 0, *, cold: bool = False, trials: int | None = None
) -> Choice:
    """Search the ranges of a model class for the best AP on ``validation``."""
    plan = getattr(kind, "search_plan", None)
    starts, fixed = plan(validation.train, cold) if plan else ([kind()], ())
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
