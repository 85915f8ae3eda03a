"""The Go Fish board, for tables, tasks, the example round and figures."""

from collections.abc import Iterator, Sequence

from cardgames.cards import Card, Cards, Rank
from cardgames.rules.game import Event
from cardgames.rules.go_fish import Asked, Drew, GoFishView, LaidDown
from cardgames.scenes.board import Beat, Board, Hands
from cardgames.scenes.nodes import back, group, pile, text
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import seat_key
from cardgames.scenes.types import Node, Size

SEA = "sea"
WISH = "wish"


class GoFishBoard(Board):
    """Draws Go Fish. It starts rewound by `untold`: the latest events, not yet shown."""

    def __init__(
        self, pen: Pen, view: GoFishView, hands: Hands, untold: Sequence[Event] = ()
    ) -> None:
        super().__init__(pen, hands, view.seat)
        self.sets = [list(sets) for sets in view.sets]
        self.sea_size, self.turn, self.origin = view.sea_size, view.turn, SEA
        # The cards that everyone has just seen move, and the hand that they are now in.
        self.shown: Sequence[Card] = ()
        self.shown_in: int | None = None
        self.calm()
        for event in reversed(untold):
            self._move(event, -1)

    def calm(self) -> None:
        """Clears the speech bubbles, and the cards that were shown in the middle."""
        if self.shown:
            self.origin = self.shown[0].code
        self.shown, self.shown_in = (), None
        self.bubbles: dict[int, str] = {}
        self.wish: Rank | Card | None = None

    def _move(self, event: Event, way: int) -> None:
        """Moves an event's cards: forwards if `way` is 1, and back again if it is -1."""
        if isinstance(event, Asked):
            self._add(event.ask.player, event.cards, -way * len(event.cards))
            self._add(event.seat, event.cards, way * len(event.cards))
        elif isinstance(event, Drew):
            self.sea_size -= way * event.count
            self._add(event.seat, event.cards, way * event.count)
        elif isinstance(event, LaidDown):
            self._add(event.seat, event.cards, -way * len(event.cards))
            sets = self.sets[event.seat]
            sets[:] = [*sets, event.cards] if way > 0 else sets[:-1]

    def question(self, wanted: Rank | Card) -> str:
        return self.pen.say(f"question.{kind_of(wanted)}", wanted=wanted)

    def call(self) -> str:
        return self.pen.say("call" if self.sea_size else "no")

    def ask(self, seat: int, wanted: Rank | Card) -> None:
        self.turn, self.wish, self.bubbles = seat, wanted, {seat: self.question(wanted)}

    def follow(self, event: Event) -> Iterator[Beat]:
        assert isinstance(event, Asked | Drew | LaidDown)
        self.calm()
        if isinstance(event, Asked):
            self.ask(event.seat, event.ask.wanted)
            yield Beat("asks", event.seat)
            self.bubbles = {event.ask.player: self.pen.say("yes") if event.cards else self.call()}
            kind, origin = "gives" if event.cards else "calls", seat_key(event.ask.player)
        elif isinstance(event, Drew):
            self.turn = event.seat
            kind, origin = "lucky" if event.lucky else "draws", SEA
            if event.refill:
                kind = "refills"
        else:
            kind, origin = "lays", seat_key(event.seat)
        self._move(event, 1)
        if kind != "calls":
            self.origin = origin
        if kind in ("gives", "lucky", "lays"):
            self.shown, self.shown_in = event.cards, None if kind == "lays" else event.seat
        yield Beat(kind, event.seat, event.cards, getattr(event, "count", len(event.cards)))

    def _sea(self, most: int) -> Node:
        backs = [back(f"sea-{place}") for place in range(min(self.sea_size, most))]
        caption = self.pen.say("sea_size", count=self.sea_size)
        return pile("heap", backs, size="small", key=SEA, caption=caption)

    def wished(self, wanted: Rank | Card, size: Size = "") -> Node:
        """Draws a question as a picture, for a child who cannot read."""
        if isinstance(wanted, Card):
            return self.pen.card(wanted, key=f"{WISH}-{wanted}", badge="?")
        corner, label = self.pen.corner(wanted), self.question(wanted)
        return text(f"{corner}?", "card", size=size, key=WISH, label=label)

    def _left(self, seat: int) -> tuple[list[Card] | None, int]:
        """Returns a hand and its size, less any of its cards that are now shown in the middle."""
        hand = [card for card in self.hands.get(seat, ()) if card not in self.shown]
        count = self.sizes[seat]
        if seat == self.shown_in:
            count -= len(self.shown)
        return hand if seat in self.hands else None, count

    def table(self, choosing: Node | None = None, beside_you: Node | None = None) -> list[Node]:
        """Draws a whole game. Cards that change hands stop in the middle on their way."""
        you, *others = map(self._table_seat, self.around())
        middle = choosing or (self.wished(self.wish) if self.wish else pile("row", [], slots=1))
        if self.shown:
            middle = self.pen.pile("fan", self.shown, origin=self.origin)
        return [
            group("seats", others),
            group("middle", [self._sea(12), middle]),
            group("row", [you, beside_you]),
            self._own(*self._left(self.viewer)),
        ]

    def _table_seat(self, seat: int) -> Node:
        pen, sets = self.pen, [cards for cards in self.sets[seat] if cards != self.shown]
        laid = bool(sets) and pile(
            "fan",
            [pen.card(cards[-1], marks=["set"], label=None) for cards in sets],
            size="tiny",
            caption=len(self.hands) > 1 and pen.say("laid"),
            label=pen.say("has_laid", ranks=[cards[0].rank for cards in sets]),
        )
        drawn = pen.seat(
            seat,
            label=pen.name(seat),
            badges=[pen.say("points", count=len(sets))],
            marks=[seat == self.turn and "turn"],
            bubble=self.bubbles.get(seat),
            children=[seat != self.viewer and self._held(seat, *self._left(seat)), laid],
        )
        return drawn | {"area": "south"} if seat == self.viewer else drawn

    def task(self) -> list[Node]:
        """Draws a lesson's position, with less on it than a table has."""
        pen, (you, *others) = self.pen, self.around()
        backs = [back(f"sea-{place}") for place in range(min(self.sea_size, 12))]
        sea = pile("heap", backs, key=SEA, size="small", label=pen.say("sea"))
        laid = Cards(card for cards in self.sets[you] for card in cards)
        beside = pen.pile("fan", laid, size="small", slots=1)
        if self.wish and self.turn in self.bubbles:
            beside = self.wished(self.wish, "small")
        return [
            group("seats" if len(others) > 1 else "row", map(self.task_seat, others)),
            group("row", [pen.seat(you, bubble=self.bubbles.get(you)), sea, beside]),
            self._own(self.hands[you], self.sizes[you], slots=1),
        ]

    def task_seat(self, seat: int) -> Node:
        pen, bubble = self.pen, self.bubbles.get(seat)
        if seat in self.hands:
            hand = pen.pile("row", self.hands[seat], origin=self.origin)
        else:
            faces = [pen.card(c, origin=self.origin) for c in self.shown if seat == self.shown_in]
            backs = self._backs(seat, self.sizes[seat] - len(faces), self.origin)
            hand = pile("fan", backs + faces, size="tiny")
        if len(self.sizes) > 2:
            sets = [pen.pile("fan", cards, size="tiny") for cards in self.sets[seat]]
            return pen.seat(seat, bubble=bubble, children=[hand, *sets])
        # A lone opponent has room to speak sideways, so that the bubble hides no card.
        return group("column", [pen.seat(seat, bubble=bubble, area="north"), hand])

    def lines(self) -> list[Node]:
        pen, seats = self.pen, []
        for seat, hand in self.hands.items():
            tops = [pen.card(cards[0], marks=["set"]) for cards in self.sets[seat]]
            laid = pile("row", tops, size="tiny", caption=pen.say("sets", count=len(tops)))
            piles = [pen.pile("fan", hand, size="small"), laid if tops else None]
            bubble, is_in_turn = self.bubbles.get(seat), seat == self.turn
            seats.append(
                pen.seat(seat, children=piles, bubble=bubble, marks=[is_in_turn and "turn"])
            )
        return [group("lines", seats), self._sea(9)]

    def still(self) -> list[Node]:
        seats = []
        for seat, sets in enumerate(self.sets):
            hand = [self.pen.pile("hand", self.hands[seat])] if seat in self.hands else []
            if piles := hand + [self.pen.pile("fan", cards) for cards in sets]:
                seats.append(self.pen.seat(seat, children=piles))
        return [*seats, self._sea(9)]


def kind_of(wanted: Rank | Card) -> str:
    """Returns "card" or "rank", the last part of the key of a sentence about a question."""
    return "card" if isinstance(wanted, Card) else "rank"
