"""What is particular to the learned ranking. The contract tests cover what it shares with every model."""

import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

import socialrec as sr
from socialrec.selection import examples
from socialrec.selection.learner import CONTEXT, Learner
from tests import reference
from tests.networks import CommonFriends, LiteralHHP, from_arrays

DATA = sr.hide_users(sr.synthetic(400, 500, coupling=0.8), ["u001", "u002"])[0]


@pytest.fixture(scope="module")
def ranker():
    return sr.Ranker(base=sr.SBLO()).fit(DATA)


def test_the_features_are_those_of_the_dense_equations(ranker):
    A, B, row = DATA.links.toarray(), DATA.interactions.toarray(), 7
    k_user, k_item = np.maximum(B.sum(axis=1), 1), B.sum(axis=0)
    G = 0.001 * A @ A.T + 0.004 * B @ B.T
    S = (G @ np.linalg.inv(np.eye(len(G)) + G))[row]
    root = np.sqrt(k_item + 5)
    V = np.linalg.svd(B / np.sqrt(B.sum(axis=1) + 5)[:, None] / root)[2]
    opinions = {
        "base": S @ B,
        "friends' vote": A[row] / np.sqrt(k_user) @ B,
        "most alike users": np.maximum(S, 0) ** 2 @ B,
        "choosy users": S / k_user @ B,
        "diffusion": reference.RP3beta(A, B, 0.6, 0.4)[row],
        "friends of friends": reference.SocMD(A, B, 0)[row],
        "broad tastes": B[row] / root @ V[:16].T @ V[:16] * root,
        "popularity": k_item,
    }
    found = ranker.features("u007")
    listed = DATA.items.get_indexer(found.index)
    for name, scores in opinions.items():
        expected = np.arcsinh(3 * scores[listed] / np.abs(scores[listed]).mean())
        np.testing.assert_allclose(found[name], expected, atol=1e-3, err_msg=name)
    np.testing.assert_allclose(np.expm1(found["friends who have it"]), (A @ B)[row, listed])
    best = ranker.fitted_base.recommend("u007", k=100)
    np.testing.assert_allclose(np.exp(found["base rank"][best["item"]]), best["rank"])


@pytest.mark.parametrize("user", ["u007", "u001"])
def test_the_shortlist_comes_first_and_the_rest_keep_the_base_order(ranker, user):
    ours, plain = (m.recommend(user, k=500).set_index("item").score for m in (ranker, ranker.fitted_base))
    listed = ranker.features(user).index
    assert 120 <= len(listed) <= 175
    assert set(ours.index[: len(listed)]) == set(listed)
    assert list(ours.index[: len(listed)]) != list(plain.index.intersection(listed))
    pd.testing.assert_series_equal(ours[len(listed) :], plain.drop(listed))


def test_the_learner_recovers_a_planted_rule():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(3, 2, (60_000, 5)), columns=[*CONTEXT, "other"])
    truth = 0.5 * (X.base - 3) + 0.1 * (X.other - 3) * (X["user degree"] - 3)
    learner = Learner.of(X.assign(hit=rng.random(len(X)) < expit(truth), weight=1.0))
    assert (logit(learner.judge(dict(X.items()))) - truth).std() < 0.1


def test_it_learns_what_its_base_cannot_see():
    train, probe = sr.split_time(sr.synthetic(2000, 600, lifetime=60))
    model = sr.Ranker(base=sr.SBLO()).fit(train)
    ours, plain = (sr.evaluate(m, probe, 20).summary.ndcg for m in (model, model.fitted_base))
    assert ours > 1.3 * plain


def test_hits_beyond_a_degrees_share_are_discounted():
    """Of 90 likes kept and 10 hidden, the items of degree 3 kept 9, and so should have lost 1 and not 4."""
    degree, hidden = np.array([3, 3, 3, 40, 41, 0]), np.array([2, 1, 1, 5, 0, 1])
    np.testing.assert_allclose(examples.leak_discount(degree, hidden), [0.25, 0.25, 0.25, 1, 1, 0])


def test_a_filters_leak_does_not_reach_the_examples():
    """Every item has six random owners or more, so one that keeps under five must have had some hidden."""
    rng = np.random.default_rng(0)
    degree = 5 + rng.geometric(0.3, (1500, 1))
    data = from_arrays(rng.permuted(np.arange(300) < degree, axis=1).T)
    found = examples.examples(data, sr.HC(), seed=0)
    rare = np.expm1(found["item degree"]).to_numpy() < 4.5

    def odds(part, weight):
        return weight[part & found.hit].sum() / weight[part & ~found.hit].sum()

    alike = np.ones(len(found))
    assert odds(rare, alike) > 2 * odds(~rare, alike)
    assert odds(rare, found.weight) < odds(~rare, found.weight)


