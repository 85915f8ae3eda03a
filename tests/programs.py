"""Programs that some platforms lack. tests/conftest.py turns a skip into a failure under CI."""

import shutil

import pytest


def program(*names: str) -> str:
    """The path of the first of these that is installed. With none, the test is skipped."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not installed. See docs/developing.md.")
