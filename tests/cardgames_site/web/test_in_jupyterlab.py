"""The notebooks, played in a real JupyterLab whose kernel has only the site's light wheel."""

import json
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import suppress
from zipfile import ZipFile

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from cardgames import exercise, load_lesson
from cardgames_site.language import say
from cardgames_site.teacher.copying import copy_notebooks
from tests.cardgames.tasks.solving import way_through
from tests.cardgames_site.web.driving import PYTHON_MS, settled, tap
from tests.cardgames_site.web.playing import (
    ENDLESS_THOUGHT,
    answered,
    assert_alive_while_a_bot_thinks,
    move,
    next_tap,
    open_page,
    press,
    sentence,
)

WINDOW = {"width": 1200, "height": 1100}

# Notebooks as a teacher might write them, cell by cell.
OWN = {
    "views": [
        "from cardgames import *\npad = score_pad(); display(pad); display(pad)",
        "table = play(Hearts(seed=7, deal_number=4)); display(table); display(table)",
        """from cardgames import exercise, lesson
from ipywidgets import Label, Tab, VBox
first, label = exercise("01-suits"), Label()
first.observe(lambda change: setattr(label, "value", f"Stars: {change.new}"), "stars")
shared = lesson(*exercise("08-higher-card").tasks, site="school.example/sv/index.html#course")
Tab([VBox([first, label]), shared], titles=["One", "Eight"])""",
    ],
    "restarted": [
        "from cardgames import *\nset_language('sv')\nplay(GoFish(seed=1), setup=True)",
        "from ipywidgets import VBox\nVBox([exercise('01-suits')])",
    ],
}
CURRENT = "jupyterapp.shell.currentWidget"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def lab(home, site_folder):
    """A JupyterLab with settings of its own, on a copy of the notebooks. Gives their addresses."""
    token = secrets.token_hex()
    with ZipFile(*site_folder.glob("*.whl")) as wheel:
        wheel.extractall(home / "light")
    copy_notebooks(home)
    for name, sources in OWN.items():
        cells = [*map(nbformat.v4.new_code_cell, sources)]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
        written = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        nbformat.write(written, home / f"notebooks/{name}.ipynb")
    own = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    own["PYTHONPATH"] = str(home / "light")
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=home, env=os.environ | own | {"JUPYTER_TOKEN": token}) as it:
        try:
            address = address_of(it, home / "RUNTIME")
            yield lambda path: f"{address}lab/tree/notebooks/{path}.ipynb?reset&token={token}"
        finally:
            it.terminate()


def address_of(server, runtime):
    limit = time.monotonic() + PYTHON_MS / 1000
    while server.poll() is None and time.monotonic() < limit:
        with suppress(OSError, ValueError):
            return json.loads((runtime / f"jpserver-{server.pid}.json").read_text())["url"]
        time.sleep(0.1)
    raise AssertionError("JupyterLab did not start.")


def run_all(page):
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    settled(page)


def follow_link(page, name, path):
    press(page.locator(".jp-RenderedMarkdown").get_by_role("link", name=name))
    page.wait_for_function(f"jupyterapp.shell.currentWidget.context?.path.endsWith('{path}')")


@pytest.fixture
def notebook(new_device, lab):
    return lambda path, **how: open_page(new_device(viewport=WINDOW, **how), lab(path))


def test_a_downloaded_lesson_opens_with_pictures_and_is_played(notebook, page, site, home):
    page.goto(f"{site}01-suits/")
    offer = page.locator(".site-wheel a")
    expect(offer).to_be_hidden()
    with page.expect_download() as coming:
        page.get_by_role("link", name=say("site.download")).click()
    coming.value.save_as(file := home / "notebooks/downloaded.ipynb")
    expect(offer).to_be_visible()  # since no other machine can reach 127.0.0.1
    wheel = offer.evaluate("link => link.href")
    assert nbformat.read(file, 4).cells[0].source.endswith(f"%pip install -q {wheel}")
    assert page.request.get(wheel).ok

    page = notebook("downloaded")
    expect(page.locator(".still-felt")).to_have_count(3)
    assert page.locator(".still-card img").first.bounding_box()["width"] < 100
    page.set_viewport_size({"width": 1366, "height": 768})
    run_all(page)
    for part in (settled(page).get_by_role("status"), page.locator(".cg-felt")):
        expect(part.first).to_be_in_viewport(ratio=1)
    for each in way_through("01-suits"):
        move(settled(page).locator(f'[data-tap="{each}"]'))
    expect(page.get_by_role("img", name=say("view.stars", count=3))).to_be_visible()
    in_kernel(page, "import cardgames; assert '/light/' in cardgames.__file__")
    expect(page.get_by_role("link", name="Finn par")).to_have_attribute(
        "href", f"{site}02-same-rank/"
    )


