"""How quick the built site is in Chromium. docs/performance.md has the method and the figures."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from shutil import copytree
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from cardgames import Hearts, clever_bot, play
from cardgames.publish.building import cached_site
from tests.browser.driving import SUB_PATH, Line, chromium_options, served, settled

ROOT = Path(__file__).parents[1]
SCRIPTS = [ROOT / "tests/browser/child.js", ROOT / "benchmarks/browser.js"]
LINES = {"Unthrottled": None, "10 Mbit/s": 10_000_000}
ROUNDS = 9
TAPS = 20
MATCHES = 10
FRAME_MS = 1000 / 60
PATIENCE_MS = 300_000
# Chromium tells the memory of a page with its workers only if the page is isolated.
ISOLATION = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
}
# It leaves out Python's heap, so this goes before the worker's own code.
FIND_HEAP = """{
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (module, imports) => {
    const made = await instantiate(module, imports);
    self.heap ??= made.exports?.memory ?? imports?.env?.memory;
    return made;
  };
}"""
BARE_START = """<!doctype html><script>
const code = `import { loadPyodide } from "${location}pyodide/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));`;
const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
const worker = new Worker(script, { type: "module" });
window.started = new Promise((done) => (worker.onmessage = () => done(performance.now())));
</script>"""
TABLET: dict[str, Any] = {"viewport": {"width": 820, "height": 1100}}


@dataclass
class Bench:
    browser: Browser
    folder: Path
    bits_a_second: int | None

    @contextmanager
    def serving(self, folder: Path | None = None, **options: Any) -> Iterator[tuple[str, Line]]:
        line = Line(self.bits_a_second, **options)
        with served(folder or self.folder, line) as address:
            yield address, line

    def new_device(self, **options: Any) -> BrowserContext:
        return self.browser.new_context(**TABLET, **options)


Rows = dict[str, str]


def visit(device: BrowserContext, address: str, taps: int = 0, stored: str | None = None) -> Page:
    """Open a page, perhaps with a match of Hearts on the device, and make `taps` taps at once."""
    page = device.new_page()
    page.set_default_timeout(PATIENCE_MS)
    lines = [script.read_text("utf-8") for script in SCRIPTS]
    entries = {"settings/speed": '"fast"'} | ({"activity/hearts": stored} if stored else {})
    for name, text in entries.items():
        lines.append(f"localStorage['cardgames:/{SUB_PATH}/:{name}'] = {json.dumps(text)};")
    page.add_init_script("\n".join([*lines, f"window.answered = stopwatch.answers({taps});"]))
    page.goto(address)
    return page


def reading(page: Page, stopwatch: str = "answered") -> float:
    with page:
        return float(page.evaluate(stopwatch))


def ratio(ours: list[float], other: list[float]) -> str:
    return f"{median(ours) / median(other):.2f} ({median(ours):.0f} / {median(other):.0f} ms)"


def match_in_progress(**seating: Any) -> str | None:
    """Some tricks into a deal, with the child to play."""
    game = Hearts(seed=7)
    while len(game.moves) < 20 or game.turn != 0:
        game.play(game.legal_moves[0])
    return play(game, **seating).stored()


def first_tap_in_a_lesson(bench: Bench) -> Rows:
    plain: list[float] = []
    lessons: dict[str, list[float]] = {"01-suits": [], "03-picture-cards": []}
    with bench.serving() as (site, _):
        for _round in range(ROUNDS):
            with bench.new_device() as device:
                page = visit(device, f"{site}adults/privacy/")
                plain.append(reading(page, "stopwatch.pageLoaded"))
            for name, times in lessons.items():
                with bench.new_device() as device:
                    times.append(reading(visit(device, f"{site}{name}/", taps=1)))
    return {
        f"First answered tap in `{name}` / load of a text page": ratio(times, plain)
        for name, times in lessons.items()
    }


def first_move_on_return(bench: Bench) -> Rows:
    """In a profile on disk, since a private window keeps no compiled code."""
    ours, bare, stored = [], [], match_in_progress()
    with TemporaryDirectory() as stock, TemporaryDirectory() as profile:
        Path(stock, "index.html").write_text(BARE_START)
        Path(stock, "pyodide").symlink_to(ROOT / "node_modules/pyodide")
        launch = bench.browser.browser_type.launch_persistent_context
        with (
            bench.serving() as (site, _),
            bench.serving(Path(stock)) as (stock_site, _),
            launch(profile, **chromium_options(), **TABLET) as device,
        ):
            with visit(device, f"{site}hearts/") as page:
                page.locator(".site-offline[data-state=offline]").wait_for()
            for _round in range(1 + ROUNDS):
                page = device.new_page()
                page.goto(stock_site)
                bare.append(reading(page, "started"))
                ours.append(reading(visit(device, f"{site}hearts/", 1, stored)))
    return {"First move on a return visit / bare start of stock Pyodide": ratio(ours[1:], bare[1:])}


def first_move_on_first_visit(bench: Bench) -> Rows:
    rows = {}
    # Start; then a card and a player to ask, or three cards and the button that passes them.
    for name, taps in {"go-fish": 3, "hearts": 5}.items():
        with bench.serving() as (site, line), bench.new_device() as device:
            seconds = reading(visit(device, f"{site}{name}/", taps)) / 1000
            rows[f"Transferred until the first move in `{name}`"] = (
                f"{line.bytes_sent / 1e6:.2f} MB ({seconds:.1f} s)"
            )
    return rows


def tap_to_effect(bench: Bench) -> Rows:
    """A real click on a card, and one on the settings button while the next bot thinks."""

    def click(page: Page, tap: str, when: str) -> None:
        target = f"document.querySelector('[data-tap=\"{tap}\"]').getBoundingClientRect()"
        spot = f"child.isReady() && {when} && [{target}.x + 20, {target}.y + 20]"
        page.mouse.click(*page.wait_for_function(spot, polling=5).json_value())

    with bench.serving() as (site, _), bench.new_device() as device:
        page = visit(device, f"{site}hearts/", stored=match_in_progress(bots=clever_bot))
        page.locator(".site-offline[data-state=offline]").wait_for()
        times: dict[bool, list[float]] = {False: [], True: []}
        while min(map(len, times.values())) < TAPS:
            settled(page)
            page.wait_for_function("!document.getAnimations().some(child.isGliding)")
            click(page, page.evaluate("child.nextTap()"), "true")
            busy = "(stopwatch.isThinking() || !document.querySelector('[data-busy]'))"
            click(page, "view:settings", busy)
            # The click misses if the table moved just then.
            page.evaluate("""document.querySelector('[data-tap="view:close"]')?.click()""")
            for tap in page.evaluate("stopwatch.taps.splice(0)"):
                times[tap["isThinking"]].append(tap["ms"] / FRAME_MS)
    return {
        f"Frames from a tap to its effect{' while a bot thinks' * is_thinking}": (
            f"{median(frames):.1f} (slowest {max(frames):.1f})"
        )
        for is_thinking, frames in times.items()
    }


def ten_matches(bench: Bench) -> Rows:
    def megabytes(page: Page) -> float:
        scripts = page.evaluate("performance.measureUserAgentSpecificMemory()")["bytes"]
        return float(scripts + page.workers[0].evaluate("heap.buffer.byteLength")) / 1e6

    with TemporaryDirectory() as scratch:
        folder = copytree(bench.folder, Path(scratch, "site"))
        (worker,) = folder.glob("app/*/worker.js")
        worker.write_bytes(FIND_HEAP.encode() + worker.read_bytes())
        with (
            bench.serving(folder, headers=ISOLATION) as (site, _),
            bench.new_device(service_workers="block") as device,
        ):
            page = visit(device, f"{site}hearts/", taps=1)
            page.evaluate("answered")
            found = [(page.evaluate("stopwatch.match()"), megabytes(page)) for _ in range(MATCHES)]
    (first_ms, first_mb), (last_ms, last_mb) = found[0], found[-1]
    return {
        "Time a move, tenth match / first": (
            f"{last_ms / first_ms:.2f} ({last_ms:.1f} / {first_ms:.1f} ms)"
        ),
        "Memory, tenth match / first": (
            f"{last_mb / first_mb:.2f} ({last_mb:.1f} / {first_mb:.1f} MB)"
        ),
    }


TARGETS: dict[Callable[[Bench], Rows], str] = {
    first_tap_in_a_lesson: "1.5",
    first_move_on_return: "0.5",
    first_move_on_first_visit: "5.8 MB",
    tap_to_effect: "2",
    ten_matches: "1.2",
}


@contextmanager
def chromium() -> Iterator[Browser]:
    options = chromium_options()
    # Without this, a reading of the memory waits for the next garbage collection.
    options["args"].append("--enable-blink-features=ForceEagerMeasureMemory")
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
        yield browser


def main() -> None:
    built = os.environ.get("CARDGAMES_SITE")
    folder = Path(built).resolve() if built else cached_site()
    began = time.monotonic()
    with chromium() as browser:
        print(f"Chromium {browser.version}, {os.cpu_count()} cores\n")
        print(f"| Measure | At most | {' | '.join(LINES)} |\n|---|---|{'---|' * len(LINES)}")
        for measure, target in TARGETS.items():
            columns = [measure(Bench(browser, folder, speed)) for speed in LINES.values()]
            for name in columns[0]:
                figures = " | ".join(column[name] for column in columns)
                print(f"| {name} | {target} | {figures} |", flush=True)
    print(f"\nThis took {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
