"""Who sits at a table, and how it is shown."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from cardgames.bots import Bot, clever_bot, random_bot, simple_bot
from cardgames.bots.animals import ANIMAL_SEAT, ANIMALS, CHILD_SEAT, Animal
from cardgames.language import LANGUAGES, Cast
from cardgames.rules.saving import AnyGame, field, unreadable

LEVELS: dict[str, Bot] = {"random": random_bot, "simple": simple_bot, "clever": clever_bot}
LEVEL_ART = {"random": "chick", "simple": "star", "clever": "cap"}


@dataclass(frozen=True)
class Visitor:
    """What the device knows: its `children`'s names by picture, and who of them is `playing`.

    `progress` has the stars and beaten animals of the child, by their names in storage.
    """

    progress: dict[str, int] = dataclasses.field(default_factory=dict)
    children: dict[str, str] = dataclasses.field(default_factory=dict)
    playing: Sequence[str] = ()

    def beaten(self, animal: Animal) -> int:
        """Returns 1 after a win, 2 after one with no help, and else 0."""
        return self.progress.get(f"beaten/{animal.game}/{animal.number}", 0)

    def note_win(self, animal: Animal, mark: int) -> None:
        self.progress[f"beaten/{animal.game}/{animal.number}"] = max(mark, self.beaten(animal))


@dataclass(frozen=True)
class Seating:
    """`people` are seats; the others get `own_bots` in turn, or else play at `level`.

    A level may be an animal of the ladder. `pictures` tells, by seat, which children share the
    table. `corners` is the language of the cards' corner letters; None follows the table's.
    """

    people: tuple[int, ...] = (0,)
    level: str = "simple"
    own_bots: tuple[Bot, ...] = ()
    open_hands: bool = False
    corners: str | None = None
    pictures: tuple[str, ...] = ()
    has_ladder: bool = False
    visitor: Visitor = dataclasses.field(default_factory=Visitor)

    @property
    def animal(self) -> Animal | None:
        return ANIMALS.get(self.level)

    @property
    def cast(self) -> Cast:
        names, playing, is_shared = self.visitor.children, self.visitor.playing, self.you is None
        seated = enumerate(self.pictures) if is_shared else zip(self.people, playing, strict=False)
        cast = {seat: (art, names[art]) for seat, art in seated if art in names}
        return cast | {ANIMAL_SEAT: (self.level, "")} if self.animal else cast

    def against(self, animal: Animal) -> "Seating":
        return replace(self, people=(CHILD_SEAT,), level=animal.name, open_hands=False)

    def without_animal(self) -> "Seating":
        return replace(self, level=Seating.level) if self.animal else self

    def suits(self, game: AnyGame) -> bool:
        """Checks the seats and the level. An animal plays only its own game."""
        if animal := self.animal:
            own = (animal.rules, animal.players, (CHILD_SEAT,))
            return own == (game.rules, game.players, self.people)
        return self.level in LEVELS and are_seats(self.people, game.players)

    @property
    def has_curtain(self) -> bool:
        return len(self.people) > 1 and not self.open_hands

    @property
    def you(self) -> int | None:
        """The seat that is called "you". Among several people, all go by their animals."""
        return self.people[0] if len(self.people) == 1 else None

    def among(self, players: int) -> "Seating":
        """Returns the seating without the seats that a table of `players` lacks."""
        people = tuple(seat for seat in self.people if seat < players)
        return replace(self, people=people or (0,)) if self.people else self

    def first_viewer(self, players: int) -> int:
        """The first person; or, with none, the first bot that is not one of the package's."""
        own = (seat for seat in range(players) if self.bot(seat) not in LEVELS.values())
        return self.people[0] if self.people else next(own, 0)

    def bot(self, seat: int) -> Bot:
        if not self.own_bots:
            return self.animal.bot_at(seat) if self.animal else LEVELS[self.level]
        bots_before = sum(other not in self.people for other in range(seat))
        return self.own_bots[bots_before % len(self.own_bots)]

    def data(self) -> dict[str, Any]:
        kept = {"level": self.level, "open_hands": self.open_hands, "corners": self.corners}
        pictures = {"pictures": self.pictures} if any(self.pictures) else {}
        return {"people": list(self.people)} | kept | pictures

    def from_data(self, data: dict[str, Any], game: AnyGame) -> "Seating":
        """The stored seating, with what this one has that is not stored."""
        stored = replace(
            self,
            people=tuple(field(data, "people", list)),
            level=field(data, "level", str),
            open_hands=field(data, "open_hands", bool),
            corners=data.get("corners"),
            pictures=tuple(map(str, data.get("pictures", ()))),
        )
        is_alike = bool(stored.people) == bool(self.people)
        if not (stored.suits(game) and is_alike and stored.corners in (None, *LANGUAGES)):
            raise unreadable("bad_field", name="table")
        return stored


def are_seats(people: object, players: int) -> bool:
    """Checks if `people` are distinct seats at a table of `players`."""
    return (
        isinstance(people, list | tuple | range)
        and all(type(seat) is int and 0 <= seat < players for seat in people)
        and len(set(people)) == len(people)
    )
