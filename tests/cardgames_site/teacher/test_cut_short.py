"""A copy or a build that a full disk or an interruption cuts short is mended by the next one."""

import errno
import itertools
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from cardgames_site.build import site as building
from cardgames_site.build.contents import read_files
from cardgames_site.teacher import copying
from tests.cardgames_site.writing import write

FAULTS = [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()]
NOTEBOOK, PAGE = "notebooks/sv/page.ipynb", "tutorial/sv/index.md"


@contextmanager
def failing(number, fault):
    """Lets the write with this number get half way."""
    count, write_bytes = itertools.count(), Path.write_bytes

    def half(file, content):
        if next(count) != number:
            return write_bytes(file, content)
        write_bytes(file, content[: len(content) // 2])
        raise fault

    with patch.object(Path, "write_bytes", half), pytest.raises(type(fault)):
        yield


@pytest.mark.parametrize("fault", FAULTS, ids=["full", "interrupted"])
def test_a_copy_is_mended(fault, course, monkeypatch):
    # Only for the copying: elsewhere the short list would be cached, and reach later tests.
    monkeypatch.setattr(copying, "art", SimpleNamespace(names=lambda: ["fox"], svg=copying.art.svg))
    copying.copy_notebooks(Path("small"))
    whole = read_files(Path("small"), "**/*")
    for number in range(len(whole)):
        with failing(number, fault):
            copying.copy_notebooks(folder := Path(str(number)))
        assert copying.copy_notebooks(folder) == []
        assert read_files(folder, "**/*") == whole


def test_a_cut_file_is_renewed_but_a_page_that_she_shortened_is_kept(course):
    copying.copy_notebooks(folder := Path("mine"))
    whole = read_files(folder, NOTEBOOK, PAGE)
    for name, content in whole.items():
        write(folder / name, content[:100])
    assert copying.copy_notebooks(folder) == [PAGE]
    assert read_files(folder, NOTEBOOK, PAGE) == whole | {PAGE: whole[PAGE][:100]}


@pytest.mark.parametrize("fault", FAULTS, ids=["full", "interrupted"])
@pytest.mark.parametrize("earlier", [[], ["private/index.html"]], ids=["first", "second"])
def test_a_build_is_mended(fault, earlier, tmp_path, monkeypatch):
    def build(folder, names):
        def fake(config):
            for name in names:
                Path(config.site_dir, name).parent.mkdir(exist_ok=True)
                Path(config.site_dir, name).write_text(name)

        monkeypatch.setattr(building, "build", fake)
        building.build_site(folder)

    monkeypatch.setattr(building, "_sources", list)
    for number in range(4):  # the manifest, two files, and the manifest again
        folder = tmp_path / str(number)
        if earlier:
            build(folder, earlier)
        with failing(number, fault):
            build(folder, ["index.html", "regretted.csv"])
        build(folder, ["index.html"])
        assert read_files(folder, "**/*").keys() == {building.MANIFEST, "index.html"}
        assert (folder / "index.html").read_text() == "index.html"
