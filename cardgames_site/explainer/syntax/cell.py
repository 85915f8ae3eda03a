"""A cell that does not compile, and the trial of an edit to it."""

import ast
import builtins
import re

import cardgames
from cardgames import tasks
from cardgames_site.explainer.edits import Edit, line_at, masked

CLOSERS = {"(": ")", "[": "]", "{": "}"}
_BINDS = re.compile(r"(?:def|class|for|import|lambda) ([^\n:]*?)(?: in\b|:|\n)|([\w, ]+)=(?!=)")


def first_error(source: str) -> SyntaxError | None:
    try:
        compile(source, "<trial>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, MemoryError, RecursionError) as error:  # a null, or deep nesting
        return SyntaxError(str(error))
    return None


class Cell:
    """`code` is the masked source. Python stopped in the statement from `start` to `end`."""

    def __init__(self, source: str, error: SyntaxError, names: set[str]) -> None:
        self.source, self.error, self.code = source, error, masked(source)
        starts = [0, *(found.end() for found in re.finditer(r"\n", source)), len(source) + 1]
        self.line = min(error.lineno or 1, len(starts) - 1)
        self.line_span = starts[self.line - 1], starts[self.line] - 1
        self.above = [span for span in _statements(self.code) if span[0] <= self.line_span[1]]
        self.start, self.end = self.above.pop() if self.above else self.line_span
        self.names = {*names, *vars(builtins), *cardgames.__all__, *tasks.__all__}

    def find(self, pattern: str) -> list[re.Match[str]]:
        """Returns the pattern's matches in the statement's masked code."""
        return [*re.compile(pattern, re.MULTILINE).finditer(self.code, self.start, self.end)]

    def is_mended_by(self, edit: Edit) -> bool:
        """Checks if the cell then compiles, and the edited line has known names and makes sense."""
        mended, line = edit.applied(self.source), line_at(self.source, edit.start)
        if first_error(mended):
            return False
        nodes = [node for node in ast.walk(ast.parse(mended)) if getattr(node, "lineno", 0) == line]
        bound = re.findall(r"\w+", " ".join(map("".join, _BINDS.findall(masked(mended)))))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        return used <= {*self.names, *bound} and not any(map(_is_odd, nodes))


def _statements(code: str) -> list[tuple[int, int]]:
    """Returns the span of each statement. A line inside brackets belongs to the one above."""
    spans, depth, start = [], 0, 0
    for found in re.finditer(r"[()\[\]{}]|(?<!\\)\n|\Z", code):
        if found[0].strip():
            depth = depth + 1 if found[0] in CLOSERS else max(depth - 1, 0)
        elif not depth or not found[0]:
            spans.append((start, found.start()))
            start = found.end()
    return [span for span in spans if code[slice(*span)].strip()]


def _is_odd(node: ast.AST) -> bool:
    """Checks for code that compiles and that nobody means, such as `a == b < c` or `x[1, 2]`."""
    match node:
        case ast.Compare(ops=[_, _, *_] as signs):
            return ast.Eq in map(type, signs)
        case ast.Assign([ast.Name()], ast.Tuple()) | ast.Return(ast.Tuple()) | ast.AnnAssign():
            return True
        case ast.Expr(ast.Tuple()) | ast.For(iter=ast.Tuple()) | ast.Subscript(_, ast.Tuple()):
            return True
    return False
