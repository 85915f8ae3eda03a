"""Go Fish against the fox: take your own turn, or answer the fox's question."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from cardgames.cards import Card, Cards, Rank, full_deck
from cardgames.language import resolve
from cardgames.rules.game import Event, IllegalMove
from cardgames.rules.go_fish import Ask, Asked, Drew, GoFish, GoFishRules
from cardgames.scenes.go_fish import SEA, WISH, GoFishBoard
from cardgames.scenes.nodes import button, mark
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap, card_taps, seat_taps
from cardgames.scenes.types import Children
from cardgames.tasks.arguments import require
from cardgames.tasks.likeness import corners, difference
from cardgames.tasks.task import (
    FOX,
    YOU,
    Frame,
    Mistake,
    Outcome,
    Progress,
    Task,
    cached_replay,
    toggled,
)

_WON, _GIVE, _CALL = "won", "give", "call"
_TIME_TO_READ, _TIME_TO_GLIDE = 1500, 700


def board_of(game: GoFish, told: int, pen: Pen, *, is_open: bool = False) -> GoFishBoard:
    """Returns a board that shows the game as it stood after its first `told` events."""
    hands = [hand if is_open or seat == YOU else len(hand) for seat, hand in enumerate(game.hands)]
    board = GoFishBoard(pen, game.view(YOU), hands, game.history)
    board.skip(game.history[:told])
    return board


def watch(board: GoFishBoard, events: Iterable[Event], pen: Pen) -> Iterator[Frame]:
    """Yields the frames that show the events on the board."""
    sentence = ""
    for event in events:
        for kind, seat, cards, _ in board.follow(event):
            if isinstance(event, Asked):
                who = {"asker": pen.player(seat), "asked": pen.player(event.ask.player)}
                sentence = pen.say(f"fish.{kind}", rank=event.ask.rank, cards=cards, **who)
            pause = _TIME_TO_READ if isinstance(event, Asked) else _TIME_TO_GLIDE
            yield Frame(board.task(), pause, sentence, kind == "lays")


def check_dealt(game: GoFish) -> None:
    require(all(1 <= len(hand) <= 13 for hand in game.given_hands or ()), "hand_size", most=13)
    require(not game.history, "laid_at_once")
    require(game.sea, "empty_sea")


class Fishing(Task):
    """Take a turn of Go Fish against the fox. It ends with a draw, or after `asks` questions.

    With `pairs` the hands are open, as in the youngest children's game.
    """

    hand: Cards
    fox: Cards
    sea: Cards | None = None
    asks: int = 1
    pairs: bool = False

    def check(self) -> None:
        check_dealt(self._game(()))

    def wording(self, progress: Progress, pen: Pen) -> tuple[str, dict[str, object]]:
        game = self._game(progress)
        if not progress:
            return "closed" if not self.pairs else "pair" if self._shared(game) else "open", {}
        end = "got" if SEA not in progress else "refilled" if _given(game) else "drew"
        return end, {"rank": game.moves[-1].rank, "cards": _given(game)}

    @cached_replay
    def _game(self, progress: Progress) -> GoFish:
        """Replays the progress, which is the ranks asked for and the draws."""
        rules = GoFishRules(pairs=self.pairs)
        game = GoFish(rules=rules, hands=[self.hand, self.fox], sea=self.sea, seed=0)
        for rank in progress:
            if rank != SEA:
                game.play(Ask(FOX, rank))
        return game

    def _told(self, progress: Progress) -> tuple[GoFish, int, Drew | None]:
        """Returns the game, how many events have been shown, and any draw still to be made."""
        game = self._game(progress)
        draws = [(n, e) for n, e in enumerate(game.history) if isinstance(e, Drew) and not e.seat]
        if waiting := draws[progress.count(SEA) :]:
            return game, *waiting[0]
        return game, len(game.history), None

    def _shared(self, game: GoFish) -> list[Card]:
        """Returns the cards whose rank both players have."""
        own, theirs = ({card.rank for card in hand} for hand in game.hands)
        return [card for hand in game.hands for card in hand if card.rank in own & theirs]

    def board(self, progress: Progress, pen: Pen) -> Children:
        return board_of(*self._told(progress)[:2], pen, is_open=self.pairs).task()

    def taps(self, progress: Progress) -> list[Tap]:
        game, told, draw = self._told(progress)
        hands = board_of(game, told, Pen(resolve(), ""), is_open=self.pairs).hands
        won = [Tap(_WON)] if draw and draw.refill else []
        return [*card_taps(hands.get(FOX, ())), Tap(SEA), *card_taps(hands[YOU]), *won]

    def buttons(self, progress: Progress, pen: Pen) -> Children:
        won = button(pen.say("fish.i_won"), _WON, art="trophy", key=_WON)
        return [Tap(_WON) in self.taps(progress) and won]

    def prompt(self, progress: Progress, pen: Pen) -> str:
        if not progress:
            return super().prompt(progress, pen)
        game, _, draw = self._told(progress)
        if draw:
            return pen.say("fish.empty" if draw.refill else "fish.miss")
        key = "fish.pair" if self.pairs else "fish.hit"
        return pen.say(key, cards=_given(game), rank=game.moves[-1].rank)

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        game, told, draw = self._told(progress)
        if draw and tap.verb != SEA:
            key = "fish.not_won" if draw.refill else "fish.must_draw"
            return Mistake(progress, pen.say(key, rank=game.moves[-1].rank), [SEA])
        if not draw and (refusal := self._refusal(progress, game, tap, pen)):
            # With no pair in sight the child can only guess, and a guess costs no star.
            return Outcome(progress, refusal.sentence) if self.cue(progress) else refusal
        after = (*progress, SEA if draw else tap.card.rank.code)
        return Outcome(after, frames=self._frames(after, told, pen))

    def cue(self, progress: Progress) -> Iterable[object]:
        """Highlights the sea or the child's hand, if open hands show no pair to ask for."""
        game, _, draw = self._told(progress)
        if not self.pairs or (self._shared(game) and not draw):
            return ()
        return [SEA] if draw else game.hands[YOU]

    def _frames(self, progress: Progress, since: int, pen: Pen) -> Iterator[Frame]:
        game, told, _ = self._told(progress)
        board = board_of(game, since, pen, is_open=self.pairs)
        frames = list(watch(board, game.history[since:told], pen))
        yield from frames[:-1]

    def _refusal(self, progress: Progress, game: GoFish, tap: Tap, pen: Pen) -> Outcome | None:
        if tap.verb == SEA and not progress:
            return Mistake(progress, pen.say("fish.ask_first"), game.hands[YOU])
        if tap.verb == SEA:
            return Mistake(progress, pen.say("fish.no_draw", cards=_given(game)), _given(game))
        try:
            ask = game.check(Ask(FOX, tap.card.rank))
        except IllegalMove as error:
            return Mistake(progress, error.sentence(pen.language), error.cards)
        if self.pairs and (hits := self._shared(game)) and not ask.matches(hits):
            # The question breaks no rule, so it is no mistake.
            why = pen.say("fish.look", rank=ask.rank)
            return Outcome(progress, why, hits, corners(pen, tap.card, *hits))
        return None

    def is_solved(self, progress: Progress) -> bool:
        return (SEA in progress or len(progress) == self.asks) and not self._told(progress)[2]


