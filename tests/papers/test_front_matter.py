"""The README repeats the scorecard by hand, so it is checked against it."""

import json

from socialrec.papers import cover


def test_the_cover_is_the_scorecards_figure():
    assert cover.COVER.read_bytes() == cover.figure(), "run `make notebooks CHAPTERS=15`"


def test_the_readme_gives_the_scorecards_totals():
    cells = json.loads((cover.ROOT / "notebooks" / "15_scorecard.ipynb").read_text(encoding="utf-8"))["cells"]
    quoted = {
        out["metadata"]["scrapbook"]["name"]: out["data"]["application/papermill.record/text/plain"]
        for cell in cells
        for out in cell.get("outputs", [])
        if "scrapbook" in out.get("metadata", {})
    }
    total, hold, code, fail, untestable = (
        round(float(quoted[f"claims_{key}"])) for key in ("total", "hold", "code", "fail", "untestable")
    )
    assert (
        f"Of their {total} claims, {hold} hold, {code} hold only as the authors' code does it, "
        f"{fail} do not hold, and {untestable} cannot be tested"
    ) in " ".join((cover.ROOT / "README.md").read_text(encoding="utf-8").split())
