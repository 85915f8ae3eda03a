"""The Hearts board, for tables, tasks, the example round and figures."""

from collections.abc import Iterable, Iterator, Sequence

from cardgames.cards import Card, Suit
from cardgames.rules.game import Event
from cardgames.rules.hearts import Chose, HeartsView, Played
from cardgames.rules.tricks import POINTS, SEATS, Deal, Trick, deck_order, taking_card
from cardgames.scenes.board import Beat, Board, Hands
from cardgames.scenes.nodes import group, pile
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import seat_key
from cardgames.scenes.types import Area, Node

AREAS: tuple[Area, ...] = ("south", "west", "north", "east")
# Black and red take turns, so that the suits are easy to tell apart.
_HAND_ORDER = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


def play_card(deal: Deal, card: Card) -> list[Event]:
    """Plays a card in a deal that is no part of a match, and returns the events that it makes."""
    played = Played(deal.turn, card)
    return [played, trick] if (trick := deal.play(card)) else [played]


class HeartsBoard(Board):
    def __init__(self, pen: Pen, position: HeartsView | Deal, hands: Hands) -> None:
        super().__init__(pen, hands, getattr(position, "seat", 0))
        self.leader, self.trick = position.leader or 0, list(position.trick)
        self.tricks, self.taken = list(position.tricks), list(position.taken)
        self.totals: Sequence[int] = getattr(position, "scores", ())
        self.turn = position.turn
        self.just_taken: Trick | None = None  # until the next card, or `calm`

    def ordered(self, cards: Iterable[Card]) -> list[Card]:
        return sorted(cards, key=deck_order)

    def calm(self) -> None:
        self.just_taken = None

    def follow(self, event: Event) -> Iterator[Beat]:
        self.calm()
        if isinstance(event, Chose):
            self._add(event.seat, [event.card] if event.card else [], -1)
        elif isinstance(event, Played):
            self._add(event.seat, [event.card], -1)
            self.leader = self.leader if self.trick else event.seat
            self.trick.append(event.card)
            self.turn = event.seat
            yield Beat("plays", event.seat, [event.card])
        elif isinstance(event, Trick):
            self.turn = event.taker
            yield Beat("takes", event.taker, [taking_card(event.cards)], event.points)
            self.trick, self.just_taken = [], event
            self.tricks.append(event)
            self.taken[event.taker] += event.points
            yield Beat("collects", event.taker, [taking_card(event.cards)], event.points)

    def _area(self, seat: int) -> Area:
        return AREAS[(seat - self.viewer) % len(SEATS)]

    def _played(self, *, lingers: bool) -> Iterator[tuple[int, Card, Node]]:
        """Yields the seat, card and node of each card on the table.

        With `lingers`, a trick that was just taken still counts, and its best card is crowned.
        """
        taken = self.just_taken if lingers else None
        leader, cards = (taken.leader, taken.cards) if taken else (self.leader, self.trick)
        for place, card in enumerate(cards):
            is_best = bool(taken) and card is taking_card(cards)
            yield (leader + place) % 4, card, self.pen.card(card, marks=[is_best and "taker"])

    def _trick(self, label: str, *, lingers: bool) -> list[Node]:
        pen = self.pen
        return [
            drawn
            | {"area": self._area(seat), "origin": seat_key(seat)}
            | {"label": pen.say(label, player=pen.player(seat), card=card)}
            for seat, card, drawn in self._played(lingers=lingers)
        ]

    def _sorted_hand(self, seat: int) -> tuple[list[Card] | None, int]:
        hand = sorted(self.hands.get(seat, ()), key=lambda card: _HAND_ORDER.index(card.suit))
        return hand if seat in self.hands else None, self.sizes[seat]

    def table(self, passing: Node | None = None) -> list[Node]:
        """Draws a whole match. A taken trick stops by its taker before it is put aside."""
        you, *others = map(self._table_seat, self.around())
        centre = passing or group(
            "trick", self._trick("plays", lingers=False), label=self.pen.say("trick")
        )
        return [
            group("compass", [*others, centre | {"area": "centre", "key": "middle"}]),
            group("row", [you, not passing and self._last_trick()]),
            self._own(*self._sorted_hand(self.viewer)),
        ]

    def _swept_to(self, seat: int) -> Trick | None:
        taken = self.just_taken
        return taken if taken and taken.taker == seat != self.viewer else None

    def _table_seat(self, seat: int) -> Node:
        pen, swept = self.pen, self._swept_to(seat)
        badges = [pen.say("points", count=self.taken[seat])]
        if any(self.totals):
            badges.append(pen.say("total_is", count=self.totals[seat]))
        has_fan = seat != self.viewer and (seat in self.hands or not swept)
        return pen.seat(
            seat,
            label=pen.name(seat),
            badges=badges,
            area=self._area(seat),
            marks=[seat == self.turn and "turn"],
            children=[
                pen.pile("fan", swept.cards, size="tiny") if swept else None,
                has_fan and self._held(seat, *self._sorted_hand(seat)),
            ],
        )

    def _last_trick(self) -> Node:
        pen, cards, caption = self.pen, (), self.pen.say("last_trick")
        if self.tricks and not self._swept_to((last := self.tricks[-1]).taker):
            caption = pen.say("last_trick_to", player=pen.player(last.taker))
            return pen.pile("fan", last.cards, size="tiny", slots=1, caption=caption, label=caption)
        return pile("fan", cards, size="tiny", slots=1, caption=caption, label=caption)

    def task(self, centre: Node | None = None, *, with_you: bool = True) -> list[Node]:
        """Draws a lesson's position: the table, then the hand. `with_you` adds the child's face."""
        if not centre:
            cards = self._trick("played", lingers=True)
            cards[:1] = [first | {"badge": self.pen.say("first")} for first in cards[:1]]
            centre = group("trick", cards)
        seats = [self._task_seat(seat) for seat in SEATS if with_you or seat != self.viewer]
        return [
            group("compass", [*seats, centre | {"area": "centre"}]),
            self._own(self.hands.get(self.viewer), self.sizes[self.viewer]),
        ]

    def _task_seat(self, seat: int) -> Node:
        # Point cards stay face up by whoever took them, and so does all of the last trick.
        won = [
            card
            for trick in self.tricks
            if trick.taker == seat and trick is not self.just_taken
            for card in trick.cards
            if POINTS[card] or trick is self.tricks[-1]
        ]
        return self.pen.seat(
            seat,
            area=self._area(seat),
            badges=[self.pen.say("points", count=self.taken[seat])] if self.taken[seat] else [],
            children=[self.beside(seat, won)] if won else [],
        )

    def beside(self, seat: int, cards: Iterable[Card]) -> Node:
        return self.pen.pile("fan", cards, size="tiny" if seat % 2 else "small")

    def in_a_row(self) -> list[Node]:
        """Draws the cards on the table in a row, each over its player's name."""
        played = self._played(lingers=True)
        return [drawn | {"caption": self.pen.name(seat)} for seat, _, drawn in played]

    def lines(self) -> list[Node]:
        seats = [
            self.pen.seat(
                seat,
                children=[self.pen.pile("fan", hand, size="small")],
                badges=[self.pen.say("points", count=self.taken[seat])],
                marks=[seat == self.turn and not self.just_taken and "turn"],
            )
            for seat, hand in self.hands.items()
        ]
        played = self.in_a_row()
        on_table = [pile("row", played, slots=len(SEATS), size="small")] if played else []
        return [*on_table, group("lines", seats)]

    def still(self) -> list[Node]:
        pen = self.pen
        seats = [pen.seat(s, children=[pen.pile("hand", hand)]) for s, hand in self.hands.items()]
        if not self.trick:
            return seats
        return [pen.pile("row", self.trick, caption=pen.say("on_table")), *seats]
