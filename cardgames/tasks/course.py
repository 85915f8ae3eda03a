"""The shipped course, which lives in its notebooks."""

import ast
import json
from copy import copy
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from cardgames.language import PlainError, resolve, say, speaking
from cardgames.tasks.lesson import Lesson

_PACKAGE = Path(__file__).parents[1]
# The folder with mkdocs.yml, notebooks/ and tutorial/: in the wheel, or else the checkout.
CONTENT = _PACKAGE / "_content" if (_PACKAGE / "_content").is_dir() else _PACKAGE.parent


def lesson_names() -> list[str]:
    return sorted(file.stem for file in CONTENT.glob("notebooks/nb/[0-9]*.ipynb"))


def lesson_after(name: str) -> str | None:
    return dict(pairwise(lesson_names())).get(name)


def exercise(name: str, language: str | None = None) -> Lesson:
    """The lesson in the shipped notebook of this name, such as `exercise("01-suits")`."""
    if name not in (names := lesson_names()):
        raise PlainError(say("lessons.unknown", language, name=repr(name), names=", ".join(names)))
    return copy(_shipped(name, resolve(language)))


@cache
def _shipped(name: str, language: str) -> Lesson:
    cells = json.loads((CONTENT / "notebooks" / language / f"{name}.ipynb").read_bytes())["cells"]
    [source] = ["".join(cell["source"]) for cell in cells if cell["id"] == "tasks"]
    *imports, last = map(ast.unparse, ast.parse(source).body)
    variables: dict[str, Any] = {}
    with speaking(language):
        exec("\n".join(imports), variables)
        made: Lesson = eval(last, variables)
    made.name = name
    return made
