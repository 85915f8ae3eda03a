"""Keeps the course's rendered pages between builds, in the user's cache."""

import pickle
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from cardgames_site.build.contents import digest, read_files
from cardgames_site.paths import GAME_PACKAGE, SITE_PACKAGE


def folder_for(source: Path) -> Path:
    return user_cache_path("cardgames") / sha256(bytes(source)).hexdigest()[:12]


@cache
def _code() -> str:
    patterns = "**/*.py", "**/*.toml", "display/*.css", "_vendor/**/*.svg", "_vendor/**/*.zip"
    return digest(read_files(GAME_PACKAGE, *patterns)) + digest(read_files(SITE_PACKAGE, *patterns))


def _file(name: str) -> Path:
    return folder_for(Path(__file__)) / name


def _key(inputs: object) -> bytes:
    return sha256(repr((inputs, _code())).encode()).digest()


def load(name: str, inputs: object) -> Any:
    """Returns what was saved under this name with the same inputs and code, or else None."""
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        saved, key = _file(name).read_bytes(), _key(inputs)
        if saved.startswith(key):
            return pickle.loads(saved.removeprefix(key))
    return None


def save(name: str, inputs: object, result: object) -> None:
    with suppress(OSError):  # a build needs no cache
        _file(name).parent.mkdir(parents=True, exist_ok=True)
        _file(name).write_bytes(_key(inputs) + pickle.dumps(result))
