"""The activity that takes a child through one lesson's tasks, and gives the stars."""

from collections.abc import Hashable

from cardgames.scenes import nodes as scenes
from cardgames.scenes.activity import Activity, Fields
from cardgames.scenes.nodes import Node, Scene
from cardgames.tasks.course import LESSONS, WITH_A_GAME, page_after
from cardgames.tasks.task import Outcome, Task, Voice, seat_key, solution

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
        if self.number == len(self.tasks):
            return []
        task, before = self.tasks[self.number], self.outcome.progress
        if tap in (AGAIN, NEXT):
            frames = task.opening(self.voice)
        else:
            self.outcome, self._tapped = task.answer(before, tap, self.voice), tap
            self.mistakes = min(self.mistakes + self.outcome.is_mistake, len(STARS_BY_MISTAKES) - 1)
            frames = self.outcome.frames
        return [
            self.frame(
                "task",
                frame.sentence or task.prompt(before, self.voice),
                frame.board,
                top=[self._steps(self.number)],
                pause=frame.pause,
            )
            for frame in frames
        ]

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
        pointed = None
        if self.number == 0:
            pointed, *_ = solution(task, progress, voice) or [NEXT]
        for node in scenes.nodes(scene):
            self._decorate(node, pointed)
            if is_solved and node is not onward:
                node.pop("tap", None)
        return scene

    def _decorate(self, node: Node, pointed: str | None) -> None:
        """Show the last outcome, and the pointer, on one node."""
        outcome, key, tap = self.outcome, node.get("key"), node.get("tap")
        marks = []
        if outcome.is_mistake and self._tapped in (tap, key):
            marks.append("wrong")
        if key in [str(proof) for proof in outcome.lit]:
            marks.append("lit")
        if tap and tap == pointed:
            marks.append("pointer")
        if marks:
            node["marks"] = [*node.get("marks", ()), *marks]
        for card, badge in outcome.badges.items():
            if key == card.code:
                node["badge"] = badge
        for seat, bubble in outcome.bubbles.items():
            if key == seat_key(seat):
                node["bubble"] = bubble

    def _steps(self, done: int) -> Node:
        total = len(self.tasks)
        return scenes.steps(done, total, self.voice("step", number=self.number + 1, total=total))

    def _finish(self) -> Scene:
        stars = STARS_BY_MISTAKES[self.mistakes]
        page = page_after(self.name)
        onward = self.voice("next_lesson" if page in LESSONS else "play_hearts")
        links = [scenes.link(onward, f"{page}/", "primary")]
        if self.name in WITH_A_GAME:
            game = scenes.link(self.voice("play_now"), f"{self.name}/#game", "primary")
            links = [scenes.link(onward, f"{page}/"), game]
        return self.frame(
            "finished",
            self.voice(f"learnt.{self.name}"),
            [scenes.picture("trophy", size="large"), scenes.stars(stars, self.language)],
            mood="good",
            top=[scenes.steps(len(self.tasks), len(self.tasks), self.voice("all_done"))],
            buttons=[scenes.button(self.voice("again"), AGAIN, icon="again"), *links],
            stars=stars,
            celebrate=True,
        )
