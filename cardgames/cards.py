"""Suits, ranks, cards and rows of cards.

Each is equal to its names: `card == "spar dame"`. That makes `==` slow, and with it a list's `in`,
`index` and `remove`, so inner loops use `is`.
"""

import operator
import reprlib
from collections.abc import Callable, Iterable
from enum import Enum
from functools import partial
from typing import Any, NoReturn, SupportsIndex, overload

from cardgames.language import PlainError, Word, resolve, say
from cardgames.language.card_names import (
    RANK_CODES,
    SUIT_CODES,
    UnreadableCard,
    read_cards,
    read_part,
)


class _Named(Word):
    """A singleton that equals its names. Comparing it with a misspelt name raises an error."""

    __slots__ = ()
    code: str

    def __hash__(self) -> int:
        """Agrees with one of the names, so that a set of codes finds it."""
        return hash(self.code)

    @classmethod
    def _read(cls: Any, other: object) -> Any:
        """Returns the instance that a text or a number names, and None for any other value."""
        if type(other) in (str, int) and other != "":
            return cls(other)
        return None

    def __eq__(self, other: object) -> bool:
        if type(other) is int and type(self) is Rank:
            return self._height == other
        named = other if type(other) is type(self) else self._read(other)
        return NotImplemented if named is None else self is named


def _by_height(test: Callable[[int, int], bool]) -> Callable[[Any, object], bool]:
    def compare(self: Any, other: Any) -> bool:
        if type(other) is int and type(self) is Rank:
            return test(self._height, other)
        named = other if type(other) is type(self) else self._read(other)
        return NotImplemented if named is None else test(self._height, named._height)

    return compare


class _Ordered(_Named):
    __slots__ = ()
    __lt__ = _by_height(operator.lt)
    __le__ = _by_height(operator.le)
    __gt__ = _by_height(operator.gt)
    __ge__ = _by_height(operator.ge)


