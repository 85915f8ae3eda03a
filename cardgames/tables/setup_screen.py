"""The screen for players and house rules, and the game that comes of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardgames.language import Player
from cardgames.rules.hearts import Hearts
from cardgames.rules.saving import AnyGame
from cardgames.scenes.nodes import button, group, node, picture
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Fields
from cardgames.scenes.types import Children, Node
from cardgames.tables.house_rules import changed_rules, read_rules, rule_inputs
from cardgames.tables.ladder_screen import to_ladder
from cardgames.tables.seating import LEVEL_ART, LEVELS, Seating

_PLAYER_COUNTS = (2, 3, 4, 5)


def new_game(like: AnyGame, fields: Fields, seed: int | None = None) -> AnyGame:
    """Deals a game like this one, with `fields` applied. A bad value raises `ValueError`."""
    set_up: dict[str, Any] = {"rules": read_rules(fields, like.rules), "seed": seed}
    if "players" in like.set_up:
        typed = fields.get("players", str(like.players))
        set_up["players"] = int(typed) if typed.isdecimal() else 0
    return type(like)(**set_up)


def read_seating(seating: Seating, fields: Fields, players: int) -> Seating:
    people = [seat for seat in range(players) if fields.get(f"person-{seat}")]
    level = fields.get("level", "")
    seating = replace(seating, level=level if level in LEVELS else seating.level)
    if not seating.people:
        return seating
    chosen = [fields.get(f"child-{seat}", "") if seat in people else "" for seat in range(players)]
    # A child who is chosen twice gets the first seat.
    pictures = tuple("" if art in chosen[:seat] else art for seat, art in enumerate(chosen))
    is_open = bool(fields.get("open_hands"))
    return replace(seating, people=tuple(people) or (0,), open_hands=is_open, pictures=pictures)


def player_count(counts: Sequence[int], chosen: str, language: str) -> Node:
    numbers = [node("option", value=count, label=count) for count in map(str, counts)]
    label = Pen(language, "table.setup").say("players")
    return node("choice", name="players", label=label, children=numbers, value=chosen)


def seat_conditions(counts: Sequence[int]) -> list[dict[str, list[str]]]:
    """For each seat, the `when` that shows a node only while so many play."""
    return [{"players": [str(n) for n in counts if n > seat]} for seat in range(max(counts))]


def form(game: AnyGame, seating: Seating, language: str, can_go_back: bool) -> Children:
    """Draws the set-up form. Its inputs send no taps, so they work while Python is loading."""
    say = Pen(language, "table.setup").say
    has_choice = "players" in game.set_up
    when: Sequence[Any] = seat_conditions(_PLAYER_COUNTS) if has_choice else [None] * game.players
    seats = range(len(when))
    levels = [node("option", value=n, label=say(f"levels.{n}"), art=LEVEL_ART[n]) for n in LEVELS]
    people = [each for seat in seats for each in _seat_inputs(seat, seating, language, when[seat])]
    rules, are_changed = rule_inputs(game.rules, language), bool(changed_rules(game.rules))
    panel = [
        has_choice and player_count(_PLAYER_COUNTS, str(game.players), language),
        not seating.own_bots
        and node("choice", name="level", label=say("level"), children=levels, value=seating.level),
        node("details", label=say("rules"), children=rules, open=are_changed),
        bool(seating.people)
        and node(
            "details", label=say("together"), children=[*people, open_hands(seating, language)]
        ),
    ]
    start = button(say("start"), "start", "primary", icon="play")
    return [
        group("row", [picture(Player(seat).animal, when=when[seat]) for seat in seats]),
        group("row", [start, *other_ways(game, language, can_go_back)]),
        group("panel", panel),
        seating.has_ladder and to_ladder(game.name, language),
    ]


def other_ways(game: AnyGame, language: str, can_go_back: bool) -> Children:
    say = Pen(language, "table.setup").say
    return [
        can_go_back and button(say("go_back"), "back", icon="back"),
        isinstance(game, Hearts) and button(say("classic"), "start:classic", art="book"),
    ]


def _seat_inputs(seat: int, seating: Seating, language: str, when: Any) -> Children:
    """Asks if a person has the seat, and then which of the device's children it is."""
    pen, visitor, animal = Pen(language, "table.setup"), seating.visitor, Player(seat).animal
    name, label = f"person-{seat}", pen.say("person", player=Player(seat))
    yield node("check", name=name, label=label, value=seat in seating.people, art=animal, when=when)
    if visitor.children:
        before = seating.pictures if any(seating.pictures) else visitor.playing
        chosen = next((art for art in before[seat : seat + 1] if art in visitor.children), animal)
        everyone = dict(sorted(visitor.children.items(), key=lambda child: child[1]))
        everyone[animal] = pen.name(seat)
        yield node(
            "choice",
            name=f"child-{seat}",
            label=pen.say("who"),
            value=chosen,
            children=[node("option", value=art, art=art, label=everyone[art]) for art in everyone],
            when={**(when or {}), name: ["1"]},
        )


def open_hands(seating: Seating, language: str, tap: str = "") -> Node:
    say = Pen(language, "table.setup").say
    label, line = say("open_hands"), say("open_hands_help")
    return node(
        "check", name="open_hands", label=label, value=seating.open_hands, help=line, tap=tap
    )
