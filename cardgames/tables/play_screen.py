"""A game being played: turns, bots, the curtain, hints and undo, whichever game it is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, Unpack

from cardgames.bots import BotError, ask_bot, simple_bot
from cardgames.rules.game import Event, Game, IllegalMove
from cardgames.scenes.board import Board, Hands
from cardgames.scenes.nodes import Marks, button, group, mark, offer, picture, text
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Children, Mood, Node, Scene, SceneParts
from cardgames.tables.seating import Seating

AGame = TypeVar("AGame", bound=Game[Any, Any])
ABoard = TypeVar("ABoard", bound=Board)
NOBODY = -1


@dataclass(frozen=True)
class Remark:
    sentence: str
    mood: Mood = ""
    marks: Marks = field(default_factory=dict)


def refusal(error: IllegalMove, tap: Tap, language: str) -> Remark:
    return Remark(error.sentence(language), "oops", {"lit": error.cards, "wrong": [tap.key]})


class PlayScreen(ABC, Generic[AGame, ABoard]):
    """The game runs ahead of the board: `untold` are the events that the child has yet to see."""

    board: ABoard

    def __init__(self, game: AGame, seating: Seating, language: str) -> None:
        self.game, self.seating, self.language = game, seating, language
        self.viewer = seating.people[0]
        self.catch_up()

    def catch_up(self) -> None:
        """Show the game as it stands, with nothing chosen or half told."""
        self.untold: list[Event] = []
        self.remark: Remark | None = None
        self.failed_bot: str | None = None
        self.last_frame: Scene | None = None
        self.curtain_is_up = False
        self.forget_choice()
        if self.game.turn in self.seating.people:
            self.viewer = self.game.turn
        self.lay_out()

    @abstractmethod
    def lay_out(self) -> None:
        """Make the board anew, from `hands()`."""

    @abstractmethod
    def forget_choice(self) -> None: ...

    @abstractmethod
    def deal_out(self) -> list[Scene]:
        """The frames that open a new game."""

    @abstractmethod
    def tell(self) -> list[Scene]:
        """Let the board follow events from `untold`, and return the frames."""

    @abstractmethod
    def prompt(self) -> Remark:
        """What the person who is to act should do."""

    @abstractmethod
    def felt(self, taps: Sequence[Tap]) -> list[Node]:
        """The board, with what is chosen on it and the buttons for these taps."""

    @abstractmethod
    def move_taps(self) -> list[Tap]:
        """The taps that choose a move."""

    @abstractmethod
    def pick(self, tap: Tap) -> Any:
        """Take one of `move_taps`. Return the move, which is legal, once it is whole."""

    @abstractmethod
    def describe(self, move: Any) -> tuple[str, object]:
        """A sentence on having made this move here, and the card or key that stands for it."""

    @abstractmethod
    def advise(self) -> Remark: ...

    @abstractmethod
    def movers(self) -> list[int | None]:
        """The seat behind each move so far; None for one that only continues the one before."""

    @abstractmethod
    def results(self) -> Scene | None:
        """The scores, when the game has stopped to show them."""

    def taps(self) -> list[Tap]:
        """All that the person who is to act can tap on the felt."""
        return self.move_taps()

    def bot_moves(self, move: Any) -> list[Scene]:
        return self.play(move)

    def resume(self) -> None:
        """Show again any scores that were on screen when the game was stored."""

    def status(self) -> Node | None:
        """A small note beside the tools."""
        return None

    @property
    def actor(self) -> int | None:
        """The seat that the table waits for."""
        return self.game.turn

    @property
    def pen(self) -> Pen:
        return Pen(self.language, "table", self.seating.you, self.seating.corners)

    def shows(self, seat: int) -> bool:
        """Whether this seat's cards are face up on screen."""
        if self.seating.has_curtain:
            return seat == self.viewer and self.curtain_is_up
        return seat == self.viewer or self.seating.open_hands

    def hands(self) -> Hands:
        return [
            hand if self.shows(seat) else len(hand) for seat, hand in enumerate(self.game.hands)
        ]

    def seen(self, event: Event) -> Any:
        """The event without the cards that are not on screen."""
        if self.seating.open_hands:
            return event
        return event.seen_by(self.viewer if self.shows(self.viewer) else NOBODY)

    def reseat(self, seating: Seating) -> None:
        """Show the same position in another way."""
        gets_curtain = seating.has_curtain and not self.seating.has_curtain
        self.seating, self.last_frame = seating, None
        self.curtain_is_up &= not gets_curtain
        self.lay_out()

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
            return waiting | {"auto": "step"}
        if not self.shows(actor):
            player = pen.player(actor)
            lift = button(pen.say("lift", player=player), "lift", "primary")
            board = [picture(player.animal, size="large"), picture("curtain"), lift]
            return pen.scene("curtain", pen.say("curtain", player=player), board)
        prompt = self.prompt()
        if self.seating.you is None:
            prompt = Remark(f"{turn_of} {prompt.sentence}", "", prompt.marks)
        return self.frame(self.remark or prompt, self.taps())

    def frame(self, remark: Remark, taps: Sequence[Tap] = (), **parts: Unpack[SceneParts]) -> Scene:
        pen, felt = self.pen, self.felt(taps)
        offer(felt, taps)
        mark(felt, remark.marks)
        tools = [
            self.status(),
            button(pen.say("hint"), "hint", "icon", icon="hint", key="hint"),
            button(pen.say("undo"), "undo", "icon", icon="undo", key="undo", anytime=True),
        ]
        usual = SceneParts(mood=remark.mood, top=tools)
        return pen.scene(self.game.name, remark.sentence, felt, **usual | parts)

    def act(self, tap: Tap) -> list[Scene]:
        self.remark = self.last_frame = None
        try:
            frames: list[Scene] = tap.handler(self)(tap) or []
        except IllegalMove as error:
            self.remark = refusal(error, tap, self.language)
            return []
        if frames and self.actor not in (None, *self.seating.people) and not self.results():
            self.last_frame = frames.pop()
        if self.actor in self.seating.people and self.actor != self.viewer:
            self.viewer, self.curtain_is_up = self.actor, False
            self.lay_out()
        return frames

    def on_lift(self, tap: Tap) -> None:
        self.curtain_is_up = True
        self.lay_out()

    def on_hint(self, tap: Tap) -> None:
        if self.actor in self.seating.people and self.shows(self.viewer):
            self.remark = self.advise()

    def on_step(self, tap: Tap) -> list[Scene]:
        seat = self.game.turn
        assert seat is not None
        bot = simple_bot if self.failed_bot else self.seating.bot(seat)
        self.failed_bot, self.curtain_is_up = None, False
        self.board.show(self.hands())
        try:
            move = ask_bot(bot, self.game.view(seat), self.language)
        except BotError as error:
            self.failed_bot = str(error)
            return []
        return self.bot_moves(move)

    on_stand_in = on_step

    def on_undo(self, tap: Tap) -> None:
        own = [index for index, seat in enumerate(self.movers()) if seat in self.seating.people]
        if not own:
            raise IllegalMove("nothing_to_undo")
        self.game = self.game.after(own[-1])
        self.catch_up()

    def play(self, *moves: Any) -> list[Scene]:
        told = len(self.game.history)
        for move in moves:
            self.game.play(move)
        self.untold += self.game.history[told:]
        return self.tell()

    def ending(self, sheet: Children, news: str, feat: Node | None = None) -> Scene:
        """The screen after the last move. `news` is said before who won; `feat` pictures it."""
        pen, winners = self.pen, self.game.winners
        names = [pen.player(seat) for seat in winners]
        people_won = any(seat in self.seating.people for seat in winners)
        key = "shared_win" if len(winners) > 1 else "won" if people_won else "bot_won"
        podium = [picture(name.animal, marks=["won"]) for name in names]
        board = [
            group("row", [feat or picture("trophy", size="large", marks=["won"]), *podium]),
            group("panel", [*sheet, text(pen.say("real_cards"), "note")]),
        ]
        buttons = [
            button(pen.say("again"), "again", "primary", icon="again"),
            *self.coach_buttons(),
        ]
        sentence = f"{news} {pen.say(key, players=names)}"
        return pen.scene("over", sentence, board, buttons=buttons, mood="good", celebrate=True)

    def coach_buttons(self) -> list[Node]:
        pen, key = self.pen, "coach" if self.seating.you is not None else "coach_for"
        return [
            button(pen.say(key, player=pen.player(seat)), f"coach:{seat}", art="bulb")
            for seat in self.seating.people
        ]

    def heading(self, seat: int) -> Node:
        """A player's face and name, for a score table."""
        face = picture(self.pen.player(seat).animal, size="small")
        return group("column", [face, text(self.pen.name(seat))])
