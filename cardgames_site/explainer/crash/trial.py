"""Evaluates a piece of the child's code again, and stops before anything that has an effect."""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from inspect import signature
from typing import Any

import cardgames
from cardgames import Ask, Card, tasks

ELSEWHERE = object()  # the value of a name from a cell that has not run

_OURS = "Ask Card Cards GoFish GoFishRules Hearts HeartsRules Rank Suit full_deck lesson"
_HARMLESS = (
    *(abs, bool, dict, enumerate, float, int, isinstance, iter, len, list, max, min, range),
    *(reversed, round, set, sorted, str, sum, tuple, zip, cardgames.shuffled_deck),
    *(getattr(cardgames, name) for name in _OURS.split()),
    *(getattr(tasks, name) for name in tasks.__all__),
)


class Untried(Exception):
    """Going on might change something. `is_last` says that all before the last step went well."""

    def __init__(self, is_last: bool) -> None:
        self.is_last = is_last


def evaluate(code: str, variables: dict[str, Any]) -> Any:
    tree = ast.parse(f"({code}\n)", mode="eval")
    guarded = ast.fix_missing_locations(_Guard(tree.body).visit(tree))
    return eval(compile(guarded, "<trial>", "eval"), variables | {"_call": _call, "_read": _read})


def is_harmless(function: Any) -> bool:
    owner = getattr(function, "__self__", None)
    if isinstance(owner, str | tuple | Card | Ask):
        return True
    if isinstance(owner, list | dict):
        return function.__name__ in ("count", "get", "index", "items", "keys", "values")
    return any(function is each for each in _HARMLESS)


class _Guard(ast.NodeTransformer):
    """Sends each call through `_call`, and each variable's value through `_read`."""

    def __init__(self, last: ast.expr) -> None:
        self._last = last

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        is_last = ast.Constant(node is self._last)
        match node:
            case ast.Call(function, given, named):
                return ast.Call(ast.Name("_call", ast.Load()), [is_last, function, *given], named)
            case ast.Name(_, ast.Load()):
                return ast.Call(ast.Name("_read", ast.Load()), [is_last, node], [])
        return node


def _read(is_last: bool, value: object) -> object:
    # Looking into an iterator uses it up, and the child's own objects run the child's code.
    if value is ELSEWHERE or isinstance(value, Iterator) or type(value).__module__ == "__main__":
        raise Untried(is_last)
    return value


def _call(is_last: bool, function: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
    """Calls a harmless function. Of any other, it only checks that the arguments fit."""
    if is_harmless(function):
        if callable(named.get("key")):
            named["key"] = partial(_call, is_last, named["key"])
        return function(*given, **named)
    with suppress(ValueError):  # some of Python's own have no signature
        signature(function).bind(*given, **named)
    raise Untried(is_last)
