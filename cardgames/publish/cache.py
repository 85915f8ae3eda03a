"""Keeps slow results between builds."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from typing import TypeVar

from platformdirs import user_cache_path

from cardgames.publish import PACKAGE
from cardgames.publish.assets import digest, read_files

T = TypeVar("T")


@cache
def _code() -> str:
    return digest(
        read_files(PACKAGE, "**/*.py", "**/*.toml", "_vendor/**/*.svg", "_vendor/**/*.zip")
    )


def remembered(name: str, inputs: object, make: Callable[[], T]) -> T:
    """What `make` gave last time for this name, if the inputs and the package are the same."""
    file = user_cache_path("cardgames") / "results" / sha256(bytes(PACKAGE)).hexdigest()[:12] / name
    key = sha256(repr((inputs, _code())).encode()).digest()
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        if (kept := file.read_bytes()).startswith(key):
            result: T = pickle.loads(kept.removeprefix(key))
            return result
    result = make()
    with suppress(OSError):  # a build needs no cache
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(key + pickle.dumps(result))
    return result
