"""One visit gives the whole site with no network. test_hosts.py has updates."""

import pytest
from playwright.sync_api import Page, expect

from cardgames_site.language import say
from tests.cardgames.tasks.solving import way_through
from tests.cardgames_site.web.driving import PYTHON_MS, Line, chromium_options, served, tap
from tests.cardgames_site.web.hosts import Host, first_cell, first_game, hosted
from tests.cardgames_site.web.playing import open_page

NOTE_WORKERS = """window.hadBody = [];
window.Worker = class extends Worker {
  constructor(...given) { super(...given); hadBody.push(Boolean(document.body)); }
}"""
FETCH_ALL = "all => Promise.all(all.map(async each => (await fetch(each, {cache: 'no-store'})).ok))"


@pytest.fixture
def device(new_device):
    return new_device(service_workers="allow")


def visit_until_kept(device, address: str) -> Page:
    page = open_page(device, address)
    expect(page.locator(".site-offline")).to_have_text(
        say("site.script.offline"), timeout=PYTHON_MS
    )
    return page


def test_after_one_visit_everything_works_with_no_network(device, site_folder, problems):
    with served(site_folder, line := Line()) as site:
        page = visit_until_kept(device, f"{site}guide/glossary/")
        line.is_cut = True
        files = [
            file.relative_to(site_folder).as_posix().removesuffix("index.html")
            for file in site_folder.rglob("[!.]*.*")
            if file.name != "service-worker.js" and file.suffix not in (".whl", ".ipynb")
        ]
        assert page.evaluate(FETCH_ALL, [site + file for file in files]) == [True] * len(files)

        page.goto(f"{site}sv/10-tricks")
        tap(page, way_through("10-tricks")[0])
        expect(page.locator(".site-offline")).to_have_attribute("data-state", "offline")
        page.add_init_script(NOTE_WORKERS)
        page.goto(f"{site}hearts/?game=hearts&limit=100")
        tap(page, "hint")
        assert page.evaluate("hadBody") == [False]  # one worker, started before the page is read
        page.locator("[data-opens=site-search]").click()
        page.get_by_role("searchbox").fill("poengblokk")
        page.keyboard.press("Enter")
        expect(page).to_have_url(f"{site}score-pad/")
        assert not problems
        page.goto(f"{site}sv/no/such/page/")
        expect(page.get_by_role("link").last).to_have_attribute("href", f"{site}sv/")
        problems.clear()  # it looked for the site's top


def test_a_first_game_or_cell_fetches_no_file_twice(new_device, site_folder):
    """On a host that sends no cache header, and has every other habit too."""
    for visit in (first_game, first_cell):
        host = Host(site_folder, adds_script=True, line_end=b"\r\n", drops_html=True)
        with hosted(host) as site:
            visit(new_device().new_page(), site)
        assert any(name.endswith(".wasm") for name in host.sent)
        assert host.sent_twice() == []


def test_the_rest_is_fetched_only_when_the_page_is_ready(device, site):
    page, held = device.new_page(), []
    device.route("**/*.wasm", lambda route: held.append(route))
    page.clock.install()
    page.goto(f"{site}hearts/")
    while not held:
        page.wait_for_timeout(20)
    page.clock.run_for(20_000)
    assert not page.evaluate("navigator.serviceWorker.getRegistration()")
    with device.expect_event("serviceworker", timeout=PYTHON_MS):
        held[0].continue_()
    device.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize(("language", "home"), [("nb", ""), ("sv", "sv/")])
def test_the_site_can_be_added_to_the_home_screen(browser, site, tmp_path, language, home):
    # Chromium installs nothing from a private window.
    with browser.browser_type.launch_persistent_context(tmp_path, **chromium_options()) as device:
        page = open_page(device, f"{site}{home}guide/hearts/rules/")
        chromium = device.new_cdp_session(page)
        found = chromium.send("Page.getAppManifest")
        assert found["errors"] == []
        assert found["manifest"]["name"] == say("site.name", language)
        assert (found["manifest"]["startUrl"], found["manifest"]["scope"]) == (site + home, site)
        assert chromium.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}


def test_a_plain_http_address_says_why_it_needs_the_network(page, site):
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    page.goto(f"{site}credits/")
    expect(page.locator(".site-offline")).to_have_text(say("site.script.needs_https"))
