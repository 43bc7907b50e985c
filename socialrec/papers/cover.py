"""Copy the scorecard's figure for the front page and the README. ``make notebooks`` runs this."""

import base64
import json

from socialrec.papers.store import ROOT

COVER = ROOT / "book" / "static" / "verdicts.png"


def figure() -> bytes:
    """The picture that the scorecard names "fig-verdicts"."""
    cells = json.loads((ROOT / "notebooks" / "15_scorecard.ipynb").read_text(encoding="utf-8"))["cells"]
    [cell] = (
        c for c in cells if c["metadata"].get("mystnb", {}).get("figure", {}).get("name") == "fig-verdicts"
    )
    [picture] = (out["data"]["image/png"] for out in cell["outputs"] if "image/png" in out["data"])
    return base64.b64decode(picture)


if __name__ == "__main__":
    COVER.write_bytes(figure())
