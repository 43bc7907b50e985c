import numpy as np
import pandas as pd
import pytest

import socialrec as sr
from tests.data.test_reading import pairs

build = sr.Dataset.from_frames


def test_numeric_ids_match_text_ids():
    data = build(pd.DataFrame({"a": [7, 8], "b": ["007", "7"]}), pd.DataFrame({"c": ["7"], "d": [8.0]}))
    assert (pairs(data), pairs(data, "links")) == ({("7", "007"), ("8", "7")}, {("7", "8")})


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        (["a", "b", "c"], {}),
        (["a", "b", "title"], {}),
        (["user", "b", "c"], {}),
        (["a", "b", "c"], {"user": "a"}),
        (["item", "user", "c"], {"user": "item", "item": "user"}),
    ],
)
def test_the_first_two_columns_unless_named(columns, options):
    assert pairs(build(pd.DataFrame([("u", "x", -1)], columns=columns), **options)) == {("u", "x")}


def test_usual_names_are_found_in_any_order():
    frame = pd.DataFrame({"timestamp": [0], "movieId": ["x"], "userId": ["u"]}).astype("category")
    assert pairs(build(frame)) == {("u", "x")}


@pytest.mark.parametrize("columns", [["user", "item", "rating"], ["a", "b", "Stars"], [0, 1, 2]])
def test_dislikes_are_not_likes_and_are_not_recommended_back(columns):
    frame = pd.DataFrame(
        [("u", "a", 5), ("u", "b", -1), ("u", "c", 2), ("v", "b", 5), ("v", "d", 4)], columns=columns
    )
    assert pairs(build(frame), "excluded") == {("u", "b")}
    assert build(frame, rating=False).interactions.nnz == 5
    assert sr.GRM().fit(build(frame, min_rating=4)).recommend("u").item.tolist() == ["d"]


def test_a_missing_value_is_dropped_and_counted():
    frame = pd.DataFrame(
        {"user": [1, np.nan, 2, 3], "item": ["a", "b", None, "c"], "rating": [1, 1, 1, np.nan]}
    )
    with pytest.warns(UserWarning, match="3 row"):
        data = build(frame)
    assert (list(data.users), list(data.items)) == (["1"], ["a"])
    assert data.dropped == {"rows with a missing id or rating": 3}
    with pytest.raises(ValueError, match="pairs, row 1: a missing id"):
        sr.hold_out(data, frame)


@pytest.mark.parametrize(
    ("frames", "options", "message"),
    [
        ([[(1, "a")], [(2, 3)]], {}, "share no user"),
        ([[(2.0**60, "a")]], {}, "too long for a float"),
        ([[(1, "a")]], {"item": "film"}, "no column 'film' for item="),
        ([[(1, "a")]], {"user": 0, "item": 0}, "cannot be both"),
        ([[(1, "a")]], {"min_rating": 3}, "needs a column of ratings"),
        ([[(1,)]], {}, "at least two columns"),
    ],
)
def test_errors_name_the_cause(frames, options, message):
    with pytest.raises(ValueError, match=message):
        build(*map(pd.DataFrame, frames), **options)
