"""Explains operands that do not go together, also inside `sum`, `max` and `sorted`."""

import ast

from cardgames_site.explainer.place import Place
from cardgames_site.explainer.values import (
    about,
    holds_digits,
    not_a_number,
    text_for_number,
    whole_number,
)
from cardgames_site.explainer.wording import (
    NUMBERS,
    SEQUENCES,
    in_words,
    kind_named,
    sentence,
)


def mismatch(place: Place) -> str | None:
    """Explains an operator whose operands do not go together."""
    match place.node:
        case ast.BinOp(left, sign, right) | ast.AugAssign(left, sign, right):
            return _pair(place, left, sign, right)
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]) if place.says("in <string>"):
            if place.kind(left) in SEQUENCES:
                return sentence("in_swapped", item=place.code(right), code=place.code(left))
            return sentence("in_text", code=place.code(right), item=place.code(left))
        case ast.Compare(left, tests, rights) if place.says("not supported between"):
            for first, test, second in zip([left, *rights], tests, rights, strict=False):
                if place.value(ast.Compare(first, [test], [second])) is not True:
                    return _pair(place, first, test, second)
        case ast.UnaryOp(_, operand):
            return not_a_number(place, operand, place.kinds(operand)[0])
        case ast.Call(ast.Name("sum"), [given]) if place.says("unsupported operand"):
            return _summed(place, given)
        case ast.Call() as call if place.says("not supported between"):
            return _unordered(place, call)
    return None


def _pair(place: Place, left: ast.expr, sign: ast.AST, right: ast.expr) -> str | None:
    kinds = place.kinds(left, right)
    sides = [(left, kinds[0], right, kinds[1]), (right, kinds[1], left, kinds[0])]
    if isinstance(sign, ast.BitAnd | ast.BitOr):
        old, new = ("&", "and") if isinstance(sign, ast.BitAnd) else ("|", "or")
        return sentence("sign", old=old, new=new)
    if isinstance(sign, ast.BitXor):
        return sentence("sign", old="^", new="**")
    if isinstance(sign, ast.LShift | ast.RShift):
        old = "<<" if isinstance(sign, ast.LShift) else ">>"
        return sentence("sign", old=old, new=old[0])
    for node, kind, _, _ in sides:
        if said := about(place, node, kind):
            return said
    explain = _compared if isinstance(sign, ast.cmpop) else _computed
    for side in sides:
        if said := explain(place, sign, *side):
            return said
    first, second = ((place.code(node), in_words(kind)) for node, kind, _, _ in sides)
    return sentence("mismatch", left=first[0], a=first[1], right=second[0], b=second[1])


def _compared(
    place: Place, _: ast.AST, node: ast.expr, kind: str, other: ast.expr, other_kind: str
) -> str | None:
    code = place.operand(node)
    if kind == "suit":
        return sentence("suits_unordered", code=code)
    if kind == "text" and other_kind in NUMBERS:
        return text_for_number(place, node)
    if kind in SEQUENCES and other_kind in NUMBERS:
        return sentence("list_for_number", code=code)
    if kind in SEQUENCES and other_kind in ("card", "rank", "text"):
        return sentence("list_for_one", code=code)
    if kind == "ask":
        return sentence("ask_for_rank", code=code)
    if kind == "card" and other_kind == "decimal":
        return sentence("card_for_rank", code=code)
    return None


def _computed(
    place: Place, sign: ast.AST, node: ast.expr, kind: str, other: ast.expr, other_kind: str
) -> str | None:
    is_plus = isinstance(sign, ast.Add)
    is_left = (node.lineno, node.col_offset) < (other.lineno, other.col_offset)
    if kind == "text" and is_plus and other_kind != "other":
        if other_kind in NUMBERS and holds_digits(place.value(node)):
            return text_for_number(place, node)
        if other_kind == "card":
            return sentence("card_in_text", code=place.operand(other))
        if other_kind not in SEQUENCES or is_left:
            return sentence("join_text", code=place.code(other), kind=in_words(other_kind))
    if kind == "list" and other_kind not in SEQUENCES and is_left:
        if is_plus:
            return sentence("append_it", list=place.operand(node), code=place.code(other))
        if isinstance(sign, ast.Sub) and other_kind not in NUMBERS:
            return sentence("remove_it", list=place.operand(node), code=place.code(other))
    if kind in SEQUENCES and other_kind in SEQUENCES:
        if is_plus and kind != "list":
            return sentence("make_a_list", code=place.code(node))
        return None
    if kind in SEQUENCES and other_kind not in NUMBERS:
        return None
    if kind == "decimal" and isinstance(sign, ast.Mult):
        return whole_number(place, node) if other_kind in (*SEQUENCES, "text") else None
    can_repeat = isinstance(sign, ast.Mult) and kind in (*SEQUENCES, "text")
    if (other_kind == "text" and is_plus) or (other_kind == "decimal" and can_repeat):
        return None
    return not_a_number(place, node, kind)


def _summed(place: Place, given: ast.expr) -> str | None:
    found = place.says(r"and '(\w+)'")
    kind = kind_named(found[1]) if found else "other"
    if kind == "card" and not isinstance(given, ast.GeneratorExp | ast.ListComp):
        return sentence("sum_of_cards", code=place.code(given))
    if kind in ("card", "rank"):
        return sentence("sum_of_points")
    return sentence("sum_of_numbers", kind=in_words(kind))


def _unordered(place: Place, call: ast.Call) -> str | None:
    """Explains `max`, `min` and `sorted` of things that have no order."""
    name, keys = place.code(call.func), [k.value for k in call.keywords if k.arg == "key"]
    if len(call.args) == 2 and place.kind(call.args[1]) == "function":
        meant = f"{name}({place.code(call.args[0])}, key={place.code(call.args[1])})"
        return sentence("key_equals", meant=meant)
    if keys:
        key = "key_gives_none" if place.says("NoneType") else "key_gives_unordered"
        return sentence(key, code=place.code(keys[0]))
    if place.says("'Ask' and 'Ask'") and call.args:
        return sentence("asks_unordered", name=name, code=place.code(call.args[0]))
    found = place.says(r"of '(\w+)' and '(\w+)'")
    if not found:
        return None
    a, b = (in_words(kind_named(each)) for each in found.groups())
    return sentence("unordered", name=name, a=a, b=b)
