"""The score pad for Hearts with a real deck: its screens. `score_sheet` keeps the match."""

from dataclasses import replace

from cardgames.language import Player
from cardgames.rules.game import impossible
from cardgames.rules.tricks import (
    POINTS,
    QUEEN_OF_SPADES,
    SEATS,
    HeartsRules,
    deal_score,
    moon_shooter,
)
from cardgames.scenes import nodes as scenes
from cardgames.scenes.activity import Activity, Fields
from cardgames.scenes.nodes import Node, Scene
from cardgames.tables.house_rules import read_rules, rule_inputs
from cardgames.tables.score_sheet import Refused, ScoreSheet, read_deal, read_names

# The other house rules make no difference to a score sheet.
_RULES = ("limit", "passing")


class ScorePad(Activity):
    """`screen` is "players", "sheet", "correct" (the deal at `row`) or "confirm"."""

    def __init__(self, rules: HeartsRules, language: str | None = None) -> None:
        super().__init__(language)
        if not isinstance(rules, HeartsRules):
            raise impossible("wrong_rules", expected="HeartsRules", value=rules)
        self.sheet = ScoreSheet(rules=rules)
        self.has_begun = False
        self.row = 0
        self._typed: dict[str, str] = {}
        self.restart()

    def restart(self) -> None:
        """This is the way on after an error, so it keeps the match."""
        self._go("sheet" if self.has_begun else "players")

    def stored(self) -> str | None:
        return self.sheet.saved() if self.has_begun else None

    def load(self, stored: str) -> None:
        self.sheet = ScoreSheet.loaded(stored)
        self.has_begun = True
        self._go("sheet")

    def _go(self, screen: str, news: str = "") -> None:
        """Change screens. Only points typed for the next deal outlive their screen."""
        self.screen, self._news = screen, news
        self._refusal: Refused | None = None
        self._typed = {k: v for k, v in self._typed.items() if k.startswith("points")}

    def act(self, tap: str, fields: Fields) -> list[Scene]:
        self._typed |= {name: str(value) for name, value in fields.items()}
        try:
            self._carry_out(*tap.partition(":")[::2])
        except Refused as refusal:
            self._refusal = refusal
        return []

    def _carry_out(self, tap: str, row: str) -> None:
        sheet = self.sheet
        match tap:
            case "players" | "confirm" | "sheet":
                self._go(tap)
            case "correct":
                self.row = int(row)
                self._go(tap)
            case "begin":
                animals = [Player(seat).word(self.language) for seat in SEATS]
                names = read_names(self._entries("name"), animals)
                self.sheet = replace(sheet, names=names, rules=self._rules())
                self.has_begun = True
                self._go("sheet")
            case "add":
                taken = read_deal(self._entries("points"))
                self.sheet = replace(sheet, deals=(*sheet.deals, taken))
                self._typed.clear()
                self._go("sheet", self._remark(taken))
            case "save" | "delete":
                deals = list(sheet.deals)
                if tap == "save":
                    deals[self.row] = read_deal(self._entries("corrected"))
                else:
                    del deals[self.row]
                self.sheet = replace(sheet, deals=tuple(deals))
                news = self._say(f"{tap}_done", number=self.row + 1)
                self._go(
                    "sheet", f"{news} {self._remark(deals[self.row])}" if tap == "save" else news
                )
            case "new":
                self.sheet = replace(sheet, deals=())
                self._typed.clear()
                self._go("sheet")

    def _entries(self, kind: str) -> list[str]:
        """What stands in a row of four boxes: what was typed, or else what they began with."""
        first: tuple[object, ...] = ("",) * len(SEATS)
        if kind == "name":
            first = self.sheet.names
        elif kind == "corrected":
            first = self.sheet.deals[self.row]
        return [self._typed.get(f"{kind}-{seat}", str(first[seat])) for seat in SEATS]

    def _rules(self) -> HeartsRules:
        try:
            return read_rules(self._typed, self.sheet.rules)
        except ValueError as error:
            raise Refused("rules", why=str(error)) from None

    def _remark(self, taken: tuple[int, ...]) -> str:
        if (shooter := moon_shooter(taken)) is not None:
            return self._say("moon", name=self._name(shooter))
        return self._say("no_queen") if max(taken) < POINTS[QUEEN_OF_SPADES] else ""

    def _say(self, key: str, **values: object) -> str:
        return self.say(f"score_pad.{key}", **values)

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
        panel: list[Node | None],
        *buttons: Node | None,
        **parts: object,
    ) -> Scene:
        if refusal := self._refusal:
            who = "" if refusal.seat is None else self._name(refusal.seat)
            sentence = self._say(f"refused.{refusal.reason}", name=who, **refusal.values)
            parts["mood"] = "oops"
        elif self._news:
            sentence = f"{self._news.strip()} {sentence}"
        board = [scenes.group("panel", panel)]
        return self.frame(name, sentence, board, buttons=buttons, **parts)

    def _button(self, tap: str, style: str = "", label: str = "") -> Node:
        return scenes.button(self._say(f"button.{label or tap}"), tap, style)

    def _boxes(self, kind: str, labels: list[str]) -> list[Node]:
        wrong = self._refusal.seat if self._refusal else None
        return [
            scenes.field(
                f"{kind}-{seat}",
                labels[seat],
                value,
                # A new key empties the box when a deal has been added.
                key=f"{kind}-{seat}-{len(self.sheet.deals)}",
                numeric=kind != "name",
                marks=["wrong" * (seat == wrong)],
            )
            for seat, value in enumerate(self._entries(kind))
        ]

    def _point_boxes(self, kind: str, number: int) -> list[Node | None]:
        return [
            scenes.text(self._say("deal", number=number), "heading"),
            scenes.group("row", self._boxes(kind, [self._name(seat) for seat in SEATS])),
        ]

    def _players(self) -> Scene:
        rules = self.sheet.rules
        labels = [self._say("player", number=seat + 1) for seat in SEATS]
        inputs = rule_inputs(rules, self.language, _RULES)
        fold = scenes.details(self.say("table.setup.rules"), inputs, open=rules != HeartsRules())
        return self._screen(
            "players",
            self._say("ask_names"),
            [*self._boxes("name", labels), scenes.text(self._say("no_name"), "note"), fold],
            self._button("sheet", label="cancel") if self.has_begun else None,
            self._button("begin", "primary", "save" if self.has_begun else "begin"),
        )

    def _sheet(self) -> Scene:
        number = len(self.sheet.deals) + 1
        direction = self.sheet.rules.direction(number)
        receivers = [self._name(seat) for seat in self.sheet.receivers(number)]
        passes = [
            self._say("passes_to", name=self._name(seat), receiver=receiver)
            for seat, receiver in enumerate(receivers)
        ]
        panel = [
            scenes.text(" ".join(passes), "note") if passes else None,
            *self._point_boxes("points", number),
            self._button("add", "primary"),
            *self._table(),
        ]
        sentence = self._say(f"pass.{direction}", number=number)
        new = self._button("confirm", label="new") if self.sheet.deals else None
        return self._screen("sheet", sentence, panel, self._button("players"), new)

    def _over(self) -> Scene:
        rules, totals = self.sheet.rules, self.sheet.totals
        winners = [self._name(seat) for seat in rules.winners(totals)]
        told = [self._say("winners", count=len(winners), names=winners, points=min(totals))]
        if losers := [self._name(seat) for seat in rules.losers(totals)]:
            told.append(self._say("losers", names=losers, limit=rules.limit))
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
            self._say("ask_correction", number=number),
            [*self._point_boxes("corrected", number), self._button("save", "primary")],
            self._button("sheet", label="cancel"),
            self._button("delete"),
        )

    def _confirm(self) -> Scene:
        # "Yes" lies above the table, far from where "new match" was, in case of a double tap.
        panel = [self._button("new", label="yes"), *self._table(editable=False)]
        return self._screen(
            "confirm", self._say("ask_new"), panel, self._button("sheet", "primary", "no")
        )

    def _table(self, editable: bool = True) -> list[Node | None]:
        sheet = self.sheet
        rows: list[list[str | Node]] = []
        for row, taken in enumerate(sheet.deals):
            number = row + 1
            counts = row < len(sheet.counted)
            scores = [str(score) if counts else f"({score})" for score in deal_score(taken)]
            first = scenes.text(str(number))
            if editable:  # the number is on the button, which leaves a phone room for the names
                label = self._say("button.correct", number=number)
                first = scenes.button(
                    label, f"correct:{row}", "icon", icon="edit", children=[first]
                )
            rows.append([first, *scores])
        if not rows:
            return [scenes.text(self._say("how", limit=sheet.rules.limit), "note")]
        totals = [
            scenes.text(str(total), "heading", marks=["lit" * (total == min(sheet.totals))])
            for total in sheet.totals
        ]
        rows.append([self._say("total"), *totals])
        head = [self._say("deal_column"), *map(self._name, SEATS)]
        late = "late" if sheet.counted != sheet.deals else "ends_at"
        note = scenes.text(self._say(late, limit=sheet.rules.limit), "note")
        return [scenes.table(head, rows, self._say("table")), note]


def score_pad(
    rules: HeartsRules = HeartsRules(),  # noqa: B008 (frozen)
    language: str | None = None,
) -> ScorePad:
    """A pad that keeps the score when four people play Hearts with a real deck."""
    return ScorePad(rules, language)
