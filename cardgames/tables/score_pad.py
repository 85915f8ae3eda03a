"""The score pad for Hearts with a real deck: its screens. `score_sheet` keeps the match."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

from cardgames.language import Player, say
from cardgames.rules.game import impossible
from cardgames.rules.saving import read_versioned
from cardgames.rules.tricks import POINTS, QUEEN_OF_SPADES, HeartsRules, deal_score, moon_shooter
from cardgames.scenes.activity import Activity
from cardgames.scenes.nodes import button, group, node, table, text
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import ButtonStyle, Children, Node, Scene, SceneParts
from cardgames.tables.house_rules import read_rules, rule_inputs
from cardgames.tables.score_sheet import (
    FORMAT,
    PLAYER_COUNTS,
    VERSION,
    Refused,
    ScoreSheet,
    read_deal,
    read_names,
)
from cardgames.tables.setup_screen import player_count, seat_conditions

# The other house rules make no difference to a score sheet.
_RULES = ("limit", "passing")
_NUMBERS = ("points", "corrected")
_LONGEST_STORED = 100


class ScorePad(Activity):
    """`screen` is "players", "sheet", "correct" (the deal at `row`) or "confirm"."""

    topic = "score_pad"

    def __init__(self, rules: HeartsRules, language: str | None = None) -> None:
        super().__init__(language)
        if not isinstance(rules, HeartsRules):
            raise impossible("wrong_rules", expected="HeartsRules", value=rules)
        self.sheet = ScoreSheet(rules=rules)
        self.has_begun = False
        self.row = 0
        self._before_change: ScoreSheet | None = None  # which undo brings back
        self._typed: dict[str, str] = {}
        self._refusal: Refused | None = None
        self.restart()

    @property
    def scores(self) -> tuple[int, ...]:
        return self.sheet.totals

    def restart(self) -> None:
        """Goes back to the sheet, and keeps the match."""
        self._go("sheet" if self.has_begun else "players")

    def stored(self) -> str | None:
        before, refusal = self._before_change, self._refusal
        step = {
            "typed": {name: entry[:_LONGEST_STORED] for name, entry in self._typed.items()},
            "correcting": self.row if self.screen == "correct" else None,
            "screen": self.screen if self.screen in ("players", "confirm") else None,
            "done": self._done and [self._done, self.row],
            "undo": before and [before.deals, self.row],
            "refused": refusal and [refusal.reason, refusal.seat, refusal.values],
        }
        kept = {name: part for name, part in step.items() if part not in (None, "", {})}
        return json.dumps(self.sheet.data() | kept) if self.has_begun else None

    def load(self, stored: str) -> None:
        data = read_versioned(stored, FORMAT, VERSION)
        self.sheet, self.has_begun = ScoreSheet.from_data(data), True
        self._go(data.get("screen", "sheet"))
        self._typed = {name: str(entry) for name, entry in data.get("typed", {}).items()}
        if "correcting" in data:
            self.row = range(len(self.sheet.deals)).index(data["correcting"])
            self.screen = "correct"
        if "done" in data:
            self._done, self.row = data["done"]
        if "undo" in data:
            deals, self.row = data["undo"]
            self._before_change = ScoreSheet.from_data(data | {"deals": deals})
        if "refused" in data:
            reason, seat, values = data["refused"]
            self._refusal = Refused(reason, seat, **values)

    def _go(self, screen: str, done: str = "") -> None:
        """Changes screens. Only points typed for the next deal outlive their screen."""
        self.screen = screen
        self._done = done  # what was just done with the deal at `row`
        self._refusal = None
        self._typed = {k: v for k, v in self._typed.items() if k.startswith("points")}

    def act(self, tap: Tap) -> None:
        self._typed |= {name: str(value) for name, value in tap.fields.items()}
        try:
            super().act(tap)
        except Refused as refusal:
            self._refusal = refusal

    def on_sheet(self, tap: Tap) -> None:
        self._go(tap.verb)

    on_players = on_confirm = on_sheet

    def on_correct(self, tap: Tap) -> None:
        self.row, self._before_change = tap.number, None
        self._go("correct")

    def on_type(self, tap: Tap) -> None:
        """Each keystroke comes here, so that it is stored."""

    def on_begin(self, tap: Tap) -> None:
        count = self._typed.get("players", "")
        is_chosen = count in map(str, PLAYER_COUNTS) and not self.sheet.deals
        names = self._entries("name")[: int(count) if is_chosen else len(self.sheet.names)]
        animals = [Player(seat).word(self.language) for seat in range(len(names))]
        self._write(names=read_names(names, animals), rules=self._rules())
        self.has_begun = True

    def on_add(self, tap: Tap) -> None:
        taken = read_deal(self._entries("points"))
        self._typed.clear()
        self.row = len(self.sheet.deals)
        self._write("add", deals=(*self.sheet.deals, taken))

    def on_save(self, tap: Tap) -> None:
        self._replace_row("save", read_deal(self._entries("corrected")))

    def on_delete(self, tap: Tap) -> None:
        self._replace_row("delete")

    def on_undo(self, tap: Tap) -> None:
        assert self._before_change
        self._write("undo", deals=self._before_change.deals)

    def on_new(self, tap: Tap) -> None:
        self._typed.clear()
        self._write(deals=())

    def _write(self, done: str = "", **changes: Any) -> None:
        self.sheet, self._before_change = replace(self.sheet, **changes), None
        self._go("sheet", done)

    def _replace_row(self, done: str, *taken: tuple[int, ...]) -> None:
        before = self.sheet
        self._write(done, deals=(*before.deals[: self.row], *taken, *before.deals[self.row + 1 :]))
        self._before_change = before

    def _entries(self, kind: str) -> list[str]:
        """Returns the values in a row of boxes: what was typed, or else what they began with."""
        first: Sequence[object] = [""] * len(self.sheet.names)
        if kind == "name":
            first = (*self.sheet.names, "", "")[: max(PLAYER_COUNTS)]
        elif kind == "corrected":
            first = self.sheet.deals[self.row]
        return [self._typed.get(f"{kind}-{seat}", str(it)) for seat, it in enumerate(first)]

    def _rules(self) -> HeartsRules:
        try:
            return read_rules(self._typed, self.sheet.rules)
        except ValueError as error:
            raise Refused("rules", why=str(error)) from None

    def _news(self) -> str:
        """Says what was just done, and what is odd about a deal that was entered."""
        number = self.row + 1
        told = [] if self._done == "add" else [self.pen.say(f"{self._done}_done", number=number)]
        if self._done in ("add", "save"):
            taken = self.sheet.deals[self.row]
            if (shooter := moon_shooter(taken)) is not None:
                told.append(self.pen.say("moon", name=self._name(shooter)))
            elif max(taken) < POINTS[QUEEN_OF_SPADES]:
                told.append(self.pen.say("no_queen"))
        return " ".join(told)

    def _name(self, seat: int) -> str:
        return self.sheet.names[seat] or Player(seat).word(self.language)

    def scene(self) -> Scene:
        screens = {
            "players": self._players,
            "sheet": self._over if self.sheet.is_over else self._sheet,
            "correct": self._correct,
            "confirm": self._confirm,
        }
        return screens[self.screen]()

    def _screen(
        self,
        name: str,
        sentence: str,
        panel: Children,
        *row: Node | None,
        **parts: Unpack[SceneParts],
    ) -> Scene:
        if refusal := self._refusal:
            who = "" if refusal.seat is None else self._name(refusal.seat)
            sentence = self.pen.say(f"refused.{refusal.reason}", name=who, **refusal.values)
            parts["mood"] = "oops"
        elif self._done:
            sentence = f"{self._news()} {sentence}".strip()
        board = [group("panel", panel)]
        undo = button(self.pen.say("button.undo"), "undo", icon="undo")
        parts |= {"buttons": row, "top": [bool(self._before_change) and name != "confirm" and undo]}
        return self.pen.scene(name, sentence, board, **parts)

    def _button(self, tap: str, style: ButtonStyle = "", label: str = "") -> Node:
        return button(self.pen.say(f"button.{label or tap}"), tap, style)

    def _boxes(self, kind: str, labels: list[str]) -> list[Node]:
        wrong = self._refusal.seat if self._refusal else None
        return [
            node(
                "field",
                name=f"{kind}-{seat}",
                label=label,
                tap=kind in _NUMBERS and "type",
                value=value,
                # A new key empties the box when a deal has been added.
                key=f"{kind}-{seat}-{len(self.sheet.deals)}",
                numeric=kind in _NUMBERS,
                marks=[seat == wrong and "wrong"],
            )
            for seat, (label, value) in enumerate(zip(labels, self._entries(kind), strict=False))
        ]

    def _point_boxes(self, kind: str, number: int) -> list[Node | None]:
        return [
            text(self.pen.say("deal", number=number), "heading"),
            group("row", self._boxes(kind, [*map(self._name, self.sheet.seats)])),
        ]

    def _players(self) -> Scene:
        rules, count, say_pad = self.sheet.rules, len(self.sheet.names), self.pen.say
        labels = [say_pad("player", number=seat + 1) for seat in range(max(PLAYER_COUNTS))]
        boxes = self._boxes("name", labels)
        if self.sheet.deals:
            names = [*boxes[:count], text(say_pad("count_is_fixed"), "note")]
        else:
            chosen = self._typed.get("players", str(count))
            shown = zip(boxes, seat_conditions(PLAYER_COUNTS), strict=True)
            names = [
                player_count(PLAYER_COUNTS, chosen, self.language),
                *[text(say_pad(f"deck.{n}"), "note", when={"players": [n]}) for n in "35"],
                *[box | {"when": when} for box, when in shown],
            ]
        inputs = rule_inputs(rules, self.language, _RULES)
        fold = node(
            "details",
            label=say("table.setup.rules", self.language),
            children=inputs,
            open=rules != HeartsRules(),
        )
        return self._screen(
            "players",
            self.pen.say("ask_names"),
            [*names, text(self.pen.say("no_name"), "note"), fold],
            self._button("sheet", label="cancel") if self.has_begun else None,
            self._button("begin", "primary", "save" if self.has_begun else "begin"),
        )

    def _sheet(self) -> Scene:
        number = len(self.sheet.deals) + 1
        direction = self.sheet.direction(number)
        receivers = [self._name(seat) for seat in self.sheet.receivers(number)]
        passes = [
            self.pen.say("passes_to", name=self._name(seat), receiver=receiver)
            for seat, receiver in enumerate(receivers)
        ]
        panel = [
            text(" ".join(passes), "note") if passes else None,
            *self._point_boxes("points", number),
            self._button("add", "primary"),
            *self._table(),
        ]
        sentence = self.pen.say(f"pass.{direction}", number=number)
        new = self._button("confirm", label="new") if self.sheet.deals else None
        return self._screen("sheet", sentence, panel, self._button("players"), new)

    def _over(self) -> Scene:
        rules, totals = self.sheet.rules, self.sheet.totals
        winners = [self._name(seat) for seat in rules.winners(totals)]
        told = [self.pen.say("winners", count=len(winners), names=winners, points=min(totals))]
        if losers := [self._name(seat) for seat in rules.losers(totals)]:
            told.append(self.pen.say("losers", names=losers, limit=rules.limit))
        return self._screen(
            "over",
            " ".join(told),
            self._table(),
            self._button("players"),
            self._button("confirm", label="new"),
            mood="good",
            celebrate=True,
        )

    def _correct(self) -> Scene:
        number = self.row + 1
        return self._screen(
            "correct",
            self.pen.say("ask_correction", number=number),
            [*self._point_boxes("corrected", number), self._button("save", "primary")],
            self._button("sheet", label="cancel"),
            self._button("delete"),
        )

    def _confirm(self) -> Scene:
        # "Yes" lies above the table, far from where "new match" was, in case of a double tap.
        panel = [self._button("new", label="yes"), *self._table(editable=False)]
        return self._screen(
            "confirm", self.pen.say("ask_new"), panel, self._button("sheet", "primary", "no")
        )

    def _table(self, editable: bool = True) -> Children:
        sheet = self.sheet
        rows: list[list[str | Node]] = []
        for row, taken in enumerate(sheet.deals):
            number = row + 1
            counts = row < len(sheet.counted)
            scores = [str(score) if counts else f"({score})" for score in deal_score(taken)]
            first = text(str(number))
            if editable:  # the number is on the button, which leaves a phone room for the names
                label = self.pen.say("button.correct", number=number)
                first = button(label, f"correct:{row}", "icon", icon="edit", children=[first])
            rows.append([first, *scores])
        if not rows:
            count = len(sheet.names)
            how = self.pen.say("how", limit=sheet.rules.limit)
            return [text(how, "note"), count != 4 and text(self.pen.say(f"deck.{count}"), "note")]
        totals = [
            text(str(total), "heading", marks=[total == min(sheet.totals) and "lit"])
            for total in sheet.totals
        ]
        rows.append([self.pen.say("total"), *totals])
        head = [self.pen.say("deal_column"), *map(self._name, sheet.seats)]
        state = "late" if sheet.counted != sheet.deals else "ended" if sheet.is_over else "ends_at"
        note = text(self.pen.say(state, limit=sheet.rules.limit), "note")
        return [table(head, rows, self.pen.say("table")), note]


def score_pad(
    rules: HeartsRules = HeartsRules(),  # noqa: B008 (frozen)
    language: str | None = None,
) -> ScorePad:
    """Returns a pad that keeps the score when three to five people play Hearts with a real deck."""
    return ScorePad(rules, language)
