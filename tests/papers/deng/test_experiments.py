"""Deng's experiments against dense, sorted answers."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import rankdata

import socialrec as sr
from socialrec.papers.deng import accuracy, newcomers, ranks
from socialrec.papers.deng.claims import Claim
from socialrec.papers.deng.protocol import bands, gain, grouped_split, thinned
from socialrec.papers.deng.variants import FriendsFirst, PopularTies
from tests import reference

DATA = sr.synthetic(users=90, items=220, picks=10, friends=6, seed=3)


def dense(data):
    return data.links.toarray(), data.interactions.toarray()


def placed(scores, train, probe, method="average"):
    """Each probe item's rank as a share of the candidates, by a full sort."""
    B, rows = train.interactions.toarray(), []
    for user, item in zip(*probe.interactions.nonzero(), strict=True):
        if B[user].any():
            unseen = np.flatnonzero(B[user] == 0)
            rank = rankdata(-scores[user, unseen].round(14), method)[unseen == item][0]
            rows.append((user, item, B[user].sum(), scores[user, item], rank, rank / len(unseen)))
    return pd.DataFrame(rows, columns=["user", "item", "degree", "score", "rank", "share"])


def by_user(items):
    return items.groupby("user").share.mean().mean()


def test_optima_hold_the_best_p_and_the_scores_under_both_readings():
    ps, runs = [0, 0.4, 0.8, 1], [sr.split(DATA, seed=run) for run in range(2)]
    items = {p: [placed(reference.SMD(*dense(t), p), t, probe) for t, probe in runs] for p in ps}
    found = accuracy.optima(DATA, ps=ps, runs=2, few=7)
    members = {
        "all": lambda rows: rows,
        "small": lambda rows: rows[rows.degree < 7],
        "small_full": lambda rows: rows[DATA.user_degree[rows.user] < 7],
        "5": lambda rows: rows[rows.degree == 5],
    }
    overall = min(ps, key=lambda p: sum(map(by_user, items[p])))
    for group, among in members.items():
        rows = found[found.group == group]
        users = pd.DataFrame({p: [by_user(among(run)) for run in items[p]] for p in ps})
        links = pd.DataFrame({p: [among(run).share.mean() for run in items[p]] for p in ps})
        assert set(rows.best_p) == {users.mean().idxmin()}
        assert rows.run_p.tolist() == users.idxmin(axis=1).tolist()
        expected = [
            users[1],
            users[users.mean().idxmin()],
            users[overall],
            links[1],
            links[links.mean().idxmin()],
        ]
        assert np.allclose(rows[["md", "smd", "shared", "link_md", "link_smd"]].T, expected)


def test_measure_gives_a_group_its_own_scores():
    train, probe = sr.split(DATA, seed=0)
    items = placed(reference.MD(*dense(train)), train, probe).query("degree < 7")
    [row] = accuracy.measure(DATA, models=[sr.MD()], runs=1, groups=["small"], few=7).itertuples()
    assert (row.ranking_score, row.per_link, row.users) == pytest.approx(
        (by_user(items), items.share.mean(), items.user.nunique())
    )


def test_each_probe_size_is_tuned_for_the_lowest_ranking_score():
    ps = [0, 0.5, 1]
    found = accuracy.tune_and_measure(DATA, grids=[sr.grid(sr.SMD, p=ps)], runs=1, shares=[0.1, 0.6])
    for share, score in zip(found.share, found.ranking_score, strict=True):
        train, probe = sr.split(DATA, share, seed=0)
        assert score == pytest.approx(
            min(by_user(placed(reference.SMD(*dense(train), p), train, probe)) for p in ps)
        )


def test_ties_follow_the_three_ways_to_rank_a_tie():
    train, probe = sr.split(DATA, seed=0)
    md, nudged = reference.MD(*dense(train)), reference.SMD(*dense(train), 1 - 1e-8)
    row = ranks.ties(DATA, p=0.5, runs=1).set_index("group").loc["all"]
    expected = [by_user(placed(md, train, probe, method)) for method in ("min", "average", "max")]
    assert expected[0] < expected[1] < expected[2]
    assert [row.md_first, row.md, row.md_last] == pytest.approx(expected)

    before, after = placed(md, train, probe), placed(nudged, train, probe)
    change = (after["rank"] - before["rank"]).groupby(before.user).sum()
    assert (row.gained, row.lost) == ((change < 0).sum(), (change > 0).sum())
    owned = train.item_degree[before["item"]] > 0
    assert not owned.all()
    assert row.nudged_owned == pytest.approx(by_user(after[owned]))