class Suit(_Named, Enum):
    """One of the four suits. `Suit("spar")` and `Suit("♠")` are read too."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    def __init__(self, code: str) -> None:
        self.code = code
        self.index = SUIT_CODES.index(code)
        self.symbol = "♣♦♥♠"[self.index]

    @classmethod
    def _missing_(cls, value: object) -> "Suit":
        if code := read_part(str(value), SUIT_CODES):
            return cls(code)
        raise UnreadableCard("suit", str(value))

    def word(self, language: str, form: str = "name") -> str:
        return say(f"cards.suit.{self.code}", language)

    def __repr__(self) -> str:
        return f"Suit.{self.name}"


class Rank(_Ordered, Enum):
    """Two to ace, ace high. `Rank("dame")` and `Rank(7)` are read too; as numbers, ace is 14."""

    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "T"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"

    def __init__(self, code: str) -> None:
        self.code = code
        self.index = RANK_CODES.index(code)
        self._height = self.index + 2

    def __hash__(self) -> int:
        return self._height  # a set of numbers is likelier than one of codes

    @classmethod
    def _missing_(cls, value: object) -> "Rank":
        if type(value) is int and 2 <= value <= 14:
            return cls(RANK_CODES[value - 2])
        if code := read_part(str(value), RANK_CODES):
            return cls(code)
        raise UnreadableCard("rank", str(value))

    def word(self, language: str, form: str = "name") -> str:
        """The forms are "name" (to), "one" (en toer) and "many" (toere)."""
        return say(f"cards.rank.{self.code}.{form}", language)

    def __repr__(self) -> str:
        return f"Rank.{self.name}"


class Card(_Ordered):
    """A playing card. There is one instance of each. Cards are ordered by rank, then by suit."""

    __slots__ = ("_height", "code", "index", "points", "rank", "suit")
    code: str
    index: int  # its place in `full_deck()`: 13 * suit + rank
    points: int  # in Hearts
    rank: Rank
    suit: Suit

    def __new__(cls, text: "str | Card") -> "Card":
        if isinstance(text, Card):
            return text
        if not isinstance(text, str):
            raise UnreadableCard("not_text", reprlib.repr(text))
        if text in _BY_CODE:
            return _BY_CODE[text]
        codes = read_cards(text)
        if len(codes) != 1:
            raise UnreadableCard("many" if codes else "empty", text)
        return _BY_CODE[codes[0]]

    @staticmethod
    def of(rank: Rank | str | int, suit: Suit | str) -> "Card":
        return _BY_CODE[Rank(rank).code + Suit(suit).code]  # type: ignore[arg-type]

    def name(self, language: str | None = None) -> str:
        language = resolve(language)
        suit, rank = self.suit.word(language), self.rank.word(language)
        return say("cards.card", language, suit=suit, rank=rank)

    def word(self, language: str, form: str = "name") -> str:
        return self.name(language)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    @classmethod
    def _read(cls, other: object) -> Any:
        if part := rank_or_suit(other):
            kind = "rank" if isinstance(part, Rank) else "suit"
            raise PlainError(say(f"cards.compared.{kind}"))
        return super()._read(other)

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (self.code,)

    def __str__(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"Card({self.code!r})"

    def _repr_html_(self) -> str:
        return Cards([self])._repr_html_()


def rank_or_suit(name: object) -> Rank | Suit | None:
    """Returns the rank or suit that `name` stands for, if any."""
    if isinstance(name, str) and (code := read_part(name, RANK_CODES + SUIT_CODES)):
        return Rank(code) if code in RANK_CODES else Suit(code)
    if type(name) is int:
        return Rank._missing_(name)
    return name if isinstance(name, Rank | Suit) else None


def _make_card(rank: Rank, suit: Suit) -> Card:
    code = rank.code + suit.code
    fields = {
        "_height": 4 * rank.index + suit.index,
        "code": code,
        "index": 13 * suit.index + rank.index,
        "points": 13 if code == "QS" else int(suit is Suit.HEARTS),
        "rank": rank,
        "suit": suit,
    }
    card = object.__new__(Card)
    for name, value in fields.items():
        object.__setattr__(card, name, value)
    return card


_BY_CODE = {rank.code + suit.code: _make_card(rank, suit) for suit in Suit for rank in Rank}

CardsLike = str | Card | Iterable[str | Card]


class Cards(tuple[Card, ...]):
    """An immutable row of cards, from a text or from any cards or names of cards.

    `in` and `count` also take a rank or a suit.
    """

    __slots__ = ()
    __hash__ = tuple.__hash__
    __ne__ = object.__ne__

    def __new__(cls, cards: CardsLike = ()) -> "Cards":
        if isinstance(cards, str):
            cards = read_cards(cards)
        elif not isinstance(cards, Iterable):
            cards = [cards]
        return super().__new__(cls, [Card(card) for card in cards])

    @overload
    def __getitem__(self, where: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, where: slice) -> "Cards": ...
    def __getitem__(self, where: SupportsIndex | slice) -> "Card | Cards":
        if isinstance(where, slice):
            return as_cards(tuple.__getitem__(self, where))
        return tuple.__getitem__(self, where)

    def __add__(self, other: CardsLike) -> "Cards":  # type: ignore[override]
        return as_cards((*self, *Cards(other)))

    def __eq__(self, other: object) -> bool:
        other = Cards(other) if isinstance(other, str) else other
        return tuple.__eq__(self, tuple(other) if isinstance(other, list) else other)

    def __contains__(self, wanted: object) -> bool:
        if type(wanted) is not Card:
            return self.count(wanted) > 0
        for card in self:  # noqa: SIM110 (a generator takes three times as long)
            if card is wanted:
                return True
        return False

    def index(self, card: Card | str, *bounds: SupportsIndex) -> int:
        return super().index(Card(card), *bounds)

    def count(self, card: object) -> int:
        wanted = rank_or_suit(card) or (Card(card) if isinstance(card, str) else card)
        return sum(wanted is each or wanted is each.rank or wanted is each.suit for each in self)

    def __str__(self) -> str:
        return " ".join(card.code for card in self)

    def __repr__(self) -> str:
        return f"Cards({str(self)!r})"

    def _repr_html_(self) -> str:
        from cardgames.scenes.figures import show

        return show(self)._repr_html_()


# `Cards` without the reading and checking, for the engine's inner loops.
as_cards: Callable[[Iterable[Card]], Cards] = partial(tuple.__new__, Cards)

_DECK = as_cards(_BY_CODE.values())


def full_deck() -> Cards:
    """Returns all 52 cards: clubs, diamonds, hearts, spades, each from two to ace."""
    return _DECK
