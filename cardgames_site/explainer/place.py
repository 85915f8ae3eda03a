"""The place in a cell where an error arose: the expression, and the values around it."""

import ast
import linecache
import re
from collections.abc import Iterator
from itertools import islice
from types import FrameType, TracebackType
from typing import Any

import cardgames
from cardgames import tasks
from cardgames_site.explainer.wording import in_words, kind_named, kind_of

UNKNOWN: Any = object()

# A part of her code is evaluated again only if it calls nothing but these.
_PURE = (
    *(abs, dict, enumerate, float, int, len, list, max, min, range, reversed, round, set, sorted),
    *(str, sum, tuple, zip, cardgames.Ask, cardgames.Card, cardgames.Cards, cardgames.Rank),
    *(cardgames.Suit, cardgames.full_deck, cardgames.shuffled_deck, cardgames.taking_card),
    *(cardgames.GoFish, cardgames.Hearts, *(getattr(tasks, name) for name in tasks.__all__)),
)
_PURE_METHODS = ("count", "get", "index", "items", "keys", "name", "split", "values", "view")


class Place:
    """`node` is what was being evaluated, in the innermost frame of her own code."""

    def __init__(
        self, error: BaseException, frame: FrameType, source: str, tree: ast.Module, node: ast.AST
    ) -> None:
        self.error, self.message = error, str(error)
        self.frame, self.source, self.tree, self.node = frame, source, tree, node
        self.variables = dict(frame.f_globals)
        for step in _steps(error):
            # An inner function's frame holds only those of the outer's names that it uses.
            if frame.f_code.co_qualname.startswith(f"{step.tb_frame.f_code.co_qualname}."):
                self.variables |= step.tb_frame.f_locals
        self.variables |= frame.f_locals
        self.known: set[str] = set()  # names from other cells, which have no value here
        self._parents = {c: each for each in ast.walk(tree) for c in ast.iter_child_nodes(each)}

    @classmethod
    def of(cls, error: BaseException) -> "Place | None":
        own = [tb for tb in _steps(error) if tb.tb_frame.f_globals.get("__name__") == "__main__"]
        if not own:
            return None
        step = own[-1]
        code = step.tb_frame.f_code
        source = "".join(linecache.getlines(code.co_filename))
        tree = ast.parse(source)
        line, end_line, column, end_column = next(
            islice(code.co_positions(), step.tb_lasti // 2, None)
        )
        # The innermost node that ends there. Python moves the start of a method call.
        found = [
            node
            for node in ast.walk(tree)
            if isinstance(node, ast.expr | ast.stmt)
            and (node.end_lineno, node.end_col_offset) == (end_line, end_column)
            and (node.lineno, node.col_offset) <= (line, column)
        ]
        return cls(error, step.tb_frame, source, tree, found[-1]) if found else None

    def says(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.message)

    def code(self, node: ast.AST | None = None) -> str:
        """Returns a node as she wrote it."""
        return ast.get_source_segment(self.source, node or self.node) or ""

    def operand(self, node: ast.AST) -> str:
        """Returns a node's code in a form that can have `.name` or `[0]` after it."""
        needs_brackets = isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp)
        return f"({self.code(node)})" if needs_brackets else self.code(node)

    def parent(self, node: ast.AST | None = None) -> ast.AST | None:
        return self._parents.get(node or self.node)

    def ancestors(self, node: ast.AST | None = None) -> Iterator[ast.AST]:
        while node := self.parent(node):
            yield node

    def value(self, node: ast.AST) -> Any:
        """Returns an expression's value, or `UNKNOWN` if it fails or may change something."""
        if not isinstance(node, ast.expr) or not all(map(self._is_pure, ast.walk(node))):
            return UNKNOWN
        try:
            return eval(f"({ast.unparse(node)})", dict(self.variables))
        except Exception:
            return UNKNOWN

    def _is_pure(self, node: ast.AST) -> bool:
        match node:
            case ast.Call(ast.Attribute(_, name)):
                return name in _PURE_METHODS
            case ast.Call(function):
                called = self.value(function)
                return any(called is each for each in _PURE)
            case ast.keyword("key") | ast.NamedExpr() | ast.Await() | ast.Yield():
                return False
        return True

    def kind(self, node: ast.AST) -> str:
        return kind_of(self.value(node))

    def what(self, node: ast.AST) -> dict[str, str]:
        """Returns the values for a sentence that begins "`{code}` is {kind}"."""
        return {"code": self.code(node), "kind": in_words(self.kind(node))}

    def operands(self) -> list[ast.expr]:
        """Returns the expressions that the failing operation was given."""
        match self.node:
            case ast.For(iter=given) | ast.comprehension(iter=given):
                return [given]
            case ast.ListComp(_, loops) | ast.SetComp(_, loops) | ast.GeneratorExp(_, loops):
                return [loop.iter for loop in loops]
            case ast.Call(_, arguments, keywords) if not self.is_looped_over():
                return [*arguments, *(keyword.value for keyword in keywords)]
            case ast.expr() if self.is_looped_over():
                return [self.node]
        return [each for each in ast.iter_child_nodes(self.node) if isinstance(each, ast.expr)]

    def is_looped_over(self) -> bool:
        """Newer Pythons point at the `5` of `for x in 5`, and older ones at the loop."""
        if getattr(self.parent(), "iter", None) is not self.node or not self.says("not iterable"):
            return False
        return (
            not isinstance(self.node, ast.Call)
            or self.value(self.node) is not UNKNOWN
            or (not any(self.value(self.node.func) is each for each in _PURE))
        )

    def culprit(self, type_name: str) -> ast.expr | None:
        """Returns the operand whose type Python's message names."""
        values = {node: self.value(node) for node in self.operands()}
        for node, value in values.items():
            if type(value).__name__ == type_name:
                return node
        unknown = [node for node, value in values.items() if value is UNKNOWN]
        return unknown[0] if len(unknown) == len(values) == 1 else None

    def kinds(self, *nodes: ast.expr) -> list[str]:
        """Returns the operands' kinds. The message has those that cannot be evaluated again."""
        named = re.findall(r"['\"]([A-Za-z_]+)['\"]", self.message)
        if found := self.says(r'concatenate (\w+) \(not "(\w+)"'):
            named = [found[1], found[2]]
        return [
            kind_named(named[place])
            if self.value(node) is UNKNOWN and len(named) == len(nodes)
            else self.kind(node)
            for place, node in enumerate(nodes)
        ]


def _steps(error: BaseException) -> Iterator[TracebackType]:
    step = error.__traceback__
    while step:
        yield step
        step = step.tb_next
