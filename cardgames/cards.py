"""Suits, ranks, cards and rows of cards."""

import reprlib
from collections.abc import Iterable
from enum import Enum
from functools import total_ordering
from typing import NoReturn, SupportsIndex, overload

from cardgames.language import Word, resolve, say
from cardgames.language.card_names import (
    RANK_CODES,
    SUIT_CODES,
    UnreadableCard,
    read_cards,
    read_part,
)


class Suit(Word, Enum):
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


@total_ordering
class Rank(Word, Enum):
    """Two to ace, ace high. `Rank("dame")` and `Rank(7)` are read too."""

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

    @classmethod
    def _missing_(cls, value: object) -> "Rank":
        if code := read_part(str(value), RANK_CODES):
            return cls(code)
        raise UnreadableCard("rank", str(value))

    def word(self, language: str, form: str = "name") -> str:
        """The forms are "name" (to), "one" (en toer) and "many" (toere)."""
        return say(f"cards.rank.{self.code}.{form}", language)

    def __lt__(self, other: "Rank") -> bool:
        return self.index < other.index if isinstance(other, Rank) else NotImplemented

    def __repr__(self) -> str:
        return f"Rank.{self.name}"


@total_ordering
class Card(Word):
    """A playing card. Each exists once. Cards compare by rank, then by suit."""

    __slots__ = ("code", "index", "rank", "suit")
    code: str
    index: int  # its place in `full_deck()`: 13 * suit + rank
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
    def of(rank: Rank, suit: Suit) -> "Card":
        return _BY_CODE[rank.code + suit.code]

    def name(self, language: str | None = None) -> str:
        language = resolve(language)
        suit, rank = self.suit.word(language), self.rank.word(language)
        return say("cards.card", language, suit=suit, rank=rank)

    def word(self, language: str, form: str = "name") -> str:
        return self.name(language)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (self.rank.index, self.index) < (other.rank.index, other.index)

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (self.code,)

    def __str__(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"Card({self.code!r})"

    def _repr_html_(self) -> str:
        return Cards([self])._repr_html_()


def _make_card(rank: Rank, suit: Suit) -> Card:
    card = object.__new__(Card)
    index = 13 * suit.index + rank.index
    for name, value in zip(Card.__slots__, (rank.code + suit.code, index, rank, suit), strict=True):
        object.__setattr__(card, name, value)
    return card


_BY_CODE = {rank.code + suit.code: _make_card(rank, suit) for suit in Suit for rank in Rank}

CardsLike = str | Card | Iterable[str | Card]


class Cards(tuple[Card, ...]):
    """An immutable row of cards, from a text or from any cards or names of cards."""

    __slots__ = ()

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

    def __contains__(self, card: object) -> bool:
        return tuple.__contains__(self, Card(card) if isinstance(card, str) else card)

    def index(self, card: Card | str, *bounds: SupportsIndex) -> int:
        return super().index(Card(card), *bounds)

    def count(self, card: Card | str) -> int:
        return super().count(Card(card))

    def __str__(self) -> str:
        return " ".join(card.code for card in self)

    def __repr__(self) -> str:
        return f"Cards({str(self)!r})"

    def _repr_html_(self) -> str:
        from cardgames.display.pictures import cards_html

        return cards_html(self)


def as_cards(cards: Iterable[Card]) -> Cards:
    """`Cards` without the reading and checking, for the engine's inner loops."""
    return tuple.__new__(Cards, cards)


_DECK = as_cards(_BY_CODE.values())


def full_deck() -> Cards:
    """All 52 cards: clubs, diamonds, hearts, spades, each from two to ace."""
    return _DECK
