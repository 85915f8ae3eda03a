"""A bot's own randomness."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from cardgames.bots.masks import mask_of
from cardgames.rules.go_fish import GoFishView
from cardgames.rules.hearts import HeartsView

Dice = Callable[[], float]
Item = TypeVar("Item")


def dice_for(view: GoFishView | HeartsView) -> Dice:
    """Dice seeded by the view alone: they tell nothing of the deck, and a bot is repeatable."""
    return Random((len(view.history) << 3 | view.seat) << 52 | mask_of(view.hand)).random


def pick(items: Sequence[Item], dice: Dice) -> Item:
    return items[int(dice() * len(items))]
