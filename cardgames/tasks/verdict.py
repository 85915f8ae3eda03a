"""Look at a finished game, and tap the player who won it."""

from dataclasses import dataclass

from cardgames.rules.go_fish import GoFish
from cardgames.rules.tricks import HeartsRules
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children
from cardgames.tasks.pond import Pond
from cardgames.tasks.task import (
    Outcome,
    Progress,
    Task,
    Voice,
    mistake,
    player,
    seat_key,
    seat_number,
)


@dataclass(frozen=True)
class WhoWins(Task):
    """The end of a game of Go Fish. The engine lays down the sets in `hands`."""

    hands: tuple[str, ...]

    @property
    def _game(self) -> GoFish:
        return GoFish(hands=self.hands, sea="")

    def board(self, progress: Progress, voice: Voice) -> Children:
        pond = Pond(self.hands, "", voice).after(self._game.history)
        seats = [
            pond.seat(
                seat,
                True,
                marks=[seat_key(seat) in progress and "right"],
                badges=[voice("verdict.sets", count=sets)] * bool(progress),
            )
            for seat, sets in enumerate(self._game.scores)
        ]
        return [scenes.group("seats", seats)]

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        game, seat = self._game, seat_number(tap)
        if seat in game.winners:
            return Outcome((tap,))
        key = "cards_in_hand" if game.hands[seat] else "empty_hand"
        why = voice(f"verdict.{key}", player=player(seat), winner=player(game.winners[0]))
        return mistake(
            progress, why, [card for cards in game.sets[game.winners[0]] for card in cards]
        )

    def is_solved(self, progress: Progress) -> bool:
        return bool(progress)


@dataclass(frozen=True)
class WhoWinsHearts(Task):
    scores: tuple[int, int, int, int]

    def board(self, progress: Progress, voice: Voice) -> Children:
        seats = [
            voice.seat(
                seat,
                True,
                marks=[seat_key(seat) in progress and "right"],
                badges=[voice("points", count=score)],
            )
            for seat, score in enumerate(self.scores)
        ]
        return [scenes.group("seats", seats)]

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        rules, seat = HeartsRules(), seat_number(tap)
        winners = rules.winners(self.scores)
        if seat in winners:
            return Outcome((tap,))
        key = "lost" if seat in rules.losers(self.scores) else "not_fewest"
        why = voice(
            f"verdict.{key}", player=player(seat), count=self.scores[seat], limit=rules.limit
        )
        return mistake(progress, why, map(seat_key, winners))

    def is_solved(self, progress: Progress) -> bool:
        return bool(progress)
