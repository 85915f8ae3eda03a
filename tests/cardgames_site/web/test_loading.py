"""What a page fetches, and how it behaves while Python is on its way or never comes."""

import pytest
from playwright.sync_api import Page, expect

from cardgames_site.language import say
from tests.cardgames.tasks.solving import LESSONS, way_through
from tests.cardgames_site.web.driving import PYTHON_MS, Line, served, settled, tap, taps
from tests.cardgames_site.web.playing import PHONE, open_page, scene, stored_game

SNAPSHOTS = """async () => {
  const name = (await caches.keys()).find((name) => name.includes("snapshot"));
  const cache = name && (await caches.open(name));
  return [cache, cache && (await cache.keys())[0]];
}"""


def hold(page: Page, pattern: str):
    """Keep these requests waiting. Returns what lets them go."""
    held = []
    page.context.route(pattern, lambda route: held.append(route))

    def let_go() -> None:
        while not held:
            page.wait_for_timeout(20)
        for route in held:
            route.continue_()
        page.context.unroute(pattern)

    return let_go


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_answers_within_500_kb_and_without_python(new_device, site_folder, name):
    with served(site_folder, line := Line()) as site:
        page = new_device(**PHONE).new_page()
        page.goto(f"{site}{name}/")
        tap(page, way_through(name)[0])
        assert not page.workers
        assert 50_000 < line.bytes_sent <= 500_000


def test_a_game_in_a_lesson_starts_python_when_the_child_gets_to_it(new_device, site):
    page = open_page(new_device(**PHONE), f"{site}06-four-of-a-kind/")
    tap(page, way_through("06-four-of-a-kind")[0])
    assert not page.workers
    table = page.locator(".cardgames").last
    with page.expect_worker():
        table.scroll_into_view_if_needed()
    tap(table, next(each for each in taps(table) if each.startswith("card:")))


def test_a_games_first_move_takes_at_most_5_2_mb(new_device, site_folder):
    with served(site_folder, line := Line()) as site:
        page = open_page(new_device(), f"{site}hearts/")
        tap(page, "start")
        while not stored_game(page).moves:
            tap(page, page.evaluate("child.nextTap()"))
        assert 3_000_000 < line.bytes_sent <= 5_200_000


def test_progress_is_shown_and_an_early_tap_is_kept(page, site):
    let_go = hold(page, "**/*.wasm")
    page.goto(f"{site}go-fish/")
    expect(page.get_by_role("progressbar", name=say("site.script.loading"))).to_be_visible()
    page.locator("[data-tap=start]").dispatch_event("click")
    expect(page.locator("[data-tap=start]")).to_have_attribute("data-pressed", "")
    let_go()
    assert scene(page) != "setup"
    assert stored_game(page).rules.small_deck
    expect(page.get_by_role("progressbar")).to_have_count(0)


@pytest.mark.parametrize("lost", ["*.wasm", "*.zip", "*.asm.mjs", "cardgames.json", "worker.js"])
def test_a_game_that_cannot_load_says_so_and_starts_when_it_can(page, site, problems, lost):
    page.context.route(f"**/{lost}", lambda route: route.abort())
    page.goto(f"{site}sv/hearts/")
    told = say("site.script.cannot_load", "sv")
    expect(page.locator(".cg-notice")).to_have_text(told, timeout=PYTHON_MS)
    assert page.locator(".cardgames img").first.evaluate("picture => picture.naturalWidth")
    page.context.unroute(f"**/{lost}")
    problems.clear()
    tap(page, "start")
    expect(page.locator("button[data-card]")).to_have_count(13)
    expect(page.locator(".cg-notice")).to_be_empty()


def test_a_game_starts_on_a_host_that_does_not_know_webassembly(page, site):
    def unlabelled(route):
        route.fulfill(body=route.fetch().body(), content_type="application/octet-stream")

    page.context.route("**/pyodide/*/*.wasm", unlabelled)
    page.goto(f"{site}hearts/")
    expect(tap(page, "start").locator("button[data-card]")).to_have_count(13)


def test_a_tap_while_python_is_out_of_reach_gets_the_same_news(page, site, problems):
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto(f"{site}hearts/")
    page.locator("[data-tap=start]").click()
    assert scene(page) == "setup"
    expect(page.locator(".cg-notice")).to_have_text(say("site.script.cannot_load"))
    problems.clear()


def test_a_game_starts_by_itself_when_the_network_is_back(page, site, problems):
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto(f"{site}hearts/?game=hearts&limit=100")
    told = say("site.script.cannot_load")
    expect(page.locator(".cg-notice")).to_have_text(told, timeout=PYTHON_MS)
    page.context.set_offline(True)
    page.context.unroute("**/*.wasm")
    problems.clear()
    page.context.set_offline(False)
    expect(settled(page).locator("button[data-card]")).to_have_count(13)


def test_a_lesson_whose_script_is_lost_says_so(page, site, problems):
    page.route("**/activities.js", lambda route: route.abort())
    page.goto(f"{site}01-suits/")
    expect(page.get_by_text(say("site.script.cannot_load"))).to_be_visible()
    problems.clear()


def test_without_scripts_a_lesson_still_shows_its_text_and_pictures(new_device, site):
    page = new_device(java_script_enabled=False).new_page()
    page.goto(f"{site}02-same-rank/")
    assert say("site.no_script") in page.locator("#site-content").inner_text()
    expect(page.locator("#site-content img").first).to_be_visible()


def test_a_start_from_the_snapshot_deals_new_cards_and_survives_its_damage(new_device, site):
    page = new_device(extra_http_headers={}).new_page()  # with a snapshot of its own

    def deal() -> int:
        page.evaluate("localStorage.clear()")
        page.reload()
        tap(page, "start")
        return stored_game(page).seed

    page.goto(f"{site}hearts/")
    while not page.evaluate(f"({SNAPSHOTS})().then(([, key]) => Boolean(key))"):
        tap(page, "start" if scene(page) == "setup" else "hint")
    seeds = [deal(), deal()]
    page.evaluate(f"({SNAPSHOTS})().then(([cache, key]) => cache.put(key, new Response('no')))")
    assert len({*seeds, deal()}) == 3
