"""Explains an argument without a name that stands after one with a name."""

import re
from inspect import signature

import cardgames
from cardgames import tasks
from cardgames_site.explainer.broken import CLOSERS, HIDDEN, Broken, Finding
from cardgames_site.explainer.wording import sentence

_PIECE = re.compile(
    rf"(?:(?P<called>\w*)(?P<opener>[(\[{{])|,)\s*"
    rf'(?:(?P<keyword>\w+)\s*=(?!=)|(?=(?P<value>[\w.]+|"{HIDDEN}*"|[\[(-])))?|[)\]}}]'
)


def value_missing(function: object, name: str) -> str | None:
    """Explains `GoFishRules(pairs)`, if `name` is an option of the function."""
    is_ours = str(getattr(function, "__module__", "")).startswith("cardgames.")
    if not is_ours or not callable(function):
        return None
    option = signature(function).parameters.get(name)
    if not option or option.default is option.empty:
        return None
    value = "True" if isinstance(option.default, bool) else "…"
    return sentence("value_missing", name=name, value=value)


def after_keyword(cell: Broken) -> Finding | None:
    if "positional argument follows" not in cell.error.msg:
        return None
    # For each open bracket: what is called, and the last keyword seen in it.
    calls = [["", ""]]
    for found in _PIECE.finditer(cell.code, *cell.statement):
        if found[0] in CLOSERS.values():
            calls.pop()
        elif found["opener"]:
            calls.append([found["called"], ""])
        called, keyword = calls[-1]
        if found["keyword"]:
            calls[-1][1] = found["keyword"]
        elif found["value"] and keyword:
            return _late_argument(cell, called, keyword, *found.span("value"))
    return None


def _late_argument(cell: Broken, called: str, keyword: str, start: int, end: int) -> Finding | None:
    late, line, after = cell.source[start:end], cell.line_at(start), cell.code[end:]
    if late.isidentifier() and re.match(r' *(==|:|["\d]|True|False)', after):
        return None  # a keyword with a wrong `=`, which a repair finds
    function = getattr(cardgames, called, None) or getattr(tasks, called, None)
    said = value_missing(function, late) if re.match(r"\s*[,)]", after) else None
    return Finding(line, said or sentence("keyword_last", keyword=keyword, code=late))