def test_the_seed_decides_the_lists_and_the_items_names_do_not(ranker):
    again, other = (sr.Ranker(seed, sr.SBLO()).fit(DATA) for seed in (0, 1))
    assert again.recommend().equals(ranker.recommend())
    assert not other.recommend()["item"].equals(ranker.recommend()["item"])
    flipped = replace(DATA, interactions=DATA.interactions[:, ::-1].sorted_indices())
    parts = ranker._learned() | {"base": sr.SBLO().fit(flipped)}
    np.testing.assert_allclose(
        sr.Ranker()._restore(flipped, parts).scores()[:, ::-1], ranker.scores(), atol=1e-9
    )


def test_the_chosen_base_repeats_the_fit():
    searched = sr.Ranker().fit(DATA)
    assert sr.Ranker(base=searched.fitted_base).fit(DATA).recommend().equals(searched.recommend())


def test_a_ranker_for_new_users_leaves_the_others_to_its_base():
    model = sr.tune(sr.Ranker, DATA, 3, cold=True)
    assert model.seed == 3
    same = (model.scores() == model.fitted_base.scores()).all(axis=1)
    assert model.fitted_base.behavior == 0
    assert same.tolist() == (DATA.user_degree > 0).tolist()


def test_pickling_and_loading_learn_nothing_again(ranker, tmp_path, monkeypatch):
    monkeypatch.setattr(Learner, "of", lambda *_: pytest.fail("learned again"))
    ranker.save(tmp_path / "m")
    for twin in (pickle.loads(pickle.dumps(ranker)), sr.load_model(tmp_path / "m")):
        pd.testing.assert_frame_equal(twin.recommend(), ranker.recommend(), rtol=1e-8)


def test_a_ranker_that_was_saved_in_format_1_gives_its_lists():
    """This fails if a feature changes, since saved weights would then meet other features."""
    folder = Path(__file__).parents[1] / "saved"
    model = sr.load_model(folder / "format-1-ranker.model")
    lists = [model.recommend(model.train.users[:8], k=3), model.recommend_new([], "u007", 3)]
    expected = pd.read_csv(folder / "format-1-ranker.csv")
    pd.testing.assert_frame_equal(pd.concat(lists, ignore_index=True), expected, rtol=1e-6)


def test_a_newcomer_gets_much_the_list_of_their_twin_in_the_data(ranker):
    likes, friends = DATA.pairs().query("user == 'u007'")["item"], DATA.users[DATA.links[[7]].indices]
    assert ranker.recommend_new(likes, friends)["item"].isin(ranker.recommend("u007")["item"]).mean() >= 0.7


def test_an_explanation_is_the_base_models_and_says_so(ranker, caplog):
    pd.testing.assert_frame_equal(ranker.explain("u007", "i010"), ranker.fitted_base.explain("u007", "i010"))
    assert caplog.text.count("whose lists Ranker reorders") == 1
    pd.testing.assert_frame_equal(ranker.similar_items("i010"), ranker.fitted_base.similar_items("i010"))


@pytest.mark.parametrize("B", [[[1]], [[0, 0], [0, 0]], [[1, 1], [1, 1]], np.eye(30)])
def test_too_little_data_leaves_the_base_models_scores(B, caplog):
    model = sr.Ranker().fit(from_arrays(B))
    np.testing.assert_array_equal(model.scores(), model.fitted_base.scores())
    assert "too few examples of users with history" in caplog.text


def test_beside_a_ranker_on_dated_data_an_unknown_user_gets_the_trend():
    data = sr.synthetic(lifetime=10, friends=1)
    lone = data.users[data.social_degree == 0][0]
    train = sr.hide_users(data, lone)[0]
    days = np.quantile((train.times.max() - train.times) / pd.Timedelta(days=1), 0.02)
    model = sr.Switch(sr.SBLO(), sr.Ranker(cold=True)).fit(train)
    np.testing.assert_allclose(model.scores(lone), sr.Trending(days).fit(train).scores(lone))


def test_changing_the_base_discards_the_fit():
    model = sr.Ranker(base=CommonFriends()).fit(DATA)
    model.base.damping = 1
    with pytest.raises(ValueError, match="not fitted"):
        model.recommend()


class Factors(sr.Model):
    def equation(self, data):
        return sr.Equation(lambda rows: np.ones((len(rows), 8)), data.interactions[:8])


@pytest.mark.parametrize(
    "base", [LiteralHHP(), Factors(), sr.Switch(), sr.Ranker(), sr.SBLO, "sblo"], ids=repr
)
def test_the_base_must_be_a_model_with_an_equation(base):
    with pytest.raises(TypeError, match=r"such as SBLO\(\)"):
        sr.Ranker(base=base).fit(DATA)


def test_a_comparison_does_not_credit_the_links_with_its_learning():
    data, plain = sr.synthetic(300, 200, lifetime=10), [sr.GRM, sr.BLO(), sr.SBLO()]
    found, without = (sr.compare(data, models, runs=1) for models in ([*plain, "ranker"], plain))
    assert found.choices.set_index(["group", "model"]).validation_ap["warm"].idxmax() == "Ranker"
    pd.testing.assert_frame_equal(found.social_gain, without.social_gain)
    assert sr.compare(data, [sr.GRM, sr.Switch(sr.Ranker(base=sr.SBLO()))], runs=1).social_gain.empty
