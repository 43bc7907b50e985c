"""Show figures with a caption and alt text, in panels that are narrow enough for a phone."""

import base64
import io
from collections.abc import Iterable, Iterator
from typing import Any, Final, TypeVar

import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import display
from matplotlib.axes import Axes

from socialrec.papers.page import say
from socialrec.papers.style import name

T = TypeVar("T")

PIXELS_PER_INCH = 96  # on the page; pictures are drawn at twice that
VEGA_LITE = "application/vnd.vegalite.v5+json"  # the newest that JupyterLab draws by itself
VEGA_LITE_VERSION: Final = "5.20"


def panels(subjects: Iterable[T], **options: Any) -> Iterator[tuple[Axes, T]]:
    """A new panel for each subject, such as a dataset, with its name as the title.

    Each is a picture of its own, so that they stand side by side on a wide page and stack on a narrow one.
    The ``options`` go to ``plt.subplots``.
    """
    for subject in subjects:
        _, ax = plt.subplots(**options)
        ax.set_title(name(str(subject)))
        yield ax, subject


def forest(ax: Axes, rows: pd.DataFrame, shades: str | Iterable[str]) -> None:
    """A dot for each row's ``gain``, on a line from ``low`` to ``high``. It is open if not significant."""
    shades = [shades] * len(rows) if isinstance(shades, str) else shades
    for place, ((_, row), shade) in enumerate(zip(rows.iterrows(), shades, strict=True)):
        fill = shade if row.get("p_holm", 0) < 0.05 else "white"
        ax.plot([row["low"], row["high"]], [place, place], color=shade, linewidth=1.8)
        ax.plot(row["gain"], place, "o", color=shade, markerfacecolor=fill)
    ax.axvline(0, color="#888888", linewidth=0.8, zorder=0)
    ax.set_yticks(range(len(rows)), list(rows.index))
    ax.set_ylim(len(rows) - 0.4, -0.6)


def _picture(png: bytes, width: float, alt: str, other_forms: dict[str, Any]) -> None:
    forms = {"image/png": base64.b64encode(png).decode(), "text/plain": alt} | other_forms
    display(forms, metadata={"image/png": {"width": round(width), "alt": alt}}, raw=True)


def show(caption: str, alt: str) -> None:
    """Show the open panels, then the ``caption``, which is Markdown. ``alt`` says what they look like."""
    for place, number in enumerate(plt.get_fignums()):
        figure, png = plt.figure(number), io.BytesIO()
        figure.savefig(png, format="png", dpi=2 * PIXELS_PER_INCH, metadata={"Software": None})
        plt.close(figure)
        words = f"The next panel of the same figure. {figure.axes[0].get_title()}" if place else alt
        _picture(png.getvalue(), figure.get_figwidth() * PIXELS_PER_INCH, words, {})
    say(f"**Figure.** {caption}")


def show_moving(chart: Any, caption: str, alt: str) -> None:
    """Show an Altair chart whose sliders work with no kernel. A viewer that cannot run it gets a still."""
    import vl_convert

    spec = chart.to_dict() | {"$schema": "https://vega.github.io/schema/vega-lite/v5.json"}
    spec["usermeta"] = {"embedOptions": {"actions": False, "renderer": "svg"}}
    png = vl_convert.vegalite_to_png(spec, vl_version=VEGA_LITE_VERSION, scale=2)
    _picture(png, plt.imread(io.BytesIO(png)).shape[1] / 2, alt, {VEGA_LITE: spec})
    say(f"**Figure.** {caption}")
