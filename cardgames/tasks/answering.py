"""The fox asks you: hand over every card of the rank, or make the call."""

from dataclasses import dataclass

from cardgames.cards import Card, Cards, Rank
from cardgames.rules.game import Event
from cardgames.rules.go_fish import Ask, Asked, Drew
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children
from cardgames.tasks.likeness import corners, difference
from cardgames.tasks.pond import WISH, Pond
from cardgames.tasks.task import (
    YOU,
    Outcome,
    Progress,
    Task,
    Voice,
    including,
    mistake,
)

_FOX = 1
_GIVE = "give"
_CALL = "call"
# The fox's cards and the sea lie face down, so only their number shows.
_THEIRS = "2C 2D 2H"
_SEA = "AC AD AH AS"


@dataclass(frozen=True)
class Answering(Task):
    hand: str
    rank: Rank

    @property
    def _owed(self) -> Cards:
        return Ask(YOU, self.rank).matches(Cards(self.hand))

    def _pond(self, voice: Voice) -> Pond:
        pond = Pond((self.hand, _THEIRS), _SEA, voice)
        pond.ask(_FOX, self.rank)
        return pond

    def _events(self) -> list[Event]:
        asked = Asked(_FOX, Ask(YOU, self.rank), self._owed)
        return [asked] if self._owed else [asked, Drew(_FOX, 1, Cards(_SEA)[:1])]

    def board(self, progress: Progress, voice: Voice) -> Children:
        pond = self._pond(voice)
        if self.is_solved(progress):
            return pond.after(self._events()).board()
        return pond.board(taps=["hand"], raised=Cards(progress))

    def buttons(self, progress: Progress, voice: Voice) -> Children:
        return [
            scenes.button(voice("fish.give"), _GIVE, art="fox", key=_GIVE),
            scenes.button(voice("fish.call"), _CALL, art="fish", key=_CALL),
        ]

    def prompt(self, progress: Progress, voice: Voice) -> str:
        return voice("answer.chosen") if progress else super().prompt(progress, voice)

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        owed, rank = self._owed, self.rank
        kept = [card for card in owed if card.code not in progress]
        if tap == _CALL and owed:
            return mistake(progress, voice("answer.you_have", cards=owed), owed)
        if tap == _GIVE and not owed:
            return mistake(progress, voice("answer.you_have_none", rank=rank), Cards(self.hand))
        if tap == _GIVE and not progress:
            return Outcome(progress, voice("answer.choose_first"), lit=owed)
        if tap == _GIVE and kept:
            return mistake(progress, voice("answer.give_all", cards=kept, rank=rank), kept)
        if tap in (_GIVE, _CALL):
            return Outcome((tap,), frames=self._pond(voice).follow(self._events())[1:-1])
        if tap in progress:
            return Outcome(tuple(code for code in progress if code != tap))
        if (card := Card(tap)) in owed:
            return Outcome(including(progress, tap))
        why = difference(card, rank, voice)
        return mistake(progress, why, [WISH, *owed], badges=corners(voice, card, *owed))

    def is_solved(self, progress: Progress) -> bool:
        return progress in ((_GIVE,), (_CALL,))
