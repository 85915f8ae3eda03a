"""Keeps slow results between builds."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

from cardgames.publish import PACKAGE

T = TypeVar("T")


def folder() -> Path:
    """This installation's part of the user's cache."""
    return user_cache_path("cardgames") / sha256(bytes(PACKAGE)).hexdigest()[:16]


def remembered(name: str, inputs: object, make: Callable[[], T]) -> T:
    """What `make` gave last time for this name, if the inputs are the same."""
    file, key = folder() / "results" / name, sha256(repr(inputs).encode()).digest()
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        if (kept := file.read_bytes()).startswith(key):
            result: T = pickle.loads(kept.removeprefix(key))
            return result
    result = make()
    with suppress(OSError):  # a build needs no cache
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(key + pickle.dumps(result))
    return result
