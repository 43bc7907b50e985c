"""Hold out part of a dataset, to measure a model for users with history or for users without."""

import contextlib
import copy
import logging
from typing import NamedTuple

import numpy as np
import pandas as pd

from socialrec.checks import check_number
from socialrec.data.dataset import Dataset, check_dataset
from socialrec.data.splits import hide_users, split
from socialrec.data.time_split import Future, NoCut, known_part, split_time
from socialrec.engine.cache import Cache, caching
from socialrec.engine.inverse import searching
from socialrec.evaluation.evaluator import Evaluator
from socialrec.models.base import Model

log = logging.getLogger("socialrec")

FEWEST = 20  # a mean over fewer users than this says next to nothing
LARGE = 5000  # above this many users, only a sample of them is scored
SAMPLE = 2000
QUICK_SAMPLE = 500  # where many models are searched: on large data a ridge model costs milliseconds a user
HIDDEN = 0.2  # the share of users who are made to look new
CUTS = 2  # how many successive cuts of dated data a setting is scored on


class TooSmall(ValueError):
    """The data has too few users of the kind that was to be measured."""


class HeldOut(NamedTuple):
    """A split, and the users who are measured on it."""

    train: Dataset
    probe: Dataset
    users: pd.Index


def _on_both_sides(train: Dataset, probe: Dataset) -> np.ndarray:
    return (train.user_degree > 0) & (probe.user_degree > 0)


def time_obstacle(data: Dataset) -> str:
    """Why ``data`` cannot be validated in time order, or "" if it can."""
    if data.events is None:
        return "the data has no times"
    try:
        count = _on_both_sides(*split_time(data)).sum()
    except NoCut as error:
        return str(error)
    few = f"only {count} users have items both before and after the cut in time, and {FEWEST} are needed"
    return few if count < FEWEST else ""


def note_order(data: Dataset) -> bool:
    """Whether ``data`` is validated in time order. If it has times, the log says which it is."""
    if not (obstacle := time_obstacle(data)):
        log.info("Validating in time order: models learn from the past, and are judged on what came after")
    elif data.events is not None:
        log.warning("Validating on a random split, and not in time order: %s", obstacle)
    return not obstacle


def quick_sample(data: Dataset) -> int | None:
    """How many users to validate on where many settings are tried; None leaves it to :func:`held_out`."""
    return QUICK_SAMPLE if len(data.users) > LARGE else None


def _draw(eligible: pd.Index, count: int, sample: int, who: str, rng: np.random.Generator) -> pd.Index:
    if count < FEWEST:
        raise TooSmall(f"the data is too small to validate on: {who} make {count}, and {FEWEST} are needed")
    return eligible[np.sort(rng.permutation(len(eligible))[: min(count, sample)])]


def _in_time(data: Dataset, cold: bool, earlier: int, sample: int, rng: np.random.Generator) -> HeldOut:
    train = data
    try:
        for _ in range(earlier + 1):
            train, probe = split_time(train)
    except NoCut as error:
        raise TooSmall(f"the data has too few different times for {earlier + 1} cuts") from error
    if not cold:
        eligible = data.users[_on_both_sides(train, probe)]
        who = "the users who have items on both sides of a cut in time"
        return HeldOut(train, probe, _draw(eligible, len(eligible), sample, who, rng))
    active = (probe.user_degree > 0) & ((train.social_degree > 0) | (not train.links.nnz))
    new, who = data.users[active & (train.user_degree == 0)], "the users with friends who are new after a cut"
    if len(new) >= FEWEST:
        return HeldOut(train, probe, _draw(new, len(new), sample, who, rng))
    who = "a fifth of the users who have friends, and items after a cut in time,"
    users = _draw(data.users[active], round(HIDDEN * active.sum()), sample, who, rng)
    return HeldOut(hide_users(train, users)[0], probe, users)


def held_out(data: Dataset, cold: bool, seed: int, sample: int | None = None, *, earlier: int = 0) -> HeldOut:
    """Split ``data`` for one kind of user, or raise ``ValueError`` if it has too few of them.

    For users with history, this is ``split(data, 0.1, seed)``, measured on those who have items on both
    sides. For ``cold`` users, a fifth of those who have both items and friends lose all their items.
    At most ``sample`` users are measured: by default all of them, or 2,000 on data of over 5,000 users.

    Dated data is divided by ``split_time(data, 0.1)`` instead, and each step ``earlier`` divides the training
    set again. The ``cold`` users are then those with friends whose first item comes after the cut. If there
    are under 20, a fifth of the users who have friends and items after the cut lose their earlier items.
    Times that leave under 20 users with items on both sides of the last cut are not used.
    """
    check_dataset("data", data)
    if sample is None:
        sample = SAMPLE if len(data.users) > LARGE else LARGE
    sample = int(check_number("sample", sample, FEWEST, whole=True))
    rng = np.random.default_rng([int(check_number("seed", seed, 0, whole=True)), cold])
    if not time_obstacle(data):
        return _in_time(data, cold, int(check_number("earlier", earlier, 0, whole=True)), sample, rng)
    if cold:
        eligible = data.users[(data.user_degree > 0) & (data.social_degree > 0)]
        count, who = round(HIDDEN * len(eligible)), "a fifth of the users who have items and friends"
    else:
        train, probe = split(data, 0.1, seed)
        eligible = data.users[_on_both_sides(train, probe)]
        count, who = len(eligible), "the users who have items on both sides of a 90/10 split"
    users = _draw(eligible, count, sample, who, rng)
    if cold:
        train, probe = hide_users(data, users)
    return HeldOut(train, probe, users)


class Validation:
    """Scores settings by their AP on the given splits, keeping what the next setting can reuse."""

    def __init__(self, *splits: HeldOut) -> None:
        self.evaluators = [Evaluator(train, probe, 1, users, lists=False) for train, probe, users in splits]
        self.caches: list[Cache] = [{} for _ in splits]
        self.in_time = isinstance(splits[0].probe, Future)

    @classmethod
    def inside(
        cls, train: Dataset, cold: bool, seed: int, sample: int | None = None, cuts: int = CUTS
    ) -> "Validation":
        """On splits of ``train``: one, or up to three if it is so small that one would be noisy.

        Dated data is validated on its latest ``cuts``, since any one period has its own fashions.
        """
        train = known_part(train)
        check_number("seed", seed, 0, whole=True)
        # The seeds are spread out so that they do not repeat the draw that made ``train`` itself.
        seeds = np.random.SeedSequence(seed).generate_state(3).tolist()
        first = held_out(train, cold, seeds[0], sample)
        count = min(3, max(1, 1000 // len(train.users)))
        count = count if time_obstacle(train) else max(count, cuts)
        more = []
        for earlier, other in enumerate(seeds[1:count], 1):
            with contextlib.suppress(TooSmall):
                more.append(held_out(train, cold, other, sample, earlier=earlier))
        return cls(first, *more)

    @property
    def train(self) -> Dataset:
        """What the models learn from, in the first split."""
        return self.evaluators[0].train

    def per_user(self, model: Model) -> pd.Series:
        """The AP of each measured user of each split. ``model`` itself stays unfitted."""
        found = []
        for evaluator, cache in zip(self.evaluators, self.caches, strict=True):
            with caching(cache), searching():
                found.append(evaluator.evaluate(copy.copy(model).fit(evaluator.train)).per_user.ap)
        return pd.concat(found)

    def score(self, model: Model) -> float:
        return float(self.per_user(model).mean())
