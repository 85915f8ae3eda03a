"""The first lessons' board: a paper tray that shows the goal, and cards to tap into it."""

from cardgames.cards import Cards
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Node
from cardgames.tasks.task import Progress, Voice

_LARGE_IN_A_ROW = 3


def tray(*parts: Node | None, caption: str = "") -> Node:
    note = scenes.text(caption, "note") if caption else None
    return scenes.group("panel", [scenes.group("row", parts), note])


def spread(cards: Cards, gone: Progress, voice: Voice) -> Node:
    """One row, or two on a phone. A card that is `gone` leaves a gap, so that no other moves."""
    half = len(cards) if len(cards) <= _LARGE_IN_A_ROW else (len(cards) + 1) // 2
    places = [
        scenes.pile("row", [], slots=1) if card.code in gone else voice.card(card, tap=card.code)
        for card in cards
    ]
    size = "large" if half <= _LARGE_IN_A_ROW else ""
    rows = [scenes.pile("row", row, size=size) for row in (places[:half], places[half:]) if row]
    return scenes.group("row", rows)


def cheer(art: str = "party") -> Node:
    """Takes the cards' place when the task is solved, for a child who cannot read the praise."""
    return scenes.picture(art, size="large", marks=["won"])
