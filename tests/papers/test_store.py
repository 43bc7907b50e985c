import pandas as pd
import pytest

import socialrec as sr
from socialrec.models import MODELS
from socialrec.papers import records, store
from socialrec.papers.records import StaleResult
from socialrec.papers.store import NeedsData, stored
from socialrec.selection import (
    auto,
    coordinate_search,
    examples,
    features,
    learner,
    ranges,
    ranker,
    validation,
)

THRESHOLD = 150


class Lab:
    """An experiment whose code and data a test can alter, and which counts its full runs."""

    def __init__(self, **options):
        self.runs, self.everywhere, self.at_full_size, self.data = 0, 0.0, 0.0, sr.synthetic(50, 60)

        @stored(small={"repeat": 1}, load=self.load, **options)
        def degrees(data, repeat=3):
            full = data is self.data
            self.runs += full
            value = data.user_degree.mean() + self.everywhere + full * self.at_full_size
            return pd.DataFrame({"id": ["NA", "007"] * repeat, "value": value})

        self.degrees = degrees

    def load(self, name, links):
        return self.data

    def __call__(self, **arguments):
        store._loaded.cache_clear()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(store.catalog, "at_hand", lambda name, links: self.data is not None)
            return self.degrees("epinions", **arguments)


@pytest.fixture
def keep(monkeypatch, tmp_path):
    monkeypatch.setattr(records, "RESULTS", tmp_path / "results")

    def keep(lab):
        with monkeypatch.context() as patch:
            patch.setenv("SOCIALREC_STORE", "1")
            lab.first = lab()
        lab.runs = 0
        return lab

    return keep


def files():
    return {file: file.read_bytes() for file in records.RESULTS.glob("*/*")}


def test_a_stored_result_is_replayed_without_the_data(keep):
    lab = keep(Lab())
    lab.data = None
    pd.testing.assert_frame_equal(lab(repeat=3), lab.first)
    assert lab.first.id.tolist()[:2] == ["NA", "007"]
    with pytest.raises(NeedsData, match=r"(?s)repeat is 2, not 3.*socialrec fetch epinions"):
        lab(repeat=2)


def test_a_new_argument_is_computed_once_into_the_user_cache(keep):
    lab, before = keep(Lab()), files()
    assert len(lab(repeat=2)) == len(lab(repeat=2)) == 4
    assert lab.runs == 1
    assert files() == before


def test_changed_code_is_computed(keep):
    lab = keep(Lab())
    lab.everywhere = 1
    assert lab().value[0] == pytest.approx(lab.first.value[0] + 1)


def test_changed_data_is_computed(keep):
    lab = keep(Lab())
    lab.data = sr.synthetic(50, 60, seed=1)
    assert lab().value[0] == pytest.approx(lab.data.user_degree.mean())


def test_an_edited_table_fails_the_tests(keep, monkeypatch):
    lab = keep(Lab())
    [table] = records.RESULTS.glob("*/*.csv")
    table.write_text(table.read_text().replace("007", "008"))
    monkeypatch.setenv("SOCIALREC_STRICT", "1")
    with pytest.raises(StaleResult, match=r"degrees/epinions.*edited"):
        lab()


def test_recomputing_returns_the_stored_result_or_names_the_difference(keep, monkeypatch):
    lab = keep(Lab())
    monkeypatch.setenv("SOCIALREC_RECOMPUTE", "1")
    lab.at_full_size = 1e-5
    assert lab().equals(lab.first)
    lab.at_full_size = 0.01
    with pytest.raises(StaleResult, match=r"degrees/epinions.*value in row 0"):
        lab()
    lab.data = None
    with pytest.raises(NeedsData):
        lab()


def test_one_run_recomputes_a_result_once(keep, monkeypatch, tmp_path):
    lab = keep(Lab())
    monkeypatch.setenv("SOCIALREC_RECOMPUTE", "1")
    monkeypatch.setenv("SOCIALREC_LEDGER", str(tmp_path))
    lab(), lab()
    assert lab.runs == 1


def test_a_search_is_rechecked_instead_of_repeated(keep, monkeypatch):
    def recheck(data, frame, repeat):
        return frame.assign(value=data.user_degree.mean() + lab.at_full_size)

    lab = keep(Lab(recheck=recheck))
    monkeypatch.setenv("SOCIALREC_RECOMPUTE", "1")
    lab()
    assert lab.runs == 0
    lab.at_full_size = 0.01
    with pytest.raises(StaleResult, match="differs when recomputed"):
        lab()


