"""Hear the others' questions, then ask someone who is sure to have the rank."""

from collections.abc import Iterable, Iterator, Sequence

from cardgames.cards import Cards, Rank
from cardgames.language import Player
from cardgames.rules.game import Event
from cardgames.rules.go_fish import Ask, Asked, GoFish, LaidDown
from cardgames.scenes.nodes import button, mark
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap, card_taps, seat_key, seat_taps
from cardgames.scenes.types import Children
from cardgames.tasks.arguments import require
from cardgames.tasks.fishing import board_of, check_dealt, watch
from cardgames.tasks.task import FOX, YOU, Frame, Mistake, Outcome, Progress, Task, cached_replay

_LISTEN = "listen"


class Listening(Task):
    """Listen to the others in Go Fish, then make `asks` questions that are sure to succeed.

    `hands` begin with the child's. `heard` is the others' questions, from the fox on, and is made
    up if left out. Progress is "listen", each question made, and last any rank being chosen.
    """

    hands: Sequence[Cards]
    heard: Sequence[Ask] = ()
    sea: Cards | None = None
    asks: int = 1

    def check(self) -> None:
        require(3 <= len(self.hands) <= 5, "hand_count", fewest=3, most=5)
        check_dealt(self._game(()))
        require(self._game((_LISTEN,)).turn == YOU, "not_your_turn")

    @cached_replay
    def _game(self, progress: Progress) -> GoFish:
        game = GoFish(hands=self.hands, sea=self.sea, seed=0)
        game.turn = FOX
        if progress:
            for number, ask in enumerate(self.heard, 1):
                _check_heard(game, ask, number)
                game.play(ask)
            while game.turn and not self.heard:
                yours = {card.rank for card in game.hands[YOU]}
                game.play(max(game.legal_moves, key=lambda a: (a.player != YOU, a.rank in yours)))
            for step in _asked(progress):
                game.play(game.read_move(step))
        return game

    def board(self, progress: Progress, pen: Pen) -> Children:
        board = board_of(game := self._game(progress), len(game.history), pen)
        board.bubbles = {}
        others, middle, hand = board.task()
        if not progress:  # in the sea's place, where it shows on the smallest screen
            middle = button(pen.say("listen.start"), _LISTEN, "primary", icon="play", key=_LISTEN)
        mark([hand], {"raised": [card for card in game.hands[YOU] if card.rank.code in progress]})
        return [others, middle, hand]

    def taps(self, progress: Progress) -> list[Tap]:
        game = self._game(progress)
        if not progress:
            return [Tap(_LISTEN)]
        moves = seat_taps(range(FOX, game.players)) + card_taps(game.hands[YOU])
        return moves if _asked(progress) else [*moves, Tap(_LISTEN)]

    def buttons(self, progress: Progress, pen: Pen) -> Children:
        again = button(pen.say("listen.again"), _LISTEN, icon="again", key=_LISTEN)
        return [again] if progress and not _asked(progress) else []

    def prompt(self, progress: Progress, pen: Pen) -> str:
        if not progress:
            return super().prompt(progress, pen)
        if rank := _chosen(progress):
            return pen.say("listen.whom", rank=rank)
        return pen.say("listen.once_more" if _asked(progress) else "listen.your_turn")

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        settled = (_LISTEN, *_asked(progress))
        if tap.verb == _LISTEN:
            return Outcome(settled, frames=self._frames((), settled, pen))
        if tap.verb == "card":
            return Outcome((*settled, tap.card.rank.code))
        game, rank, seat = self._game(progress), _chosen(progress), tap.number
        hand = game.hands[YOU]
        if rank is None:
            return Outcome(progress, pen.say("listen.card_first"), hand)
        clues = _clues(game.history, hand)
        require(not game.is_over, "dead_end")
        require(clues, "no_clue")
        if (seat, rank) in clues:
            after = (*settled, game.move_text(Ask(seat, rank)))
            return Outcome(after, frames=self._frames(progress, after, pen))
        clue = max(clues.values(), key=lambda clue: clue.ask.rank is rank)
        key = _why_not(Ask(seat, rank), clue, game.history)
        who = {"asked": pen.player(seat), "holder": pen.player(clue.seat)}
        holder, question = seat_key(clue.seat), board_of(game, 0, pen).question(clue.ask.rank)
        why, lit = pen.say(f"listen.{key}", rank=rank, **who), [holder, *clue.ask.matches(hand)]
        return Mistake(progress, why, lit, {holder: {"bubble": question}})

    def _frames(self, before: Progress, after: Progress, pen: Pen) -> Iterator[Frame]:
        game, told = self._game(after), len(self._game(before).history)
        yield from watch(board_of(game, told, pen), game.history[told:], pen)

    def is_solved(self, progress: Progress) -> bool:
        return len(_asked(progress)) == self.asks


def _check_heard(game: GoFish, ask: Ask, number: int) -> None:
    """Checks that question `number` of `heard` is legal, with an error worded for the teacher."""
    require(game.turn, "heard_too_much", number=number)
    where = {"number": number, "player": Player(game.turn or FOX), "rank": ask.rank}
    require(ask.rank in game.hands[game.turn or FOX], "heard_not_held", **where)
    require(ask in game.legal_moves, "heard_whom", **where)


def _asked(progress: Progress) -> list[str]:
    return [step for step in progress if ":" in step]


def _chosen(progress: Progress) -> Rank | None:
    return Rank(progress[-1]) if len(progress[-1]) == 1 else None


def _clues(history: Iterable[Event], hand: Cards) -> dict[tuple[int, Rank], Asked]:
    """Finds who must hold a rank that is in `hand`. Maps (seat, rank) to the question as proof."""
    clues: dict[tuple[int, Rank], Asked] = {}
    for event in history:
        if isinstance(event, Asked):
            clues[event.seat, event.ask.rank] = event
            clues.pop((event.ask.player, event.ask.rank), None)
        elif isinstance(event, LaidDown):
            clues.pop((event.seat, event.cards[0].rank), None)
    return {key: clue for key, clue in clues.items() if clue.seat != YOU and clue.ask.matches(hand)}


def _why_not(ask: Ask, clue: Asked, history: Iterable[Event]) -> str:
    """Returns the key of the sentence that tells the child why `ask` was only a guess."""
    answers = [event for event in history if isinstance(event, Asked) and event.ask == ask]
    gifts = [event for event in answers if event.cards]
    if clue.ask.rank is ask.rank and not gifts:
        return "other"
    if clue.ask.rank is ask.rank and gifts[-1].seat == clue.seat:
        return "gave"
    return "gave_all" if gifts else "had_none" if answers else "no_clue"
