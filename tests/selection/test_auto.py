import logging
import pickle
from dataclasses import replace

import pandas as pd
import pytest

import socialrec as sr
from socialrec.comparison.link_use import uses_links
from socialrec.selection import auto
from socialrec.selection.learner import Learner


def test_the_stated_choice_repeats_the_lists(caplog):
    data = sr.synthetic(200, 150, coupling=0.9, picks=12)
    with caplog.at_level(logging.INFO, "socialrec"):
        model = sr.Auto().fit(data)
    for chosen in (model.warm, model.cold):
        assert repr(chosen) in caplog.text
        assert repr(chosen) in repr(model)
    assert uses_links(model.cold, data)  # friendship was planted to follow taste
    typed = [eval(f"sr.{chosen!r}") for chosen in (model.warm, model.cold)]
    for twin in (sr.Switch(*typed).fit(data), pickle.loads(pickle.dumps(model))):
        pd.testing.assert_frame_equal(twin.recommend(), model.recommend())


def test_without_links_new_users_get_popularity_and_excluded_items_stay_out(caplog):
    train, disliked = sr.split(sr.synthetic(120, 60, picks=10).without_links(), 0.2)
    model = sr.Auto().fit(replace(train, excluded=disliked.interactions))
    assert isinstance(model.cold, sr.GRM)
    assert model.recommend(k=60).merge(disliked.pairs()).empty
    assert not caplog.records


@pytest.mark.parametrize(("users", "items"), [(3, 5), (10, 200_000)])
def test_data_too_small_gets_a_fixed_choice_and_a_warning(users, items, caplog):
    model = sr.Auto().fit(sr.synthetic(users, items, picks=2))
    assert "too small to validate" in caplog.text
    assert repr(model.warm) == repr(sr.WeightedSBLO())
    assert len(model.recommend(k=1)) == users


def test_with_one_item_each_the_friends_decide():
    model = sr.Auto().fit(sr.synthetic(300, 40, coupling=1, picks=1))
    assert repr(model.warm) == repr(model.cold)
    assert uses_links(model.warm, model.train)


def test_large_data_needs_no_dense_inverse(monkeypatch):
    monkeypatch.setattr(auto, "LARGE", 50)
    monkeypatch.setattr(sr.EASE, "equation", lambda *_: pytest.fail("EASE was tried"))
    data = sr.synthetic(120, 60, picks=10)
    assert len(sr.Auto().fit(data).recommend(k=1)) == 120


def test_on_more_data_a_ranker_is_chosen_only_where_it_gains(monkeypatch):
    """Items come and go, and only the Ranker is left to notice."""
    monkeypatch.setattr(auto, "LEARNS_FROM", 1000)
    monkeypatch.setattr(auto, "DATED", {})
    data = sr.synthetic(500, 200, lifetime=10)
    model = sr.Auto().fit(data)
    assert isinstance(model.warm, sr.Ranker)
    typed = [
        eval(repr(chosen), {name: getattr(sr, name) for name in sr.__all__})
        for chosen in (model.warm, model.cold)
    ]
    pd.testing.assert_frame_equal(sr.Switch(*typed).fit(data).recommend(), model.recommend())

    monkeypatch.setattr(Learner, "judge", lambda self, features: 0.5 - features["base"] / 100)  # backwards
    assert not isinstance(sr.Auto().fit(data).warm, sr.Ranker)


def test_beside_a_ranker_new_users_too_few_to_validate_on_get_the_trend(monkeypatch):
    monkeypatch.setattr(auto, "LEARNS_FROM", 1000)
    monkeypatch.setattr(auto, "DATED", {sr.Trending: (3, 3)})
    model = sr.Auto().fit(sr.synthetic(80, 400, picks=120, friends=0, lifetime=60))
    assert (type(model.warm), type(model.cold)) == (sr.Ranker, sr.Trending)


def test_an_unfitted_auto_has_no_choice():
    assert repr(sr.Auto(seed=2)) == "Auto(seed=2)"
    with pytest.raises(ValueError, match="not fitted"):
        _ = sr.Auto().warm


def test_refitting_the_choice_leaves_auto_alone():
    data = sr.synthetic(15, 30, picks=4)
    model = sr.Auto().fit(sr.split(data, 0.3)[0])
    before = model.recommend()
    model.warm.fit(data)
    assert model.recommend().equals(before)
