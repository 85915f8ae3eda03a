"""Play out a short position against scripted opponents, to reach a goal."""

from collections.abc import Callable
from dataclasses import dataclass

from cardgames.cards import Card
from cardgames.rules.tricks import ALL_POINTS, POINTS, SEATS, Deal, Trick, moon_shooter, taking_card
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children
from cardgames.tasks.task import YOU, Outcome, Progress, Voice, mistake, player
from cardgames.tasks.trick_table import Position

_RETRY = "retry"

# What spoils each goal, once a trick is taken. The catalogue's `spoilt` says why.
GOALS: dict[str, Callable[[Deal, Trick], bool]] = {
    "follow_the_rules": lambda deal, last: False,
    "every_trick": lambda deal, last: last.taker != YOU,
    "no_points": lambda deal, last: deal.taken[YOU] > 0,
    "moon": lambda deal, last: last.points > 0 and last.taker != YOU,
    "stop_the_moon": lambda deal, last: moon_shooter(deal.taken) is not None,
}


@dataclass(frozen=True)
class PlayOut(Position):
    """A legal but poor card is played, so that the child sees what it leads to."""

    goal: str = "follow_the_rules"

    def _stops(self, deal: Deal) -> bool:
        return bool(deal.tricks) and GOALS[self.goal](deal, deal.tricks[-1])

    def board(self, progress: Progress, voice: Voice) -> Children:
        deal = self.deal(progress)
        has_failed = self._stops(deal)
        hand = voice.cards(deal.hands[YOU], tappable=True)
        table, held = self._table(deal, voice, hand, crown=has_failed)
        # With nothing to play, the button takes the hand's place.
        return [table, None if has_failed or deal.is_over else held]

    def buttons(self, progress: Progress, voice: Voice) -> Children:
        retry = scenes.button(voice("trick.retry"), _RETRY, "primary", icon="undo")
        return [retry] if self._stops(self.deal(progress)) else []

    def prompt(self, progress: Progress, voice: Voice) -> str:
        if not progress:
            return super().prompt(progress, voice)
        turn = voice("trick.follow" if self.deal(progress).trick else "trick.lead")
        return f"{turn} {voice(f'goal.{self.goal}')}"

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        if tap == _RETRY:
            return Outcome(progress[: self._slip(progress)])
        before, card = self.deal(progress), Card(tap)
        if refusal := self._refusal(progress, before, card, voice):
            return refusal
        progress = (*progress, tap)
        deal = self.deal(progress)
        frames = self._frames(
            progress, len(before.tricks) * len(SEATS) + len(before.trick) + 1, voice
        )
        if not self._stops(deal):
            return Outcome(progress, frames=frames[:-1] if deal.trick else frames)
        last = deal.tricks[-1]
        best = taking_card(last.cards)
        why = voice(
            f"spoilt.{self.goal}",
            player=player(last.taker),
            card=best,
            count=last.points,
            most=ALL_POINTS - last.points,
        )
        slip = Card(progress[self._slip(progress)])
        advice = voice("trick.another" if slip is card else "trick.too_late", card=slip)
        lit = [card for card in last.cards if POINTS[card] or card is best]
        return mistake(progress, f"{why} {advice}", lit, frames=frames[:-1])

    def _slip(self, progress: Progress) -> int:
        """Which of your cards put the goal out of reach."""
        return next(n for n in range(len(progress)) if not self._can_win(progress[: n + 1]))

    def _can_win(self, progress: Progress) -> bool:
        deal = self.deal(progress)
        if self._stops(deal):
            return False
        return deal.is_over or any(self._can_win((*progress, c.code)) for c in deal.legal_moves)

    def is_solved(self, progress: Progress) -> bool:
        deal = self.deal(progress)
        return deal.is_over and not self._stops(deal)
