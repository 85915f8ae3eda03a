"""Builds sentences, cards, seats and scenes in one language."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack, cast

from cardgames.cards import Card, Rank
from cardgames.language import Cast, Player, capitalised, entry, say
from cardgames.language.speech import spoken
from cardgames.scenes.nodes import node, pile, tidy
from cardgames.scenes.taps import seat_key
from cardgames.scenes.types import Children, Node, Parts, PileStyle, Scene, SceneParts


def card_art(card: Card, corners: str) -> str:
    """The picture's name. `corners` is the language whose corner letters it has."""
    rank = card.rank.code
    is_plain = entry("cards.corner", corners).get(rank, rank) == rank
    return card.code if is_plain else f"{card.code}-{corners}"


def local_art(name: str, language: str) -> str:
    """Any picture's name, with the language's corner letters if it is a card's code."""
    return card_art(Card(name), language) if name.isupper() else name


@dataclass(frozen=True)
class Pen:
    """`topic` is the catalogue that it reads, and `you` the seat that is called "you".

    `corners` is the language whose corner letters the cards have, if not its own.
    """

    language: str
    topic: str
    you: int | None = None
    corners: str | None = None
    cast: Cast | None = None

    def say(self, key: str, /, **values: object) -> str:
        return say(f"{self.topic}.{key}", self.language, **values)

    def player(self, seat: int) -> Player:
        return Player(seat, self.you, self.cast)

    def animal(self, name: str) -> str:
        return say(f"cards.animal.{name}", self.language)

    def name(self, seat: int) -> str:
        return capitalised(self.player(seat).word(self.language))

    def corner(self, rank: Rank) -> str:
        """The number or letter in a card's corner."""
        letters = entry("cards.corner", self.corners or self.language) | {"T": "10"}
        return str(letters.get(rank.code, rank.code))

    def card(self, face: Card, /, **parts: Unpack[Parts]) -> Node:
        art = card_art(face, self.corners or self.language)
        usual = Parts(code=face.code, art=art, key=face.code, label=face.name(self.language))
        return node("card", **usual | parts)

    def pile(self, style: PileStyle, cards: Iterable[Card], /, **parts: Unpack[Parts]) -> Node:
        """Draws cards face up. An `origin` is put on each card, not on the pile."""
        origin = parts.pop("origin", "")
        return pile(style, [self.card(card, origin=origin) for card in cards], **parts)

    def seat(self, seat: int, /, **parts: Unpack[Parts]) -> Node:
        who = Parts(key=seat_key(seat), art=self.player(seat).animal, name=self.name(seat))
        return node("seat", **who | parts)

    def scene(self, name: str, say: str, board: Children, /, **parts: Unpack[SceneParts]) -> Scene:
        if (speech := spoken(say, self.language)) != say:
            parts.setdefault("speech", speech)
        return cast(Scene, tidy({"name": name, "say": say, "board": board, **parts}))
