"""The Monte Carlo search that `clever_bot` was, loaded from its commit, as a yardstick."""

import subprocess
import sys
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from cardgames import Hearts
from cardgames.rules.hearts import HeartsView

COMMIT = "a52a3ef"


@cache
def _modules() -> tuple[Any, Any]:
    """Imports that commit's bots under another name. They use today's cards and rules."""
    command = ["git", "archive", "--format=zip", f"{COMMIT}:cardgames/bots"]
    archive = ZipFile(BytesIO(subprocess.check_output(command, cwd=Path(__file__).parents[1])))
    with TemporaryDirectory() as folder:
        archive.extractall(package := Path(folder, "searching"))
        (package / "__init__.py").write_text("")
        for file in package.rglob("*.py"):
            file.write_bytes(file.read_bytes().replace(b"cardgames.bots", b"searching"))
        sys.path.append(folder)
        return import_module("searching.opponents"), import_module("searching.hearts.coach")


def search_bot(view: HeartsView) -> Any:
    return _modules()[0].clever_bot(view)


def search_review(game: Hearts, seat: int, language: str) -> Any:
    return _modules()[1].review(game, seat, language)
