"""Describes a position in Hearts, and a card in it, as small numbers for the network.

The trainer compiles this very file with numba, so it keeps to integers, tuples and plain
functions. Any change to a feature needs new weights: `make train`.
"""

from typing import NamedTuple

from cardgames.bots.masks import (
    ABOVE_QUEEN,
    BELOW_QUEEN,
    CLUBS,
    DIAMONDS,
    HEARTS,
    QUEEN,
    RANKS,
    SPADES,
    SUITS,
)

# How many features a position and a card have. Each is a number below `VALUES`.
POSITION_FEATURES, CARD_FEATURES, VALUES = 52, 10, 125
PASS, LEAD, FOLLOW, DISCARD = range(4)
# Who has points. In between are the three other seats, each as the only one.
NOBODY, ONLY_ME, SEVERAL = 0, 1, 5
# With this much room to the limit, no deal can end the match.
FAR = 27
COURT_CARDS = sum(RANKS[9:])

BySeat = tuple[int, int, int, int]


class Sight(NamedTuple):
    """What the seat in turn knows. Cards are masks, and seats count clockwise from its own.

    `out` is the cards that the others hold or are about to get, `top` the card that is taking
    the trick, and `room` how far each seat was from the limit before this deal. A `careful`
    seat expects the others to watch for the moon, and gains only half as much by one.
    """

    hand: int
    legal: int
    out: int
    may_hold: BySeat
    trick: int
    top: int
    taker: int
    taken: BySeat
    room: BySeat
    is_passing: bool
    direction: int
    bold_plays: int  # the court cards that others have led or gone over with
    passed: int
    received: int
    points_open: bool
    queen_leads_freely: bool
    queen_opens: int
    careful: bool


def position_features(sight: Sight) -> tuple[int, ...]:
    # Clubs and diamonds play alike, so the shorter goes first.
    swap = (sight.hand & CLUBS).bit_count() > (sight.hand & DIAMONDS).bit_count()
    shorter, longer = (DIAMONDS, CLUBS) if swap else (CLUBS, DIAMONDS)
    return (
        _suit_features(sight, shorter)
        + _suit_features(sight, longer)
        + _suit_features(sight, HEARTS)
        + _suit_features(sight, SPADES)
        + _match_features(sight)
        + _deal_features(sight, swap)
    )


def card_features(sight: Sight, card: int) -> tuple[int, ...]:
    """Cards that play alike, such as a seven and an eight in one hand, get the same features."""
    suit, action = suit_mask(card), action_of(sight)
    out, rest = sight.out & suit, sight.hand & suit ^ card
    lower, higher = out & card - 1, out & -card
    below, above = lower.bit_count(), higher.bit_count()
    own_below = (rest & _up_to_highest(lower)).bit_count()
    own_above = (rest & -(higher & -higher)).bit_count()
    kind = (card > CLUBS) + (card > DIAMONDS) + (card > HEARTS) + (card >= QUEEN) + (card > QUEEN)
    group = (card > DIAMONDS) + (card > HEARTS)
    use = action * 3 + group

    leads_trick = action == LEAD or (action == FOLLOW and card > sight.top)
    followers = 3 - sight.trick.bit_count() if leads_trick else 0
    to_come = voids = void_hands = 0
    for seat in range(1, followers + 1):
        to_come |= sight.may_hold[seat]
        if not sight.may_hold[seat] & suit:
            voids += 1
            void_hands |= sight.may_hold[seat]
    # 0 if it cannot take the trick, 1 if it surely does, and more with each card that beats it.
    takes = 1 + min((to_come & higher).bit_count(), 3) if leads_trick else 0
    queen_risk = 0
    if to_come & QUEEN:
        queen_risk = 1 if suit == SPADES else 2 + bool(void_hands & QUEEN)
    points = _band(points_in(sight.trick | card), (1, 2, 3, 13))
    collector = _collector_in_trick(sight, collector_of(sight))
    return (
        action * 6 + kind,
        use * 9 + min(below, 8),
        use * 7 + min(above, 6),
        use * 6 + min(rest.bit_count(), 5),
        (action * 3 + min(own_below, 2)) * 3 + min(own_above, 2),
        (min(takes, 3) * 5 + points) * 6 + collector,
        followers * 11 + min(below + above, 10),
        (takes * 3 + min(voids, 2)) * 4 + queen_risk,
        (min(_under_lowest(rest, out), 5) * 4 + min(_over_highest(rest, out), 3)) * 3 + group,
        (min(below, 5) * 6 + min(above, 5)) * 2 + leads_trick,
    )


def action_of(sight: Sight) -> int:
    if not sight.top:
        return PASS if sight.is_passing else LEAD
    return FOLLOW if sight.hand & suit_mask(sight.top) else DISCARD


def collector_of(sight: Sight) -> int:
    """Returns `NOBODY`, `SEVERAL`, or one more than the only seat that has points."""
    collector = NOBODY
    for seat in range(4):
        if sight.taken[seat]:
            collector = SEVERAL if collector else seat + 1
    return collector


def suit_mask(card: int) -> int:
    return CLUBS << (card.bit_length() - 1) // 13 * 13


def points_in(cards: int) -> int:
    return (cards & HEARTS).bit_count() + (13 if cards & QUEEN else 0)


