"""Explains calls: of what is no function, with the wrong arguments, or of what should be named."""

import ast
import builtins
import inspect
import re

import cardgames
from cardgames import Ask, Card
from cardgames.tasks.task import Task
from cardgames_site.explainer import names, values
from cardgames_site.explainer.place import UNKNOWN, Place
from cardgames_site.explainer.wording import NUMBERS, SEQUENCES, nearest, sentence

_TRANSLATED = {
    "ask": "spørsmål fråga question text tekst",
    "praise": "ros beröm",
    "done": "ferdig klar slutt slut",
    "trick": "stikk stick",
    "than": "enn än then",
    "fox": "rev reven räv räven",
    "goal": "mål",
    "deals": "runder omgångar rounds games spill spel antall antal",
    "rules": "regler",
    "pairs": "par",
    "seed": "frø frö",
}


def not_callable(place: Place) -> str | None:
    call = place.node
    if not isinstance(call, ast.Call) or not place.says("not callable"):
        return None
    if callable(place.value(call.func)):
        keys = [keyword.value for keyword in call.keywords if keyword.arg == "key"]
        return sentence("key_not_function", code=place.code(keys[0])) if keys else None
    code, kind = place.code(call.func), place.kind(call.func)
    inside = ", ".join(map(place.code, call.args))
    if hasattr(builtins, code) or code in cardgames.__all__:
        return sentence("hides_function", name=code)
    if kind == "module":
        return sentence("module_called", code=code)
    is_named = isinstance(call.func, ast.Name | ast.Attribute | ast.Subscript)
    if call.args and not is_named and kind not in NUMBERS:
        return sentence("before_bracket", code=code)
    what = place.what(call.func)
    if not call.args:
        return sentence("no_brackets", **what)
    if kind in (*SEQUENCES, "text", "dict"):
        return sentence("index_brackets", **what, meant=f"{code}[{inside.replace(', ', ':')}]")
    if kind in ("suit", "rank", "card"):
        return sentence("compare_not_call", **what, meant=f"{code} == {inside}")
    if kind in NUMBERS and place.kind(call.args[0]) in NUMBERS:
        return sentence("times", **what, meant=f"{code} * ({inside})")
    return sentence("no_brackets", **what)


def called_too_soon(place: Place) -> str | None:
    """Explains `steg2.check(dukk(view))` and `key=verdi(spørsmål)`."""
    call = place.node if isinstance(place.node, ast.Call) else place.parent()
    if not isinstance(call, ast.Call) or not callable(place.value(call.func)):
        return None
    outer = place.parent(call)
    if isinstance(outer, ast.List):
        outer = place.parent(outer)
    match outer:
        case ast.keyword("key") | ast.Call(ast.Name("tournament" | "play")):
            pass
        case ast.Call(ast.Attribute(_, "check")) if inspect.isfunction(place.value(call.func)):
            pass
        case _:
            return None
    if isinstance(place.value(call.func), type):
        return None
    return sentence("hand_over", name=place.code(call.func))


def wrong_arguments(place: Place) -> str | None:
    call = place.node
    if not isinstance(call, ast.Call) or (function := place.value(call.func)) is UNKNOWN:
        return None
    name = place.code(call.func)
    if function is Card and len(call.args) == 2:
        words = [str(place.value(each)) for each in call.args if isinstance(each, ast.Constant)]
        meant = f'Card("{" ".join(words)}")' if len(words) == 2 else "Card.of(rank, suit)"
        return sentence("one_text", meant=meant)
    if function is Ask and len(call.args) + len(call.keywords) != 2:
        return sentence("ask_needs_two")
    if not place.says("argument") or not place.says("missing|takes|expected|keyword|multiple"):
        return None
    for keyword in call.keywords:
        if keyword.arg == "key" and place.says(rf"\b{re.escape(place.code(keyword.value))}\(\) "):
            return sentence("key_parameter", name=place.code(keyword.value))
    if place.says("missing") and (said := called_too_soon(place)):
        return said
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # some built-in functions have none
        return _builtin_arguments(place, call, name)
    return _against_signature(place, call, parameters)


