"""The README and the front page are plain text. Their counts and headlines must be the chapters' own."""

import re

import pandas as pd
import pytest

from book.tools.cover import pictures
from socialrec.papers import published
from socialrec.papers.conclusions import kept
from tests.book.chapters import ROOT

README, FRONT_PAGE = "README.md", "book/index.md"


def words_of(page):
    """A page's text on one line, with each link reduced to its words."""
    text = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", (ROOT / page).read_text(encoding="utf-8"))
    return " ".join(text.split())


def headline(chapter, quantity, dataset="epinions"):
    return kept(f"headlines-{chapter}").set_index(["quantity", "dataset"]).loc[quantity, dataset]


def percent(*where, sign=1):
    return f"{sign * headline(*where).value:.0f}%"


def sentences(page):
    """What the page must say, going by the stored conclusions."""
    count = kept("verdicts").verdict.value_counts()
    inferred = kept("verdicts").query("verdict == 'holds'").inferred.sum()
    walk = ("17_fair_comparison", "SBLO over RWR, new users")
    margin = percent("09_lee_cold_start", "SBLO's published lead over RWR")
    both = [
        f"Of the papers' {count.sum()} claims, {count['holds']} hold, "
        f"{count['holds only as coded']} hold only as the authors' code computes them, "
        f"{count['undecided']} are undecided, {count['does not hold']} does not hold, "
        f"and {count['not testable']} cannot be tested with our data.",
        f"Of those that hold, {inferred} rest on definitions that we inferred from the same numbers.",
        "The published accuracy on Epinions reproduces",
        f"SBLO's published margin of {margin} over a random walk disappears once that rival is tuned.",
        f"SBLO is {percent(*walk)} ahead on Epinions",
        f"and {percent(*walk, 'lastfm', sign=-1)} behind on Last.fm",
    ]
    lead = ("18_stronger_model", "Ranker over the best published")
    both.append(
        f"by {percent(*lead, 'lastfm')} on Last.fm, {percent(*lead, 'ciao')} on Ciao, "
        f"{percent(*lead, 'yelp')} on Yelp and {percent(*lead, 'douban-book')} on Douban-Book"
    )
    warm = ("18_stronger_model", "WeightedSBLO over SBLO, users with history")
    cold = ("18_stronger_model", "WeightedSBLO over SBLO, new users")
    on_both = f"on Epinions (one run) and {percent(*warm, 'lastfm')} on Last.fm"
    if page == README:
        new_users = f"for new users, {percent(*cold)} and {percent(*cold, 'lastfm')}"
        return [*both, f"{percent(*warm)} higher average precision {on_both}; {new_users}"]
    smd = percent("12_deng_accuracy", "SMD's gain over MD in ranking score")
    over_popularity = percent("17_fair_comparison", "SBLO over popularity, new users")
    return [
        *both,
        f"improves on mass diffusion by {smd} in the ranking score",
        f"lift SBLO's average precision {over_popularity} above popularity's",
        f"it is {percent(*warm)} above a tuned SBLO {on_both}",
    ]


@pytest.mark.parametrize("page", [README, FRONT_PAGE])
def test_every_count_and_percentage_is_a_stored_conclusion(page):
    text = words_of(page)
    for sentence in sentences(page):
        assert sentence in text
        text = text.replace(sentence, "")
    assert re.findall(r"\S*\d(?:%| claims)", text) == []


def test_the_headlines_without_a_number_are_the_scorecards():
    verdicts = kept("verdicts").set_index("id").verdict
    assert (verdicts[["L17", "D7"]] == "holds").all(), "The published accuracy on Epinions reproduces"
    assert verdicts[["L9", "L10", "L11", "L12"]].str.startswith("holds").all(), "they come out again"
    assert (verdicts[["L15", "L41"]] == "undecided").all(), "some results on diversity stay undecided"
    tuned = headline("09_lee_cold_start", "SBLO's lead over tuned RWR")
    assert tuned.low < 0 < tuned.high, "the tuned walk cannot be told from SBLO"
    assert 1 < headline("17_fair_comparison", "SBLO over BLO, users with history").value < 7, "a few percent"


def test_the_scorecard_has_every_claim_once():
    listed = pd.concat(map(pd.read_csv, (ROOT / published.__path__[0]).glob("claims/*.csv")))
    assert sorted(kept("verdicts").id) == sorted(set(listed.id))


def test_the_readmes_times_are_the_measured_ones():
    def row(table, label):
        text = (ROOT / "book" / "measured" / f"speed-{table}.md").read_text(encoding="utf-8")
        [cells] = re.findall(rf"^\| {label} \|(.*)", text, re.M)
        return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*\.?\d*", cells)]

    _, _, seconds, _, gain = row("literal", "SBLO")
    _, _, over_irspack, _ = row("ease", r"irspack \S+")
    _, large_seconds, memory, _ = row("large", "all 49,289 users")
    text = words_of(README)
    assert f"{seconds:.1f} s, {gain:.0f} times as fast as the dense equations" in text
    assert f"{over_irspack:.0f} times as fast as irspack" in text
    assert f"{large_seconds / 60:.0f} minutes in {memory:.1f} GB" in text


def test_the_cover_is_the_scorecards_figure():
    assert [file.name for file, picture in pictures().items() if file.read_bytes() != picture] == []
