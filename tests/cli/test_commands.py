import io
import shlex

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import socialrec as sr
from socialrec.cli.choice import flags
from socialrec.cli.commands import app
from socialrec.data import catalog


def run(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


def listed(result):
    assert result.exit_code == 0, result.stderr
    return pd.read_csv(io.StringIO(result.stdout), dtype={"user": str, "item": str}, keep_default_na=False)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "r.csv").write_text(
        "user,item,rating\n007,a,5\n007,b,4\n7,a,5\n7,=1+1,5\n7,b,1\n张三,a,2\n张三,b,5\n", encoding="utf-8"
    )
    (tmp_path / "l.csv").write_text("user,friend\nNA,7\n")


def save_synthetic():
    data = sr.synthetic(users=130, items=80, coupling=0.9, picks=8, friends=8)
    data.pairs().to_csv("r.csv", index=False)
    pd.DataFrame([data.users[end] for end in data.links.nonzero()]).T.to_csv(
        "l.csv", index=False, header=False
    )
    with open("l.csv", "a") as links:  # noqa: PTH123
        links.write("new,u001\n")
    return sr.read("r.csv", "l.csv")


def test_lists_hold_only_unseen_items_and_serve_users_through_friends():
    result = run("recommend r.csv --links l.csv --model friendsvote -k 50 --min-rating 3")
    assert listed(result).to_numpy().tolist() == [
        ["007", 1, "'=1+1", 0.0],
        ["NA", 1, "a", 1.0],
        ["NA", 2, "'=1+1", 1.0],
        ["NA", 3, "b", 0.0],
        ["张三", 1, "'=1+1", 0.0],
    ]
    assert result.stderr.startswith("Read r.csv")


def test_parquet_has_the_ids_exact():
    result = run("recommend r.csv --model md --user 007 -o out.parquet")
    assert (result.exit_code, result.stdout) == (0, "")
    assert pd.read_parquet("out.parquet")[["user", "item"]].to_numpy().tolist() == [["007", "=1+1"]]


def test_an_explanation_that_starts_with_a_formula_stays_text(tmp_path):
    (tmp_path / "l.csv").write_text("user,friend\nnew,@x\n")
    (tmp_path / "r.csv").write_text("user,item\n@x,-5\n")
    lists = listed(run("recommend r.csv --links l.csv --model friendsvote --explain"))
    assert lists.to_numpy().tolist() == [["new", 1, "-5", 1.0, 1.0, "'@x (friend, 1)"]]


def test_settings_reach_the_model():
    expected = sr.SMD(p=0.25, steps=2).fit(save_synthetic()).recommend(k=2)
    lists = listed(run("recommend r.csv --links l.csv --model SMD --set p=0.25 --set steps=2 -k 2"))
    assert lists.item.tolist() == expected.item.tolist()
    assert np.allclose(lists.score, expected.score)


@pytest.mark.parametrize(
    "search",
    ["", "--model smd --cold-model socmd --tune", "--model ranker --cold-model ranker --tune --seed 2"],
)
def test_the_printed_flags_repeat_a_search(search):
    save_synthetic()
    first = run(f"recommend r.csv --links l.csv {search}")
    printed = first.stderr.partition("without the search: ")[2].splitlines()[0]
    again = run(f"recommend r.csv --links l.csv {printed}")
    assert "new" in listed(again).user.tolist()
    assert again.stdout == first.stdout
    assert "search" not in again.stderr


def test_a_ranker_is_repeated_by_its_flags_and_explained_by_its_base():
    data = save_synthetic()
    model = sr.Ranker(3, sr.SBLO(social=0.01)).fit(data)
    result = run(f"recommend r.csv --links l.csv --explain {flags(model, None)}")
    lists = listed(result)
    np.testing.assert_allclose(lists.score, model.recommend().score)
    plain = model.fitted_base.scores()[data.rows(lists.user), data.items.get_indexer(lists["item"])]
    np.testing.assert_allclose(lists.base_score, plain, atol=1e-12)
    assert not np.allclose(lists.base_score, lists.score)
    assert "Explaining the score of SBLO" in result.stderr
    seeded = run(
        "recommend r.csv --links l.csv --model ranker --seed 3 --set base=sblo --set base.social=0.01"
    )
    assert listed(seeded).score.equals(lists.score)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("base.social=1", "name the base model first"),
        ("base=0.5", "name a model"),
        ("base=ranker", "name a model"),
        ("base=sblo --set base.p=1", "sblo has social, behavior"),
    ],
)
def test_a_wrong_base_is_named(settings, message):
    assert message in run(f"recommend r.csv --model ranker --set {settings}").stderr


