"""``socialrec reproduce`` from the files to the text, on a made-up network in FriendFeed's format."""

import hashlib
from dataclasses import replace

import pytest
import requests

import socialrec as sr
from socialrec.data import sources
from socialrec.data.download import DataError
from socialrec.papers.lee import grids
from socialrec.papers.reproduce import reproduce


@pytest.fixture
def files(monkeypatch):
    """The ratings and the follow graph, in the test's data folder and under their own checksums."""

    def refuse(*_):
        raise requests.ConnectionError

    monkeypatch.setattr("pooch.HTTPDownloader.__call__", refuse)
    data = sr.synthetic(users=90, items=150, seed=1, friends=8)
    remotes = []
    for remote, matrix in zip(sources.DATASETS["friendfeed"], (data.interactions, data.links), strict=True):
        content = "".join(f"{i + 1} {j + 1} 1\r\n" for i, j in zip(*matrix.nonzero(), strict=True)).encode()
        remote.local.parent.mkdir(parents=True, exist_ok=True)
        remote.local.write_bytes(content)
        remotes.append(replace(remote, check=f"sha256:{hashlib.sha256(content).hexdigest()}"))
    for catalog in (sources.DATASETS, sources.SOURCES):
        monkeypatch.setitem(catalog, "friendfeed", remotes)
    for searched in (grids.WARM, grids.COLD):
        for model, axes in searched.items():
            monkeypatch.setitem(searched, model, {key: axis[:2] for key, axis in axes.items()})
    return [remote.local for remote in remotes]


def row(section, model):
    """The words of a model's first line in a table, and of the line below it."""
    lines = [line.split() for line in section.splitlines()]
    place = next(place for place, words in enumerate(lines) if words[:1] == [model])
    return lines[place][1:], lines[place + 1][1:]


def test_with_a_follow_graph_every_row_is_reproduced(files):
    sections = list(reproduce("friendfeed", runs=1))
    assert [section[:13] for section in sections[1:5]] == [f"Lee's Table {n}" for n in range(2, 6)]
    assert sections[5].startswith("Deng")
    assert "not recomputed" not in "".join(sections)

    ours, theirs = row(sections[1], "SBLO")
    assert theirs[:2] == ["published", "0.0239"]
    train, probe = sr.split(sr.load("friendfeed"), seed=0)
    model = eval(f"sr.{sections[1].splitlines()[-1].strip()}").fit(train)
    alone = sr.evaluate(model, probe, users=train.users[train.user_degree > 0]).summary
    assert ours[0] == f"{alone.paper_aupr:.4f}*"


def test_without_the_graph_the_loader_says_where_to_get_it(files):
    files[1].unlink()
    with pytest.raises(DataError, match=r"Get https://.*/friendfeed/social_data\.txt and put it"):
        next(reproduce("friendfeed", runs=1))


def test_without_links_the_other_rows_are_marked(files):
    files[1].unlink()
    sections = list(reproduce("friendfeed", links=False, runs=1))
    for section, model in ((sections[1], "HHP"), (sections[4], "GRM")):
        assert row(section, model)[0][0].startswith("0.")
        ours, theirs = row(section, "SBLO")
        assert (ours[:2], theirs[0]) == (["not", "recomputed"], "published")


@pytest.mark.parametrize(
    ("arguments", "message"), [(["epinions-full"], "choose from"), (["lastfm", True, 0], "runs")]
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        next(reproduce(*arguments))
