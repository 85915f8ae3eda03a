"""How quick the built site is in Chromium. docs/performance.md has the method and the figures."""

import gzip
import os
import time
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from shutil import copytree
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks import workshop
from benchmarks.rig import Bench, Rows, ratio, reading, visit
from cardgames import Hearts, clever_bot, play
from cardgames_site.build.site import cached_site
from tests.cardgames_site.web import hosts
from tests.cardgames_site.web.driving import chromium_options, settled

LINES = {"unthrottled": None, "10 Mbit/s": 10_000_000}
FRAME_MS = 1000 / 60
# Chromium tells the memory of a page with its workers only if the page is isolated.
ISOLATION = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
}
# It leaves out Python's heap, so this goes before the worker's own code.
FIND_HEAP = """{
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (response, imports) => {
    const made = await instantiate(response, imports);
    self.heap ??= made.instance.exports.memory ?? imports.env.memory;
    return made;
  };
}"""


def taps(count: int) -> str:
    return f"stopwatch.answers({count})"


def match_in_progress(**seating: Any) -> str | None:
    """Some tricks into a deal, with the child to play."""
    game = Hearts(seed=7)
    while len(game.moves) < 20 or game.turn != 0:
        game.play(game.legal_moves[0])
    return play(game, **seating).stored()


def first_tap_in_lessons(bench: Bench) -> Rows:
    def first_visit(name: str, stopwatch: str) -> float:
        with bench.new_device() as device:
            return reading(visit(device, f"{site}{name}/", stopwatch))

    rows = {}
    for label, speed in LINES.items():
        plain: list[float] = []
        times: dict[str, list[float]] = {p.name: [] for p in sorted(bench.folder.glob("[01]?-*"))}
        with bench.serving(bits_a_second=speed) as (site, _):
            for _round in range(bench.rounds):
                for place, name in enumerate(times):
                    if place % 5 == 0:
                        plain.append(first_visit("adults/privacy", "stopwatch.pageLoaded"))
                    times[name].append(first_visit(name, taps(1)))
        typical = {name: median(times[name]) for name in times}
        worst = max(typical, key=typical.__getitem__)
        measure = f"First answered tap / load of a text page, {label}"
        rows[f"{measure}: median of {len(times)}"] = "", ratio([*typical.values()], plain)
        rows[f"{measure}: worst"] = "", f"{ratio(times[worst], plain)} in `{worst}`"
    return rows


def first_move_on_return(bench: Bench) -> Rows:
    ours, bare, stored = [], [], match_in_progress()
    with bench.used_device("hearts/") as (device, site, bare_start):
        reading(visit(device, f"{site}hearts/", taps(1), stored))
        for _round in range(bench.rounds):
            bare.append(bare_start())
            ours.append(reading(visit(device, f"{site}hearts/", taps(1), stored)))
    return {"First move on a return visit / bare start of stock Pyodide": ("", ratio(ours, bare))}


def first_move_on_first_visit(bench: Bench) -> Rows:
    rows = {}
    # Start; then a card and a player to ask, or three cards and the button that passes them.
    for name, count in {"go-fish": 3, "hearts": 5}.items():
        serving = bench.serving(bits_a_second=LINES["10 Mbit/s"])
        with serving as (site, line), bench.new_device() as device:
            seconds = reading(visit(device, f"{site}{name}/", taps(count))) / 1000
            figure = f"{line.bytes_sent / 1e6:.2f} MB ({seconds:.1f} s at 10 Mbit/s)"
            rows[f"Transferred until the first move in `{name}`"] = "5.2 MB", figure
    return rows


