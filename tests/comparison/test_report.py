from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from scipy.sparse import csr_array

import socialrec as sr
from socialrec.comparison.report import Study, glossary, render
from socialrec.selection.names import NAMED

MODELS = ["grm", "friendsvote"]


def network(coupling):
    return sr.synthetic(users=200, items=100, coupling=coupling, picks=8, friends=10)


def page_of(study):
    page = BeautifulSoup(render(study), "html.parser")
    assert not {"nan", "nan%", "+nan%", "+inf%"} & set(page.get_text(" ").split())
    return page


def test_a_graph_that_follows_taste_helps_until_it_is_rewired():
    data = network(1.0)
    study = Study.of(data, MODELS, runs=1)
    assert study.answer.startswith("Yes, for")
    train, probe = sr.split(sr.rewire(data, 1.0, seed=0), seed=0)
    expected = sr.evaluate(sr.FriendsVote().fit(train), probe, users=train.users[train.user_degree > 0])
    moved = study.rewiring().set_index(["group", "share"])
    assert np.isclose(moved.ap["warm", 1.0], expected.summary.ap)
    assert moved.high["cold", 1.0] < 0
    page = page_of(study)
    assert f"{expected.summary.ap:.4f}" in page.select("#rewired-warm tr")[-1].get_text()
    assert [table["id"] for table in page.select("table[id]")] == [
        *(
            "gains",
            "sizes",
            "conversion",
            "warm",
            "inactive",
            "active",
            "cold",
            "rewired-warm",
            "rewired-cold",
        )
    ]


def test_a_graph_that_ignores_taste_does_not_help():
    assert Study.of(network(0.0), MODELS, runs=1).answer.startswith("Not that this data can show.")


def test_the_answer_names_who_was_not_tested():
    study = Study.of(sr.synthetic(users=90, items=60, coupling=0, picks=8, friends=2), MODELS, runs=1)
    assert list(study.comparison.choices.group.unique()) == ["warm"]
    assert study.answer.startswith("For users with history")
    assert study.answer.endswith("New users were not tested: there are too few.")
    page = page_of(study)
    assert "says nothing about new users" in " ".join(page.get_text().split())
    assert [term.get_text() for term in page.select("#glossary dt")] == ["GRM", "FriendsVote"]


def test_every_model_has_plain_words():
    assert {model.__name__ for model in NAMED.values()} == set(glossary.MODELS)


def test_without_links():
    page = page_of(Study.of(network(1.0).without_links(), MODELS, runs=1))
    assert "no social graph" in page.select_one(".answer").get_text()
    assert [table["id"] for table in page.select("table[id]")] == ["sizes", "warm", "inactive", "active"]


def test_a_graph_that_cannot_be_rewired():
    star = np.zeros((200, 200))
    star[0, 1:] = star[1:, 0] = 1
    study = Study.of(replace(network(1.0), links=csr_array(star)), MODELS, runs=1)
    assert "cannot be rewired" in page_of(study).get_text()


@pytest.mark.parametrize("text", ["<script>alert(1)</script>", '"><img src=x>', "{{ 7 * 7 }}"])
def test_ids_stay_text_on_the_page_for_tiny_data(text):
    data = sr.Dataset.from_frames(pd.DataFrame([(text, text), ("b", text)]), pd.DataFrame([(text, "b")]))
    page = page_of(Study.of(data))
    assert "too little data" in page.select_one(".answer").get_text()
    assert [cell.get_text() for cell in page.select(".id")].count(text) == 2
    assert not page.select("script, img, link, [src], [href]")
