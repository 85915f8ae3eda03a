"""What every kind of task shares."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardgames.cards import Cards, CardsLike
from cardgames.language import PlainError, say
from cardgames.rules.game import check_dealt_once
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Children, Parts

# The taps that have counted so far. A task is immutable, so this is all its state.
Progress = tuple[str, ...]
YOU, FOX, OWL, BEAR = range(4)
# The site records every state. Each card that may be tapped in any order doubles them.
MOST_STATES = 300


class Frame(NamedTuple):
    """A moment on the way to the next scene. Without a sentence it keeps the task's."""

    board: Children
    pause: int
    sentence: str = ""
    lays_a_set: bool = False


@dataclass(frozen=True)
class Outcome:
    """The answer to a tap. `lit` holds the cards, or keys of other nodes, that prove it.

    `notes` are badges and bubbles for such nodes. `frames` are only drawn if they are shown.
    """

    progress: Progress
    sentence: str = ""
    lit: Iterable[object] = ()
    notes: Mapping[Any, Parts] = field(default_factory=dict)
    frames: Iterable[Frame] = ()


class Mistake(Outcome):
    pass


def including(progress: Progress, tap: str) -> Progress:
    """For taps whose order does not matter, so that every order is one state."""
    return tuple(sorted((*progress, tap)))


def toggled(progress: Progress, tap: str) -> Progress:
    """For a card that is chosen by one tap and put back by the next."""
    return tuple(sorted({*progress} ^ {tap}))


def require(condition: object, fault: str, **values: object) -> None:
    """Refuse a task that is written wrongly, with the sentence `fault`."""
    if not condition:
        raise PlainError(say(f"authoring.{fault}", **values))


def check_cards(*piles: CardsLike, fewest: int = 0, most: int = 13) -> None:
    """No card lies twice, and each pile has a fitting size."""
    check_dealt_once(map(Cards, piles))
    for count in map(len, map(Cards, piles)):
        fault = "exactly" if fewest == most else "card_count"
        require(fewest <= count <= most, fault, count=count, fewest=fewest, most=most)


@dataclass(frozen=True, eq=False, kw_only=True)
class Task(ABC):
    """`ask` and `praise` are plain text. Without them, the kind has sentences of its own."""

    ask: str | None = None
    praise: str | None = None

    @abstractmethod
    def check(self) -> None:
        """Raise a `ValueError` if the task is written wrongly."""

    @abstractmethod
    def board(self, progress: Progress, pen: Pen) -> Children:
        """The nodes on the felt. The lesson puts the taps on them."""

    @abstractmethod
    def taps(self, progress: Progress) -> Sequence[Tap]:
        """All that can be tapped, right or wrong, with what lies nearest the child last."""

    @abstractmethod
    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome: ...

    def is_solved(self, progress: Progress) -> bool:
        return bool(progress)

    def buttons(self, progress: Progress, pen: Pen) -> Children:
        return ()

    def opening(self, pen: Pen) -> Iterable[Frame]:
        """What the child watches as the task begins."""
        return ()

    def cue(self, progress: Progress) -> Iterable[object]:
        """What to light up unasked, where a child who cannot read would have to guess."""
        return ()

    def wording(self, pen: Pen) -> tuple[str, dict[str, object]]:
        """Which of the kind's own sentences fit this task, and the values that they name."""
        return "", {}

    def words(self, part: str, pen: Pen) -> str:
        """The "ask" or the "praise"."""
        variant, values = self.wording(pen)
        key = ".".join(filter(None, (type(self).__name__, variant, part)))
        return getattr(self, part) or say(f"kinds.{key}", pen.language, **values)

    def prompt(self, progress: Progress, pen: Pen) -> str:
        """What to do now."""
        return self.words("ask", pen)

    def solution(self, progress: Progress, pen: Pen) -> tuple[Tap, ...] | None:
        """The fewest taps that solve the task from here without a mistake, if any do."""
        ways: dict[Progress, tuple[Tap, ...]] = {progress: ()}
        for here in (queue := [progress]):
            if self.is_solved(here):
                return ways[here]
            for tap in reversed(self.taps(here)):
                outcome = self.answer(here, tap, pen)
                if not isinstance(outcome, Mistake) and outcome.progress not in ways:
                    ways[outcome.progress] = (*ways[here], tap)
                    queue.append(outcome.progress)
        return None

    def prove(self, pen: Pen) -> int:
        """Try every tap, and count them: there is a solution, and a way on from everywhere."""
        require(all(isinstance(t, str | None) for t in (self.ask, self.praise)), "not_text")
        self.check()
        onward: dict[Progress, set[Progress]] = {}
        waiting: set[Progress] = {()}
        tried = 0
        while waiting:
            here = waiting.pop()
            taps = () if self.is_solved(here) else self.taps(here)
            onward[here] = {self.answer(here, tap, pen).progress for tap in taps}
            tried += len(taps)
            waiting |= onward[here] - onward.keys()
            require(len(onward) + len(waiting) <= MOST_STATES, "too_large")
        require(self.solution((), pen), "no_solution")
        safe = set(filter(self.is_solved, onward))
        while more := {here for here in onward.keys() - safe if onward[here] & safe}:
            safe |= more
        require(safe == onward.keys(), "dead_end")
        return tried