def _deal_features(sight: Sight, swap: bool) -> tuple[int, ...]:
    """How far the deal has come, the queen, who has points, the hand's strength, and the pass."""
    hand, out = sight.hand, sight.out
    collector, total = collector_of(sight), sum(sight.taken)
    place, queen = sight.trick.bit_count(), _queen_place(sight)
    high_spades = (hand & ABOVE_QUEEN).bit_count()
    low_spades = min((hand & BELOW_QUEEN).bit_count(), 5)
    beatable = unsafe = 0
    for suit in SUITS:
        beatable += (hand & suit & _up_to_highest(out & suit)).bit_count()
        unsafe += (hand & suit & -(out & suit & -(out & suit))).bit_count()
    return (
        hand.bit_count() + 3 * sight.is_passing,
        action_of(sight) * 4 + place,
        queen * 4 + place,
        (min(queen, 2) * 3 + high_spades) * 6 + low_spades,
        total if collector != SEVERAL else 0,
        collector * 6 + _band(total, (3, 6, 13, 17, 21)),
        collector * 2 + sight.careful,
        _collector_in_trick(sight, collector) * 4 + place,
        min(sight.bold_plays, 5) * 5 + _band(hand.bit_count(), (7, 10, 12, 13)),
        beatable,
        unsafe,
        sight.direction * 3 + (1 + swap if sight.is_passing else 0),
        0 if sight.points_open else 1 + sight.queen_leads_freely * 3 + sight.queen_opens,
        1 + (sight.received & COURT_CARDS).bit_count() if sight.received else 0,
        (sight.passed & out & ABOVE_QUEEN).bit_count() * 4 + sight.direction,
        (sight.passed & out & HEARTS).bit_count() * 2 + bool(sight.passed & out & ~COURT_CARDS),
    )


def _suit_features(sight: Sight, suit: int) -> tuple[int, ...]:
    """The suit's lengths, how its three lowest and three highest cards stand, and who is void."""
    own, out = sight.hand & suit, sight.out & suit
    but_lowest, but_highest = own & own - 1, own & _up_to_highest(own) >> 1
    voids = 0
    for seat in range(1, 4):
        voids = voids * 2 + (out != 0 and not sight.may_hold[seat] & suit)
    return (
        min(own.bit_count(), 6) * 8 + _band(out.bit_count(), (1, 2, 3, 4, 5, 7, 9)),
        _under_lowest(own, out),
        _under_lowest(but_lowest, out),
        _under_lowest(but_lowest & but_lowest - 1, out),
        _over_highest(own, out),
        _over_highest(but_highest, out),
        _over_highest(but_highest & _up_to_highest(but_highest) >> 1, out),
        voids,
    )


def _match_features(sight: Sight) -> tuple[int, ...]:
    """Who is near the limit, who leads, and what a moon would decide. Zeros if nobody is near."""
    room, taken, collector = sight.room, sight.taken, collector_of(sight)
    if min(room) >= FAR:
        return 0, 0, 0, 0
    left = room[0] - taken[0], room[1] - taken[1], room[2] - taken[2], room[3] - taken[3]
    nearest, leading, bands = min(left[1:]), max(left[1:]), (1, 3, 6, 14, 18)
    lead = _band(left[0] - leading, (-25, -13, -6, -2, 0, 1, 3, 7, 14))
    shooter = 0 if collector in (NOBODY, SEVERAL) else collector - 1
    least = most = room[shooter]
    for seat in range(4):
        if seat != shooter:
            least, most = min(least, room[seat] - 26), max(most, room[seat] - 26)
    own = room[0] - 26 * (shooter != 0)
    after_moon = 0 if least > 0 else 1 if own == most else 2 + (own <= 0)
    taker = left[sight.taker]
    return (
        1 + _band(left[0], bands) * 6 + _band(nearest, bands),
        1 + lead * 4 + _band(min(left), (1, 5, 14)),
        1 + _band(taker, bands) * 2 + (taker == leading) if sight.top else 0,
        1 + after_moon * 2 + (shooter != 0) if collector != SEVERAL else 0,
    )


def _queen_place(sight: Sight) -> int:
    """0 if she is taken, 1 if held, 2 if out, 3 to 5 if known to be with a seat, 6 if played."""
    if not sight.out & QUEEN:
        return 1 if sight.hand & QUEEN else 6 if sight.trick & QUEEN else 0
    place = 0
    for seat in range(1, 4):
        if sight.may_hold[seat] & QUEEN:
            place = 2 if place else 2 + seat
    return place


def _collector_in_trick(sight: Sight, collector: int) -> int:
    """Sorts another seat that alone has points: taking this trick, yet to play, or beaten."""
    if collector in (NOBODY, ONLY_ME, SEVERAL):
        return collector
    if sight.top and sight.taker == collector - 1:
        return 2
    return 3 if collector - 1 < 4 - sight.trick.bit_count() else 4


def _under_lowest(own: int, out: int) -> int:
    return 1 + min((out & (own & -own) - 1).bit_count(), 6) if own else 0


def _over_highest(own: int, out: int) -> int:
    return 1 + min((out >> own.bit_length()).bit_count(), 5) if own else 0


def _up_to_highest(cards: int) -> int:
    return (1 << cards.bit_length()) - 1


def _band(value: int, bounds: tuple[int, ...]) -> int:
    """Counts the bounds that the value reaches."""
    band = 0
    for bound in bounds:
        band += value >= bound
    return band