def test_of_a_slow_experiment_the_last_run_is_recomputed(keep, monkeypatch):
    data, drift, made = sr.synthetic(50, 60), [0], []

    @stored(small={"runs": [0]}, load=lambda name, links: data, last_of="runs")
    def slow(given, runs=(0, 1, 2)):
        full = given is data
        made.append(list(runs) * full)
        return pd.DataFrame({"value": run + step + full * drift[0]} for run in runs for step in (0.1, 0.2))

    with monkeypatch.context() as patch:
        patch.setenv("SOCIALREC_STORE", "1")
        slow("mine")
    monkeypatch.setenv("SOCIALREC_RECOMPUTE", "1")
    assert len(slow("mine")) == 6
    assert made[-1] == [2]
    drift[0] = 0.01
    with pytest.raises(StaleResult, match="differs when recomputed"):
        slow("mine")


def test_an_interrupted_write_leaves_the_old_result(keep, monkeypatch):
    lab, before = keep(Lab()), files()

    def interrupted(path, text, **options):
        path.write_bytes(text[:5].encode())
        raise KeyboardInterrupt

    monkeypatch.setattr("pathlib.Path.write_text", interrupted)
    lab.everywhere = 1
    with pytest.raises(KeyboardInterrupt):
        keep(lab)
    assert files() == before


def test_given_data_is_run_live_and_nothing_is_written(keep, tmp_path):
    lab = Lab()
    assert len(lab.degrees(lab.data, 1)) == len(lab.degrees(lab.data, repeat=1)) == 2
    assert lab.runs == 2
    assert not list(tmp_path.rglob("*.csv"))


def test_a_search_is_not_replayed_under_another_budget(keep, monkeypatch):
    lab = keep(Lab(recheck=lambda data, frame, repeat: frame))
    monkeypatch.setattr(coordinate_search, "TRIALS_PER_PARAMETER", 9)
    monkeypatch.setenv("SOCIALREC_RECOMPUTE", "1")
    with pytest.raises(StaleResult, match="TRIALS_PER_PARAMETER is 9, not 8"):
        lab()


def busy(data):
    return (data.user_degree > THRESHOLD).sum()


def counting(source):
    """Three versions of an experiment that agree on the tiny network, where nobody has that many items."""

    def count(data):
        return pd.DataFrame({"users": [busy(data) + (data.user_degree > 5000).sum()]})

    first = count

    def count(data):
        return pd.DataFrame({"users": [busy(data) + (data.user_degree > 6000).sum()]})

    second = count

    def count(network):
        huge = network.user_degree > 5000
        return pd.DataFrame({"users": [huge.sum() + busy(network)]})

    version = {"first": first, "other number": second, "refactored": count}[source]
    return stored(load=lambda name, links: sr.synthetic(50, 60))(version)


def test_a_change_that_the_miniature_cannot_see_is_not_replayed_and_a_refactoring_is(keep, monkeypatch):
    monkeypatch.setitem(globals(), "THRESHOLD", 1000)
    with monkeypatch.context() as patch:
        patch.setenv("SOCIALREC_STORE", "1")
        counting("first")("made up")
    monkeypatch.setenv("SOCIALREC_STRICT", "1")
    assert counting("refactored")("made up").users.tolist() == [0]
    with pytest.raises(StaleResult, match="the numbers in its code"):
        counting("other number")("made up")
    monkeypatch.setitem(globals(), "THRESHOLD", 2000)
    with pytest.raises(StaleResult, match="THRESHOLD is 2000, not 1000"):
        counting("first")("made up")


def test_a_search_is_replayed_whatever_cannot_steer_it(keep, monkeypatch):
    lab = keep(Lab(recheck=lambda data, frame, repeat: frame, search="tune"))
    monkeypatch.setitem(MODELS, "another", sr.Switch)
    monkeypatch.setitem(auto.WARM, sr.HHP, (3, 3))
    monkeypatch.setenv("SOCIALREC_STRICT", "1")
    assert lab().equals(lab.first)


def test_the_search_of_auto_is_not_replayed_with_other_candidates(keep, monkeypatch):
    lab = keep(Lab(recheck=lambda data, frame, repeat: frame, search="Auto"))
    monkeypatch.setitem(auto.WARM, sr.HHP, (3, 3))
    monkeypatch.setenv("SOCIALREC_STRICT", "1")
    with pytest.raises(StaleResult, match="a change in WARM"):
        lab()


def test_no_number_that_steers_a_search_is_left_out_of_its_key():
    """A new constant goes in ``STEERING``, or is excused here if it cannot change a stored search."""
    modules = (auto, coordinate_search, examples, features, learner, ranges, ranker, validation)
    named = {
        name for module in modules for name, value in vars(module).items() if type(value) in (int, float)
    }
    excused = {"FOREVER", "WIDTH"}  # one only means "no decay", and the other is the size of a block
    assert named - excused <= set(sr.search_constants(dated=True))
    with pytest.raises(ValueError, match="choose from tune, Auto, compare"):
        sr.search_constants("sweep")
