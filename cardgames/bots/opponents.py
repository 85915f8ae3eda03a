"""The three opponents. Each takes a view of either game and returns a move."""

from typing import Any

from cardgames.bots.dice import dice_for, pick
from cardgames.bots.go_fish.memory import FishMemory
from cardgames.bots.go_fish.tactics import clever_ask, simple_ask
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.hearts.rules_of_thumb import habit
from cardgames.bots.hearts.search import best_card
from cardgames.rules.go_fish import GoFishView
from cardgames.rules.hearts import HeartsView


def random_bot(view: GoFishView | HeartsView) -> Any:
    """Any legal move."""
    return pick(view.legal_moves, dice_for(view))


def simple_bot(view: GoFishView | HeartsView) -> Any:
    """Follows rules of thumb."""
    if isinstance(view, HeartsView):
        return habit(HeartsMemory(view))
    return simple_ask(view)


def clever_bot(view: GoFishView | HeartsView) -> Any:
    """Remembers everything. At Hearts it also plays the deal out in its head."""
    if isinstance(view, HeartsView):
        return best_card(HeartsMemory(view))
    return clever_ask(FishMemory(view))
