"""Asks any bot for a move, and explains in a sentence why it gave no legal one."""

import builtins
import reprlib
from collections.abc import Callable
from traceback import walk_tb
from typing import Any

from cardgames.cards import Card
from cardgames.language import PlainError, resolve, say, speaking
from cardgames.language.errors import in_brief
from cardgames.rules.go_fish import Ask, GoFishView
from cardgames.rules.hearts import HeartsView

Bot = Callable[[Any], Any]

# Each type's counterpart in the other game. A bot that asks for a field of the counterpart was
# written for that game.
_COUNTERPARTS: dict[type, tuple[type, str]] = {
    HeartsView: (GoFishView, "made_for_go_fish"),
    Card: (Ask, "made_for_go_fish"),
    GoFishView: (HeartsView, "made_for_hearts"),
}


class BotError(PlainError):
    """A bot gave no legal move. The message names the bot and the cause."""

    figure: object = None  # the position as cards, where no table shows it

    def _render_traceback_(self) -> list[str]:
        if self.figure and (display := getattr(builtins, "display", None)):
            display(self.figure)
        return super()._render_traceback_()


def bot_name(bot: Bot) -> str:
    name = getattr(bot, "__name__", type(bot).__name__)
    return str(name).strip("<>")


def _error(kind: str, bot: Bot, **values: object) -> BotError:
    return BotError(say(f"bots.error.{kind}", bot=bot_name(bot), **values))


def check_bot(bot: Bot) -> None:
    if not callable(bot):
        kind = "name_in_quotes" if isinstance(bot, str) and bot.isidentifier() else "not_a_function"
        raise _error(kind, bot, value=reprlib.repr(bot).strip("'"))


def ask_bot(bot: Bot, view: GoFishView | HeartsView, language: str | None = None) -> Any:
    """Returns the bot's move. Raises `BotError` unless it is legal."""
    # Errors from reading a card's name must come in the same language as ours.
    with speaking(resolve(language)):
        move = answer_of(bot, view)
        if isinstance(move, list | tuple):
            raise _error("a_list", bot)
        if isinstance(view, HeartsView):
            return _legal_card(bot, view, move)
        return _legal_ask(bot, view, move)


def answer_of(bot: Bot, *arguments: object) -> object:
    """Calls a child's function. Raises `BotError` if it crashes or returns nothing."""
    check_bot(bot)
    try:
        answer = bot(*arguments)
    except Exception as error:
        raise _crash(bot, error, len(arguments)) from error
    if answer is None:
        raise _error("no_return", bot)
    return answer


def _legal_card(bot: Bot, view: HeartsView, move: object) -> Card:
    if isinstance(move, Ask):
        raise _error("made_for_go_fish", bot)
    if not isinstance(move, Card | str):
        raise _error("not_a_card", bot, value=reprlib.repr(move))
    try:
        card = Card(move)
    except ValueError as error:
        raise _error("misspelt", bot, why=str(error)) from None
    if card not in view.legal_moves:
        raise _error("illegal_card" if card in view.hand else "card_not_held", bot, card=card)
    return card


def _legal_ask(bot: Bot, view: GoFishView, move: object) -> Ask:
    if not isinstance(move, Ask):
        raise _error("not_an_ask", bot, value=reprlib.repr(move))
    if move not in view.legal_moves:
        raise _error("illegal_ask", bot, value=repr(move))
    # The listed one, since Ask(1.0, "K") is equal to it but is refused.
    return view.legal_moves[view.legal_moves.index(move)]


def _crash(bot: Bot, error: Exception, argument_count: int) -> BotError:
    if isinstance(error, AttributeError):
        counterpart, kind = _COUNTERPARTS.get(type(error.obj), (None, ""))
        if counterpart and hasattr(counterpart, error.name or ""):
            return _error(kind, bot)
    code = getattr(bot, "__code__", None)
    file = code and code.co_filename
    lines = [line for at, line in walk_tb(error.__traceback__) if at.f_code.co_filename == file]
    if lines:
        return _error("crashed_at", bot, line=lines[-1], why=in_brief(error))
    if code and isinstance(error, TypeError):
        return _error("parameters", bot, count=argument_count)
    return _error("crashed", bot, why=in_brief(error))