def _against_signature(
    place: Place, call: ast.Call, parameters: list[inspect.Parameter]
) -> str | None:
    name, given = place.code(call.func), [keyword.arg or "" for keyword in call.keywords]
    single = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    named = [p.name for p in single if p.kind is not p.POSITIONAL_ONLY]
    placed = [p.name for p in single if p.kind is not p.KEYWORD_ONLY]
    filled = placed[: len(call.args)]
    if twice := [each for each in filled if each in given and each in named]:
        return sentence("given_twice", name=name, keyword=twice[0])
    if place.says("keyword argument") and (unknown := [it for it in given if it not in named]):
        return _unknown_keyword(name, unknown[0], named)
    required = [p.name for p in single if p.default is p.empty]
    if missing := [each for each in required if each not in (*given, *filled)]:
        written = [each if each in placed else f"{each}=" for each in missing]
        return sentence("missing_argument", name=name, names=written)
    if len(call.args) > len(placed) and not any(p.kind is p.VAR_POSITIONAL for p in parameters):
        return _too_many(place, call, name, len(placed), [n for n in named if n not in placed])
    return None


def _unknown_keyword(name: str, keyword: str, named: list[str]) -> str:
    own = {each: words for each, words in _TRANSLATED.items() if each in named}
    if meant := names.translation(keyword, own) or nearest(keyword, named, 0.7):
        return sentence("near_keyword", name=name, keyword=keyword, meant=meant)
    if keyword in ("ask", "praise") and name == "lesson":
        return sentence("words_in_lesson", keyword=keyword)
    if not named or name == "print":
        return sentence("no_keyword", name=name, keyword=keyword)
    return sentence("choose_keyword", name=name, keyword=keyword, names=named)


def _too_many(place: Place, call: ast.Call, name: str, most: int, keywords: list[str]) -> str:
    if not most and not keywords:
        is_hers = getattr(place.value(call.func), "__module__", "") == "__main__"
        return sentence("no_parameter" if is_hers else "no_arguments", name=name)
    if keywords:
        return sentence("needs_keyword", name=name, names=[f"{each}=" for each in keywords])
    return sentence("too_many", name=name, count=most, given=len(call.args))


def _builtin_arguments(place: Place, call: ast.Call, name: str) -> str | None:
    if found := place.says(r"'(\w+)' is an invalid keyword|unexpected keyword argument '(\w+)'"):
        named = ["key"] if name in ("max", "min") else []
        return _unknown_keyword(name, found[1] or found[2], named)
    if not call.args:
        return sentence("empty_brackets", name=name)
    if found := place.says(r"(?:exactly|at most|expected) (one|\d+) "):
        most = 1 if found[1] == "one" else int(found[1])
        if most < len(call.args):
            return sentence("too_many", name=name, count=most, given=len(call.args))
    return None


def wrapped_twice(place: Place) -> str | None:
    """Explains `Ask(1, view.legal_moves[0])` and `lesson(lesson(…))`."""
    if not isinstance(call := place.node, ast.Call):
        return None
    function = place.value(call.func)
    for argument in call.args:
        kind = place.kind(argument)
        if function is Ask and kind == "ask":
            return sentence("ask_in_ask", code=place.code(argument))
        if function is Ask and kind in SEQUENCES:
            return sentence("list_in_ask", code=place.code(argument))
        if function is cardgames.lesson:
            if isinstance(argument, ast.Call) and place.value(argument.func) is function:
                return sentence("lesson_in_lesson")
            if isinstance(task := place.value(argument), type) and issubclass(task, Task):
                return sentence("task_not_called", name=place.code(argument))
        if function in (Card, Ask, cardgames.Cards) and kind in ("function", "none"):
            return values.about(place, argument, kind)
    return None


def code_in_quotes(place: Place) -> str | None:
    """Explains `view.hand.count("spørsmål.wanted")`."""
    for node in place.operands():
        match node:
            case ast.Constant(str(text)) if re.fullmatch(r"[^\W\d]\w*(\.[^\W\d]\w*)*", text):
                value = place.value(ast.parse(text, mode="eval").body)
                if isinstance(value, Card | cardgames.Rank | cardgames.Suit | cardgames.Cards):
                    return sentence("code_in_quotes", code=text)
    return None


def unusable(place: Place) -> str | None:
    """Says the least that is true of a call that failed in code that is not hers."""
    if not isinstance(call := place.node, ast.Call) or not (given := place.operands()):
        return None
    return sentence("unusable", name=place.code(call.func), code=", ".join(map(place.code, given)))
