"""Static hosts that treat a site as real ones do, on loopback, for tests and benchmarks."""

import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page

from tests.cardgames_site.web.coding import WORKSHOP, cell, run
from tests.cardgames_site.web.driving import SUB_PATH, tap

FILM = "0123456789"
# For each Range header: the status, Content-Range and body that answer it.
RANGES: dict[str, list[int | str | None]] = {
    "bytes=0-1": [206, "bytes 0-1/10", "01"],
    "bytes=0-0": [206, "bytes 0-0/10", "0"],
    "bytes=7-": [206, "bytes 7-9/10", "789"],
    "bytes=8-99": [206, "bytes 8-9/10", "89"],
    "bytes=-2": [206, "bytes 8-9/10", "89"],
    "bytes=-99": [206, "bytes 0-9/10", FILM],
    "bytes=10-": [416, "bytes */10", ""],
    "bytes=0-1,4-5": [200, None, FILM],
}
_TEXT = (".html", ".js", ".mjs", ".css", ".json", ".svg", ".txt", ".csv", ".ipynb")


@dataclass
class Host:
    """With no habit set it sends each file as it is: uncompressed, and with no cache header."""

    folder: Path
    adds_script: bool = False
    line_end: bytes | None = None
    drops_html: bool = False  # redirects x.html to x
    cache_control: str | None = None
    is_down: bool = False
    sent: Counter[str] = field(default_factory=Counter)

    def find(self, path: str) -> str | None:
        names = (path, f"{path}index.html", f"{path}.html")
        return next((name for name in names if (self.folder / name).is_file()), None)

    def content(self, name: str) -> bytes:
        file = self.folder / name
        content = file.read_bytes()
        if self.adds_script and file.suffix == ".html":
            script = f"<script>window.visit = '{secrets.token_hex()}'</script>"
            content = content.replace(b"</body>", script.encode() + b"</body>") + b"<!-- host -->"
        if self.line_end and file.suffix in _TEXT:
            content = content.replace(b"\r\n", b"\n").replace(b"\n", self.line_end)
        return content

    def sent_twice(self) -> list[str]:
        return sorted(name for name, times in self.sent.items() if times > 1)


HABITS: dict[str, dict[str, Any]] = {
    "no cache headers": {},
    "forbids caching": {"cache_control": "no-store"},
    "caches for a year": {"cache_control": "max-age=31536000"},
    "adds a script": {"adds_script": True},
    "Windows line ends": {"line_end": b"\r\n"},
    "Unix line ends": {"line_end": b"\n"},
    "redirects x.html": {"drops_html": True},
}


def _handler(host: Host) -> type[SimpleHTTPRequestHandler]:
    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self) -> None:
            if host.is_down:
                return
            path = urlsplit(self.path).path
            name = host.find(unquote(path).removeprefix(f"/{SUB_PATH}").lstrip("/"))
            if host.drops_html and path.endswith(".html"):
                self.reply(308, b"", Location=path.removesuffix(".html"))
            elif name:
                host.sent[name] += 1
                self.reply(200, host.content(name), **{"Content-Type": self.guess_type(name)})
            else:
                self.reply(404, b"The host has no such file.")

        def reply(self, status: int, body: bytes, **headers: str) -> None:
            self.send_response(status)
            if host.cache_control and status == 200:
                self.send_header("Cache-Control", host.cache_control)
            for name, value in {**headers, "Content-Length": str(len(body))}.items():
                self.send_header(name, value)
            with suppress(ConnectionError):
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    return Handler


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def hosted(host: Host) -> Iterator[str]:
    """The site's address, under a sub-path and with a closing slash."""
    with _Server(("127.0.0.1", 0), _handler(host)) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        finally:
            server.shutdown()


def first_game(page: Page, site: str) -> None:
    page.goto(f"{site}hearts/")
    tap(page, "start")
    tap(page, "hint")


def first_cell(page: Page, site: str) -> None:
    page.goto(site + WORKSHOP)
    run(cell(page), "Cards('QS 2H')")
