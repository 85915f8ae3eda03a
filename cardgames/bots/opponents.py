"""The three opponents. Each takes a view of either game and returns a move."""

from typing import Any

from cardgames.bots.dice import dice_for, pick
from cardgames.bots.go_fish.memory import FishMemory
from cardgames.bots.go_fish.tactics import clever_ask, simple_ask
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.hearts.network import trained_network
from cardgames.bots.hearts.rules_of_thumb import simple_card
from cardgames.language import PlainError, say
from cardgames.rules.go_fish import GoFishView
from cardgames.rules.hearts import HeartsView


def require_turn(view: object, language: str | None = None) -> None:
    """Raises `PlainError` unless this is the view of the seat in turn."""
    if not isinstance(view, GoFishView | HeartsView):
        raise PlainError(say("coach.wrong.not_a_view", language))
    if view.turn is None:
        raise PlainError(say("rules.illegal.game_over", language))
    if view.turn != view.seat:
        raise PlainError(say("coach.wrong.not_in_turn", language, seat=view.seat, turn=view.turn))


def random_bot(view: GoFishView | HeartsView) -> Any:
    """Picks a legal move at random."""
    require_turn(view)
    return pick(view.legal_moves, dice_for(view))


def simple_bot(view: GoFishView | HeartsView) -> Any:
    """Follows rules of thumb."""
    require_turn(view)
    if isinstance(view, GoFishView):
        return simple_ask(view)
    return simple_card(HeartsMemory(view))


def clever_bot(view: GoFishView | HeartsView) -> Any:
    """Remembers all that it has seen. At Hearts it chooses by a network that has learnt."""
    require_turn(view)
    if isinstance(view, GoFishView):
        return clever_ask(FishMemory(view))
    return next(iter(trained_network().values(HeartsMemory(view).sight())))
