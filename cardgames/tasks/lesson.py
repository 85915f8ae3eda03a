"""The activity that takes a child through one lesson's tasks, and gives the stars."""

from collections.abc import Sequence
from copy import copy
from typing import ClassVar, Self

from cardgames.language import PlainError, entry, resolve, say, speaking
from cardgames.scenes.nodes import button, group, picture
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Node, Scene
from cardgames.tasks.arguments import require
from cardgames.tasks.series import Series
from cardgames.tasks.task import MOST_TAPS, Task

STARS_BY_MISTAKES = (3, 3, 2, 2, 1)
MOST_TASKS = 12
LONGEST_WORDS = {"title": 60, "done": 1000, "site": 200}


class Lesson(Series):
    """A fixed list of tasks that ends with stars. `name` is the page that gets the stars."""

    format = "cardgames-lesson"
    stored_fields: ClassVar = {"mistakes": lambda count: count in range(len(STARS_BY_MISTAKES))}
    name: str | None = None
    title = site = ""
    links: Sequence[Node] = ()  # for the last screen, with the likeliest way on last

    def __init__(self, tasks: Sequence[Task], done: str | None, language: str) -> None:
        super().__init__(language)
        require(1 <= len(tasks) <= MOST_TASKS, "task_count", most=MOST_TASKS)
        taps = 0
        for number, task in enumerate(tasks, 1):
            fault = "nested" if isinstance(task, Lesson) else "not_a_task"
            require(isinstance(task, Task), fault, number=number)
            try:
                taps += task.prove(self.pen)
                require(taps <= MOST_TAPS, "lesson_too_large")
            except PlainError as error:
                kind, examples = type(task).__name__, entry("authoring.example")
                why = say("authoring.task", number=number, kind=kind, why=error)
                raise PlainError(f"{why} {examples.get(kind, '')}".strip()) from None
        self.tasks, self.done = tasks, done or self.pen.say("done")
        self.restart()

    def __deepcopy__(self, memo: object) -> Self:
        return copy(self)  # nothing in it is changed in place

    @property
    def task(self) -> Task:
        return self.tasks[self.number]

    @property
    def total(self) -> int:
        return len(self.tasks)

    @property
    def stars(self) -> int:
        """The stars earned, which is 0 until the last task is solved."""
        is_last = self.number == self.total - 1
        has_earned = self.is_finished or (is_last and self.task.is_solved(self.progress))
        return STARS_BY_MISTAKES[self.mistakes] if has_earned else 0

    def on_again(self, tap: Tap) -> list[Scene]:
        self.mistakes = 0
        return self.begin(0)

    def note_mistake(self) -> None:
        self.mistakes = min(self.mistakes + 1, len(STARS_BY_MISTAKES) - 1)

    def scene(self) -> Scene:
        return super().scene() | {"stars": self.stars} if self.stars else super().scene()

    def finish(self) -> Scene:
        stars = [picture("star", marks=["won" if n < self.stars else "dim"]) for n in range(3)]
        label = say("view.stars", self.language, count=self.stars)
        board = [picture("trophy", size="large"), group("stars", stars, label=label)]
        again = button(self.pen.say("again"), "again", icon="again")
        sentence, links = self.done, [*self.links]
        if self.stars == 1:  # which is also what tapping at random earns
            sentence += f" {self.pen.say('was_hard')}"
            links.sort(key=lambda link: str(link["page"]).startswith("practice/"))
        links[-1:] = [likeliest | {"style": "primary"} for likeliest in links[-1:]]
        return self.ending(sentence, board, [again, *links]) | {"celebrate": True}


def lesson(
    *tasks: Task,
    title: str = "",
    done: str | None = None,
    site: str = "",
    language: str | None = None,
) -> Lesson:
    """Makes a lesson of tasks from `cardgames.tasks`. `done` is said when it is finished.

    A shared link to it shows `title`, and opens `site`, the address of a copy of the site.
    """
    if len(tasks) == 1 and isinstance(tasks[0], list | tuple):
        tasks = tuple(tasks[0])
    with speaking(language := resolve(language)):
        for name, text in {"title": title, "done": done or "", "site": site}.items():
            if not isinstance(text, str) or len(text) > LONGEST_WORDS[name]:
                raise PlainError(say("sharing.refused.words", name=name, most=LONGEST_WORDS[name]))
        made = Lesson(tasks, done, language)
    made.title, made.site = title, site
    return made
