"""Sitting down at a table on the built site, and playing as a child would: by what is on screen."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Locator, Page

from cardgames import load_game, play
from cardgames.rules.saving import AnyGame
from tests.cardgames_site.web.driving import PYTHON_MS, SUB_PATH, settled

PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
STORAGE = f"cardgames:/{SUB_PATH}/:"
# Loaded before the page's own scripts. It defines `child`.
CHILD = Path(__file__).with_name("child.js").read_text("utf-8")


def open_page(device: BrowserContext, address: str) -> Page:
    page = device.new_page()
    page.set_default_timeout(PYTHON_MS)
    page.add_init_script(CHILD)
    page.goto(address)
    return page


def sit_down(
    device: BrowserContext, site: str, game: AnyGame, language: str = "nb", **seating: Any
) -> Page:
    """The game's page, on a device that has this position stored."""
    key, stored = f"{STORAGE}activity/{game.name}", play(game, **seating).stored()
    device.add_init_script(f"try {{ localStorage['{key}'] ??= {json.dumps(stored)} }} catch {{}}")
    page = open_page(device, f"{site}{'sv/' * (language == 'sv')}{game.name}/")
    settled(page)
    return page


def advanced(game: AnyGame, until: Callable[[Any], object]) -> AnyGame:
    while not until(game):
        game.play(game.legal_moves[0])
    return game


def stored_game(page: Page) -> Any:
    name = page.url.partition("?")[0].split("/")[-2]
    return load_game(page.evaluate("key => localStorage[key]", f"{STORAGE}activity/{name}"))


def scene(page: Page) -> str | None:
    return settled(page).get_attribute("data-scene")


def sentence(page: Page) -> str:
    return settled(page).get_by_role("status").inner_text()


def next_tap(page: Page) -> Locator:
    root = settled(page)
    return root.locator(f'[data-tap="{page.evaluate("child.nextTap()")}"]')


def answered(page: Page, act: Callable[[], object]) -> None:
    revision = settled(page).get_attribute("data-revision")
    act()
    page.locator(f'.cardgames:not([data-revision="{revision}"])').first.wait_for()
    settled(page)


def press(target: Locator) -> None:
    """A real click, which fails if something covers the target."""
    target.page.wait_for_function("child.isReady()")
    target.click()


def move(target: Locator) -> None:
    answered(target.page, lambda: press(target))


KEY_TOWARDS = """(target) => target !== document.activeElement && (
    target.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_PRECEDING
    ? "Tab" : "Shift+Tab")"""


def tab_to(target: Locator) -> None:
    found = target.element_handle()  # a locator would search the page at each key
    for _ in range(60):
        if not (key := found.evaluate(KEY_TOWARDS)):
            return
        target.page.keyboard.press(key)
    raise AssertionError(f"The keyboard cannot reach {target}")


# The child leads, and then the fox thinks for ever.
ENDLESS_THOUGHT = """from cardgames import Hearts, full_deck, play
from itertools import count
hands = [full_deck()[first : first + 13] for first in range(0, 52, 13)]
play(Hearts(hands=hands, deal_number=4), bots=lambda view: any(n < 0 for n in count()))"""


def assert_alive_while_a_bot_thinks(page: Page) -> None:
    press(settled(page).locator("[data-card='2C']"))
    card = page.locator("[data-busy] .cg-group-trick [data-key='2C']")
    card.evaluate("card => Promise.all(card.getAnimations().map((it) => it.finished))")
    press(page.locator("[data-tap='view:settings']"))
    page.locator("[data-busy] .cg-settings").wait_for()


def play_until(page: Page, last_scene: str, take: Callable[[Locator], None] = move) -> None:
    for _ in range(300):
        if scene(page) == last_scene:
            return
        take(next_tap(page))
    raise AssertionError(f"Never came to {last_scene}: {sentence(page)}")
