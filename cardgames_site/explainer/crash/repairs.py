"""Lists the edits that may mend a crash. They use only what stands in the child's own code."""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator
from inspect import isclass, isfunction, signature
from itertools import filterfalse
from typing import Any

from cardgames import full_deck
from cardgames.language.card_names import UnreadableCard
from cardgames_site.explainer.crash.place import Place
from cardgames_site.explainer.crash.trial import is_harmless
from cardgames_site.explainer.crash.values import bindings, kind_of
from cardgames_site.explainer.edits import Edit
from cardgames_site.explainer.words import MEMBERS, names_cards, spellings

Groups = Iterator[Iterable[Edit]]


def repairs(place: Place) -> Groups:
    """Yields groups of edits, with the groups that rest on the least doubt first."""
    yield _handed_over(place)
    match place.error, place.node:
        case NameError(), ast.Name() as name if not bindings(place, name.id):
            yield from _names(place, name)
        case AttributeError(), ast.Attribute(ctx=ast.Load()) as attribute:
            yield from _attributes(place, attribute)
        case TypeError(), ast.Call() as call:
            yield from _calls(place, call)
        case TypeError(), ast.Subscript(ctx=ast.Load()) as subscript:
            yield _subscripts(place, subscript)
        case TypeError(), ast.BinOp(left, ast.BitAnd(), right):
            yield [Edit(place.span(left)[1], place.span(right)[0], " and ")]
    if isinstance(place.error, TypeError | ValueError) and len(getattr(place.node, "ops", "")) < 2:
        values = {node: place.value(node) for node in place.operands()}
        quoted = (node for node in values if re.fullmatch(r'"[^\W\d]+\.[\w.]+"', place.code(node)))
        yield [_put(place, node, values[node]) for node in quoted]
        yield [_put(place, node, new) for node in values for new in _forms(place, node, values)]


def _put(place: Place, node: ast.AST, code: str) -> Edit:
    return Edit(*place.span(node), code)


def _handed_over(place: Place) -> Iterator[Edit]:
    """Yields `bot` for `bot(view)` or `bot()`, where the function itself is wanted."""
    call = place.parent() if isinstance(place.error, NameError) else place.node
    if isinstance(call, ast.Call) and isfunction(value := place.value(call.func)):
        before = place.source[: place.span(call)[0]]
        is_wanted = re.search(r"(key ?= ?|\.check\(|\b(tournament|play)\(.*)$", before)
        if is_wanted and call.args in ([], [place.node]) and len(signature(value).parameters) == 1:
            yield _put(place, call, place.code(call.func))


def _owned(place: Place, member: str) -> list[str]:
    """Returns `view.hand` for `hand`, with each variable that may have such a member."""
    kinds = ("card", "ask", "view", "event") if member in MEMBERS else ()
    return [f"{name}.{member}" for name, it in place.variables.items() if kind_of(it) in kinds]


def _names(place: Place, node: ast.Name) -> Groups:
    word, parent = node.id, place.parent()
    is_called = getattr(parent, "func", None) is node
    known = vars(builtins) | place.variables
    if not is_called:  # where `rank` stands alone, neither `Rank` nor `range` is meant
        is_given = isinstance(parent, ast.Call | ast.keyword)
        known = {n: v for n, v in known.items() if not callable(v) or (is_given and not isclass(v))}
    start, end = place.span(node)
    if word in MEMBERS and re.search(r"\w,$", place.source[:start]):
        yield [Edit(start - 1, start, ".")]
    same, near = spellings(word, known)
    yield [Edit(start, end, name) for name in same]
    if not is_called:
        reads_text = not isinstance(parent, ast.Call) or is_harmless(place.value(parent.func))
        if reads_text and names_cards(word) and (len(word) > 1 or word.isupper()):
            yield [Edit(start, end, '"' + word.replace("_", " ") + '"')]
        yield [Edit(start, end, code) for code in _owned(place, word)]
    yield [Edit(start, end, name) for name in near]


def _attributes(place: Place, node: ast.Attribute) -> Groups:
    owner, value, end = place.code(node.value), place.value(node.value), place.span(node)[1]
    call = place.parent() if getattr(place.parent(), "func", None) is node else None
    members = [name for name in dir(value) if callable(getattr(value, name, 0)) == bool(call)]
    for group in spellings(node.attr, members):
        yield [Edit(end - len(node.attr), end, name) for name in group]
    if node.attr in ("len", "length"):
        yield [_put(place, call or node, f"len({owner})")]
    if holder := {"text": f"Card({owner})", "event": f"{owner}.ask"}.get(kind_of(value)):
        yield [_put(place, node.value, holder)]


