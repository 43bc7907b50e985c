"""One split of Epinions for each of the papers' models, from the raw files, against the book's stored row."""

import functools

import numpy as np
import pytest

import socialrec as sr
from socialrec.papers.deng.protocol import LENGTH as DENG_LENGTH
from socialrec.papers.deng.study import Study
from socialrec.papers.lee import cold, randomization, users
from socialrec.papers.lee.experiments import LENGTH
from socialrec.papers.records import TOLERANCE
from socialrec.papers.runs import model_of

RUN = 3  # one that no search has seen
load = functools.cache(sr.load)


def assert_recomputes(rows, train, probe, k, who=None):
    [(_, row)] = rows.iterrows()
    fresh = sr.evaluate(model_of(row.setting).fit(train), probe, k, users=who).summary
    keys = ["ap", "paper_aupr", "precision", "recall", "hamming", "popularity", "users"]
    np.testing.assert_allclose(fresh[keys], row[keys].astype(float), **TOLERANCE)


def assert_recomputes_run(frame, data, k):
    train, probe = sr.split(data, seed=RUN)
    rows = frame[(frame.run == RUN) & (frame.group == "all")]
    assert_recomputes(rows, train, probe, k, train.users[train.user_degree > 0])


@pytest.mark.parametrize("model", [*users.MODELS, sr.BLO], ids=lambda model: model.__name__)
def test_one_split_of_lees_table_2(real, model):
    dataset = real("epinions")
    frame = users.tuned(dataset, model, runs=randomization.RUNS if model is sr.BLO else users.RUNS)
    assert_recomputes_run(frame[frame.tuned_for == "all"], load(dataset), LENGTH)


def test_one_split_of_lees_table_5_for_grm(real):
    dataset = real("epinions")
    assert_recomputes(cold.search(dataset, sr.GRM), *sr.split_cold(load(dataset), 13), LENGTH)


@pytest.mark.parametrize("model", ["HC", "SMD"])
def test_one_split_of_dengs_table_2(real, model):
    dataset = real("epinions")
    frame = Study(dataset).table
    assert_recomputes_run(frame[frame.model == model], load(dataset), DENG_LENGTH)
