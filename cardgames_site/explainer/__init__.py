"""Explains an error in a notebook's cell, in the current language. See docs/errors.md."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from cardgames import BotError
from cardgames.language.errors import in_brief
from cardgames.steps import Checked
from cardgames_site.explainer import crash, syntax


class Explanation(NamedTuple):
    """`text` has code in backticks. `line` is the one to mark in `file`, or 0."""

    text: str
    file: str = ""
    line: int = 0


def explain(error: BaseException, source: str = "", names: Iterable[str] = ()) -> Explanation:
    """Explains the error of the cell `source`, which may use the variables `names`."""
    with warnings.catch_warnings(action="ignore"):  # trials compile the child's code again
        if isinstance(error, SyntaxError) and (found := syntax.explain(source, set(names))):
            return Explanation(found[1], error.filename or "", found[0])
        if isinstance(error, BotError) and (cause := error.__cause__):
            inner = Explanation(*crash.explain(cause, set(names)))
            if inner.line:
                return inner._replace(text=str(error).replace(in_brief(cause), inner.text))
        return Explanation(*crash.explain(error, set(names)))


def explained(value: object) -> object:
    """Returns a step's verdict with its crash explained in full, and any other value as it is."""
    if not isinstance(value, Checked) or not value.crash:
        return value
    return replace(value, fault=value.fault.replace(str(value.crash), explain(value.crash).text))
