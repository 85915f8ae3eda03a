"""What differs between a card played in Hearts and a better one, from what one seat knows."""

from collections.abc import Iterator

from cardgames.bots.advice import Fact
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.hearts.reasons import MOON_THREAT
from cardgames.bots.hearts.stakes import stake_of
from cardgames.bots.masks import ABOVE_QUEEN, BELOW_QUEEN, QUEEN, SPADES, above, cards_in, suit_of
from cardgames.cards import Card
from cardgames.language import Player

# A difference, and the cards that the seat could then take in one trick with points.
# With no cards, another seat could take all 26.
Contrast = tuple[Fact, int]


def contrasts(memory: HeartsMemory, played: Card, better: Card) -> Iterator[Contrast]:
    """Yields each difference that could cost points after `played`, the plainest first."""
    own, other = 1 << played.index, 1 << better.index
    stops_moon = memory.points + better.points and memory.surely_takes(better)
    if memory.threatens(MOON_THREAT) and stops_moon and not memory.may_take(played):
        yield Fact("allowed_moon", player=Player(memory.collector)), 0
    if other == QUEEN and not memory.may_take(better):
        yield Fact("kept_queen"), QUEEN
    if memory.may_take(played):
        yield from _in_this_trick(memory, played, better)
    if other & ABOVE_QUEEN and not own & ABOVE_QUEEN and memory.out & QUEEN:
        yield Fact("kept_catcher"), other | QUEEN
    if own & BELOW_QUEEN and not other & SPADES and (memory.out | memory.hand) & QUEEN:
        for high in cards_in(memory.hand & (QUEEN | ABOVE_QUEEN)):
            yield Fact("lost_guard", [high], high=high), 1 << high.index | QUEEN
    (lower, higher), (own_lower, own_higher) = memory.rivals(better), memory.rivals(played)
    if lower > own_lower and higher <= own_higher:
        if not stake_of(memory, better).most:
            yield Fact("kept_high"), other
        elif not memory.points + better.points and not memory.lacking(better):
            yield Fact("waited", suit=better.suit), other


def _in_this_trick(memory: HeartsMemory, played: Card, better: Card) -> Iterator[Contrast]:
    top, own, escapes = memory.top, 1 << played.index, not memory.may_take(better)
    is_under_queen = 1 << better.index & BELOW_QUEEN
    if own == QUEEN:
        yield Fact("own_queen"), QUEEN
    if own & ABOVE_QUEEN and memory.still_to_play & QUEEN and (escapes or is_under_queen):
        yield Fact("risked_queen"), own | QUEEN
    if escapes:
        yield Fact("over", [top], top=top) if top else Fact("not_lowest", suit=better.suit), own
    if memory.void & suit_of(played) and not top and not memory.lacking(better):
        player = Player(memory.lacking(played)[0])
        yield Fact("shown_void", player=player, suit=played.suit, other=better.suit), own
    if is_under_queen and not own & SPADES and memory.out & QUEEN:
        yield Fact("thrown_queen", suit=played.suit), own | QUEEN
    (lower, higher), (own_lower, own_higher) = memory.rivals(better), memory.rivals(played)
    if higher > own_higher and lower <= own_lower and memory.still_to_play & above(better):
        yield Fact("hard_to_beat", count=higher, suit=better.suit), own
