"""Put cards in their places: on piles, in pairs, by their letters and in order."""

from collections.abc import Sequence
from functools import cached_property

from cardgames.cards import Card, Cards, Rank, Suit
from cardgames.language import capitalised
from cardgames.scenes.nodes import group, node, pile, text
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap, card_taps
from cardgames.scenes.types import Children, Node
from cardgames.tasks.arguments import require
from cardgames.tasks.likeness import Trait, corners, difference, has, symbol
from cardgames.tasks.task import Mistake, Outcome, Progress, including
from cardgames.tasks.tray import CardTask, cheer, tray


class Sort(CardTask):
    """Put each card on the pile of its suit, or on one of the suits or ranks in `piles`.

    `models` are cards that lie on the piles from the start, for the child to compare with.
    """

    piles: Sequence[Trait] = ""  # type: ignore[assignment]
    models: Cards = Cards()

    @cached_property
    def traits(self) -> list[Trait]:
        suits = [suit for suit in reversed(Suit) if any(card.suit is suit for card in self.cards)]
        return [*dict.fromkeys(self.piles or suits)]

    def check(self) -> None:
        super().check()
        require(2 <= len(self.traits) <= 4, "pile_count")
        for card in self.cards + self.models:
            homes = sum(has(card, trait) for trait in self.traits)
            require(homes == 1, "one_pile", card=card, piles=self.traits)

    def board(self, progress: Progress, pen: Pen) -> Children:
        waiting = [pen.card(card, drags=True) for card in self.cards[len(progress) :][:1]]
        return [
            pile("row", waiting, size="large") if waiting else cheer(),
            group("seats", [self._pile(trait, progress, pen) for trait in self.traits]),
        ]

    def _placed(self, trait: Trait, progress: Progress) -> list[Card]:
        return [c for c in self.models + self.cards[: len(progress)] if has(c, trait)]

    def _pile(self, trait: Trait, progress: Progress, pen: Pen) -> Node:
        cards = self._placed(trait, progress)
        fan = pen.pile("fan", cards, size="" if self.models else "small", slots=1)
        name, key = capitalised(trait.word(pen.language, "many")), f"pile-{trait.code}"
        return node("button", "tile", label=name, key=key, children=[symbol(trait, pen), fan])

    def taps(self, progress: Progress) -> list[Tap]:
        return [Tap("pile", trait.code) for trait in self.traits]

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        card, trait = self.cards[len(progress)], self.traits[self.taps(progress).index(tap)]
        if has(card, trait):
            return Outcome((*progress, card.code), pen.say("sort.right", card=card))
        home = next(trait for trait in self.traits if has(card, trait))
        tops = [top for each in self.traits for top in self._placed(each, progress)[-1:]]
        badges = corners(pen, card, *tops) if isinstance(trait, Rank) else {}
        return Mistake(progress, difference(card, trait, pen), [card, f"pile-{home.code}"], badges)


class Pairs(CardTask):
    """Tap two cards of the same rank, until all are paired. A chosen card waits in the tray."""

    def check(self) -> None:
        super().check()
        for card in self.cards:
            require(sum(c.rank is card.rank for c in self.cards) % 2 == 0, "no_partner", card=card)

    def board(self, progress: Progress, pen: Pen) -> Children:
        waiting = _waiting(progress)
        paired = Cards(progress[: len(progress) - len(waiting)])
        parts = [
            pen.pile("fan", (card for card in paired if card.rank is rank), size="small")
            for rank in sorted({card.rank for card in paired})
        ]
        if not self.is_solved(progress):
            parts += [symbol(card.rank, pen) for card in waiting]
            parts.append(pen.pile("row", waiting, size="small", slots=2))
        return [tray(*parts), self.spread(progress, pen)]

    def taps(self, progress: Progress) -> list[Tap]:
        return card_taps(_waiting(progress) + self.left(progress))

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        card, waiting = tap.card, next(iter(_waiting(progress)), None)
        if waiting is None:
            return Outcome((*progress, card.code), pen.say("pairs.chosen", rank=card.rank))
        if card is waiting:
            return Outcome(progress[:-1])
        if card.rank is waiting.rank:
            return Outcome(including(progress, card.code), pen.say("pairs.right", rank=card.rank))
        why = difference(card, waiting.rank, pen, waiting)
        return Mistake(progress, why, [waiting], corners(pen, card, waiting))


def _waiting(progress: Progress) -> Cards:
    return Cards(progress[-1:] if len(progress) % 2 else ())


class Match(CardTask):
    """Tap the card for each corner letter that is shown. `order` lists the ranks to ask for."""

    order: Sequence[Trait] = ""  # type: ignore[assignment]

    @cached_property
    def wanted(self) -> list[Card]:
        ranks = dict.fromkeys(self.order or sorted(card.rank for card in self.cards))
        return [card for rank in ranks for card in self.cards if card.rank is rank]

    def check(self) -> None:
        super().check()
        require(len({card.rank for card in self.wanted}) == len(self.cards), "each_rank_once")

    def _next(self, progress: Progress) -> Card:
        return self.wanted[min(len(progress), len(self.cards) - 1)]

    def wording(self, progress: Progress, pen: Pen) -> tuple[str, dict[str, object]]:
        return "", {"rank": self.wanted[0].rank, "corner": pen.corner(self.wanted[0].rank)}

    def board(self, progress: Progress, pen: Pen) -> Children:
        def name(card: Card) -> str:
            return capitalised(card.rank.word(pen.language))

        cards = [
            pen.card(c, marks=["right"], caption=name(c)) if c.code in progress else pen.card(c)
            for c in self.cards
        ]
        wanted = self._next(progress)
        sign = tray(text(pen.corner(wanted.rank), "card"), text(name(wanted), "big"))
        return [cheer() if self.is_solved(progress) else sign, pile("row", cards)]

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        card, right = tap.card, self._next(progress)
        if card is not right:
            why = difference(card, right.rank, pen)
            return Mistake(progress, why, [right], corners(pen, card, right))
        progress = (*progress, card.code)
        wanted = self._next(progress).rank
        return Outcome(progress, pen.say("match.right", rank=card.rank, wanted=wanted))


class Ladder(CardTask):
    """Put cards in order, from the lowest to the highest."""

    def board(self, progress: Progress, pen: Pen) -> Children:
        rungs = pen.pile("row", Cards(progress), size="small", slots=len(self.cards))
        return [tray(rungs, caption=pen.say("ladder.direction")), self.spread(progress, pen)]

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        card, lowest = tap.card, min(self.left(progress))
        if card.rank is lowest.rank:
            return Outcome((*progress, card.code), pen.say("ladder.right", rank=card.rank))
        key = "ace" if card.rank is Rank.ACE else "picture" if card.rank > Rank.TEN else "number"
        why = pen.say(f"ladder.{key}", rank=card.rank, lowest=lowest.rank)
        return Mistake(progress, why, [lowest], corners(pen, card, lowest))
