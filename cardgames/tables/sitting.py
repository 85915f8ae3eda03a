"""One game at a table: turns, bots, the curtain, hints and undo, whichever game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from cardgames.bots import BotError, ask_bot, simple_bot
from cardgames.cards import Card
from cardgames.language import Player, say
from cardgames.rules.game import Event, IllegalMove
from cardgames.rules.go_fish import Asked, GoFish
from cardgames.rules.hearts import Chose, Hearts, Played
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children, Node, Scene, button, group, picture, pile
from cardgames.tables.seating import Seating

AGame = TypeVar("AGame", GoFish, Hearts)
Marks = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Remark:
    """A sentence, and the marks that it puts on nodes, by their keys."""

    sentence: str
    mood: str = ""
    marks: Marks = field(default_factory=dict)


def marked(mark: str, cards: Iterable[Card]) -> dict[str, list[str]]:
    return {card.code: [mark] for card in cards}


class Sitting(ABC, Generic[AGame]):
    """The game runs ahead of the screen: `untold` are the events that the child has yet to see."""

    def __init__(self, game: AGame, seating: Seating, language: str) -> None:
        self.game: AGame = game
        self.seating = seating
        self.language = language
        self.viewer = seating.people[0]
        # Set by the coach, who wants to judge a move and not play it.
        self.judge: Callable[[Any], Remark] | None = None
        self.catch_up()

    def catch_up(self) -> None:
        """Show the game as it stands, with nothing chosen or half told."""
        self.untold: list[Event] = []
        self.remark: Remark | None = None
        self.failed_bot: str | None = None
        self.last_frame: Scene | None = None
        self.curtain_is_up = False
        self.spread_out()
        self._face_actor()

    @abstractmethod
    def spread_out(self) -> None:
        """Put the cards on screen where the game has them."""

    @abstractmethod
    def deal_out(self) -> list[Scene]:
        """The frames that open a new game."""

    @abstractmethod
    def tell(self) -> list[Scene]:
        """Take events off `untold`, move the cards on screen, and return the frames."""

    @abstractmethod
    def prompt(self) -> str:
        """What the person who is to act should do."""

    @abstractmethod
    def felt(self, marks: Marks, live: bool) -> Children:
        """The board. Only a `live` one can be tapped."""

    @abstractmethod
    def take(self, tap: str, subject: str) -> list[Scene]:
        """Carry out a tap on the felt, such as "card", "QS"."""

    @abstractmethod
    def advise(self) -> Remark: ...

    @abstractmethod
    def bot_moves(self, move: Any) -> list[Scene]: ...

    @abstractmethod
    def results(self) -> Scene | None:
        """The scores, when the game has stopped to show them."""

    def resume(self) -> None:
        """Show again any scores that were on screen when the game was stored."""

    def status(self) -> Node | None:
        """A small note beside the tools."""
        return None

    @property
    def actor(self) -> int | None:
        """The seat that the table waits for."""
        return self.game.turn

    def reseat(self, seating: Seating) -> None:
        """Show the same position in another way."""
        gets_curtain = seating.has_curtain and not self.seating.has_curtain
        self.seating, self.last_frame = seating, None
        self.curtain_is_up &= not gets_curtain

    def scene(self) -> Scene:
        if results := self.results():
            return results | ({"say": self.remark.sentence} if self.remark else {})
        actor = self.actor
        assert actor is not None
        if self.failed_bot:
            go_on = button(self.say("go_on"), "stand-in", "primary", icon="next")
            return self.frame(Remark(self.failed_bot, "oops")) | {"buttons": [go_on]}
        if actor not in self.seating.people:
            # The next bot thinks while the last frame is still on screen.
            waiting = self.remark or Remark(self.say("turn_of", player=self.player(actor)))
            return (self.last_frame or self.frame(waiting, 900)) | {"auto": "step"}
        if self.seating.has_curtain and not self.curtain_is_up:
            return self._curtain(actor)
        prompt = self.prompt()
        if self.seating.you is None:
            prompt = f"{self.say('turn_of', player=self.player(actor))} {prompt}"
        return self.frame(self.remark or Remark(prompt), live=True)

    def act(self, tap: str) -> list[Scene]:
        self.remark = self.last_frame = None
        try:
            frames = self._carry_out(*tap.partition(":")[::2])
        except IllegalMove as refusal:
            tapped = {tap.removeprefix("card:").replace(":", "-"): ["wrong"]}
            marks = marked("lit", refusal.cards) | tapped
            self.remark = Remark(refusal.sentence(self.language), "oops", marks)
            return []
        if frames and self.actor not in (None, *self.seating.people) and not self.results():
            self.last_frame = frames.pop()
        self._face_actor()
        return frames

    def _carry_out(self, tap: str, subject: str) -> list[Scene]:
        if tap in ("step", "stand-in"):
            return self._step()
        if tap == "undo":
            self._undo()
        elif tap == "lift":
            self.curtain_is_up = True
        elif tap == "hint":
            if self.actor in self.seating.people and self.shows(self.viewer):
                self.remark = self.advise()
        else:
            return self.take(tap, subject)
        return []

    def _step(self) -> list[Scene]:
        seat = self.game.turn
        assert seat is not None
        bot = simple_bot if self.failed_bot else self.seating.bot(seat)
        self.failed_bot, self.curtain_is_up = None, False
        try:
            move = ask_bot(bot, self.game.view(seat), self.language)
        except BotError as error:
            self.failed_bot = str(error)
            return []
        return self.bot_moves(move)

    def play(self, *moves: Any) -> list[Scene]:
        if self.judge:
            self.remark = self.judge(self.game.check(moves[0]))
            return []
        told = len(self.game.history)
        for move in moves:
            self.game.play(move)
        self.untold += self.game.history[told:]
        return self.tell()

    def _undo(self) -> None:
        """Go back to before a person's last move, or their three cards to pass."""
        moves = [e for e in self.game.history if isinstance(e, Asked | Chose | Played)]
        own = [index for index, move in enumerate(moves) if move.seat in self.seating.people]
        if not own:
            raise IllegalMove("nothing_to_undo")
        index = own[-1]
        while index and all(
            isinstance(move, Chose) and move.seat == moves[index].seat
            for move in moves[index - 1 : index + 1]
        ):
            index -= 1
        self.game = self.game.after(index)
        self.catch_up()

    def _face_actor(self) -> None:
        """Turn the table to the person who is to act, behind the curtain if there is one."""
        if self.actor in self.seating.people and self.actor != self.viewer:
            self.viewer, self.curtain_is_up = self.actor or 0, False

    def _curtain(self, actor: int) -> Scene:
        player = self.player(actor)
        lift = button(self.say("lift", player=player), "lift", "primary")
        board = [picture(player.animal, size="large"), picture("curtain"), lift]
        return {"name": "curtain", "say": self.say("curtain", player=player), "board": board}

    def frame(self, remark: Remark, pause: int = 0, *, live: bool = False) -> Scene:
        tools = [
            self.status(),
            button(self.say("hint"), "hint", "icon", icon="hint", key="hint"),
            button(self.say("undo"), "undo", "icon", icon="undo", key="undo", anytime=True),
        ]
        return {
            "name": "go-fish" if isinstance(self.game, GoFish) else "hearts",
            "say": remark.sentence,
            "mood": remark.mood,
            "top": tools[:1] if self.judge else tools,
            "board": list(self.felt(remark.marks, live)),
            "pause": pause,
        }

    def ending(self, sheet: Children, news: str, feat: Node | None = None) -> Scene:
        """The screen after the last move. `news` is said before who won; `feat` pictures it."""
        winners = self.game.winners
        names = [self.player(seat) for seat in winners]
        people_won = any(seat in self.seating.people for seat in winners)
        key = "shared_win" if len(winners) > 1 else "won" if people_won else "bot_won"
        podium: list[Node] = [picture(name.animal, marks=["won"]) for name in names]
        again = button(self.say("again"), "again", "primary", icon="again")
        return {
            "name": "over",
            "say": f"{news} {self.say(key, players=names)}",
            "mood": "good",
            "celebrate": True,
            "board": [
                group("row", [feat or picture("trophy", size="large", marks=["won"]), *podium]),
                group("panel", [*sheet, scenes.text(self.say("real_cards"), "note")]),
            ],
            "buttons": [again, *self.coach_buttons()],
        }

    def coach_buttons(self) -> list[Node]:
        key = "coach" if self.seating.you is not None else "coach_for"
        return [
            button(self.say(key, player=self.player(seat)), f"coach:{seat}", art="bulb")
            for seat in self.seating.people
        ]

    def say(self, key: str, /, **values: object) -> str:
        return say(f"table.{key}", self.language, **values)

    def player(self, seat: int) -> Player:
        return Player(seat, self.seating.you)

    def heading(self, seat: int) -> Node:
        """A player's face and name, for a score table."""
        player = self.player(seat)
        name = scenes.text(self.say("name", player=player))
        return group("column", [picture(player.animal, size="small"), name])

    def shows(self, seat: int) -> bool:
        """Whether this seat's cards are face up on screen."""
        if self.seating.has_curtain:
            return seat == self.viewer and self.curtain_is_up
        return seat == self.viewer or self.seating.open_hands

    def is_private(self, seat: int) -> bool:
        """Whether a sentence may name this seat's cards. It may be read aloud to the room."""
        return self.shows(seat) and not self.seating.has_curtain

    def around(self) -> list[int]:
        """The seats clockwise, from the viewer's."""
        return [(self.viewer + step) % self.game.players for step in range(self.game.players)]

    def card(self, face: Card, marks: Marks, *more: str, **parts: Any) -> Node:
        own = [*marks.get(parts.get("key", face.code), ()), *more]
        return scenes.card(face, self.language, self.seating.corners, marks=own, **parts)

    def held(self, seat: int, cards: Sequence[Card], marks: Marks, origin: str) -> Node:
        """A hand that cannot be tapped: a fan at the seat."""
        label = self.say("card_count", count=len(cards))
        if self.shows(seat) and cards:
            faces = [self.card(card, marks, origin=origin) for card in cards]
            # A lone opponent has room to show the youngest every number.
            size = "small" if self.game.players == 2 else "tiny"
            style = "row" if size == "small" and len(cards) <= 6 else "fan"
            return pile(style, faces, size=size, label=label)
        backs = [scenes.back(f"back-{seat}-{n}", origin=origin) for n in range(len(cards))]
        return pile("fan", backs, size="tiny", marks=["closed"], label=label, slots=1)

    def own_hand(self, faces: Sequence[Node]) -> Node:
        if not self.shows(self.viewer):
            faces = [scenes.back(f"back-{self.viewer}-{n}") for n in range(len(faces))]
        return pile("hand", faces, label=self.say("your_cards"))

    def seat(self, seat: int, badges: Sequence[str], marks: Sequence[str], **parts: Any) -> Node:
        # A button is named by all that is on it.
        label = not parts.get("tap") and self.say("name", player=self.player(seat))
        you = self.seating.you
        return scenes.seat(
            seat, self.language, you, badges=badges, label=label, marks=marks, **parts
        )
