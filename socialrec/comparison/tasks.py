"""One unit of a comparison: tune one model inside one run's training data, then measure it on the probe."""

import copy
from typing import NamedTuple

import pandas as pd

from socialrec.comparison.link_use import uses_links
from socialrec.data.dataset import Dataset
from socialrec.data.rewiring import rewire
from socialrec.data.time_split import known_part
from socialrec.evaluation.cutoffs import K, cutoffs
from socialrec.evaluation.evaluate import evaluate
from socialrec.models import Model
from socialrec.selection.coordinate_search import Choice
from socialrec.selection.tune import search
from socialrec.selection.validation import LARGE, Validation, held_out, quick_sample

QUICK_TRIALS = 14

ModelOrClass = type[Model] | Model  # a class is tuned, and a model is taken as it is


class Task(NamedTuple):
    """One model on one run's split, for one kind of user."""

    name: str
    model: ModelOrClass
    run: int
    cold: bool


class Setup(NamedTuple):
    """What all tasks share. Run r splits with ``seed + r``, or r cuts earlier in time, or by ``probe``."""

    data: Dataset
    seed: int = 0
    k: K = 50
    trials: int | None = None
    sample: int | None = None
    probe: Dataset | None = None

    def split(self, cold: bool, run: int) -> tuple[Dataset, Dataset, pd.Index | None]:
        """A run's training set, its probe set, and the users to measure if not all."""
        if self.probe is not None:
            return self.data, self.probe, None
        return held_out(self.data, cold, self.seed + run, self.sample, earlier=run)


class Outcome(NamedTuple):
    """What a task chose on validation data, and how each user then fared on the probe."""

    task: Task
    choice: Choice
    per_user: pd.DataFrame


def choose(setup: Setup, task: Task) -> Choice:
    """Tune a model class inside the run's training data, or score a given model there."""
    seed = setup.seed + task.run
    train, _, _ = setup.split(task.cold, task.run)
    train, trials = known_part(train), setup.trials
    if len(train.users) > LARGE:
        trials = trials or QUICK_TRIALS
    sample = quick_sample(train) if setup.sample is None else setup.sample
    validation = Validation.inside(train, task.cold, seed, sample)
    model = task.model if isinstance(task.model, Model) else task.model()
    # With neither links nor times, no setting has anything to tell a user who has no items.
    blind = task.cold and setup.data.events is None and not uses_links(model, setup.data)
    if isinstance(task.model, Model) or blind:
        return Choice(model, validation.score(model))
    return search(task.model, validation, seed, cold=task.cold, trials=trials)


def measure(setup: Setup, task: Task, choice: Choice, rewired: float = 0) -> Outcome:
    """Fit the choice on the run's training data, perhaps with a share of its links moved, and evaluate it."""
    train, probe, users = setup.split(task.cold, task.run)
    if rewired:
        train = rewire(train, rewired, setup.seed + task.run)
    result = evaluate(copy.copy(choice.model).fit(train), probe, setup.k, users, lists=False)
    metrics = ["ap", *(metric + at for metric in ("ndcg", "recall") for at in cutoffs(setup.k))]
    return Outcome(task, choice, result.per_user[metrics].assign(unscored=result.unscored))


def tune_and_measure(setup: Setup, task: Task) -> Outcome:
    return measure(setup, task, choose(setup, task))
