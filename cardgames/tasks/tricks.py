"""Hearts from a position: which cards are legal, and which takes the trick."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

from cardgames.cards import Card, Cards, Rank
from cardgames.rules.game import Event, IllegalMove
from cardgames.rules.tricks import SEATS, TWO_OF_CLUBS, Deal, Trick, taking_card
from cardgames.scenes.hearts import HeartsBoard, play_card
from cardgames.scenes.nodes import button, mark
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap, card_taps, seat_key
from cardgames.scenes.types import Children, Node
from cardgames.tasks.arguments import require
from cardgames.tasks.task import (
    FOX,
    YOU,
    Frame,
    Mistake,
    Outcome,
    Progress,
    Task,
    cached_replay,
    including,
)

TIME_TO_PLAY, TIME_TO_SEE = 550, 1200
_DONE = "done"


def _seated(cards: Cards, leader: int) -> list[Cards]:
    """Returns the card that each seat plays to a trick."""
    return [cards[(seat - leader) % 4 :][:1] for seat in SEATS]


class Position(Task):
    """The base class of Hearts tasks. The others play the first legal card of their hands."""

    @abstractmethod
    def start(self) -> tuple[Deal, Sequence[Cards]]:
        """Returns a new deal, and its hands as they were written."""

    def stops(self, deal: Deal) -> bool:
        return deal.is_over

    @cached_replay
    def play(self, yours: Progress | Cards = ()) -> tuple[Deal, list[Event]]:
        """Plays your cards and the others' up to your next turn. Returns the deal and events."""
        (deal, hands), cards, events = self.start(), list(Cards(yours)), []
        while not self.stops(deal) and (cards or deal.turn != YOU):
            scripted = (card for card in hands[deal.turn] if card in deal.legal_moves)
            events += play_card(deal, cards.pop(0) if deal.turn == YOU else next(scripted))
        return deal, events

    def board_after(self, events: Sequence[Event], pen: Pen) -> HeartsBoard:
        deal, _ = self.start()
        board = HeartsBoard(pen, deal, [deal.hands[YOU], *map(len, deal.hands[1:])])
        board.skip(events)
        return board

    def draw(self, board: HeartsBoard) -> list[Node]:
        return board.task()

    def frames(self, events: Sequence[Event], since: int, pen: Pen) -> Iterator[Frame]:
        """Animates the events from index `since` on. The caller draws the final position."""
        board = self.board_after(events[:since], pen)
        for event in events[since:]:
            if len(board.trick) < len(SEATS) and not board.just_taken:
                yield Frame(self.draw(board), TIME_TO_PLAY)
            board.skip([event])
            if isinstance(event, Trick):
                takes = pen.say("trick.takes", player=pen.player(event.taker))
                yield Frame(self.draw(board), TIME_TO_SEE, takes)

    def refusal(self, progress: Progress, deal: Deal, card: Card, pen: Pen) -> Mistake | None:
        """Returns a mistake with the engine's reason if the card is illegal, and else None."""
        try:
            deal.check(card)
        except IllegalMove as error:
            why = error.sentence(pen.language)
            if error.reason in ("follow_suit", "lead_two_of_clubs"):
                why = f"{pen.say('trick.not_now', card=card)} {why}"
            return Mistake(progress, why, [*deal.trick[:1], *error.cards])
        return None


