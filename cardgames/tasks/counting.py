"""Tap the right number: the points in a pile, or what goes on the score sheet."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from cardgames.cards import Card, Cards, Suit
from cardgames.rules.tricks import (
    ALL_POINTS,
    POINTS,
    QUEEN_OF_SPADES,
    SEATS,
    deal_score,
    moon_shooter,
    points,
)
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children, Node
from cardgames.tasks.task import YOU, Outcome, Progress, Task, Voice, mistake, player

# Ways to miscount a card. Each gives a wrong number to tap, and `miscount` says why it is wrong.
MISCOUNTS: dict[str, Callable[[Card], int]] = {
    "every_card": lambda card: POINTS[card] or 1,
    "face_value": lambda card: card.rank.index + 2 if card.suit is Suit.HEARTS else POINTS[card],
    "queen_of_hearts": lambda card: POINTS[QUEEN_OF_SPADES if card.code == "QH" else card],
    "queen_as_one": lambda card: min(POINTS[card], 1),
    "no_hearts": lambda card: 0 if card.suit is Suit.HEARTS else POINTS[card],
}


def _numbers(numbers: Iterable[int], progress: Progress, voice: Voice) -> Node:
    tiles = [
        scenes.button(
            voice("unit"),
            tap,
            "tile",
            key=f"number-{tap}",
            children=[scenes.text(tap, "big")],
            marks=[tap in progress and "right"],
        )
        for tap in map(str, sorted(set(numbers)))
    ]
    return scenes.group("row", tiles)


@dataclass(frozen=True)
class Count(Task):
    cards: str
    miscounts: tuple[str, ...]

    def _wrong_totals(self) -> dict[int, str]:
        return {sum(map(MISCOUNTS[name], Cards(self.cards))): name for name in self.miscounts}

    def board(self, progress: Progress, voice: Voice) -> Children:
        cards = Cards(self.cards)
        return [
            scenes.pile("row", voice.cards(cards)),
            _numbers([points(cards), *self._wrong_totals()], progress, voice),
        ]

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        cards = Cards(self.cards)
        if int(tap) == points(cards):
            return Outcome((tap,), badges={card: str(POINTS[card]) for card in cards})
        name = self._wrong_totals()[int(tap)]
        missed = [card for card in cards if MISCOUNTS[name](card) != POINTS[card]]
        badges = {card: str(POINTS[card]) for card in missed}
        return mistake(progress, voice(f"miscount.{name}", cards=missed), missed, badges=badges)

    def is_solved(self, progress: Progress) -> bool:
        return bool(progress)


@dataclass(frozen=True)
class Score(Task):
    """What does `seat` score, when `leader` took every point card but your `strays`?"""

    leader: int
    seat: int
    strays: str = ""

    @property
    def _piles(self) -> list[Sequence[Card]]:
        piles: list[Sequence[Card]] = [() for _ in SEATS]
        piles[YOU] = Cards(self.strays)
        piles[self.leader] = [card for card in POINTS if POINTS[card] and card not in piles[YOU]]
        return piles

    @property
    def _taken(self) -> list[int]:
        return [points(pile) for pile in self._piles]

    def board(self, progress: Progress, voice: Voice) -> Children:
        key, numbers = (
            ("score.gets", deal_score(self._taken)) if progress else ("score.took", self._taken)
        )
        seats = [
            voice.seat(
                seat, badges=[voice(key, count=number)], marks=[seat == self.seat and "turn"]
            )
            for seat, number in enumerate(numbers)
        ]
        piles = [
            scenes.pile(
                "fan",
                voice.cards(pile),
                size="small",
                key=f"pile-{seat}",
                caption=voice("score.pile", player=player(seat)),
            )
            for seat, pile in enumerate(self._piles)
            if pile
        ]
        choices = [0, self._taken[self.leader], ALL_POINTS]
        return [
            scenes.group("seats", seats),
            scenes.group("row", piles),
            _numbers(choices, progress, voice),
        ]

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        taken, leader = self._taken, player(self.leader)
        if int(tap) == deal_score(taken)[self.seat]:
            return Outcome((tap,))
        if moon_shooter(taken) is None:
            key = "score.not_enough" if tap == "0" else "score.not_all"
            why = voice(key, player=leader, count=taken[self.leader], cards=Cards(self.strays))
            return mistake(progress, why, Cards(self.strays))
        key = "score.shooter" if self.seat == self.leader else "score.other"
        return mistake(progress, voice(key, player=leader), [f"pile-{self.leader}"])

    def is_solved(self, progress: Progress) -> bool:
        return bool(progress)
