"""Decides which of a page's code goes out: what is shown, and what that or an activity needs."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from pygments.lexers.python import PythonLexer
from pygments.token import Comment

from cardgames.language import PlainError
from cardgames_site.build.notebooks import is_code_shown, is_source_published, tags
from cardgames_site.build.page_info import PageInfo
from cardgames_site.build.worker_sources import browser_modules
from cardgames_site.language import say
from cardgames_site.worker.activities import namespace
from cardgames_site.worker.cells.names import DICE, names, opening
from cardgames_site.worker.cells.needs import Cell, needs

_IPYTHON = TransformerManager()  # type: ignore[no-untyped-call]
_DISPLAY_IMPORT = re.compile(r"^from IPython.display import display$", re.MULTILINE)


@dataclass(eq=False)
class _Part:
    """Code that goes out whole or not at all: a cell that is shown, or else one statement."""

    cell: Any
    line: int  # its first
    code: str  # with its magics as the calls that IPython makes of them
    why_not: str = ""  # the browser cannot have it


class PublishedCode:
    """Takes a page's code cells in order, when they have run."""

    def __init__(self, page: PageInfo) -> None:
        self._page = page
        self._parts: list[_Part] = []
        self._published: set[_Part] = set()
        self._missing: dict[str, str] = {}  # the names that the browser lacks, each with why

    def add(self, cell: Any) -> None:
        """Raises PlainError if the cell is tagged `live`, and the browser cannot run it."""
        page, number = self._page, cell.metadata.site.number
        is_tagged = "live" in tags(cell) and is_source_published(cell)
        is_shown = is_code_shown(cell, page)
        is_whole = (page.is_live and (is_shown or cell.outputs)) or _raises(cell)
        parts = _parts_of(cell, bool(is_whole))
        why_not = self._why_not(cell, "\n".join(part.code for part in parts))
        if why_not and is_tagged:
            raise PlainError(why_not)
        if why_not and is_shown:
            page.note(number, "not_editable", cause=why_not)
        for part in parts:
            part.why_not = why_not if is_shown else self._why_not(cell, part.code)
            self._parts.append(part)
            for name in names(part.code).binds - namespace().keys():
                lack = say("build.missing_name", page.language, name=name, number=number)
                self._missing[name] = part.why_not and f"{lack} {part.why_not}"
            if not part.why_not and (is_shown or is_tagged or self._checks_the_child(part)):
                self._published |= {part, *self._needed_by(part)}

    def _why_not(self, cell: Any, code: str) -> str:
        if not is_source_published(cell):
            return say("build.removed_code", self._page.language)
        if lacking := _not_in_browser(code, self._page.is_live):
            return say("build.not_in_browser", self._page.language, name=lacking)
        return self._why_missing(names(code).reads)

    def _why_missing(self, wanted: set[str]) -> str:
        return max((self._missing.get(name, "") for name in wanted), default="")

    def _checks_the_child(self, part: _Part) -> bool:
        """Checks if a hidden cell shows something that follows from the editable cell above it."""
        shown = [each for each in self._parts if is_code_shown(each.cell, self._page)]
        if not (shown and part.cell.outputs):
            return False
        is_for_an_answer = _raises(part.cell) and not shown[-1].code  # which is not there yet
        return is_for_an_answer or bool(names(part.code).reads & names(shown[-1].code).binds)

    def _needed_by(self, part: _Part) -> dict[_Part, bool]:
        """Returns the parts that must run first, each with whether its names are used."""
        above = [each for each in self._parts[: self._parts.index(part)] if _may_run(each)]
        # The child may call any function that a cell makes, so those count as used.
        made = ", ".join(filter(str.isidentifier, names(part.code).binds))
        needed = needs([*(Cell(each.code) for each in above), Cell(f"{part.code}\n{made}")])
        chosen, reached = set(needed[-1].used), {"set_language", *names(part.code).reads}
        for found in (names(above[place].code) for place in chosen):
            reached |= found.binds | found.reads
        for place in sorted(needed[-1].cells - chosen):  # these may change what those have made
            if (found := names(above[place].code)).reads & reached or DICE in found.binds:
                reached |= found.binds
                if _may_change_values(above[place].code):
                    chosen |= {place, *needed[place].used}
        return {
            each: place in needed[-1].used and not _raises(each.cell)
            for place, each in enumerate(above)
            if place in chosen or opening(each.code) == each.code != ""
        }

    def of_activity(self, cell: Any, line: int, is_recorded: bool) -> tuple[int, list[str]] | None:
        """Publishes the code of an activity that this line shows, and returns it with its line.

        A recorded activity plays without its code, so there None takes the place of PlainError.
        """
        part = [each for each in self._parts if each.cell is cell and each.line <= line][-1]
        first = self._needed_by(part)
        later = {name for each in [*first, part] for name in names(each.code).later_reads}
        if why_not := part.why_not or self._why_missing(later):
            if is_recorded:
                return None
            raise PlainError(why_not)
        self._published |= {part, *first}
        above = [each.code if is_used else _guarded(each.code) for each, is_used in first.items()]
        return part.line, [*above, part.code]

    def of_cell(self, cell: Any) -> str | None:
        """Returns the code of a cell that the browser may have, or None."""
        parts = [part for part in self._parts if part.cell is cell]
        if is_code_shown(cell, self._page) or not self._page.is_teachers:
            return None if any(part.why_not for part in parts) else str(cell.source)
        return "\n".join(part.code for part in parts if part in self._published) or None

    def note_hidden(self, cell: Any) -> None:
        """Says if a teacher's hidden code goes out, or has names that a child may miss."""
        page, number = self._page, cell.metadata.site.number
        if self.of_cell(cell) and (page.download or page.is_live or page.needs_python):
            page.note(number, "code_published")
        kept = [it for it in self._parts if it.cell is cell and it not in self._published]
        if page.is_live and any(names(it.code).binds for it in kept if not it.why_not):
            page.note(number, "code_kept")

    def is_whole(self, cell: Any) -> bool:
        """Checks if what goes out of a cell gives its outputs."""
        last = [part for part in self._parts if part.cell is cell][-1:]
        return not self._page.is_teachers or self._published.issuperset(last)


