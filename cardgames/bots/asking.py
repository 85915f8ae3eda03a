"""Asks any bot for a move, and turns a child's slips into short messages."""

import reprlib
from collections.abc import Callable
from typing import Any

from cardgames.cards import Card
from cardgames.language import PlainError, resolve, say, speaking
from cardgames.rules.go_fish import Ask, GoFishView
from cardgames.rules.hearts import HeartsView

Bot = Callable[[Any], Any]


class BotError(PlainError):
    """A bot gave no legal move. The message names the bot and its slip."""


def bot_name(bot: Bot) -> str:
    name = getattr(bot, "__name__", type(bot).__name__)
    return str(name).strip("<>")


def slip(kind: str, bot: Bot, language: str | None, **values: object) -> BotError:
    return BotError(say(f"bots.slip.{kind}", language, bot=bot_name(bot), **values))


def check_bot(bot: Bot, language: str | None = None) -> None:
    if not callable(bot):
        raise slip("not_a_function", bot, language, value=reprlib.repr(bot))


def ask_bot(bot: Bot, view: GoFishView | HeartsView, language: str | None = None) -> Any:
    """The bot's move, which is legal. Anything else raises `BotError`."""
    check_bot(bot, language)
    # Errors from reading a card's name must come in the same language as ours.
    with speaking(resolve(language)):
        try:
            move = bot(view)
        except Exception as error:
            raise _crash(bot, error) from error
        if move is None:
            raise slip("no_return", bot, language)
        if isinstance(move, list | tuple):
            raise slip("a_list", bot, language)
        if isinstance(view, HeartsView):
            return _legal_card(bot, view, move)
        return _legal_ask(bot, view, move)


def _legal_card(bot: Bot, view: HeartsView, move: object) -> Card:
    if not isinstance(move, Card | str):
        raise slip("not_a_card", bot, None, value=reprlib.repr(move))
    try:
        card = Card(move)
    except ValueError as error:
        raise slip("misspelt", bot, None, why=str(error)) from None
    if card not in view.legal_moves:
        raise slip("illegal_card" if card in view.hand else "card_not_held", bot, None, card=card)
    return card


def _legal_ask(bot: Bot, view: GoFishView, move: object) -> Ask:
    if not isinstance(move, Ask):
        raise slip("not_an_ask", bot, None, value=reprlib.repr(move))
    if move not in view.legal_moves:
        raise slip("illegal_ask", bot, None, value=repr(move))
    # The listed one, since Ask(1.0, "K") is equal to it but is refused.
    return view.legal_moves[view.legal_moves.index(move)]


def _crash(bot: Bot, error: Exception) -> BotError:
    code = getattr(bot, "__code__", None)
    line, trace = 0, error.__traceback__
    while trace:
        if trace.tb_frame.f_code is code:
            line = trace.tb_lineno
        trace = trace.tb_next
    if code and not line and isinstance(error, TypeError):
        return slip("parameters", bot, None)
    return slip("crashed_at" if line else "crashed", bot, None, line=line, why=_why(error))


def _why(error: Exception) -> str:
    if isinstance(error, UnboundLocalError):
        return say("bots.error.no_value_yet")
    if isinstance(error, NameError | AttributeError) and error.name:
        return say("bots.error.unknown_name", name=error.name)
    if isinstance(error, IndexError):
        return say("bots.error.short_list")
    if isinstance(error, ValueError) and str(error).endswith(("empty sequence", "is empty")):
        return say("bots.error.empty_list")
    if isinstance(error, PlainError):
        return str(error)
    return f"{type(error).__name__}: {error}"[:200]