def test_depths_divide_the_ranking_score():
    train, probe = sr.split(DATA, seed=0)
    items = placed(reference.SBLO(*dense(train), 0.1, 0.1), train, probe)
    found = ranks.depths(DATA, models={"SBLO": sr.SBLO(0.1, 0.1)}, runs=1).set_index(["group", "depth"])
    assert found.cost["all", 220] == pytest.approx(by_user(items))
    assert found.found["all", 20] == pytest.approx(by_user(items.assign(share=items["rank"] <= 20)))
    negative = by_user(items.assign(share=items.share * (items.score < 0)))
    assert 0 < negative == pytest.approx(found.cost["negative", 220])


def test_the_variants_follow_their_equations():
    A, B = dense(DATA)
    assert np.allclose(FriendsFirst().fit(DATA).scores(), reference.by_rows(A) @ reference.by_rows(B))
    nudge = (PopularTies().fit(DATA).scores() - reference.MD(A, B)) * len(B) / 1e-8
    assert np.allclose(nudge, B.sum(axis=0), atol=1e-3)


def test_thinning_cuts_only_the_chosen_users_and_bars_what_it_cut():
    full = sr.synthetic(users=60, items=400, picks=150, seed=0)
    thin, users = thinned(full, 1 / 3, seed=0)
    chosen = full.users.isin(users)
    assert chosen.sum() == 20
    assert 1 <= thin.user_degree[chosen].min() < thin.user_degree[chosen].max() <= 35
    assert (thin.user_degree == full.user_degree)[~chosen].all()
    assert (thin.interactions + thin.excluded != full.interactions).nnz == 0
    assert grouped_split(full, 0, thin=1 / 3)[2]["all"].equals(users)


def test_new_users_are_those_below_the_threshold_and_errors_are_paired():
    found = newcomers.new_users(DATA, models=[sr.GRM(), sr.SMD()], below=4, runs=20)
    train, probe = sr.split_cold(DATA, max_degree=3)
    grm, smd = (sr.evaluate(m.fit(train), probe).per_user.ranking_score for m in (sr.GRM(), sr.SMD()))
    assert found.users.tolist() == [(DATA.user_degree < 4).sum()] * 2
    assert found.ranking_score_error[1] == pytest.approx(np.std(smd - grm, ddof=1) / len(smd) ** 0.5)


def test_the_example_list_names_as_many_friends_as_its_score_needs():
    # With ten items each, a friend's vote is worth 1 / (10 · friends).
    picks = np.random.default_rng(0).random(DATA.interactions.shape).argsort(axis=1) < 10
    even = replace(DATA, interactions=type(DATA.interactions)(picks.astype(float)))
    names = pd.DataFrame({"item": even.items, "name": even.items.str.upper()})
    listed = newcomers.one_list.__wrapped__((even, names), length=5).query("model == 'SMD'")
    assert np.allclose(listed.friends.str.split().str.len(), listed.score * 10 * listed.social_degree)
    assert listed["name"].str.startswith("I").all()
    assert not {"user", "item"} & set(listed)


def test_bands_include_their_top():
    assert bands(pd.Series([1, 2, 4, 5, 99]), [1, 4]).tolist() == ["1", "2–4", "2–4", "5+", "5+"]


@pytest.mark.parametrize(
    ("metric", "expected"), [("ranking_score", 20), ("popularity", 20), ("precision", -20)]
)
def test_a_gain_is_positive_in_the_better_direction(metric, expected):
    assert gain(pd.Series([4.0]), pd.Series([5.0]), metric)[0] == expected


@pytest.mark.parametrize(
    ("estimate", "above", "verdict"),
    [
        ((2, 1, 3), True, "holds"),
        ((2, 1, 3), False, "fails"),
        ((-2, -3, -1), False, "holds"),
        ((1, -1, 3), True, "unclear"),
        ((0, 0, 0), True, "fails"),
        ((2, np.nan, np.nan), True, "holds"),
        ((np.nan, np.nan, np.nan), False, "unclear"),
    ],
)
def test_a_verdict_goes_by_the_interval(estimate, above, verdict):
    assert Claim("", "", "", pd.Series(estimate, ["mean", "low", "high"]), above).verdict == verdict
