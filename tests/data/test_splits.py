import numpy as np
import pandas as pd
import pytest

import socialrec as sr
from tests.networks import awkward, from_arrays


def test_a_split_is_a_partition_that_keeps_users_items_and_links():
    data = awkward(0)
    train, probe = sr.split(data, share=0.1)
    np.testing.assert_array_equal(
        (train.interactions + probe.interactions).toarray(), data.interactions.toarray()
    )
    assert train.interactions.nnz + probe.interactions.nnz == data.interactions.nnz
    for part in (train, probe):
        assert part.users.equals(data.users)
        assert part.items.equals(data.items)
        assert (part.links != data.links).nnz == 0


@pytest.mark.parametrize(("total", "held"), [(30, 3), (31, 4), (1, 1)])
def test_the_probe_is_rounded_up(total, held):
    assert sr.split(from_arrays(np.ones((1, total))))[1].interactions.nnz == held


def test_a_split_depends_on_the_seed_and_not_on_the_order_of_rows():
    pairs = awkward(1).pairs()
    first, shuffled = (sr.Dataset.from_frames(rows) for rows in (pairs, pairs.sample(frac=1, random_state=0)))
    assert sr.split(first, seed=3)[1].pairs().equals(sr.split(shuffled, seed=3)[1].pairs())
    assert not sr.split(first, seed=3)[1].pairs().equals(sr.split(first, seed=4)[1].pairs())


def test_cold_users_lose_their_whole_history():
    train, probe = sr.split_cold(from_arrays([[1, 0, 0], [1, 1, 0], [1, 1, 1]]), max_degree=2)
    assert train.user_degree.tolist() == [0, 0, 3]
    assert probe.user_degree.tolist() == [1, 2, 0]


def test_hold_out_takes_the_given_pairs():
    data = sr.Dataset.from_frames(pd.DataFrame([(1, "a"), (1, "b"), (2, "a")]))
    train, probe = sr.hold_out(data, pd.DataFrame([("1", "b"), ("1", "b")]))
    assert train.pairs().to_numpy().tolist() == [["1", "a"], ["2", "a"]]
    assert probe.pairs().to_numpy().tolist() == [["1", "b"]]
    with pytest.raises(ValueError, match="unknown item 'c'"):
        sr.hold_out(data, pd.DataFrame([(1, "c")]))


@pytest.mark.parametrize("share", [0, 1, 10, float("nan")])
def test_a_bad_share_is_refused(share):
    with pytest.raises(ValueError, match="share must be"):
        sr.split(awkward(0), share)
