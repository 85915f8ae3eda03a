"""Asks any bot for a move, and turns a child's slips into short messages."""

from collections.abc import Callable
from typing import Any

from cardgames.cards import Card
from cardgames.language import say
from cardgames.rules.go_fish import GoFishView
from cardgames.rules.hearts import HeartsView

Bot = Callable[[Any], Any]


class BotError(ValueError):
    """A bot gave no legal move. The message names the bot and its slip."""


def ask_bot(bot: Bot, view: GoFishView | HeartsView, language: str | None = None) -> Any:
    name = getattr(bot, "__name__", "bot")
    try:
        move = bot(view)
        move = Card(move) if isinstance(move, str) else move
    except Exception as error:
        raise BotError(say("bots.slip.crashed", language, bot=name, error=str(error))) from error
    if move not in view.legal_moves:
        raise BotError(say("bots.slip.crashed", language, bot=name, error=repr(move)))
    return move
