"""The Python files that the browser's worker downloads. A file's folder decides whether it does."""

import json
from functools import cache
from zipfile import ZipFile

from cardgames.tasks.course import NOTEBOOKS
from cardgames.tasks.topics import TOPICS
from cardgames_site.build.contents import read_files, under
from cardgames_site.paths import GAME_PACKAGE, SITE_PACKAGE

# Compiled into the interpreter, so not in the standard library's archive.
_BUILT_IN = {"abc", "collections.abc", "io", "itertools", "math", "sys", "time", "unicodedata"}
_FOR_LIVE_CELLS = (
    "cardgames/display/",
    "cardgames_site/explainer/",
    "cardgames_site/language/",
    "cardgames_site/worker/cells/",
)
_FOR_JUPYTER = ("cardgames/display/jupyter/", "cardgames/display/view/", "cardgames/_vendor/")


def _sources() -> dict[str, str]:
    """Returns the game package without its Jupyter widget, and the site's `worker` folder."""
    game = read_files(GAME_PACKAGE, "**/*.py", "**/*.toml", "**/*.css")
    site = read_files(SITE_PACKAGE, "__init__.py", "worker/**/*.py", "explainer/**/*.py")
    site |= read_files(SITE_PACKAGE, "language/**/*.py", "language/**/*.toml")
    files = under("cardgames", game) | under("cardgames_site", site)
    return {name: files[name].decode() for name in files if not name.startswith(_FOR_JUPYTER)}


def game_sources() -> dict[str, str]:
    """Returns the files that every page with Python downloads."""
    return {name: text for name, text in _sources().items() if not name.startswith(_FOR_LIVE_CELLS)}


def live_cell_sources() -> dict[str, str]:
    """Returns the files that only a page with live cells downloads."""
    sources = {name: text for name, text in _sources().items() if name.startswith(_FOR_LIVE_CELLS)}
    notebooks = read_files(NOTEBOOKS, *(f"*/{name}.ipynb" for name in TOPICS))
    for name, text in notebooks.items():
        # `exercise` reads only this cell.
        cells = [cell for cell in json.loads(text)["cells"] if cell.get("id") == "tasks"]
        sources[f"cardgames/_lessons/{name}"] = json.dumps({"cells": cells}, ensure_ascii=False)
    return sources


@cache
def browser_modules(has_live_cells: bool) -> set[str]:
    """Returns the names of the modules that the worker can import."""
    with ZipFile(SITE_PACKAGE / "_vendor/pyodide/python_stdlib.zip") as library:
        files = [*library.namelist(), *(_sources() if has_live_cells else game_sources())]
    paths = (name.partition(".")[0].removesuffix("/__init__") for name in files)
    return {path.replace("/", ".") for path in paths} | _BUILT_IN
