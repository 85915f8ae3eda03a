"""The activity that takes a child through one lesson's tasks, and gives the stars."""

from collections.abc import Hashable

from cardgames.activities import scenes
from cardgames.activities.activity import Activity, Fields
from cardgames.activities.exercises.course import LESSONS, page_after
from cardgames.activities.exercises.task import Frame, Outcome, Task, Voice
from cardgames.activities.scenes import Node, Scene

NEXT = "next"
AGAIN = "again"
STARS_BY_MISTAKES = (3, 3, 2, 2, 1)


class Lesson(Activity):
    def __init__(self, name: str, language: str | None = None) -> None:
        super().__init__(language)
        self.voice = Voice(self.language)
        if not isinstance(name, str) or name not in LESSONS:
            raise ValueError(self.voice("unknown", name=repr(name), names=", ".join(LESSONS)))
        self.name = name
        self.restart()

    def restart(self) -> None:
        self.mistakes = 0
        self._begin(0)

    def _begin(self, number: int) -> None:
        self.number = number
        self.outcome = Outcome(())
        self._tapped = ""

    @property
    def tasks(self) -> tuple[Task, ...]:
        return LESSONS[self.name]

    def state(self) -> Hashable:
        # What was said about the last tap is left out: no later reply depends on it.
        return self.number, self.outcome.progress, self.mistakes

    def act(self, tap: str, fields: Fields) -> list[Scene]:
        if tap == AGAIN:
            self.restart()
        elif tap == NEXT:
            self._begin(self.number + 1)
        else:
            self.outcome = self.tasks[self.number].answer(self.outcome.progress, tap, self.voice)
            self._tapped = tap
            self.mistakes = min(self.mistakes + self.outcome.is_mistake, len(STARS_BY_MISTAKES) - 1)
        return [self._passing(frame) for frame in self.outcome.frames]

    def scene(self) -> Scene:
        if self.number == len(self.tasks):
            return self._finish()
        task, outcome, voice = self.tasks[self.number], self.outcome, self.voice
        progress = outcome.progress
        is_solved = task.is_solved(progress)
        if is_solved:
            sentence, mood = voice(f"task.{task.name}.praise"), "good"
        else:
            sentence = outcome.sentence or task.prompt(progress, voice)
            mood = "oops" if outcome.is_mistake else ""
        onward = scenes.button(voice("next"), NEXT, "primary", icon="next", key=NEXT)
        scene = self.frame(
            "task",
            sentence,
            task.board(progress, voice),
            mood=mood,
            top=[self._steps(self.number + is_solved)],
            buttons=[onward] if is_solved else task.buttons(progress, voice),
        )
        self._mark(scene)
        if is_solved:
            _take_taps(scene, but=NEXT)
        if self.number == 0:
            self._point(scene)
        return scene

    def _mark(self, scene: Scene) -> None:
        lit = {str(key) for key in self.outcome.lit}
        badges = {card.code: badge for card, badge in self.outcome.badges.items()}
        for node in scenes.nodes(scene):
            key = node.get("key")
            if self.outcome.is_mistake and self._tapped in (node.get("tap"), key):
                _add_mark(node, "wrong")
            elif key in lit:
                _add_mark(node, "lit")
            if key in badges:
                node["badge"] = badges[key]

    def _point(self, scene: Scene) -> None:
        """Put the pointer on the first tap that takes the child on."""
        task, progress = self.tasks[self.number], self.outcome.progress

        def leads_on(tap: str) -> bool:
            if tap == NEXT:
                return True
            outcome = task.answer(progress, tap, self.voice)
            return not outcome.is_mistake and len(outcome.progress) > len(progress)

        for node in scenes.nodes(scene):
            if "tap" in node and leads_on(node["tap"]):
                _add_mark(node, "pointer")
                return

    def _passing(self, frame: Frame) -> Scene:
        sentence = frame.sentence or self.scene()["say"]
        top = [self._steps(self.number)]
        return self.frame("task", sentence, frame.board, top=top, pause=frame.pause)

    def _steps(self, done: int) -> Node:
        total = len(self.tasks)
        return scenes.steps(done, total, self.voice("step", number=self.number + 1, total=total))

    def _finish(self) -> Scene:
        stars = STARS_BY_MISTAKES[self.mistakes]
        page = page_after(self.name)
        onward = self.voice("next_lesson" if page in LESSONS else "play_hearts")
        return self.frame(
            "finished",
            self.voice(f"learnt.{self.name}"),
            [scenes.picture("trophy", size="large"), scenes.stars(stars, self.language)],
            mood="good",
            top=[scenes.steps(len(self.tasks), len(self.tasks), self.voice("all_done"))],
            buttons=[
                scenes.button(self.voice("again"), AGAIN, icon="again"),
                scenes.link(onward, f"{page}/", "primary"),
            ],
            stars=stars,
            celebrate=True,
        )


def _add_mark(node: Node, mark: str) -> None:
    node["marks"] = [*node.get("marks", ()), mark]


def _take_taps(scene: Scene, but: str) -> None:
    for node in scenes.nodes(scene):
        if node.get("tap", but) != but:
            del node["tap"]
