"""Choose a model's parameters on a validation split."""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

import numpy as np

from socialrec.data.dataset import Dataset, check_dataset
from socialrec.models.base import Model
from socialrec.models.switch import Composite
from socialrec.selection.coordinate_search import Choice, maximise, trial_budget
from socialrec.selection.ranges import Range, search_ranges
from socialrec.selection.validation import Validation, note_order

M = TypeVar("M", bound=Model)


def _plan(kind: type[Model], train: Dataset, cold: bool) -> tuple[Sequence[Model], dict[str, Range]]:
    starts, fixed = kind.search_plan(train, cold)
    return starts, {name: span for name, span in search_ranges(kind).items() if name not in fixed}


def default_trials(model: type[Model], train: Dataset, *, cold: bool = False) -> int:
    """How many settings :func:`socialrec.tune` tries at most, unless it is given ``trials``.

    Parameters
    ----------
    model, train, cold
        As for ``tune``. A model may search fewer parameters for cold users, or on data without links.
    """
    return trial_budget(*_plan(model, train, cold))


def search(
    kind: type[Model],
    validation: Validation,
    seed: int = 0,
    *,
    cold: bool = False,
    trials: int | None = None,
    first: Sequence[Model] = (),
    only: Sequence[str] = (),
) -> Choice:
    """Search the ranges of a model class for the best AP on ``validation``, from the settings ``first`` on.

    With ``only`` the search is brief: it moves just those parameters, takes just the first of the class's own
    starts, and keeps no trials for the ends of the ranges.

    Few users are active in any one period, so in time order the best of many settings is often only the
    luckiest. There, a setting is charged one standard error of its difference from the first.
    """
    starts, space = _plan(kind, validation.train, cold)
    if only:
        starts, space = starts[:1], {name: space[name] for name in only if name in space}
    starts = [*first, *starts]
    if not validation.in_time:
        return maximise(validation.score, starts, space, trials, seed, ends=not only)
    tried: dict[str, np.ndarray] = {}

    def assured(model: Model) -> float:
        ap = tried[repr(model.parameters)] = validation.per_user(model).to_numpy()
        difference = ap - next(iter(tried.values()))
        return float(ap.mean() - difference.std() / np.sqrt(len(ap)))

    best = maximise(assured, starts, space, trials, seed, ends=not only).model
    return Choice(best, float(tried[repr(best.parameters)].mean()) if tried else -np.inf)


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
    ``parameter(..., search=(low, high))``. It moves one parameter at a time, tries the ends of the ranges
    (only the nearest, if trials are few), and keeps the best setting that it tried. Chosen values have three
    digits. From 2,500 users on, a ridge model's trials are inverted in float32, and its final fit is not.

    Data with times is validated in time order, on successive cuts: see :func:`socialrec.held_out`. A
    setting must then beat the default by a standard error. For a random split, give
    ``train.without_times()``.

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
    check_dataset("train", train)
    if not search_ranges(model):
        start: Any = model.search_plan(train, cold)[0][0]
        if issubclass(model, Composite) and "seed" in start.parameters:  # it searches by itself
            start.seed = seed
        return cast(M, start).fit(train)
    note_order(train)
    choice = search(model, Validation.inside(train, cold, seed, sample), seed, cold=cold, trials=trials)
    return cast(M, choice.model).fit(train)
