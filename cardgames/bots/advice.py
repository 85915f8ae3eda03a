"""The hints and reviews that the coach returns, in either game."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from cardgames.cards import Card, Cards, as_cards
from cardgames.language import say
from cardgames.rules.game import Game
from cardgames.rules.go_fish import GoFish
from cardgames.rules.hearts import Hearts

MOST_MOMENTS = 3


class Hint(NamedTuple):
    """A good move, one true reason for it, and the cards that the reason is about."""

    move: Any
    reason: str
    cards: Cards

    @classmethod
    def of(cls, move: Any, facts: "list[Fact]", language: str) -> "Hint":
        reason = " ".join(fact.sentence(language) for fact in facts)
        return cls(move, reason, as_cards(dict.fromkeys(c for fact in facts for c in fact.lit)))


class Example(NamedTuple):
    """An imagined deal in which the seat chose `card`. Trick `last` shows what came of it."""

    card: Card
    game: Hearts
    last: int


class Moment(NamedTuple):
    """A `position` where the seat `played` one move, and any of the `good` ones was better.

    `warning` says what was wrong with the move played, and may be empty. In Hearts, `examples`
    play out that card and the better one.
    """

    position: GoFish | Hearts
    played: Any
    warning: str
    better: Hint
    good: tuple[Any, ...]
    examples: tuple[Example, ...] = ()


class Review(NamedTuple):
    """The moments to try again, in the order played, and one thing that was done well."""

    moments: tuple[Moment, ...]
    praise: str
    is_costly: bool = False


class Fact:
    """A catalogue key with its values, and the cards to light up while it is said."""

    def __init__(self, key: str, lit: Iterable[Card] = (), **values: Any) -> None:
        self.key = key
        self.lit = as_cards(dict.fromkeys(lit))
        self.values = values

    def sentence(self, language: str) -> str:
        return say(f"coach.{self.key}", language, **self.values)


def own_turns(game: Game[Any, Any], seat: int) -> Iterator[tuple[int, Any]]:
    """Yields the index of each of the seat's moves, and the seat's view just before it."""
    replay = game.after(0)
    for number, move in enumerate(game.moves):
        if replay.turn == seat:
            yield number, replay.view(seat)
        replay.play(move)
