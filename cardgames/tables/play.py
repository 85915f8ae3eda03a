"""`play`, which sits a child down at a table."""

from collections.abc import Sequence
from dataclasses import replace

from cardgames.bots import Bot
from cardgames.language import PlainError, say
from cardgames.rules.saving import AnyGame
from cardgames.tables.seating import LEVELS, Seating, are_seats
from cardgames.tables.table import Table


def play(
    game: AnyGame,
    bots: Bot | Sequence[Bot] | None = None,
    *,
    setup: bool = False,
    people: Sequence[int] = (0,),
    open_hands: bool = False,
    language: str | None = None,
    ladder: bool = False,
) -> Table:
    """Returns a table that plays a copy of `game`. The copy is the table's `.game`.

    `people` are the seats that are not bots; with none, the child watches the bots play. `bots`
    is one bot for all the others, or one for each. With `setup`, the table starts at the screen
    for players and house rules. With `ladder`, it starts at the game's five animals.
    """
    if not isinstance(game, AnyGame):
        raise PlainError(say("table.wrong.game", language))
    if not are_seats(people, game.players):
        raise PlainError(say("table.wrong.people", language, highest=game.players - 1))
    seating = Seating(tuple(sorted(people)), open_hands=bool(open_hands) or not people)
    seating = replace(seating, has_ladder=ladder)
    if ladder and (bots is not None or not people):
        raise PlainError(say("table.wrong.ladder", language))
    if level := next((level for level, bot in LEVELS.items() if bot is bots), None):
        seating = replace(seating, level=level)
    elif callable(bots):
        seating = replace(seating, own_bots=(bots,))
    elif bots is not None:
        count = game.players - len(people)
        if not (isinstance(bots, list | tuple) and len(bots) == count and all(map(callable, bots))):
            raise PlainError(say("table.wrong.bots", language, count=count))
        seating = replace(seating, own_bots=tuple(bots))
    return Table(game.after(len(game.moves)), seating, setup or ladder, language)
