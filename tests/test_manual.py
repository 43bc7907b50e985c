"""The examples in the manual, the README and the docstrings are run."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

import socialrec as sr

ROOT = Path(__file__).parents[1]


def with_examples(files):
    return [file.relative_to(ROOT) for file in sorted(files) if ">>>" in file.read_text(encoding="utf-8")]


@pytest.mark.parametrize("page", with_examples([ROOT / "README.md", *ROOT.glob("book/*.md")]), ids=str)
def test_pages(page):
    outcome = doctest.testfile(
        str(ROOT / page), False, optionflags=doctest.NORMALIZE_WHITESPACE, encoding="utf-8"
    )
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("file", with_examples(ROOT.glob("socialrec/**/*.py")), ids=str)
def test_docstrings(file):
    module = import_module(".".join(file.with_suffix("").parts))
    outcome = doctest.testmod(module, extraglobs={"sr": sr}, optionflags=doctest.NORMALIZE_WHITESPACE)
    assert outcome.attempted
    assert not outcome.failed


def test_every_public_name_is_in_the_reference():
    listed = re.findall(r"auto\w+:: socialrec\.(\w+)$", (ROOT / "book" / "api.md").read_text("utf-8"), re.M)
    assert sorted(listed) == sorted(sr.__all__)
