"""Says what an expression's value is, and where it came from."""

import ast
import reprlib
from collections.abc import Callable, Iterator
from typing import Any

from cardgames import Ask, Card, GoFishView, HeartsView, Rank, Suit
from cardgames.language import Word, resolve
from cardgames.rules.game import Event
from cardgames_site.explainer.crash.place import Place
from cardgames_site.explainer.words import sentence

# The first that fits.
_KINDS: dict[str, Any] = {
    "none": type(None),
    "bool": bool,
    "number": int,
    "decimal": float,
    "text": str,
    "card": Card,
    "suit": Suit,
    "rank": Rank,
    "ask": Ask,
    "event": Event,
    "view": HeartsView | GoFishView,
    "list": list | tuple | range,
    "dict": dict,
    "set": set | frozenset,
    "function": Callable,
}
_IN_PLACE = ("append", "extend", "insert", "remove", "reverse", "shuffle", "sort", "print")


def kind_of(value: object) -> str:
    """Returns the key of a value's kind, such as "card", or "" for a kind without a word."""
    return next((kind for kind, types in _KINDS.items() if isinstance(value, types)), "")


def described(place: Place, node: ast.expr, value: Any) -> Iterator[str]:
    """Yields sentences. A value stands outside backticks, since it is no code to write."""
    kind, code = kind_of(value), place.code(node)
    if kind == "list" and {kind_of(each) for each in value[:52]} in (set(), {"card"}, {"ask"}):
        kind = f"{kind_of(value[0])}s" if value else "empty"
    # A call may deal other cards the second time.
    shown = "(" not in code.removeprefix("len(") and _shown(value)
    if kind and shown and not isinstance(node, ast.Constant | ast.List | ast.Tuple):
        yield sentence("holds", code=code, kind=sentence(f"kind.{kind}"), value=shown)
    elif kind:
        yield sentence("is_a", code=code, kind=sentence(f"kind.{kind}"))
    if kind in ("none", "text", "list", "empty", "function"):
        yield from _origin(place, node, value)


def _shown(value: Any) -> str:
    if isinstance(value, Word):
        return value.word(resolve(), "name")
    parts = value if type(value) in (list, tuple, dict) and value else [value]
    return reprlib.repr(value) if all(type(part) in (int, float, str) for part in parts) else ""


def _origin(place: Place, node: ast.expr, value: object) -> Iterator[str]:
    sources = [node]
    made = [place.parent(each) for each in bindings(place, getattr(node, "id", ""))]
    if made and all(isinstance(each, ast.Assign) for each in made):
        sources = [each.value for each in made if isinstance(each, ast.Assign)]
        yield sentence("assigned", name=place.code(node), lines=sorted({s.lineno for s in sources}))
    for source in sources:
        match source, value:
            case ast.Tuple(), tuple() if made and not place.code(source).startswith("("):
                yield sentence("comma_makes_list", line=source.lineno)
            case ast.Attribute(_, "taking_card"), None:
                yield sentence("no_trick_yet")
            case ast.Call(ast.Attribute(_, name) | ast.Name(name)), None if name in _IN_PLACE:
                yield sentence("gives_none", name=name)
            case ast.Call(ast.Name(name)), None if bindings(place, name):
                yield sentence("no_return", name=name)


def scope_of(place: Place, node: ast.AST) -> ast.AST:
    return next((n for n in place.ancestors(node) if isinstance(n, ast.FunctionDef)), place.tree)


def bindings(place: Place, name: str, anywhere: bool = False) -> list[Any]:
    """Returns the nodes that give the name a value, in the nearest function or cell that does."""
    found: list[ast.AST] = []
    for node in ast.walk(place.tree):
        match node:
            case ast.Name(it, ast.Store()) | ast.FunctionDef(it) | ast.arg(it) if it == name:
                found.append(node)
    scopes = ([n for n in found if scope_of(place, n) is scope] for scope in place.ancestors())
    return next(filter(None, scopes), found if anywhere else [])
