"""Input that a guess would misread in silence."""

import pandas as pd
import pytest

import socialrec as sr

ROWS = "".join(f"user{number},Up\n" for number in range(100))


@pytest.mark.parametrize("names", ["student course account", "fan band song", "team player coach"])
def test_one_familiar_name_does_not_reorder_a_frame(names):
    data = sr.Dataset.from_frames(pd.DataFrame([("a", "b", "c")], columns=names.split()))
    assert data.pairs().to_numpy().tolist() == [["a", "b"]]


@pytest.mark.parametrize(
    ("first", "message"),
    [("admin,Heat", "could be a header"), ("user1,Good, Bad", "line 1: 3 cells")],
)
def test_a_doubtful_first_row_is_an_error(first, message, tmp_path):
    (file := tmp_path / "rows.csv").write_text(f"{first}\n{ROWS}")
    with pytest.raises(ValueError, match=message):
        sr.read(file)
