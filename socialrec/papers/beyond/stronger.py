"""WeightedSBLO taken apart and on a published split, and Auto against the simplest alternatives."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

import socialrec as sr
from socialrec import inference
from socialrec.data import catalog
from socialrec.data.dataset import Dataset, binary
from socialrec.data.splits import Split
from socialrec.models.base import Model
from socialrec.papers.beyond import fair
from socialrec.papers.runs import model_of
from socialrec.papers.store import stored
from socialrec.validation import held_out

FULL = "WeightedSBLO"
CHECKED = ("epinions", "lastfm")


def ablation(dataset: str) -> pd.DataFrame:
    """By group and knob: the change in AP when that one knob of the tuned WeightedSBLO is set to zero."""
    rows: list[fair.Row] = []
    for _, run, cold, setting in fair.as_rows(fair.choices(dataset).query("model == @FULL")):
        model = model_of(setting)
        rows.append((FULL, run, cold, setting))
        fixed = ("behavior", "item_power") if cold else ()
        knobs = [knob for knob in model.parameters if knob not in fixed]
        rows += [(knob, run, cold, repr(replace(model, **{knob: 0}))) for knob in knobs]
    scores = fair.indexed(fair.measured(dataset, settings=rows, others=[FULL]))
    return scores.loc[FULL, "ap"].drop(FULL, level="model")


def _on_test(split: Split, found: pd.DataFrame, **_: Any) -> pd.DataFrame:
    train, test = split
    results = [sr.evaluate(model_of(text).fit(train), test, 20, lists=False) for text in found.setting]
    return found.assign(**{key: [result.summary[key] for result in results] for key in ("ndcg", "recall")})


@stored(
    small={"trials": 5},
    load=lambda name, links: catalog.load_split(name),
    tiny=lambda: sr.split(fair.small_network()),
    recheck=_on_test,
)
def fixed_split(split: Split, models: Sequence[str], trials: int | None = None) -> pd.DataFrame:
    """NDCG@20 and recall@20 on a published test set, of models tuned inside its training set."""
    settings = [repr(sr.tune(getattr(sr, name), split[0], trials=trials)) for name in models]
    return _on_test(split, pd.DataFrame({"model": models, "setting": settings}))


def lastfm_split() -> pd.DataFrame:
    """The published split of Last.fm, by model."""
    return fixed_split("splits/lastfm", models=["GRM", "EASE", "SBLO", FULL]).set_index("model")


def _both_kinds(data: Dataset) -> tuple[Dataset, Dataset, dict[str, pd.Index]]:
    """One training set that lacks both some users' whole histories and a tenth of what remains."""
    rest, hidden, new = held_out(data, cold=True, seed=0)
    train, probe, old = held_out(rest, cold=False, seed=0)
    probe = replace(probe, interactions=probe.interactions + hidden.interactions)
    return train, probe, {"warm": old, "cold": new}


def _judge_auto(data: Dataset, found: pd.DataFrame) -> pd.DataFrame:
    train, probe, members = _both_kinds(data)

    @functools.cache
    def ap(setting: str, group: str) -> pd.Series:
        return sr.evaluate(model_of(setting).fit(train), probe, users=members[group], lists=False).per_user.ap

    rows = []
    for row in found.itertuples():
        values = pd.DataFrame({"auto": ap(row.choice, row.group), "rival": ap(row.setting, row.group)})
        resampled = inference.bootstrap(values)
        rows.append(
            {"users": len(values), "ap": values.auto.mean()}
            | inference.gain(values, resampled, "auto", "rival")
            | {"p": inference.paired_tests(values, resampled).p[0]}
        )
    return found.assign(**pd.DataFrame(rows))


@functools.lru_cache(maxsize=2)  # all networks share one miniature
def _auto_and_rivals(data: Dataset) -> pd.DataFrame:
    train = _both_kinds(data)[0]
    auto, rows = sr.Auto().fit(train), []
    for group, choice in {"warm": auto.warm, "cold": auto.cold}.items():
        rivals: dict[str, Model] = {
            "popularity": sr.GRM(),
            "SBLO": sr.SBLO(),
            "tuned SBLO": sr.tune(sr.SBLO, train, cold=group == "cold"),
        }
        rows += [
            {"group": group, "choice": repr(choice), "rival": name, "setting": repr(rival)}
            for name, rival in rivals.items()
        ]
    return _judge_auto(data, pd.DataFrame(rows))


@stored(tiny=fair.small_network, recheck=_judge_auto)
def auto_against_rivals(data: Dataset) -> pd.DataFrame:
    """For each kind of user and each rival: Auto's choice, its AP, and its gain with an uncorrected p."""
    return _auto_and_rivals(data)


def _at_most_two(data: Dataset) -> Dataset:
    """Each user keeps two of their items, at random, or their only one."""
    rows, columns = data.interactions.sorted_indices().nonzero()
    pairs = pd.DataFrame({"row": rows, "column": columns}).iloc[
        np.random.default_rng(0).permutation(len(rows))
    ]
    kept = pairs.groupby("row").head(2)
    return replace(data, interactions=binary(kept.row, kept.column, data.interactions.shape))


def synthetic_networks() -> dict[str, Dataset]:
    """Networks on which a social model could go wrong: friendship without meaning, and hardly any history."""
    networks = {}
    for label, coupling in {"coupled": 0.6, "uncoupled": 0.0}.items():
        networks[label] = sr.synthetic(1000, 800, coupling)
        networks[f"{label}, 1–2 items"] = _at_most_two(sr.synthetic(1500, 300, coupling, picks=2))
    return networks


def auto_check(datasets: Sequence[str] = CHECKED) -> pd.DataFrame:
    """:func:`auto_against_rivals` on the datasets and the synthetic networks, named in ``network``."""
    sources = {name: name for name in datasets} | synthetic_networks()
    frames = [auto_against_rivals(source).assign(network=name) for name, source in sources.items()]
    return pd.concat(frames, ignore_index=True)
