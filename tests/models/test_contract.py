"""What every model promises."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import socialrec as sr
from socialrec.models import DATED, MODELS
from socialrec.selection import ranker
from socialrec.selection.names import NAMED
from socialrec.selection.ranges import search_ranges
from tests.networks import CommonFriends, Given, LiteralHHP, awkward, dated, from_arrays

every_model = pytest.mark.parametrize("kind", [*MODELS.values(), LiteralHHP])
FOLDING_IN = [*NAMED.values(), sr.Switch, sr.Auto, CommonFriends]


@cache
def fitted(kind):
    with patch.object(ranker, "FEWEST_HITS", 5):  # or a Ranker would learn nothing from so few users
        return kind().fit(dated(awkward(5)) if kind in DATED.values() else awkward(5))


folding_in = pytest.mark.parametrize("kind", FOLDING_IN)
serving = pytest.mark.parametrize("kind", [*FOLDING_IN, LiteralHHP])
LIKES, FRIENDS = ["i010", "i020", "i031"], ["u011", "u030"]


@every_model
def test_lists_are_the_unseen_items_by_score_then_degree_then_id(kind):
    data = awkward(0)
    excluded = (np.random.default_rng(0).random(data.interactions.shape) < 0.1) & (
        data.interactions.toarray() == 0
    )
    model = kind().fit(replace(data, excluded=csr_array(excluded.astype(float))))
    scores, lists = model.scores(), model.recommend(k=7)
    known = data.interactions.toarray() + excluded
    for row, user in enumerate(data.users):
        order = sorted(
            np.flatnonzero(known[row] == 0),
            key=lambda i: (-float(f"{scores[row, i]:.10e}"), -data.item_degree[i], i),
        )
        own = lists[lists.user == user]
        assert own.item.tolist() == data.items[order[:7]].tolist()
        assert own["rank"].tolist() == [1, 2, 3, 4, 5, 6, 7]
        np.testing.assert_array_equal(own.score, scores[row, order[:7]])


@pytest.mark.parametrize("kind", MODELS.values())
def test_contributions_sum_to_the_score(kind):
    data = awkward(1)
    model = kind().fit(data)
    for user, _, item, score in model.recommend(["u000", "u005", "u020"], k=2).itertuples(index=False):
        why = model.explain(user, item)
        assert list(why.columns) == ["user", "friend", "contribution"]
        assert why.contribution.sum() == pytest.approx(score, abs=1e-12)
        assert why.friend.tolist() == [
            bool(data.links[data.rows(user)[0], row]) for row in data.rows(why.user)
        ]


@every_model
def test_a_user_about_whom_nothing_is_known_gets_the_popular_items(kind):
    data = awkward(2)
    popular = data.items[np.argsort(-data.item_degree, kind="stable")[:5]]
    assert kind().fit(data).recommend("u002", k=5).item.tolist() == popular.tolist()


@every_model
def test_some_users_score_as_they_do_among_all(kind):
    model = kind().fit(awkward(3))
    np.testing.assert_allclose(
        model.scores(["u040", "u001", "u040"]), model.scores()[[40, 1, 40]], atol=1e-14
    )


@every_model
def test_a_fitted_model_survives_pickling(kind):
    model = kind().fit(awkward(4))
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(model)).recommend(), model.recommend())


@serving
def test_a_filtered_list_is_the_top_of_the_allowed_items(kind):
    model = fitted(kind)
    stock = model.train.items[::3]
    whole = model.recommend(k=60)
    expected = whole[whole.item.isin(stock)].groupby("user").head(5).reset_index(drop=True)
    with pytest.warns(UserWarning, match="items: skipped 'just in'"):
        lists = model.recommend(k=5, items=[*stock, "just in"])
    pd.testing.assert_frame_equal(lists, expected.assign(rank=np.tile([1, 2, 3, 4, 5], 45)))
    assert model.recommend(items=[]).shape == (0, 4)


@folding_in
@pytest.mark.parametrize(("likes", "friends"), [(LIKES, FRIENDS), (LIKES, []), ([], FRIENDS)])
def test_a_newcomer_gets_the_other_items_in_order(kind, likes, friends):
    model = fitted(kind)
    whole = model.recommend_new(likes, friends, k=100)
    assert list(whole.columns) == ["rank", "item", "score"]
    assert sorted(whole.item) == sorted(set(model.train.items) - set(likes))
    assert whole["rank"].tolist() == list(range(1, len(whole) + 1))
    assert whole.score.round(10).is_monotonic_decreasing

    stock = [*model.train.items[::3], *likes]
    with pytest.warns(UserWarning, match="skipped") as caught:
        few = model.recommend_new([*likes, *likes, "x"], [*friends, "y"], k=5, items=[*stock, "z"])
    assert [str(each.message).split(",")[0] for each in caught] == [
        "likes: skipped 'x'",
        "friends: skipped 'y'",
        "items: skipped 'z'",
    ]
    assert few.item.tolist() == whole.item[whole.item.isin(stock)].tolist()[:5]


@pytest.mark.parametrize("kind", [kind for kind in [*FOLDING_IN, LiteralHHP] if kind is not sr.Ranker])
def test_where_there_are_times_a_newcomer_with_nothing_gets_the_trending_items(kind):
    data = dated(awkward(5))
    model = kind().fit(data)
    chosen = model.cold if kind is sr.Auto else model
    half_life = getattr(chosen, "trend_half_life", getattr(chosen, "half_life", 30))
    weight = 0.5 ** ((data.times.max() - data.times) / pd.Timedelta(days=half_life))
    trend = data.pairs().assign(weight=weight).groupby("item").weight.sum().nlargest(5)
    pd.testing.assert_series_equal(model.recommend_new(k=5).set_index("item").score, trend, check_names=False)


@pytest.mark.parametrize("kind", [*MODELS.values(), sr.Switch, sr.Auto, CommonFriends, LiteralHHP])
def test_a_newcomer_with_neither_likes_nor_friends_gets_the_popular_items(kind):
    data = fitted(kind).train
    popular = data.items[np.argsort(-data.item_degree, kind="stable")[:5]]
    assert fitted(kind).recommend_new(k=5).item.tolist() == popular.tolist()


@folding_in
def test_newcomers_change_nothing_and_may_come_at_once(kind):
    alone = fitted(kind)
    before, asked = alone.recommend(), [(f"i{n:03}", f"u{n:03}") for n in range(8, 24)]
    fresh = pickle.loads(pickle.dumps(alone))  # the threads meet in whatever is prepared on first use
    with ThreadPoolExecutor(8) as pool:
        for found, each in zip(pool.map(lambda each: fresh.recommend_new(*each), asked), asked, strict=True):
            pd.testing.assert_frame_equal(found, alone.recommend_new(*each))
    pd.testing.assert_frame_equal(fresh.recommend(), before)


@pytest.mark.parametrize("kind", [kind for kind in FOLDING_IN if kind is not CommonFriends])
def test_a_newcomer_costs_no_fit(kind, monkeypatch):
    model = fitted(kind)
    monkeypatch.setattr(sr.Equation, "__init__", lambda *_, **__: pytest.fail("stated an equation"))
    model.recommend_new(LIKES, FRIENDS), model.recommend_new(friends=FRIENDS), model.similar_items("i010")


@serving
def test_similar_items_are_of_the_same_planted_community(kind):
    data = sr.synthetic(90, 120, coupling=0.9)
    model = kind().fit(dated(data) if kind in DATED.values() else data)
    shares = []
    for item in data.items[np.argsort(-data.item_degree)[:20]]:
        similar = model.similar_items(item, k=3)
        assert similar["rank"].tolist() == [1, 2, 3]
        assert item not in set(similar.item)
        shares.append((similar.item.str[1:].astype(int) % 8 == int(item[1:]) % 8).mean())
    assert np.mean(shares) > 2 / 8


@serving
def test_a_saved_model_gives_the_same_lists(kind, tmp_path):
    model = fitted(kind)
    model.save(tmp_path / "m")
    loaded = sr.load_model(tmp_path / "m", models=[CommonFriends, LiteralHHP])
    assert (type(loaded), repr(loaded)) == (kind, repr(model))
    asks = [lambda m: m.recommend("u020"), lambda m: m.similar_items("i010"), lambda m: m.recommend()]
    if kind in FOLDING_IN:
        asks = [lambda m: m.recommend_new(LIKES, FRIENDS), lambda m: m.recommend_new([], FRIENDS), *asks]
    for ask in asks:
        pd.testing.assert_frame_equal(ask(loaded), ask(model), rtol=1e-9)


@pytest.mark.parametrize("kind", [kind for kind in MODELS.values() if kind not in (sr.GRM, sr.HC)])
def test_planted_communities_are_recovered(kind):
    lists = kind().fit(sr.synthetic(300, 400, coupling=0.9)).recommend(k=10)
    own_community = lists.user.str[1:].astype(int) % 8 == lists.item.str[1:].astype(int) % 8
    assert own_community.mean() > 2 / 8


def test_a_list_is_short_when_candidates_run_out():
    lists = sr.MD().fit(from_arrays([[1, 1, 0], [1, 1, 1]])).recommend(k=50)
    assert lists[["user", "item"]].to_numpy().tolist() == [["u000", "i002"]]


def test_a_seen_item_is_not_listed_when_all_scores_are_negative():
    model = Given([[-1, -3, -2]]).fit(from_arrays([[1, 0, 0]]))
    assert model.recommend().item.tolist() == ["i002", "i001"]


def test_the_order_of_a_sum_decides_nothing():
    data = from_arrays([[0, 0, 0], [0, 1, 0]])
    model = Given([[0.1 + 0.2, 0.3, 0.3 + 1e-9], [0, 0, 0]]).fit(data)
    assert model.recommend("u000").item.tolist() == ["i002", "i001", "i000"]


def test_no_users_give_an_empty_frame():
    assert sr.SBLO().fit(awkward(0)).recommend([]).shape == (0, 4)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: sr.SMD(p=2), "SMD's p must be a finite number from 0 to 1, not 2"),
        (lambda: sr.SBLO(social=-1), "SBLO's social"),
        (lambda: sr.HHP(float("nan")), "HHP's lam .* not nan"),
        (lambda: sr.SMD(steps=1.5), "steps must be a whole number"),
        (lambda: sr.PD("high"), "PD's epsilon"),
        (lambda: sr.MD().recommend(), r"MD\(\) is not fitted"),
        (lambda: sr.MD().fit(awkward(0)).recommend("nobody"), "unknown user 'nobody'"),
        (lambda: sr.MD().fit(awkward(0)).explain("u001", "nothing"), "unknown item 'nothing'"),
        (lambda: sr.MD().fit(awkward(0)).recommend(k=0), "k must be"),
        (lambda: sr.MD().recommend_new(), r"MD\(\) is not fitted"),
        (lambda: sr.Auto().save("unwritten"), "is not fitted"),
        (lambda: fitted(sr.MD).recommend_new(LIKES, k=0), "k must be"),
        (lambda: fitted(sr.MD).similar_items("nothing"), "unknown item 'nothing'"),
        (lambda: fitted(LiteralHHP).recommend_new(LIKES), "cannot score a newcomer.*a predictor"),
        (lambda: Given(np.ones((45, 60))).fit(awkward(0)).recommend_new(LIKES), "newcomer.*not a rescaled B"),
        (lambda: Given([[np.nan]]).fit(from_arrays([[0]])), "not finite"),
    ],
)
def test_errors_name_the_cause(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_changing_a_parameter_discards_the_fit():
    model = sr.HHP().fit(awkward(0))
    model.lam = 0.9
    with pytest.raises(ValueError, match="not fitted"):
        model.scores()


def test_a_subclass_keeps_the_limits_that_it_inherits_or_declares():
    class Warmer(sr.HHP):
        lam: float = 0.9

    @dataclass
    class Decorated(sr.Model):
        lam: float = sr.parameter(0.5, 0, 1, search=(0, 1))

    for kind in (Warmer, Decorated):
        assert list(search_ranges(kind)) == ["lam"]
        with pytest.raises(ValueError, match="lam must be"):
            kind(lam=7)
    with pytest.raises(TypeError, match="lam needs its type"):
        type("Untyped", (sr.HHP,), {"lam": 0.9})


@pytest.mark.parametrize(
    ("equation", "message"),
    [
        (lambda A, B: sr.Equation(sr.overlap(B, A), B), "same columns"),
        (lambda A, B: sr.Equation(lambda users: A, B), r"weights have shape \(45, 45\)"),
        (lambda A, B: sr.Equation(sr.overlap(A, A), A), "but the data has 60 items"),
    ],
)
def test_an_equation_of_the_wrong_shape_is_refused(equation, message):
    class Slip(sr.Model):
        def equation(self, data):
            return equation(data.links, data.interactions)

    with pytest.raises(ValueError, match=message):
        Slip().fit(awkward(0)).recommend()


def test_scale_takes_a_transpose():
    B = from_arrays([[1, 1, 0], [0, 1, 1]]).interactions
    assert sr.scale(B.T, rows=-1).toarray().tolist() == [[1, 0], [0.5, 0.5], [0, 1]]
