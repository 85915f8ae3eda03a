"""Reads a task's arguments as a teacher types them, or says what to write instead."""

import re
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import MISSING, Field
from functools import partial
from itertools import islice
from typing import Any

from cardgames.cards import Card, Cards, Rank, Suit, full_deck
from cardgames.language import PlainError, say
from cardgames.language.card_names import RANK_CODES, SUIT_CODES, read_part
from cardgames.rules.game import check_dealt_once
from cardgames.rules.go_fish import Ask
from cardgames.rules.saving import LONGEST_TEXT
from cardgames.rules.tricks import SEATS

_WORD = re.compile(r"(?!(?:og|och|and)\b)(?<![^\s,;])[^\s,;]+")


def require(condition: object, fault: str, **values: object) -> None:
    """Raises a `PlainError` with the sentence `authoring.<fault>` unless the condition holds."""
    if not condition:
        raise PlainError(say(f"authoring.{fault}", **values))


def as_list(typed: object) -> object:
    """Returns a set or a generator as a list, cut just past a full deck, and all else as it is."""
    if isinstance(typed, set | frozenset):
        return sorted(typed, key=str)
    return list(islice(typed, len(full_deck()) + 1)) if isinstance(typed, Iterator) else typed


def _only(kind: Any, typed: Any, is_usable: bool = True) -> Any:
    """Returns `typed` if it is a `kind`, usable and not too long. Raises `TypeError` if not."""
    if not (isinstance(typed, kind) and is_usable):
        raise TypeError
    longest = LONGEST_TEXT if isinstance(typed, str) else len(full_deck())
    require(not isinstance(typed, Sequence) or len(typed) <= longest, "too_long", most=LONGEST_TEXT)
    return typed


def _each(read: Callable[[Any], Any], typed: object) -> tuple[Any, ...]:
    """Reads the items of a list, or the words of a text."""
    items = _WORD.findall(_only(str, typed)) if isinstance(typed, str) else typed
    return tuple(map(read, _only(list | tuple, items)))


def _listed(typed: object) -> object:
    return typed if isinstance(typed, list | tuple) else [typed]


def _cards(typed: object) -> Cards:
    parts = _each(partial(_only, str | Card | Cards), _listed(typed))
    return Cards(card for part in parts for card in Cards(part))


def _number(allowed: range, typed: object) -> int:
    number = int(typed) if isinstance(typed, str) and re.fullmatch(r"\d{1,3}", typed) else typed
    return int(_only(int, number, type(number) is int and number in allowed))


def _trait(typed: object) -> Suit | Rank:
    if isinstance(typed, Suit | Rank):
        return typed
    # Ranks first: alone, "D" is the queen's letter on a Swedish card.
    if isinstance(typed, str) and (code := read_part(_only(str, typed), RANK_CODES + SUIT_CODES)):
        return Rank(code) if code in RANK_CODES else Suit(code)
    return Rank(RANK_CODES[_number(range(2, 15), typed) - 2])


def _ask(typed: object) -> Ask:
    ask = _only(Ask, typed)
    return Ask(_number(range(5), ask.player), _only(Rank, ask.wanted))


def _one_for_each_seat(typed: object) -> object:
    numbers = _each(partial(_number, range(1000)), typed)
    return _only(tuple, numbers, len(numbers) == len(SEATS))


# An argument that is not here is cards.
_READERS: dict[str, Callable[[Any], object]] = {
    "hands": lambda typed: _each(_cards, _only(list | tuple, typed)),
    "than": lambda typed: Card(_only(str | Card, typed)),
    "like": _trait,
    "rank": lambda typed: _only(Rank, _trait(typed)),
    "heard": lambda typed: _each(_ask, _listed(typed)),
    "asks": partial(_number, range(1, 4)),
    "deal": partial(_number, range(1, 5)),
    "leader": partial(_number, SEATS),
    "taker": partial(_number, SEATS[1:]),
    **dict.fromkeys(["piles", "order"], partial(_each, _trait)),
    **dict.fromkeys(["scores", "taken"], _one_for_each_seat),
    **dict.fromkeys(["ask", "praise", "goal"], partial(_only, str)),
    **dict.fromkeys(
        ["pairs", "until_done", "points_open", "for_you", "highest", "says_where"],
        partial(_only, bool),
    ),
}


def _read(field: Field[Any], typed: object) -> object:
    name, value = field.name, field.default if typed is None else typed
    try:
        return None if value is None else _READERS.get(name, _cards)(value)
    except TypeError:
        key = "missing" if value is MISSING else "wrong"
        fault = say(f"authoring.{key}", name=name, value=reprlib.repr(value))
        raise PlainError(f"{fault} {say(f'authoring.write.{name}')}") from None


def read_arguments(
    fields: Sequence[Field[Any]], values: Sequence[object], named: Mapping[str, object]
) -> dict[str, object]:
    """Returns the value of each of a task's fields, from the arguments that it was given."""
    places = [field.name for field in fields if not field.kw_only]
    names = [*places, *(field.name for field in fields if field.kw_only)]
    if len(places) == 1 < len(values):
        values = [values]  # such as Ladder("7D", "2S")
    require(len(values) <= len(places), "too_many")
    typed = dict(zip(places, values, strict=False))
    for name in named:
        require(name not in ("done", "language", "title", "site"), "of_the_lesson", name=name)
        require(name in names, "unknown_name", name=name[:30], names=[f"`{n}`" for n in names])
        require(name not in typed, "given_twice", name=name)
    read = {field.name: _read(field, {**typed, **named}.get(field.name)) for field in fields}
    check_dealt_once(value for value in read.values() if isinstance(value, Cards))
    return read
