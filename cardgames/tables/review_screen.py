"""The review after a game or a deal: one thing done well, and moments to try again."""

from dataclasses import replace
from typing import Any

from cardgames.bots import Moment, Review, review
from cardgames.bots.advice import Example
from cardgames.language import PlainError, casting, say
from cardgames.rules.game import Game, IllegalMove
from cardgames.rules.tricks import ALL_POINTS, SEATS
from cardgames.scenes.nodes import Marks, button, group, node, picture, table, text
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Mood, Node, Scene
from cardgames.tables.play_screen import PlayScreen, Remark, refusal
from cardgames.tables.privacy import Privacy


class ReviewScreen:
    """Shows each moment's position, and judges the move that the child picks without playing it."""

    def __init__(self, finished: PlayScreen[Any, Any], seat: int) -> None:
        self.finished, self.seat, self.pen = finished, seat, finished.pen
        self.privacy = Privacy(finished.seating, seat)
        self.moments: tuple[Moment, ...] = ()
        self.praise, self.is_costly = "", False  # until the coach has thought
        self.watching: tuple[Example, ...] = ()  # the one on screen, and any that follows it
        self.step = -1
        self.position: PlayScreen[Any, Any] | None = None
        self.remark: Remark | None = None

    @property
    def is_done(self) -> bool:
        return self.step == len(self.moments)

    def cover(self) -> None:
        self.privacy.is_lifted = False

    def reseat(self) -> None:
        """Follows a change in how the table is shown."""
        self.pen, self.privacy = self.finished.pen, Privacy(self.finished.seating, self.seat)
        if self.position:
            self.position.reseat(
                replace(self.position.seating, corners=self.finished.seating.corners)
            )

    def scene(self) -> Scene:
        pen = self.pen
        if not self.praise:
            bulb = picture("bulb", size="large")
            return pen.scene("thinking", pen.say("thinking"), [bulb], auto="think", pause=700)
        if self.privacy.seating.has_curtain and not self.privacy.shows(self.seat):
            return self.privacy.curtain(pen)
        return self.privacy.hushed(self._page(), pen.say("coach_for", player=pen.player(self.seat)))

    def _page(self) -> Scene:
        pen, total, position = self.pen, len(self.moments), self.position
        if self.watching:
            return self._totals()
        is_solved = not position or (self.remark is not None and self.remark.mood == "good")
        label = pen.say("done" if self.step == total - 1 else "next")
        onward = button(label, "next", "primary" if is_solved else "", icon="next", key="next")
        if not position:
            note = pen.say("coach_moments", count=total) if total else pen.say("coach_no_moments")
            art = picture("bulb" if self.is_costly else "medal", size="large", marks=["won"])
            board = [art, text(note, "heading")]
            mood: Mood = "" if self.is_costly else "good"
            return pen.scene("praise", self.praise, board, mood=mood, buttons=[onward])
        label = pen.say("moment", number=self.step + 1, total=total)
        steps = node("steps", done=self.step, total=total, label=label)
        remark, taps = self.remark or self._lesson(position), position.move_taps()
        watch = button(self._say("watch"), "watch", icon="play", key="watch")
        buttons = [watch, onward] if self.moments[self.step].examples else [onward]
        scene = position.frame(remark, [] if is_solved else taps, top=[steps], buttons=buttons)
        return scene | {"name": "moment"}

    def _say(self, key: str, **values: object) -> str:
        return say(f"coach.screen.{key}", self.pen.language, **values)

    def _screen_for(self, game: Game[Any, Any]) -> PlayScreen[Any, Any]:
        seating = replace(self.finished.seating, people=(self.seat,), open_hands=False)
        return type(self.finished)(game, seating, self.pen.language)

    def _play_out(self) -> list[Scene]:
        """Returns the frames of the trick of the example's card, and of the one that matters."""
        assert self.position
        card, game, last = self.watching[0]
        view = self.position.game.view(self.seat)
        opening = self._say("passing" if view.is_passing else "playing", card=card)
        frames = [self.position.frame(Remark(opening, "", {"raised": [card]}), pause=2600)]
        both = [example.card for example in self.moments[self.step].examples]
        skip = Remark(self._say("later"), "", {"lit": both})
        now, first_card = len(view.tricks), len(game.moves) - 52
        for number in sorted({last} if view.is_passing else {now, last}):
            start = first_card + 4 * number + (len(view.trick) if number == now else 0)
            screen = self._screen_for(game.after(start))
            if number > now:
                frames.append(screen.frame(skip, pause=1800))
            for each in game.moves[start : first_card + 4 * number + 4]:
                frames += screen.play(each)[:2]  # a taken trick stays in the middle
        frames[-1]["pause"] = 3200
        return [self._as_example(frame) for frame in frames]

    def _totals(self) -> Scene:
        """Shows what everyone scored in the whole deal, for each example that has been watched."""
        (card, game, _), *later = self.watching
        scores, seats = game.deal_scores[0], sorted(SEATS, key=lambda s: (s - self.seat) % 4)
        outcome = "moon" if sum(scores) > ALL_POINTS else "cost" if scores[self.seat] else "no_cost"
        sentence = self._say(outcome, card=card, count=scores[self.seat])
        sentence += "" if later else f" {self._say('not_always')}"
        rows: list[list[str | Node]] = [
            [
                self.pen.pile("row", [seen.card], size="small"),
                *(text(str(seen.game.deal_scores[0][s]), "heading") for s in seats),
            ]
            for seen in self.moments[self.step].examples[: 1 if later else 2]
        ]
        totals = self._say("totals")
        sheet = table([totals, *map(self.finished.heading, seats)], rows, totals)
        label = self._say("watch_card", card=later[0].card) if later else self._say("back")
        onward = button(label, "next", "primary", icon="next", key="next")
        scene = self.pen.scene("", sentence, [group("panel", [sheet])], buttons=[onward])
        return self._as_example(scene)

    def _as_example(self, scene: Scene) -> Scene:
        return scene | {"name": "example", "top": [text(self._say("one_way"), "chip")]}

    def _lesson(self, position: PlayScreen[Any, Any]) -> Remark:
        moment = self.moments[self.step]
        did, _ = position.describe(moment.played)
        sentences = (did, moment.warning, moment.better.reason, self.pen.say("try_again"))
        marks: Marks = {"lit": moment.better.cards, "wrong": [e.card for e in moment.examples[:1]]}
        return Remark(" ".join(filter(None, sentences)), "", marks)

    def act(self, tap: Tap) -> list[Scene]:
        handler = tap.handler(self) or self._try
        handler(tap)
        frames = self._play_out() if self.watching and tap.verb != "lift" else []
        return [self.privacy.hushed(frame, "") for frame in frames]

    def on_think(self, tap: Tap) -> None:
        try:
            with casting(self.finished.seating.cast):
                found = review(self.finished.game, self.seat, self.pen.language)
        except PlainError as error:  # in a browser, the network's weights may be out of reach
            found = Review((), str(error), is_costly=True)
        self.moments, self.praise, self.is_costly = found

    def on_watch(self, tap: Tap) -> None:
        self.watching = self.moments[self.step].examples

    def on_lift(self, tap: Tap) -> None:
        self.privacy.lift()

    def on_next(self, tap: Tap) -> None:
        if self.watching:
            self.watching = self.watching[1:]
            return
        self.step, self.remark = self.step + 1, None
        if not self.is_done:
            self.position = self._screen_for(self.moments[self.step].position)

    def _try(self, tap: Tap) -> None:
        position = self.position
        assert position
        try:
            move = position.pick(tap)
        except IllegalMove as error:
            self.remark = refusal(error, tap, self.pen.language)
            return
        if move:
            self.remark = self._judge(position, move)
        else:
            self.remark = Remark(position.prompt().sentence)

    def _judge(self, position: PlayScreen[Any, Any], move: Any) -> Remark:
        moment = self.moments[self.step]
        if move in moment.good:
            return Remark(self.pen.say("better"), "good", {"right": position.describe(move)[1:]})
        better, reason, cards = moment.better
        if moment.examples and move != moment.played:  # the reason may be true of this card too
            return Remark(self._say("other_card", card=better), "", {"pointer": [better]})
        sentence = f"{self.pen.say('not_yet')} {reason}"
        return Remark(sentence, "oops", {"lit": cards, "pointer": [position.aim_at(better)]})