def test_hearts_is_played_by_keyboard_and_then_with_a_bot_that_never_answers(notebook):
    page = notebook("sv/hearts", fast=False)
    page.evaluate("localStorage['cardgames-notebook:speed'] = 'fast'")
    run_all(page)
    answered(page, lambda: page.locator("[data-tap=start]").press("Enter"))
    for _pass_three_send_and_play in range(5):
        answered(page, lambda: next_tap(page).press("Enter"))
    assert page.locator("button[data-card]").count() == 12, sentence(page)

    page.locator(".jp-CodeCell .cm-content").fill(ENDLESS_THOUGHT)
    run_all(page)
    assert_alive_while_a_bot_thinks(page)
    page.evaluate(f"{CURRENT}.sessionContext.shutdown()")
    follow_link(page, "reglerna", "sv/guide/hearts/rules.md")


def in_kernel(page, code):
    run = f"code => {CURRENT}.sessionContext.session.kernel.requestExecute({{ code }}).done"
    assert page.evaluate(run, code)["content"]["status"] == "ok"


def test_every_view_of_an_activity_follows_it_whoever_taps_and_boxes_hold_them(notebook):
    page = notebook("views")
    page.set_viewport_size({"width": 1200, "height": 3600})
    run_all(page)
    views = page.locator(".cardgames")
    expect(views).to_have_count(6)
    pad, other_pad, table, other_table, *_ = views.all()
    pad.locator("[data-field=name-0]").fill("Ida")
    tap(pad, "begin")
    expect(other_pad).to_have_attribute("data-scene", "sheet")
    for seat, points in enumerate([13, 6, 4, 3]):
        other_pad.locator(f"[data-field=points-{seat}]").fill(str(points))
    tap(other_pad, "add")
    expect(pad.locator("tbody tr").last).to_contain_text("13")
    in_kernel(page, "assert pad.widget.scores == (13, 6, 4, 3)")

    # Both views let the bots move, and each bot moves once.
    hands = page.locator("[data-scene=hearts] button[data-card]")
    expect(hands).to_have_count(2 * 13)
    in_kernel(page, "table.tap(f'card:{table.game.legal_moves[0]}')")
    expect(hands).to_have_count(2 * 12)
    shown = [settled(view).inner_text() for view in (table, other_table)]
    assert shown[0] == shown[1]
    in_kernel(page, "assert table.game.turn == 0")

    in_kernel(page, f"for each in {way_through('01-suits')}: first.tap(each)")
    expect(page.get_by_text("Stars: 3", exact=True)).to_be_visible()
    expect(page.get_by_role("img", name=say("view.stars", count=3))).to_be_visible()
    page.get_by_role("tab", name="Eight").click()
    first = way_through("08-higher-card")[0]
    expect(tap(page.locator(".cardgames").last, first)).to_have_class(re.compile("cg-wide"))
    page.get_by_role("button", name=say("sharing.code.share")).click()
    expect(page.locator(".cg-large-code svg")).to_be_visible()
    link = page.locator(".cg-large-code input").input_value()
    assert link.startswith("https://school.example/sv/lesson/#")
    assert load_lesson(link).total == len(exercise("08-higher-card").tasks)


def test_with_no_kernel_a_played_notebook_shows_pictures(notebook, home, problems):
    page = notebook("restarted")
    run_all(page)
    stills = page.locator(".still-scene:visible")
    tap(page, "start")
    expect(stills).to_have_count(0)
    expect(page.locator(".cg-stand-in .is-hand")).to_have_count(1)
    page.evaluate(f"{CURRENT}.sessionContext.restartKernel()")
    expect(stills.first).to_contain_text(say("view.still", "sv"))
    expect(page.get_by_text(say("view.stopped", "sv")).last).to_be_visible()  # in the box

    page.evaluate(f"{CURRENT}.context.save()")
    exported, _ = HTMLExporter().from_filename(home / "notebooks/restarted.ipynb")
    page.reload()
    expect(page.get_by_text("model not found")).to_have_count(2, timeout=PYTHON_MS)
    expect(page.get_by_text("model not found").locator("visible=true")).to_have_count(0)
    expect(stills).to_have_count(2)
    problems[:] = [problem for problem in problems if "model not found" not in problem]
    run_all(page)
    tap(page, "start")
    expect(stills).to_have_count(0)

    assert say("view.stopped", "sv") not in exported
    reader = page.context.new_page()
    reader.set_content(re.sub(r"(?s)<script.*?</script>", "", exported))
    expect(reader.locator(".still-scene:visible")).to_have_count(2)
    expect(reader.locator(".is-hand:visible")).to_have_count(1)
