"""Explains an error in a notebook's cell, in the current language. See docs/errors.md."""

from collections.abc import Iterable
from dataclasses import replace
from traceback import walk_tb
from typing import NamedTuple

from cardgames import BotError
from cardgames.language import errors
from cardgames.steps import Checked
from cardgames_site.explainer import syntax
from cardgames_site.explainer.run_time import explain_at_run_time


class Explanation(NamedTuple):
    """`text` has code in backticks. `line` is the one to mark in `file`, or 0."""

    text: str
    file: str = ""
    line: int = 0


def explain(error: BaseException, source: str = "", names: Iterable[str] = ()) -> Explanation:
    """Explains the error of the cell `source`, which may use the variables `names`."""
    if isinstance(error, SyntaxError) and (first := syntax.first_error(source)):
        line, text = syntax.diagnose(source, first)
        return Explanation(text, error.filename or "", line)
    if isinstance(error, BotError) and (cause := error.__cause__):
        said = explain(cause, source, names)
        text = str(error).replace(errors.explain(cause), said.text)
        return said._replace(text=text) if said.line else Explanation(text, *_where(error))
    return Explanation(explain_at_run_time(error, names), *_where(error))


def explained(value: object) -> object:
    """Returns a step's verdict with its crash explained in full, and any other value as it is."""
    if not isinstance(value, Checked) or not value.crash:
        return value
    return replace(value, fault=value.fault.replace(str(value.crash), explain(value.crash).text))


def _where(error: BaseException) -> tuple[str, int]:
    steps = walk_tb(error.__traceback__)
    own = [(f.f_code.co_filename, n) for f, n in steps if f.f_globals.get("__name__") == "__main__"]
    return own[-1] if own else ("", 0)
