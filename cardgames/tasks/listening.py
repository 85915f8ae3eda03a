"""Hear the others' questions, then ask someone who is sure to have the rank."""

from collections.abc import Iterable
from dataclasses import dataclass

from cardgames.cards import Card, Rank
from cardgames.rules.game import Event
from cardgames.rules.go_fish import Ask, Asked, GoFish, LaidDown
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children
from cardgames.tasks.pond import Pond
from cardgames.tasks.task import (
    YOU,
    Outcome,
    Progress,
    Task,
    Voice,
    is_seat,
    mistake,
    player,
    seat_key,
    seat_number,
)

_LISTEN = "listen"


@dataclass(frozen=True)
class Listening(Task):
    """Progress is "listen", then each ask as a seat and a rank, then any rank being chosen.

    The engine starts with your seat, so the script's first ask is your miss, which is not shown.
    """

    hands: tuple[str, ...]
    sea: str
    script: str  # asks such as "1K": seat 1 is asked for kings
    asks: int = 1

    def _game(self, moves: Iterable[str]) -> GoFish:
        game = GoFish(hands=self.hands, sea=self.sea)
        for move in moves:
            game.play(Ask(int(move[0]), move[1]))
        return game

    def _history(self, progress: Progress) -> tuple[Event, ...]:
        script = self.script.split()
        return self._game([*script, *_asked(progress)] if progress else script[:1]).history

    def _pond(self, progress: Progress, voice: Voice) -> Pond:
        pond = Pond(self.hands, self.sea, voice).after(self._history(progress))
        pond.bubbles = {}
        return pond

    def board(self, progress: Progress, voice: Voice) -> Children:
        pond = self._pond(progress, voice)
        if not progress:
            # In the sea's place, where it shows on the smallest screen.
            others, _, hand = pond.board()
            start = scenes.button(voice("listen.start"), _LISTEN, "primary", icon="play")
            return [others, start, hand]
        raised = [card for card in pond.hands[YOU] if card.rank.code in progress]
        return pond.board(taps=("hand", "others"), raised=raised)

    def buttons(self, progress: Progress, voice: Voice) -> Children:
        again = scenes.button(voice("listen.again"), _LISTEN, icon="again", key=_LISTEN)
        return [again] if progress and not _asked(progress) else []

    def prompt(self, progress: Progress, voice: Voice) -> str:
        if not progress:
            return super().prompt(progress, voice)
        if rank := _chosen(progress):
            return voice("listen.whom", rank=rank)
        return voice("listen.once_more" if _asked(progress) else "listen.your_turn")

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        if tap == _LISTEN:
            return self._watch((), (_LISTEN,), voice)
        rank, settled = _chosen(progress), (_LISTEN, *_asked(progress))
        if not is_seat(tap):
            return Outcome((*settled, Card(tap).rank.code))
        seat, hand = seat_number(tap), self._pond(progress, voice).hands[YOU]
        if rank is None:
            return Outcome(progress, voice("listen.card_first"), lit=hand)
        held = {card.rank for card in hand}
        clues = {r: clue for r, clue in _clues(self._history(progress)).items() if r in held}
        if rank in clues and clues[rank].seat == seat:
            return self._watch(progress, (*settled, f"{seat}{rank.code}"), voice)
        clue = clues.get(rank) or next(iter(clues.values()))
        key = "gave" if clue.cards and clue.ask.player == seat else "other"
        why = voice(
            f"listen.{key}" if rank in clues else "listen.no_clue",
            rank=rank,
            asked=player(seat),
            holder=player(clue.seat),
            heard=clue.ask.rank,
        )
        lit = [seat_key(clue.seat), *(card.code for card in clue.ask.matches(hand))]
        return mistake(
            progress, why, lit, bubbles={clue.seat: voice("fish.question", rank=clue.ask.rank)}
        )

    def _watch(self, before: Progress, after: Progress, voice: Voice) -> Outcome:
        events = self._history(after)[len(self._history(before)) :]
        return Outcome(after, frames=self._pond(before, voice).follow(events))

    def is_solved(self, progress: Progress) -> bool:
        return len(_asked(progress)) == self.asks


def _asked(progress: Progress) -> list[str]:
    return [step for step in progress if len(step) == 2]


def _chosen(progress: Progress) -> Rank | None:
    return Rank(progress[-1]) if len(progress[-1]) == 1 else None


def _clues(history: Iterable[Event]) -> dict[Rank, Asked]:
    """For each rank, the latest question by someone who must still hold it."""
    clues: dict[Rank, Asked] = {}
    for event in history:
        if isinstance(event, Asked) and event.seat != YOU:
            clues[event.ask.rank] = event
        elif isinstance(event, Asked | LaidDown) and event.cards:
            clues.pop(event.cards[0].rank, None)
    return clues
