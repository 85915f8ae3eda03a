"""Explains names that Python does not know, and imports that fail."""

import ast
import builtins
import re
import sys
from inspect import signature

import cardgames
from cardgames import tasks
from cardgames_site.explainer.arguments import value_missing
from cardgames_site.explainer.place import Place
from cardgames_site.explainer.wording import SEQUENCES, kind_of, names_cards, nearest, sentence

_MODULES = (
    *("cardgames", "collections", "datetime", "decimal", "fractions", "itertools", "math"),
    *("random", "statistics", "string", "time"),
)
_IMPORTS = {
    **{name: f"from math import {name}" for name in ("sqrt", "floor", "ceil", "pi")},
    **{name: f"from random import {name}" for name in ("choice", "randint", "sample", "shuffle")},
    **{name: f"import {name}" for name in _MODULES},
    **dict.fromkeys(tasks.__all__, "from cardgames.tasks import *"),
    **dict.fromkeys(cardgames.__all__, "from cardgames import *"),
    "Counter": "from collections import Counter",
    "sleep": "from time import sleep",
}
_TRANSLATED = {
    "True": "true sant sann ja yes",
    "False": "false usant usann falskt falsk nei nej no",
    "None": "none null nil ingenting",
    "YOU": "du deg dig haren hare",
    "FOX": "reven rev räven räv",
    "OWL": "ugla ugle ugglan uggla",
    "BEAR": "bjørnen bjørn björnen björn",
}
_TRANSLATED_FUNCTIONS = {
    "Card": "kort",
    "Ask": "spør fråga",
    "print": "skriv printf println echo",
    "len": "length lengde längd size antall antal",
    "max": "maks høyest høyeste högst högsta størst störst",
    "min": "lavest laveste lägst lägsta minst",
    "sorted": "sort sorter sortera",
    "show": "vis visa",
    "play": "spill spela",
    "lesson": "leksjon lektion",
    "tournament": "turnering",
    "str": "string tekst text",
}
_BUILTINS = (
    *("abs", "all", "any", "dict", "enumerate", "float", "input", "int", "isinstance", "len"),
    *("list", "max", "min", "print", "range", "reversed", "round", "set", "sorted", "str", "sum"),
    *("zip", "True", "False", "None", "return", "break", "continue", "pass"),
)
_IPYTHONS = {"In", "Out", "exit", "quit", "get_ipython", "open"}


def translation(word: str, table: dict[str, str]) -> str:
    return next((name for name, words in table.items() if word.lower() in words.split()), "")


def unknown_name(place: Place) -> str | None:
    name = _name(place)
    parent = place.parent()
    is_called = isinstance(parent, ast.Call) and parent.func is place.node
    is_a_value = not is_called and not isinstance(parent, ast.Attribute | ast.Subscript)
    own = {*place.variables, *place.known} - _IPYTHONS
    if isinstance(parent, ast.Call) and (said := value_missing(place.value(parent.func), name)):
        return said
    if name in _IMPORTS and not owner_of(place, name):
        return sentence("needs_import", name=name, code=_IMPORTS[name])
    if re.fullmatch(r"steg\d+", name) and not any(re.fullmatch(r"steg\d+", each) for each in own):
        return sentence("run_above", name=name)
    if said := _bound_elsewhere(place, name):
        return said
    if meant := translation(name, _TRANSLATED_FUNCTIONS if is_called else _TRANSLATED):
        return sentence("called_otherwise", name=name, meant=meant)
    if isinstance(parent, ast.Call) and is_called and (meant := _as_member(place, parent, name)):
        return sentence("needs_owner", name=name, meant=meant)
    # A bare `card` is more likely a variable than `Card`.
    types = {each for each in own if isinstance(place.variables.get(each), type) and not is_called}
    if meant := nearest(name, [*own - types, *_BUILTINS], cutoff=1):
        return sentence("letter_case", name=name, meant=meant)
    if is_a_value and len(name) > 1 and names_cards(name.replace("_", " ")):
        return sentence("name_needs_quotes", name=name, text=name.replace("_", " "))
    if owner := owner_of(place, name):
        return sentence("needs_owner", name=name, meant=f"{owner}.{name}")
    if meant := _with_a_dot(place, name) or _nearest(place, name, own, is_called):
        if meant not in own and meant in _IMPORTS:
            return sentence("near_import", name=name, meant=meant, code=_IMPORTS[meant])
        return sentence("near_name", name=name, meant=meant)
    if is_a_value and name in "JQKADE":
        return sentence("name_needs_quotes", name=name, text=name)
    if not is_called and not is_a_value and (unused := _unused_variable(place)):
        return sentence("near_name", name=name, meant=unused)
    if is_called:
        return sentence("unknown_function", name=name)
    return sentence("unknown_value" if is_a_value else "unknown_thing", name=name)


def _name(place: Place) -> str:
    found = place.says(r"'(\w+)'")
    return found[1] if found else ""


def _nearest(place: Place, name: str, own: set[str], is_called: bool) -> str:
    """Her own variables come first, and a function only where one is called or handed over."""
    values = [each for each in own if not callable(place.variables.get(each))]
    functions = [*own.difference(values), *place.known, *_BUILTINS, *_IMPORTS]
    if is_called:
        return nearest(name, functions)
    return nearest(name, values, 0.7) or nearest(name, functions, 0.8)


