"""The screen for players and house rules, and the game that comes of it."""

from dataclasses import replace

from cardgames.language import Player, say
from cardgames.rules.go_fish import GoFish
from cardgames.rules.hearts import Hearts
from cardgames.rules.saving import AnyGame
from cardgames.scenes.activity import Fields
from cardgames.scenes.nodes import Node, button, check, choice, details, group, option, picture
from cardgames.tables.house_rules import read_rules, rule_inputs
from cardgames.tables.seating import LEVELS, Seating

_LEVEL_ART = {"random": "chick", "simple": "star", "clever": "cap"}
_PLAYER_COUNTS = ("2", "3", "4", "5")


def new_game(like: AnyGame, fields: Fields, seed: int | None = None) -> AnyGame:
    """A game like this one, but for what `fields` changes. A bad value raises `ValueError`."""
    if isinstance(like, Hearts):
        return Hearts(read_rules(fields, like.rules), seed=seed)
    typed = fields.get("players", str(like.players))
    return GoFish(int(typed) if typed.isdecimal() else 0, read_rules(fields, like.rules), seed=seed)


def read_seating(seating: Seating, fields: Fields, players: int) -> Seating:
    people = [seat for seat in range(players) if fields.get(f"person-{seat}")]
    level = fields.get("level", "")
    return replace(
        seating,
        people=tuple(people) or (0,),
        level=level if level in LEVELS else seating.level,
        open_hands=bool(fields.get("open_hands")),
    )


def form(game: AnyGame, seating: Seating, language: str, can_go_back: bool) -> list[Node]:
    """Plain inputs, which answer at once also while Python is still loading."""

    def word(key: str, **values: object) -> str:
        return say(f"table.setup.{key}", language, **values)

    is_fish = isinstance(game, GoFish)
    seats = range(len(Player.ANIMALS) if is_fish else game.players)

    def when(seat: int) -> dict[str, list[str]] | None:
        return {"players": [n for n in _PLAYER_COUNTS if int(n) > seat]} if is_fish else None

    counts = [option(count, count) for count in _PLAYER_COUNTS]
    levels = [option(level, word(f"levels.{level}"), art=_LEVEL_ART[level]) for level in LEVELS]
    people = [
        check(
            f"person-{seat}",
            word("person", player=Player(seat)),
            seat in seating.people,
            art=Player(seat).animal,
            when=when(seat),
        )
        for seat in seats
    ]
    rules_are_changed = game.rules != type(game.rules)()
    panel = [
        choice("players", word("players"), counts, str(game.players)) if is_fish else None,
        None if seating.own_bots else choice("level", word("level"), levels, seating.level),
        details(word("rules"), rule_inputs(game.rules, language), open=rules_are_changed),
        details(word("together"), [*people, open_hands_input(seating, language)]),
    ]
    start = button(word("start"), "start", "primary", icon="play")
    back = button(word("go_back"), "back", icon="back") if can_go_back else None
    return [
        group("row", [picture(Player(s).animal, when=when(s)) for s in seats]),
        group("row", [start, back]),
        group("panel", panel),
    ]


def open_hands_input(seating: Seating, language: str, **parts: str) -> Node:
    label, line = (say(f"table.setup.{key}", language) for key in ("open_hands", "open_hands_help"))
    return check("open_hands", label, seating.open_hands, help=line, **parts)
