"""The offline copy installs and updates on any host, with one whole release at a time."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardgames_site.build.offline import write_service_worker
from cardgames_site.paths import SITE_PACKAGE
from tests.cardgames_site.web.driving import served
from tests.cardgames_site.web.hosts import FILM, HABITS, RANGES, Host, hosted

STATES = ("downloading", "offline", "not_saved")
DATA = {"root": "./", "offline": True, "words": {state: state for state in STATES}}
PAGE = """<!doctype html>
<head><link rel="icon" href="data:,"><script type="application/json">{data}</script></head>
<body><h1>{release}</h1><p class="site-offline"></p>
<script type="module" src="app/{release}/site.js"></script></body>
"""
# Spares a first visit its quiet seconds, and shortens the wait for the next try.
NO_WAIT = """const later = setTimeout;
window.setTimeout = (then, ms) => later(then, { 3000: 0, 30000: 500 }[ms] ?? ms);"""
FETCH = """([address, headers]) => fetch(address, { headers }).then(
  async (it) => [it.status, it.headers.get("Content-Range"), await it.text()], () => null)"""
STORED = """async () => {
  const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  return (await Promise.all(all.map((it) => it.keys()))).flat().map((it) => it.url).join();
}"""


@pytest.fixture(scope="module")
def script():
    entry = 'import { keepForOffline } from "./offline/offline.js"; keepForOffline();'
    esbuild = Path(__file__).parents[3] / "node_modules/.bin/esbuild"
    command = [esbuild, "--bundle", "--format=esm"]
    return subprocess.check_output(command, input=entry.encode(), cwd=SITE_PACKAGE / "web")


@pytest.fixture
def publish(tmp_path, script):
    """Makes tmp_path a tiny site with the real offline code, and these files besides."""

    def publish(release, *others):
        shutil.rmtree(tmp_path)
        files = {
            "index.html": PAGE.format(release=release, data=json.dumps(DATA)),
            "404.html": "<!doctype html><link rel=icon href=data:,><h1>Lost</h1>\n",
            f"app/{release}/site.js": script.decode(),
            f"app/{release}/late.json": "{}\n",
            "pyodide/1/python.wasm": "\0unchanged",
            "på skolen #1.csv": f"\ufeff{release}\r\næøå\r\n",
            "film.mp4": FILM,
            "light.whl": "",
        }
        for name, text in (files | dict.fromkeys(others, "private")).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        write_service_worker(tmp_path)

    return publish


@pytest.fixture
def page(new_device, problems):
    page = new_device(service_workers="allow").new_page()
    page.add_init_script(NO_WAIT)
    yield page
    problems[:] = [line for line in problems if "Failed to load" not in line]
    problems[:] = [line for line in problems if "when fetching the script" not in line]


def visit(page, site, ends_as="offline"):
    """Opens the front page, waits for this word in the footer, and returns the release shown."""
    page.goto(site)
    expect(page.locator(".site-offline")).to_have_text(ends_as)
    return page.inner_text("h1")


def status(page, address):
    reply = page.evaluate(FETCH, [address, {}])
    return reply and reply[0]


@pytest.mark.parametrize("habit", HABITS)
def test_it_installs_updates_and_works_offline(page, publish, tmp_path, habit):
    with hosted(host := Host(tmp_path, **HABITS[habit])) as site:
        publish("first")
        assert visit(page, site) == "first"
        publish("second")
        visit(page, site)
        assert (host.sent["pyodide/1/python.wasm"], host.sent["light.whl"]) == (1, 0)
        host.is_down = True
        assert visit(page, site) == "second"
        assert "second" in page.evaluate(FETCH, [f"{site}på skolen %231.csv", {}])[2]
        page.goto(f"{site}no/such/page/")
        assert page.inner_text("h1") == "Lost"


@pytest.mark.parametrize("fault", ["cut short", "still the old page"])
def test_half_an_upload_is_not_taken_and_the_footer_says_so(page, publish, tmp_path, fault):
    front = tmp_path / "index.html"
    with hosted(Host(tmp_path, adds_script=True)) as site:
        publish("first")
        old = front.read_bytes()
        visit(page, site)
        publish("second")
        whole = front.read_bytes()
        front.write_bytes(whole[:-200] if fault == "cut short" else old)
        assert [visit(page, site, ends_as="not_saved") for _ in range(2)] == ["first", "first"]
        front.write_bytes(whole)
        visit(page, site)
        assert visit(page, site) == "second"


@pytest.mark.parametrize("was_whole", [True, False])
def test_a_page_that_is_taken_back_is_gone(page, publish, tmp_path, was_whole):
    private = ["marks/index.html", "app/marks/index.html"]
    with hosted(host := Host(tmp_path, **HABITS["caches for a year"])) as site:
        publish("first")
        visit(page, site)
        publish("second", *private, "zz.txt")
        if not was_whole:
            (tmp_path / "zz.txt").unlink()
        visit(page, site, ends_as="offline" if was_whole else "not_saved")
        assert any("/marks/" in page.evaluate(STORED) for _ in range(1000))
        publish("first")
        visit(page, site)
        assert "marks" not in page.evaluate(STORED)
        assert [status(page, site + name.removesuffix("index.html")) for name in private] == [
            404
        ] * 2
        host.is_down = True
        assert visit(page, site) == "first"


def test_an_open_page_keeps_its_code_for_one_more_release(page, publish, tmp_path):
    with hosted(Host(tmp_path)) as site:
        statuses = []
        for release in ("first", "second", "third"):
            publish(release)
            visit(page, site)
            statuses.append(status(page, f"{site}app/first/late.json"))
        assert statuses == [200, 200, 404]
        assert len(page.evaluate("caches.keys()")) == 2


def test_a_deleted_copy_is_not_promised_until_it_has_been_fetched_again(page, publish, tmp_path):
    with hosted(host := Host(tmp_path)) as site:
        publish("first")
        visit(page, site)
        page.evaluate(
            "async () => { for (const it of await caches.keys()) await caches.delete(it) }"
        )
        (film := tmp_path / "film.mp4").unlink()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        visit(page, site, ends_as="not_saved")
        film.write_text(FILM)
        visit(page, site)
        host.is_down = True
        assert visit(page, site) == "first"


def test_a_film_is_served_in_ranges_from_the_offline_copy(page, publish, tmp_path):
    publish("first")
    with served(tmp_path) as site:
        page.goto(f"{site}404.html")  # the browser's cache then holds a part of the film
        assert page.evaluate(FETCH, [f"{site}film.mp4", {"Range": "bytes=0-1"}])[0] == 206
        visit(page, site)
        (tmp_path / "film.mp4").unlink()
        got = {
            asked: page.evaluate(FETCH, [f"{site}film.mp4", {"Range": asked}]) for asked in RANGES
        }
    assert got == RANGES
