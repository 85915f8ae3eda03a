"""A game being played: turns, bots, hints and undo, whichever game it is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar, Unpack, cast

from cardgames.bots import BotError, ask_bot, simple_bot
from cardgames.bots.animals import ANIMAL_SEAT, CHILD_SEAT, LADDERS, Animal
from cardgames.bots.asking import bot_name
from cardgames.language import casting
from cardgames.rules.game import Event, Game, IllegalMove
from cardgames.scenes.board import Board
from cardgames.scenes.nodes import Marks, button, group, mark, nodes, offer, picture, text
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap, seat_key
from cardgames.scenes.types import Children, Mood, Node, Scene, SceneParts
from cardgames.tables.house_rules import rules_note
from cardgames.tables.ladder_screen import SIGNS, to_ladder
from cardgames.tables.privacy import Privacy
from cardgames.tables.seating import Seating

AGame = TypeVar("AGame", bound=Game[Any, Any])
ABoard = TypeVar("ABoard", bound=Board)
STEP = "step"


@dataclass(frozen=True)
class Remark:
    """A sentence and its marks. Unless it `is_public`, it may give away the viewer's cards."""

    sentence: str
    mood: Mood = ""
    marks: Marks = field(default_factory=dict)
    is_public: bool = False


def refusal(error: IllegalMove, tap: Tap, language: str) -> Remark:
    return Remark(error.sentence(language), "oops", {"lit": error.cards, "wrong": [tap.key]})


