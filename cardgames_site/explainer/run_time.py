"""Explains an error that arose while a cell ran. The first rule that has a sentence wins."""

import ast
from collections.abc import Callable, Iterable
from contextlib import suppress

from cardgames.language import PlainError
from cardgames.language.errors import by_message
from cardgames_site.explainer import attributes, calls, lookups, names, operators, stops, values
from cardgames_site.explainer.place import Place
from cardgames_site.explainer.wording import sentence

Rule = Callable[[Place], str | None]

_RULES: list[tuple[type[BaseException], Rule]] = [
    (PlainError, calls.wrapped_twice),
    (PlainError, calls.code_in_quotes),
    (PlainError, lambda place: str(place.error)),
    (NameError, calls.called_too_soon),
    (UnboundLocalError, names.no_value_yet),
    (NameError, names.unknown_name),
    (ImportError, names.failed_import),
    (AttributeError, attributes.explain),
    (TypeError, calls.not_callable),
    (TypeError, lookups.not_indexable),
    (TypeError, lookups.wrong_index),
    (TypeError, lookups.unchangeable),
    (Exception, lookups.unpacking),
    (TypeError, values.not_many),
    (TypeError, operators.mismatch),
    (TypeError, calls.wrong_arguments),
    (Exception, stops.explain),
    (Exception, lookups.missing),
    (ValueError, calls.unusable),
    (TypeError, calls.unusable),
]


def explain_at_run_time(error: BaseException, known: Iterable[str]) -> str:
    # Her objects can raise anything when they are looked at. The general sentence is then used.
    with suppress(Exception):
        if said := _from_the_code(error, known):
            return said
    if isinstance(error, PlainError):
        return str(error)
    return by_message(error) or sentence("other", error=type(error).__name__)


def _from_the_code(error: BaseException, known: Iterable[str]) -> str | None:
    if isinstance(error, MemoryError) or not (place := Place.of(error)):
        return None
    place.known = set(known)
    if isinstance(place.node, ast.Raise) and not isinstance(error, PlainError):
        return sentence("raised", code=place.code())
    for kind, rule in _RULES:
        if isinstance(error, kind) and (said := rule(place)):
            return said
    return None
