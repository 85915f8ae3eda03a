import json
import os
import re
import shutil
import signal
import socket
import sys
from pathlib import Path

import pytest
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort

from cardgames_site import cli
from cardgames_site.build import cache
from cardgames_site.build import site as building
from cardgames_site.cli import main
from cardgames_site.paths import CONTENT
from cardgames_site.teacher import copying

LESSON = "notebooks/nb/01-suits.ipynb"


def files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*")}


@pytest.fixture
def next_build(monkeypatch: pytest.MonkeyPatch) -> list[str]:
    """The files that MkDocs will write; with none it fails. test_wheel.py runs the real build."""
    names: list[str] = []

    def build(config: MkDocsConfig) -> None:
        if not names:
            raise Abort("A page is broken.")
        for name in names:
            Path(config.site_dir, name).parent.mkdir(exist_ok=True)
            Path(config.site_dir, name).write_text("built")

    monkeypatch.setattr(building, "build", build)
    return names


def test_build_refuses_a_folder_that_it_did_not_make(tmp_path: Path) -> None:
    (tmp_path / "homework.txt").write_text("mine")
    with pytest.raises(SystemExit, match="did not make"):
        main(["build", str(tmp_path)])
    with pytest.raises(SystemExit, match=r"homework\.txt: Not a directory"):
        main(["build", str(tmp_path / "homework.txt")])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_a_hidden_file_in_the_way_is_named(tmp_path: Path) -> None:
    (tmp_path / ".DS_Store").touch()
    with pytest.raises(SystemExit, match=r"such as \.DS_Store"):
        main(["build", str(tmp_path)])


def test_a_read_only_folder_is_refused_before_the_build(
    tmp_path: Path, next_build: list[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    tmp_path.chmod(0o555)
    # The system lets root write anywhere, so the owner's permission decides here.
    monkeypatch.setattr(os, "access", lambda path, mode: os.stat(path).st_mode & mode << 6)
    with pytest.raises(SystemExit, match="is read-only"):
        main(["build", str(tmp_path)])


def test_building_again_removes_only_its_own_old_files(
    tmp_path: Path, next_build: list[str]
) -> None:
    next_build[:] = ["index.html", "old/index.html"]
    main(["build", str(tmp_path)])
    (tmp_path / "CNAME").write_text("mine")
    next_build[:] = ["index.html", "new/index.html"]
    main(["build", str(tmp_path)])
    assert files(tmp_path) == {"CNAME", "index.html", "new", "new/index.html"}
    next_build.clear()
    with pytest.raises(SystemExit, match="A page is broken"):
        main(["build", str(tmp_path)])
    assert files(tmp_path) == {"CNAME", "index.html", "new", "new/index.html"}


def test_a_zip_holds_the_site_and_replaces_only_an_earlier_one(tmp_path, next_build):
    file = tmp_path / "new folder" / "site.zip"
    for names in (["index.html", "old.html"], ["index.html", "sv/å.html"]):
        next_build[:] = names
        main(["build", str(file)])
    next_build.clear()
    with pytest.raises(SystemExit, match="A page is broken"):
        main(["build", str(file)])
    shutil.unpack_archive(file, tmp_path / "unpacked")
    assert files(tmp_path / "unpacked") == {"index.html", "sv", "sv/å.html"}
    assert list(file.parent.iterdir()) == [file]

    photos = Path(shutil.make_archive(str(tmp_path / "photos"), "zip", tmp_path / "unpacked/sv"))
    (notes := tmp_path / "notes.zip").write_text("mine")
    for other in (photos, notes):
        before = other.read_bytes()
        with pytest.raises(SystemExit, match="did not make"):
            main(["build", str(other)])
        assert other.read_bytes() == before


def test_the_served_site_is_built_again_only_when_needed(
    tmp_path: Path, next_build: list[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    sources = ["first"]
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path)
    monkeypatch.setattr(building, "_sources", sources.copy)
    next_build[:] = ["a.html"]
    folder = building.cached_site()
    next_build[:] = ["b.html"]
    assert files(building.cached_site()) == {"a.html"}
    (folder / "a.html").unlink()
    assert files(building.cached_site()) == {"b.html"}
    next_build[:], sources[:] = ["c.html"], ["second"]
    assert files(building.cached_site()) == {"c.html"}


def test_without_exec_ctrl_c_lets_jupyterlab_shut_down() -> None:
    """The program stands in for JupyterLab on Windows, where Ctrl+C reaches both processes."""
    slow = "import os, signal, time; time.sleep(0.2); os.kill(os.getppid(), signal.SIGINT); "
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert cli._wait_for([sys.executable, "-c", slow + "time.sleep(0.5); exit(7)"]) == 7
    finally:
        signal.signal(signal.SIGINT, before)


def test_a_busy_port_is_named() -> None:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"Port {port} is in use.*--port"):
            main(["--port", str(port), "--no-browser"])


@pytest.mark.parametrize("port", ["eighty", "-1", "70000"])
def test_an_impossible_port_is_refused(port: str, capsys: pytest.CaptureFixture[str]) -> None:
    with pytest.raises(SystemExit):
        main([f"--port={port}"])
    assert "is not a port" in capsys.readouterr().err


@pytest.fixture(scope="module")
def copy(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("copy") / "kortspill på skolen"
    assert copying.copy_notebooks(folder) == []
    return folder


def test_links_and_pictures_in_the_copy_resolve(copy: Path) -> None:
    assert (copy / LESSON).read_bytes() == (CONTENT / LESSON).read_bytes()
    patterns = {"*.ipynb": r"\]\(([^)#]+)", "*.md": r'(?:href|src)="(?!https:)([^"#]+)'}
    for kind, pattern in patterns.items():
        links = [
            (f, link)
            for f in copy.rglob(kind)
            for link in re.findall(pattern, f.read_text("utf-8"))
        ]
        assert links
        for file, link in links:
            assert (file.parent / link).is_file(), (file, link)
    rules = (copy / "tutorial/sv/guide/hearts/rules.md").read_text("utf-8")
    assert "spader dam" in rules
    assert "```" not in rules


def test_copying_again_keeps_changes_and_renews_the_rest(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    release, folder = tmp_path / "release", tmp_path / "copy"
    changed, untouched, deleted = names = [f"notebooks/nb/{name}.ipynb" for name in "abc"]
    monkeypatch.setattr(copying, "CONTENT", release)
    (release / "notebooks/nb").mkdir(parents=True)
    for name in names:
        (release / name).write_text("old")
    copying.copy_notebooks(folder)
    (folder / changed).write_text("my bot")
    (folder / deleted).unlink()
    for name in names:
        (release / name).write_text("new")
    assert copying.copy_notebooks(folder) == [changed]
    assert [(folder / name).read_text() for name in names] == ["my bot", "new", "new"]

    (folder / copying.MANIFEST).write_text(json.dumps("damaged"))
    (release / untouched).write_text("newer")
    assert copying.copy_notebooks(folder) == [changed, untouched]
