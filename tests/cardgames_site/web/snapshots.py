"""Lets the tests' devices share Python's snapshot, which halves the time of a first start."""

from http import HTTPStatus
from pathlib import Path

from cardgames_site.server import SiteHandler

# A device that sends this header gets the prelude below at the top of its worker.
SHARING = {"X-Share-Snapshot": "1"}
_PRELUDE = b"""{
  const shared = (key) => `/snapshots/${key.split("/").at(-1)}`;
  caches.match = (key) => fetch(shared(key)).then((it) => (it.status === 200 ? it : undefined));
  Cache.prototype.put = async (key, it) =>
    fetch(shared(key), { method: "PUT", body: await it.arrayBuffer() });
}"""


def sharing_handler() -> type[SiteHandler]:
    snapshots: dict[str, bytes] = {}

    class Handler(SiteHandler):
        def do_PUT(self) -> None:
            length = int(self.headers["Content-Length"])
            if len(body := self.rfile.read(length)) == length:  # the tab may have been closed
                snapshots[self.path] = body
            self.send(b"")

        def do_GET(self) -> None:
            if self.path.startswith("/snapshots/"):
                self.send(snapshots.get(self.path, b""))
            elif self.path.endswith("/worker.js") and all(map(self.headers.get, SHARING)):
                self.send(_PRELUDE + Path(self.translate_path(self.path)).read_bytes())
            else:
                super().do_GET()

        def send(self, body: bytes) -> None:
            self.send_response(HTTPStatus.OK if body else HTTPStatus.NO_CONTENT)
            self.send_header("Content-Type", "text/javascript")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(body)

    return Handler
