"""Live cells, in the browser's worker: runs a child's code, and tells the page what it shows."""

import ast
import builtins
import io
import json
import sys
from collections import defaultdict
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NoReturn

import cardgames
from cardgames.display.pictures import PICTURE_URL
from cardgames.language import PlainError, set_language
from cardgames.rules.go_fish import GoFishView
from cardgames.rules.hearts import HeartsView
from cardgames.scenes.activity import Activity
from cardgames.steps import Checked
from cardgames_site.explainer import Explanation, explain, explained
from cardgames_site.language import say
from cardgames_site.worker import activities as live
from cardgames_site.worker import errors
from cardgames_site.worker.cells.names import names
from cardgames_site.worker.cells.needs import Cell, Part, needs, parts_of
from cardgames_site.worker.cells.notebook import Notebook

Output = dict[str, Any]

LONGEST_TEXT = 20_000
_CELL = "<cell "


class Workshop(io.TextIOBase):
    """One page's cells. It also stands in for `sys.stdout`; `tell` takes an output as JSON."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        errors.install()
        self._tell = tell
        given = live.namespace(self.display) | {"input": _no_input}
        self._notebook = Notebook(self._execute, given)
        self._language = ""
        self._cell = self._shown = 0
        self._activities: dict[int, list[Activity]] = defaultdict(list)  # by cell
        self._resume: dict[int, Callable[[], None]] = {}
        self._is_spent = False

    def answer(self, message: str) -> str:
        match json.loads(message):
            case {"bases": cells}:
                page = parts_of([Cell(**cell) for cell in cells])
                return json.dumps([_basis(page, part) for part in page if not part.line])
            case {"names": cells}:
                return json.dumps(_completions(cells))
            case {"run": cells, "language": language}:
                self._language = language
                page = parts_of([Cell(**cell) for cell in cells])
                reply = {"failed": self._notebook.run(page), "basis": _basis(page, page[-1])}
                return json.dumps(reply | {"spent": self._is_spent})
            case {"cell": cell}:
                # A table plays on with the variables that its cell left, whatever has run since.
                self._resume[cell]()
                try:
                    return live.answer(message)
                finally:
                    self._pause(cell)
        return live.answer(message)

    def write(self, text: str) -> int:
        self._tell(json.dumps({"printed": text[:LONGEST_TEXT]}))
        return len(text)

    def display(self, *things: object, raw: bool = False, display_id: object = None) -> Any:
        """As IPython's. With `display_id`, it returns a handle whose `update` draws anew."""
        self._shown += 1
        place = {"place": self._shown} if display_id else {}

        def update(*things: object, raw: bool = False) -> None:
            for thing in things:
                self._tell(json.dumps(self._output(thing, raw) | place))

        update(*things, raw=raw)
        return SimpleNamespace(update=update) if display_id else None

    def _execute(self, page: list[Part], part: Part, variables: dict[str, Any]) -> bool:
        begins = json.dumps({"begins": part.place, "basis": _basis(page, part)})
        if not part.line:
            self._cell, self._shown = part.place, 0
            self._activities[part.place].clear()
            self._tell(begins)
        set_language(self._language)
        try:
            value = _value_of(part, variables)
            result = {"outputs": [] if value is None else [self._output(explained(value))]}
            if isinstance(value, Checked) and value.crash:
                result |= _where(explain(value.crash))
        except SystemExit:
            result = {"outputs": []}
        except BaseException as error:
            known = {name for each in page if each.place <= part.place for name in each.names.binds}
            said = explain(error, part.code, {*known, *variables})
            result = self._failure(error, variables, said)
        if part.line and "why" not in result:
            return True
        if part.line:  # an import shows nothing in its cell unless it fails
            self._notebook.forget(part.place)
            self._tell(begins)
        self._tell(json.dumps({"ends": result}))
        self._pause(part.place)
        return "why" not in result

    def _failure(
        self, error: BaseException, variables: dict[str, Any], said: Explanation
    ) -> Output:
        if isinstance(error.__cause__ or error, MemoryError):
            self._is_spent = True
            variables.clear()
        figure = getattr(error, "figure", None)
        outputs = [self._output(figure)] if figure else []
        return {"outputs": outputs, "why": said.text} | _where(said)

    def _pause(self, cell: int) -> None:
        if self._activities[cell]:
            self._resume[cell] = self._notebook.pause(*self._activities[cell])

    def _output(self, thing: Any, raw: bool = False) -> Output:
        if raw:
            return {"html": thing.get("text/html"), "text": thing.get("text/plain")}
        if isinstance(thing, Activity):
            self._shown += 1
            self._activities[self._cell].append(thing)
            live.activities[name := f"cell/{self._cell}/{self._shown}"] = thing
            return {"activity": name, "first": live.first_reply(thing)}
        if hasattr(type(thing), "_repr_html_") and (html := thing._repr_html_()):
            return {"html": html[: 50 * LONGEST_TEXT]}
        text = repr(thing)
        if len(text) > LONGEST_TEXT:
            text = text[:LONGEST_TEXT] + " …"
        return {"text": text}


def install(tell: Callable[[str], object], art_folder: str) -> Callable[[str], str]:
    """Sends all output to the page, and returns the function that answers the page's requests."""
    workshop = Workshop(tell)
    sys.stdout = sys.stderr = workshop
    vars(builtins)["display"] = workshop.display
    sys.modules["IPython.display"] = SimpleNamespace(display=workshop.display)  # type: ignore[assignment]
    PICTURE_URL.set(lambda name: f"{art_folder}{name}.svg")
    return workshop.answer


def _value_of(part: Part, variables: dict[str, Any]) -> object:
    """Runs the code, and returns the value of its last line, as a notebook does."""
    filename = f"{_CELL}{part.place}"
    tree = errors.parse(part.code, filename)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, filename, "exec"), variables)
        return None
    exec(compile(ast.Module(tree.body[:-1], []), filename, "exec"), variables)
    value = eval(compile(ast.Expression(last.value), filename, "eval"), variables)
    return None if part.code.rstrip().endswith(";") else value


def _basis(page: list[Part], part: Part) -> str:
    """Returns all the code above that the part's output follows from."""
    return "\n".join(each.code.strip() for each in needs(page, part).parts)


def _no_input(*_: object) -> NoReturn:
    raise PlainError(say("editor.no_input"))


def _where(said: Explanation) -> Output:
    """Returns the cell and line of the child's code where the error arose."""
    is_own = said.file.startswith(_CELL)
    return {"cell": int(said.file[len(_CELL) :]), "line": said.line} if is_own else {}


def _completions(cells: list[str]) -> Output:
    """Returns the names that the editor offers. A view's are of the games that the cells use."""

    def members(*kinds: type) -> list[str]:
        found = {n for kind in kinds for n in (*dir(kind), *getattr(kind, "__annotations__", ()))}
        return sorted(name for name in found - set(dir(tuple)) if not name.startswith("_"))

    views = {"GoFish": GoFishView, "Hearts": HeartsView}
    used = {name for cell in cells for name in names(cell).reads}
    public = [getattr(cardgames, name) for name in cardgames.__all__]
    return {
        "api": cardgames.__all__,
        "view": members(*[views[game] for game in views if game in used] or views.values()),
        "card": members(cardgames.Card),
        "any": members(list, *(kind for kind in public if isinstance(kind, type))),
    }