def test_tiny_data_is_served_by_default():
    result = run("recommend r.csv --links l.csv --user NA")
    assert listed(result).item[0] == "a"
    assert "too small to validate" in result.stderr


def test_compare_prints_the_librarys_comparison_and_an_answer(tmp_path):
    expected = sr.compare(save_synthetic(), ["grm", "friendsvote"], runs=2, seed=3)
    result = run(
        "compare r.csv --links l.csv --model grm --model friendsvote --runs 2 --seed 3 --report p.html"
    )
    assert result.stdout.startswith(repr(expected))
    assert "Does the social graph help? Yes" in result.stdout
    assert "The rewiring test" in (tmp_path / "p.html").read_text(encoding="utf-8")


def test_reproduce_prints_each_section_and_passes_its_flags(monkeypatch):
    monkeypatch.setattr("socialrec.papers.reproduce.reproduce", lambda *names, **flags: iter([names, flags]))
    assert run("reproduce lastfm --no-links --runs 2").stdout == "('lastfm',)\n{'links': False, 'runs': 2}\n"


def test_fetch_prints_the_paths(monkeypatch):
    monkeypatch.setattr(catalog, "obtain", lambda remote: remote.path)
    assert run("fetch epinions").stdout == "epinions/ratings_data.txt\nepinions/social_data.txt\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("recommend gone.csv", "gone.csv: No such file"),
        ("recommend r.csv --model slim", "choose from auto, grm"),
        ("recommend r.csv --set p=1", "need a --model"),
        ("recommend r.csv --model smd --set q=1", "smd has p, steps"),
        ("recommend r.csv --model smd --set p", "as in p="),
        ("recommend r.csv --model smd --set p=2", "from 0 to 1"),
        ("recommend r.csv --model smd --set p=1 --tune", "either --tune or --set"),
        ("recommend r.csv --user nobody", "unknown user 'nobody'"),
        ("recommend r.csv --item-column film", "r.csv, line 1: there is no column 'film'"),
        ("recommend r.csv -o r.csv", "one of the input files"),
        ("recommend r.csv -o out.xlsx", ".parquet"),
        ("compare r.csv --links l.csv --report l.csv", "one of the input files"),
        ("compare r.csv --report no/page.html", "folder does not exist"),
        ("compare r.csv --report page.pdf", "name it .html"),
        ("recommend r.csv --where rating", "as in status=accepted"),
        ("fetch netflix", "unknown dataset"),
    ],
)
def test_an_error_is_one_line_and_comes_before_the_work(line, message):
    result = run(line)
    *before, last = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in last
    assert all(note.startswith("Read") for note in before)


@pytest.mark.parametrize(
    "line",
    [
        "recommend parts -o parts/part-0.parquet",
        "recommend parts -o parts/lists.parquet",
        "recommend r.csv --links parts/ -o parts/day=1/../lists.csv",
        "compare parts --report parts/day=1/page.html",
    ],
)
def test_nothing_is_written_inside_an_input_folder(line, tmp_path):
    (tmp_path / "parts" / "day=1").mkdir(parents=True)
    pd.read_csv("r.csv").to_parquet(part := tmp_path / "parts" / "part-0.parquet")
    before = part.read_bytes()
    result = run(line)
    assert (result.exit_code, "inside the input parts" in result.stderr) == (1, True)
    assert [file.read_bytes() for file in part.parent.rglob("*") if file.is_file()] == [before]


def test_ease_on_few_users_and_very_many_items():
    items = np.arange(200_000)
    rows = pd.DataFrame({"user": np.r_[items % 10, 0, 0], "item": np.r_[items, 1, 11]})
    rows.to_csv("wide.csv", index=False)
    lists = listed(run("recommend wide.csv --model ease --user 0"))
    assert (lists.item.astype(int) % 10 == 1).all()  # user 0 overlaps with user 1 alone
    assert len(lists) == 10
