"""Puts code and values into the sentences of `python.toml`."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from types import ModuleType

from cardgames import Ask, Card, Cards, GoFishView, HeartsView, Rank, Suit
from cardgames.language import PlainError
from cardgames.language.card_names import RANK_CODES, SUIT_CODES, read_part
from cardgames.tasks.task import Task
from cardgames_site.language import say

_LONGEST_CODE = 90
# The first that fits.
_KINDS: dict[str, type | tuple[type, ...]] = {
    "none": type(None),
    "bool": bool,
    "number": int,
    "decimal": float,
    "text": str,
    "card": Card,
    "suit": Suit,
    "rank": Rank,
    "ask": Ask,
    "view": (HeartsView, GoFishView),
    "task": Task,
    "cards": Cards,
    "list": list,
    "tuple": (tuple, range),
    "dict": dict,
    "set": (set, frozenset),
    "module": ModuleType,
    "function": Callable,  # type: ignore[dict-item]
}
SEQUENCES = ("cards", "list", "tuple")
NUMBERS = ("number", "decimal")


def sentence(key: str, /, **values: object) -> str:
    """Returns a sentence, with each piece of code on one short line. A list is set as code."""
    return say(f"python.{key}", **{name: _fitted(value) for name, value in values.items()})


def _fitted(value: object) -> object:
    if isinstance(value, list):
        return ", ".join(f"`{each}`" for each in value)
    if not isinstance(value, str):
        return value
    text = " ".join(value.replace("`", "´").split())
    return text if len(text) <= _LONGEST_CODE else f"{text[:_LONGEST_CODE]} …"


def kind_of(value: object) -> str:
    """Returns the key of a value's kind, such as "card", or "other"."""
    return next((kind for kind, types in _KINDS.items() if isinstance(value, types)), "other")


def kind_named(type_name: str) -> str:
    """Returns the kind for a type's name, as Python's messages give it."""
    if "function" in type_name or "method" in type_name:
        return "function"
    for kind, types in _KINDS.items():
        if any(t.__name__ == type_name for t in (types if isinstance(types, tuple) else [types])):
            return kind
    return "other"


def in_words(kind: str) -> str:
    return say(f"python.kind.{kind}")


def nearest(name: str, known: Iterable[str], cutoff: float = 0.75) -> str:
    """Returns the known name that is most like `name` in any letter case, or "" if none is."""
    folded = {each.lower(): each for each in known if each != name and not each.startswith("_")}
    matches = get_close_matches(name.lower(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else ""


def names_cards(text: str) -> bool:
    """Checks if a text is the name of a suit, a rank or some cards."""
    try:
        return bool(read_part(text, RANK_CODES + SUIT_CODES) or Cards(text))
    except PlainError:
        return False
