"""What nbval cannot see: each executed notebook is its source, run once from top to bottom."""

from pathlib import Path

import jupytext
import pytest

FOLDER = Path(__file__).parents[1] / "notebooks"
every_chapter = pytest.mark.parametrize("chapter", sorted({file.stem for file in FOLDER.glob("[0-9]*")}))


def cells(chapter, suffix):
    return jupytext.read(FOLDER / f"{chapter}.{suffix}").cells


@every_chapter
def test_the_pair_has_the_same_cells(chapter):
    source, executed = (
        [
            (c.cell_type, c.source, c.metadata.get("tags"), c.metadata.get("mystnb"))
            for c in cells(chapter, suffix)
        ]
        for suffix in ("py", "ipynb")
    )
    assert source == executed, "run `make notebooks`"


@every_chapter
def test_every_cell_ran_in_order_without_a_warning(chapter):
    code = [cell for cell in cells(chapter, "ipynb") if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [out for cell in code for out in cell.outputs if out.get("name") == "stderr" or "ename" in out]


@every_chapter
def test_no_cell_is_hidden_from_nbval(chapter):
    for cell in cells(chapter, "ipynb"):
        assert "nbval_" not in cell.source.lower()
        assert not [tag for tag in cell.metadata.get("tags", []) if tag.startswith("nbval")]


@every_chapter
def test_every_figure_has_a_caption_and_alt_text(chapter):
    for cell in cells(chapter, "ipynb"):
        if any("image/png" in out.get("data", {}) for out in cell.get("outputs", [])):
            described = cell.metadata.get("mystnb", {})
            assert described.get("image", {}).get("alt"), cell.source
            assert described.get("figure", {}).get("caption"), cell.source
