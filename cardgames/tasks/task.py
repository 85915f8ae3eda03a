"""What every kind of task shares."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from cardgames.cards import Card
from cardgames.language import Player, say
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children, Node

# The taps that have counted so far. A task is immutable, so this is all its state.
Progress = tuple[str, ...]
YOU = 0


@dataclass(frozen=True)
class Voice:
    """Sentences of the lessons' catalogue, and cards, in one language."""

    language: str

    def __call__(self, key: str, /, **values: object) -> str:
        return say(f"lessons.{key}", self.language, **values)

    def card(self, card: Card, **parts: Any) -> Node:
        return scenes.card(card, self.language, **parts)

    def cards(self, cards: Iterable[Card], tappable: bool = False) -> list[Node]:
        return [self.card(card, tap=tappable and card.code) for card in cards]

    def seat(self, number: int, tappable: bool = False, **parts: Any) -> Node:
        return scenes.seat(number, self.language, YOU, tap=tappable and seat_key(number), **parts)


@dataclass(frozen=True)
class Frame:
    """A moment on the way to the next scene. Without a sentence it keeps the task's."""

    board: Children
    pause: int
    sentence: str = ""


@dataclass(frozen=True)
class Outcome:
    """The answer to a tap. `lit` holds the cards, or keys of other nodes, that prove it."""

    progress: Progress
    sentence: str = ""
    is_mistake: bool = False
    lit: Sequence[str | Card] = ()
    badges: Mapping[Card, str] = field(default_factory=dict)
    bubbles: Mapping[int, str] = field(default_factory=dict)
    frames: Sequence[Frame] = ()


def mistake(progress: Progress, sentence: str, lit: Iterable[str | Card], **parts: Any) -> Outcome:
    return Outcome(progress, sentence, is_mistake=True, lit=tuple(lit), **parts)


def player(seat: int) -> Player:
    return Player(seat, YOU)


def seat_key(number: int) -> str:
    """A seat's key, which is also its tap."""
    return f"seat-{number}"


def is_seat(tap: str) -> bool:
    return tap.startswith("seat-")


def seat_number(tap: str) -> int:
    return int(tap.removeprefix("seat-"))


def including(progress: Progress, *taps: str) -> Progress:
    """For taps whose order does not matter, so that every order is one state."""
    return tuple(sorted((*progress, *taps)))


@dataclass(frozen=True)
class Task(ABC):
    """`name` is its entry under `task` in the catalogue, which has `ask` and `praise`."""

    name: str

    @abstractmethod
    def board(self, progress: Progress, voice: Voice) -> Children:
        """The nodes on the felt. The lesson takes their taps away once the task is solved."""

    @abstractmethod
    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome: ...

    @abstractmethod
    def is_solved(self, progress: Progress) -> bool: ...

    def buttons(self, progress: Progress, voice: Voice) -> Children:
        return ()

    def opening(self, voice: Voice) -> Sequence[Frame]:
        """What the child watches as the task begins."""
        return ()

    def prompt(self, progress: Progress, voice: Voice) -> str:
        """What to do now."""
        return voice(f"task.{self.name}.ask")

    def taps(self, progress: Progress, voice: Voice) -> list[str]:
        nodes = [*self.board(progress, voice), *self.buttons(progress, voice)]
        return scenes.taps(scenes.group("column", nodes))


@cache
def solution(task: Task, progress: Progress, voice: Voice) -> tuple[str, ...] | None:
    """The fewest taps that solve the task from here without a mistake, if any do."""
    ways: dict[Progress, tuple[str, ...]] = {progress: ()}
    queue = [progress]
    for here in queue:
        if task.is_solved(here):
            return ways[here]
        # Backwards, to prefer what lies nearest the child.
        for tap in reversed(task.taps(here, voice)):
            outcome = task.answer(here, tap, voice)
            if not outcome.is_mistake and outcome.progress not in ways:
                ways[outcome.progress] = (*ways[here], tap)
                queue.append(outcome.progress)
    return None
