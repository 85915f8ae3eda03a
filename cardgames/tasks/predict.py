"""Say which card takes the trick, and then watch it happen."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardgames.cards import Card, Cards, Rank
from cardgames.rules.tricks import SEATS, taking_card
from cardgames.scenes.nodes import Children
from cardgames.tasks.task import (
    Frame,
    Outcome,
    Progress,
    Task,
    Voice,
    mistake,
    player,
)
from cardgames.tasks.trick_table import (
    TIME_TO_PLAY,
    TIME_TO_SEE,
    compass,
    taken_pile,
    trick,
)


@dataclass(frozen=True)
class Predict(Task):
    cards: str  # in the order played
    leader: int

    @property
    def _taker(self) -> int:
        cards = Cards(self.cards)
        return (self.leader + cards.index(taking_card(cards))) % len(SEATS)

    def _table(self, played: int, voice: Voice, **looks: bool) -> Children:
        centre = trick(Cards(self.cards)[:played], self.leader, voice, **looks)
        return [compass(centre, voice, lambda seat: {})]

    def board(self, progress: Progress, voice: Voice) -> Children:
        if not progress:
            return self._table(len(SEATS), voice, tappable=True)
        took = {"marks": ["taker"], "children": [taken_pile(Cards(self.cards), self._taker, voice)]}
        centre = trick((), self.leader, voice)
        return [compass(centre, voice, lambda seat: took if seat == self._taker else {})]

    def opening(self, voice: Voice) -> Sequence[Frame]:
        return [Frame(self._table(played, voice), TIME_TO_PLAY) for played in SEATS]

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        card, cards = Card(tap), Cards(self.cards)
        best, led = taking_card(cards), cards[0]
        if card is best:
            sentence = voice("trick.takes", player=player(self._taker))
            crowned = self._table(len(SEATS), voice, crown=True)
            return Outcome((tap,), frames=[Frame(crowned, TIME_TO_SEE, sentence)])
        if card.suit is not led.suit:
            key = "trick.off_suit_ace" if card.rank is Rank.ACE else "trick.off_suit"
            return mistake(progress, voice(key, card=card, suit=led.suit), [led])
        why = voice("trick.too_low", card=card, best=best)
        return mistake(progress, why, [best])

    def is_solved(self, progress: Progress) -> bool:
        return bool(progress)
