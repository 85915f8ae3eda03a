"""Tap every card that fits, and see it glide up to its place."""

from abc import abstractmethod
from dataclasses import dataclass

from cardgames.activities import scenes
from cardgames.activities.exercises.likeness import Trait, corners, difference, has, sign
from cardgames.activities.exercises.task import Outcome, Progress, Task, Voice, including, mistake
from cardgames.activities.scenes import Children, Node
from cardgames.cards import Card, Cards, Rank, Suit
from cardgames.rules.tricks import POINTS, QUEEN_OF_SPADES

_SIGN = "sign"


@dataclass(frozen=True)
class Find(Task):
    cards: str

    @abstractmethod
    def fits(self, card: Card) -> bool: ...

    @abstractmethod
    def sign(self, voice: Voice) -> Node | None:
        """A picture of what to look for."""

    @abstractmethod
    def refuse(self, progress: Progress, card: Card, voice: Voice) -> Outcome: ...

    @property
    def wanted(self) -> list[Card]:
        return [card for card in Cards(self.cards) if self.fits(card)]

    def board(self, progress: Progress, voice: Voice) -> Children:
        found = voice.cards(card for card in self.wanted if card.code in progress)
        left = voice.cards((c for c in Cards(self.cards) if c.code not in progress), tappable=True)
        places = scenes.pile("row", found, size="small", slots=len(self.wanted))
        return [scenes.group("row", [self.sign(voice), places]), scenes.pile("row", left)]

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        card = Card(tap)
        if not self.fits(card):
            return self.refuse(progress, card, voice)
        left = len(self.wanted) - len(progress) - 1
        return Outcome(including(progress, tap), voice("find.right", card=card, count=left))

    def is_solved(self, progress: Progress) -> bool:
        return len(progress) == len(self.wanted)


def _examples(cards: str, voice: Voice) -> Node:
    return scenes.pile("row", voice.cards(Cards(cards)), size="small")


@dataclass(frozen=True)
class FindAlike(Find):
    """The cards of one suit or rank, which is shown by its sign or by the card `model`."""

    trait: Trait
    model: str = ""

    def fits(self, card: Card) -> bool:
        return has(card, self.trait)

    def sign(self, voice: Voice) -> Node:
        if self.model:
            return scenes.pile("row", voice.cards(Cards(self.model)))
        return scenes.group("panel", [sign(self.trait, voice)], key=_SIGN)

    def refuse(self, progress: Progress, card: Card, voice: Voice) -> Outcome:
        model = Cards(self.model)
        badges = corners(voice, card, *model) if isinstance(self.trait, Rank) else {}
        why = difference(card, self.trait, voice, *model)
        return mistake(progress, why, model or [_SIGN, *progress], badges=badges)