class Legal(Position):
    """Tap every card in `hand` that may be played to `trick`, the cards on the table.

    It is the first trick if the two of clubs leads. To have the child lead, give as `after` the
    trick just taken, the child's card last. With `until_done`, the child says when all are found.
    """

    hand: Cards
    trick: Cards = Cards()
    after: Cards = Cards()
    until_done: bool = False

    def check(self) -> None:
        self.check_count("hand", 1)
        self.check_count("trick", 0, 3)
        is_yours = len(self.after) == len(SEATS) and taking_card(self.after) is self.after[-1]
        require(not self.after or (is_yours and not self.trick), "after")

    def start(self) -> tuple[Deal, Sequence[Cards]]:
        played = self.after or self.trick
        leader = FOX if self.after else -len(played) % 4
        hands = _seated(played, leader)
        hands[YOU] += self.hand
        is_first = TWO_OF_CLUBS in (played[:1] or hands[YOU])
        return Deal(hands, leader=None if is_first else leader), hands

    @cached_property
    def _played(self) -> tuple[Deal, list[Event]]:
        return self.play(self.after[-1:])

    def wording(self, progress: Progress, pen: Pen) -> tuple[str, dict[str, object]]:
        deal, _ = self._played
        if deal.first_trick:
            return "first" if self.trick else "start", {}
        if deal.points_open and self.after:
            return "led" if self.after[0].points else "opened", {}
        return "follow" if self.trick else "lead", {}

    def draw(self, board: HeartsBoard) -> list[Node]:
        return board.task(with_you=bool(self.after))

    def opening(self, pen: Pen) -> Iterator[Frame]:
        return self.frames(self._played[1], 0, pen)

    def board(self, progress: Progress, pen: Pen) -> Children:
        board = self.board_after(self._played[1], pen)
        board.calm()
        mark(drawn := self.draw(board), {"raised": progress, "right": progress})
        return drawn

    def taps(self, progress: Progress) -> list[Tap]:
        hand = [card for card in self._played[0].hands[YOU] if card.code not in progress]
        if self.until_done and progress:
            return [*card_taps(hand), Tap(_DONE)]
        return card_taps(hand)

    def buttons(self, progress: Progress, pen: Pen) -> Children:
        done = button(pen.say("trick.done"), _DONE, "primary", icon="tick", key=_DONE)
        return [Tap(_DONE) in self.taps(progress) and done]

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        deal, _ = self._played
        if tap.verb == _DONE:
            if left := [card for card in deal.legal_moves if card.code not in progress]:
                return Mistake(progress, pen.say("trick.also", cards=left), left)
            return Outcome((*progress, _DONE))
        if refusal := self.refusal(progress, deal, tap.card, pen):
            return refusal
        allowed = pen.say("trick.any_more" if self.until_done else "trick.allowed", card=tap.card)
        return Outcome(including(progress, tap.subject), allowed)

    def is_solved(self, progress: Progress) -> bool:
        if self.until_done:
            return _DONE in progress
        return len(progress) == len(self._played[0].legal_moves)


class Predict(Position):
    """Say which of four cards, in the order played, takes the trick. Then watch it happen."""

    cards: Cards
    leader: int = FOX

    def check(self) -> None:
        self.check_count("cards", len(SEATS), len(SEATS))

    def start(self) -> tuple[Deal, Sequence[Cards]]:
        hands = _seated(self.cards, self.leader)
        return Deal(hands, leader=self.leader), hands

    @cached_property
    def _played(self) -> tuple[Deal, list[Event]]:
        return self.play(self.start()[1][YOU])

    def wording(self, progress: Progress, pen: Pen) -> tuple[str, dict[str, object]]:
        return "", {"card": (best := taking_card(self.cards)), "suit": best.suit}

    def draw(self, board: HeartsBoard) -> list[Node]:
        return board.task()[:1]

    def opening(self, pen: Pen) -> Iterator[Frame]:
        return self.frames(self._played[1][:-1], 0, pen)

    def board(self, progress: Progress, pen: Pen) -> Children:
        deal, events = self._played
        board = self.board_after(events if progress else events[:-1], pen)
        board.calm()
        board.taken = [0] * len(SEATS)  # points come in a later lesson
        drawn = self.draw(board)
        if progress:
            mark(drawn, {"taker": [seat_key(deal.turn)]})
        return drawn

    def taps(self, progress: Progress) -> list[Tap]:
        return card_taps(self.cards)

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        card, best, led = tap.card, taking_card(self.cards), self.cards[0]
        if card is best:
            return Outcome((card.code,), frames=self.frames(self._played[1], len(SEATS), pen))
        if card.suit is not led.suit:
            key = "trick.off_suit_ace" if card.rank is Rank.ACE else "trick.off_suit"
            return Mistake(progress, pen.say(key, card=card, suit=led.suit), [led])
        return Mistake(progress, pen.say("trick.too_low", card=card, best=best), [best])
