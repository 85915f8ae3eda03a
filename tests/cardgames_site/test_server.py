import gzip
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest

from cardgames_site.server import SiteServer
from tests.cardgames_site.web.driving import served
from tests.cardgames_site.web.hosts import FILM, RANGES


def get(address, **headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET", urlsplit(address).path, headers=named)
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


def test_the_server_starts_without_a_name_lookup(monkeypatch):
    looked_up = []
    monkeypatch.setattr(socket, "getfqdn", looked_up.append)
    with SiteServer(Path()) as server:
        assert server.server_port == server.socket.getsockname()[1]
    assert looked_up == []


def test_on_windows_the_server_does_not_share_its_port(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    with SiteServer(Path()) as started:
        assert not started.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


def test_the_server_compresses_revalidates_and_lists_nothing(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "a.wasm").write_bytes(content := b"x" * 1000)
    with served(tmp_path) as site:
        _, headers, body = get(f"{site}a.wasm", Accept_Encoding="gzip")
        assert (headers["Content-Type"], gzip.decompress(body)) == ("application/wasm", content)
        assert get(f"{site}a.wasm")[2] == content
        assert get(f"{site}a.wasm", If_None_Match=headers["ETag"])[0] == 304
        statuses = [get(site + path)[0] for path in ("folder", "folder/", "missing", "%00")]
    assert statuses == [301, 404, 404, 404]


def test_another_site_may_read_the_wheel_and_nothing_else(tmp_path):
    for name in (names := ("light.whl", "index.html")):
        (tmp_path / name).touch()
    with served(tmp_path) as site:
        assert [get(site + name)[1]["Access-Control-Allow-Origin"] for name in names] == ["*", None]


def test_a_class_that_starts_together_has_each_file_compressed_once(tmp_path):
    (tmp_path / "a.wasm").write_bytes(content := Random(1).randbytes(1_000_000))
    with (
        served(tmp_path) as site,
        patch("gzip.compress", wraps=gzip.compress) as compress,
        ThreadPoolExecutor(10) as devices,
    ):
        replies = devices.map(lambda _: get(f"{site}a.wasm", Accept_Encoding="gzip"), range(10))
        got = {gzip.decompress(body) for _, _, body in replies}
    assert (got, compress.call_count) == ({content}, 1)


@pytest.mark.parametrize("asked", RANGES)
def test_a_film_is_served_in_ranges(tmp_path, asked):
    (tmp_path / "film.mp4").write_text(FILM)
    (tmp_path / "404.html").write_text("not here")
    with served(tmp_path) as site:
        status, headers, body = get(f"{site}film.mp4", Range=asked, Accept_Encoding="identity")
        assert [status, headers["Content-Range"], body.decode()] == RANGES[asked]
        assert get(f"{site}film.mp4", Range=asked, Accept_Encoding="gzip")[2] == body
        assert get(f"{site}other.mp4", Range=asked)[::2] == (404, b"not here")
