"""Tap the right number: the points in a pile, or what goes on the score sheet."""

from collections.abc import Callable, Iterable
from functools import cached_property

from cardgames.cards import Card, Cards, Rank, Suit, full_deck
from cardgames.rules.tricks import ALL_POINTS, QUEEN_OF_SPADES, SEATS, deal_score, points
from cardgames.scenes.nodes import group, node, text
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Children, Node
from cardgames.tasks.arguments import require
from cardgames.tasks.find import worths
from cardgames.tasks.task import FOX, YOU, Mistake, Outcome, Progress, Task

_MOST_WRONG_NUMBERS = 3
# Ways to miscount a card, the likeliest first. The catalogue's `miscount` says why each is wrong.
MISCOUNTS: dict[str, Callable[[Card], int]] = {
    "queen_of_hearts": lambda card: (QUEEN_OF_SPADES if card.code == "QH" else card).points,
    "face_value": lambda card: (
        card.rank.index + 2 if card.suit is Suit.HEARTS and card.rank <= Rank.TEN else card.points
    ),
    "queen_as_one": lambda card: min(card.points, 1),
    "no_hearts": lambda card: 0 if card.suit is Suit.HEARTS else card.points,
    "every_card": lambda card: card.points or 1,
}


def _number_taps(numbers: Iterable[int]) -> list[Tap]:
    return [Tap("number", str(number)) for number in sorted(set(numbers))]


def _tiles(task: Task, progress: Progress, pen: Pen) -> Node:
    tiles = [
        node(
            "button",
            "tile",
            label=pen.say("unit"),
            key=tap.key,
            children=[text(tap.subject, "big")],
            marks=[tap.subject in progress and "right"],
        )
        for tap in task.taps(progress)
    ]
    return group("row", tiles)


class Count(Task):
    """Tap the points that some cards are worth. Each wrong number is a common miscount."""

    cards: Cards

    def check(self) -> None:
        self.check_count("cards", 1)

    @cached_property
    def _wrong(self) -> dict[int, str]:
        wrong: dict[int, str] = {}
        for name, miscount in MISCOUNTS.items():
            total = sum(map(miscount, self.cards))
            if total != points(self.cards) and len(wrong) < _MOST_WRONG_NUMBERS:
                wrong.setdefault(total, name)
        return wrong

    def wording(self, progress: Progress, pen: Pen) -> tuple[str, dict[str, object]]:
        return "", {"count": points(self.cards)}

    def board(self, progress: Progress, pen: Pen) -> Children:
        return [pen.pile("row", self.cards), _tiles(self, progress, pen)]

    def taps(self, progress: Progress) -> list[Tap]:
        return _number_taps([points(self.cards), *self._wrong])

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        if tap.number == points(self.cards):
            return Outcome((tap.subject,), notes=worths(*self.cards))
        name = self._wrong[tap.number]
        missed = [card for card in self.cards if MISCOUNTS[name](card) != card.points]
        why = pen.say(f"miscount.{name}", cards=missed, count=len(missed))
        return Mistake(progress, why, missed, worths(*missed))


class Score(Task):
    """Tap a player's score for a deal in which `taker` took all point cards except `yours`.

    That player is the taker, or with `for_you` the child.
    """

    taker: int = FOX
    yours: Cards = Cards()
    for_you: bool = False

    def check(self) -> None:
        self.check_count("yours", 0, 4)
        require(all(card.points for card in self.yours), "no_points")

    @property
    def _seat(self) -> int:
        return YOU if self.for_you else self.taker

    @cached_property
    def _piles(self) -> dict[int, Cards]:
        rest = Cards(card for card in full_deck() if card.points and card not in self.yours)
        return {YOU: self.yours, self.taker: rest}

    @property
    def _taken(self) -> list[int]:
        return [points(self._piles.get(seat, ())) for seat in SEATS]

    def wording(self, progress: Progress, pen: Pen) -> tuple[str, dict[str, object]]:
        who = {"taker": pen.player(self.taker), "player": pen.player(self._seat)}
        numbers = {"took": self._taken[self.taker], "count": deal_score(self._taken)[self._seat]}
        return "short" if self.yours else "moon", {**who, **numbers}

    def board(self, progress: Progress, pen: Pen) -> Children:
        key = "score.gets" if progress else "score.took"
        seats = [
            pen.seat(seat, badges=[pen.say(key, count=n)], marks=[seat == self._seat and "turn"])
            for seat, n in enumerate(deal_score(self._taken) if progress else self._taken)
        ]
        piles = [
            pen.pile("fan", pile, size="small", key=f"pile-{seat}")
            | {"caption": pen.say("score.pile", player=pen.player(seat))}
            for seat, pile in self._piles.items()
            if pile
        ]
        return [group("seats", seats), group("row", piles), _tiles(self, progress, pen)]

    def taps(self, progress: Progress) -> list[Tap]:
        return _number_taps([0, self._taken[self._seat], ALL_POINTS])

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        taken, taker, yours = self._taken, pen.player(self.taker), self._piles[YOU]
        if tap.number == deal_score(taken)[self._seat]:
            return Outcome((tap.subject,))
        if yours:
            key = "not_all" if tap.number else "yours" if self.for_you else "not_enough"
            why = pen.say(f"score.{key}", player=taker, count=taken[self.taker], cards=yours)
            return Mistake(progress, why, yours)
        why = pen.say("score.other" if self.for_you else "score.shooter", player=taker)
        return Mistake(progress, why, [f"pile-{self.taker}"])
