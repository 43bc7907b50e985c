"""Every built page, as a reader's browser shows it. `make browser` builds the book first."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[2]
HTML = ROOT / "_build" / "html"
SOURCES = sorted([*ROOT.glob("book/*.md"), *ROOT.glob("notebooks/*.ipynb")])
PAGES = [source.relative_to(ROOT).with_suffix(".html").as_posix() for source in SOURCES]

PROSE = """() => {
    const copy = document.querySelector("article").cloneNode(true);
    copy.querySelectorAll("pre, code, mjx-container, script, style").forEach(node => node.remove());
    return copy.textContent;
}"""
# An unknown macro raises no error: MathJax sets its name in red.
BAD_MATH = "mjx-merror, [data-mjx-error], mjx-mtext[style*='red'], [mathcolor='red'], .problematic"
# Tables and formulas that reach past the screen with no box around them that scrolls.
CUT_OFF = """() => [...document.querySelectorAll("article table, article div.math mjx-math")].filter(node => {
    for (let box = node; box.tagName != "ARTICLE"; box = box.parentElement)
        if (["auto", "scroll"].includes(getComputedStyle(box).overflowX)
            && box.getBoundingClientRect().right <= innerWidth) return false;
    return node.getBoundingClientRect().right > innerWidth;
}).map(node => node.textContent.slice(0, 80))"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=HTML)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def is_broken(address):
    parts = urlsplit(address)
    file = HTML / unquote(parts.path).lstrip("/")
    return not file.is_file() or (
        parts.fragment and f'id="{unquote(parts.fragment)}"' not in file.read_text()
    )


@pytest.mark.parametrize("path", PAGES)
def test_page(page, site, path):
    missing = []
    page.on("response", lambda response: response.status >= 400 and missing.append(response.url))
    page.goto(f"{site}/{path}")
    page.evaluate("() => window.MathJax?.startup?.promise.then(() => null)")

    assert page.locator("article .math:not(:has(mjx-container))").all_text_contents() == []
    assert page.locator(BAD_MATH).all_text_contents() == []
    assert (
        re.findall(r".{0,30}(?:\\[a-zA-Z(\[]|\$|\{(?:glue|ref|eq|cite)).{0,30}", page.evaluate(PROSE)) == []
    )

    images = page.eval_on_selector_all("article img", "all => all.map(i => [i.src, i.naturalWidth, i.alt])")
    assert [source for source, width, alt in images if not width or not alt or alt.endswith(".png")] == []
    links = page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)")
    assert [link for link in set(links) if link.startswith(site) and is_broken(link)] == []
    assert [address for address in missing if not address.endswith("favicon.ico")] == []
    assert page.outside == []

    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.querySelector('article').getBoundingClientRect().right <= innerWidth")
    assert page.evaluate(CUT_OFF) == []


def test_search_finds_conversion_rate(page, site):
    page.goto(f"{site}/search.html?q=conversion+rate")
    page.locator("ul.search a[href*='02_friends']").first.wait_for()
    assert page.outside == []