def _parts_of(cell: Any, is_whole: bool) -> list[_Part]:
    """A whole cell's imports are parts too, so that using one does not publish the cell."""
    source = _DISPLAY_IMPORT.sub("", _IPYTHON.transform_cell(cell.source))  # the browser has it
    try:
        statements = ast.parse(source).body
    except SyntaxError:  # the cell is meant to fail, or is not run
        return [_Part(cell, 0, _without_comments(source))]
    spans: dict[int, int] = {}  # statements that share a line stay together
    for node in statements:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
        spans[first if first not in spans.values() else max(spans)] = node.end_lineno or first
    lines = source.split("\n")
    texts = {first: "\n".join(lines[first - 1 : last]) for first, last in spans.items()}
    parts = [_Part(cell, first, _without_comments(text)) for first, text in texts.items()]
    if not is_whole:
        return parts
    count = sum(part.line <= len(opening(source).splitlines()) for part in parts)
    rest = "\n".join(part.code for part in parts[count:])
    return [*parts[:count], _Part(cell, 0, rest)]


def _without_comments(source: str) -> str:
    tokens = PythonLexer().get_tokens_unprocessed(source)
    code = "".join("\0" if kind in Comment else text for _, kind, text in tokens)
    return re.sub(r"(?m)^[ \t]*\0\n?|[ \t]*\0", "", code)


def _may_change_values(source: str) -> bool:
    """Checks if code does more than show values and give them names."""
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Call(ast.Name("print" | "display" | "show" | "len" | "str")):
                    pass
                case ast.Call() | ast.AugAssign() | ast.Delete():
                    return True
                case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                    return True
    return False


def _raises(cell: Any) -> bool:
    return "raises-exception" in tags(cell)


def _may_run(part: _Part) -> bool:
    return not (part.why_not or "skip-execution" in tags(part.cell))


def _guarded(source: str) -> str:
    """For code that runs only because it may change a value. Its error must not stop a game."""
    if opening(source) == source:
        return source
    return f"try:\n    exec({source!r})\nexcept Exception:\n    pass"


def _not_in_browser(source: str, is_live: bool) -> str | None:
    """Returns the first thing in the code that the browser lacks."""
    modules = browser_modules(is_live)
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return None  # running the cell reports it
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases) if lacking := {it.name for it in aliases} - modules:
                return min(lacking)
            case ast.ImportFrom(str(module)) if module not in modules:
                return module
            case ast.Call(ast.Name("open")):
                return "open()"
            case ast.Call(
                ast.Attribute(ast.Call(ast.Name("get_ipython")), method),
                [ast.Constant(str(command)), *_],
            ):
                return f"%{command}" if method.endswith("magic") else f"!{command}"
    return None
