"""Hints during play, and moments to learn from afterwards."""

from cardgames.bots.advice import Hint, Review
from cardgames.bots.go_fish import coach as fish_coach
from cardgames.bots.hearts import coach as hearts_coach
from cardgames.language import PlainError, resolve, say
from cardgames.rules.game import whole_number
from cardgames.rules.go_fish import GoFish, GoFishView
from cardgames.rules.hearts import Hearts, HeartsView


def hint(view: GoFishView | HeartsView, language: str | None = None) -> Hint:
    """A good move for the seat in turn, with a reason that uses only what that seat can know."""
    language = resolve(language)
    if not isinstance(view, GoFishView | HeartsView):
        raise PlainError(say("coach.wrong.not_a_view", language))
    if view.turn is None:
        raise PlainError(say("rules.illegal.game_over", language))
    if view.turn != view.seat:
        raise PlainError(say("coach.wrong.not_in_turn", language, seat=view.seat, turn=view.turn))
    if isinstance(view, HeartsView):
        return hearts_coach.hint(view, language)
    return fish_coach.hint(view, language)


def review(game: GoFish | Hearts, seat: int, language: str | None = None) -> Review:
    """Look back on a game of Go Fish, or on the last finished deal of Hearts.

    Each move is judged from the view that the seat had then, so luck plays no part.
    """
    language = resolve(language)
    whole_number("seat", seat, 0, game.players - 1)
    if isinstance(game, Hearts) and game.deal_scores:
        return hearts_coach.review(game, seat, language)
    if isinstance(game, GoFish) and game.is_over:
        return fish_coach.review(game, seat, language)
    raise PlainError(say("coach.wrong.not_finished", language))
