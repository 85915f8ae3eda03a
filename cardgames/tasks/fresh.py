"""The base class of practice and licences, whose tasks are dealt as they are needed."""

from abc import abstractmethod
from typing import ClassVar

from cardgames.language import say
from cardgames.rules.game import chosen_seed, whole_number
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Scene
from cardgames.tasks.series import Series
from cardgames.tasks.task import Task

_MOST_TASKS = 100


class FreshSeries(Series):
    """A series that deals each task from a seed. A stored text holds the seed, not the task."""

    points_at_first = False
    stored_fields: ClassVar = {"seed": lambda seed: seed >= 0, "has_mistake": lambda _: True}

    def __init__(self, seed: int | None, language: str | None) -> None:
        super().__init__(language)
        self.seed = chosen_seed(None) if seed is None else seed
        whole_number("seed", self.seed, 0)
        self.has_mistake = False

    @abstractmethod
    def deal(self, seed: int) -> tuple[str, Task]:
        """Returns the name of the lesson that the current task is about, and the task."""

    @abstractmethod
    def note_result(self) -> None:
        """Records whether the task that was just solved `has_mistake`."""

    @property
    def task(self) -> Task:
        return self._task

    def begin(self, number: int) -> list[Scene]:
        self.number = number
        if not self.is_finished:
            self.lesson, self._task = self.deal(self.seed * _MOST_TASKS + number)
        return super().begin(number)

    def _say(self, key: str, **values: object) -> str:
        return say(f"practice.{key}", self.language, **values)

    def note_mistake(self) -> None:
        self.has_mistake = True

    def on_next(self, tap: Tap) -> list[Scene]:
        self.note_result()
        self.has_mistake = False
        return super().on_next(tap)

    def on_again(self, tap: Tap) -> list[Scene]:
        self.seed, self.has_mistake = self.seed + 1, False
        return self.begin(0)

    def scene(self) -> Scene:
        return super().scene() if self.is_finished else super().scene() | {"topic": self.lesson}