def owner_of(place: Place, attribute: str) -> str:
    """Returns a variable that has the attribute, such as `view` for "hand"."""
    in_the_cell = {node.id for node in ast.walk(place.tree) if isinstance(node, ast.Name)}
    owners = [
        name
        for name, value in reversed(place.variables.items())
        if name in place.frame.f_locals or name in in_the_cell
        if type(value).__module__.startswith("cardgames.") and kind_of(value) != "cards"
        if not name.startswith("_") and attribute in dir(value) and not callable(value)
    ]
    statement = next((n for n in place.ancestors() if isinstance(n, ast.stmt)), place.node)
    near = re.findall(r"\w+", place.code(statement).partition("\n")[0])
    return min(owners, key=lambda name: name not in near, default="")


def _as_member(place: Place, call: ast.Call, name: str) -> str:
    """Reads `rank(kort)` as `kort.rank`, and `append(kort)` as `valgte.append(kort)`."""
    if len(call.args) != 1:
        return ""
    given, code = place.value(call.args[0]), place.operand(call.args[0])
    if hasattr(given, name) and kind_of(given) not in SEQUENCES:
        return f"{code}.{name}()" if callable(getattr(given, name)) else f"{code}.{name}"
    if name not in ("append", "count", "remove"):
        return ""
    in_the_cell = re.findall(r"\w+", place.source)
    lists = [each for each in in_the_cell if isinstance(place.variables.get(each), list)]
    if not lists and name == "count" and (view := owner_of(place, "hand")):
        lists = [f"{view}.hand"]
    return f"{lists[-1]}.{place.code(call)}" if lists else ""


def _with_a_dot(place: Place, name: str) -> str:
    """Reads `view_hand` and `kortrank`."""
    for cut in range(1, len(name)):
        owner, attribute = name[:cut], name[cut:].lstrip("_")
        if owner in place.variables and attribute in dir(place.variables[owner]):
            return f"{owner}.{attribute}"
    return ""


def _function_around(place: Place, node: ast.AST) -> ast.FunctionDef | None:
    return next((n for n in place.ancestors(node) if isinstance(n, ast.FunctionDef)), None)


def _binds(node: ast.AST, name: str) -> bool:
    match node:
        case ast.Name(bound, ast.Store()) | ast.arg(bound) | ast.FunctionDef(bound):
            return bound == name
    return False


def _is_updated(place: Place, name: str) -> bool:
    """Checks for `poeng += 1` and `poeng = poeng + 1`."""
    for node in (place.node, *place.ancestors()):
        match node:
            case ast.AugAssign(ast.Name(target)) | ast.Assign([ast.Name(target)], ast.BinOp()):
                return target == name
    return False


def _is_a_parameter(place: Place, argument: ast.expr, name: str) -> bool:
    """Checks for `max(kort, key==verdi)`."""
    call = place.parent(argument)
    if not isinstance(call, ast.Call) or not callable(function := place.value(call.func)):
        return False
    return name == "key" if function in (max, min) else name in signature(function).parameters


def _bound_elsewhere(place: Place, name: str) -> str | None:
    if _is_updated(place, name):
        return sentence("start_value", name=name)
    match place.parent():
        case ast.Attribute(_, "append") if not nearest(name, place.variables):
            return sentence("start_list", name=name)
        case ast.Compare(left, [ast.Eq()]) as test if _is_a_parameter(place, test, name):
            return sentence("one_equals", code=place.code(test).replace("==", "=", 1))
        case ast.Compare(left, [ast.Eq()]) as test if isinstance(place.parent(test), ast.Expr):
            if left is place.node and test is not getattr(place.tree.body[-1], "value", None):
                return sentence("one_equals", code=place.code(test).replace("==", "=", 1))
    around = [node for node in place.ancestors() if isinstance(node, ast.FunctionDef)]
    bindings = [node for node in ast.walk(place.tree) if _binds(node, name)]
    for binding in bindings:
        if any(isinstance(node, ast.comprehension) for node in place.ancestors(binding)):
            continue
        function = _function_around(place, binding)
        if function and function not in around:
            return sentence("only_inside", name=name, function=function.name)
        line, here = getattr(binding, "lineno", 0), getattr(place.node, "lineno", 0)
        if line != here:
            return sentence("made_later" if line > here else "not_reached", name=name, line=line)
    return None


def _unused_variable(place: Place) -> str:
    """Returns a parameter or a loop's variable that nothing reads, as after a renaming."""
    for node in place.ancestors():
        match node:
            case ast.For(ast.Name(name)) | ast.FunctionDef(_, ast.arguments(_, [ast.arg(name)])):
                uses = [n for n in ast.walk(node) if isinstance(n, ast.Name) and n.id == name]
                if name in place.variables and all(_binds(use, name) for use in uses):
                    return name
    return ""


def no_value_yet(place: Place) -> str | None:
    name = _name(place)
    outside = place.frame.f_globals.get(name, getattr(builtins, name, None))
    if _is_updated(place, name):
        is_global = outside is not None and not callable(outside)
        return sentence("start_inside" if is_global else "start_value", name=name)
    if callable(outside):
        return sentence("hides_function", name=name)
    return _bound_elsewhere(place, name) or sentence("start_value", name=name)


def failed_import(place: Place) -> str | None:
    missing = _name(place)
    if isinstance(place.error, ModuleNotFoundError):
        missing = place.error.name or missing
        meant = nearest(missing, [*_MODULES, "cardgames.tasks"])
        return sentence("near_module", name=missing, meant=meant) if meant else None
    if missing in _IMPORTS:
        return sentence("other_module", name=missing, code=_IMPORTS[missing])
    known = dir(sys.modules.get(getattr(place.error, "name", "")))
    if meant := nearest(missing, known):
        return sentence("near_name", name=missing, meant=meant)
    return None
