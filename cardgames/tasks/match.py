"""See a corner letter and its name, and tap the picture that goes with them."""

from dataclasses import dataclass

from cardgames.cards import Card, Cards, Rank
from cardgames.language import capitalised
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children
from cardgames.tasks.likeness import corner, corners, difference
from cardgames.tasks.task import Outcome, Progress, Task, Voice, mistake
from cardgames.tasks.tray import cheer, tray


@dataclass(frozen=True)
class Match(Task):
    cards: str
    order: str  # the codes of the ranks, as they are asked for

    def _wanted(self, progress: Progress) -> Rank:
        return Rank(self.order[min(len(progress), len(self.order) - 1)])

    def board(self, progress: Progress, voice: Voice) -> Children:
        rank = self._wanted(progress)
        cards = [
            voice.card(card, marks=["right"], caption=_name(card.rank, voice))
            if card.code in progress
            else voice.card(card, tap=card.code)
            for card in Cards(self.cards)
        ]
        letter, name = corner(rank, voice), _name(rank, voice)
        wanted = tray(scenes.text(letter, "card"), scenes.text(name, "big"))
        return [cheer() if self.is_solved(progress) else wanted, scenes.pile("row", cards)]

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        card, rank = Card(tap), self._wanted(progress)
        if card.rank is rank:
            progress = (*progress, tap)
            return Outcome(progress, voice("match.right", rank=rank, wanted=self._wanted(progress)))
        right = next(other for other in Cards(self.cards) if other.rank is rank)
        why = difference(card, rank, voice)
        return mistake(progress, why, [right], badges=corners(voice, card, right))

    def is_solved(self, progress: Progress) -> bool:
        return len(progress) == len(self.order)


def _name(rank: Rank, voice: Voice) -> str:
    return capitalised(rank.word(voice.language))
