from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import socialrec as sr
from socialrec.papers.lee.groups import Groups
from socialrec.papers.networks import census, friends, sample, weights
from socialrec.papers.networks.readings import ColumnRWR, MisprintedPD
from socialrec.papers.toy import toy
from tests import reference
from tests.networks import awkward


def dense(data):
    return data.links.toarray(), data.interactions.toarray()


def test_degrees_and_groups_of_the_toy():
    counts = census.degree_counts(toy()).query("kind == 'user'")
    assert dict(zip(counts.degree, counts["count"], strict=True)) == {0: 1, 2: 3, 3: 2, 4: 1}
    shares = census.group_shares(toy(), groups=Groups("full", inactive=2, active=4, cold=2), runs=2)
    assert shares.value.tolist() == pytest.approx([3 / 7, 4 / 7, 1 / 7, 1])


def test_pair_statistics_equal_a_loop_over_pairs():
    data = awkward(0)
    A, B = dense(data)
    pairs = pd.DataFrame(
        [(A[i, j], A[i] @ A[j], B[i] @ B[j]) for i, j in combinations(range(len(A)), 2)],
        columns=["linked", "common", "shared"],
    )
    strangers = friends.shared_items(data).query("pairs == 'all strangers'")
    assert np.allclose(strangers.share, pairs[pairs.linked == 0].shared.value_counts(True).sort_index())
    curve = friends.by_common_friends(data).query("network == 'real'").set_index("least").shared
    assert curve[0] == pytest.approx(pairs[pairs.common == 0].shared.mean())
    assert curve[2] == pytest.approx(pairs[pairs.common.between(2, 3)].shared.mean())


def test_the_toys_twelve_rates():
    # 1/2 1/2, 1/2 1/3, 1/2 1/3, 1/3 1/2, 2/3 1/2, and zero from i7 to each of two friends
    found = friends.rate_histogram(toy()).query("pairs == 'friends'")
    assert np.allclose(found.rate, [0, 0.34, 0.5, 0.68])
    assert np.allclose(12 * found.share, [2, 3, 6, 1])


def test_pruning_cascades_and_the_signature_sees_all_but_the_ids():
    ratings = pd.DataFrame({"user": [1, 1, 2, 2, 3, 3, 2], "item": [5, 6, 5, 6, 5, 7, 7], "stars": 4})
    trust = pd.DataFrame({"user": [1, 2, 3], "trusted": [2, 1, 1]})  # nobody trusts 3, and item 7 needs 3
    rounds = sample.sampling.__wrapped__((ratings, trust), least_trust=2, least_ratings=2)
    assert rounds.ratings.tolist() == [7, 5, 4]
    core = pd.DataFrame({"user": [20, 20, 10, 10], "item": [0, 1, 0, 1], "stars": 4})
    assert rounds.signature.iloc[-1] == sample.signature((core, 10 * trust[:2]))
    assert rounds.signature.iloc[-1] != sample.signature((core.assign(stars=[4, 4, 4, 3]), 10 * trust[:2]))


def test_the_printed_readings_equal_their_dense_equations():
    data = awkward(1)
    (A, B), power = dense(data), reference.power
    walk = 0.6 * np.linalg.inv(np.eye(len(A)) - 0.4 * reference.by_rows(A))
    cosine = B @ B.T * power(np.outer(B.sum(1), B.sum(1)), -0.5)
    assert np.allclose(ColumnRWR(1, 2, 0.4).fit(data).scores(), (walk.T * cosine**2) @ B)
    votes = B * power(B.sum(0), -0.5) * power(A @ power(B.sum(1), -0.5), -1)[:, None]
    assert np.allclose(MisprintedPD(-0.5).fit(data).scores(), (B * power(B.sum(0), -1)) @ B.T @ votes)


def test_friends_weights_and_hits_equal_the_dense_fit():
    data = sr.synthetic(60, 80)
    train, probe = sr.split(data, seed=0)
    A, B = dense(train)
    G = 0.01 * A @ A.T + 0.02 * B @ B.T
    S, linked = G @ np.linalg.inv(np.eye(60) + G), (A > 0) & B.any(axis=1)[:, None]
    row = weights.pair_weights(data, model=sr.SBLO(0.01, 0.02)).query("view == 'all'").iloc[0]
    assert row.weight == pytest.approx(S[linked].mean())
    assert row.hits == pytest.approx((probe.interactions @ B.T)[linked].mean())
    assert row.offered == pytest.approx(((1 - B) @ B.T)[linked].mean())
