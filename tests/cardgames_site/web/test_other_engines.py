"""A lesson, moves of both games and live cells in WebKit, which iPads use, and in Firefox."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from cardgames import GoFish, Hearts, hint, load_game
from cardgames.tables.seating import Seating
from cardgames_site.language import say
from cardgames_site.worker.class_links import class_link
from tests.cardgames.tasks.solving import way_through
from tests.cardgames_site.web.coding import CELLS, WORKSHOP
from tests.cardgames_site.web.driving import PYTHON_MS
from tests.cardgames_site.web.playing import CHILD, STORAGE
from tests.programs import program

WATCH = """
window.errors = [];
console.error = (error) => errors.push(String(error));
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""
FIND_SNAPSHOT = """setInterval(async () => {
  const name = (await caches.keys()).find((name) => name.includes("snapshot"));
  const [key] = name ? await (await caches.open(name)).keys() : [];
  if (key) document.body.dataset.snapshot = key.url;
}, 100)"""
COUNT_WORKERS = """setInterval(async () => {
  const { held } = await navigator.locks.query();
  document.body.dataset.workers = held.filter(({ name }) => name.includes("worker")).length;
}, 100)"""
# Firefox runs a driver's own scripts apart from the page's.
ADD_SCRIPT = "document.head.appendChild(document.createElement('script')).text = arguments[0]"


@contextmanager
def virtual_screen():
    options = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x1200x24"]
    with subprocess.Popen([program("Xvfb"), *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def webkit(stack):
    driver = program("WebKitWebDriver")
    screen = {"DISPLAY": stack.enter_context(virtual_screen()), "GDK_BACKEND": "x11"}
    service = webdriver.WebKitGTKService(driver, env=os.environ | screen)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def firefox(_stack):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    found = program("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
    if Path(found).name == "firefox-esr":  # geckodriver finds the others, and Ubuntu's is a script
        options.binary_location = found
    # Without a geckodriver, Selenium fetches one.
    folders = os.pathsep.join([os.environ["PATH"], str(Path(sys.prefix, "geckodriver/bin"))])
    service = webdriver.FirefoxService(shutil.which("geckodriver", path=folders))
    return webdriver.Firefox(options, service)


@pytest.fixture(scope="module", params=[webkit, firefox])
def engine(request, site):
    with ExitStack() as stack:
        driver = stack.enter_context(request.param(stack))
        driver.set_window_size(820, 1100)
        driver.get(f"{site}credits/")
        driver.execute_script(f"localStorage['{STORAGE}settings/speed'] = '\"fast\"'")
        yield driver


def wait(engine, condition):
    patience = WebDriverWait(engine, PYTHON_MS / 1000, poll_frequency=0.05)
    return patience.until(lambda _: engine.execute_script(f"return {condition}"), condition)


def at_rest(engine, also=""):
    root = f".cardgames[data-scene]:not([data-busy], [data-scene=waiting]){also}"
    return wait(engine, f'document.querySelector("{root}")')


def visit(engine, address):
    engine.get(address)
    engine.execute_script(ADD_SCRIPT, CHILD + WATCH)
    at_rest(engine)


def click(engine, tap):
    root = at_rest(engine)
    revision = root.get_attribute("data-revision")
    target = root.find_element(By.CSS_SELECTOR, f'[data-tap="{tap}"]')
    engine.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
    wait(engine, "child.isReady() && !document.getAnimations().some(child.isGliding)")
    target.click()
    at_rest(engine, f":not([data-revision='{revision}'])")


def assert_all_is_well(engine):
    wait(engine, "[...document.querySelectorAll('.cardgames img')].every(it => it.naturalWidth)")
    wait(engine, "!document.getAnimations().some(child.isGliding)")
    found = engine.execute_script("return [errors, child.smallCards(), child.sideways()]")
    assert found == [[], [], 0]


def test_a_lesson_is_finished(engine, site):
    visit(engine, f"{site}sv/01-suits/")
    for tap in way_through("01-suits"):
        click(engine, tap)
    assert engine.execute_script(f"return localStorage['{STORAGE}stars/01-suits']") == "3"
    assert_all_is_well(engine)


@pytest.mark.parametrize("game", [GoFish(seed=3), Hearts(seed=7)], ids=lambda game: game.name)
def test_moves_are_played(engine, site, game):
    visit(engine, site + class_link(game, Seating()))
    for _ in range(7):
        click(engine, engine.execute_script("return child.nextTap()"))
    stored = engine.execute_script(f"return localStorage['{STORAGE}activity/{game.name}']")
    played = load_game(stored)
    assert played.after(0).hands == game.hands
    assert len(played.moves) >= (20 if isinstance(game, Hearts) else 2)
    if isinstance(game, Hearts):  # which fetches the network's weights
        click(engine, "hint")
        assert hint(played.view(0)).reason in at_rest(engine).get_attribute("textContent")
    assert_all_is_well(engine)


def test_a_cell_is_typed_run_and_stopped(engine, site):
    def run(code, shows):
        editor = wait(engine, f"{cell}.querySelector('.cm-content')")
        editor.click()
        editor.send_keys(Keys.COMMAND if sys.platform == "darwin" else Keys.CONTROL, "a")
        editor.send_keys(code)
        editor.send_keys(Keys.SHIFT, Keys.ENTER)
        return wait(engine, f"{cell}.querySelector('.site-output {shows}')").text

    cell = f"document.querySelector('{CELLS}')"
    engine.get(site + WORKSHOP)
    silent_loop = f"print('7' * 30000){Keys.ENTER}while 1: pass"
    assert run(silent_loop, ".site-cut") == say("editor.cut")
    engine.execute_script(ADD_SCRIPT, COUNT_WORKERS)
    workers = wait(engine, "document.body.dataset.workers")  # an earlier page's may be among them
    engine.find_element(By.CSS_SELECTOR, "[data-does=stop]").click()
    assert run("f = lambda x: max([x], key=f); f(1)", ".site-error")
    assert "random_bot" in run("tournament(random_bot, simple_bot, deals=8)", ".cg-chart")

    # A worker holds a lock while it lives, so the one with the silent loop must have ended.
    wait(engine, f"document.body.dataset.workers <= {workers}")

    # The worker names its snapshot after whether the guard for iPads was on.
    engine.execute_script(ADD_SCRIPT, FIND_SNAPSHOT)
    name = wait(engine, "document.body.dataset.snapshot")
    assert name.endswith("-guarded") == isinstance(engine, webdriver.WebKitGTK)
