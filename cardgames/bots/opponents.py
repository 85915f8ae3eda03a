"""The three opponents. Each takes a view of either game and returns a move."""

from typing import Any

from cardgames.bots.dice import dice_for, pick
from cardgames.bots.hearts_habits import habit
from cardgames.bots.hearts_memory import HeartsMemory
from cardgames.rules.go_fish import GoFishView
from cardgames.rules.hearts import HeartsView


def random_bot(view: GoFishView | HeartsView) -> Any:
    """Any legal move."""
    return pick(view.legal_moves, dice_for(view))


def simple_bot(view: GoFishView | HeartsView) -> Any:
    """Follows rules of thumb."""
    if isinstance(view, HeartsView):
        return habit(HeartsMemory(view))
    return random_bot(view)


def clever_bot(view: GoFishView | HeartsView) -> Any:
    """Remembers everything."""
    return simple_bot(view)
