"""Choose three cards, and pass them the right way for the deal."""

from dataclasses import dataclass
from typing import Any

from cardgames.cards import Card, Cards
from cardgames.rules.hearts import PASS_SIZE
from cardgames.rules.tricks import PASS_OFFSETS, SEATS, HeartsRules
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children
from cardgames.tasks.task import (
    Frame,
    Outcome,
    Progress,
    Task,
    Voice,
    including,
    is_seat,
    mistake,
    player,
    seat_key,
    seat_number,
)
from cardgames.tasks.tray import cheer
from cardgames.tasks.trick_table import TIME_TO_SEE, compass, hand_pile, taken_pile

_KEEP = "keep"


@dataclass(frozen=True)
class Passing(Task):
    """Progress is the chosen cards, and last the seat. With `highest`, the choice matters too."""

    hand: str
    deal_number: int
    received: str = ""
    highest: bool = False

    @property
    def _direction(self) -> str:
        return HeartsRules().direction(self.deal_number)

    def _table(
        self, chosen: Cards, voice: Voice, *, is_sent: bool = False, received: str = ""
    ) -> Children:
        receiver = PASS_OFFSETS[self._direction]

        def parts(seat: int) -> dict[str, Any]:
            got = (
                [taken_pile(chosen, seat, voice)] if is_sent and chosen and seat == receiver else []
            )
            return {"tappable": not is_sent, "children": got}

        if not is_sent:
            middle = scenes.pile("row", voice.cards(chosen), size="small", slots=PASS_SIZE)
        else:
            middle = scenes.node("arrow", direction=self._direction) if chosen else cheer()
        number = scenes.text(voice("pass.deal", number=self.deal_number), "chip", key="deal")
        kept = [card for card in Cards(self.hand) if card not in chosen]
        giver = seat_key(-receiver % len(SEATS))
        new = [voice.card(card, origin=giver, marks=["raised"]) for card in Cards(received)]
        return [
            compass(scenes.group("column", [number, middle]), voice, parts, with_you=False),
            hand_pile([*voice.cards(kept, tappable=True), *new], voice),
        ]

    def board(self, progress: Progress, voice: Voice) -> Children:
        if self.is_solved(progress):
            return self._table(Cards(progress[:-1]), voice, is_sent=True, received=self.received)
        return self._table(Cards(progress), voice)

    def buttons(self, progress: Progress, voice: Voice) -> Children:
        return [] if progress else [scenes.button(voice("pass.keep"), _KEEP, key=_KEEP)]

    def prompt(self, progress: Progress, voice: Voice) -> str:
        if len(progress) == PASS_SIZE:
            return voice(f"pass.now.{self._direction}")
        if progress:
            return voice("pass.more", count=PASS_SIZE - len(progress))
        return super().prompt(progress, voice)

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        if (self._direction == "none") != (tap == _KEEP):
            why = voice("pass.nobody" if tap != _KEEP else "pass.must", number=self.deal_number)
            return mistake(progress, why, ["deal"])
        if tap == _KEEP:
            return Outcome((tap,))
        if is_seat(tap):
            return self._send(progress, seat_number(tap), voice)
        return self._choose(progress, Card(tap), voice)

    def _choose(self, progress: Progress, card: Card, voice: Voice) -> Outcome:
        if len(progress) == PASS_SIZE:
            return mistake(progress, voice("pass.too_many", card=card), progress)
        highest = sorted(Cards(self.hand))[-PASS_SIZE:]
        if self.highest and card.rank < highest[0].rank:
            left = [high for high in highest if high.code not in progress]
            return mistake(progress, voice("pass.low", card=card), left)
        return Outcome(including(progress, card.code))

    def _send(self, progress: Progress, seat: int, voice: Voice) -> Outcome:
        if missing := PASS_SIZE - len(progress):
            return mistake(
                progress, voice("pass.too_few", count=missing), progress or Cards(self.hand)
            )
        receiver = PASS_OFFSETS[self._direction]
        if seat == receiver:
            table = self._table(Cards(progress), voice, is_sent=True)
            sent = Frame(table, TIME_TO_SEE, voice("pass.sent", player=player(seat)))
            return Outcome((*progress, seat_key(seat)), frames=[sent])
        side = next(name for name, offset in PASS_OFFSETS.items() if offset == seat)
        sits = voice(f"pass.sits.{side}", player=player(seat))
        why = f"{sits} {self.prompt(progress, voice)}"
        return mistake(progress, why, [seat_key(receiver), "deal"])

    def is_solved(self, progress: Progress) -> bool:
        return len(progress) > PASS_SIZE or _KEEP in progress
