"""Tap two cards of the same rank, until all are paired."""

from dataclasses import dataclass

from cardgames.cards import Card, Cards
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children
from cardgames.tasks.likeness import corners, difference, symbol
from cardgames.tasks.task import Outcome, Progress, Task, Voice, including, mistake
from cardgames.tasks.tray import cheer, spread, tray


@dataclass(frozen=True)
class Pairs(Task):
    """Progress is the paired cards, and last the card that waits for its partner."""

    cards: str

    def board(self, progress: Progress, voice: Voice) -> Children:
        paired, waiting = _split(progress)
        pairs = [
            scenes.pile("fan", voice.cards(c for c in paired if c.rank is rank), size="small")
            for rank in sorted({card.rank for card in paired})
        ]
        if self.is_solved(progress):
            return [tray(*pairs), cheer()]
        # The chosen card waits in the tray, and a tap puts it back.
        chosen = voice.cards([waiting] if waiting else [], tappable=True)
        place = scenes.pile("row", chosen, size="small", slots=2)
        sign = symbol(waiting.rank, voice) if waiting else None
        return [tray(*pairs, sign, place), spread(Cards(self.cards), progress, voice)]

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        card, (_, waiting) = Card(tap), _split(progress)
        if waiting is None:
            return Outcome((*progress, tap), voice("pairs.chosen", rank=card.rank))
        if card is waiting:
            return Outcome(progress[:-1])
        if card.rank is waiting.rank:
            return Outcome(including(progress, tap), voice("pairs.right", rank=card.rank))
        why = difference(card, waiting.rank, voice, waiting)
        return mistake(progress, why, [waiting], badges=corners(voice, card, waiting))

    def is_solved(self, progress: Progress) -> bool:
        return len(progress) == len(Cards(self.cards))


def _split(progress: Progress) -> tuple[Cards, Card | None]:
    cards = Cards(progress)
    return (cards[:-1], cards[-1]) if len(cards) % 2 else (cards, None)
