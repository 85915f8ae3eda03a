"""Links that hold a game's rules, and perhaps its deal: `hearts/?game=hearts&limit=100`."""

from dataclasses import replace
from zlib import crc32

from cardgames.rules.saving import AnyGame
from cardgames.tables.house_rules import changed_rules, rule_texts
from cardgames.tables.seating import Seating
from cardgames.tables.setup_screen import new_game


def _query(game: AnyGame, seating: Seating) -> str:
    """Writes a class link's query. Defaults are left out, so a new field breaks no old link."""
    parts = {"game": game.name, "deal": str(game.seed)}
    if "players" in game.set_up:
        parts["players"] = str(game.players)
    parts |= changed_rules(game.rules)
    if seating.people != Seating.people:
        parts["people"] = ".".join(map(str, seating.people))
    if seating.level != Seating.level:
        parts["level"] = seating.level
    return "&".join(f"{name}={value}" for name, value in parts.items())


def _check(game: AnyGame, seating: Seating) -> str:
    """Returns a checksum, so that a damaged link cannot deal other cards unnoticed."""
    return f"{crc32(_query(game, seating).encode()) % 10_000:04}"


def class_link(game: AnyGame, seating: Seating) -> str | None:
    """Returns the link to this deal, or None for a position set up by hand or custom bots."""
    if game.set_up != new_game(game, {}).set_up or seating.own_bots or not seating.people:
        return None
    return f"{game.name}/?{_query(game, seating)}&check={_check(game, seating)}"


def read_link(query: str, like: AnyGame, seating: Seating) -> tuple[AnyGame, Seating | None] | None:
    """Reads a query's game and a class link's seating. A damaged link raises `ValueError`."""
    pairs = (part.partition("=") for part in query.removeprefix("?").split("&"))
    fields = {name: value for name, _, value in pairs}
    if not fields.keys() & {"game", "deal", "check", "players", *rule_texts(like.rules)}:
        return None
    if fields.get("game") != like.name:
        raise ValueError("The link is for another game.")
    if not fields.keys() & {"deal", "check"}:
        return new_game(type(like)(), fields), None
    game = new_game(type(like)(), fields, int(fields.get("deal", "")))
    people = tuple(map(int, fields.get("people", "0").split(".")))
    level = fields.get("level", Seating.level)
    seating = replace(seating, people=people, level=level, open_hands=False)
    if not seating.suits(game) or fields.get("check") != _check(game, seating):
        raise ValueError("The link is damaged.")
    return game, seating