def _given(game: GoFish) -> Cards:
    return [event.cards for event in game.history if isinstance(event, Asked)][-1]


class Answering(Task):
    """The fox asks you for a `rank`: hand over every card of it, or make the call."""

    hand: Cards
    rank: Rank

    @cached_property
    def _owed(self) -> Cards:
        return Ask(YOU, self.rank).matches(self.hand)

    @cached_property
    def _game(self) -> GoFish:
        # The fox's cards and the sea lie face down, so only their number shows.
        rest = [card for card in full_deck() if card not in self.hand]
        return GoFish(hands=[self.hand, rest[:3]], sea=rest[3:7], seed=0)

    @property
    def _events(self) -> Sequence[Event]:
        asked = Asked(FOX, Ask(YOU, self.rank), self._owed)
        return [asked] if self._owed else [asked, Drew(FOX, 1, Cards())]

    def check(self) -> None:
        self.check_count("hand", 1)
        check_dealt(self._game)

    def wording(self, progress: Progress, pen: Pen) -> tuple[str, dict[str, object]]:
        return "give" if self._owed else "call", {"rank": self.rank, "cards": self._owed}

    def board(self, progress: Progress, pen: Pen) -> Children:
        board = board_of(self._game, 0, pen)
        if self.is_solved(progress):
            board.skip(self._events)
        else:
            board.ask(FOX, self.rank)
        mark(drawn := board.task(), {"raised": progress})
        return drawn

    def taps(self, progress: Progress) -> list[Tap]:
        return [*seat_taps([FOX]), *card_taps(sorted(self.hand)), Tap(_GIVE), Tap(_CALL)]

    def buttons(self, progress: Progress, pen: Pen) -> Children:
        return [
            button(pen.say("fish.give"), _GIVE, art="fox", key=_GIVE),
            button(pen.say("fish.call"), _CALL, art="fish", key=_CALL),
        ]

    def prompt(self, progress: Progress, pen: Pen) -> str:
        return pen.say("answer.chosen") if progress else super().prompt(progress, pen)

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        owed, rank = self._owed, self.rank
        kept = [card for card in owed if card.code not in progress]
        if tap.verb == "seat":  # cards may be dragged to the fox one at a time, at no cost
            is_ready = progress and not kept
            return self.answer(progress, Tap(_GIVE), pen) if is_ready else Outcome(progress)
        if tap.verb == _CALL and owed:
            return Mistake(progress, pen.say("answer.you_have", cards=owed), owed)
        if tap.verb == _GIVE and not owed:
            return Mistake(progress, pen.say("answer.you_have_none", rank=rank), self.hand)
        if tap.verb == _GIVE and not progress:
            return Outcome(progress, pen.say("answer.choose_first"), owed)
        if tap.verb == _GIVE and kept:
            return Mistake(progress, pen.say("answer.give_all", cards=kept, rank=rank), kept)
        if tap.verb != "card":
            frames = list(watch(board_of(self._game, 0, pen), self._events, pen))
            return Outcome((tap.verb,), frames=frames[1:-1])
        if tap.card in owed:
            return Outcome(toggled(progress, tap.subject))
        why = difference(tap.card, rank, pen)
        return Mistake(progress, why, [WISH, *owed], corners(pen, tap.card, *owed))

    def is_solved(self, progress: Progress) -> bool:
        return progress in ((_GIVE,), (_CALL,))
