from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, BrowserContext, Page, expect, sync_playwright

from tests.cardgames_site.web.driving import SUB_PATH, chromium_options, served
from tests.cardgames_site.web.snapshots import SHARING, sharing_handler

expect.set_options(timeout=30_000)  # a slow machine is no fault
# An emulated graphics card and an optimising compiler cost more than a short test gains.
THRIFTY = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering",
]


@pytest.fixture(scope="session")
def site(site_folder: Path) -> Iterator[str]:
    """The built site's address: `page.goto(site + "sv/hearts/")`."""
    with served(site_folder, handler=sharing_handler()) as address:
        yield address


# Playwright's event loop would disturb other tests if it ran for the whole session.
@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    # The same engine without a window to build for each device, as Playwright's own is.
    options = chromium_options("chromium-headless-shell")
    options["args"] += THRIFTY
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as it:
        yield it


@pytest.fixture
def problems() -> Iterator[list[str]]:
    """Errors and third-party requests, which fail the test. Clear those that a test expects."""
    found: list[str] = []
    yield found
    assert not found


@pytest.fixture
def new_device(browser: Browser, problems: list[str]) -> Iterator[Callable[..., BrowserContext]]:
    """Makes a watched browser context: a tablet at the fastest speed, unless told otherwise."""
    devices: list[BrowserContext] = []

    def check_host(url: str) -> None:
        if not url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            problems.append(f"third-party request: {url}")

    def make(fast: bool = True, **options: Any) -> BrowserContext:
        tablet = {"viewport": {"width": 820, "height": 1100}, "service_workers": "block"}
        motion = {"reduced_motion": "reduce"} if fast else {}
        # The offline copy checks each file, so a device that may make one gets them unchanged.
        sharing = {} if "service_workers" in options else {"extra_http_headers": SHARING}
        device = browser.new_context(**tablet | motion | sharing | options)
        devices.append(device)
        device.on("request", lambda request: check_host(request.url))
        device.on("weberror", lambda error: problems.append(str(error.error)))
        device.on("console", lambda line: line.type == "error" and problems.append(line.text))
        if fast:
            key = f"cardgames:/{SUB_PATH}/:settings/speed"
            device.add_init_script(f"try {{ localStorage['{key}'] ??= '\"fast\"' }} catch {{}}")
        return device

    yield make
    for device in devices:
        device.close()


@pytest.fixture
def page(new_device: Callable[..., BrowserContext]) -> Page:
    return new_device().new_page()
