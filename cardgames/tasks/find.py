"""Tap every card that fits, and see it glide up to its place."""

from abc import abstractmethod
from dataclasses import dataclass

from cardgames.cards import Card, Cards, Rank, Suit
from cardgames.rules.go_fish import GoFishRules
from cardgames.rules.tricks import POINTS, QUEEN_OF_SPADES
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children
from cardgames.tasks.likeness import Trait, corners, difference, has, symbol
from cardgames.tasks.task import Outcome, Progress, Task, Voice, including, mistake
from cardgames.tasks.tray import cheer, spread, tray

_SIGN = "sign"


@dataclass(frozen=True)
class Find(Task):
    cards: str

    @abstractmethod
    def fits(self, card: Card) -> bool: ...

    def signs(self, voice: Voice) -> Children:
        """Pictures of what to look for."""
        return ()

    @abstractmethod
    def refuse(self, progress: Progress, card: Card, voice: Voice) -> Outcome: ...

    @property
    def wanted(self) -> list[Card]:
        return [card for card in Cards(self.cards) if self.fits(card)]

    def board(self, progress: Progress, voice: Voice) -> Children:
        found = voice.cards(card for card in self.wanted if card.code in progress)
        places = scenes.pile("row", found, size="small", slots=len(self.wanted))
        return [
            tray(*self.signs(voice), places),
            cheer() if self.is_solved(progress) else spread(Cards(self.cards), progress, voice),
        ]

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        card = Card(tap)
        if not self.fits(card):
            return self.refuse(progress, card, voice)
        left = len(self.wanted) - len(progress) - 1
        return Outcome(including(progress, tap), voice("find.right", card=card, count=left))

    def is_solved(self, progress: Progress) -> bool:
        return len(progress) == len(self.wanted)


@dataclass(frozen=True)
class FindAlike(Find):
    """The cards that share a suit or a rank with `model`."""

    trait: Trait
    model: str

    def fits(self, card: Card) -> bool:
        return has(card, self.trait)

    def signs(self, voice: Voice) -> Children:
        return [symbol(self.trait, voice), voice.card(Card(self.model), size="small")]

    def refuse(self, progress: Progress, card: Card, voice: Voice) -> Outcome:
        model = Card(self.model)
        badges = corners(voice, card, model) if isinstance(self.trait, Rank) else {}
        return mistake(progress, difference(card, self.trait, voice, model), [model], badges=badges)


@dataclass(frozen=True)
class FindPictures(Find):
    def fits(self, card: Card) -> bool:
        return Rank.JACK <= card.rank <= Rank.KING

    def signs(self, voice: Voice) -> Children:
        return [scenes.pile("fan", voice.cards(Cards("JS QS KS")), size="small", key=_SIGN)]

    def refuse(self, progress: Progress, card: Card, voice: Voice) -> Outcome:
        why = voice("find.ace" if card.rank is Rank.ACE else "find.no_picture", card=card)
        return mistake(progress, why, [_SIGN], badges=corners(voice, card))


@dataclass(frozen=True)
class FindSet(Find):
    def _alike(self, card: Card) -> list[Card]:
        return [other for other in Cards(self.cards) if other.rank is card.rank]

    def fits(self, card: Card) -> bool:
        return len(self._alike(card)) == GoFishRules().set_size

    def refuse(self, progress: Progress, card: Card, voice: Voice) -> Outcome:
        alike = self._alike(card)
        return mistake(progress, voice("find.no_set", rank=card.rank, count=len(alike)), alike)


@dataclass(frozen=True)
class FindHigher(Find):
    than: str

    def fits(self, card: Card) -> bool:
        return card.rank > Card(self.than).rank

    def signs(self, voice: Voice) -> Children:
        return [voice.card(Card(self.than), size="small"), scenes.text("<", "big")]

    def refuse(self, progress: Progress, card: Card, voice: Voice) -> Outcome:
        model = Card(self.than)
        key = "find.as_high" if card.rank is model.rank else "find.lower"
        why = voice(key, rank=card.rank, other=model.rank)
        return mistake(progress, why, [model], badges=corners(voice, card, model))


@dataclass(frozen=True)
class FindPoints(Find):
    def fits(self, card: Card) -> bool:
        return POINTS[card] > 0

    def refuse(self, progress: Progress, card: Card, voice: Voice) -> Outcome:
        if card.suit is Suit.SPADES or card.rank is Rank.QUEEN:
            why, lit = voice("find.not_the_queen", card=card), [QUEEN_OF_SPADES]
        else:
            why = voice("find.no_heart", card=card)
            lit = [heart for heart in self.wanted if heart.suit is Suit.HEARTS]
        return mistake(progress, why, lit, badges={c: str(POINTS[c]) for c in (card, *lit)})
