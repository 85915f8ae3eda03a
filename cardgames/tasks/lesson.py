"""The activity that takes a child through one lesson's tasks, and gives the stars."""

from collections.abc import Hashable
from copy import copy
from dataclasses import replace
from typing import Self

from cardgames.language import entry, say
from cardgames.scenes.nodes import button, group, node, picture
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Node, Scene
from cardgames.tasks.course import LESSONS, WITH_A_GAME, page_after
from cardgames.tasks.series import Series
from cardgames.tasks.task import Task

STARS_BY_MISTAKES = (3, 3, 2, 2, 1)


class Lesson(Series):
    def __init__(self, name: str, language: str | None = None) -> None:
        super().__init__(language)
        if not isinstance(name, str) or name not in LESSONS:
            raise ValueError(self.pen.say("unknown", name=repr(name), names=", ".join(LESSONS)))
        self.name = name
        self.tasks = [
            replace(task, **entry(f"lessons.task.{key}", self.language))
            for key, task in LESSONS[name].items()
        ]
        self.total = len(self.tasks)
        self.restart()

    def __deepcopy__(self, memo: object) -> Self:
        return copy(self)  # nothing in it is changed in place

    @property
    def task(self) -> Task:
        return self.tasks[self.number]

    def restart(self) -> None:
        self.on_again(Tap("again"))

    def on_again(self, tap: Tap) -> list[Scene]:
        self.mistakes = 0
        return self.begin(0)

    def note_mistake(self) -> None:
        self.mistakes = min(self.mistakes + 1, len(STARS_BY_MISTAKES) - 1)

    def state(self) -> Hashable:
        # What was said about the last tap is left out: no later reply depends on it.
        return self.number, self.progress, self.mistakes

    def finish(self) -> Scene:
        pen, stars, page = self.pen, STARS_BY_MISTAKES[self.mistakes], page_after(self.name)
        onward = pen.say("next_lesson" if page in LESSONS else "play_hearts")
        links = [node("link", "primary", label=onward, page=f"{page}/")]
        if self.name in WITH_A_GAME:
            game = node("link", "primary", label=pen.say("play_now"), page=f"{self.name}/#game")
            links = [node("link", label=onward, page=f"{page}/"), game]
        board = [picture("trophy", size="large"), star_row(stars, self.language)]
        buttons = [button(pen.say("again"), "again", icon="again"), *links]
        scene = self.ending(pen.say(f"learnt.{self.name}"), board, buttons)
        return scene | {"stars": stars, "celebrate": True}


def star_row(earned: int, language: str) -> Node:
    stars = [picture("star", marks=["won" if n < earned else "dim"]) for n in range(3)]
    return group("stars", stars, label=say("view.stars", language, count=earned))
