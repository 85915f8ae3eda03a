"""The screen where the child picks an animal to play against."""

from cardgames.bots.animals import LADDERS, Animal
from cardgames.language import say
from cardgames.scenes.nodes import button, group, picture
from cardgames.scenes.pen import Pen
from cardgames.scenes.types import Mark, Node
from cardgames.tables.seating import Visitor

# For an animal that is beaten, and for one that is beaten with no help.
SIGNS: dict[int, Mark] = {1: "right", 2: "taker"}


def fitting_animal(game: str, visitor: Visitor) -> Animal:
    """Returns the highest step that the child's wins or lessons lead to."""
    ladder = LADDERS[game]
    reached = [animal.number + 1 for animal in ladder if visitor.beaten(animal)]
    reached += [animal.number for animal in ladder if f"stars/{animal.lesson}" in visitor.progress]
    return ladder[: max(reached, default=1)][-1]


def to_ladder(game: str, language: str) -> Node:
    return button(say("table.ladder.choose", language), "setup", art=LADDERS[game][0].name)


def ladder_board(pen: Pen, offered: Animal, visitor: Visitor) -> list[Node]:
    """Draws the animal on offer, and the whole ladder to choose from."""

    def tile(animal: Animal) -> Node:
        mark = visitor.beaten(animal)
        return button(
            pen.say(f"ladder.tile.{mark}", name=pen.animal(animal.name)),
            f"setup:{animal.name}",
            "icon",
            key=animal.name,
            children=[picture(animal.name, size="small")],
            marks=[animal == offered and "lit", SIGNS.get(mark)],
        )

    start = button(pen.say("setup.start"), "start", "primary", icon="play")
    return [
        group("row", map(tile, LADDERS[offered.game])),
        picture(offered.name, size="large", key=f"{offered.name}-face", marks=["won"]),
        start,
    ]
