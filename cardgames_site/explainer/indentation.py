"""Finds the line that stands too far in or out. It is often not the one that Python names."""

import re
from itertools import pairwise
from typing import NamedTuple

from cardgames_site.explainer.broken import Broken, Finding
from cardgames_site.explainer.wording import sentence

_STEP = 4
_LINES_BACK = 6


class _Line(NamedTuple):
    start: int
    indent: int
    opens_block: bool


def misplaced_line(cell: Broken) -> Finding | None:
    start, end = cell.statement
    is_indentation = cell.is_about_indent
    needs_a_block = re.match(r"\s*(else|elif|except|return|break|continue)\b", cell.code[start:end])
    if not is_indentation and not needs_a_block:
        return None
    tabs = [tab.start() for tab in re.finditer(r"(?m)^ *\t\s*\S", cell.code[:end])]
    if is_indentation and tabs and re.search(r"(?m)^ +\S", cell.code):
        return Finding(cell.line_at(tabs[-1]), sentence("tabs"))
    lines = [_line(cell, *span) for span in cell.statements]
    here = max(place for place, line in enumerate(lines) if line.start <= start)
    if is_indentation and (header := _empty_block(cell, lines, here)):
        return Finding(cell.line_at(header.start), sentence("empty_block"))
    if is_indentation and cell.code[start:end].rstrip().endswith("),"):
        return Finding(cell.line, sentence("outside_bracket"))
    moves = _moves(lines, here)
    for is_good in (cell.is_mended_by, cell.is_helped_by):
        for line, indent in moves:
            if is_good(cell.changed(line.start, line.start + line.indent, " " * indent)):
                return _move(cell, line, indent)
    if not is_indentation:
        return None
    # The line has another error too, so no move helps.
    if "unexpected indent" in cell.error.msg:
        return _move(cell, lines[here], lines[here - 1].indent if here else 0)
    return Finding(cell.line, sentence("indent"))


def _line(cell: Broken, start: int, end: int) -> _Line:
    code = cell.code[start:end]
    return _Line(start, len(code) - len(code.lstrip()), code.rstrip().endswith(":"))


def _empty_block(cell: Broken, lines: list[_Line], here: int) -> _Line | None:
    """Returns the line that ends with a colon, if nothing is there to go under it."""
    if "expected an indented" not in cell.error.msg:
        return None
    line, above = lines[here], lines[here - 1]
    if not here or not above.opens_block or line.indent > above.indent:
        return line
    starts_another = re.match(r"\s*(else\b|elif\b|\w+\.check\()", cell.code[line.start :])
    return above if starts_another else None


def _moves(lines: list[_Line], here: int) -> list[tuple[_Line, int]]:
    """Returns moves of one line, with those that leave the tidiest cell first."""
    indents = {line.indent for line in lines} | {line.indent + _STEP for line in lines} | {0}
    moves = [
        (place, indent)
        for place in range(max(here - _LINES_BACK, 0), here + 1)
        for indent in indents - {lines[place].indent}
    ]

    def cost(move: tuple[int, int]) -> tuple[int, ...]:
        place, indent = move
        after = [*lines[:place], lines[place]._replace(indent=indent), *lines[place + 1 :]]
        uneven = sum(a.opens_block and b.indent != a.indent + _STEP for a, b in pairwise(after))
        return uneven, here - place, abs(indent - lines[place].indent), indent

    return [(lines[place], indent) for place, indent in sorted(moves, key=cost)]


def _move(cell: Broken, line: _Line, indent: int) -> Finding:
    key = "move_in" if indent > line.indent else "move_out" if indent else "move_to_margin"
    return Finding(cell.line_at(line.start), sentence(key, count=abs(indent - line.indent)))
