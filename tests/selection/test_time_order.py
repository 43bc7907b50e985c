"""On dated data, whatever splits by itself learns from the past alone."""

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import socialrec as sr
from socialrec.cli.commands import app
from socialrec.selection.names import NAMED
from tests import reference

CUT = pd.Timestamp("2021-10-01")
DATA = sr.synthetic(240, 120, lifetime=10, friends=8)
ROWS = DATA.pairs().assign(rating=5, time=DATA.times)
LINKS = pd.DataFrame(
    {end: DATA.users[rows] for end, rows in zip(("user", "friend"), DATA.links.nonzero(), strict=True)}
)


def saved(folder, rows, links):
    rows.to_csv(folder / "r.csv", index=False)
    links.to_csv(folder / "l.csv", index=False)
    return str(folder / "r.csv"), str(folder / "l.csv")


@pytest.fixture(scope="module")
def two_pasts(tmp_path_factory):
    """The training sets of a file, and of the same file with much more after the cut."""
    links = LINKS.assign(since="2020-01-01")
    old = ROWS[ROWS.time < CUT].sample(400, random_state=0).assign(time=CUT)
    newcomers = [f"a{number}" for number in range(200)]
    more = [
        old[:200],  # repeats
        old[200:].assign(rating=1),
        old.assign(item=old.item.to_numpy()[::-1]),
        old[:200].assign(user=newcomers),
        old[:200].assign(item=newcomers),
    ]
    later = pd.DataFrame({"user": newcomers, "friend": DATA.users[:200], "since": str(CUT)})
    files = ((ROWS, links), (pd.concat([ROWS, *more]), pd.concat([links, later])))
    folder = tmp_path_factory.mktemp("leak")
    return [sr.split_time(sr.read(*saved(folder, *each)), at=CUT)[0] for each in files]


def tuned(train):
    return sr.tune(sr.RecentSBLO, train, trials=8)


@pytest.mark.parametrize("kind", [*NAMED.values(), sr.Auto, tuned])
def test_nothing_after_the_cut_changes_a_known_items_score(two_pasts, kind):
    first = two_pasts[0]
    items, scores = first.items[first.item_degree > 0], []
    for train in two_pasts:
        model = tuned(train) if kind is tuned else kind().fit(train)
        scores.append(model.scores(first.users)[:, train.items.get_indexer(items)])
    np.testing.assert_allclose(*scores, atol=1e-10)


def test_trending_halves_each_like_with_every_half_life():
    days = ["2024-01-21", "2024-01-11", "2024-01-01", "2024-01-01"]
    rows = pd.DataFrame({"user": list("abcd"), "item": list("xyyy"), "date": days})
    scores = sr.Trending(half_life=10).fit(sr.Dataset.from_frames(rows[:3])).scores("a")
    np.testing.assert_allclose(scores, [[1, 0.5 + 0.25]])
    with pytest.raises(ValueError, match="Trending needs to know when"):
        sr.Trending().fit(sr.synthetic())


def test_recency_rescales_the_votes_of_the_static_model():
    A, B, age = DATA.links.toarray(), DATA.interactions.toarray(), np.zeros(DATA.interactions.shape)
    age[B > 0] = (DATA.times.max() - DATA.times) / pd.Timedelta(days=1)
    recent = (B * 0.5 ** (age / 20)).sum(axis=0) / np.maximum(B.sum(axis=0), 1)
    static = reference.WeightedSBLO(A, B, **sr.WeightedSBLO().parameters)
    model = sr.RecentSBLO(half_life=1e15, trend_half_life=20, momentum=0.5).fit(DATA)
    np.testing.assert_allclose(model.scores()[B == 0], (static * np.sqrt(recent))[B == 0], atol=1e-9)
    faded, plain = (
        m.fit(DATA).explain("u007", "i003")
        for m in (sr.RecentBLO(half_life=50, momentum=0), sr.WeightedBLO())
    )
    ratio = faded.set_index("user").contribution / plain.set_index("user").contribution
    np.testing.assert_allclose(ratio, 0.5 ** (age[DATA.rows(ratio.index), 3] / 50))


def test_runs_are_successive_cuts_and_new_users_are_really_new():
    data = sr.synthetic(1200, 200, lifetime=10)
    splits = [sr.held_out(data, True, 0, earlier=earlier) for earlier in range(3)]
    for (train, probe, users), end in zip(
        splits, [pd.Timestamp.max, *(s.probe.cut for s in splits)], strict=False
    ):
        assert train.times.max() < probe.cut <= probe.times.min() <= probe.times.max() < end
        first = data.pairs().assign(time=data.times).groupby("user").time.min()
        assert (first[users] >= probe.cut).all()
    found = sr.compare(data, [sr.GRM, sr.Trending], runs=3)
    assert all(f"{split.probe.cut:%Y-%m-%d}" in found.split for split in splits)
    assert set(found.per_user.query("group == 'cold' and run == 2").user) == set(splits[2].users)
    assert found.against("GRM").gain.min() > 1


def test_auto_follows_the_trend_for_every_kind_of_user():
    train, probe = sr.split_time(sr.synthetic(800, 200, lifetime=10, friends=1))
    auto, popular = sr.Auto().fit(train), sr.GRM().fit(train)
    history, friends = train.user_degree > 0, train.social_degree > 0
    for group in (history, ~history & friends, ~history & ~friends):
        ours, theirs = (sr.evaluate(m, probe, users=train.users[group]).summary.ap for m in (auto, popular))
        assert ours > 1.2 * theirs
    np.testing.assert_array_equal(sr.Switch(auto.warm, auto.cold).fit(train).scores(), auto.scores())


def test_one_import_date_falls_back_to_the_random_split(caplog):
    stamped = sr.Dataset.from_frames(ROWS.assign(time="2024-01-31"), LINKS)
    assert sr.tune(sr.SBLO, stamped).parameters == sr.tune(sr.SBLO, stamped.without_times()).parameters
    assert caplog.text.count("random split") == 1
    assert "splits are random" in repr(sr.compare(stamped, [sr.GRM], runs=1))


def test_runs_go_back_only_as_far_as_the_dates_do(caplog):
    data = sr.Dataset.from_frames(ROWS.assign(time=ROWS.time.dt.to_period("Q").dt.start_time))
    assert 1 < sr.compare(data, [sr.GRM], runs=20).choices.run.nunique() < 8
    assert "and not 20" in caplog.text


@pytest.mark.parametrize(
    ("flags", "words"), [([], "are in time order"), (["--time-column", "none"], "are random")]
)
def test_the_report_names_its_kind_of_split(tmp_path, flags, words):
    rows, links = saved(tmp_path, ROWS, LINKS)
    options = ["--links", links, "--runs", "1", "--trials", "2", "--report", str(tmp_path / "page.html")]
    result = CliRunner().invoke(app, ["compare", rows, *options, *flags], catch_exceptions=False)
    page = (tmp_path / "page.html").read_text("utf-8")
    assert words in page
    assert ("upper bound" in page) == ("Trending" in result.stdout) == (not flags)
    assert 'id="rewired-warm"' in page
