"""One deal of Hearts on masks, compiled. A property test holds it to the real rules."""

from typing import Any

import numpy as np

from cardgames.bots.hearts.features import COURT_CARDS, BySeat, Sight, points_in, suit_mask
from cardgames.bots.masks import ALL, HEARTS, POINT_CARDS, QUEEN, SPADES
from cardgames.rules.tricks import ALL_POINTS, QUEEN_OPENS
from training import compiled

TWO_OF_CLUBS = 1
DISCARDED, PLAYED = QUEEN_OPENS.index("discarded"), QUEEN_OPENS.index("played")
# What winning or losing the match is worth, in points.
MATCH_STAKE = 15

# A record of this type. `lacks` is the cards that a seat has shown that it does not hold.
Deal = Any
DEAL = np.dtype(
    [(name, np.int64, 4) for name in ("hands", "passed", "lacks", "taken", "room", "bold")]
    + [(name, np.int64) for name in ("direction", "queen_opens", "turn", "played")]
    + [(name, np.int64) for name in ("trick", "top", "taker")]
    + [(name, np.bool_) for name in ("queen_leads_freely", "is_passing", "points_open")],
    align=True,
)


@compiled
def start(deal: Deal) -> None:
    """Starts a deal in which only the hands, the room, the direction and the rules are set."""
    deal.is_passing = deal.direction != 0
    for seat in range(4):
        if not deal.is_passing and deal.hands[seat] & TWO_OF_CLUBS:
            deal.turn = seat


@compiled
def legal_cards(deal: Deal) -> int:
    hand: int = deal.hands[deal.turn]
    if deal.is_passing:
        return hand
    if not deal.played:
        return TWO_OF_CLUBS
    if deal.top:
        barred = POINT_CARDS if deal.played.bit_count() < 4 else 0
        return hand & suit_mask(deal.top) or hand & ~barred or hand
    barred = 0 if deal.points_open else HEARTS if deal.queen_leads_freely else POINT_CARDS
    return hand & ~barred or hand


@compiled
def play(deal: Deal, card: int) -> None:
    seat = deal.turn
    deal.hands[seat] ^= card
    if deal.is_passing:
        _pass(deal, card)
        return
    led = suit_mask(deal.top or card)
    if not card & led:
        deal.lacks[seat] |= led
    if card & POINT_CARDS:
        is_free = card == QUEEN and deal.queen_leads_freely
        is_early_lead = not (deal.top or deal.played & POINT_CARDS or is_free)
        if deal.played.bit_count() < 4 or is_early_lead:
            deal.lacks[seat] |= ALL & ~POINT_CARDS
        is_discarded = led != SPADES if deal.top else not is_free
        opens = deal.queen_opens == PLAYED or (deal.queen_opens == DISCARDED and is_discarded)
        deal.points_open |= card != QUEEN or opens
    if card & led and card > deal.top:
        deal.top, deal.taker = card, seat
        deal.bold[seat] += bool(card & COURT_CARDS)
    deal.trick |= card
    deal.played |= card
    deal.turn = (seat + 1) % 4
    if deal.trick.bit_count() == 4:
        deal.taken[deal.taker] += points_in(deal.trick)
        deal.turn, deal.trick, deal.top = deal.taker, 0, 0


@compiled
def _pass(deal: Deal, card: int) -> None:
    deal.passed[deal.turn] |= card
    if deal.passed[deal.turn].bit_count() == 3:
        deal.turn += 1
    if deal.turn == 4:
        deal.is_passing = False
        for seat in range(4):
            deal.hands[seat] |= deal.passed[(seat - deal.direction) % 4]
            if deal.hands[seat] & TWO_OF_CLUBS:
                deal.turn = seat


@compiled
def sight_of(deal: Deal, careful: bool) -> Sight:
    seat = deal.turn
    hand, passed, lacks = deal.hands[seat], deal.passed[seat], _from(seat, deal.lacks)
    out = ALL & ~hand & ~deal.played
    may_hold = (
        hand,
        out & ~lacks[1] & ~(0 if deal.direction == 1 else passed),
        out & ~lacks[2] & ~(0 if deal.direction == 2 else passed),
        out & ~lacks[3] & ~(0 if deal.direction == 3 else passed),
    )
    taker = (deal.taker - seat) % 4 if deal.top else 0
    received = 0 if deal.is_passing else deal.passed[(seat - deal.direction) % 4]
    return Sight(
        hand=hand,
        legal=legal_cards(deal),
        out=out,
        may_hold=may_hold,
        trick=deal.trick,
        top=deal.top,
        taker=taker,
        taken=_from(seat, deal.taken),
        room=_from(seat, deal.room),
        is_passing=deal.is_passing,
        direction=deal.direction,
        bold_plays=sum(_from(seat, deal.bold)[1:]),
        passed=passed,
        received=received,
        points_open=deal.points_open,
        queen_leads_freely=deal.queen_leads_freely,
        queen_opens=deal.queen_opens,
        careful=careful,
    )


@compiled
def _from(seat: int, values: Any) -> BySeat:
    return values[seat], values[(seat + 1) % 4], values[(seat + 2) % 4], values[(seat + 3) % 4]


@compiled
def is_decided(deal: Deal) -> bool:
    return sum(_from(0, deal.taken)) == ALL_POINTS


@compiled
def final_cost(deal: Deal, seat: int, careful: bool) -> float:
    """The seat's score less the others' mean. Unless it is careful, the match counts too."""
    is_moon = max(_from(0, deal.taken)) == ALL_POINTS
    own = total = own_room = 0
    least, most = 1 << 30, -(1 << 30)
    for each in range(4):
        score = ALL_POINTS - deal.taken[each] if is_moon else deal.taken[each]
        room = deal.room[each] - score
        total, least, most = total + score, min(least, room), max(most, room)
        if each == seat:
            own, own_room = score, room
    gap = (4 * own - total) / 3
    if careful:
        return gap / 2 if is_moon and not own else gap
    result = 0 if least > 0 else -1 if own_room == most else int(own_room <= 0)
    return gap + MATCH_STAKE * result
