"""What each correction claims, worked out with plain cards and none of the coach's code."""

from cardgames import Card, Suit, full_deck

QUEEN = Card("QS")


class Known:
    """What the seat in turn can tell from its view."""

    def __init__(self, view):
        self.view, self.top = view, view.taking_card
        gone = {*view.hand, *view.trick, *(card for trick in view.tricks for card in trick.cards)}
        gone |= {*view.passed} if view.is_passing else set()
        self.unseen = [card for card in full_deck() if card not in gone]
        self.shown_void = {
            ((trick.leader + place) % 4, trick.cards[0].suit)
            for trick in view.tricks
            for place, card in enumerate(trick.cards)
            if card.suit is not trick.cards[0].suit
        }

    def lower(self, card):
        return sum(beats(card, other) for other in self.unseen)

    def higher(self, card):
        return sum(beats(other, card) for other in self.unseen)

    def escapes(self, card):
        """Checks if the card cannot take the trick that is being played."""
        if self.top:
            return not beats(card, self.top)
        return self.view.is_passing or self.lower(card) == 0 < self.higher(card)

    def is_safe_from_queen(self, card):
        return self.escapes(card) or beats(QUEEN, card)

    def has_void(self, card):
        return any(seat != self.view.seat and suit is card.suit for seat, suit in self.shown_void)

    def takes_points(self, card):
        points = any(each.points for each in (*self.view.trick, card))
        return points and not self.escapes(card)

    def one_has_all(self):
        taken = self.view.taken
        return 0 == taken[self.view.seat] < max(taken) == sum(taken)


def beats(card, other):
    return card.suit is other.suit and card.index > other.index


def holds_high_spade(k):
    return any(card is QUEEN or beats(card, QUEEN) for card in k.view.hand)


# Each contrast's warning and reason, as claims about choosing card `c` rather than `other`.
CLAIMS = {
    "allowed_moon": (
        lambda k, c, other: k.one_has_all() and k.escapes(c),
        lambda k, c, other: k.takes_points(c),
    ),
    "kept_queen": (
        lambda k, c, other: QUEEN in k.view.hand and c is not QUEEN,
        lambda k, c, other: c is QUEEN and k.escapes(c),
    ),
    "own_queen": (
        lambda k, c, other: c is QUEEN and not k.escapes(c),
        lambda k, c, other: c is not QUEEN,
    ),
    "risked_queen": (
        lambda k, c, other: beats(c, QUEEN) and QUEEN in k.unseen and not k.escapes(c),
        lambda k, c, other: k.is_safe_from_queen(c),
    ),
    "thrown_queen": (
        lambda k, c, other: c.suit is not Suit.SPADES and QUEEN in k.unseen and not k.escapes(c),
        lambda k, c, other: beats(QUEEN, c) and not k.top,
    ),
    "over": (
        lambda k, c, other: beats(c, k.top),
        lambda k, c, other: beats(k.top, c),
    ),
    "not_lowest": (
        lambda k, c, other: not k.escapes(c),
        lambda k, c, other: k.lower(c) == 0 < k.higher(c) and not k.top,
    ),
    "shown_void": (
        lambda k, c, other: k.has_void(c) and not k.escapes(c),
        lambda k, c, other: not k.has_void(c),
    ),
    "hard_to_beat": (
        lambda k, c, other: k.higher(c) < k.higher(other) and not k.escapes(c),
        lambda k, c, other: k.higher(c) > k.higher(other),
    ),
    "kept_catcher": (
        lambda k, c, other: beats(other, QUEEN) and QUEEN in k.unseen,
        lambda k, c, other: beats(c, QUEEN),
    ),
    "lost_guard": (
        lambda k, c, other: beats(QUEEN, c) and holds_high_spade(k),
        lambda k, c, other: beats(QUEEN, other) and c.suit is not Suit.SPADES,
    ),
    "kept_high": (
        lambda k, c, other: k.lower(other) > k.lower(c),
        lambda k, c, other: k.lower(c) > k.lower(other),
    ),
}
CLAIMS["waited"] = CLAIMS["kept_high"]


def differs(name, known, played, better):
    """Checks that the warning fits only the card played, and the reason only the better one."""
    warning, reason = CLAIMS[name]
    return (
        warning(known, played, better)
        and not warning(known, better, played)
        and reason(known, better, played)
        and not reason(known, played, better)
    )
