"""Put cards in order, from the lowest to the highest."""

from dataclasses import dataclass

from cardgames.cards import Card, Cards, Rank
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children
from cardgames.tasks.likeness import corners
from cardgames.tasks.task import Outcome, Progress, Task, Voice, mistake
from cardgames.tasks.tray import cheer, spread, tray


@dataclass(frozen=True)
class Ladder(Task):
    cards: str

    def _left(self, progress: Progress) -> list[Card]:
        return [card for card in Cards(self.cards) if card.code not in progress]

    def board(self, progress: Progress, voice: Voice) -> Children:
        cards = Cards(self.cards)
        rungs = scenes.pile("row", voice.cards(Cards(progress)), size="small", slots=len(cards))
        return [
            tray(rungs, caption=voice("ladder.direction")),
            cheer() if self.is_solved(progress) else spread(cards, progress, voice),
        ]

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        card, lowest = Card(tap), min(self._left(progress))
        if card.rank is lowest.rank:
            return Outcome((*progress, tap), voice("ladder.right", rank=card.rank))
        key = "ace" if card.rank is Rank.ACE else "picture" if card.rank > Rank.TEN else "number"
        why = voice(f"ladder.{key}", rank=card.rank, lowest=lowest.rank)
        return mistake(progress, why, [lowest], badges=corners(voice, card, lowest))

    def is_solved(self, progress: Progress) -> bool:
        return not self._left(progress)
