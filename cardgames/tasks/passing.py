"""Choose three cards, and pass them the right way for the deal."""

from collections import Counter
from functools import cached_property

from cardgames.cards import Card, Cards, CardsLike, full_deck
from cardgames.rules.hearts import PASS_SIZE
from cardgames.rules.tricks import PASS_OFFSETS, SEATS, Deal, HeartsRules
from cardgames.scenes.hearts import HeartsBoard
from cardgames.scenes.nodes import amend, button, group, mark, node, text
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap, card_taps, seat_key, seat_taps
from cardgames.scenes.types import Children
from cardgames.tasks.task import YOU, Frame, Mistake, Outcome, Progress, Task, toggled
from cardgames.tasks.tray import cheer
from cardgames.tasks.tricks import TIME_TO_SEE

_KEEP, _DEAL = "keep", "deal"
_MOST_TO_CHOOSE_FROM = 9  # ten make more taps than a lesson may have


class Passing(Task):
    """Pass three cards in deal number `deal`, 1 to 4. With `highest`, the three highest.

    `says_where` tells the child the direction. Progress is the chosen cards, and last the seat.
    """

    hand: Cards
    deal: int = 1
    received: Cards = Cards()
    highest: bool = False
    says_where: bool = True

    def check(self) -> None:
        is_free_choice = self._direction != "none" and not self.highest
        self.check_count("hand", PASS_SIZE, _MOST_TO_CHOOSE_FROM if is_free_choice else 13)
        if self.received:
            self.check_count("received", PASS_SIZE, PASS_SIZE)

    @cached_property
    def _direction(self) -> str:
        return HeartsRules().direction(self.deal)

    @cached_property
    def _received(self) -> Cards:
        spare = [card for card in full_deck() if card not in self.hand]
        return Cards(self.received or spare[2::13][:PASS_SIZE])

    def wording(self, progress: Progress, pen: Pen) -> tuple[str, dict[str, object]]:
        key = "keep" if self._direction == "none" else "highest" if self.highest else "any"
        return key, {"number": self.deal, "player": pen.player(PASS_OFFSETS[self._direction])}

    def _table(
        self, chosen: Cards, pen: Pen, *, is_sent: bool = False, new: CardsLike = ""
    ) -> Children:
        receiver = PASS_OFFSETS[self._direction]
        board = HeartsBoard(pen, Deal([()] * len(SEATS), leader=YOU), [()] * len(SEATS))
        board.hands[YOU] = [card for card in self.hand + new if card not in chosen]
        middle = pen.pile("row", chosen, size="small", slots=PASS_SIZE)
        if is_sent:
            middle = node("arrow", direction=self._direction) if chosen else cheer()
        number = text(pen.say("pass.deal", number=self.deal), "chip", key=_DEAL)
        drawn = board.task(group("column", [number, middle]), with_you=False)
        giver = seat_key(-receiver % len(SEATS))
        amend(drawn, {card: {"origin": giver, "marks": ["raised"]} for card in Cards(new)})
        mark(drawn, {"raised": () if is_sent else chosen})
        if is_sent and chosen:
            amend(drawn, {seat_key(receiver): {"children": [board.beside(receiver, chosen)]}})
        return drawn

    def board(self, progress: Progress, pen: Pen) -> Children:
        if not self.is_solved(progress):
            return self._table(Cards(progress), pen)
        sent = Cards(progress[:-1])
        return self._table(sent, pen, is_sent=True, new=self._received[: len(sent)])

    def taps(self, progress: Progress) -> list[Tap]:
        held = [card for card in self.hand if card.code not in progress]
        taps = seat_taps(SEATS[1:]) + card_taps(Cards(progress) + held)
        return taps if progress else [*taps, Tap(_KEEP)]

    def buttons(self, progress: Progress, pen: Pen) -> Children:
        return [not progress and button(pen.say("pass.keep"), _KEEP, key=_KEEP)]

    def prompt(self, progress: Progress, pen: Pen) -> str:
        if len(progress) == PASS_SIZE:
            return pen.say(f"pass.now.{self._direction}" if self.says_where else "pass.whom")
        if progress:
            return pen.say("pass.more", count=PASS_SIZE - len(progress))
        return super().prompt(progress, pen)

    def reminder(self, progress: Progress, pen: Pen) -> str:
        is_choosing = self._direction != "none" and len(progress) < PASS_SIZE
        return pen.say("pass.highest") if self.highest and is_choosing else ""

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        if (self._direction == "none") != (tap.verb == _KEEP):
            why = pen.say("pass.must" if tap.verb == _KEEP else "pass.nobody", number=self.deal)
            return Mistake(progress, why, [_DEAL])
        if tap.verb == _KEEP:
            return Outcome((_KEEP,))
        if tap.verb == "seat":
            return self._send(progress, tap.number, pen)
        return self._choose(progress, tap.card, pen)

    def _choose(self, progress: Progress, card: Card, pen: Pen) -> Outcome:
        if card.code not in progress and len(progress) == PASS_SIZE:
            return Outcome(progress, pen.say("pass.too_many"), progress)
        ranks = Counter(each.rank for each in Cards(toggled(progress, card.code)))
        highest = Counter(each.rank for each in sorted(self.hand)[-PASS_SIZE:])
        if self.highest and ranks - highest:
            higher = [c for c in self.hand if c.rank in highest - ranks and c.code not in progress]
            return Mistake(progress, pen.say("pass.low", card=card), higher)
        return Outcome(toggled(progress, card.code))

    def _send(self, progress: Progress, seat: int, pen: Pen) -> Outcome:
        receiver, player = PASS_OFFSETS[self._direction], pen.player(seat)
        # It is no mistake to begin with the receiver, or to drag cards over one at a time.
        if (missing := PASS_SIZE - len(progress)) and (progress or seat == receiver):
            return Outcome(progress, pen.say("pass.too_few", count=missing))
        if seat == receiver:
            table = self._table(Cards(progress), pen, is_sent=True)
            sent = Frame(table, TIME_TO_SEE, pen.say("pass.sent", player=player))
            return Outcome((*progress, seat_key(seat)), frames=[sent])
        side = next(name for name, offset in PASS_OFFSETS.items() if offset == seat)
        sits, goes = pen.say(f"pass.sits.{side}", player=player), f"pass.now.{self._direction}"
        return Mistake(progress, f"{sits} {pen.say(goes)}", [seat_key(receiver), _DEAL])

    def is_solved(self, progress: Progress) -> bool:
        return len(progress) > PASS_SIZE or _KEEP in progress
