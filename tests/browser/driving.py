"""Serving a built site and driving it in Chromium, for tests and benchmarks."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from playwright.sync_api import Locator, Page

from cardgames.publish.server import SiteServer

SUB_PATH = "school/cards"
PYTHON_MS = 90_000


def chromium_options() -> dict[str, Any]:
    """$CHROMIUM, or the system's, or else the one that Playwright has installed."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    return {"executable_path": path, "args": ["--disable-background-networking"]}


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """The folder's address on loopback, under a sub-path and with a closing slash."""
    with TemporaryDirectory() as top, SiteServer(Path(top)) as server:
        Path(top, SUB_PATH).parent.mkdir()
        Path(top, SUB_PATH).symlink_to(folder)
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        finally:
            server.shutdown()


def settled(where: Page | Locator) -> Locator:
    """The first activity (or the given root), once it waits for the child."""
    root = where.locator(".cardgames").first if isinstance(where, Page) else where
    at_rest = root.page.locator(":not([data-busy], [data-scene=waiting])")
    root.and_(at_rest).wait_for(timeout=PYTHON_MS)
    return root


def tap(where: Page | Locator, name: str) -> Locator:
    """Tap what has this `tap`, and wait for the answer and its frames. Returns the root."""
    root = settled(where)
    revision = root.get_attribute("data-revision")
    # The view takes a quick second click on one spot for a slip, but not one without a pointer.
    root.locator(f'[data-tap="{name}"]:visible').first.dispatch_event("click")
    root.and_(root.page.locator(f':not([data-revision="{revision}"])')).wait_for(timeout=PYTHON_MS)
    return settled(root)


def taps(where: Page | Locator) -> list[str]:
    """All that can be tapped now."""
    buttons = settled(where).locator("[data-tap]:visible")
    return list(dict.fromkeys(buttons.evaluate_all("all => all.map(each => each.dataset.tap)")))
