"""The slider of the chapter on social mass diffusion, moved in a real JupyterLab."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

CHAPTER = Path(__file__).parents[2] / "notebooks" / "05_social_diffusion.ipynb"
PATIENCE = 180  # seconds, for a cold start on a busy machine


@pytest.fixture
def lab(tmp_path):
    """The address of a copy of the chapter, in a JupyterLab of its own on a free local port."""
    shutil.copy(CHAPTER, tmp_path)
    token, runtime = secrets.token_hex(16), tmp_path / "runtime"
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
    private = {name: str(tmp_path / name) for name in folders} | {"JUPYTER_RUNTIME_DIR": str(runtime)}
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    log = tmp_path / "lab.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=tmp_path,
            env=os.environ | private | {"JUPYTER_TOKEN": token},
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (notes := [file for file in runtime.glob("jpserver-*.json") if file.stat().st_size]):
            if server.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"JupyterLab did not start:\n{log.read_text()}")
            time.sleep(0.2)
        port = json.loads(notes[0].read_text())["port"]
        yield f"http://127.0.0.1:{port}/lab/tree/{CHAPTER.name}?token={token}"
    finally:
        server.terminate()
        server.wait(timeout=PATIENCE)


def test_the_slider_and_the_menu_change_the_list_and_the_picture(lab, page, tmp_path):
    page.set_default_timeout(1000 * PATIENCE)
    page.goto(lab)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    # JupyterLab draws only the cells that are in view.
    page.evaluate(
        """() => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const cell = notebook.widgets.findIndex(c => c.model.sharedModel.source.includes('FloatSlider'));
            return notebook.scrollToItem(cell, 'end');
        }"""
    )
    listing, picture = page.get_by_text("list for i").last, page.locator("img.widget-image")

    def shows(text):
        expect(listing).to_have_text(text, timeout=1000 * PATIENCE)
        picture.scroll_into_view_if_needed()
        return picture.screenshot()

    # By hand: for i5, α1 scores (1 − p)/12 and α6 scores p/12, and α4 falls from 1/12 to 1/18 as p falls.
    before = shows("list for i5: α3, α2, α4, α6, α1")
    track = page.locator(".widget-slider .noUi-base").bounding_box()
    page.locator(".widget-slider .noUi-handle").hover()
    page.mouse.down()
    page.mouse.move(track["x"] - 10, track["y"], steps=5)
    page.mouse.up()
    expect(page.locator(".widget-slider .widget-readout")).to_have_text("0.00")
    moved = shows("list for i5: α3, α2, α1, α4, α6")
    page.screenshot(path=tmp_path / "moved.png")
    page.locator(".widget-dropdown select").select_option(label="i7")
    new_user = shows("list for i7: α5, α7, α3, α4, α6, α2, α1")
    page.screenshot(path=tmp_path / "new_user.png")

    assert len({before, moved, new_user}) == 3
    assert page.outside == []


def test_the_stored_chapter_holds_a_still_picture_and_no_widget():
    notebook = json.loads(CHAPTER.read_text(encoding="utf-8"))
    [cell] = [cell for cell in notebook["cells"] if "FloatSlider" in "".join(cell["source"])]
    assert [sorted(output["data"]) for output in cell["outputs"]] == [["image/png", "text/plain"]]
    assert "widgets" not in notebook["metadata"]
