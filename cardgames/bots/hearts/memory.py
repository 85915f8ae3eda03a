"""All that one seat can work out about a deal of Hearts."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from cardgames.bots.hearts.features import COURT_CARDS, FAR, BySeat, Sight
from cardgames.bots.masks import ALL, POINT_CARDS, QUEEN, above, below, mask_of, suit_of
from cardgames.cards import Card
from cardgames.rules.hearts import HeartsView
from cardgames.rules.tricks import PASS_OFFSETS, QUEEN_OPENS, SEATS, points, taking_card

# With this many of a suit in the other hands, all three are likely to follow.
PLENTY = 7


class HeartsMemory:
    """What the seat knows, as masks.

    `out` is the cards in the other hands, `may_hold` those that each seat can have, and `void`
    the suits that another seat has shown to be out of. `taker` has the `top` card of the trick,
    and `collector` has taken most points.
    """

    def __init__(self, view: HeartsView) -> None:
        self.view = view
        self.hand = mask_of(view.hand)
        self.legal = mask_of(view.legal_moves)
        passed = mask_of(view.passed)
        self.out = ALL & ~self.hand & ~(passed if view.is_passing else 0)
        self.void = self.bold_plays = 0
        self.may_hold = [ALL] * 4
        self.sizes = [13] * 4
        self._recall_tricks()
        receiver = (view.seat + PASS_OFFSETS[view.direction]) % 4
        for seat in SEATS:
            self.may_hold[seat] &= self.out if seat == receiver else self.out & ~passed
        self.may_hold[view.seat] = self.hand
        self.top: Card | None = taking_card(view.trick) if view.trick else None
        self.taker: int | None = None
        if self.top:
            self.taker = (view.seat - len(view.trick) + view.trick.index(self.top)) % 4
        self.under = below(self.top) if self.top else 0
        self.points = points(view.trick)
        self.after_me = [(view.seat + step) % 4 for step in range(1, 4 - len(view.trick))]
        self.still_to_play = reduce(or_, (self.may_hold[seat] for seat in self.after_me), 0)
        self.collector = view.taken.index(max(view.taken))
        self.may_shoot = sum(view.taken) == view.taken[view.seat]

    def _recall_tricks(self) -> None:
        view = self.view
        tricks = [(trick.leader, trick.cards) for trick in view.tricks]
        if view.leader is not None:
            tricks.append((view.leader, view.trick))
        hearts_played = queen_played = False
        for number, (leader, cards) in enumerate(tricks):
            top = 0
            for place, card in enumerate(cards):
                seat, bit = (leader + place) % 4, 1 << card.index
                self.out &= ~bit
                self.sizes[seat] -= 1
                if not bit & suit_of(cards[0]):
                    self.may_hold[seat] &= ~suit_of(cards[0])
                    if seat != view.seat:
                        self.void |= suit_of(cards[0])
                elif bit > top:
                    top = bit
                    self.bold_plays += bool(bit & COURT_CARDS) and seat != view.seat
                if not bit & POINT_CARDS:
                    continue
                # Only a hand of point cards may play one in the first trick, or lead one early.
                early = place == 0 and not (hearts_played or queen_played)
                free = bit == QUEEN and view.rules.queen_leads_freely
                if number == 0 or (early and not free):
                    self.may_hold[seat] &= POINT_CARDS
                hearts_played |= bit != QUEEN
                queen_played |= bit == QUEEN

    def sight(self, careful: bool = False) -> Sight:
        """Returns what the network is told. A `careful` seat plays each deal for itself."""
        view, rules, passed = self.view, self.view.rules, mask_of(self.view.passed)
        seat, step = view.seat, PASS_OFFSETS[view.direction]
        may_hold, on_their_way = list(self.may_hold), passed if view.is_passing else 0
        may_hold[(seat + step) % 4] |= on_their_way
        room = [FAR if careful else rules.limit - score for score in view.scores]
        return Sight(
            hand=self.hand,
            legal=self.legal,
            out=self.out | on_their_way,
            may_hold=_from(seat, may_hold),
            trick=mask_of(view.trick),
            top=1 << self.top.index if self.top else 0,
            taker=0 if self.taker is None else (self.taker - seat) % 4,
            taken=_from(seat, view.taken),
            room=_from(seat, room),
            is_passing=view.is_passing,
            direction=step,
            bold_plays=self.bold_plays,
            passed=passed,
            received=mask_of(view.received),
            points_open=view.points_open,
            queen_leads_freely=rules.queen_leads_freely,
            queen_opens=QUEEN_OPENS.index(rules.queen_opens),
            careful=careful,
        )

    @property
    def action(self) -> str:
        """What the seat is about to do with a card."""
        if self.top is None:
            return "pass" if self.view.is_passing else "lead"
        return "follow" if self.legal & suit_of(self.top) else "discard"

    def threatens(self, alarm: int) -> bool:
        """Checks if another seat has taken all the points so far, and at least `alarm`."""
        return not self.may_shoot and sum(self.view.taken) == max(self.view.taken) >= alarm

    def held(self, card: Card) -> int:
        """Counts the seat's cards of the same suit."""
        return (self.hand & suit_of(card)).bit_count()

    def rivals(self, card: Card) -> tuple[int, int]:
        """Counts the lower and the higher cards of its suit that the others hold."""
        return (self.out & below(card)).bit_count(), (self.out & above(card)).bit_count()

    def is_low(self, card: Card) -> bool:
        """Checks if most of what the others hold in its suit beats it."""
        lower, higher = self.rivals(card)
        return lower < higher

    def all_should_follow(self, card: Card) -> bool:
        return sum(self.rivals(card)) >= PLENTY and not self.void & suit_of(card)

    def lacking(self, card: Card) -> list[int]:
        """Returns the seats that have yet to play in this trick, and cannot hold its suit."""
        return [seat for seat in self.after_me if not self.may_hold[seat] & suit_of(card)]

    def beats_table(self, card: Card) -> bool:
        return self.top is None or bool(1 << card.index & above(self.top))

    def may_take(self, card: Card) -> bool:
        """Checks if the card can take this trick. A lead that only higher cards follow cannot."""
        lower, higher = self.rivals(card)
        if self.top is None:
            return not self.view.is_passing and (lower > 0 or higher == 0)
        return self.beats_table(card)

    def surely_takes(self, card: Card) -> bool:
        return self.beats_table(card) and not self.still_to_play & above(card)


def _from(seat: int, values: Sequence[int]) -> BySeat:
    return values[seat], values[seat - 3], values[seat - 2], values[seat - 1]
