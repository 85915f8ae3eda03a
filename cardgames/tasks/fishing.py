"""Take your turn at Go Fish against the fox: ask, ask again, and draw when you must."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from cardgames.cards import Card
from cardgames.rules.game import Event, IllegalMove
from cardgames.rules.go_fish import Ask, Asked, Drew, GoFish, GoFishRules
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children
from cardgames.tasks.likeness import corners
from cardgames.tasks.pond import SEA, Pond
from cardgames.tasks.task import Outcome, Progress, Task, Voice, mistake

_FOX = 1
_I_WON = "won"


@dataclass(frozen=True)
class Fishing(Task):
    """Progress is the ranks asked for and the draws. A draw, or `asks` questions, ends it.

    With `pairs` the hands are open, as in the youngest children's game.
    """

    hands: tuple[str, str]
    sea: str
    asks: int = 1
    pairs: bool = False

    def _game(self, progress: Progress) -> GoFish:
        game = GoFish(rules=GoFishRules(pairs=self.pairs), hands=self.hands, sea=self.sea)
        for rank in progress:
            if rank != SEA:
                game.play(Ask(_FOX, rank))
        return game

    def _events(self, progress: Progress) -> tuple[Sequence[Event], Drew | None]:
        """What the child has seen, and the draw that the engine has made but the child has not."""
        history = self._game(progress).history
        draws = [n for n, event in enumerate(history) if isinstance(event, Drew)]
        for n in draws[progress.count(SEA) :]:
            return history[:n], cast(Drew, history[n])
        return history, None

    def _pond(self, progress: Progress, voice: Voice) -> Pond:
        pond = Pond(self.hands, self.sea, voice, is_open=self.pairs)
        return pond.after(self._events(progress)[0])

    def _last_ask(self, progress: Progress) -> Asked:
        return [event for event in self._game(progress).history if isinstance(event, Asked)][-1]

    def board(self, progress: Progress, voice: Voice) -> Children:
        taps = ("hand", SEA, "others") if self.pairs else ("hand", SEA)
        return self._pond(progress, voice).board(taps=taps)

    def buttons(self, progress: Progress, voice: Voice) -> Children:
        _, draw = self._events(progress)
        return (
            [scenes.button(voice("fish.i_won"), _I_WON, art="trophy")]
            if draw and draw.refill
            else []
        )

    def prompt(self, progress: Progress, voice: Voice) -> str:
        if not progress:
            return super().prompt(progress, voice)
        _, draw = self._events(progress)
        if draw:
            return voice("fish.empty" if draw.refill else "fish.miss")
        asked = self._last_ask(progress)
        return voice(
            "fish.pair" if self.pairs else "fish.hit", cards=asked.cards, rank=asked.ask.rank
        )

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        seen, draw = self._events(progress)
        if draw and tap != SEA:
            key = "not_won" if draw.refill else "must_draw"
            return mistake(
                progress, voice(f"fish.{key}", rank=self._last_ask(progress).ask.rank), [SEA]
            )
        if not draw and (refusal := self._refusal(progress, tap, voice)):
            return refusal
        after = (*progress, tap if draw else Card(tap).rank.code)
        now_seen, next_draw = self._events(after)
        frames = self._pond(progress, voice).follow(now_seen[len(seen) :])
        return Outcome(after, lit=[SEA] if next_draw and self.pairs else [], frames=frames[:-1])

    def _refusal(self, progress: Progress, tap: str, voice: Voice) -> Outcome | None:
        game = self._game(progress)
        hand, theirs = game.hands
        if tap == SEA:
            if not progress:
                return mistake(progress, voice("fish.ask_first"), hand)
            given = self._last_ask(progress).cards
            return mistake(progress, voice("fish.no_draw", cards=given), given)
        try:
            ask = game.check(Ask(_FOX, Card(tap).rank))
        except IllegalMove as error:
            return mistake(progress, error.sentence(voice.language), error.cards)
        shared = {card.rank for card in hand} & {card.rank for card in theirs}
        if self.pairs and shared and ask.rank not in shared:
            hits = [card for card in hand + theirs if card.rank in shared]
            why = voice("fish.look", rank=ask.rank)
            return mistake(progress, why, hits, badges=corners(voice, Card(tap), *hits))
        return None

    def is_solved(self, progress: Progress) -> bool:
        is_done = SEA in progress or len(progress) == self.asks
        return is_done and not self._events(progress)[1]
