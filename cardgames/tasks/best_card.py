"""Practice at playing Hearts well, in positions that the coach judges."""

from collections.abc import Sequence
from functools import cached_property

from cardgames.bots.hearts.coach import AS_GOOD, Appraisal, correction
from cardgames.bots.masks import SUITS
from cardgames.cards import Card, Cards, Suit
from cardgames.language import resolve
from cardgames.rules.hearts import Hearts, Played
from cardgames.rules.tricks import SEATS
from cardgames.scenes.hearts import HeartsBoard
from cardgames.scenes.nodes import amend, group, mark
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap, card_taps, seat_key
from cardgames.scenes.types import Children
from cardgames.tasks.task import YOU, Mistake, Outcome, Progress, Task

# The deal in which nobody passes, so that the table shows all that the child could know.
NO_PASSING = 4


def has_clear_answer(game: Hearts) -> bool:
    """Checks if the coach corrects at least half the legal cards, and has a reason for the rest."""
    coach = Appraisal(game.view(YOU))
    good = [card for card in coach.values if coach.loss(card) <= AS_GOOD]
    poor = [card for card in coach.values if card not in good]
    return (
        len(good) <= len(poor)
        and all(map(coach.reason_for, good))
        and all(correction(game, card, resolve()) for card in poor)
    )


class BestCard(Task):
    """Choose your next card, in a deal that began with `hands` and went on with `played`."""

    hands: Sequence[Cards]
    played: Cards

    @cached_property
    def _game(self) -> Hearts:
        game = Hearts(hands=self.hands, deal_number=NO_PASSING, seed=0)
        for card in self.played:
            game.play(card)
        return game

    @cached_property
    def _coach(self) -> Appraisal:
        return Appraisal(self._game.view(YOU))

    def words(self, part: str, progress: Progress, pen: Pen) -> str:
        if part == "ask":
            return pen.say("best.ask")
        card = Card(progress[0])
        facts = [self._coach.reason_for(card), *self._coach.stakes[card].facts()]
        return " ".join([pen.say("best.praise"), *(f.sentence(pen.language) for f in facts if f)])

    def board(self, progress: Progress, pen: Pen) -> Children:
        """Draws the table with the cards that are gone, and the suits that each player lacks."""
        view, may_hold = self._coach.memory.view, self._coach.memory.may_hold
        board = HeartsBoard(pen, view, [view.hand, *map(len, self._game.hands[1:])])
        board.skip(Played(YOU, card) for card in Cards(progress))
        board.tricks = []  # they are drawn below, by suit
        table, hand = board.task(with_you=view.taken[YOU] > 0)
        for seat in SEATS[1:]:
            suits = [s for s, cards in zip(Suit, SUITS, strict=True) if not may_hold[seat] & cards]
            points = [pen.say("points", count=view.taken[seat])] if view.taken[seat] else []
            lacks = [pen.say("best.lacks", suits=suits)] if suits else []
            amend([table], {seat_key(seat): {"badges": points + lacks}})
        mark([hand], {"dim": {*view.hand} - {*view.legal_moves}})
        gone = board.ordered(card for trick in view.tricks for card in trick.cards)
        pile = pen.pile("fan", gone, size="small", caption=pen.say("best.gone"))
        return [table, group("row", [pile]), not progress and hand]

    def taps(self, progress: Progress) -> list[Tap]:
        return card_taps(self._game.legal_moves)

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        if not (moment := correction(self._game, tap.card, pen.language)):
            return Outcome((tap.subject,))
        chose = pen.say("best.chose", card=tap.card)
        return Mistake((), f"{chose} {moment.warning} {moment.better.reason}", moment.better.cards)
