import numpy as np
import pandas as pd
import pytest

import socialrec as sr
from socialrec.comparison.compare import measure_settings
from socialrec.comparison.link_use import uses_links
from socialrec.models import MODELS
from socialrec.selection.validation import Validation, held_out

DATA = sr.synthetic(250, 200, coupling=0.95, picks=8)


@pytest.fixture(scope="module")
def found():
    return sr.compare(DATA, ["grm", sr.SBLO, sr.HHP(0.3)], runs=2, seed=4, k=10, trials=5)


@pytest.mark.parametrize("group", ["warm", "cold"])
def test_the_summary_is_tune_then_evaluate(found, group):
    frames = []
    for seed in (4, 5):
        train, probe, users = held_out(DATA, group == "cold", seed)
        model = sr.tune(sr.SBLO, train, seed, cold=group == "cold", trials=5)
        assert model.parameters in found.choices.parameters.tolist()
        frames.append(sr.evaluate(model, probe, 10, users).per_user)
    rows = found.summary.query("group == @group and model == 'SBLO'").set_index("metric")
    assert rows["mean"].to_dict() == pytest.approx(pd.concat(frames)[rows.index].mean().to_dict())
    assert ((rows.low < rows["mean"]) & (rows["mean"] < rows.high)).all()


def test_the_halves_make_up_the_users_with_history(found):
    users = found.summary.groupby("group").users.first()
    assert users.inactive + users.active == users.warm
    assert len(found.tests) == 4 * 3 * 3
    assert "HHP(lam=0.3)" in repr(found)


def test_a_gain_is_the_ratio_of_two_means_whichever_comes_first(found):
    means = found.summary.set_index(["group", "metric", "model"])["mean"].sort_index()
    gains = found.against("SBLO")
    assert set(gains.model) == {"GRM", "HHP(lam=0.3)"}
    for row in gains.itertuples():
        here = means[row.group, row.metric]
        assert row.gain == pytest.approx(here[row.model] / here["SBLO"] - 1)
        assert row.low <= row.gain <= row.high


def test_the_graph_helps_only_if_friendship_follows_taste(found):
    assert found.social_gain.set_index("group").verdict["cold"] == "helps"
    unrelated = sr.compare(sr.synthetic(250, 200, coupling=0, picks=8), [sr.GRM, sr.MD, sr.FriendsVote], 2)
    assert set(unrelated.social_gain.verdict) == {"hurts"}


def test_large_data_is_searched_briefly_on_a_sample(monkeypatch):
    monkeypatch.setattr("socialrec.comparison.tasks.LARGE", 100)
    monkeypatch.setattr("socialrec.selection.validation.LARGE", 100)
    monkeypatch.setattr("socialrec.selection.validation.QUICK_SAMPLE", 25)
    sizes, per_user = [], Validation.per_user

    def counted(self, model):
        sizes.append(len(self.evaluators[0].rows))
        return per_user(self, model)

    monkeypatch.setattr(Validation, "per_user", counted)
    sr.compare(DATA.without_links(), [sr.WeightedBLO], runs=1)
    assert set(sizes) == {25}
    assert len(sizes) <= 14


def test_which_models_use_links():
    social = {name for name, kind in MODELS.items() if uses_links(kind(), DATA)}
    assert social == {"cosrat", "socmd", "smd", "rwr", "sblo", "friendsvote", "weightedsblo"}
    assert not uses_links(sr.SBLO(social=0), DATA)
    assert not uses_links(sr.SBLO(), DATA.without_links())


def test_links_that_move_one_users_scores_count():
    row = np.flatnonzero(DATA.social_degree)[100]

    class Favorite(sr.Model):
        def equation(self, data):
            return sr.Equation(lambda users: data.links[users] * (users == row)[:, None], data.interactions)

    assert uses_links(Favorite(), DATA)


def test_a_readers_model_is_only_ever_fitted_on_their_data():
    margin = np.linspace(1, 2, len(DATA.items))

    class Priced(sr.Model):
        def equation(self, data):
            B = data.interactions
            return sr.Equation(sr.overlap(B, B), sr.scale(B, columns=margin))

    class Bestsellers(sr.Model):
        """Friends vote only for items that have more owners than a toy network has users."""

        def equation(self, data):
            votes = sr.scale(data.interactions, columns=1.0 * (data.item_degree > 30))
            return sr.Equation(lambda users: data.links[users], votes)

    choices = sr.compare(DATA, [Priced, Bestsellers], runs=1).choices
    assert dict(zip(choices.model, choices.uses_links, strict=True)) == {"Priced": False, "Bestsellers": True}


def test_without_links_there_is_no_cold_group():
    assert "cold" not in sr.compare(DATA.without_links(), [sr.MD], 1).summary.group.tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((sr.synthetic(12, 20),), "too small"),
        ((DATA, []), "models is empty"),
        ((DATA, ["md", sr.MD]), "MD twice"),
        ((DATA, ["best"]), "unknown model"),
        ((DATA, None, 0), "runs must be"),
    ],
)
def test_refusals_say_why(arguments, message):
    with pytest.raises(ValueError, match=message):
        sr.compare(*arguments)


def test_a_better_model_is_not_taken_for_a_useful_graph():
    data = sr.synthetic(200, 200, coupling=0, picks=10, friends=8)
    weak = sr.compare(data, [sr.GRM, sr.SBLO()], runs=1).social_gain
    assert weak.set_index("group").verdict["warm"] == "no fair rival"
    assert sr.compare(data.without_links(), [sr.GRM, sr.SMD()], runs=1).social_gain.empty


def test_measuring_the_choices_again_repeats_the_comparison(found):
    kinds = {"GRM": sr.GRM, "SBLO": sr.SBLO, "HHP(lam=0.3)": sr.HHP}
    rows = found.choices.itertuples()
    again = measure_settings(
        DATA, [(row.model, row.group, row.run + 4, kinds[row.model](**row.parameters)) for row in rows], k=10
    )
    pd.testing.assert_frame_equal(again.summary, found.summary)
    assert again.social_gain.empty
    assert "SBLO" in repr(again)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([], "at least one"),
        ([("a", "new", 0)], '"warm" or "cold"'),
        ([("a", "warm", 0), ("b", "warm", 1)], "the same runs"),
        ([("a", "warm", 0), ("a", "warm", 0)], "every name once"),
    ],
)
def test_settings_that_cannot_be_paired_are_refused(labels, message):
    with pytest.raises(ValueError, match=message):
        measure_settings(DATA, [(*label, sr.GRM()) for label in labels])
