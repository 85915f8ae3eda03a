"""Says in the child's language what kind of error stopped a bot or a cell."""

import re

from cardgames.language import PlainError, say

# The first pattern that matches "KindError: message" gives the key, and its groups the values.
_PATTERNS = {
    "syntax": r"^(Syntax|Indentation|Tab)Error",
    "no_module": r"^ModuleNotFoundError: .*?'(?P<name>[\w.]+)'",
    "no_value_yet": r"^UnboundLocalError",
    "none": r"'NoneType'",
    "fixed": r"'(Cards|tuple|str)' object (does not|doesn't) support item|^FrozenInstanceError|"
    r"'(Cards|tuple)' .* '(append|insert|pop|remove|reverse|sort)'|cannot be changed",
    "unknown_name": r"^(Name|Attribute|Import)Error: .*?(name|attribute) '(?P<name>\w+)'",
    "empty_list": r"empty (sequence|list)|argument is empty",
    "short_list": r"^IndexError",
    "no_key": r"^KeyError",
    "not_in_list": r"not in (list|tuple)",
    "zero": r"^ZeroDivisionError",
    "recursion": r"^RecursionError",
    "memory": r"^(Memory|Overflow)Error",
    "not_callable": r"object is not callable",
    "not_called": r"'(function|method|builtin_function_or_method)'",
    "not_a_list": r"is not (a container or )?(iterable|subscriptable)|has no len",
    "whole_number": r"indices must be|interpreted as an integer",
    "not_a_number": r"invalid literal for int|convert string to float",
    "unpack": r"to unpack|cannot unpack",
    "arguments": r"(?P<name>\w+)(\.__\w+__)?\(\) (missing|takes|got )",
    "unordered": r"not supported between instances of '(\w+)' and '\1'",
    "mixed": r"unsupported operand|can only concatenate|not supported between|left operand",
}


def in_brief(error: BaseException) -> str:
    """Returns the little that an exception alone shows to be true, in the current language."""
    if isinstance(error, PlainError):
        return str(error)
    text = f"{type(error).__name__}: {error}"[:200]
    for key, pattern in _PATTERNS.items():
        if found := re.search(pattern, text):
            return say(f"errors.{key}", **found.groupdict())
    return say("errors.other")
