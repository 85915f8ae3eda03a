"""Hints during play, and moments to learn from afterwards."""

from typing import Any, NamedTuple

from cardgames.bots.opponents import clever_bot
from cardgames.cards import Card, Cards
from cardgames.language import say
from cardgames.rules.go_fish import GoFish, GoFishView
from cardgames.rules.hearts import Hearts, HeartsView


class Hint(NamedTuple):
    move: Any
    reason: str
    cards: Cards


class Moment(NamedTuple):
    index: int  # type: ignore[assignment]
    played: Any
    better: Any
    reason: str
    cards: Cards
    good: tuple[Any, ...]


class Review(NamedTuple):
    moments: tuple[Moment, ...]
    praise: str


def hint(view: GoFishView | HeartsView, language: str | None = None) -> Hint:
    move = clever_bot(view)
    cards = [move] if isinstance(move, Card) else [c for c in view.hand if c.rank is move.rank]
    return Hint(move, say("coach.try", language), Cards(cards))


def review(game: GoFish | Hearts, seat: int, language: str | None = None) -> Review:
    moments = []
    for index, played in list(enumerate(game.moves))[:52]:
        view = game.after(index).view(seat)
        if view.turn == seat and (tip := hint(view, language)).move != played:
            moments.append(Moment(index, played, tip.move, tip.reason, tip.cards, (tip.move,)))
    return Review(tuple(moments[-3:]), say("coach.finished", language))
