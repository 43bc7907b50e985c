"""``sections`` from raw files to text, on made-up data that stands in for FriendFeed."""

import re

import pytest

import socialrec as sr
from socialrec.papers import store
from socialrec.papers.deng.printout import sections


@pytest.fixture
def as_friendfeed(monkeypatch, tmp_path):
    def use(data):
        monkeypatch.setattr(store, "RESULTS", tmp_path / "results")
        monkeypatch.setattr(
            store,
            "_loaded",
            lambda load, name, links, folder: (data if links else data.without_links(), "made up"),
        )

    return use


def row(text, label):
    return re.search(rf"^ *{re.escape(label)} .*$", text, re.MULTILINE).group().removeprefix(label).split()


@pytest.mark.filterwarnings("error")
def test_with_links_every_number_stands_beside_the_published_one(as_friendfeed):
    data = sr.synthetic(users=150, items=200, picks=8, seed=1)
    as_friendfeed(data)
    parts = list(sections("friendfeed", runs=2))
    text = "\n".join(parts)

    splits = [sr.split(data, seed=run) for run in range(2)]
    scores = [
        sr.evaluate(sr.MD().fit(t), p, users=t.users[t.user_degree > 0]).summary.ranking_score
        for t, p in splits
    ]
    assert row(text, "ranking score of MD")[:2] == ["0.1067", f"{sum(scores) / 2:.4f}"]
    assert row(text, "small degree: gain, %")[0] == "38.5600"
    assert "-" not in row(text, "small degree: gain, %")
    assert "SMD trails GRM on intra-diversity" in parts[-1]
    assert "not recomputed" not in text


def test_without_links_smd_is_left_out_and_said_to_be(as_friendfeed):
    as_friendfeed(sr.synthetic(users=150, items=200, picks=8, seed=1))
    parts = list(sections("friendfeed", links=False, runs=1))
    assert "SMD not recomputed" in parts[0]
    assert "SMD(" not in "".join(parts)
    assert row("\n".join(parts), "gain over MD, %") == ["10.9600", "-", "-", "-", "-"]


@pytest.mark.filterwarnings("error")
def test_data_without_small_degrees_or_new_users_says_so(as_friendfeed):
    data = sr.synthetic(users=40, items=300, picks=200, seed=0)
    assert data.user_degree.min() > 10
    as_friendfeed(data)
    empty = [part for part in sections("friendfeed", runs=1) if part.endswith("no such users.")]
    assert [part.split(":")[0] for part in empty] == ["Deng et al., Table III", "Deng et al., Fig. 9"]


def test_a_dataset_without_thresholds_is_refused_by_name():
    with pytest.raises(ValueError, match="epinions, friendfeed, lastfm, not 'epinions-full'"):
        next(sections("epinions-full"))
