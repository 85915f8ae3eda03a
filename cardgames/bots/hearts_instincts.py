"""How the players in the search's imagined deals choose. Every card and set of cards is a mask.

A player sees only its own cards and `out`, the cards still in the other hands. `void` is the
suits that someone has shown to be out of.
"""

from cardgames.bots.masks import ABOVE_QUEEN, HEARTS, POINT_CARDS, QUEEN, SPADES, SUITS


def lead(legal: int, out: int, void: int) -> int:
    least, best = 99.0, 0
    for suit in SUITS:
        if own := legal & suit:
            card, others = own & -own, out & suit
            if not others:
                risk = 3.0
            else:
                risk = (others & card - 1).bit_count() / others.bit_count()
                if card == QUEEN or (card & ABOVE_QUEEN and others & QUEEN):
                    risk += 3
            if risk < least:
                least, best = risk, card
    return best


def follow(legal: int, out: int, void: int, suit: int, top: int, trick: int, to_come: int) -> int:
    under = legal & top - 1
    if under & QUEEN:
        return QUEEN
    legal &= ~QUEEN
    if not trick & POINT_CARDS and not to_come:
        return 1 << legal.bit_length() - 1
    if under:
        return 1 << under.bit_length() - 1
    return legal & -legal if to_come else 1 << legal.bit_length() - 1


def discard(legal: int, out: int) -> int:
    if legal & QUEEN:
        return QUEEN
    if legal & ABOVE_QUEEN and out & QUEEN:
        return 1 << legal.bit_length() - 1
    most, best = -99.0, 0
    for suit in SUITS:
        if own := legal & suit:
            card, others = 1 << own.bit_length() - 1, out & suit
            danger = (others & card - 1).bit_count() / (others.bit_count() or 1)
            danger += 0.2 if suit == HEARTS else -0.5 if suit == SPADES and out & QUEEN else 0
            if danger > most:
                most, best = danger, card
    return best


def moon_lead(legal: int, out: int) -> int:
    """The card with the fewest cards above it, hearts last."""
    fewest, best = 99, 0
    for suit in SUITS:
        if own := legal & suit:
            card = 1 << own.bit_length() - 1
            above = (out & suit & -card).bit_count() + (suit == HEARTS and out & suit > card) * 9
            if above < fewest:
                fewest, best = above, card
    return best


def moon_discard(legal: int, out: int) -> int:
    """The card with the most cards above it, point cards last."""
    most, best = -1, 0
    for suit in SUITS:
        if own := (legal & ~POINT_CARDS or legal) & suit:
            card = own & -own
            if (above := (out & suit & -card).bit_count()) > most:
                most, best = above, card
    return best
