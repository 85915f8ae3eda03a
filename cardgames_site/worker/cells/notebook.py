"""Runs a live cell as Restart and Run All would: afresh, after the cells above that it needs."""

import ast
import builtins
from contextlib import suppress
from typing import Any, NoReturn

from cardgames.language import PlainError, set_language
from cardgames.steps import Checked
from cardgames_site.explainer import Explanation, explain
from cardgames_site.language import say
from cardgames_site.worker import activities as live
from cardgames_site.worker.cells.fresh_start import Dice, Libraries
from cardgames_site.worker.cells.names import names, opening
from cardgames_site.worker.cells.needs import Cell, needs
from cardgames_site.worker.cells.screen import Output, Screen

Variables = dict[str, Any]

_CELL = "<cell "


def bases(cells: list[Cell]) -> list[str]:
    """Returns, for each cell, all the code above that its output follows from."""
    found = []
    for place, needed in enumerate(needs(cells)):
        above = (
            code if each in needed.cells else opening(code)
            for each, (code, _) in enumerate(cells[:place])
        )
        found.append("\n".join(code.strip() for code in above if code))
    return found


class Notebook:
    def __init__(self, screen: Screen) -> None:
        self.is_spent = False  # the memory has run out, and only a new worker gets it back
        self._screen = screen
        self._dice, self._libraries = Dice(), Libraries()
        self._on_page: dict[int, object] = {}  # the code and dice behind each cell's output

    def run(self, cells: list[Cell], language: str) -> int | None:
        """Runs the last cell. Returns the place of the cell whose error ended the run, if any."""
        last, needed, basis = len(cells) - 1, needs(cells), bases(cells)
        self._libraries.restore()
        self._dice.begin_run(last)
        set_language(language)
        own_builtins = vars(builtins) | {"__import__": self._libraries.load, "input": _no_input}
        variables = live.namespace(self._screen.display) | {"__builtins__": own_builtins}
        self._on_page.pop(last, None)
        for place, (code, raises) in enumerate(cells):
            if place != last and place not in needed[last].cells:
                self._screen.is_muted = True
                with suppress(Exception):  # a name that it fails to import is missed where used
                    live.execute(opening(code), variables)
                continue
            self._dice.begin_cell(place)
            dice = [self._dice.seeds[each] for each in sorted({*needed[place].cells, place})]
            origin = (code, basis[place], dice)
            self._screen.is_muted = self._on_page.pop(place, None) == origin
            if not self._screen.is_muted:
                self._screen.begin(place, basis[place])
            ending = self._execute(cells, place, variables)
            if "why" in ending and self._screen.is_muted:
                self._screen.begin(place, basis[place])
            self._screen.post({"ends": ending})
            self._screen.is_muted = False
            if "why" not in ending:
                self._on_page[place] = origin
            elif place == last or self.is_spent or (place in needed[last].used and not raises):
                return place
        return None

    def _execute(self, cells: list[Cell], place: int, variables: Variables) -> Output:
        """Runs one cell, and returns its last outputs, with `why` if it fails."""
        code = cells[place].code
        try:
            value = live.execute(code, variables, f"{_CELL}{place}")
            ending: Output = {"outputs": [] if value is None else [self._screen.output(value)]}
        except SystemExit:
            return {"outputs": []}
        except BaseException as error:
            if isinstance(error.__cause__ or error, MemoryError):
                self.is_spent = True
                variables.clear()
            above = {name for each in cells[: place + 1] for name in names(each.code).binds}
            said = explain(error, code, {*filter(str.isidentifier, above), *variables})
            figure = getattr(error, "figure", None)
            outputs = [self._screen.output(figure)] if figure else []
            return {"outputs": outputs, "why": said.text} | _where(said)
        if isinstance(value, Checked) and value.crash:
            return ending | _where(explain(value.crash))
        if line := _indented_check(cells[: place + 1]):
            return ending | {"note": say("editor.check_indented"), "cell": place, "line": line}
        return ending


def _no_input(*_: object) -> NoReturn:
    raise PlainError(say("editor.no_input"))


def _where(said: Explanation) -> Output:
    """Returns the cell and line of the child's code where the error arose."""
    is_own = said.file.startswith(_CELL)
    return {"cell": int(said.file[len(_CELL) :]), "line": said.line} if is_own else {}


def _indented_check(cells: list[Cell]) -> int:
    """Returns the last line if it is a step's check inside a block, where it shows nothing."""
    statements = [
        node for node in ast.walk(ast.parse(cells[-1].code)) if isinstance(node, ast.stmt)
    ]
    match max(statements, key=lambda node: node.lineno, default=None):
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "check"))) as last if last.col_offset:
            return last.lineno if any(f"{name} = Step(" in cell.code for cell in cells) else 0
    return 0
