"""The rule on cases worked by hand, and the claims file against the book."""

import math
import re
from pathlib import Path

import pandas as pd
import pytest

from socialrec.papers import scorecard
from socialrec.papers.page import Line, Sheet
from socialrec.papers.published import published
from socialrec.papers.scorecard import display, lee_tables
from socialrec.papers.scorecard.lee_figures import one_step
from socialrec.papers.scorecard.rule import (
    AS_CODED,
    FAILS,
    HOLDS,
    UNTESTABLE,
    direction,
    exact,
    number,
    over_runs,
)

NOTEBOOKS = Path(__file__).parents[3] / "notebooks"


def runs(*values):
    return over_runs(pd.Series(values, dtype=float))


def frame(*checks, dataset="epinions"):
    return pd.DataFrame({"dataset": dataset, **check._asdict()} for check in checks)


@pytest.mark.parametrize(
    ("estimate", "at_most", "outcome"),
    [
        (exact(102.9), False, "holds"),
        (exact(103.1), False, "fails"),
        (exact(96.9), False, "fails"),
        (exact(50), True, "holds"),
        (exact(103.1), True, "fails"),
        (runs(107, 117, 127), False, "holds"),  # three standard errors are 30 / √3 = 17.3
        (runs(108, 118, 128), False, "fails"),
        (runs(90, 130), False, "fails"),  # two runs earn no allowance for noise
        (exact(math.nan), False, "fails"),
    ],
)
def test_a_number_is_within_three_percent_or_three_errors(estimate, at_most, outcome):
    assert number("", "", estimate, 100, at_most).outcome == outcome


@pytest.mark.parametrize(
    ("estimate", "above", "outcome"),
    [
        (runs(2, 3, 4), True, "holds"),  # half the interval is 4.303 / √3 = 2.48
        (runs(1, 2, 3), True, "unclear"),
        (runs(2, 3, 4), False, "fails"),
        (runs(-2, -3, -4), False, "holds"),
        (exact(0), True, "fails"),
        (exact(0), False, "holds"),
    ],
)
def test_a_direction_needs_its_whole_interval(estimate, above, outcome):
    assert direction("", "", estimate, above=above).outcome == outcome


@pytest.mark.parametrize(
    ("code", "text", "verdict", "undecided"),
    [
        (["holds", "holds"], ["holds"], HOLDS, False),
        (["holds"], [], HOLDS, False),
        (["holds"], ["holds", "unclear"], AS_CODED, False),
        (["holds", "fails"], ["holds"], FAILS, False),
        (["holds", "unclear"], ["fails"], FAILS, True),
        (["fails", "unclear"], [], FAILS, False),
    ],
)
def test_the_verdict_follows_the_worst_part(code, text, verdict, undecided):
    check = direction("lead_all", "", exact(1))
    checks = [check._replace(outcome=outcome) for outcome in code]
    checks += [check._replace(outcome=outcome, reading="text") for outcome in text]
    card = scorecard.judge(frame(*checks))
    assert card.loc["L17", ["verdict", "undecided"]].tolist() == [verdict, undecided]
    totals = scorecard.totals(card)
    assert totals[verdict] == 1
    assert totals[UNTESTABLE] == len(card) - 1 == totals.sum() - 1


def test_one_network_does_not_answer_for_the_other():
    card = scorecard.judge(frame(number("gain", "", exact(2), 2)))
    assert card.verdict[["D7", "D9"]].tolist() == [HOLDS, UNTESTABLE]


@pytest.mark.parametrize("datasets", [["epinions", "lastfm"], ["friendfeed"], "epinions"])
def test_only_the_papers_data_is_judged(datasets):
    with pytest.raises(ValueError, match="judged on epinions"):
        scorecard.measurements(datasets)


def test_published_leads_by_arithmetic():
    table = lee_tables.printed("epinions")["all"]
    assert lee_tables.lead(table, ["SBLO"], ["MD"], "recall")[0] == pytest.approx(100 * (2059 / 1782 - 1))
    assert lee_tables.lead(table, ["SBLO"], ["MD"], "popularity")[0] == pytest.approx(40)  # 102 against 170


def test_one_step_stays_beside_the_peak_and_on_the_grid():
    accuracy = [[9, 10, 7, 0], [1, 8, 1, 1], [1, 0, 1, 1]]
    cells = [(i, j, value) for i, row in enumerate(accuracy) for j, value in enumerate(row)]
    grid = pd.DataFrame(cells, columns=["social", "behavior", "ap"])
    assert one_step(grid, "ap", "ap") == pytest.approx((20, 30))


def test_every_claim_links_to_a_label_in_its_chapter():
    claims = published("claims")
    assert claims.id.is_unique
    for section in claims.section.unique():
        chapter, label = section.split("#")
        assert f"# ({label})=" in (NOTEBOOKS / f"{chapter}.py").read_text(encoding="utf-8")


def test_no_claim_is_untestable_through_a_misspelt_key(monkeypatch, tmp_path):
    monkeypatch.setenv("SOCIALREC_LEDGER", str(tmp_path))  # a missing result is an error, not a download
    measured = scorecard.measurements()
    card = scorecard.judge(measured)
    untested = card[card.verdict == UNTESTABLE]
    assert ((untested.datasets == "friendfeed") | (untested.checks == "")).all()
    # With its graph FriendFeed yields the checks that Epinions does, and those that only it has numbers for.
    only_there = {"best_p", "ranking_score", "small_precision_gain"}
    for pattern in set(card.checks.str.split().sum()) - only_there:
        assert len(scorecard.parts(pd.Series({"checks": pattern, "datasets": "both"}), measured)), pattern


def test_a_row_shows_its_weakest_part_and_both_readings():
    good, near = (number("accuracy_2_social", part, exact(v), 100) for part, v in (("a", 100), ("b", 102)))
    written = number("accuracy_2_social", "a", exact(230), 100)._replace(reading="text")
    for checks, expected in (
        ([good, near], "100 | 102 / b |"),
        ([good, near, written], "a / by the text: 230"),
    ):
        measured = frame(*checks)
        text = repr(display.sheet(scorecard.judge(measured).loc[["L9"]], measured))
        assert expected in text
        assert "<08_lee_users.html#lee-table-2>" in text
        assert "2 of 2 pass" in text


def test_a_sheet_escapes_its_text_and_shows_all_of_it_to_nbval():
    sheet = Sheet({"a < b": 100}, [[[Line("<b>&", "note", 'x.html#"'), Line("more")]]])
    html = sheet._repr_html_()
    assert '<a href="x.html#&quot;">&lt;b&gt;&amp;</a>' in html
    assert re.findall(r"<th [^>]*>(.*?)</th>", html) == ["a &lt; b"]
    assert repr(sheet) == 'a < b\n<b>& <x.html#"> / more'
