"""Each kind of task on the built site, with WebAssembly withheld."""

from collections.abc import Callable

import pytest
from playwright.sync_api import BrowserContext, Locator, Page, expect

from cardgames import exercise
from cardgames.activities.exercises.course import LESSONS
from tests.browser.driving import settled
from tests.exercises.solving import way_through

PHONE = {"width": 360, "height": 740}
# Between them they have every kind of task.
CHOSEN = [
    name
    for name in LESSONS
    if name[:2] in ["03", "05", "06", "07", "08", "09", "10", "11", "13", "14"]
]


def test_the_chosen_lessons_have_every_kind() -> None:
    kinds = {name: {type(task) for task in tasks} for name, tasks in LESSONS.items()}
    assert set().union(*(kinds[name] for name in CHOSEN)) == set().union(*kinds.values())


def finish(
    page: Page, address: str, name: str, language: str, press: Callable[[Locator], None]
) -> None:
    """Go through a lesson, and compare each sentence with the live activity's."""
    page.add_init_script("delete globalThis.WebAssembly")
    page.route("**/*.wasm", lambda route: route.abort())
    page.goto(f"{address}{name}/")
    root, live = settled(page), exercise(name, language)
    for tap in way_through(name):
        press(root.locator(f'[data-tap="{tap}"]'))
        reply = live.tap(tap)
        expect(root).to_have_attribute("data-revision", str(reply["revision"]), timeout=20_000)
        expect(settled(root).get_by_role("status")).to_have_text(reply["frames"][-1]["say"])
    expect(root.locator(".cg-group-stars .cg-is-won")).to_have_count(3)


@pytest.mark.parametrize("name", CHOSEN)
def test_a_lesson_is_finished_by_tapping(
    new_device: Callable[..., BrowserContext], site: str, name: str
) -> None:
    def touch(target: Locator) -> None:
        # The view takes a quick second tap on one spot for a slip.
        target.page.wait_for_timeout(400)
        target.tap(position={"x": 22, "y": 22})

    page = new_device(viewport=PHONE, has_touch=True).new_page()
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
        is_after = "it => Boolean(document.activeElement.compareDocumentPosition(it) & 4)"
        for _ in range(60):
            if target.evaluate("it => it === document.activeElement"):
                break
            page.keyboard.press("Tab" if target.evaluate(is_after) else "Shift+Tab")
        expect(target).to_be_focused()
        page.keyboard.press("Space" if presses % 2 else "Enter")
        presses += 1

    finish(page, f"{site}sv/", name, "sv", reach_and_press)
    assert page.evaluate(has_focus)
