"""Each kind of task on the built site, with WebAssembly withheld."""

import re
from collections.abc import Callable

import pytest
from playwright.sync_api import BrowserContext, Locator, Page, expect

from cardgames import exercise
from tests.cardgames.tasks.solving import LESSONS, WITH_A_GAME, way_through
from tests.cardgames_site.web.driving import PYTHON_MS, settled, tap
from tests.cardgames_site.web.playing import CHILD, PHONE, tab_to

# Between them they have every kind of task.
CHOSEN = [name for name in LESSONS if int(name[:2]) not in (1, 2, 4, 12)]


def test_the_chosen_lessons_have_every_kind() -> None:
    kinds = {name: {type(task) for task in exercise(name).tasks} for name in LESSONS}
    assert set().union(*(kinds[name] for name in CHOSEN)) == set().union(*kinds.values())


def finish(
    page: Page, address: str, name: str, language: str, press: Callable[[Locator], None]
) -> None:
    """Go through a lesson, and compare each sentence with the live activity's."""
    page.set_default_timeout(PYTHON_MS)
    page.add_init_script(f"{CHILD}; delete globalThis.WebAssembly")
    page.route("**/*.wasm", lambda route: route.abort())
    page.goto(f"{address}{name}/")
    root, live = settled(page), exercise(name, language)
    for each in way_through(name):
        press(root.locator(f'[data-tap="{each}"]'))
        reply = live.tap(each)
        expect(root).to_have_attribute("data-revision", str(reply["revision"]), timeout=PYTHON_MS)
        expect(settled(root).get_by_role("status")).to_have_text(reply["frames"][-1]["say"])
    expect(root.locator(".cg-group-stars .cg-is-won")).to_have_count(3)


@pytest.mark.parametrize("name", CHOSEN)
def test_a_lesson_is_finished_on_a_phone_by_tapping_and_never_scrolling(
    new_device: Callable[..., BrowserContext], site: str, name: str
) -> None:
    def touch(target: Locator) -> None:
        page.wait_for_function("child.isReady()")
        expect(settled(page).get_by_role("status")).to_be_in_viewport(ratio=0.9)
        expect(target).to_be_in_viewport(ratio=0.9)
        box = target.bounding_box()
        page.touchscreen.tap(box["x"] + 22, box["y"] + 22)

    page = new_device(**PHONE).new_page()
    finish(page, site, name, "nb", touch)


@pytest.mark.parametrize("name", CHOSEN)
def test_a_lesson_is_finished_by_keyboard_and_keeps_the_focus(
    page: Page, site: str, name: str
) -> None:
    has_focus = "() => document.activeElement.closest('.cardgames') !== null"
    presses = 0

    def reach_and_press(target: Locator) -> None:
        nonlocal presses
        assert not presses or page.evaluate(has_focus)
        tab_to(target)
        page.keyboard.press("Space" if presses % 2 else "Enter")
        presses += 1

    finish(page, f"{site}sv/", name, "sv", reach_and_press)
    assert page.evaluate(has_focus)


@pytest.mark.parametrize("name", WITH_A_GAME)
def test_python_is_fetched_only_when_the_child_goes_on_to_the_game(
    new_device: Callable[..., BrowserContext], site: str, name: str
) -> None:
    page = new_device(**PHONE).new_page()
    fetched: list[str] = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{site}{name}/")
    *tasks, last = way_through(name)
    for each in tasks:
        tap(page, each)
    assert [url for url in fetched if re.search("pyodide|wasm", url)] == []

    tap(page, last).get_by_role("link", name="Spill nå").click()
    game = page.locator(".cardgames").nth(1)
    expect(game.get_by_role("status")).to_be_in_viewport(ratio=0.9)
    card = settled(game).locator("[data-card]").first
    expect(card).to_be_in_viewport()
    tap(game, card.get_attribute("data-tap"))
    assert any(url.endswith(".wasm") for url in fetched)
