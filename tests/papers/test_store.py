import pandas as pd
import pytest

import socialrec as sr
from socialrec.data.download import DataError
from socialrec.papers import store
from socialrec.papers.store import StaleResult, stored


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
        if self.data is None:
            raise DataError("get the file")
        return self.data

    def __call__(self, **arguments):
        store._loaded.cache_clear()
        return self.degrees("epinions", **arguments)


@pytest.fixture
def keep(monkeypatch, tmp_path):
    monkeypatch.setattr(store, "RESULTS", tmp_path / "results")

    def keep(lab):
        with monkeypatch.context() as patch:
            patch.setenv("SOCIALREC_STORE", "1")
            lab.first = lab()
        lab.runs = 0
        return lab

    return keep


def files():
    return {file: file.read_bytes() for file in store.RESULTS.glob("*/*")}


def test_a_stored_result_is_replayed_without_the_data(keep):
    lab = keep(Lab())
    lab.data = None
    pd.testing.assert_frame_equal(lab(repeat=3), lab.first)
    assert lab.first.id.tolist()[:2] == ["NA", "007"]
    with pytest.raises(DataError, match="get the file"):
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


def test_changed_data_is_computed(keep, monkeypatch):
    lab = keep(Lab())
    monkeypatch.setattr(store.catalog, "at_hand", lambda name, links: True)
    lab.data = sr.synthetic(50, 60, seed=1)
    assert lab().value[0] == pytest.approx(lab.data.user_degree.mean())


def test_an_edited_table_fails_the_tests(keep, monkeypatch, tmp_path):
    lab = keep(Lab())
    [table] = store.RESULTS.glob("*/*.csv")
    table.write_text(table.read_text().replace("007", "008"))
    monkeypatch.setenv("SOCIALREC_LEDGER", str(tmp_path))
    with pytest.raises(StaleResult, match=r"degrees-epinions.*edited"):
        lab()


def test_recomputing_returns_the_stored_result_or_names_the_difference(keep, monkeypatch):
    lab = keep(Lab())
    monkeypatch.setenv("SOCIALREC_RECOMPUTE", "1")
    lab.at_full_size = 1e-5
    assert lab().equals(lab.first)
    lab.at_full_size = 0.01
    with pytest.raises(StaleResult, match=r"degrees-epinions.*value in row 0"):
        lab()
    lab.data = None
    with pytest.raises(DataError):
        lab()


def test_one_run_recomputes_a_result_once(keep, monkeypatch, tmp_path):
    lab = keep(Lab())
    monkeypatch.setenv("SOCIALREC_RECOMPUTE", "1")
    monkeypatch.setenv("SOCIALREC_LEDGER", str(tmp_path))
    lab(), lab()
    assert lab.runs == 1


def test_a_search_is_rechecked_instead_of_repeated(keep, monkeypatch):
    lab = keep(Lab(recheck=lambda data, frame, repeat: frame.assign(value=data.user_degree.mean())))
    monkeypatch.setenv("SOCIALREC_RECOMPUTE", "1")
    lab()
    assert lab.runs == 0
    lab.data = sr.synthetic(50, 60, seed=1)
    with pytest.raises(StaleResult, match="differs when recomputed"):
        lab()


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
