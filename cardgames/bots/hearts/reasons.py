"""What can truly be said for and against a card in Hearts, from what one seat knows."""

from collections.abc import Iterator

from cardgames.bots.advice import Fact
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.hearts.rules_of_thumb import PLENTY
from cardgames.bots.masks import (
    ABOVE_QUEEN,
    BELOW_QUEEN,
    HEARTS,
    POINT_CARDS,
    QUEEN,
    SPADES,
    above,
    below,
    cards_in,
    highest,
    lowest,
    mask_of,
    suit_of,
)
from cardgames.cards import Card, Rank
from cardgames.language import Player
from cardgames.rules.tricks import POINTS, SEATS

SHORT = 3
# A player who alone has taken this many points is worth stopping.
MOON_THREAT = 6


def action(memory: HeartsMemory) -> str:
    """What the seat is about to do with a card."""
    if memory.view.is_passing:
        return "pass"
    if memory.top is None:
        return "lead"
    return "follow" if memory.legal & suit_of(memory.top) else "discard"


def reason_for(memory: HeartsMemory, card: Card) -> Fact | None:
    """The plainest thing to be said for a legal card, if there is any."""
    if len(memory.view.legal_moves) == 1:
        return Fact("hearts.only_card" if memory.sizes != [13] * 4 else "hearts.two_of_clubs")
    if not (memory.out | memory.hand) & POINT_CARDS and not memory.points:
        return Fact("hearts.no_points_left")
    reasons = {"pass": _to_pass, "lead": _to_lead, "follow": _to_follow, "discard": _to_discard}
    alike = Fact("hearts.all_alike", memory.view.legal_moves) if _are_alike(memory) else None
    return next(reasons[action(memory)](memory, card), alike)


def _are_alike(memory: HeartsMemory) -> bool:
    """Whether the legal cards are one run, with no card that is still in play between them."""
    low, high = lowest(memory.legal), highest(memory.legal)
    others = memory.out | memory.hand ^ memory.legal | mask_of(memory.view.trick)
    between = others & above(low) & below(high)
    return low.suit is high.suit and not between and not memory.legal & QUEEN


def _to_pass(memory: HeartsMemory, card: Card) -> Iterator[Fact]:
    bit = 1 << card.index
    if bit == QUEEN:
        yield Fact("hearts.pass_queen")
    if bit & ABOVE_QUEEN and not memory.hand & QUEEN:
        yield Fact("hearts.catches_queen")
    if card.rank >= Rank.TEN and not bit & BELOW_QUEEN:
        yield Fact("hearts.high_heart" if bit & HEARTS else "hearts.high_card")
    yield from _short_suit(memory, card)


def _to_lead(memory: HeartsMemory, card: Card) -> Iterator[Fact]:
    bit = 1 << card.index
    lower, higher = ((memory.out & side(card)).bit_count() for side in (below, above))
    if higher and not lower:
        yield Fact("hearts.lowest_left", suit=card.suit)
    if bit & BELOW_QUEEN and memory.out & QUEEN:
        yield Fact("hearts.under_queen")
    if higher > lower and bit != QUEEN:
        yield Fact("hearts.low_lead", suit=card.suit, count=higher)
    yield from _high_while_safe(memory, card)
    if memory.hand & suit_of(card) == bit != QUEEN and higher + lower:
        yield Fact("hearts.last_of_suit", suit=card.suit)


def _to_follow(memory: HeartsMemory, card: Card) -> Iterator[Fact]:
    top, view, bit = memory.top, memory.view, 1 << card.index
    assert top
    if bit & below(top):
        yield _ducking(memory, card, top)
        return
    in_trick, collector = memory.points + POINTS[card], memory.collector
    if collector is not None and collector != view.seat:
        is_threat = view.taken[collector] >= MOON_THREAT
        if is_threat and in_trick and _surely_takes(memory, card):
            yield Fact("hearts.stop_moon", [top], player=Player(collector))
    if bit == QUEEN:
        return
    choices = memory.legal & ~QUEEN
    if not choices & above(card):
        if not in_trick and not memory.after_me:
            yield Fact("hearts.free_trick", view.trick)
        if not in_trick and not view.tricks:
            yield Fact("hearts.first_trick")
        if not memory.legal & below(top) and not memory.still_to_play & above(top):
            yield Fact("hearts.takes_anyway", [top])
    if bit & BELOW_QUEEN and memory.still_to_play & QUEEN:
        yield Fact("hearts.under_queen")
    if not memory.legal & below(card) and memory.still_to_play & above(card):
        yield Fact("hearts.lowest_held", [top], top=top)
    if not in_trick:
        yield from _high_while_safe(memory, card)


