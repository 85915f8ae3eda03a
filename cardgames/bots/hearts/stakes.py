"""What a card in Hearts can cost in the trick that it is played to."""

from enum import IntEnum
from typing import NamedTuple

from cardgames.bots.advice import Fact
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.masks import ABOVE_QUEEN, BELOW_QUEEN, HEARTS, QUEEN, suit_of
from cardgames.cards import Card


class Danger(IntEnum):
    NONE = 0
    UNSEEN = 1  # it takes points only if a player turns out to be void
    HEARTS = 2
    QUEEN_MAY_COME = 3
    QUEEN = 4


class Stake(NamedTuple):
    """The `least` and the `most` points in the trick if the card takes it. Safer sorts first."""

    danger: Danger = Danger.NONE
    is_sure: bool = False
    least: int = 0
    most: int = 0

    def exceeds(self, other: "Stake") -> bool:
        """Checks if this is a danger that a child can see, and greater than the other's."""
        return self.danger > Danger.UNSEEN and self[:2] > other[:2]

    def facts(self) -> list[Fact]:
        """Says how many points are at stake, if any."""
        span = "exact" if self.least == self.most else "range"
        key = f"{'sure' if self.is_sure else 'maybe'}.{span}" if self.least else "worst"
        return [Fact(f"stake.{key}", least=self.least, most=self.most)] if self.most else []


def stake_of(memory: HeartsMemory, card: Card) -> Stake:
    if not memory.may_take(card):
        return Stake()
    bit, least = 1 << card.index, memory.points + card.points
    # The rules keep points out of the first trick, and the queen beats a lower spade.
    to_come = memory.still_to_play if memory.view.tricks else 0
    to_come &= HEARTS if bit & BELOW_QUEEN else HEARTS | QUEEN
    one_follows = not memory.top and memory.out & suit_of(card) and not to_come & suit_of(card)
    queens = bool(to_come & QUEEN)
    hearts = min((to_come & HEARTS).bit_count(), len(memory.after_me) - bool(one_follows) - queens)
    thrown = [memory.may_hold[seat] & to_come for seat in memory.lacking(card)]
    if least >= 13:
        danger = Danger.QUEEN
    elif queens and (bit & ABOVE_QUEEN or any(cards & QUEEN for cards in thrown)):
        danger = Danger.QUEEN_MAY_COME
    else:
        danger = Danger.HEARTS if least or any(thrown) else Danger(queens or hearts > 0)
    return Stake(
        danger, least > 0 and memory.surely_takes(card), least, least + hearts + 13 * queens
    )
