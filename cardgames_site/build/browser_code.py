"""Checks that a page's code can run in the browser, where games and live cells run again."""

import ast
import builtins
from contextlib import redirect_stdout, suppress
from io import StringIO
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from cardgames.language import PlainError
from cardgames.scenes.activity import Activity
from cardgames_site.build.page_info import PageInfo
from cardgames_site.build.worker_sources import browser_modules
from cardgames_site.language import say
from cardgames_site.worker.activities import namespace, start
from cardgames_site.worker.cells.names import ANY_NAME, DICE, names, opening
from cardgames_site.worker.cells.needs import Cell, needs

_IMPORTS = (ast.Import, ast.ImportFrom)
_IPYTHON = TransformerManager()  # type: ignore[no-untyped-call]


def cause(error: BaseException) -> str:
    return str(error) if isinstance(error, PlainError) else f"{type(error).__name__}: {error}"


def as_python(source: str) -> str:
    """Returns a cell with its magics as the calls that IPython makes of them."""
    return _IPYTHON.transform_cell(source)


def _without_display_import(source: str) -> str:
    """The browser has `display` built in, and no IPython."""
    lines = source.split("\n")
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return source
    for statement in statements:
        match statement:
            case ast.ImportFrom("IPython.display", [ast.alias("display", None)]):
                lines[statement.lineno - 1] = ""
    return "\n".join(lines)


def _guarded(source: str) -> str:
    """For a cell that runs only because it may change a value. Its error must not stop a game."""
    return f"try:\n    exec({source!r})\nexcept Exception:\n    pass"


class BrowserCode:
    """The code cells of one page, as far as they have run."""

    def __init__(self, page: PageInfo) -> None:
        self._page = page
        self._cells: list[str] = []
        self._activities = 0  # shown by the latest cell

    def add(self, source: str) -> None:
        self._cells.append(_without_display_import(source))
        self._activities = 0

    def count_activity(self) -> int:
        """Returns how many activities the latest cell has shown before this one."""
        self._activities += 1
        return self._activities - 1

    def rebuild(self, number: int) -> tuple[dict[str, Any], Activity]:
        """Makes an activity again as the worker will. Returns the worker's input and the result."""
        *cells, last = self._cells
        needed = needs([Cell(code) for code in self._cells])[-1]
        used = [*(cells[place] for place in sorted(needed.used)), last]
        for code in used:
            self.check(code)
        above = []
        for place, code in enumerate(cells):
            if place in needed.used:
                above.append(code)
            elif place in needed.cells and self._can_run(code):
                above.append(_guarded(code))
            else:
                above += filter(self._can_run, filter(None, opening(code).splitlines()))
        self._check_names([*above, last], used)
        source = {"cells": [*above, last], "number": number}
        try:
            with redirect_stdout(StringIO()):
                return source, start(source, self._page.language)
        except Exception as error:
            raise self._refusal("cannot_start", cause=cause(error)) from error

    def check(self, source: str) -> None:
        """Raises PlainError if the code uses something that the browser lacks."""
        modules = browser_modules(self._page.is_live)
        try:
            tree = ast.parse(as_python(_without_display_import(source)), "<cell>")
        except SyntaxError:
            return  # running the cell reports it
        for node in ast.walk(tree):
            lacking = []
            match node:
                case ast.Import(aliases):
                    lacking = [alias.name for alias in aliases if alias.name not in modules]
                case ast.ImportFrom(str(module)) if module not in modules:
                    lacking = [module]
                case ast.Call(ast.Name("open")):
                    lacking = ["open()"]
                case ast.Call(
                    ast.Attribute(ast.Call(ast.Name("get_ipython")), method),
                    [ast.Constant(str(command)), *_],
                ):
                    lacking = [f"%{command}" if method.endswith("magic") else f"!{command}"]
            if lacking:
                raise self._refusal("not_in_browser", name=lacking[0])

    def _check_names(self, sent: list[str], used: list[str]) -> None:
        """A bot meets its names only when it moves, so starting the game would not miss them."""
        imported = namespace()
        for code in sent:
            with suppress(Exception):  # starting the game reports it
                imports = [each for each in ast.parse(code).body if type(each) in _IMPORTS]
                exec(compile(ast.Module(imports, []), "<cell>", "exec"), imported)
        known = {*imported, *vars(builtins), DICE}.union(*(names(code).binds for code in used))
        unknown = {name for code in used for name in names(code).later_reads} - known
        if unknown and ANY_NAME not in known:
            raise self._refusal("unknown_name", name=min(unknown))

    def _can_run(self, code: str) -> bool:
        try:
            self.check(code)
        except PlainError:
            return False
        return True

    def _refusal(self, key: str, **values: object) -> PlainError:
        return PlainError(say(f"build.{key}", self._page.language, **values))