def _ducking(memory: HeartsMemory, card: Card, top: Card) -> Fact:
    if 1 << card.index == QUEEN:
        return Fact("hearts.queen_under", [top], top=top)
    if memory.points:
        point_cards = cards_in(mask_of(memory.view.trick) & POINT_CARDS)
        return Fact("hearts.duck_points", [top, *point_cards], top=top, count=memory.points)
    if memory.legal & below(card) and not memory.legal & below(top) & above(card):
        return Fact("hearts.just_under", [top], top=top)
    return Fact("hearts.duck", [top], top=top)


def _to_discard(memory: HeartsMemory, card: Card) -> Iterator[Fact]:
    bit = 1 << card.index
    if bit == QUEEN:
        yield Fact("hearts.discard_queen")
    if bit & ABOVE_QUEEN and memory.out & QUEEN:
        yield Fact("hearts.catches_queen")
    if bit & HEARTS:
        yield Fact("hearts.discard_heart")
    if _is_high(memory, card):
        yield Fact("hearts.discard_high", suit=card.suit)
    yield from _short_suit(memory, card)


def _high_while_safe(memory: HeartsMemory, card: Card) -> Iterator[Fact]:
    suit = suit_of(card)
    is_plain = not suit & HEARTS and not (suit & SPADES and memory.out & QUEEN) and not POINTS[card]
    is_safe = (memory.out & suit).bit_count() >= PLENTY and not memory.void & suit
    if is_plain and is_safe and _is_high(memory, card):
        count = (memory.out & suit).bit_count()
        yield Fact("hearts.high_early", suit=card.suit, count=count)


def _short_suit(memory: HeartsMemory, card: Card) -> Iterator[Fact]:
    own = cards_in(memory.hand & suit_of(card))
    if len(own) <= min(SHORT, len(memory.view.hand) // 2) and memory.out & suit_of(card):
        yield Fact("hearts.short_suit", own, suit=card.suit, count=len(own))


def _is_high(memory: HeartsMemory, card: Card) -> bool:
    """Whether it beats most of what the others hold in its suit."""
    return (memory.out & below(card)).bit_count() > (memory.out & above(card)).bit_count()


def _surely_takes(memory: HeartsMemory, card: Card) -> bool:
    beats_table = memory.top is None or 1 << card.index & above(memory.top)
    return bool(beats_table) and not memory.still_to_play & above(card)


def moon_reason(memory: HeartsMemory, card: Card) -> Fact:
    """For a card that is chosen in order to take every point."""
    if memory.view.is_passing:
        return Fact("hearts.moon_hand")
    return Fact("hearts.moon_taker" if _surely_takes(memory, card) else "hearts.moon")


def warning_about(memory: HeartsMemory, card: Card) -> Fact | None:
    """The plainest thing that spoke against a card that was played."""
    view, bit, doing = memory.view, 1 << card.index, action(memory)
    if doing in ("pass", "discard"):
        return None
    if _surely_takes(memory, card) and (count := memory.points + POINTS[card]):
        return Fact("hearts.took_points", count=count)
    is_on_top = memory.top is None or bit & above(memory.top)
    if is_on_top and bit & ABOVE_QUEEN and memory.still_to_play & QUEEN:
        return Fact("hearts.risked_queen")
    if is_on_top and memory.out & POINT_CARDS:
        for trick in (trick for trick in view.tricks if trick.cards[0].suit is card.suit):
            for place in SEATS:
                seat = (trick.leader + place) % 4
                if seat in memory.after_me and trick.cards[place].suit is not card.suit:
                    return Fact("hearts.shown_void", player=Player(seat), suit=card.suit)
    return None
