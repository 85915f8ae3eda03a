"""The base class of the two boards, which draw a game's position as the nodes of a scene."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgames.cards import Card, Cards
from cardgames.rules.game import Event
from cardgames.scenes.nodes import back, pile
from cardgames.scenes.pen import Pen
from cardgames.scenes.types import Node

# A hidden hand is only its size, so a board cannot show it by mistake.
Hands = Iterable[Sequence[Card] | int]


class Beat(NamedTuple):
    """One step of a game's animation: `seat` does `kind`, such as "plays", with `cards`.

    `amount` is the number of cards drawn or given, or the points in a trick.
    """

    kind: str
    seat: int
    cards: Sequence[Card] = ()
    amount: int = 0


class Board(ABC):
    """Keeps and draws a position as the `viewer` sees it. Callers add taps, marks and sentences."""

    def __init__(self, pen: Pen, hands: Hands, viewer: int) -> None:
        self.pen = replace(pen, topic="board")
        self.viewer = viewer
        self.turn: int | None = None
        self.origin = ""  # the key of the node that the newest cards came from
        self.show(hands)

    def show(self, hands: Hands) -> None:
        held = dict(enumerate(hands))
        self.sizes = [hand if isinstance(hand, int) else len(hand) for hand in held.values()]
        self.hands = {
            seat: self.ordered(hand) for seat, hand in held.items() if not isinstance(hand, int)
        }

    def ordered(self, cards: Iterable[Card]) -> list[Card]:
        return sorted(cards)

    @abstractmethod
    def follow(self, event: Event) -> Iterator[Beat]:
        """Applies an event to the board, and pauses at each step that should be drawn."""

    @abstractmethod
    def still(self) -> list[Node]:
        """Draws the position as a still figure."""

    @abstractmethod
    def lines(self) -> list[Node]:
        """Draws each open hand on a line of its own, for watching."""

    def skip(self, events: Iterable[Event]) -> None:
        """Applies events without drawing them."""
        for event in events:
            list(self.follow(event))

    def _add(self, seat: int, cards: Iterable[Card], count: int) -> None:
        """Puts cards in a hand, or with a negative count takes them out."""
        self.sizes[seat] += count
        if seat in self.hands:
            hand = {*self.hands[seat]}
            self.hands[seat] = self.ordered(hand.union(cards) if count > 0 else hand - {*cards})

    def around(self) -> list[int]:
        """Returns the seats clockwise, from the viewer's."""
        return [(self.viewer + step) % len(self.sizes) for step in range(len(self.sizes))]

    def _backs(self, seat: int, count: int, origin: str = "") -> list[Node]:
        return [back(f"back-{seat}-{place}", origin=origin) for place in range(count)]

    def _held(self, seat: int, cards: Sequence[Card] | None, count: int) -> Node:
        """Draws another player's hand as a fan at the seat."""
        label = self.pen.say("card_count", count=count)
        if not cards:
            backs = self._backs(seat, count, self.origin)
            return pile("fan", backs, size="tiny", marks=["closed"], label=label, slots=1)
        # A lone opponent has room to show the youngest every number.
        is_alone = len(self.sizes) == 2
        return self.pen.pile(
            "row" if is_alone and count <= 6 else "fan",
            cards,
            size="small" if is_alone else "tiny",
            label=label,
            origin=self.origin,
        )

    def _own(self, cards: Sequence[Card] | None, count: int, slots: int = 0) -> Node:
        label = self.pen.say("your_cards")
        if cards is None:
            return pile("hand", self._backs(self.viewer, count), label=label)
        return self.pen.pile("hand", Cards(cards), label=label, origin=self.origin, slots=slots)
