"""The table as an activity: set-up, the game, the coach, settings and storing."""

import json
from dataclasses import replace
from typing import Any

from cardgames.language import LANGUAGES, entry, speaking
from cardgames.rules.saving import (
    VERSION,
    AnyGame,
    field,
    game_data,
    game_from,
    read_versioned,
    unreadable,
)
from cardgames.scenes.activity import Activity
from cardgames.scenes.nodes import button, group, node
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Node, Scene
from cardgames.tables.go_fish import GoFishScreen
from cardgames.tables.hearts import HeartsScreen
from cardgames.tables.links import linked_game, same_deal_link
from cardgames.tables.play_screen import PlayScreen
from cardgames.tables.review_screen import ReviewScreen
from cardgames.tables.seating import Seating
from cardgames.tables.setup_screen import form, new_game, open_hands, read_seating

_SCREENS: dict[str, Any] = {"go-fish": GoFishScreen, "hearts": HeartsScreen}


class Table(Activity):
    topic = "table"

    def __init__(self, game: AnyGame, seating: Seating, setup: bool, language: str | None) -> None:
        super().__init__(language)
        self.seating = seating
        self.playing: PlayScreen[Any, Any] | None = None
        self.review: ReviewScreen | None = None
        self.sharing = False
        # The game that the set-up screen offers; None while that screen is closed.
        self.offer: AnyGame | None = game
        self.notice = ""
        if not setup:
            self._sit(game)

    @property
    def game(self) -> AnyGame:
        """The game being played, or the one on offer."""
        game: AnyGame | None = self.playing.game if self.playing else self.offer
        assert game
        return game

    def _sit(self, game: AnyGame) -> PlayScreen[Any, Any]:
        people = tuple(seat for seat in self.seating.people if seat < game.players)
        self.seating = replace(self.seating, people=people or (0,))
        playing: PlayScreen[Any, Any] = _SCREENS[game.name](game, self.seating, self.language)
        self.playing, self.offer, self.review, self.sharing = playing, None, None, False
        return playing

    @property
    def scores(self) -> tuple[int, ...]:
        return self.game.scores

    def scene(self) -> Scene:
        pen = self.pen
        if self.offer:
            board = form(self.offer, self.seating, self.language, self._is_midway())
            return pen.scene("setup", self.notice or pen.say("setup.choose"), board)
        if self.sharing:
            share = node("share", label=pen.say("copy"), page=same_deal_link(self.game))
            back = button(pen.say("setup.go_back"), "back", "primary", icon="back")
            return pen.scene("share", pen.say("shared"), [group("panel", [share])], buttons=[back])
        assert self.playing
        return (self.review or self.playing).scene() | {"settings": self._settings()}

    def _is_midway(self) -> bool:
        return self.playing is not None and bool(self.game.moves) and not self.game.is_over

    def _settings(self) -> list[Node]:
        say, chosen = self.pen.say, self.seating.corners or self.language
        corners = [
            node("option", value=each, label=" ".join(map(entry("cards.corner", each).get, "AKQJ")))
            for each in LANGUAGES
        ]
        share = button(say("share"), "share", icon="link", site=True)
        return [
            open_hands(self.seating, self.language, "show"),
            node(
                "choice",
                name="corners",
                label=say("corners"),
                children=corners,
                value=chosen,
                tap="show",
            ),
            *[share] * bool(same_deal_link(self.game)),
            button(say("new_game"), "setup", icon="again"),
        ]

    def act(self, tap: Tap) -> list[Scene]:
        self.notice = ""
        screen: Any = self.review or self.playing
        frames = (tap.handler(self) or screen.act)(tap)
        if self.review and self.review.is_done:
            self.review = None
        return [frame | {"settings": self._settings()} for frame in frames or ()]

    def on_again(self, tap: Tap) -> list[Scene]:
        return self._sit(new_game(self.game, {})).deal_out()

    def on_setup(self, tap: Tap) -> None:
        self.offer, self.review = new_game(self.game, {}), None

    def on_share(self, tap: Tap) -> None:
        self.sharing = True

    def on_back(self, tap: Tap) -> None:
        self.offer, self.sharing = None, False

    def on_coach(self, tap: Tap) -> None:
        assert self.playing
        self.review = ReviewScreen(self.playing, tap.number)

    def on_start(self, tap: Tap) -> list[Scene]:
        assert self.offer
        try:
            with speaking(self.language):
                game = new_game(self.offer, tap.fields, self.offer.seed)
        except ValueError as error:
            self.notice = str(error)
            return []
        self.seating = read_seating(self.seating, tap.fields, game.players)
        if (game.rules, game.players) == (self.offer.rules, self.offer.players):
            game = self.offer
        playing = self._sit(game)
        return [] if game.moves else playing.deal_out()

    def on_show(self, tap: Tap) -> None:
        assert self.playing
        corners = tap.fields.get("corners")
        # Letters that were never changed go on following the page's language.
        if corners not in LANGUAGES or corners == (self.seating.corners or self.language):
            corners = self.seating.corners
        is_open = bool(tap.fields.get("open_hands"))
        self.seating = replace(self.seating, corners=corners, open_hands=is_open)
        self.playing.reseat(self.seating)

    def restart(self) -> None:
        self._sit(new_game(self.game, {}))

    def stored(self) -> str | None:
        if not self.playing:
            return None
        return json.dumps(game_data(self.game) | {"table": self.seating.data()})

    def load(self, stored: str) -> None:
        data = read_versioned(stored, "cardgames", VERSION)
        game = game_from(data)
        if type(game) is not type(self.game):
            raise unreadable("bad_field", name="game")
        if "table" in data:
            self.seating = self.seating.from_data(field(data, "table", dict), game.players)
        self._sit(game).resume()

    def follow_link(self, query: str) -> None:
        try:
            game = linked_game(query, self.game)
        except ValueError:
            self.offer, self.notice = type(self.game)(), self.pen.say("bad_link")
            return
        if game is None or (
            self._is_midway() and same_deal_link(game) == same_deal_link(self.game)
        ):
            return
        if self._is_midway():
            # The game in progress is not thrown away unasked.
            self.offer, self.notice = game, self.pen.say("link_or_old_game")
        else:
            self._sit(game)
