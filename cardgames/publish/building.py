"""Builds the site into a folder, and never removes a file that it did not write."""

import json
import os
import shutil
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import Files
from mkdocs.utils import write_file
from platformdirs import user_cache_path

from cardgames.publish import CONTENT, PACKAGE
from cardgames.publish.assets import digest, read_files

RECEIPT = ".cardgames-site.json"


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


def _receipt(folder: Path) -> dict[str, list[str]] | None:
    try:
        receipt = json.loads((folder / RECEIPT).read_bytes())
        return {"files": list(receipt["files"]), "sources": list(receipt["sources"])}
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _sources() -> list[str]:
    content = read_files(CONTENT, "mkdocs.yml", "notebooks/*/*.ipynb", "tutorial/**/*.*")
    code = {
        name: text for name, text in read_files(PACKAGE, "**/*.*").items() if name[-4:] != ".pyc"
    }
    return [digest(content), digest(code)]


def build_site(folder: Path) -> Path:
    """An earlier build stays whole until the new one has succeeded."""
    earlier = _receipt(folder)
    if folder.exists() and not earlier and any(folder.iterdir()):
        raise FileExistsError(
            f"{folder} holds files that cardgames did not make. Choose a new or empty folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    sources = _sources()
    os.environ["NO_MKDOCS_2_WARNING"] = "1"  # news for maintainers
    with TemporaryDirectory(prefix="cardgames-") as fresh:
        config = load_config(str(CONTENT / "mkdocs.yml"), site_dir=fresh, strict=True)
        config.plugins["progress"] = _Progress()
        build(config)
        files = read_files(Path(fresh), "**/*")
    old = earlier["files"] if earlier else []
    # Listed first, so that a copy that is cut short is still known as ours.
    (folder / RECEIPT).write_text(json.dumps({"sources": [], "files": [*old, *files]}))
    for name, content in files.items():
        write_file(content, str(folder / name))
    _remove(folder, set(old) - set(files))
    (folder / RECEIPT).write_text(json.dumps({"sources": sources, "files": [*files]}))
    return folder


def _remove(folder: Path, names: set[str]) -> None:
    """Remove these files, and the folders that they leave empty."""
    for path in sorted(folder.rglob("*"), reverse=True):
        name = path.relative_to(folder).as_posix()
        if name in names:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()) and any(name in each for each in names):
            path.rmdir()


def cached_site() -> Path:
    """This installation's site in the user's cache, built again if anything has changed."""
    folder = user_cache_path("cardgames") / sha256(bytes(PACKAGE)).hexdigest()[:12]
    receipt = _receipt(folder)
    is_whole = receipt and all((folder / name).is_file() for name in receipt["files"])
    if not receipt:
        shutil.rmtree(folder, ignore_errors=True)
    elif is_whole and receipt["sources"] == _sources():
        return folder
    return build_site(folder)
