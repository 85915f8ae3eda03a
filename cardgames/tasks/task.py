"""The base class of tasks, and the outcomes of a tap."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import lru_cache, partial
from inspect import Signature, signature
from typing import Any, ClassVar, NamedTuple

from cardgames.language import PlainError, say
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Children, Parts
from cardgames.tasks.arguments import as_list, read_arguments, require

# The taps that have counted so far. A task is immutable, so this is all its state.
Progress = tuple[str, ...]
YOU, FOX, OWL, BEAR = range(4)
# The site records every state and tap. Each card that may be tapped in any order doubles them.
MOST_STATES, MOST_TAPS = 300, 2000
# For a method that replays a game up to some progress, which each tap needs several times.
cached_replay = lru_cache(maxsize=64)


class Frame(NamedTuple):
    """One step of an animation. Without a `sentence` it shows the task's prompt."""

    board: Children
    pause: int
    sentence: str = ""
    lays_a_set: bool = False


@dataclass(frozen=True)
class Outcome:
    """The result of a tap: the new progress, what to say, and an animation in `frames`.

    `lit` holds the cards or node keys to highlight, and `notes` badges or bubbles to put on them.
    """

    progress: Progress
    sentence: str = ""
    lit: Iterable[object] = ()
    notes: Mapping[Any, Parts] = field(default_factory=dict)
    frames: Iterable[Frame] = ()


class Mistake(Outcome):
    """The result of a wrong answer."""


def including(progress: Progress, tap: str) -> Progress:
    """Adds a tap and sorts, so that the same taps in any order make one state."""
    return tuple(sorted((*progress, tap)))


def toggled(progress: Progress, tap: str) -> Progress:
    """Adds a tap, or removes it if it is there already."""
    return tuple(sorted({*progress} ^ {tap}))


@dataclass(frozen=True, eq=False, kw_only=True, init=False)
class Task(ABC):
    """A position and a goal. The plain texts `ask` and `praise` replace the kind's own.

    Each subclass is a frozen dataclass, whose fields hold its arguments as they were read.
    """

    __signature__: ClassVar[Signature]
    ask: str | None = None
    praise: str | None = None

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False)(cls)
        cls.__signature__ = signature(partial(cls.__init__, cls))  # type: ignore[arg-type]
        del cls.__init__

    def __init__(self, *values: object, **named: object) -> None:
        values = tuple(map(as_list, values))
        named = {name: as_list(value) for name, value in named.items()}
        vars(self).update(dict.fromkeys(self.__signature__.parameters), typed=(values, named))
        with suppress(PlainError):  # `prove` raises it again, in the lesson's language
            self._read_arguments()

    def _read_arguments(self) -> None:
        vars(self).update(read_arguments(fields(self), *vars(self)["typed"]))

    def check_count(self, name: str, fewest: int, most: int = 13) -> None:
        """Checks the number of cards in the field with this name."""
        count, fault = len(getattr(self, name)), "exactly" if fewest == most else "card_count"
        require(fewest <= count <= most, fault, name=name, count=count, fewest=fewest, most=most)

    def check(self) -> None:  # noqa: B027 (optional)
        """Raises a `ValueError` if the task is written wrongly."""

    @abstractmethod
    def board(self, progress: Progress, pen: Pen) -> Children:
        """Returns the nodes on the table. `Series` puts the taps on them."""

    @abstractmethod
    def taps(self, progress: Progress) -> Sequence[Tap]:
        """Returns every tap on offer, right or wrong, with those nearest the child last."""

    @abstractmethod
    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        """Judges a tap."""

    def is_solved(self, progress: Progress) -> bool:
        return bool(progress)

    def buttons(self, progress: Progress, pen: Pen) -> Children:
        return ()

    def opening(self, pen: Pen) -> Iterable[Frame]:
        """Returns the animation that the task begins with."""
        return ()

    def cue(self, progress: Progress) -> Iterable[object]:
        """Returns the cards or keys to highlight, where a child who cannot read would be stuck."""
        return ()

    def wording(self, progress: Progress, pen: Pen) -> tuple[str, dict[str, object]]:
        """Returns which of the kind's texts in kinds.toml fits here, and the values to fill in."""
        return "", {}

    def words(self, part: str, progress: Progress, pen: Pen) -> str:
        """Returns the "ask" or the "praise": the author's, or else the catalogue's."""
        variant, values = self.wording(progress, pen)
        key = ".".join(filter(None, (type(self).__name__, variant, part)))
        return (getattr(self, part) or "").strip() or say(f"kinds.{key}", pen.language, **values)

    def prompt(self, progress: Progress, pen: Pen) -> str:
        """Returns the sentence that tells the child what to do now."""
        return self.words("ask", progress, pen)

    def reminder(self, progress: Progress, pen: Pen) -> str:
        """Returns a goal to repeat after every sentence, if a legal move can miss that goal."""
        return ""

    def sentence(self, outcome: Outcome, pen: Pen) -> str:
        """Returns all that is said after an outcome, until the next tap."""
        progress = outcome.progress
        if self.is_solved(progress):
            return self.words("praise", progress, pen)
        reminder = self.reminder(progress, pen) if progress or outcome.sentence else ""
        return f"{outcome.sentence or self.prompt(progress, pen)} {reminder}".strip()

    def solution(self, progress: Progress, pen: Pen) -> tuple[Tap, ...] | None:
        """Returns the shortest way to solve the task without a mistake, or None."""
        ways: dict[Progress, tuple[Tap, ...]] = {progress: ()}
        queue = [progress]
        for here in queue:
            if self.is_solved(here):
                return ways[here]
            for tap in reversed(self.taps(here)):
                outcome = self.answer(here, tap, pen)
                if not isinstance(outcome, Mistake) and outcome.progress not in ways:
                    ways[outcome.progress] = (*ways[here], tap)
                    queue.append(outcome.progress)
        return None

    def states(self, pen: Pen) -> dict[Progress, list[Progress]]:
        """Maps every state that can be reached to the state after each of its taps."""
        onward: dict[Progress, list[Progress]] = {}
        waiting: set[Progress] = {()}
        while waiting:
            here = waiting.pop()
            taps = () if self.is_solved(here) else self.taps(here)
            onward[here] = [self.answer(here, tap, pen).progress for tap in taps]
            waiting |= onward[here] - onward.keys()
            require(len(onward) + len(waiting) <= MOST_STATES, "too_large")
        return onward

    def prove(self, pen: Pen) -> int:
        """Checks that the task is written right and can be solved. Returns the number of taps."""
        self._read_arguments()
        self.check()
        tried = sum(map(len, self.states(pen).values()))
        require(tried <= MOST_TAPS, "too_large")
        require(self.solution((), pen), "no_solution")
        return tried
