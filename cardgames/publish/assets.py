"""The files that all pages share, by their address in the site."""

import json
from codecs import BOM_UTF8
from functools import cache, cached_property
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

import material

from cardgames.display import art
from cardgames.display.bundle import bundles
from cardgames.publish import CONTENT, PACKAGE

_HERE = Path(__file__).parent
_VENDOR = PACKAGE / "_vendor"
_RUNS_IN_BROWSER = (
    "__init__.py",
    "cards.py",
    "publish/__init__.py",
    "publish/live.py",
    *(f"{layer}/**/*.py" for layer in ("language", "rules", "bots", "scenes", "tasks", "tables")),
    "language/*/*.toml",
)
_FOR_LIVE_CELLS = (
    "publish/needs.py",
    "publish/workshop.py",
    "steps.py",
    "display/*.py",
    "display/figures.css",
)
_NEVER_IN_BROWSER = ("cli.py", "display/bundle.py", "display/widget.py")
_BUILT_IN = {"abc", "collections.abc", "io", "itertools", "math", "sys", "time", "unicodedata"}

Contents = dict[str, bytes]


def digest(files: Contents) -> str:
    parts = b"".join(name.encode() + sha256(files[name]).digest() for name in sorted(files))
    return sha256(parts).hexdigest()[:12]


def read_files(folder: Path, *patterns: str) -> Contents:
    found = sorted(file for pattern in patterns for file in folder.glob(pattern) if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def _under(folder: str, files: Contents) -> Contents:
    return {f"{folder}/{name}": content for name, content in files.items()}


def python_sources(patterns: tuple[str, ...] = _RUNS_IN_BROWSER) -> dict[str, str]:
    files = read_files(PACKAGE, *patterns)
    return {name: files[name].decode() for name in files if name not in _NEVER_IN_BROWSER}


def workshop_sources() -> dict[str, str]:
    """What only live cells load. Of a lesson's notebook, `exercise` reads one cell."""
    sources = python_sources(_FOR_LIVE_CELLS)
    for name, text in read_files(CONTENT, "notebooks/*/[0-9]*.ipynb").items():
        cells = [cell for cell in json.loads(text)["cells"] if cell.get("id") == "tasks"]
        sources[f"_content/{name}"] = json.dumps({"cells": cells}, ensure_ascii=False)
    return sources


@cache
def browser_can_import(module: str, is_live: bool = False) -> bool:
    """Whether the worker has it: built in, in its part of the standard library, or from here."""
    sources = python_sources(_RUNS_IN_BROWSER + _FOR_LIVE_CELLS * is_live)
    with ZipFile(_VENDOR / "pyodide/python_stdlib.zip") as library:
        files = [*library.namelist(), *(f"cardgames/{name}" for name in sources)]
    shipped = {name.partition(".")[0].removesuffix("/__init__").replace("/", ".") for name in files}
    return module in shipped | _BUILT_IN


def _licences() -> bytes:
    """One text with the terms of all that the site is made of."""
    icons = Path(material.__file__).parent / "templates/.icons/material/LICENSE"
    theme = distribution("mkdocs-material").read_text("licenses/LICENSE") or ""
    texts = read_files(_HERE / "licences", "*") | read_files(_VENDOR / "licences", "*")
    texts |= {"mkdocs-material.txt": theme.encode(), "material-icons.txt": icons.read_bytes()}
    notice = texts.pop("NOTICE.txt")
    parts = [f"\n\n===== {name[:-4]} =====\n\n".encode() + texts[name] for name in sorted(texts)]
    return BOM_UTF8 + notice + b"".join(parts)  # not every host names the encoding


class Assets:
    """Code lies in folders named after its content, so a browser never mixes two releases."""

    def __init__(self) -> None:
        self._pyodide = read_files(_VENDOR / "pyodide", "*")
        self.pyodide = f"pyodide/{digest(self._pyodide)}"
        self._app = {
            **bundles("site"),
            "nunito.woff2": (_VENDOR / "nunito.woff2").read_bytes(),
            "cardgames.json": json.dumps(python_sources(), ensure_ascii=False).encode(),
            "workshop.json": json.dumps(workshop_sources(), ensure_ascii=False).encode(),
        }
        self.app = f"app/{digest(self._app | self._pyodide)}"
        self.early_script = bundles("inline")["early.js"].decode()
        self.wasm_bytes = len(self._pyodide["pyodide.asm.wasm"])

    @cached_property
    def files(self) -> Contents:
        return (
            _under(self.app, self._app)
            | _under(self.pyodide, self._pyodide)
            | _under("art", {f"{name}.svg": art.svg(name).encode() for name in art.names()})
            | _under("icons", read_files(_HERE / "icons", "*"))
            | {"licences.txt": _licences()}
        )
