"""What nbval cannot see: each notebook is its source, run once, and reads whole in any viewer."""

import ast
import re
from collections import Counter
from urllib.parse import unquote

from book.tools.extension import anchor
from tests.book.chapters import CHAPTERS, FOLDER, every_chapter, outputs, prose, read, tagged

MYST = r"\{(?:glue|ref|eq|cite|numref|doc|term|dropdown|note|figure|admonition)\b|^\(\S+\)=$|\$\$ *\(|^:::"


def code_of(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def nodes_of(chapter):
    return ast.walk(ast.parse((FOLDER / f"{chapter}.py").read_text(encoding="utf-8")))


@every_chapter
def test_the_pair_has_the_same_cells(chapter):
    source, executed = (
        [(cell.cell_type, cell.source, cell.metadata.get("tags")) for cell in read(chapter, suffix).cells]
        for suffix in ("py", "ipynb")
    )
    assert source == executed, "run `make notebooks`"


@every_chapter
def test_every_cell_ran_in_order_without_a_warning(chapter):
    notebook = read(chapter)
    assert [cell.execution_count for cell in code_of(notebook)] == list(range(1, len(code_of(notebook)) + 1))
    assert not [out for out in outputs(notebook) if out.get("name") == "stderr" or "ename" in out]
    assert not re.findall("describes the default settings|A passage is left out", prose(notebook))
    assert "widgets" not in notebook.metadata


@every_chapter
def test_no_cell_is_hidden_from_nbval(chapter):
    for cell in read(chapter).cells:
        assert "nbval_" not in cell.source.lower()
        assert not [tag for tag in cell.metadata.get("tags", []) if tag.startswith("nbval")]


@every_chapter
def test_what_the_book_folds_is_folded_in_jupyterlab(chapter):
    notebook = read(chapter)
    for cell in tagged(notebook, "hide-input") + tagged(notebook, "remove-input"):
        assert cell.metadata.get("jupyter", {}).get("source_hidden"), "run `make notebooks`"


@every_chapter
def test_every_figure_has_alt_text_and_fits_a_phone(chapter):
    for output in outputs(read(chapter)):
        if "image/png" in output.get("data", {}):
            described = output.metadata.get("image/png", {})
            assert described.get("alt"), "draw it with `show`, which also gives the caption"
            assert described["width"] <= 480, f"split it into panels: {described['alt']}"


@every_chapter
def test_the_prose_is_plain_markdown(chapter):
    assert re.findall(MYST, prose(read(chapter)), re.M) == []


@every_chapter
def test_links_lead_to_a_file_and_a_heading(chapter):
    for path, fragment in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(read(chapter))):
        file = FOLDER / (path or f"{chapter}.ipynb")
        assert file.exists(), path
        if fragment:
            text = prose(read(file.stem)) if file.suffix == ".ipynb" else file.read_text(encoding="utf-8")
            assert unquote(fragment) in map(anchor, re.findall(r"^#+ (.*)", text, re.M)), path


@every_chapter
def test_each_check_quotes_a_sentence_of_the_chapter(chapter):
    text = " ".join(prose(read(chapter)).split())
    calls = [node for node in nodes_of(chapter) if isinstance(node, ast.Call)]
    quoted = [ast.literal_eval(call.args[0]) for call in calls if getattr(call.func, "id", "") == "check"]
    assert [sentence for sentence in quoted if " ".join(sentence.split()) not in text] == []


def test_stored_experiments_have_different_names():
    functions = [
        node for chapter in CHAPTERS for node in nodes_of(chapter) if isinstance(node, ast.FunctionDef)
    ]
    names = Counter(f.name for f in functions if any("stored" in ast.unparse(d) for d in f.decorator_list))
    assert max(names.values()) == 1, names.most_common(3)
