"""Builds the site into a folder or a zip, and never removes a file that it did not write."""

import json
import os
import shutil
import sys
import zipfile
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import Files

from cardgames_site.build import cache
from cardgames_site.build.contents import PARTIAL, Contents, digest, read_files, write_whole
from cardgames_site.paths import CONTENT, GAME_PACKAGE, SITE_PACKAGE
from cardgames_site.teacher.folder import TeachersFolder, course_files

MANIFEST = ".cardgames-site.json"


class NotBuilt(OSError):
    def __init__(self, cause: Exception) -> None:
        told = "" if str(cause).startswith("Aborted") else cause  # MkDocs has logged why
        super().__init__(f"The site could not be built, and is as it was. {told}")


class _Progress(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    done = 0

    def on_page_content(self, html: str, *, files: Files, **_: object) -> None:
        self.done += 1
        total = len(files.documentation_pages())
        line = f"Building page {self.done} of {total}"
        if sys.stdout.isatty():
            print(f"\r{line}", end="\n" if self.done == total else "", flush=True)
        elif self.done % 10 == 0 or self.done == total:
            print(line, flush=True)


def _manifest(folder: Path) -> dict[str, list[str]] | None:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        return {"files": list(manifest["files"]), "sources": list(manifest["sources"])}
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _sources() -> list[str]:
    content = read_files(CONTENT, "mkdocs.yml", "notebooks/**/*.ipynb", "tutorial/**/*.*")
    digests = [digest(content)]
    for package in (GAME_PACKAGE, SITE_PACKAGE):
        files = read_files(package, "**/*.*")
        digests.append(digest({name: files[name] for name in files if not name.endswith(".pyc")}))
    return digests


def _check(folder: Path) -> None:
    found = sorted(file.name for file in folder.iterdir()) if folder.exists() else []
    if MANIFEST not in found and (others := [name for name in found if name != PARTIAL]):
        raise FileExistsError(
            f"{folder} holds files that cardgames did not make, such as {others[0]}. "
            "Choose a new or empty folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise PermissionError(f"{folder} is read-only. Choose a folder that you may write in.")


def build_site(folder: Path, own: Path | None = None, is_preview: bool = False) -> list[str]:
    """Builds with the teacher's folder `own` over the course, and returns the report on it.

    An earlier build stays whole until this one has succeeded.
    """
    _check(folder)
    sources = [] if own else _sources()
    os.environ["NO_MKDOCS_2_WARNING"] = "1"  # news for maintainers
    with TemporaryDirectory(prefix="cardgames-") as fresh:
        config = load_config(str(CONTENT / "mkdocs.yml"), site_dir=fresh, strict=True)
        config.plugins["progress"] = _Progress()
        try:
            if own:
                config.extra.update(own=TeachersFolder(own.resolve()), is_preview=is_preview)
            build(config)
        except Exception as error:
            raise NotBuilt(error) from error
        _replace(folder, read_files(Path(fresh), "**/*"), sources)
    return list(config.extra["own"].report()) if own else []


def build_zip(file: Path, own: Path | None = None) -> list[str]:
    """Like `build_site`. It replaces no file but an earlier zip of the site."""
    if file.exists() and not (zipfile.is_zipfile(file) and zipfile.Path(file, MANIFEST).exists()):
        raise FileExistsError(f"{file} is a file that cardgames did not make. Choose another name.")
    with TemporaryDirectory(prefix="cardgames-") as scratch:
        report = build_site(site := Path(scratch, "site"), own)
        packed = Path(shutil.make_archive(str(site), "zip", site))
        write_whole(file.parent, file.name, packed.read_bytes())
    return report


def _replace(folder: Path, files: Contents, sources: list[str]) -> None:
    def write_manifest(sources: list[str], names: list[str]) -> None:
        write_whole(folder, MANIFEST, json.dumps({"sources": sources, "files": names}).encode())

    old = (_manifest(folder) or {}).get("files", [])
    # Listed first, so that the files of a build that is cut short are still known as ours.
    write_manifest([], [*old, *files])
    if gone := set(old) - set(files):
        _remove(folder, gone)
    for name, content in files.items():
        if not (folder / name).is_file() or (folder / name).read_bytes() != content:
            write_whole(folder, name, content)
    write_manifest(sources, [*files])


def _remove(folder: Path, names: set[str]) -> None:
    """Remove these files, and the folders that they leave empty."""
    for path in sorted(folder.rglob("*"), reverse=True):
        name = path.relative_to(folder).as_posix()
        if name in names:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()) and any(name in each for each in names):
            path.rmdir()


def _cached(source: Path) -> Path:
    folder = cache.folder_for(source)
    if not _manifest(folder):
        shutil.rmtree(folder, ignore_errors=True)
    return folder


def cached_site() -> Path:
    """This installation's site in the user's cache, built again if anything has changed."""
    manifest = _manifest(folder := _cached(SITE_PACKAGE))
    is_whole = manifest and all((folder / name).is_file() for name in manifest["files"])
    if not (manifest and is_whole and manifest["sources"] == _sources()):
        build_site(folder)
    return folder


class Preview:
    """The site with a teacher's folder over it, which follows each saved change."""

    def __init__(self, own: Path) -> None:
        self._own, self._lock = own, Lock()
        self._seen = self._saved()
        self.folder = _cached(own.resolve())
        self.report = build_site(self.folder, own, is_preview=True)

    def _saved(self) -> dict[str, int]:
        return {name: file.stat().st_mtime_ns for name, file in course_files(self._own).items()}

    def refresh(self) -> None:
        with self._lock:
            try:
                if self._seen != (saved := self._saved()):
                    self._seen = saved
                    with redirect_stdout(StringIO()):
                        report = build_site(self.folder, self._own, is_preview=True)
                    for line in report:
                        if line not in self.report:
                            print(line)
                    self.report = report
                    print("The site has your change. Reload the page to see it.", flush=True)
            except OSError as error:
                print(f"cardgames: {error}", file=sys.stderr, flush=True)
