import numpy as np
import pandas as pd
import pytest

import socialrec as sr
from socialrec.papers import runs


@pytest.mark.parametrize("model", [sr.MD(), sr.SBLO(5.5e-5, 0), sr.PD(-0.35), sr.SMD(0.5, steps=3)], ids=repr)
def test_a_setting_reads_back_as_its_model(model):
    again = runs.model_of(repr(model))
    assert (type(again), again.parameters) == (type(model), model.parameters)


def test_the_best_setting_has_the_best_mean_not_the_best_run():
    frame = pd.DataFrame({"setting": ["HHP(lam=0.1)"] * 2 + ["HHP(lam=0.2)"] * 2, "ap": [9, 0, 5, 6]})
    assert runs.best(frame, "ap").lam == 0.2
    assert runs.best(frame, "ap", lowest=True).lam == 0.1


def test_the_interval_is_students():
    # The standard error of 1, 2, 3 is 1/√3, and t at two degrees of freedom is 4.303.
    half = 4.303 / np.sqrt(3)
    assert np.allclose(runs.interval(pd.Series([1, 2, 3])), [2, 2 - half, 2 + half], atol=1e-3)


def test_a_group_scores_as_if_evaluated_alone_and_an_empty_one_is_left_out():
    data = sr.synthetic(60, 90)
    splits = runs.random_splits(data, 2)
    frame = runs.tidy(sr.sweep([sr.MD()], splits, 5), lambda run: {"some": data.users[run::3], "none": []})
    assert frame.group.tolist() == ["some", "some"]
    train, probe = splits[1]
    alone = sr.evaluate(sr.MD().fit(train), probe, 5, users=data.users[1::3]).summary
    assert np.allclose(frame.loc[1, alone.index].astype(float), alone)
