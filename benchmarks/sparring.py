"""Rule bots for Hearts in other styles than ours. `clever_bot` is never trained against them."""

from collections import Counter

from cardgames import Card, Suit
from cardgames.rules.hearts import HeartsView
from cardgames.rules.tricks import POINTS, QUEEN_OF_SPADES, points, taking_card


def _height(card: Card) -> int:
    return card.rank.index


def _follows(view: HeartsView) -> bool:
    return bool(view.trick) and view.legal_moves[0].suit is view.trick[0].suit


def ducker(view: HeartsView) -> Card:
    """Never takes a trick that it can dodge, and gives away points and high cards."""
    legal = view.legal_moves
    if _follows(view):
        under = [card for card in legal if _height(card) < _height(taking_card(view.trick))]
        return max(under, key=_height) if under else min(legal, key=lambda c: (POINTS[c], c.index))
    if view.trick or view.is_passing:
        return max(legal, key=lambda card: _height(card) + 3 * POINTS[card])
    return min(legal, key=lambda card: _height(card) + POINTS[card])


def voider(view: HeartsView) -> Card:
    """Empties its short suits, cashes high cards early, and spoils a moon in good time."""
    legal, lengths = view.legal_moves, Counter(card.suit for card in view.hand)
    if not _follows(view):
        if (view.trick or view.is_passing) and QUEEN_OF_SPADES in legal:
            return QUEEN_OF_SPADES
        suit = min((card.suit for card in legal), key=lambda s: (s is Suit.SPADES, lengths[s]))
        cards = [card for card in legal if card.suit is suit]
        is_lead = not view.trick and not view.is_passing
        is_risky = is_lead and (len(view.tricks) > 2 or suit in (Suit.SPADES, Suit.HEARTS))
        return cards[0] if is_risky else cards[-1]
    fears_moon = max(view.taken) == sum(view.taken) > max(4, view.taken[view.seat])
    is_clean = not points(view.trick) and (len(view.trick) == 3 or len(view.tricks) < 2)
    spoils = fears_moon and 0 < points(view.trick) < 13
    if (is_clean or spoils) and view.trick[0].suit is not Suit.SPADES:
        return legal[-1]
    return ducker(view)
