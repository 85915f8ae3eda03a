"""A static file server that compresses and caches as a real host does."""

import gzip
import os
import re
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from threading import Lock
from typing import Any
from urllib.parse import urlsplit

_ALREADY_COMPRESSED = (".woff2", ".png", ".whl", ".zip")
# Without it, a class that starts together would compress each file thirty times.
_COMPRESSING = Lock()


@lru_cache(maxsize=1024)
def _body_and_etag(file: Path, modified: int, compress: bool) -> tuple[bytes, str]:
    """Reads a file. `modified` is only there to renew the cache when the file changes."""
    body = file.read_bytes()
    etag = f'W/"{sha256(body).hexdigest()[:16]}"'
    if compress:
        body = gzip.compress(body, 6)
    return body, etag


def _bytes_asked_for(header: str, size: int) -> range | None:
    """Reads a Range header. Safari plays sound and video only if that is answered."""
    if not (found := re.fullmatch(r"bytes=(\d{1,18})-(\d{0,18})|bytes=-(\d{1,18})", header)):
        return None
    first, last, count = found.groups()
    if count:
        return range(max(0, size - int(count)), size)
    return range(int(first), min(size, int(last or size) + 1))


class SiteHandler(SimpleHTTPRequestHandler):
    """Serves files with gzip, ETags, ranges and the site's own 404 page, and lists no folder."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # The system's own table can be wrong about these, and browsers refuse a wrong type.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def __init__(self, request: Any, client: Any, server: "SiteServer") -> None:
        super().__init__(request, client, server, directory=str(server.folder))

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        if urlsplit(self.path).path.endswith("/"):
            self.server.service_actions()  # a page waits for the change that was just saved
            file /= "index.html"
        # Unlike Path's methods, os.path's do not raise for an impossible name.
        if os.path.isfile(file):
            self._send_file(file, HTTPStatus.OK)
        elif os.path.isdir(file):
            super().do_GET()  # redirects to the address with a closing slash
        else:
            self._send_not_found(file)

    def _send_not_found(self, file: Path) -> None:
        """Sends the nearest 404.html above the missing file."""
        for folder in file.parents:
            page = folder / "404.html"
            if folder.is_relative_to(self.directory) and os.path.isfile(page):
                self._send_file(page, HTTPStatus.NOT_FOUND)
                return
        self.send_error(HTTPStatus.NOT_FOUND)

    def _send_file(self, file: Path, status: HTTPStatus) -> None:
        asked = self.headers.get("Range", "") if status == HTTPStatus.OK else ""
        accepts_gzip = "gzip" in self.headers.get("Accept-Encoding", "")
        compress = accepts_gzip and not asked and file.suffix not in _ALREADY_COMPRESSED
        with _COMPRESSING:
            body, etag = _body_and_etag(file, file.stat().st_mtime_ns, compress)
        is_unchanged = status == HTTPStatus.OK and self.headers.get("If-None-Match") == etag
        if (part := _bytes_asked_for(asked, len(body))) is not None:
            status = (
                HTTPStatus.PARTIAL_CONTENT if part else HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE
            )
        self.send_response(HTTPStatus.NOT_MODIFIED if is_unchanged else status)
        self.send_header("ETag", etag)
        self.send_header("Vary", "Accept-Encoding")
        # Pages are checked each time; the rest is cached for as long as on GitHub Pages.
        self.send_header("Cache-Control", "no-cache" if file.suffix == ".html" else "max-age=600")
        if file.suffix == ".whl":  # JupyterLite fetches it from another address
            self.send_header("Access-Control-Allow-Origin", "*")
        if is_unchanged:
            self.end_headers()
            return
        if part is not None:
            span = f"{part[0]}-{part[-1]}" if part else "*"
            self.send_header("Content-Range", f"bytes {span}/{len(body)}")
            body = body[part.start : part.stop]
        self.send_header("Accept-Ranges", "bytes")
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Length", str(len(body)))
        if compress:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(body)

    def handle(self) -> None:
        with suppress(ConnectionError):  # a closed tab
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    """Serves `folder`, and calls `refresh` between requests and before each page."""

    request_queue_size = 64

    def __init__(self, folder: Path, host: str = "127.0.0.1", port: int = 0) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # On Windows, this option would let two servers share a port.
        self.allow_reuse_address = sys.platform != "win32"
        super().__init__((host, port), SiteHandler)
        self.folder = folder
        self.refresh: Callable[[], None] = lambda: None

    def server_bind(self) -> None:
        """Binds without HTTPServer's `socket.getfqdn`, which takes half a minute on some Macs."""
        TCPServer.server_bind(self)
        self.server_port = self.socket.getsockname()[1]

    def service_actions(self) -> None:
        self.refresh()
