"""Every model against its literal dense equation."""

import numpy as np
import pytest

import socialrec as sr
from socialrec.engine import inverse
from tests import reference
from tests.networks import awkward

SETTINGS = [
    *(sr.GRM(), sr.MD(), sr.HC(), sr.FriendsVote()),
    *sr.grid(sr.HHP, lam=[0, 0.3, 1]),
    *sr.grid(sr.PD, epsilon=[-0.8, 0, 0.5]),
    *sr.grid(sr.CosRAT, theta=[0, 0.7, 1.5]),
    *sr.grid(sr.SocMD, p=[0, 0.4, 1]),
    *sr.grid(sr.SMD, p=[0, 0.6, 1], steps=[1, 3]),
    *sr.grid(sr.RP3beta, alpha=[0, 0.7], beta=[0, 0.4]),
]
SOLVED = [
    *sr.grid(sr.EASE, l2=[0.5, 30]),
    *sr.grid(sr.RWR, theta1=[0, 0.5, 1], theta2=[0, 2], theta3=[0, 0.6]),
    *sr.grid(sr.SBLO, social=[0, 0.02], behavior=[0, 0.3]),
    *sr.grid(sr.BLO, behavior=[0.004, 2]),
    *(sr.WeightedSBLO(), sr.WeightedBLO(), sr.WeightedSBLO(social=0, popularity=0)),
    sr.WeightedSBLO(0.7, 0, 20, 0.6, 0.5, -0.2, 0, 0.4, -0.3),
]
SHAPES = [(0, 45, 60), (1, 70, 25), (2, 33, 33)]


def check(model, data):
    A, B = data.links.toarray(), data.interactions.toarray()
    expected = getattr(reference, type(model).__name__)(A, B, **model.parameters)
    np.testing.assert_allclose(model.fit(data).scores()[B == 0], expected[B == 0], rtol=0, atol=1e-9)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("model", SETTINGS + SOLVED, ids=repr)
def test_scores_follow_the_equation(model, shape):
    check(model, awkward(*shape))


@pytest.mark.parametrize("model", SETTINGS + SOLVED, ids=repr)
def test_without_any_link(model):
    check(model, awkward(3).without_links())


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("model", SOLVED, ids=repr)
def test_the_matrix_free_route_follows_the_equation(model, shape, monkeypatch):
    monkeypatch.setattr(inverse, "DENSE_BYTES", 0)
    monkeypatch.setattr(inverse.Inverse, "_invert", lambda self: pytest.fail("took the dense route"))
    check(model, awkward(*shape))
