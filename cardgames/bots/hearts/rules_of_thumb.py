"""`simple_bot` at Hearts: the rules of thumb that the guide teaches, with no search."""

from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.masks import (
    ABOVE_QUEEN,
    BELOW_QUEEN,
    HEARTS,
    QUEEN,
    SPADES,
    above,
    below,
    cards_in,
    highest,
    lowest,
    suit_of,
)
from cardgames.cards import Card

# With this many points and none for the others, a player looks like taking them all.
MOON_ALARM = 17
# With this many of a suit in the other hands, all three are likely to follow.
PLENTY = 7


def simple_card(memory: HeartsMemory) -> Card:
    if memory.view.is_passing:
        return _most_dangerous(memory, memory.legal)
    if memory.top is None:
        return _lead(memory)
    if memory.legal & suit_of(memory.top):
        return moon_stopper(memory) or _follow(memory, memory.top)
    if _threatens(memory) and (spare := memory.legal & ~HEARTS):
        return _most_dangerous(memory, spare)  # A heart kept can stop the moon later.
    return _most_dangerous(memory, memory.legal)


def moon_stopper(memory: HeartsMemory) -> Card | None:
    """A card that takes a few points for certain, when another player is close to all 26."""
    if memory.top is None or not _threatens(memory) or not 0 < memory.points < 13:
        return None
    higher = memory.legal & above(memory.top) & ~QUEEN
    is_sure = higher and not memory.still_to_play & above(highest(higher))
    return highest(higher) if is_sure else None


def _threatens(memory: HeartsMemory) -> bool:
    """Whether the seat that is taking this trick has all the points, and many."""
    collector = memory.collector
    return (
        collector is not None
        and collector == memory.taker
        and memory.view.taken[collector] >= MOON_ALARM
    )


def _most_dangerous(memory: HeartsMemory, cards: int) -> Card:
    def danger(card: Card) -> int:
        bit = 1 << card.index
        if bit == QUEEN:
            return 100
        if bit & ABOVE_QUEEN and memory.out & QUEEN:
            return 50 + card.rank.index
        if bit & BELOW_QUEEN and memory.out & QUEEN:
            return card.rank.index - 8
        return card.rank.index + (3 if bit & HEARTS else 0)

    return max(cards_in(cards), key=danger)


def _lead(memory: HeartsMemory) -> Card:
    dangerous_spades = QUEEN | ABOVE_QUEEN if memory.out & QUEEN else QUEEN

    def risk(card: Card) -> float:
        bit = 1 << card.index
        lower, higher = ((memory.out & side(card)).bit_count() for side in (below, above))
        if bit == QUEEN or (bit & ABOVE_QUEEN and memory.out & QUEEN):
            return 3
        if not lower + higher:
            return 2
        # Short suits go first, and low spades stay as guards beside the dangerous ones.
        is_guard = bit & SPADES and memory.hand & dangerous_spades
        length = (memory.hand & suit_of(card)).bit_count()
        return lower / (lower + higher) + 0.08 * length + 0.4 * bool(is_guard)

    return min(cards_in(memory.legal), key=risk)


def _follow(memory: HeartsMemory, top: Card) -> Card:
    legal, is_last = memory.legal, not memory.after_me
    under = legal & below(top)
    if under & QUEEN:
        return highest(QUEEN)
    if legal & BELOW_QUEEN and memory.out & QUEEN and not is_last and not memory.points:
        return highest(under & ABOVE_QUEEN or legal & BELOW_QUEEN)
    harmless, suit = legal & ~QUEEN or legal, suit_of(top)
    all_follow = (memory.out & suit).bit_count() >= PLENTY and not suit & (memory.void | SPADES)
    if not memory.points and (is_last or all_follow or not memory.view.tricks):
        return highest(harmless)
    if under:
        return highest(under)
    if is_last or not memory.still_to_play & above(lowest(harmless)):
        risks_queen = not is_last and legal & SPADES and memory.out & QUEEN
        return lowest(harmless) if risks_queen else highest(harmless)
    return lowest(harmless)
