"""A cell that does not compile, and trials of changes to it."""

import ast
import re
import warnings
from functools import cached_property
from typing import NamedTuple

# Stands for each character inside a text, so that patterns see only code.
HIDDEN = "\x01"
CLOSERS = {"(": ")", "[": "]", "{": "}"}

_TEXT_OR_COMMENT = re.compile(
    r'''""".*?"""|\'\'\'.*?\'\'\'|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#[^\n]*''', re.DOTALL
)
# How many characters the trials for one error may compile, so that a huge cell is answered soon.
_BUDGET = 500_000


class Finding(NamedTuple):
    line: int
    sentence: str


def first_error(source: str, filename: str = "<trial>") -> SyntaxError | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(source, filename, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        except SyntaxError as error:
            return error
        except (ValueError, MemoryError, RecursionError) as error:  # a null, or deep nesting
            return SyntaxError(str(error))
    return None


def masked(source: str) -> str:
    """Returns the source at the same length, with texts hidden and comments blank."""

    def mask(found: re.Match[str]) -> str:
        length = len(found[0])
        return " " * length if found[0][0] == "#" else f'"{HIDDEN * (length - 2)}"'

    return _TEXT_OR_COMMENT.sub(mask, source)


class Broken:
    """`code` is the masked source. Places in both are offsets, and lines count from 1."""

    def __init__(self, source: str, error: SyntaxError) -> None:
        self.source, self.error, self.code = source, error, masked(source)
        self.lines = source.split("\n")
        self.line = min(error.lineno or 1, len(self.lines))
        self._budget = _BUDGET
        self._tried: dict[str, SyntaxError | None] = {}

    def line_at(self, offset: int) -> int:
        return self.source.count("\n", 0, offset) + 1

    def span_of(self, line: int) -> tuple[int, int]:
        start = sum(len(each) + 1 for each in self.lines[: line - 1])
        return start, start + len(self.lines[line - 1])

    @cached_property
    def statements(self) -> list[tuple[int, int]]:
        """The span of each logical line. A line inside brackets belongs to the one above."""
        spans, depth, start = [], 0, 0
        for found in re.finditer(r"[()\[\]{}]|(?<!\\)\n|\Z", self.code):
            if found[0].strip():
                depth = depth + 1 if found[0] in CLOSERS else max(depth - 1, 0)
            elif not depth or not found[0]:
                if self.code[start : found.start()].strip():
                    spans.append((start, found.start()))
                start = found.end()
        return spans

    @cached_property
    def statement(self) -> tuple[int, int]:
        """The span of the logical line that Python stopped at."""
        start, end = self.span_of(self.line)
        before = [span for span in self.statements if span[0] <= end]
        return before[-1] if before else (start, end)

    def changed(self, start: int, end: int, text: str) -> str:
        return self.source[:start] + text + self.source[end:]

    def error_after(self, change: str) -> SyntaxError | None:
        if change not in self._tried:
            self._budget -= len(change)
            self._tried[change] = first_error(change) if self._budget > 0 else self.error
        return self._tried[change]

    def is_mended_by(self, change: str) -> bool:
        return self.error_after(change) is None

    def is_helped_by(self, change: str) -> bool:
        """Checks if Python gets past this statement. The cell may have more errors below."""
        error = self.error_after(change)
        last = max(self.line, self.line_at(self.statement[1]))
        if error is None or (error.lineno or 0) > last:
            return True
        # Python looks for a misplaced `return` only when the whole cell has parsed.
        return (
            "outside" in error.msg and "outside" not in self.error.msg and not self.is_about_indent
        )

    @property
    def is_about_indent(self) -> bool:
        """Checks if Python's complaint is about indentation."""
        return isinstance(self.error, IndentationError)
