"""Tap every card that you may play."""

from dataclasses import dataclass

from cardgames.cards import Card
from cardgames.scenes.nodes import Children
from cardgames.tasks.task import YOU, Outcome, Progress, Voice, including
from cardgames.tasks.trick_table import Position


@dataclass(frozen=True)
class Legal(Position):
    @property
    def _may_take_a_trick(self) -> bool:
        return bool(self.played)

    def board(self, progress: Progress, voice: Voice) -> Children:
        deal = self.deal()
        hand = [
            voice.card(card, marks=["raised", "right"])
            if card.code in progress
            else voice.card(card, tap=card.code)
            for card in deal.hands[YOU]
        ]
        return self._table(deal, voice, hand)

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        refusal = self._refusal(progress, self.deal(), Card(tap), voice)
        return refusal or Outcome(including(progress, tap), voice("trick.allowed", card=Card(tap)))

    def is_solved(self, progress: Progress) -> bool:
        return len(progress) == len(self.deal().legal_moves)
