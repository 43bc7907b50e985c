"""The dense inverse, against NumPy and the papers' equations."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

import socialrec as sr
from socialrec.engine import inverse, systems
from tests import reference


@pytest.fixture(scope="module")
def data():
    return sr.synthetic(1100, 1300, picks=8, friends=6)


def ridge(data):
    A, B = data.links, data.interactions
    system = systems.Regularised([(0.01, A), (0.02, B)], A.shape[0])
    return system, np.eye(A.shape[0]) + (0.01 * A @ A.T + 0.02 * B @ B.T).toarray()


def walk(data):
    A = data.links.toarray()
    root = np.sqrt(np.maximum(A.sum(axis=1), 1))
    return systems.Walk(data.links, 0.9), np.eye(len(A)) - 0.9 * A / np.outer(root, root)


@pytest.mark.parametrize("build", [ridge, walk])
def test_the_rows_are_those_of_the_inverse(build):
    system, matrix = build(sr.synthetic(300, 400, picks=4, friends=3))
    np.testing.assert_allclose(system.rows(np.arange(300)), np.linalg.inv(matrix), atol=1e-13, rtol=0)


@pytest.mark.parametrize("model", [sr.SBLO(), sr.EASE(), sr.RWR()], ids=repr)
def test_a_sparse_network_gets_the_scores_of_the_equations(model, data):
    A, B = data.links.toarray(), data.interactions.toarray()
    expected = getattr(reference, type(model).__name__)(A, B, **model.parameters)
    np.testing.assert_allclose(model.fit(data).scores()[B == 0], expected[B == 0], atol=1e-12, rtol=1e-9)


@pytest.mark.parametrize("shape", [(300, 400), (400, 300)])
def test_only_a_search_inverts_in_float32(shape, monkeypatch):
    monkeypatch.setattr(inverse, "SINGLE", 100)
    data = sr.synthetic(*shape)
    expected = reference.BLO(None, data.interactions.toarray(), 0.004)
    with inverse.searching():
        rough = sr.BLO(0.004).fit(data).scores()
    assert 1e-10 < np.abs(rough - expected).max() < 1e-5
    np.testing.assert_allclose(sr.BLO(0.004).fit(data).scores(), expected, atol=1e-12, rtol=0)


def test_the_inverse_on_the_side_of_the_items():
    data = sr.synthetic(1200, 1000, picks=8)
    expected = reference.BLO(None, data.interactions.toarray(), 0.004)
    np.testing.assert_allclose(sr.BLO(0.004).fit(data).scores(), expected, atol=1e-12, rtol=0)


def test_users_who_share_no_item():
    ids = [f"{number:04}" for number in range(1000)]
    own = sr.Dataset.from_frames(pd.DataFrame({"user": ids, "item": ids}))
    np.testing.assert_allclose(sr.BLO(1).fit(own).scores(), np.eye(1000) / 2, atol=1e-15)


@pytest.mark.parametrize("condition", [200, 1e3, 1e5, 1e7])
def test_many_like_users_cost_no_more_digits_than_the_condition_number_does(condition):
    """Ten kinds of user leave a 10 × 10 system to check against."""
    kinds, kind_of = sr.synthetic(10, 300).interactions, np.arange(1200) % 10
    gram = (kinds @ kinds.T).toarray()
    weight = condition / (120 * np.linalg.eigvalsh(gram).max())
    expected = np.linalg.solve(np.eye(10) + 120 * weight * gram, weight * gram)[:, kind_of]
    found = np.eye(10, 1200) - systems.Regularised([(weight, kinds[kind_of])], 1200).rows(np.arange(10))
    np.testing.assert_allclose(found, expected, atol=1e-16 * max(condition, 100), rtol=0)


def test_inverting_needs_little_more_memory_than_the_inverse(monkeypatch):
    monkeypatch.setenv("SOCIALREC_THREADS", "2")
    data = sr.synthetic(2000, 2500, picks=8, friends=6)
    sr.SBLO().fit(data).scores(data.users[0])  # compiles
    tracemalloc.start()
    sr.SBLO().fit(data).scores(data.users[0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.35 * 8 * 2000**2
