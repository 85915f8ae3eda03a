"""Serving a built site and driving it in Chromium, for tests and benchmarks."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from time import monotonic, sleep
from typing import Any

from playwright.sync_api import Locator, Page

from cardgames_site.server import SiteHandler, SiteServer

SUB_PATH = "school/cards"
PYTHON_MS = 90_000
_BURST = 16_384
_ONE_AT_A_TIME = Lock()


def chromium_options(program: str = "chromium") -> dict[str, Any]:
    """$CHROMIUM, or the system's, or else the one that Playwright has installed."""
    path = os.environ.get("CHROMIUM") or shutil.which(program) or shutil.which("chromium")
    return {"executable_path": path, "args": ["--disable-background-networking"]}


@dataclass
class Line:
    """The way from the server to the browser. Chromium's own throttle passes workers by."""

    bits_a_second: int | None = None
    headers: dict[str, str] = field(default_factory=dict)
    is_cut: bool = False
    bytes_sent: int = 0
    _free_at: float = 0

    def carry(self, size: int) -> None:
        """Wait until these bytes have had their turn: all connections share the one line."""
        with _ONE_AT_A_TIME:
            self.bytes_sent += size
            if self.bits_a_second:
                self._free_at = max(self._free_at, monotonic()) + 8 * size / self.bits_a_second
            wait = self._free_at - monotonic()
        if wait > 0:
            sleep(wait)


def _handler_on(line: Line) -> type[SiteHandler]:
    class Handler(SiteHandler):
        def setup(self) -> None:
            super().setup()
            self.wfile.write = self.send_slowly  # type: ignore[method-assign, assignment]

        def send_slowly(self, data: bytes) -> None:
            if line.is_cut:
                raise ConnectionAbortedError
            for start in range(0, len(data), _BURST):
                part = data[start : start + _BURST]
                line.carry(len(part))
                self.connection.sendall(part)

        def end_headers(self) -> None:
            for name, value in line.headers.items():
                self.send_header(name, value)
            super().end_headers()

    return Handler


@contextmanager
def served(
    folder: Path, line: Line | None = None, handler: type[SiteHandler] = SiteHandler
) -> Iterator[str]:
    """The folder's address on loopback, under a sub-path and with a closing slash."""
    with TemporaryDirectory() as top, SiteServer(Path(top)) as server:
        server.RequestHandlerClass = _handler_on(line) if line else handler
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
