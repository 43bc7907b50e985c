import numpy as np
import pytest

import socialrec as sr
from tests.networks import from_arrays


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.9, 1])
@pytest.mark.parametrize("seed", range(3))
def test_degrees_stay_and_the_stated_share_moves(share, seed):
    data = sr.synthetic(seed=seed)
    rewired = sr.rewire(data, share, seed)
    before, after = data.links.toarray(), rewired.links.toarray()
    np.testing.assert_array_equal(after.sum(1), before.sum(1))
    np.testing.assert_array_equal(after, after.T)
    assert after.max() == 1
    assert not after.diagonal().any()
    assert rewired.moved == pytest.approx((before > after).sum() / before.sum())
    assert share <= rewired.moved < share + 4 / before.sum()
    assert rewired.interactions is data.interactions


def test_the_seed_decides_the_result():
    data = sr.synthetic()
    first, again, other = (sr.rewire(data, seed=seed).links for seed in (0, 0, 1))
    assert (first != again).nnz == 0
    assert (first != other).nnz > 0


def test_full_rewiring_removes_the_coupling_of_a_sparse_graph():
    first, second = sr.rewire(sr.synthetic(20_000, 100, coupling=1, picks=1, friends=4), 1).links.nonzero()
    assert (first % 8 == second % 8).mean() == pytest.approx(1 / 8, abs=0.01)


@pytest.mark.parametrize("A", [1 - np.eye(6), np.add.outer(*[np.arange(6) == 0] * 2) * (1 - np.eye(6))])
def test_a_clique_or_a_star_cannot_be_rewired(A):
    with pytest.raises(ValueError, match=r"cannot be rewired as far as share=0\.5.*after 0 of"):
        sr.rewire(from_arrays(np.eye(6), A))


def test_no_links():
    with pytest.raises(ValueError, match="no links"):
        sr.rewire(from_arrays(np.eye(3)))
