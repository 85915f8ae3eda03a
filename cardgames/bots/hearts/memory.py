"""All that one seat can work out about a deal of Hearts."""

from cardgames.bots.masks import ALL, POINT_CARDS, QUEEN, mask_of, suit_of
from cardgames.cards import Card
from cardgames.rules.hearts import HeartsView
from cardgames.rules.tricks import PASS_OFFSETS, SEATS, points, taking_card


class HeartsMemory:
    """What the seat knows, as masks.

    `out` is the cards in the other hands, `may_hold` those that each seat can have, and `void`
    the suits that another seat has shown to be out of.
    """

    def __init__(self, view: HeartsView) -> None:
        self.view = view
        self.hand = mask_of(view.hand)
        self.legal = mask_of(view.legal_moves)
        passed = mask_of(view.passed)
        self.out = ALL & ~self.hand & ~(passed if view.is_passing else 0)
        self.void = 0
        self.may_hold = [ALL] * 4
        self.sizes = [13] * 4
        self._recall_tricks()
        receiver = (view.seat + PASS_OFFSETS[view.direction]) % 4
        for seat in SEATS:
            self.may_hold[seat] &= self.out if seat == receiver else self.out & ~passed
        self.may_hold[view.seat] = self.hand
        self.top: Card | None = taking_card(view.trick) if view.trick else None
        self.points = points(view.trick)
        self.after_me = [(view.seat + step) % 4 for step in range(1, 4 - len(view.trick))]

    def _recall_tricks(self) -> None:
        view = self.view
        tricks = [(trick.leader, trick.cards) for trick in view.tricks]
        if view.leader is not None:
            tricks.append((view.leader, view.trick))
        hearts_played = queen_played = False
        for number, (leader, cards) in enumerate(tricks):
            for place, card in enumerate(cards):
                seat, bit = (leader + place) % 4, 1 << card.index
                self.out &= ~bit
                self.sizes[seat] -= 1
                if not bit & suit_of(cards[0]):
                    self.may_hold[seat] &= ~suit_of(cards[0])
                    self.void |= suit_of(cards[0]) if seat != view.seat else 0
                if not bit & POINT_CARDS:
                    continue
                # Only a hand of point cards may play one in the first trick, or lead one early.
                early = place == 0 and not (hearts_played or queen_played)
                free = bit == QUEEN and view.rules.queen_leads_freely
                if number == 0 or (early and not free):
                    self.may_hold[seat] &= POINT_CARDS
                hearts_played |= bit != QUEEN
                queen_played |= bit == QUEEN

    @property
    def taker(self) -> int | None:
        """The seat whose card is the highest on the table."""
        if self.top is None or self.view.leader is None:
            return None
        return (self.view.leader + self.view.trick.index(self.top)) % 4

    @property
    def collector(self) -> int | None:
        """The one seat that has taken all the points so far."""
        seats = [seat for seat in SEATS if self.view.taken[seat]]
        return seats[0] if len(seats) == 1 else None

    @property
    def may_shoot(self) -> bool:
        return sum(self.view.taken) == self.view.taken[self.view.seat]

    @property
    def still_to_play(self) -> int:
        """The cards that the seats after this one may hold."""
        cards = 0
        for seat in self.after_me:
            cards |= self.may_hold[seat]
        return cards
