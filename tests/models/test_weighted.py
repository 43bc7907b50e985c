import weakref

import numpy as np

import socialrec as sr
from socialrec.engine.inverse import Inverse
from tests.networks import awkward


def test_plain_sblo_is_a_special_case_and_a_start_of_the_search():
    data, plain = awkward(0), sr.SBLO()
    expected = plain.fit(data).scores()
    np.testing.assert_allclose(sr.WeightedSBLO.like(plain, data).fit(data).scores(), expected, atol=1e-14)
    start = sr.WeightedSBLO.search_plan(data, cold=False)[0][-1]
    np.testing.assert_allclose(start.fit(data).scores(), expected, atol=5e-3 * expected.max())


def test_a_sweep_over_the_votes_inverts_once_and_changes_no_result(monkeypatch):
    train, probe = sr.split(awkward(1), 0.3)
    models = sr.grid(sr.WeightedSBLO, direct=[0, 2], vote_power=[0, 0.5], novelty=[0, 0.4])
    separate = [sr.evaluate(model.fit(train), probe).summary.ap for model in models]
    inverted, invert = [], Inverse._invert
    monkeypatch.setattr(Inverse, "_invert", lambda self: inverted.append(self) or invert(self))
    assert [trial.result.summary.ap for trial in sr.sweep(models, [(train, probe)])] == separate
    assert len(inverted) == 2


def test_the_inverse_is_freed_with_the_model():
    """A search makes dozens of them, and cannot wait for the garbage collector."""
    model = sr.WeightedSBLO().fit(sr.synthetic(50, 60))
    inverse = weakref.ref(model._scorer.equation.inverse)
    del model
    assert inverse() is None
