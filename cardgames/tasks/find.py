"""Tap every card that fits, and see it glide up to its place."""

from abc import abstractmethod
from functools import cached_property

from cardgames.cards import Card, Cards, Rank, Suit, full_deck
from cardgames.rules.game import check_dealt_once
from cardgames.rules.go_fish import GoFishRules
from cardgames.rules.tricks import POINTS, QUEEN_OF_SPADES
from cardgames.scenes.nodes import pile, text
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Children, Node, Parts
from cardgames.tasks.arguments import require
from cardgames.tasks.likeness import RED, Trait, corners, difference, has, symbol
from cardgames.tasks.task import Mistake, Outcome, Progress, including
from cardgames.tasks.tray import CardTask, tray

_SIGN = "sign"


def worths(*cards: Card) -> dict[Card, Parts]:
    """Returns, for each card, a badge that shows its points in Hearts."""
    return {card: {"badge": str(POINTS[card])} for card in cards}


class Find(CardTask):
    """The base class of tasks in which the child taps every card that `fits` accepts."""

    @abstractmethod
    def fits(self, card: Card) -> bool: ...

    @abstractmethod
    def refuse(self, progress: Progress, card: Card, pen: Pen) -> Mistake: ...

    def signs(self, pen: Pen) -> list[Node]:
        """Returns pictures of what to look for."""
        return []

    @cached_property
    def wanted(self) -> list[Card]:
        return [card for card in self.cards if self.fits(card)]

    def board(self, progress: Progress, pen: Pen) -> Children:
        found = [card for card in self.wanted if card.code in progress]
        places = pen.pile("row", found, size="small", slots=len(self.wanted))
        return [tray(*self.signs(pen), places), self.spread(progress, pen)]

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        if not self.fits(tap.card):
            return self.refuse(progress, tap.card, pen)
        left = len(self.wanted) - len(progress) - 1
        right = pen.say("find.right", card=tap.card, count=left)
        return Outcome(including(progress, tap.subject), right)

    def is_solved(self, progress: Progress) -> bool:
        return len(progress) == len(self.wanted)


class FindAlike(Find):
    """Tap the cards of one suit or rank. `model` is such a card, shown in the tray."""

    like: Trait
    model: Cards = Cards()

    @cached_property
    def models(self) -> Cards:
        spare = (card for card in full_deck() if self.fits(card) and card not in self.cards)
        return Cards(self.model or spare)[:1]

    def check(self) -> None:
        super().check()
        self.check_count("model", 0, 1)
        require(all(map(self.fits, self.models)), "unlike_model", trait=self.like)

    def wording(self, progress: Progress, pen: Pen) -> tuple[str, dict[str, object]]:
        return type(self.like).__name__.lower(), {"trait": self.like}

    def fits(self, card: Card) -> bool:
        return has(card, self.like)

    def signs(self, pen: Pen) -> list[Node]:
        sign = symbol(self.like, pen) | {"key": _SIGN}
        return [sign, *(pen.card(card, size="small") for card in self.models)]

    def refuse(self, progress: Progress, card: Card, pen: Pen) -> Mistake:
        badges = corners(pen, card, *self.models) if isinstance(self.like, Rank) else {}
        why = difference(card, self.like, pen, *self.models)
        return Mistake(progress, why, self.models or [_SIGN], badges)


class FindPictures(Find):
    """Tap the jacks, queens and kings."""

    def fits(self, card: Card) -> bool:
        return Rank.JACK <= card.rank <= Rank.KING

    def signs(self, pen: Pen) -> list[Node]:
        faces = [pen.card(card, key=f"{_SIGN}-{card}") for card in Cards("JS QS KS")]
        return [pile("fan", faces, size="small", key=_SIGN)]

    def refuse(self, progress: Progress, card: Card, pen: Pen) -> Mistake:
        why = pen.say("find.ace" if card.rank is Rank.ACE else "find.no_picture", card=card)
        return Mistake(progress, why, [_SIGN], corners(pen, card))


class FindSet(Find):
    """Tap every four cards that have one rank."""

    def wording(self, progress: Progress, pen: Pen) -> tuple[str, dict[str, object]]:
        return "", {"count": len({card.rank for card in self.wanted})}

    def _alike(self, card: Card) -> list[Card]:
        return [other for other in self.cards if other.rank is card.rank]

    def fits(self, card: Card) -> bool:
        return len(self._alike(card)) == GoFishRules().set_size

    def refuse(self, progress: Progress, card: Card, pen: Pen) -> Mistake:
        alike = self._alike(card)
        return Mistake(progress, pen.say("find.no_set", rank=card.rank, count=len(alike)), alike)


class FindHigher(Find):
    """Tap the cards that are higher than the card `than`."""

    than: Card

    def check(self) -> None:
        super().check()
        check_dealt_once([self.cards + self.than])

    def wording(self, progress: Progress, pen: Pen) -> tuple[str, dict[str, object]]:
        return "", {"rank": self.than.rank}

    def fits(self, card: Card) -> bool:
        return card.rank > self.than.rank

    def signs(self, pen: Pen) -> list[Node]:
        return [pen.card(self.than, size="small"), text("<", "big")]

    def refuse(self, progress: Progress, card: Card, pen: Pen) -> Mistake:
        key = "find.as_high" if card.rank is self.than.rank else "find.lower"
        why = pen.say(key, rank=card.rank, other=self.than.rank)
        return Mistake(progress, why, [self.than], corners(pen, card, self.than))


class FindPoints(Find):
    """Tap the cards that give points in Hearts."""

    def fits(self, card: Card) -> bool:
        return POINTS[card] > 0

    def refuse(self, progress: Progress, card: Card, pen: Pen) -> Mistake:
        hearts = [heart for heart in self.left(progress) if heart.suit is Suit.HEARTS]
        is_like_queen = card.suit is Suit.SPADES or card.rank is Rank.QUEEN
        if QUEEN_OF_SPADES in self.left(progress) and (is_like_queen or not hearts):
            key, lit = "not_the_queen" if hearts else "find_her", [QUEEN_OF_SPADES]
        else:
            key, lit = "no_heart" if card.suit in RED else "black", hearts
        return Mistake(progress, pen.say(f"find.{key}", card=card), lit, worths(card, *lit))
