"""The place in the child's code where an error arose: the expression, and the values round it."""

import ast
import linecache
import re
from collections.abc import Iterator
from itertools import islice
from types import TracebackType
from typing import Any

from cardgames_site.explainer.crash.trial import ELSEWHERE, Untried, evaluate
from cardgames_site.explainer.edits import Edit

UNKNOWN: Any = object()
_NO_EXPRESSIONS = (ast.Slice, ast.Starred, ast.FormattedValue)


class Place:
    """`node` is what was being evaluated in the last of the `steps` through the child's code."""

    def __init__(self, error: BaseException, steps: list[TracebackType], names: set[str]) -> None:
        self.error, frame = error, steps[-1].tb_frame
        self.source = "".join(linecache.getlines(frame.f_code.co_filename))
        self.tree = ast.parse(self.source)
        self._parents = {c: n for n in ast.walk(self.tree) for c in ast.iter_child_nodes(n)}
        positions = islice(frame.f_code.co_positions(), steps[-1].tb_lasti // 2, None)
        line, end_line, column, end_column = next(positions)
        # The innermost node that ends there. Python moves the start of a method call.
        *_, self.node = (
            node
            for node in ast.walk(self.tree)
            if isinstance(node, ast.expr | ast.stmt)
            and (node.end_lineno, node.end_col_offset) == (end_line, end_column)
            and (node.lineno, node.col_offset) <= (line, column)
        )
        elsewhere = names - set(re.findall(r"\w+", self.source))
        self.variables = dict.fromkeys(elsewhere, ELSEWHERE) | frame.f_globals
        for step in steps:
            # An inner function's frame holds only those of the outer's names that it uses.
            if f"{frame.f_code.co_qualname}.".startswith(f"{step.tb_frame.f_code.co_qualname}."):
                self.variables |= step.tb_frame.f_locals
        # Newer Pythons forget a comprehension's variables when it fails.
        for loop in (each for node in self.ancestors() for each in getattr(node, "generators", ())):
            self.variables |= dict.fromkeys(re.findall(r"\w+", self.code(loop.target)), ELSEWHERE)
        # Newer Pythons point at the `5` of `for x in 5`, and older ones at the loop.
        is_looped_over = getattr(self.parent(), "iter", None) is self.node
        if is_looped_over and "not iterable" in str(error) and self.value(self.node) is not UNKNOWN:
            self.node = next(n for n in self.ancestors() if isinstance(n, ast.expr | ast.stmt))

    def span(self, node: Any) -> tuple[int, int]:
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, column_in_bytes: int) -> int:
        *above, last = self.source.split("\n")[:line]
        return len("\n".join([*above, last.encode()[:column_in_bytes].decode()]))

    def code(self, node: ast.AST) -> str:
        return self.source[slice(*self.span(node))]

    def parent(self, node: ast.AST | None = None) -> ast.AST | None:
        return self._parents.get(node or self.node)

    def ancestors(self, node: ast.AST | None = None) -> Iterator[ast.AST]:
        while node := self.parent(node):
            yield node

    def value(self, node: ast.AST) -> Any:
        """Returns an expression's value, or `UNKNOWN` if it fails or might change something."""
        if isinstance(self.error, AttributeError) and node is getattr(self.node, "value", None):
            return self.error.obj if self.error.name else UNKNOWN
        try:
            return evaluate(self.code(node), self.variables)
        except Exception:
            return UNKNOWN

    def operands(self) -> list[ast.expr]:
        """Returns the expressions that met in the failing operation."""
        match self.node:
            case ast.For(iter=given):
                return [given]
            case ast.Call(function) if "not callable" in str(self.error):
                return [function]
            case ast.Call(function, given, named):
                owner = [function.value] if isinstance(function, ast.Attribute) else []
                return [*owner, *given, *(keyword.value for keyword in named)]
            case ast.Subscript(whole, ast.Slice(lower, upper)):
                return [each for each in (whole, lower, upper) if each]
        return [each for each in ast.iter_child_nodes(self.node) if isinstance(each, ast.expr)]

    def is_mended_by(self, edit: Edit) -> bool:
        """Evaluates the edited expression, and each one round it as far as that is harmless."""
        has_passed = False
        for node in (self.node, *self.ancestors()):
            try:
                if code := self._edited(node, edit):
                    evaluate(code, self.variables)
                    has_passed = True
            except Untried as stop:
                has_passed |= stop.is_last
            except Exception as error:
                # Another unknown name on the line is explained in its turn.
                return has_passed and isinstance(error, NameError)
            if isinstance(node, ast.stmt):
                break
        return has_passed

    def _edited(self, node: ast.AST, edit: Edit) -> str:
        """Returns the node with the edit, as an expression, or "" if it does not hold the edit."""
        if isinstance(node, ast.For):
            return (code := self._edited(node.iter, edit)) and f"iter({code})"
        if isinstance(node, _NO_EXPRESSIONS) or not isinstance(node, ast.expr | ast.AugAssign):
            return ""
        start, end = self.span(node)
        if not start <= edit.start <= edit.end <= end or "\n" in self.source[edit.start : edit.end]:
            return ""
        code = edit.applied(self.source[:end])[start:]
        return code.replace("=", "", 1) if isinstance(node, ast.AugAssign) else code
