"""The wheel, built from the tracked files alone and installed away from the checkout."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[2]
fetch = build_opener(ProxyHandler({})).open


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory: pytest.TempPathFactory, site_folder: Path) -> Path:
    """A folder with an environment that has the light wheel, then the whole, and our packages."""
    folder = tmp_path_factory.mktemp("elsewhere")
    source = folder / "source"
    unbuilt = shutil.ignore_patterns(".*_cache", ".git", ".venv", "node_modules", "_vendor", "site")
    shutil.copytree(ROOT, source, ignore=unbuilt)
    (source / "node_modules").symlink_to(ROOT / "node_modules")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, source]
    subprocess.run(build, check=True)
    shutil.rmtree(source)
    venv.create(folder / "env")
    (wheel,) = folder.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--python", folder / "env/bin/python"]
    for each in (*site_folder.glob("*.whl"), wheel):
        install = ["install", "--no-deps", "--no-index", "--no-compile"]
        subprocess.run([*pip, *install, each], check=True)
    (packages,) = folder.glob("env/lib/*/site-packages")
    # A path in a .pth file is added without its own .pth files, so the checkout stays out.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    for name in ("share", "etc"):
        (folder / "env" / name).symlink_to(Path(sys.prefix, name))
    return folder


@contextmanager
def running(folder: Path, *arguments: str) -> Iterator[subprocess.Popen[str]]:
    """The command, in a home of its own and with no Node on the path."""
    home = {
        "HOME": str(folder),
        "PATH": str(folder / "env/bin"),
        "LANG": os.environ.get("LANG", ""),
    }
    with subprocess.Popen(
        [folder / "env/bin/cardgames", *arguments],
        cwd=folder,
        env=home,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            yield process
        finally:
            process.kill()  # JupyterLab can miss a politer signal while it starts


def printed(process: subprocess.Popen[str], pattern: str) -> re.Match[str]:
    lines = []
    for line in process.stdout:
        lines.append(line)
        if found := re.search(pattern, line):
            return found
    raise AssertionError("".join(lines))


def is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def test_the_wheel_builds_the_whole_site(elsewhere: Path, site_folder: Path) -> None:
    with running(elsewhere, "build", "my site") as process:
        output = process.communicate()[0]
    assert process.returncode == 0, output
    assert re.search(r"Building page (\d+) of \1\n", output)

    def pages(site: Path) -> set[Path]:
        return {file.relative_to(site) for file in site.rglob("index.html")}

    assert pages(elsewhere / "my site") == pages(site_folder)
    assert len(list((elsewhere / "my site").glob("pyodide/*/*"))) == 5

    def light_files(site: Path) -> list[str]:
        with ZipFile(*site.glob("*.whl")) as light:
            return sorted(light.namelist())

    assert light_files(elsewhere / "my site") == light_files(site_folder)


def test_the_wheel_serves_the_site_until_interrupted(elsewhere: Path) -> None:
    with running(elsewhere, "--port", "0", "--no-browser") as process:
        address = printed(process, r"Svenska: (http://127\.0\.0\.1:\d+/sv/)")[1]
        assert b'<html lang="sv"' in fetch(f"{address}hearts/").read()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[0]
        assert process.returncode == 0


def test_the_wheel_opens_the_notebooks_in_jupyterlab(elsewhere: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    welcome = r"(http://127\.0\.0\.1:\d+)/lab/tree/notebooks/welcome\.ipynb(\?token=\w+)"
    with running(elsewhere, "notebooks", "mine", "--no-browser", f"--port={port}") as process:
        address, token = printed(process, welcome).groups()
        while not is_listening(port):  # it prints its address first
            assert process.poll() is None
            time.sleep(0.1)
        listing = json.load(fetch(f"{address}/api/contents/notebooks/sv{token}"))
        assert "hearts.ipynb" in {entry["name"] for entry in listing["content"]}
        news = f"{address}/lab/api/settings/@jupyterlab/apputils-extension:notification{token}"
        assert json.load(fetch(news))["schema"]["properties"]["fetchNews"]["default"] == "false"
