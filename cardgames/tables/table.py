"""The table as an activity: set-up, the game, the coach, settings and storing."""

import json
from dataclasses import replace
from typing import Any

from cardgames.language import LANGUAGES, entry, speaking
from cardgames.rules.go_fish import GoFish
from cardgames.rules.saving import (
    VERSION,
    AnyGame,
    field,
    game_data,
    game_from,
    read_versioned,
    unreadable,
)
from cardgames.scenes import nodes as scenes
from cardgames.scenes.activity import Activity, Fields
from cardgames.scenes.nodes import Node, Scene, button, choice, group, option
from cardgames.tables.coaching import Coaching
from cardgames.tables.go_fish import GoFishSitting
from cardgames.tables.hearts import HeartsSitting
from cardgames.tables.links import linked_game, same_deal_link
from cardgames.tables.new_game import form, new_game, open_hands_input, read_seating
from cardgames.tables.seating import Seating
from cardgames.tables.sitting import Sitting


class Table(Activity):
    def __init__(self, game: AnyGame, seating: Seating, setup: bool, language: str | None) -> None:
        super().__init__(language)
        self.seating = seating
        self.sitting: Sitting[Any] | None = None
        self.coaching: Coaching | None = None
        self.sharing = False
        # The game that the set-up screen offers; None while that screen is closed.
        self.offer: AnyGame | None = game
        self.notice = ""
        if not setup:
            self._sit(game)

    @property
    def game(self) -> AnyGame:
        """The game being played, or the one on offer."""
        game: AnyGame | None = self.sitting.game if self.sitting else self.offer
        assert game
        return game

    def _sit(self, game: AnyGame) -> Sitting[Any]:
        people = tuple(seat for seat in self.seating.people if seat < game.players)
        self.seating = replace(self.seating, people=people or (0,))
        sitting: Sitting[Any] = (
            GoFishSitting(game, self.seating, self.language)
            if isinstance(game, GoFish)
            else HeartsSitting(game, self.seating, self.language)
        )
        self.sitting, self.offer, self.coaching, self.sharing = sitting, None, None, False
        return sitting

    def scene(self) -> Scene:
        if self.offer:
            board = form(self.offer, self.seating, self.language, self._is_midway())
            sentence = self.notice or self.say("table.setup.choose")
            return self.frame("setup", sentence, board)
        if self.sharing:
            share = scenes.node(
                "share", label=self.say("table.copy"), page=same_deal_link(self.game)
            )
            back = button(self.say("table.setup.go_back"), "back", "primary", icon="back")
            return self.frame(
                "share", self.say("table.shared"), [group("panel", [share])], buttons=[back]
            )
        assert self.sitting
        return self._finished((self.coaching or self.sitting).scene())

    def _finished(self, draft: Scene) -> Scene:
        parts: Scene = draft | {"settings": self._settings()}
        return self.frame(parts.pop("name"), parts.pop("say"), parts.pop("board"), **parts)

    def _is_midway(self) -> bool:
        return self.sitting is not None and bool(self.game.moves) and not self.game.is_over

    def _settings(self) -> list[Node | None]:
        letters = {
            language: " ".join(entry("cards.corner", language)[rank] for rank in "AKQJ")
            for language in LANGUAGES
        }
        corners = [option(language, label) for language, label in letters.items()]
        chosen = self.seating.corners or self.language
        share = button(self.say("table.share"), "share", icon="link", site=True)
        return [
            open_hands_input(self.seating, self.language, tap="show"),
            choice("corners", self.say("table.corners"), corners, chosen, tap="show"),
            share if same_deal_link(self.game) else None,
            button(self.say("table.new_game"), "setup", icon="again"),
        ]

    def act(self, tap: str, fields: Fields) -> list[Scene]:
        self.notice = ""
        return [self._finished(frame) for frame in self._carry_out(tap, fields)]

    def _carry_out(self, tap: str, fields: Fields) -> list[Scene]:
        if tap == "start":
            return self._start(fields)
        assert self.sitting
        if tap == "again":
            return self._sit(new_game(self.game, {})).deal_out()
        if tap == "setup":
            self.offer, self.coaching = new_game(self.game, {}), None
        elif tap in ("share", "back"):
            self.offer, self.sharing = None, tap == "share"
        elif tap == "show":
            self._change_showing(self.sitting, fields)
        elif tap.startswith("coach:"):
            self.coaching = Coaching(self.sitting, int(tap.removeprefix("coach:")))
        elif self.coaching:
            self.coaching.act(tap)
            if self.coaching.is_done:
                self.coaching = None
        else:
            return self.sitting.act(tap)
        return []

    def _start(self, fields: Fields) -> list[Scene]:
        assert self.offer
        try:
            with speaking(self.language):
                game = new_game(self.offer, fields, self.offer.seed)
        except ValueError as error:
            self.notice = str(error)
            return []
        self.seating = read_seating(self.seating, fields, game.players)
        if (game.rules, game.players) == (self.offer.rules, self.offer.players):
            game = self.offer
        sitting = self._sit(game)
        return [] if game.moves else sitting.deal_out()

    def _change_showing(self, sitting: Sitting[Any], fields: Fields) -> None:
        corners = fields.get("corners")
        # Letters that were never changed go on following the page's language.
        if corners not in LANGUAGES or corners == (self.seating.corners or self.language):
            corners = self.seating.corners
        open_hands = bool(fields.get("open_hands"))
        sitting.reseat(replace(self.seating, corners=corners, open_hands=open_hands))
        self.seating = sitting.seating

    def restart(self) -> None:
        self._sit(new_game(self.game, {}))

    def stored(self) -> str | None:
        if not self.sitting:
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
            self.offer, self.notice = type(self.game)(), self.say("table.bad_link")
            return
        if game is None or (
            self._is_midway() and same_deal_link(game) == same_deal_link(self.game)
        ):
            return
        if self._is_midway():
            # The game in progress is not thrown away unasked.
            self.offer, self.notice = game, self.say("table.link_or_old_game")
        else:
            self._sit(game)
