"""Says in the child's language why her bot or her answer to a step crashed."""

import re

from cardgames.language import PlainError, say

# The first pattern that matches "KindError: message" gives the key, and its groups the values.
_PATTERNS = {
    "syntax": r"^(Syntax|Indentation|Tab)Error",
    "no_module": r"^ModuleNotFoundError: .*?'(?P<name>[\w.]+)'",
    "no_value_yet": r"^UnboundLocalError",
    "none": r"'NoneType'",
    "fixed": r"'(Cards|tuple)' object (does not support item|doesn't support item|has no attribute "
    r"'(append|clear|extend|insert|pop|remove|reverse|sort)')|^FrozenInstanceError",
    "unknown_name": r"^(Name|Attribute|Import)Error: .*(name|attribute) '(?P<name>\w+)'",
    "empty_list": r"empty sequence|argument is empty",
    "short_list": r"^IndexError",
    "card_key": r"^KeyError: (?P<name>Card|Suit|Rank)\b",
    "no_key": r"^KeyError: (?P<name>.{,40})",
    "zero": r"^ZeroDivisionError",
    "recursion": r"^RecursionError",
    "memory": r"^(Memory|Overflow)Error",
    "not_callable": r"object is not callable",
    "not_called": r"'(function|method|builtin_function_or_method)'",
    "not_a_list": r"is not (a container or )?(iterable|subscriptable)|has no len",
    "arguments": r"(?P<name>\w+)(\.__\w+__)?\(\) (missing|takes|got an unexpected)",
    "mixed": r"unsupported operand|can only concatenate|not supported between",
}


def explain(error: BaseException) -> str:
    """Returns a short message for any exception, in the current language."""
    if isinstance(error, PlainError):
        return str(error)
    return by_message(error) or say("errors.other", text=_text(error))


def by_message(error: BaseException) -> str:
    """Returns the little that the exception alone shows to be true, or ""."""
    if isinstance(error, AttributeError) and error.name:
        from difflib import get_close_matches  # slow to import, and seldom needed

        if meant := get_close_matches(error.name, dir(error.obj), n=1, cutoff=0.75):
            return say("errors.near_name", name=error.name, meant=meant[0])
    for key, pattern in _PATTERNS.items():
        if found := re.search(pattern, _text(error)):
            return say(f"errors.{key}", **found.groupdict())
    return ""


def _text(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"[:200]
