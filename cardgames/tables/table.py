"""The table as an activity: which screen is up, new games and storing."""

import json
from copy import deepcopy
from dataclasses import replace
from typing import Any

from cardgames.bots.animals import ANIMALS, Animal
from cardgames.language import LANGUAGES, Player, speaking
from cardgames.rules.hearts import Dealt, Hearts
from cardgames.rules.saving import (
    VERSION,
    AnyGame,
    game_data,
    game_from,
    read_versioned,
    unreadable,
)
from cardgames.rules.tricks import HeartsRules
from cardgames.scenes.activity import Activity
from cardgames.scenes.nodes import button, picture, taps
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Node, Scene
from cardgames.tables.go_fish import GoFishScreen
from cardgames.tables.hearts import HeartsScreen
from cardgames.tables.house_rules import rules_note
from cardgames.tables.ladder_screen import fitting_animal, ladder_board
from cardgames.tables.looking_back import MOST_MATCHES, Match, open_deal, points_a_deal
from cardgames.tables.play_screen import PlayScreen
from cardgames.tables.review_screen import ReviewScreen
from cardgames.tables.seating import Seating
from cardgames.tables.settings_screen import question, settings
from cardgames.tables.setup_screen import form, new_game, other_ways, read_seating
from cardgames.tables.watch_screen import WatchScreen

_SCREENS: dict[str, Any] = {"go-fish": GoFishScreen, "hearts": HeartsScreen}
MOST_TAPS = 500


