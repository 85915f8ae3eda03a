"""Explains an error that arose while a cell ran: what is so, and the one edit that mends it."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from inspect import signature
from types import TracebackType

import cardgames
from cardgames import tasks
from cardgames.language import PlainError, say
from cardgames.language.card_names import UnreadableCard
from cardgames.language.errors import in_brief
from cardgames_site.explainer.crash.place import UNKNOWN, Place
from cardgames_site.explainer.crash.repairs import repairs
from cardgames_site.explainer.crash.values import bindings, described, kind_of, scope_of
from cardgames_site.explainer.edits import certain, line_at
from cardgames_site.explainer.words import MEMBERS, names_cards, sentence


def explain(error: BaseException, names: set[str]) -> tuple[str, str, int]:
    """Returns what to say, with the file and the line in the child's code."""
    if not (steps := [*_own_steps(error)]):
        return in_brief(error), "", 0
    file, line = steps[-1].tb_frame.f_code.co_filename, steps[-1].tb_lineno
    if not isinstance(error, MemoryError | RecursionError):
        with suppress(Exception):  # looking at an unusual value can raise anything
            place = Place(error, steps, names)
            edit = certain(repairs(place), place.is_mended_by)
            facts = " ".join(dict.fromkeys(_what_is_so(place, has_advice=bool(edit))))
            if not edit:
                return facts, file, line
            return f"{facts} {edit.advice(place.source)}", file, line_at(place.source, edit.start)
    return in_brief(error), file, line


def _own_steps(error: BaseException) -> Iterator[TracebackType]:
    step = error.__traceback__
    while step:
        if step.tb_frame.f_globals.get("__name__") == "__main__":
            yield step
        step = step.tb_next


def _what_is_so(place: Place, has_advice: bool) -> Iterator[str]:
    match place.error, place.node:
        case error, ast.Raise() | ast.Assert() if not isinstance(error, PlainError):
            yield sentence("raised")
        case NameError(), ast.Name(name, lineno=line) if made := bindings(place, name):
            is_also_outside = isinstance(place.error, UnboundLocalError) and name in place.variables
            yield sentence("own_variable" if is_also_outside else "no_value", name=name)
            if lines := sorted({node.lineno for node in made} - {line}):
                yield sentence("assigned", name=name, lines=lines)
        case NameError(), ast.Name(name):
            yield sentence("unknown_name", name=name)
            if not has_advice:
                yield _about_name(place, name)
        case AttributeError(), ast.Attribute(owner, name, ast.Load()):
            yield sentence("no_member", code=place.code(owner), name=name)
            if not has_advice:
                yield from described(place, owner, place.value(owner))
                yield from _about_members(place.value(owner), name)
        case _:
            yield from _about_operation(place, has_advice)


def _about_name(place: Place, name: str) -> str:
    if made := bindings(place, name, anywhere=True):
        return sentence("only_inside", function=getattr(scope_of(place, made[0]), "name", ""))
    if name in (*tasks.__all__, *cardgames.__all__):
        module = "cardgames.tasks" if name in tasks.__all__ else "cardgames"
        return sentence("needs_import", code=f"from {module} import *")
    if name in ("math", "random", "statistics") and isinstance(place.parent(), ast.Attribute):
        return sentence("needs_import", code=f"import {name}")
    is_called = getattr(place.parent(), "func", None) is place.node
    return sentence("no_function" if is_called else "no_variable")


def _about_members(owner: object, name: str = "") -> Iterator[str]:
    if isinstance(owner, tuple) and hasattr(list, name):
        yield sentence("fixed")
    elif isinstance(owner, list | tuple) and owner and hasattr(owner[0], name):
        yield sentence("each_has", name=name)
    elif kind_of(owner) == "event" and hasattr(cardgames.Asked, name):
        yield sentence("only_asked", name=name)
    elif kind_of(owner) in ("card", "ask", "view"):
        yield sentence("members", names=[f"`.{each}`" for each in MEMBERS if hasattr(owner, each)])


def _about_operation(place: Place, has_advice: bool) -> Iterator[str]:
    error, node = place.error, place.node
    values = {each: place.value(each) for each in place.operands()}
    kinds = [*map(kind_of, values.values())]
    got_none = "'NoneType'" in str(error) and not isinstance(node, ast.Call)
    if got_none and "none" not in kinds and kinds.count("") == 1:  # so it is the unknown one
        values = {each: None if it is UNKNOWN else it for each, it in values.items()}
    is_compared = isinstance(node, ast.Compare) or ".count(" in place.code(node)
    texts = [value for value in values.values() if isinstance(value, str) and "." not in value]
    # The package's words about an unreadable name fit only a text that was meant as one.
    is_meant = texts and not (is_compared and all(map(names_cards, texts)))
    is_misfit = isinstance(error, UnreadableCard) and not is_meant
    yield say("errors.mixed") if is_misfit else in_brief(error)
    if isinstance(error, PlainError) and not is_misfit and not is_compared:
        return
    if isinstance(node, ast.Call) and re.search(r"\(\) (missing|takes|got )", str(error)):
        function = place.value(node.func)
        module = str(getattr(function, "__module__", ""))
        if not has_advice and module.startswith(("__main__", "cardgames")):
            names = [f"`{name}`" for name in signature(function).parameters]
            yield sentence("takes" if names else "takes_nothing", names=names)
        return
    if isinstance(error, IndexError) and isinstance(node, ast.Subscript):
        if kind_of(values[node.value]) == "list" and (count := len(values[node.value])):
            yield sentence("places", code=place.code(node.value), last=count - 1)
        if isinstance(node.ctx, ast.Store):
            yield sentence("append")
    for each, value in values.items():
        if not place.code(each).isdecimal() or isinstance(node, ast.BinOp | ast.Compare):
            yield from described(place, each, value)
        if kind_of(value) in ("card", "view") and not has_advice:
            yield from _about_members(value)
    if {"rank", "suit"} & {*kinds} and not isinstance(node, ast.Call) and not has_advice:
        yield sentence("card_parts")
