from collections.abc import Iterator
from functools import partialmethod
from pathlib import Path

import pytest
from jinja2 import Environment, FileSystemBytecodeCache

from cardgames_site.build import cache
from cardgames_site.build import site as building
from cardgames_site.paths import CONTENT
from cardgames_site.teacher import copying
from tests.cardgames_site.writing import notebook, write

FRONT = """---
title: Hem
---

# Front

![](art:fox) Hej! [Lär dig](page.ipynb?a=1) eller [läs](#mer-här).

```cardgames
Card("QS")
```

## Mer här

```cardgames
exercise("01-suits")
```
"""


@pytest.fixture(scope="session", autouse=True)
def compiled_templates(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """mkdocs-jupyter compiles its templates for each notebook, which is most of a small build."""
    kept = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    with pytest.MonkeyPatch.context() as patch:
        start = partialmethod(Environment.__init__, bytecode_cache=kept)
        patch.setattr(Environment, "__init__", start)
        yield


@pytest.fixture
def course(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    return small_course(tmp_path, monkeypatch)


def small_course(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """In place of the shipped course: a front page and the notebook "page"."""
    folder = tmp_path / "course"
    settings = (CONTENT / "mkdocs.yml").read_text("utf-8").partition("menu:")[0]
    write(folder / "mkdocs.yml", settings + "menu: {course-cards: {page: fox}, hearts: {}}")
    for sheet in CONTENT.glob("tutorial/styles/*"):
        write(folder / sheet.relative_to(CONTENT), "")
    for language in ("nb", "sv"):
        write(folder / f"tutorial/{language}/index.md", FRONT)
        write(folder / f"notebooks/{language}/page.ipynb", notebook("# Ours", "> 1 + 1"))
    for module in (building, copying):
        monkeypatch.setattr(module, "CONTENT", folder)
    shared = tmp_path.parent / "cache"  # so that the course's pages run only once
    monkeypatch.setattr(cache, "user_cache_path", lambda name: shared)
    monkeypatch.chdir(tmp_path)
    return folder
