"""`simple_bot` at Hearts: the rules of thumb that the guide teaches."""

from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.masks import ABOVE_QUEEN, BELOW_QUEEN, HEARTS, QUEEN, SPADES, highest, lowest
from cardgames.cards import Card

# With this many points and none for the others, a player looks like taking them all.
MOON_ALARM = 17


def simple_card(memory: HeartsMemory) -> Card:
    if memory.top and memory.threatens(MOON_ALARM):
        if memory.points and memory.beats_table(highest(memory.legal)):
            return highest(memory.legal)
        # High cards and hearts are kept, to stop the moon later.
        return min(memory.view.legal_moves, key=lambda card: (card.points, card.rank.index))
    if memory.action == "lead":
        return _lead(memory)
    if memory.action == "follow":
        return _follow(memory)
    return _most_dangerous(memory)


def _most_dangerous(memory: HeartsMemory) -> Card:
    def danger(card: Card) -> int:
        bit = 1 << card.index
        if bit == QUEEN:
            return 100
        if bit & ABOVE_QUEEN and memory.out & QUEEN:
            return 50 + card.rank.index
        if bit & BELOW_QUEEN and memory.out & QUEEN:
            return card.rank.index - 8
        return card.rank.index + (3 if bit & HEARTS else 0)

    return max(memory.view.legal_moves, key=danger)


def _lead(memory: HeartsMemory) -> Card:
    dangerous_spades = QUEEN | ABOVE_QUEEN if memory.out & QUEEN else QUEEN

    def risk(card: Card) -> float:
        bit = 1 << card.index
        lower, higher = memory.rivals(card)
        if bit == QUEEN or (bit & ABOVE_QUEEN and memory.out & QUEEN):
            return 3
        if not lower + higher:
            return 2
        # Short suits go first, and low spades stay as guards beside the dangerous ones.
        is_guard = bit & SPADES and memory.hand & dangerous_spades
        return lower / (lower + higher) + 0.08 * memory.held(card) + (0.4 if is_guard else 0)

    return min(memory.view.legal_moves, key=risk)


def _follow(memory: HeartsMemory) -> Card:
    legal, is_last = memory.legal, not memory.after_me
    under = legal & memory.under
    if under & QUEEN:
        return highest(QUEEN)
    if legal & BELOW_QUEEN and memory.out & QUEEN and not is_last and not memory.points:
        return highest(under & ABOVE_QUEEN or legal & BELOW_QUEEN)
    harmless = legal & ~QUEEN or legal
    all_follow = memory.all_should_follow(highest(legal)) and not legal & SPADES
    if not memory.points and (is_last or all_follow or not memory.view.tricks):
        return highest(harmless)
    if under:
        return highest(under)
    risks_queen = not is_last and legal & SPADES and memory.out & QUEEN
    takes_anyway = memory.surely_takes(lowest(harmless))
    return highest(harmless) if takes_anyway and not risks_queen else lowest(harmless)
