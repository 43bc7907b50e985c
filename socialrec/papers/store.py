"""Replay an experiment's stored result when nothing has changed, and compute it otherwise.

Three environment variables alter that:

``SOCIALREC_RECOMPUTE=1``
    Compute every result from the raw files, fail where it differs from the stored one, and return the
    stored one.
``SOCIALREC_STORE=1``
    Write what is computed to ``data/results`` instead of the user's cache; with ``SOCIALREC_RECOMPUTE=1``,
    replace what is there. Only ``make reproduce`` sets it.
``SOCIALREC_LEDGER=folder``
    Note there what became of each result, so that one run recomputes it once. The tests set it. Unless
    results are being stored, a missing or outdated one is then a failure.
"""

import functools
import inspect
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import pooch

from socialrec.data import catalog
from socialrec.data.dataset import Dataset
from socialrec.data.download import data_folder
from socialrec.data.generator import synthetic
from socialrec.data.sources import SOURCES
from socialrec.papers.records import Record, as_stored, difference, digest, fingerprint, plain

ROOT = Path(__file__).parents[2]
RESULTS = ROOT / "data" / "results"

Experiment = Callable[..., pd.DataFrame]


class StaleResult(RuntimeError):
    """A stored result is not what the code and the data give."""


@functools.cache
def tiny_network() -> Dataset:
    """The built-in network on which each experiment is run in miniature, to see if its code has changed."""
    return synthetic(users=120, items=200, coupling=0.7, seed=0, picks=28, friends=10, communities=4)


def _is_set(name: str) -> bool:
    return os.environ.get(f"SOCIALREC_{name}") == "1"


@functools.lru_cache(maxsize=4)
def _loaded(load: Callable[..., Any], name: str, links: bool, folder: Path) -> tuple[Any, str]:
    data = load(name, links)
    return data, fingerprint(data)


@dataclass(frozen=True)
class _Call:
    """One experiment with its data and its arguments."""

    function: Experiment
    source: str | Dataset
    links: bool
    arguments: dict[str, Any]
    small: dict[str, Any]
    load: Callable[..., Any]
    tiny: Callable[[], Any]
    recheck: Callable[..., pd.DataFrame] | None

    @functools.cached_property
    def settings(self) -> dict[str, Any]:
        if isinstance(self.source, Dataset):
            return {"dataset": "given", "files": [self.data[1]], "arguments": plain(self.arguments)}
        files = [remote.check for remote in catalog.remotes(self.source, SOURCES, self.links)]
        return {"dataset": self.source, "files": files, "arguments": plain(self.arguments)}

    @property
    def name(self) -> str:
        module = self.function.__module__.removeprefix("socialrec.papers.").replace(".", "-")
        dataset = self.settings["dataset"].replace("/", "-")
        return f"{module}/{self.function.__name__}-{dataset}-{digest(json.dumps(self.settings))[:8]}"

    @functools.cached_property
    def data(self) -> tuple[Any, str]:
        """The data and its fingerprint."""
        if isinstance(self.source, Dataset):
            data = self.source if self.links else self.source.without_links()
            return data, fingerprint(data)
        return _loaded(self.load, self.source, self.links, data_folder())

    @functools.cached_property
    def miniature(self) -> pd.DataFrame:
        cut = {
            key: value(self.arguments[key]) if callable(value) else value for key, value in self.small.items()
        }
        return as_stored(self.function(self.tiny(), **self.arguments | cut))

    def objection(self, record: Record | None) -> str | None:
        """Why ``record`` does not answer this call, if it does not."""
        if record is None:
            return "it is not stored, or its file was edited"
        at_hand = isinstance(self.source, Dataset) or catalog.at_hand(self.source, self.links)
        if at_hand and record.data != self.data[1]:
            return "the data has changed"
        change = difference(record.miniature, self.miniature)
        return change and f"the code has changed: on the tiny network, {change}"

    def compute(self) -> Record:
        miniature = self.miniature  # first, so that a fault shows before the long run
        return Record(
            as_stored(self.function(self.data[0], **self.arguments)), self.settings, self.data[1], miniature
        )

    def verify(self, record: Record) -> None:
        if self.recheck:
            fresh = as_stored(self.recheck(self.data[0], record.result.copy(), **self.arguments))
        else:
            fresh = self.compute().result
        if change := difference(record.result, fresh):
            raise StaleResult(f"{self.name} differs when recomputed: {change}")

    def answer(self) -> pd.DataFrame:
        ledger = os.environ.get("SOCIALREC_LEDGER")
        entry = Path(ledger) / self.name.replace("/", "+") if ledger else None
        done = entry is not None and entry.exists() and entry.read_text() == "recomputed"
        recompute, store = _is_set("RECOMPUTE") and not done, _is_set("STORE")

        record = Record.read(RESULTS / self.name)
        objection = self.objection(record)
        if store and (objection or recompute):
            record, done = self.compute(), True
            record.write(RESULTS / self.name)
        elif objection and (recompute or ledger):
            raise StaleResult(f"{self.name} cannot be replayed: {objection}. Run `make reproduce`.")
        elif record is None or objection:
            record = self._from_user_cache()
        elif recompute:
            self.verify(record)
            done = True
        if entry:
            entry.write_text("recomputed" if done else "replayed")
        return record.result

    def _from_user_cache(self) -> Record:
        stem = pooch.os_cache("socialrec") / "results" / self.name
        record = Record.read(stem)
        if record is None or self.objection(record):
            record = self.compute()
            record.write(stem)
        return record


def stored(
    *,
    small: dict[str, Any] | None = None,
    load: Callable[[str, bool], Any] = catalog.load,
    tiny: Callable[[], Any] = tiny_network,
    recheck: Callable[..., pd.DataFrame] | None = None,
) -> Callable[[Experiment], Experiment]:
    """Make ``function(data, **arguments)``, which returns a tidy frame, into a stored experiment.

    It is then called as ``function(source, links=True, **arguments)``, where the source is a dataset's name
    or a ``Dataset``. Whatever differs between datasets must come in through the arguments.

    Parameters
    ----------
    small : dict
        Arguments to replace in the miniature run: values, or functions of the full value.
    load, tiny : callable
        For an experiment that needs more than ``load(name, links)`` gives: how to get its data, and a tiny
        stand-in. The data may be a dataset, a frame, or a tuple of those.
    recheck : callable
        For an adaptive search: ``recheck(data, stored_frame, **arguments)`` scores the stored choices again
        and returns the frame with the fresh scores, so that the search itself is not repeated.
    """

    def decorate(function: Experiment) -> Experiment:
        @functools.wraps(function)
        def experiment(source: str | Dataset, *, links: bool = True, **arguments: Any) -> pd.DataFrame:
            bound = inspect.signature(function).bind(None, **arguments)
            bound.apply_defaults()
            complete = dict(list(bound.arguments.items())[1:])
            return _Call(function, source, links, complete, small or {}, load, tiny, recheck).answer()

        return experiment

    return decorate
