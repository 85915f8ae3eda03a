"""Explains one value of the wrong kind, such as a function where a list is needed."""

import ast
import inspect
from typing import Any

from cardgames_site.explainer import names
from cardgames_site.explainer.place import Place
from cardgames_site.explainer.wording import (
    SEQUENCES,
    in_words,
    kind_named,
    sentence,
)

_IN_PLACE = ("append", "extend", "insert", "remove", "reverse", "shuffle", "sort")
_NOT_MANY = r"'(\w+)'(?: object)? (?:is not (?:a container or )?(?:iterable|reversible)|has no len)"


def needs_arguments(function: Any) -> bool:
    try:
        inspect.signature(function).bind()
    except (TypeError, ValueError):
        return True
    return False


def missing_owner(place: Place, node: ast.AST) -> str | None:
    """Explains `taking_card`, which is a function, where `view.taking_card` was meant."""
    if isinstance(node, ast.Name) and (owner := names.owner_of(place, node.id)):
        return sentence("function_not_field", name=node.id, meant=f"{owner}.{node.id}")
    return None


def about(place: Place, node: ast.AST, kind: str) -> str | None:
    """Explains a value that is wrong whatever is done with it: `None`, a function or a view."""
    code = place.code(node)
    if kind == "function":
        brackets = "(…)" if needs_arguments(place.value(node)) else "()"
        return missing_owner(place, node) or sentence(
            "not_called", code=code, meant=code + brackets
        )
    if kind == "view":
        return sentence("whole_view", code=code)
    if kind != "none":
        return None
    origin = _last_assigned(place, node.id) if isinstance(node, ast.Name) else node
    match origin:
        case ast.Attribute(view, "taking_card"):
            return sentence("no_trick_yet", code=code, view=place.code(view))
        case ast.Call(ast.Attribute(_, name) | ast.Name(name)) if name in (*_IN_PLACE, "print"):
            return sentence("gives_none", code=code, name=name, call=place.code(origin))
        case ast.Call(ast.Name(name)) if inspect.isfunction(place.variables.get(name)):
            return sentence("no_return", code=code, name=name)
    return sentence("none", code=code)


def _last_assigned(place: Place, name: str) -> ast.expr | None:
    values = [
        node.value
        for node in ast.walk(place.tree)
        if isinstance(node, ast.Assign) and place.code(node.targets[0]) == name
    ]
    return max(values, key=lambda node: node.lineno, default=None)


def not_many(place: Place) -> str | None:
    """Explains one thing where a list is needed."""
    found = place.says(_NOT_MANY)
    if not found or not (node := place.culprit(found[1])):
        return None
    kind, code = kind_named(found[1]), place.code(node)
    if said := about(place, node, "function" if found[1] == "type" else kind):
        return said
    values = {"code": code, "kind": in_words(kind)}
    match place.node:
        case ast.AugAssign(target):
            return sentence("append_it", list=place.code(target), code=code)
        case ast.Compare(left, [ast.In() | ast.NotIn() as test]):
            sign = "==" if isinstance(test, ast.In) else "!="
            return sentence("in_one_thing", **values, meant=f"{place.code(left)} {sign} {code}")
        case ast.Call(ast.Name("sum"), [_, _, *_] as given) if not place.is_looped_over():
            return sentence("sum_of_list", meant=f"sum([{', '.join(map(place.code, given))}])")
        case ast.Call() if not place.is_looped_over():
            if hasattr(place.value(node), "__iter__"):
                return sentence("make_a_list", code=code)
            return sentence("needs_a_list", **values, name=place.code(place.node.func))
    return sentence("loop_over_number" if kind == "number" else "loop_over_one", **values)


def not_a_number(place: Place, node: ast.expr, kind: str) -> str | None:
    """Explains a value that cannot be calculated with."""
    code = place.operand(node)
    if kind == "text":
        return text_for_number(place, node)
    if kind in SEQUENCES:
        return sentence("list_for_number", code=code)
    if kind == "card":
        return sentence("card_for_number", code=code)
    if kind in ("rank", "suit"):
        card = place.operand(node.value) if isinstance(node, ast.Attribute) else "kort"
        has_points = not isinstance(node, ast.Attribute) or place.kind(node.value) != "ask"
        if has_points:
            return sentence("part_for_number", code=code, kind=in_words(kind), card=card)
    if kind in ("ask", "rank"):
        return sentence("count_it", code=code, kind=in_words(kind))
    return about(place, node, kind)


def holds_digits(value: object) -> bool:
    return isinstance(value, str) and value.strip().lstrip("-").isdecimal()


def text_for_number(place: Place, node: ast.expr) -> str:
    value, code = place.value(node), place.code(node)
    if isinstance(node, ast.Constant):
        if holds_digits(value) or (str(value).partition(".")[0] in place.variables):
            return sentence("number_in_quotes", code=code, meant=value)
    elif holds_digits(value):
        return sentence("convert_text", code=code)
    return sentence("text_for_number", code=code)


def whole_number(place: Place, node: ast.expr) -> str | None:
    """Explains what stands where a whole number is needed."""
    code, kind = place.code(node), place.kind(node)
    if kind == "decimal":
        is_divided = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
        meant = code.replace("/", "//") if is_divided else f"int({code})"
        return sentence("whole_number", code=code, meant=meant)
    if holds_digits(place.value(node)):
        return text_for_number(place, node)
    return about(place, node, kind)
