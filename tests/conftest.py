import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest

from cardgames import set_language


@pytest.fixture(autouse=True)
def norwegian_by_default() -> Iterator[None]:
    set_language("nb")
    yield
    set_language("nb")


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The site from `mkdocs build --strict`, or the one already built in $CARDGAMES_SITE."""
    if built := os.environ.get("CARDGAMES_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", str(folder)]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return folder
