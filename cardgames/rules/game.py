"""What both games share: refusals, shuffling, history and undo."""

import reprlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random, SystemRandom
from typing import Any, ClassVar, Generic, Self, TypeVar

from cardgames.cards import Card, Cards, CardsLike, as_cards, full_deck
from cardgames.language import PlainError, say

Move = TypeVar("Move")
View = TypeVar("View")

# Chooses the deals that have no seed. A host may put a seeded one here.
DICE: Random = SystemRandom()


class IllegalMove(PlainError):
    """A refused move. `reason` is a stable code, and `cards` are the cards that prove it."""

    def __init__(self, reason: str, cards: Iterable[Card] = (), **values: object) -> None:
        self.reason = reason
        self.cards = as_cards(cards)
        self.values = values
        super().__init__(self.sentence())

    def sentence(self, language: str | None = None) -> str:
        return say(f"rules.illegal.{self.reason}", language, **self.values)

    def __reduce__(self) -> tuple[Any, ...]:
        return ValueError.__new__, (type(self), *self.args), self.__dict__


def impossible(reason: str, **values: object) -> ValueError:
    """Returns the error for a game that cannot be set up. A long `value` is shortened in it."""
    if "value" in values:
        values["value"] = reprlib.repr(values["value"])
    return PlainError(say(f"rules.impossible.{reason}", **values))


def whole_number(name: str, value: object, lowest: int, highest: int | None = None) -> int:
    if type(value) is int and value >= lowest and (highest is None or value <= highest):
        return value
    reason = "too_low" if highest is None else "out_of_range"
    raise impossible(reason, name=name, value=value, lowest=lowest, highest=highest)


def check_flag(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise impossible("not_a_flag", name=name, value=value)


def written(hands: Iterable[Cards] | None) -> list[str] | None:
    return None if hands is None else [str(hand) for hand in hands]


def read_hands(hands: Iterable[CardsLike]) -> tuple[Cards, ...]:
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise impossible("not_hands")
    return tuple(Cards(hand) for hand in hands)


def check_dealt_once(piles: Iterable[Cards]) -> None:
    seen = set()
    for pile in piles:
        for card in pile:
            if card in seen:
                raise impossible("dealt_twice", card=card, code=card.code)
            seen.add(card)


def shuffled(cards: Iterable[Card], seed: int, deal_number: int = 1) -> list[Card]:
    """Returns the cards in an order that depends only on the seed and the deal's number.

    Saved games and links hold just the seed, so the order may never change. This is Fisher-Yates
    over `Random.random`, the only stream that Python promises to keep.
    """
    deck = list(cards)
    random = Random((seed << 32) + deal_number).random
    for last in range(len(deck) - 1, 0, -1):
        other = int(random() * (last + 1))
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def shuffled_deck(seed: int | None = None) -> Cards:
    """Returns all 52 cards, in a new order each time unless there is a `seed`."""
    return as_cards(shuffled(full_deck(), chosen_seed(seed)))


def chosen_seed(seed: int | None) -> int:
    if seed is not None and type(seed) is not int:
        raise impossible("bad_seed", value=seed)
    return DICE.randrange(10**9) if seed is None else seed


class Event:
    """One entry in a game's history."""

    __slots__ = ()

    def seen_by(self, seat: int) -> Self:
        """Returns the event without the cards that `seat` did not see."""
        return self


class Game(ABC, Generic[Move, View]):
    """The base class of both games. Its state is rebuilt from the rules, the deal and the moves."""

    name: ClassVar[str]  # of its page, and in saved texts and links
    rules: Any
    players: int
    turn: int | None

    def __init__(self, seed: int | None) -> None:
        self.seed = chosen_seed(seed)
        self._replay(())

    @abstractmethod
    def _start(self) -> None:
        """Sets every attribute that play changes, to new objects."""

    @abstractmethod
    def check(self, move: Any) -> Move:
        """Returns the move if it may be played now. Otherwise raises `IllegalMove`."""

    @abstractmethod
    def _apply(self, move: Move) -> None: ...

    @abstractmethod
    def view(self, seat: int) -> View:
        """Returns all that one seat may know, and nothing else."""

    @property
    @abstractmethod
    def legal_moves(self) -> Sequence[Move]: ...

    @property
    @abstractmethod
    def hands(self) -> tuple[Cards, ...]: ...

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]: ...

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]:
        """The seats that won; none until the game is over."""

    @property
    @abstractmethod
    def set_up(self) -> dict[str, Any]:
        """The constructor's arguments other than the rules and the seed, as plain data."""

    @abstractmethod
    def move_text(self, move: Move) -> str:
        """Returns the move as it is saved."""

    @abstractmethod
    def read_move(self, text: str) -> Move: ...

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def history(self) -> tuple[Event, ...]:
        """All that has happened, hidden cards included. A view has what one seat saw."""
        return tuple(self._history)

    def play(self, move: Move | str) -> None:
        """Makes a move for the seat in turn, or raises `IllegalMove` and changes nothing."""
        checked = self.check(move)
        self._moves.append(checked)
        self._apply(checked)

    def undo(self) -> None:
        """Takes back the last move."""
        if not self._moves:
            raise IllegalMove("nothing_to_undo")
        self._replay(self._moves[:-1])

    def after(self, moves: int) -> Self:
        """Returns a copy of the game as it stood after its first `moves` moves."""
        game = object.__new__(type(self))
        game.__dict__.update(self.__dict__)
        game._replay(self._moves[:moves])
        return game

    def _replay(self, moves: Sequence[Move]) -> None:
        self._moves: list[Move] = list(moves)
        self._history: list[Event] = []
        self._seen: list[list[Event]] = [[] for _ in range(self.players)]
        self._start()
        for move in moves:
            self._apply(move)

    def _history_for(self, seat: int) -> tuple[Event, ...]:
        seen = self._seen[whole_number("seat", seat, 0, self.players - 1)]
        seen += [event.seen_by(seat) for event in self._history[len(seen) :]]
        return tuple(seen)

    def _seats_with(self, score: int) -> tuple[int, ...]:
        if not self.is_over:
            return ()
        return tuple(seat for seat, own in enumerate(self.scores) if own == score)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.turn} to move"
        return f"<{type(self).__name__}: {len(self._moves)} moves, {state}, scores {self.scores}>"
