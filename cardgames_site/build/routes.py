"""What the pages of today's link are told about the site: the possible steps, and the games."""

from itertools import chain
from typing import Any

from cardgames.rules.saving import GAMES
from cardgames.scenes.nodes import nodes
from cardgames.scenes.pen import Pen, local_art
from cardgames.scenes.types import Node
from cardgames.tables.house_rules import rule_inputs
from cardgames.tables.seating import Seating
from cardgames.tables.setup_screen import form
from cardgames.tasks.practice import ART, MENU
from cardgames_site.build.menu import LESSON_SECTIONS
from cardgames_site.language import say

Stop = dict[str, Any]


def stops(menu: dict[str, list[Stop]], language: str) -> dict[str, Stop]:
    """Returns all that a route can lead to, by its text in a link: a title, pictures and a kind."""
    found = {}
    for section, pages in menu.items():
        for page in pages:
            stop = {"title": page["title"], "art": page["art"] or "book", "kind": "page"}
            if section in LESSON_SECTIONS:
                stop |= {"kind": "lesson", "number": page.get("number")}
            elif page["name"] in GAMES:
                stop["kind"] = "game"
            elif page["name"].startswith("licence/"):
                stop |= {"kind": "licence", "art": "medal", "badge": page["art"]}
            elif page["name"] == "practice":
                stop |= {"kind": "practice", "art": "bulb"}
            found[page["name"]] = stop
    for topic in chain(*MENU.values()):
        name = say(f"practice.{'game' if topic in MENU else 'topic'}.{topic}", language)
        found[f"practice?topic={topic}"] = {
            "title": say("links.practise", language, topic=name),
            "topic": name,
            "art": local_art(ART[topic], language),
            "badge": "bulb",
            "kind": "practice",
        }
    return found


def game_form(name: str, language: str) -> dict[str, list[Node]]:
    """Returns the inputs of a game's set-up screen that a link can hold."""
    game = GAMES[name](seed=0)
    set_up = Pen(language, "table").scene("setup", "", form(game, Seating(), language, False))
    return {
        "table": [node for node in nodes(set_up) if node.get("name") in ("players", "level")],
        "rules": rule_inputs(game.rules, language),
    }