class PlayScreen(ABC, Generic[AGame, ABoard]):
    """The game runs ahead of the board: `untold` are the events that the child has yet to see."""

    board: ABoard

    def __init__(self, game: AGame, seating: Seating, language: str) -> None:
        self.game, self.language = game, language
        self.privacy = Privacy(seating, seating.first_viewer(game.players))
        self.is_helped = seating.open_hands
        self.catch_up()

    def catch_up(self) -> None:
        """Shows the game as it stands, with nothing chosen or half told."""
        self.untold: list[Event] = []
        self.remark: Remark | None = None
        self.failed_bot: str | None = None
        self.last_frame: Scene | None = None
        self.forget_choice()
        if self.game.turn in self.seating.people:
            self.privacy.turn_to(self.game.turn)
        self.lay_out()

    @abstractmethod
    def lay_out(self) -> None:
        """Rebuilds the board from the hands that `privacy` shows."""

    @abstractmethod
    def forget_choice(self) -> None: ...

    @abstractmethod
    def choice(self) -> dict[str, Any]:
        """Returns the move that is being chosen or answered, for `step`."""

    @abstractmethod
    def restore_choice(self, step: dict[str, Any]) -> None: ...

    @abstractmethod
    def deal_out(self) -> list[Scene]:
        """Returns the frames that open a new game."""

    @abstractmethod
    def tell(self) -> list[Scene]:
        """Applies events from `untold` to the board, and returns the frames."""

    @abstractmethod
    def prompt(self) -> Remark:
        """Tells the person in turn what to do."""

    @abstractmethod
    def felt(self, taps: Sequence[Tap]) -> list[Node]:
        """Draws the board, with what is chosen on it and the buttons for these taps."""

    @abstractmethod
    def move_taps(self) -> list[Tap]:
        """Returns the taps that choose a move."""

    @abstractmethod
    def pick(self, tap: Tap) -> Any:
        """Applies one of `move_taps`. Returns the legal move once it is complete."""

    @abstractmethod
    def describe(self, move: Any) -> tuple[str, object]:
        """Returns a sentence that describes this move, and the card or key that stands for it."""

    @abstractmethod
    def advise(self) -> Remark: ...

    @abstractmethod
    def movers(self) -> list[int | None]:
        """Returns the seat behind each move, or None for one that continues the move before."""

    @abstractmethod
    def results(self) -> Scene | None:
        """Returns the scene with the scores, if the game has stopped to show them."""

    def taps(self) -> list[Tap]:
        """Returns all that the person in turn can tap on the felt."""
        return self.move_taps()

    def aim_at(self, move: Any) -> object:
        """Selects all of a move but its last tap. Returns the card or key to tap."""
        return self.describe(move)[1]

    def bot_moves(self, move: Any) -> list[Scene]:
        return self.play(move)

    def step(self) -> dict[str, Any]:
        """Returns the state of the screen that the game's moves do not hold."""
        said = {"remark": vars(self.remark), "language": self.language} if self.remark else {}
        seats = {"viewer": self.viewer, "lifted_last": self.privacy.lifted_last}
        board = {"origin": self.board.origin, "shows_move": bool(self.last_frame)}
        helped = {"helped": True} if self.is_helped and self.seating.animal else {}
        return self.choice() | said | seats | board | helped

    def restore(self, step: dict[str, Any]) -> None:
        """Restores what `step` returned. A remark in another language gives way to the prompt."""
        self.privacy.viewer, self.privacy.lifted_last = step["viewer"], step["lifted_last"]
        self.is_helped = "helped" in step
        self.restore_choice(step)
        self.lay_out()
        self.board.origin = str(step["origin"])
        if step["shows_move"]:
            self.last_frame = self.retell()[-1]
        if step.get("language") == self.language:
            self.remark = Remark(**step["remark"])

    def retell(self) -> list[Scene]:
        """Returns the frames of the last move again."""
        last, origin = self.game.moves[-1], self.board.origin
        self.game = self.game.after(len(self.game.moves) - 1)
        self.lay_out()
        self.board.origin = origin
        return self.play(last)

    def status(self) -> Node | None:
        """A small note or button beside the tools."""
        return None

    @property
    def seating(self) -> Seating:
        return self.privacy.seating

    @property
    def viewer(self) -> int:
        return self.privacy.viewer

    @property
    def actor(self) -> int | None:
        """The seat that the table waits for."""
        return self.game.turn

    @property
    def pen(self) -> Pen:
        seating = self.seating
        return Pen(self.language, "table", seating.you, seating.corners, seating.cast)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; none until the game, or the ladder's step, is over."""
        animal = self.seating.animal
        return animal.winners(cast(Any, self.game)) if animal else self.game.winners

    @property
    def earned(self) -> int:
        """The mark for beating the animal: 2 with no help, 1 with help, and else 0."""
        has_won = self.seating.animal and CHILD_SEAT in self.winners
        return 2 - self.is_helped if has_won else 0

    def reseat(self, seating: Seating) -> None:
        """Shows the same position in another way."""
        if not self.seating.has_curtain:
            self.privacy.is_lifted = False
        self.privacy.seating, self.last_frame = seating, None
        self.is_helped |= seating.open_hands and not self.winners
        self.lay_out()

    def cover(self) -> None:
        """Lowers the curtain, since the screen may have changed hands."""
        if self.seating.has_curtain and self.privacy.is_lifted:
            self.privacy.is_lifted = False
            self.reseat(self.seating)

    def scene(self) -> Scene:
        pen, actor = self.pen, self.actor
        if results := self.results():
            return results | {"say": self.remark.sentence} if self.remark else results
        assert actor is not None
        turn_of = pen.say("turn_of", player=pen.player(actor))
        if self.failed_bot:
            go_on = button(pen.say("go_on"), "stand-in", "primary", icon="next")
            return self.frame(Remark(self.failed_bot, "oops"), buttons=[go_on])
        if actor not in self.seating.people:
            # The next bot thinks while the last frame is still on screen.
            waiting = self.last_frame or self.frame(self.remark or Remark(turn_of), pause=900)
            return waiting | {"auto": STEP}
        if not self.privacy.shows(actor):
            number, mover = self._last_move()
            undo = button(pen.say("undo_for", player=pen.player(mover)), "undo", icon="undo")
            return self.privacy.curtain(pen, number >= 0 and self.privacy.may_undo(mover) and undo)
        remark = self.remark or self.prompt()
        if self.seating.you is None and not self.remark:
            remark = replace(remark, sentence=f"{turn_of} {remark.sentence}")
        scene = self.frame(remark, self.taps())
        return scene if remark.is_public else self.privacy.hushed(scene, turn_of)

    def frame(self, remark: Remark, taps: Sequence[Tap] = (), **parts: Unpack[SceneParts]) -> Scene:
        pen, has_people = self.pen, bool(self.seating.people)
        felt = self.felt(taps) if has_people else self._watched()
        offer(felt, taps)
        mark(felt, remark.marks)
        tools = [
            has_people and self.status(),
            has_people and button(pen.say("hint"), "hint", "icon", icon="hint", key="hint"),
            button(pen.say("undo"), "undo", "icon", icon="undo", key="undo", anytime=True),
        ]
        usual = SceneParts(mood=remark.mood, top=tools)
        board = [*felt, rules_note(self.game.rules, self.language)]
        return pen.scene(self.game.name, remark.sentence, board, **usual | parts)

    def _watched(self) -> list[Node]:
        """Draws every hand, over the name of the bot that holds it."""
        lines = self.board.lines()
        for seat, drawn in enumerate(each for each in nodes(lines) if each["type"] == "seat"):
            next(nodes(drawn))["caption"] = bot_name(self.seating.bot(seat))
        mark(lines, {"lit": [seat_key(self.viewer)]})
        return lines

    def act(self, tap: Tap) -> list[Scene]:
        if tap.verb != "lift":
            self.remark = self.last_frame = None
        try:
            return self.settle(tap.handler(self)(tap) or [])
        except IllegalMove as error:
            self.remark = refusal(error, tap, self.language)
            return []

    def settle(self, frames: list[Scene]) -> list[Scene]:
        """Turns to whoever is next. Returns the frames that come before the scene."""
        if self.results():
            self.privacy.is_lifted = False
        elif self.actor not in self.seating.people:
            self.last_frame = frames.pop() if frames else None
        elif self.actor != self.viewer:
            self.privacy.turn_to(self.actor)
            self.lay_out()
        return frames

    def on_lift(self, tap: Tap) -> None:
        self.privacy.lift()
        self.lay_out()

    def on_hint(self, tap: Tap) -> None:
        if self.actor in self.seating.people and self.privacy.shows(self.viewer):
            with casting(self.seating.cast):
                self.remark, self.is_helped = self.advise(), True

    def on_step(self, tap: Tap) -> list[Scene]:
        seat = self.game.turn
        assert seat is not None
        bot = simple_bot if self.failed_bot else self.seating.bot(seat)
        self.failed_bot, self.privacy.is_lifted = None, False
        self.board.show(self.privacy.hands(self.game.hands))
        try:
            move = ask_bot(bot, self.game.view(seat), self.language)
        except BotError as error:
            self.failed_bot = str(error).replace("`", "")
            return []
        return self.bot_moves(move)

    on_stand_in = on_step

    def _last_move(self) -> tuple[int, int]:
        """The number and seat of a person's last move, or a watched bot's. -1 if there is none."""
        seats = self.seating.people or range(self.game.players)
        own = [(number, seat) for number, seat in enumerate(self.movers()) if seat in seats]
        return cast(tuple[int, int], own[-1]) if own else (-1, self.viewer)

    def on_undo(self, tap: Tap) -> None:
        number, mover = self._last_move()
        if number >= 0 and self.privacy.may_undo(mover):
            self.game, self.is_helped = self.game.after(number), True
            self.catch_up()
        elif self.privacy.lifted_last in self.movers():
            self.remark = Remark(self.pen.say("not_yours", player=self.pen.player(mover)), "oops")
        else:
            raise IllegalMove("nothing_to_undo")

    def play(self, *moves: Any) -> list[Scene]:
        told = len(self.game.history)
        for move in moves:
            self.game.play(move)
        self.untold += self.game.history[told:]
        return self.tell()

    def ending(self, sheet: Children, news: str, feat: Node | None = None) -> Scene:
        """The screen after the last move. `news` is said before who won; `feat` pictures it."""
        pen, winners = self.pen, self.winners
        names = [pen.player(seat) for seat in winners]
        key = "won" if {*self.seating.people} <= {*winners} else "lost"
        podium = [picture(name.animal, marks=["won"]) for name in names]
        panel = group("panel", [*sheet, text(pen.say("real_cards"), "note")])
        if (animal := self.seating.animal) and self.earned:
            return self._victory(animal, panel, news)
        board = [group("row", [feat or picture("trophy", size="large", marks=["won"]), *podium])]
        buttons = [
            button(pen.say("again"), "again", "primary", icon="again"),
            not animal and button(pen.say("replay"), "replay", icon="undo"),
            self.seating.has_ladder and to_ladder(self.game.name, self.language),
            *self.coach_buttons(),
        ]
        sentence = f"{news} {pen.say(key, players=names, count=len(names))}"
        return pen.scene(
            "over", sentence, [*board, panel], buttons=buttons, mood="good", celebrate=True
        )

    def _victory(self, animal: Animal, panel: Node, news: str) -> Scene:
        pen, earned = self.pen, self.earned
        key = "ladder.won" if len(self.winners) == 1 else "ladder.shared"
        told = [
            news,
            pen.say(key, player=pen.player(ANIMAL_SEAT)),
            pen.say(f"ladder.mark.{earned}"),
        ]
        onward = [
            button(pen.say("ladder.next"), f"setup:{above.name}", "primary", art=above.name)
            for above in LADDERS[animal.game][animal.number :][:1]
        ]
        again = button(pen.say("again"), "again", "" if onward else "primary", icon="again")
        buttons = [
            *(onward or [to_ladder(animal.game, self.language)]),
            again,
            *self.coach_buttons(),
        ]
        board = [picture(animal.name, size="large", marks=["won", SIGNS[earned]]), panel]
        scene = pen.scene(
            "over", " ".join(told), board, buttons=buttons, mood="good", celebrate=True
        )
        return scene | {"beaten": f"{animal.game}/{animal.number}", "unaided": not self.is_helped}

    def coach_buttons(self) -> list[Node]:
        pen, key = self.pen, "coach" if self.seating.you is not None else "coach_for"
        return [
            button(pen.say(key, player=pen.player(seat)), f"coach:{seat}", art="bulb")
            for seat in self.seating.people
        ]

    def heading(self, seat: int) -> Node:
        """A player's face and name, for a score table."""
        face = picture(self.pen.player(seat).animal, size="small")
        is_followed = not self.seating.people and seat == self.viewer
        bot = is_followed and text(bot_name(self.seating.bot(seat)), "note")
        return group("column", [face, text(self.pen.name(seat)), bot])
