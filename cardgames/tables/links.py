"""Links that hold a game's rules, and perhaps its deal: `hearts/?game=hearts&limit=100`."""

from zlib import crc32

from cardgames.rules.saving import AnyGame
from cardgames.tables.house_rules import rule_texts
from cardgames.tables.setup_screen import new_game


def _query(game: AnyGame) -> str:
    usual = rule_texts(type(game.rules)())
    parts = {"game": game.name, "deal": str(game.seed)}
    if "players" in game.set_up:
        parts["players"] = str(game.players)
    parts |= {name: value for name, value in rule_texts(game.rules).items() if value != usual[name]}
    return "&".join(f"{name}={value}" for name, value in parts.items())


def _check(game: AnyGame) -> str:
    """A link that has lost a digit would otherwise give one child other cards, in silence."""
    return f"{crc32(_query(game).encode()) % 10_000:04}"


def same_deal_link(game: AnyGame) -> str | None:
    """None for a position that was set up by hand, which a seed cannot hold."""
    if game.set_up != new_game(game, {}).set_up:
        return None
    return f"{game.name}/?{_query(game)}&check={_check(game)}"


def linked_game(query: str, like: AnyGame) -> AnyGame | None:
    """The game in a page's query; None if it names none. A mangled link raises `ValueError`."""
    pairs = (part.partition("=") for part in query.removeprefix("?").split("&"))
    fields = {name: value for name, _, value in pairs}
    if not fields.keys() & {"game", "deal", "check", "players", *rule_texts(like.rules)}:
        return None
    if fields.get("game") != like.name:
        raise ValueError("The link is for another game.")
    seed = int(fields["deal"]) if "deal" in fields else None
    game = new_game(type(like)(), fields, seed)
    if (seed is not None or "check" in fields) and fields.get("check") != _check(game):
        raise ValueError("The link's check digits are wrong.")
    return game
