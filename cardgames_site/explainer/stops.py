"""Explains an argument that a built-in function cannot use, and the other ways to stop."""

import ast
import re

from cardgames_site.explainer.place import Place
from cardgames_site.explainer.values import (
    not_a_number,
    whole_number,
)
from cardgames_site.explainer.wording import (
    SEQUENCES,
    in_words,
    kind_named,
    sentence,
)


def explain(place: Place) -> str | None:
    found = place.says(r"'(\w+)' object cannot be interpreted as an integer")
    if found and (node := place.culprit(found[1])):
        if place.kind(node) in SEQUENCES:
            return sentence("list_for_number", code=place.code(node))
        return whole_number(place, node) or sentence("needs_whole", **place.what(node))
    if found := place.says(r"unhashable type: '(\w+)'"):
        return sentence("unhashable", kind=in_words(kind_named(found[1])))
    match place.error, place.node:
        case ZeroDivisionError(), (ast.BinOp(right=zero) | ast.AugAssign(value=zero)):
            if not isinstance(zero, ast.Constant):
                return sentence("zero", code=place.code(zero))
        case RecursionError(), _:
            return _recursion(place)
        case RuntimeError(), _ if place.says("during iteration"):
            return sentence("changed_in_loop")
        case AssertionError(), _:
            return sentence("assertion", code=place.code(getattr(place.node, "test", place.node)))
        case FileNotFoundError(), _:
            return sentence("no_file", name=place.error.filename)
        case StopIteration(), _:
            return sentence("no_next")
        case ValueError(), ast.Call(ast.Name("int" | "float" as name), [given]):
            return _unreadable_number(place, name, given)
        case TypeError(), ast.Call(ast.Name("int" | "float" | "abs" | "round"), [given, *_]):
            return not_a_number(place, given, place.kinds(given)[0])
        case TypeError(), ast.Call(ast.Attribute(glue, "join"), [given]) if place.says("item"):
            meant = f"{place.code(glue)}.join(map(str, {place.code(given)}))"
            return sentence("join", meant=meant)
        case TypeError(), ast.Call(ast.Name("isinstance"), [_, given]):
            return sentence("not_a_type", code=place.code(given))
    return None


def _recursion(place: Place) -> str | None:
    name = place.frame.f_code.co_name
    for function in place.ancestors():
        if isinstance(function, ast.FunctionDef) and place.code(function).count(f"{name}(") > 1:
            return sentence("recursion", name=name)
    return None


def _unreadable_number(place: Place, name: str, given: ast.expr) -> str:
    text = place.value(given)
    if isinstance(text, str) and re.fullmatch(r"-?\d+[.,]\d+", text):
        return sentence("decimal_text", meant=f'float("{text.replace(",", ".")}")')
    return sentence("not_digits", name=name, code=place.code(given))