def _calls(place: Place, call: ast.Call) -> Groups:
    function, given = place.value(call.func), [place.code(each) for each in call.args]
    brackets = place.span(call.func)[1], place.span(call)[1]
    if kind_of(function) == "list" and len(given) == 1:
        yield [Edit(*brackets, f"[{given[0]}]")]
    if not callable(function) and not given and isinstance(call.func, ast.Attribute):
        yield [Edit(*brackets, "")]
    for keyword in call.keywords:
        if f"unexpected keyword argument '{keyword.arg}'" in str(place.error):
            start, word = place.span(keyword)[0], str(keyword.arg)
            for group in spellings(word, signature(function).parameters):
                yield [Edit(start, start + len(word), name) for name in group]
    if len(given) > 1 and (is_harmless(function) or place.code(call.func) == "random.choice"):
        values = [place.value(each) for each in call.args]
        inside = place.span(call.args[0])[0], place.span(call.args[-1])[1]
        if callable(values[-1]):
            yield [_put(place, call.args[-1], f"key={given[-1]}")]
        if place.code(call.func) in ("Card", "Cards") and all(code[0] == '"' for code in given):
            yield from ([Edit(*inside, f'"{glue.join(values)}"')] for glue in (", ", " "))
        if len({*map(kind_of, values)}) == 1 and kind_of(values[0]) != "list":
            yield [Edit(*inside, f"[{', '.join(given)}]")]


def _subscripts(place: Place, node: ast.Subscript) -> Iterator[Edit]:
    whole, inside = place.value(node.value), place.code(node.slice)
    start, end = place.span(node.value)[1], place.span(node)[1]
    if isinstance(node.value, ast.List) and isinstance(place.parent(), ast.List):
        yield Edit(start, start, ",")
    elif callable(whole):
        yield Edit(start, end, f"({inside})")
    elif re.fullmatch(r"\d+, ?\d+", inside) and {*map(kind_of, whole)} == {"card"}:
        yield Edit(start, end, f"[{re.sub(', ?', ':', inside)}]")


def _forms(place: Place, node: ast.expr, values: dict[ast.expr, Any]) -> Iterator[str]:
    """Yields what may stand for one operand, given the kinds of the others."""
    code = place.code(node)
    others = {kind_of(values[each]): place.code(each) for each in values if each is not node}
    adds = isinstance(getattr(place.node, "op", None), ast.Add)
    is_in_a_sentence = adds and re.search(r"""[ :]["']$|^["'] """, others.get("text", ""))
    match kind_of(values[node]), place.node:
        case "function", _ if not bindings(place, code) and ".check(" not in place.code(place.node):
            yield from [f"{code}()", *_owned(place, code)]
        case "card", ast.Compare():
            # A number that some card gives in points may be meant as either.
            is_points = "number" in others and not re.fullmatch("[2-9]|1[0124]", others["number"])
            parts = others.keys() & {"rank", "suit"} or ["rank", "suit", *["points"] * is_points]
            yield from (f"{code}.{part}" for part in parts)
        case "card", ast.BinOp() | ast.AugAssign() if "number" in others:
            yield f"{code}.points"
        case "card" | "ask", _ if adds and "list" in others:
            yield f"[{code}]"
        case "ask", ast.Compare() | ast.Call(ast.Name("Ask"), [_, _]):
            yield f"{code}.wanted"
        case "card" | "number" | "decimal" as kind, _ if is_in_a_sentence:
            yield f"{code}.name()" if kind == "card" else f"str({code})"
        case "number", ast.For() if isinstance(node, ast.Constant | ast.Name):
            yield f"range({code})"
        case "decimal", _ if code.count("/") == 1:
            yield code.replace("/", "//")
        case "text", _ if re.fullmatch(r'"\d+"', code):
            yield code.strip('"')
        case "text", _ if isinstance(place.error, UnreadableCard) and code[0] == '"':
            names = [word for card in full_deck() for word in card.name().split()]
            for word in filterfalse(names_cards, re.findall(r"\w+", code)):
                yield from (code.replace(word, name) for name in spellings(word, names)[1])
        case "text", ast.Compare() if values[node].isdecimal():
            yield f"int({code})"