def fetched_twice(bench: Bench) -> Rows:
    rows = {}
    for name, play_first in {"game": hosts.first_game, "cell": hosts.first_cell}.items():
        twice = []
        for habit, settings in hosts.HABITS.items():
            host = hosts.Host(bench.folder, **settings)
            with hosts.hosted(host) as site, bench.new_device(service_workers="block") as device:
                play_first(device.new_page(), site)
            twice += [f"{file} ({habit})" for file in host.sent_twice()]
        measure = f"Files that a first {name} fetches twice, on {len(hosts.HABITS)} kinds of host"
        rows[measure] = "0", ", ".join(twice) or "0"
    return rows


def offline_copy(bench: Bench) -> Rows:
    files = [file for file in bench.folder.rglob("*") if file.is_file()]
    files = [file for file in files if file.suffix not in (".whl", ".ipynb")]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    return {"The whole offline copy, gzipped": ("7.5 MB", f"{size / 1e6:.2f} MB")}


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
        while min(map(len, times.values())) < 2 * bench.rounds + 2:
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
            "2",
            f"{median(frames):.1f} (slowest {max(frames):.1f})",
        )
        for is_thinking, frames in times.items()
    }


def many_matches(bench: Bench) -> Rows:
    """Whether a tab grows slower or larger, from the first match to the last."""
    system = bench.browser.new_browser_cdp_session()

    def processor_ms() -> float:
        found = system.send("SystemInfo.getProcessInfo")["processInfo"]
        return 1000 * float(sum(each["cpuTime"] for each in found if each["type"] == "renderer"))

    def match(page: Page) -> tuple[float, float]:
        began, steps = processor_ms(), page.evaluate("stopwatch.match()")
        spent = processor_ms() - began
        scripts = page.evaluate("performance.measureUserAgentSpecificMemory()")["bytes"]
        return spent / steps, (scripts + page.workers[0].evaluate("heap.buffer.byteLength")) / 1e6

    with TemporaryDirectory() as scratch:
        folder = copytree(bench.folder, Path(scratch, "site"))
        (worker,) = folder.glob("app/*/worker.js")
        worker.write_bytes(FIND_HEAP.encode() + worker.read_bytes())
        with (
            bench.serving(folder, headers=ISOLATION) as (site, _),
            bench.new_device(service_workers="block") as device,
        ):
            page = visit(device, f"{site}hearts/", taps(1))
            page.evaluate("answered")
            found = [match(page) for _ in range(bench.rounds + 1)]
    return {
        f"{what}, match {len(found)} / match 1": (
            "1.2",
            f"{last / first:.2f} ({last:.1f} / {first:.1f} {unit})",
        )
        for what, unit, first, last in zip(
            ("Processor time a step", "Memory"), ("ms", "MB"), found[0], found[-1], strict=True
        )
    }


MEASURES: dict[str, Callable[[Bench], Rows]] = {
    "lessons": first_tap_in_lessons,
    "game-bytes": first_move_on_first_visit,
    "game-return": first_move_on_return,
    "twice": fetched_twice,
    "offline": offline_copy,
    "taps": tap_to_effect,
    "matches": many_matches,
    "cell-bytes": workshop.first_run_on_first_visit,
    "cell-return": workshop.first_run_on_return,
    "tournament": workshop.tournament,
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, help="how often a time is taken")
    parser.add_argument("--quick", action="store_const", const=3, dest="rounds", help="3 rounds")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    asked = parser.parse_args()
    built = os.environ.get("CARDGAMES_SITE")
    folder = Path(built).resolve() if built else cached_site()
    began, options = time.monotonic(), chromium_options()
    # Without this, a reading of the memory waits for the next garbage collection.
    options["args"].append("--enable-blink-features=ForceEagerMeasureMemory")
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
        print(f"Chromium {browser.version}, {os.cpu_count()} cores, {asked.rounds} rounds\n")
        print("| Measure | At most | Measured |\n|---|---|---|")
        for measure in asked.only:
            for name, row in MEASURES[measure](Bench(browser, folder, asked.rounds)).items():
                print(f"| {name} | {' | '.join(row)} |", flush=True)
    print(f"\nThis took {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
