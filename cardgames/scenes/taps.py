"""Taps, which are written `verb` or `verb:subject`, such as `next`, `card:QS` and `seat:1`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardgames.cards import Card

Fields = Mapping[str, str]


@dataclass(frozen=True)
class Tap:
    """A tap on a node. `fields` holds what the scene's inputs contained at that moment."""

    verb: str
    subject: str = ""
    fields: Fields = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def read(cls, text: str, fields: Fields | None = None) -> "Tap":
        verb, _, subject = text.partition(":")
        return cls(verb, subject, fields or {})

    def __str__(self) -> str:
        return f"{self.verb}:{self.subject}" if self.subject else self.verb

    @property
    def key(self) -> str:
        """The key of the node that this tap is offered on, such as "QS" or "seat-1"."""
        return self.subject if self.verb == "card" else str(self).replace(":", "-")

    @property
    def card(self) -> Card:
        return Card(self.subject)

    @property
    def number(self) -> int:
        return int(self.subject)

    def handler(self, owner: object) -> Any:
        """Returns the owner's method for this verb, such as `on_next_deal`, or None."""
        return getattr(owner, f"on_{self.verb.replace('-', '_')}", None)


def card_taps(cards: Iterable[Card]) -> list[Tap]:
    return [Tap("card", card.code) for card in cards]


def seat_taps(seats: Iterable[int]) -> list[Tap]:
    return [Tap("seat", str(seat)) for seat in seats]


def seat_key(seat: int) -> str:
    return f"seat-{seat}"
