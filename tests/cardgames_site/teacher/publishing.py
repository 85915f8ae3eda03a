"""Builds the site with the teacher's folder `mine`, and reads the result."""

from contextlib import redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from cardgames_site.cli import main
from tests.cardgames_site.conftest import small_course
from tests.cardgames_site.writing import write

LESSON = "> from cardgames.tasks import Ladder\nlesson(Ladder('2S 3S', ask='<b>Min</b>'))"
MINE = Path("mine")


def publish() -> None:
    main(["build", "site", "--from", str(MINE)])


class Published:
    """One build that many tests read. A `Path` among the files is the target of a symbolic link."""

    def __init__(self, folder: Path, files: dict, encoding: str = "utf-8") -> None:
        self.site = folder / "site"
        for name, content in files.items():
            if isinstance(content, Path):
                (folder / MINE / name).symlink_to(content)
            else:
                write(folder / MINE / name, content)
        terminal = TextIOWrapper(BytesIO(), encoding, write_through=True)
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(terminal):
            small_course(folder, patch)
            publish()
        self.told = terminal.buffer.getvalue().decode(encoding).splitlines()

    def page(self, address: str) -> BeautifulSoup:
        return page(self.site / address)


def page(folder: str | Path) -> BeautifulSoup:
    return BeautifulSoup(Path("site", folder, "index.html").read_text("utf-8"), "html.parser")
