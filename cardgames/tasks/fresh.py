"""Tasks that are dealt as the child comes to them: what practice and the licences share."""

import json
from abc import abstractmethod
from collections.abc import Callable
from random import SystemRandom
from typing import Any, ClassVar

from cardgames.rules.game import whole_number
from cardgames.rules.saving import field, read_versioned, unreadable
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Scene
from cardgames.tasks.series import Series
from cardgames.tasks.task import Task

VERSION = 1
_MOST_TASKS = 100


class FreshSeries(Series):
    """The seed and what is `kept` decide each task, so a reload comes back to the same one."""

    points_at_first = False
    format: ClassVar[str]
    # The attributes that are stored, each with a check of its stored value.
    kept: ClassVar[dict[str, Callable[[Any], bool]]]

    def __init__(self, seed: int | None, language: str | None) -> None:
        super().__init__(language)
        self.seed = SystemRandom().randrange(10**9) if seed is None else seed
        whole_number("seed", self.seed, 0)

    @abstractmethod
    def deal(self, seed: int) -> tuple[str, Task]:
        """The present task, after the name of the lesson that it is about."""

    @abstractmethod
    def note_result(self) -> None:
        """Take in whether the child `slipped` in the task that she has just solved."""

    @property
    def task(self) -> Task:
        return self._task

    def begin(self, number: int) -> list[Scene]:
        self.number, self.slipped = number, False
        if not self.is_finished:
            self.lesson, self._task = self.deal(self.seed * _MOST_TASKS + number)
        return super().begin(number)

    def note_mistake(self) -> None:
        self.slipped = True

    def on_next(self, tap: Tap) -> list[Scene]:
        self.note_result()
        return super().on_next(tap)

    def on_again(self, tap: Tap) -> list[Scene]:
        self.seed += 1
        return self.begin(0)

    def restart(self) -> None:
        self.on_again(Tap("again"))

    def scene(self) -> Scene:
        return super().scene() if self.is_finished else super().scene() | {"topic": self.lesson}

    def stored(self) -> str:
        parts = {name: getattr(self, name) for name in ("seed", "number", "slipped", *self.kept)}
        return json.dumps({"format": self.format, "version": VERSION} | parts)

    def load(self, stored: str) -> None:
        data = read_versioned(stored, self.format, VERSION)
        seed, number = (whole_number(name, data.get(name), 0) for name in ("seed", "number"))
        slipped = field(data, "slipped", bool)
        for name, is_usable in self.kept.items():
            if not is_usable(field(data, name, type(getattr(self, name)))):
                raise unreadable("bad_field", name=name)
        vars(self).update({name: data[name] for name in self.kept}, seed=seed)
        self.begin(min(number, self.total))
        self.slipped = slipped