class Table(Activity):
    """A `dialog` lies over the game. Some offer another game, with its seating: the `offer`.

    The step in the game is stored as state. A dialog is stored as the tap that opened it. A
    review is not stored, so that a match opens whatever becomes of the coach.
    """

    topic = "table"

    def __init__(self, game: AnyGame, seating: Seating, setup: bool, language: str | None) -> None:
        super().__init__(language)
        self.seating, self.offer = seating, (game, seating)
        self.playing: PlayScreen[Any, Any] | None = None
        self.review: ReviewScreen | None = None
        self.dialog: Scene | None = None
        self._dialog_tap = ""
        self.past: list[Match] = []
        if setup and seating.has_ladder:
            self._offer_animal(fitting_animal(game.name, seating.visitor))
        elif setup:
            self._set_up(game)
        else:
            self._sit(game, seating)

    @property
    def game(self) -> AnyGame:
        """The game being played, or the one on offer."""
        return self.playing.game if self.playing else self.offer[0]

    @property
    def scores(self) -> tuple[int, ...]:
        return self.game.scores

    @property
    def _screen(self) -> PlayScreen[Any, Any] | ReviewScreen | WatchScreen:
        assert self.playing
        return self.review or (self.playing if self.seating.people else WatchScreen(self.playing))

    def is_midway(self) -> bool:
        return self.playing is not None and bool(self.game.moves) and not self.playing.winners

    def _sit(self, game: AnyGame, seating: Seating) -> PlayScreen[Any, Any]:
        self.seating = seating.among(game.players)
        playing: PlayScreen[Any, Any] = _SCREENS[game.name](game, self.seating, self.language)
        self.playing, self.review, self.dialog = playing, None, None
        return playing

    def _begin(self, game: AnyGame, seating: Seating) -> PlayScreen[Any, Any]:
        """Replaces the game, and remembers how it went."""
        self.past = self._matches()
        has_seen_cards = bool(self.game.moves) and game.seed == self.game.seed
        playing = self._sit(game, seating)
        playing.is_helped |= has_seen_cards
        return playing

    def _matches(self) -> list[Match]:
        """Returns the latest matches of Hearts that the child played alone, with this one."""
        game, you = self.game, self.seating.you
        if not (self.playing and isinstance(game, Hearts) and game.deal_scores) or you is None:
            return self.past
        points = [scores[you] for scores in game.deal_scores]
        return [*self.past, Match(self.seating.level, len(points), sum(points))][-MOST_MATCHES:]

    def _offer_animal(self, animal: Animal) -> None:
        pen, game = self.pen, animal.deal()
        warning = pen.say("setup.midway") if self.is_midway() else ""
        sentence = f"{pen.say(f'ladder.about.{animal.name}')} {warning}".strip()
        own = button(pen.say("ladder.own"), "setup:own", icon="settings")
        buttons = [*other_ways(game, self.language, self.is_midway()), own]
        board = ladder_board(pen, animal, self.seating.visitor)
        self.offer = (game, self.seating.against(animal))
        self.dialog = pen.scene("setup", sentence, board, buttons=buttons)

    def _set_up(self, game: AnyGame, notice: str = "") -> None:
        warning = self.pen.say("setup.midway") if self.is_midway() else ""
        sentence = f"{notice} {warning}".strip() or self.pen.say("setup.choose")
        seating = self.seating.without_animal()
        board = form(game, seating, self.language, can_go_back=bool(self.playing))
        self.offer, self.dialog = (game, seating), self.pen.scene("setup", sentence, board)

    def _propose(self, game: AnyGame, seating: Seating, key: str) -> None:
        """Starts a game, but asks first if that would replace a game in progress."""
        if not self.is_midway():
            self._begin(game, seating)
            return
        # The page keeps a link in its address while the scene is named "link" or "setup".
        viewer = Player(seating.first_viewer(game.players), cast=seating.cast)
        board = [picture(viewer.animal, size="large"), rules_note(game.rules, self.language)]
        self.offer = (game, seating)
        self.dialog = question(self.pen, "link", key, "start", board)

    def scene(self) -> Scene:
        return self.dialog or self._with_settings(self._screen.scene())

    def _with_settings(self, scene: Scene) -> Scene:
        return scene | {"settings": settings(self.pen, self.seating, self.more_settings())}

    def more_settings(self) -> list[Node]:
        """Returns what a subclass adds to the settings."""
        return []

    def open_dialog(self, scene: Scene, tap: str) -> None:
        """Lays a scene over the game. `tap` opens it again after a reload."""
        self.dialog, self._dialog_tap = scene, tap

    def start_over(self, notice: str) -> None:
        """Opens the set-up screen, with the usual rules and a word on why."""
        self._set_up(type(self.game)(), notice)

    def invite(self, game: AnyGame, seating: Seating, question_key: str) -> None:
        """Starts a game from outside the table. Its question is not asked again after a reload."""
        self.dialog, self._dialog_tap = None, ""
        self._propose(game, seating, question_key)

    def act(self, tap: Tap) -> list[Scene]:
        frames = (tap.handler(self) or self._pass_on)(tap) or ()
        if self.playing and self.seating.animal:
            self.seating.visitor.note_win(self.seating.animal, self.playing.earned)
        return [self._with_settings(frame) for frame in frames]

    def _pass_on(self, tap: Tap) -> list[Scene] | None:
        """Hands a tap to the screen."""
        frames = self._screen.act(tap)
        if self.review and self.review.is_done:
            self.review = None
        return frames

    def on_coach(self, tap: Tap) -> None:
        assert self.playing
        self.review = ReviewScreen(self.playing, tap.number)

    def on_look(self, tap: Tap) -> None:
        assert self.playing
        self.open_dialog(open_deal(self.playing.pen, self.playing.game, tap.number), str(tap))

    def on_past(self, tap: Tap) -> None:
        self.open_dialog(points_a_deal(self.pen, self._matches()), "past")

    def on_again(self, tap: Tap) -> list[Scene]:
        return self._begin(new_game(self.game, {}), self.seating).deal_out()

    def on_replay(self, tap: Tap) -> None:
        self._propose(self.game.after(0), self.seating, "replay")
        self._dialog_tap = "replay"

    def restart(self, tap: Tap | None = None) -> None:
        """Opens the ladder or the set-up form. The game is kept until a new one is chosen."""
        subject = tap.subject if tap else ""
        if self.seating.has_ladder and subject != "own":
            fitting = fitting_animal(self.game.name, self.seating.visitor)
            self._offer_animal(ANIMALS.get(subject, fitting))
        else:
            is_animals = (self.seating if self.playing else self.offer[1]).animal
            self._set_up(type(self.game)() if is_animals else new_game(self.game, {}))
        self._dialog_tap = str(Tap("setup", subject))

    on_setup = restart

    def on_back(self, tap: Tap) -> None:
        self.dialog = None
        self._cover()

    def _cover(self) -> None:
        for screen in (self.playing, self.review):
            if screen:
                screen.cover()

    def on_start(self, tap: Tap) -> list[Scene]:
        game, seating = self.offer
        if self.scene()["name"] == "setup" and not seating.animal:
            try:
                with speaking(self.language):
                    chosen = new_game(game, tap.fields, game.seed)
            except ValueError as error:
                self._set_up(game, str(error))
                return []
            seating = read_seating(seating, tap.fields, chosen.players)
            game = game if (chosen.rules, chosen.players) == (game.rules, game.players) else chosen
        if tap.subject == "classic":
            game, seating = Hearts(HeartsRules.classic()), seating.without_animal()
        playing = self._begin(game, seating)
        return [] if game.moves else playing.deal_out()

    def on_show(self, tap: Tap) -> None:
        corners = tap.fields.get("corners")
        # Letters that were never changed go on following the page's language.
        if corners in LANGUAGES and corners != (self.seating.corners or self.language):
            self._reseat(corners=corners)
        is_open = bool(tap.fields.get("open_hands") or tap.subject)
        if is_open and self.seating.has_curtain:
            board = [picture("curtain", size="large")]
            self.dialog = question(self.pen, "open-hands", "open_hands", "open", board)
            self._dialog_tap = "show:hands"
        elif self.seating.people:
            self._reseat(open_hands=is_open)

    def on_open(self, tap: Tap) -> None:
        self.dialog = None
        self._reseat(open_hands=True)

    def _reseat(self, **changes: Any) -> None:
        assert self.playing
        self.seating = replace(self.seating, **changes)
        self.playing.reseat(self.seating)
        if self.review:
            self.review.reseat()

    def stored(self) -> str | None:
        if not self.playing:
            return None
        screen = self.playing.step() | {"taps": self._dialog_tap if self.dialog else ""}
        table = (
            self.seating.data() | {"screen": screen} | ({"past": self.past} if self.past else {})
        )
        return json.dumps(game_data(self.game) | {"table": table}, default=str)

    def load(self, stored: str) -> None:
        data = read_versioned(stored, "cardgames", VERSION)
        game, table = game_from(data), data.get("table", {})
        if type(game) is not type(self.game):
            raise unreadable("bad_field", name="game")
        seating = self.seating.from_data(table, game) if "table" in data else self.seating
        self.past = [Match.read(*each) for each in table.get("past", ())]
        playing = self._sit(game, seating)
        if "screen" in table:
            playing.restore(table["screen"])
            self._repeat(table["screen"]["taps"].split()[-1:])
        elif "step" in table:  # the older form: whether a move was just made, and the taps since
            if table["step"]["just_moved"] and game.moves:
                playing.settle(PlayScreen.retell(playing))
            self._repeat(table["step"]["taps"].split())
        elif isinstance(playing, HeartsScreen) and playing.game.deal_scores:
            playing.shows_scores |= isinstance(game.history[-1], Dealt)

    def _repeat(self, stored_taps: list[str]) -> None:
        """Makes taps again, and stops before one that would change the game's moves."""
        # Earlier releases stored a review too.
        for tap in (tap for tap in stored_taps[:MOST_TAPS] if not tap.startswith("coach:")):
            assert self.playing
            if tap not in taps(self.scene()) and "lift" in taps(self.scene()):
                self.act(Tap("lift"))
            game, step = self.game.after(len(self.game.moves)), deepcopy(self.playing.step())
            # An error leads to set-up from anywhere, and a later page has no tap in the game.
            if Tap.read(tap).verb in ("setup", "look") or tap in taps(self.scene()):
                self.act(Tap.read(tap))
            if self.game.moves != game.moves:
                self._sit(game, self.seating).restore(step)
                break
        self._cover()
