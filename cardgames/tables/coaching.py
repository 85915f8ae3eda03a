"""After a game or a deal: one thing done well, and moments to try again."""

from dataclasses import replace
from typing import Any

from cardgames.bots import review
from cardgames.rules.go_fish import Ask
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Scene, button, picture
from cardgames.tables.sitting import Remark, Sitting, marked


class Coaching:
    def __init__(self, finished: Sitting[Any], seat: int) -> None:
        self.finished = finished
        self.seat = seat
        self.review = review(finished.game, seat, finished.language)
        self.step = -1
        self.position: Sitting[Any] | None = None
        self.solved = False

    @property
    def is_done(self) -> bool:
        return self.step == len(self.review.moments)

    def scene(self) -> Scene:
        say, total = self.finished.say, len(self.review.moments)
        is_last = self.step == total - 1
        style = "primary" if self.solved or not self.position else ""
        onward = button(say("done" if is_last else "next"), "next", style, icon="next", key="next")
        if not self.position:
            note = say("coach_moments", count=total) if total else say("coach_no_moments")
            board = [picture("medal", size="large", marks=["won"]), scenes.text(note, "heading")]
            scene = {"say": self.review.praise, "mood": "good", "board": board}
            return scene | {"name": "praise", "buttons": [onward]}
        remark = self.position.remark or self._lesson()
        steps = scenes.steps(self.step, total, say("moment", number=self.step + 1, total=total))
        scene = self.position.frame(remark, live=not self.solved)
        return scene | {"name": "moment", "top": [steps], "buttons": [onward]}

    def act(self, tap: str) -> list[Scene]:
        if tap != "next" and self.position:
            return self.position.act(tap)
        self.step, self.solved = self.step + 1, False
        if not self.is_done:
            finished = self.finished
            game = self.review.moments[self.step].position
            seating = replace(finished.seating, people=(self.seat,), open_hands=False)
            self.position = type(finished)(game, seating, finished.language)
            self.position.judge = self._judge
        return []

    def _lesson(self) -> Remark:
        assert self.position
        moment, say = self.review.moments[self.step], self.finished.say
        played = moment.played
        if isinstance(played, Ask):
            key = "you_asked.rank" if played.wanted is played.rank else "you_asked.card"
            did = say(key, player=self.position.player(played.player), wanted=played.wanted)
        else:
            is_passing = self.position.game.is_passing
            did = say("you_passed" if is_passing else "you_played", card=played)
        sentences = (did, moment.warning, moment.better.reason, say("try_again"))
        return Remark(" ".join(filter(None, sentences)), "", marked("lit", moment.better.cards))

    def _judge(self, move: Any) -> Remark:
        moment, say = self.review.moments[self.step], self.finished.say
        self.solved = move in moment.good
        if self.solved:
            return Remark(say("better"), "good", {_key(move): ["right"]})
        marks = marked("lit", moment.better.cards) | {_key(moment.better.move): ["pointer"]}
        return Remark(f"{say('not_yet')} {moment.better.reason}", "oops", marks)


def _key(move: Any) -> str:
    """The key of the node that stands for a move."""
    return f"seat-{move.player}" if isinstance(move, Ask) else str(move)
