"""Hearts from a position: which cards are legal, which takes the trick, and playing it out."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardgames.cards import Card, Cards, CardsLike, Rank
from cardgames.rules.game import Event, IllegalMove, check_flag, read_hands, whole_number
from cardgames.rules.tricks import (
    ALL_POINTS,
    POINTS,
    SEATS,
    TWO_OF_CLUBS,
    Deal,
    Trick,
    deal_score,
    moon_shooter,
    points,
    taking_card,
)
from cardgames.scenes.hearts import HeartsBoard, play_card
from cardgames.scenes.nodes import amend, button, group, mark
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap, card_taps, seat_key
from cardgames.scenes.types import Children, Node
from cardgames.tasks.task import (
    FOX,
    YOU,
    Frame,
    Mistake,
    Outcome,
    Progress,
    Task,
    check_cards,
    including,
    require,
)
from cardgames.tasks.tray import cheer

TIME_TO_PLAY, TIME_TO_SEE = 550, 1200
_RETRY, _DONE = "retry", "done"


def _seated(cards: Cards, leader: int) -> list[Cards]:
    """The card that each seat plays to a trick."""
    return [cards[(seat - leader) % 4 :][:1] for seat in SEATS]


class Position(Task):
    """Short hands, yours first. Each other player plays their first legal card, as written."""

    @abstractmethod
    def start(self) -> tuple[Deal, Sequence[Cards]]:
        """A new deal, and its hands as they were written."""

    def stops(self, deal: Deal) -> bool:
        return deal.is_over

    def play(self, yours: CardsLike = ()) -> tuple[Deal, list[Event]]:
        """The deal when you have played these cards and must choose again, and the way there."""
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
        """The board after `since` events, and on up to the last moment before it rests."""
        board = self.board_after(events[:since], pen)
        for event in events[since:]:
            if len(board.trick) < len(SEATS) and not board.just_taken:
                yield Frame(self.draw(board), TIME_TO_PLAY)
            board.skip([event])
            if isinstance(event, Trick):
                takes = pen.say("trick.takes", player=pen.player(event.taker))
                yield Frame(self.draw(board), TIME_TO_SEE, takes)

    def refusal(self, progress: Progress, deal: Deal, card: Card, pen: Pen) -> Mistake | None:
        """The engine's reason why the card may not be played, if it may not."""
        try:
            deal.check(card)
        except IllegalMove as error:
            why = error.sentence(pen.language)
            if error.reason in ("follow_suit", "lead_two_of_clubs"):
                why = f"{pen.say('trick.not_now', card=card)} {why}"
            return Mistake(progress, why, [*deal.trick[:1], *error.cards])
        return None


@dataclass(frozen=True, eq=False)
class Legal(Position):
    """Tap every card that you may play to `trick`, which is the cards so far, in order.

    It is the first trick if the two of clubs leads. To lead `after` a trick that you took,
    give its four cards with yours last. With `until_done`, the child says when she has all.
    """

    hand: CardsLike
    trick: CardsLike = ""
    after: CardsLike = ""
    until_done: bool = False

    def check(self) -> None:
        check_cards(self.hand, fewest=1)
        check_cards(self.trick, most=3)
        check_cards(self.hand, self.trick, after := Cards(self.after))
        is_yours = len(after) == len(SEATS) and taking_card(after) is after[-1]
        require(not after or (is_yours and not self.trick), "after")

    def start(self) -> tuple[Deal, Sequence[Cards]]:
        played = Cards(self.after or self.trick)
        leader = FOX if self.after else -len(played) % 4
        hands = _seated(played, leader)
        hands[YOU] += self.hand
        is_first = TWO_OF_CLUBS in (played[:1] or hands[YOU])
        return Deal(hands, leader=None if is_first else leader), hands

    @cached_property
    def _played(self) -> tuple[Deal, list[Event]]:
        return self.play(Cards(self.after)[-1:])

    def wording(self, pen: Pen) -> tuple[str, dict[str, object]]:
        deal, _ = self._played
        if deal.first_trick:
            return "first" if self.trick else "start", {}
        return "follow" if self.trick else "opened" if deal.points_open else "lead", {}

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
        return card_taps(hand) + [Tap(_DONE)] * (self.until_done and bool(progress))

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
        return len(progress) == len(self._played[0].legal_moves) + self.until_done


@dataclass(frozen=True, eq=False)
class Predict(Position):
    """Say which of four cards, in the order played, takes the trick. Then watch it happen."""

    cards: CardsLike
    leader: int = FOX

    def check(self) -> None:
        check_cards(self.cards, fewest=len(SEATS), most=len(SEATS))
        whole_number("leader", self.leader, 0, 3)

    def start(self) -> tuple[Deal, Sequence[Cards]]:
        hands = _seated(Cards(self.cards), self.leader)
        return Deal(hands, leader=self.leader), hands

    @cached_property
    def _played(self) -> tuple[Deal, list[Event]]:
        return self.play(self.start()[1][YOU])

    def wording(self, pen: Pen) -> tuple[str, dict[str, object]]:
        return "", {"card": (best := taking_card(Cards(self.cards))), "suit": best.suit}

    def draw(self, board: HeartsBoard) -> list[Node]:
        return board.task()[:1]

    def opening(self, pen: Pen) -> Iterator[Frame]:
        return self.frames(self._played[1][:-1], 0, pen)

    def board(self, progress: Progress, pen: Pen) -> Children:
        deal, events = self._played
        board = self.board_after(events if progress else events[:-1], pen)
        board.calm()
        board.taken = [0] * len(SEATS)  # points come in a later lesson
        mark(drawn := self.draw(board), {"taker": [seat_key(deal.turn)] * bool(progress)})
        return drawn

    def taps(self, progress: Progress) -> list[Tap]:
        return card_taps(Cards(self.cards))

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        card, cards = tap.card, Cards(self.cards)
        best, led = taking_card(cards), cards[0]
        if card is best:
            return Outcome((card.code,), frames=self.frames(self._played[1], len(SEATS), pen))
        if card.suit is not led.suit:
            key = "trick.off_suit_ace" if card.rank is Rank.ACE else "trick.off_suit"
            return Mistake(progress, pen.say(key, card=card, suit=led.suit), [led])
        return Mistake(progress, pen.say("trick.too_low", card=card, best=best), [best])


# What spoils each goal, once a trick is taken. The catalogue's `spoilt` says why.
GOALS: dict[str, Callable[[Deal, Trick], bool]] = {
    "follow_the_rules": lambda deal, last: False,
    "every_trick": lambda deal, last: last.taker != YOU,
    "no_points": lambda deal, last: last.points > 0 and last.taker == YOU,
    "moon": lambda deal, last: last.points > 0 and last.taker != YOU,
    "stop_the_moon": lambda deal, last: moon_shooter(deal.taken) is not None,
}


@dataclass(frozen=True, eq=False)
class PlayOut(Position):
    """Play towards a goal, until the others' cards run out. A poor card is played too, so that
    the child sees what it leads to. Without a `leader`, the two of clubs or else you begin.
    """

    hands: Sequence[CardsLike]
    leader: int | None = None
    goal: str = "follow_the_rules"
    points_open: bool = False
    taken: Sequence[int] = (0, 0, 0, 0)

    def check(self) -> None:
        check_cards(*(hands := read_hands(self.hands)), fewest=1, most=5)
        sizes = [*map(len, hands)]
        require(len(hands) == 4 and sizes[0] >= sizes[1] == sizes[2] == sizes[3], "four_hands")
        whole_number("leader", self.leader or 0, 0, 3)
        check_flag("points_open", self.points_open)
        require(self.goal in GOALS, "goal", goals=", ".join(GOALS))
        require(len(self.taken) == 4, "four_numbers", name="taken")
        taken = [whole_number("taken", count, 0) for count in self.taken]
        total = sum(taken) + sum(map(points, hands))
        require(total <= ALL_POINTS, "too_many_points")
        if self.goal.endswith("moon"):
            is_alone = max(taken) == sum(taken) and (self._ahead == YOU) == (self.goal == "moon")
            require(total == ALL_POINTS and is_alone, self.goal)

    @property
    def _ahead(self) -> int:
        return self.taken.index(max(self.taken))

    def start(self) -> tuple[Deal, Sequence[Cards]]:
        hands, leader = read_hands(self.hands), self.leader
        if leader is None and not any(TWO_OF_CLUBS in hand for hand in hands):
            leader = YOU
        return Deal(hands, leader=leader, points_open=self.points_open, taken=self.taken), hands

    def wording(self, pen: Pen) -> tuple[str, dict[str, object]]:
        return self.goal, {"player": pen.player(self._ahead)}

    def _has_failed(self, deal: Deal) -> bool:
        return bool(deal.tricks) and GOALS[self.goal](deal, deal.tricks[-1])

    def stops(self, deal: Deal) -> bool:
        return self._has_failed(deal) or not (deal.trick or deal.hands[FOX])

    def opening(self, pen: Pen) -> Iterator[Frame]:
        return self.frames(self.play()[1], 0, pen)

    def board(self, progress: Progress, pen: Pen) -> Children:
        deal, events = self.play(progress)
        board = self.board_after(events, pen)
        if self._has_failed(deal):
            return board.task()[:1]  # with nothing to play, the button takes the hand's place
        board.calm()
        if self.stops(deal):
            has_moon = moon_shooter(deal.taken) == YOU
            drawn = board.task(group("column", [cheer("moon" if has_moon else "party")]))[:1]
            for seat, score in enumerate(deal_score(deal.taken) if has_moon else ()):
                amend(drawn, {seat_key(seat): {"badges": [pen.say("score.gets", count=score)]}})
            return drawn
        return board.task()

    def taps(self, progress: Progress) -> list[Tap]:
        deal, _ = self.play(progress)
        return [Tap(_RETRY)] if self._has_failed(deal) else card_taps(deal.hands[YOU])

    def buttons(self, progress: Progress, pen: Pen) -> Children:
        retry = button(pen.say("trick.retry"), _RETRY, "primary", icon="undo", key=_RETRY)
        return [Tap(_RETRY) in self.taps(progress) and retry]

    def prompt(self, progress: Progress, pen: Pen) -> str:
        if not progress:
            return super().prompt(progress, pen)
        turn = pen.say("trick.follow" if self.play(progress)[0].trick else "trick.lead")
        return f"{turn} {pen.say(f'goal.{self.goal}', player=pen.player(self._ahead))}"

    def answer(self, progress: Progress, tap: Tap, pen: Pen) -> Outcome:
        if tap.verb == _RETRY:
            return Outcome(progress[: self._slip(progress)])
        before, told = self.play(progress)
        if refusal := self.refusal(progress, before, tap.card, pen):
            return refusal
        progress = (*progress, tap.subject)
        deal, events = self.play(progress)
        if not self._has_failed(deal):
            return Outcome(progress, frames=self.frames(events, len(told) + 1, pen))
        last, slip = deal.tricks[-1], Card(progress[self._slip(progress)])
        best, player, count = taking_card(last.cards), pen.player(last.taker), last.points
        most = ALL_POINTS - count
        why = pen.say(f"spoilt.{self.goal}", player=player, card=best, count=count, most=most)
        advice = pen.say("trick.another" if slip is tap.card else "trick.too_late", card=slip)
        lit = [card for card in last.cards if POINTS[card] or card is best]
        frames = self.frames(events[:-1], len(told) + 1, pen)
        return Mistake(progress, f"{why} {advice}", lit, frames=frames)

    def _slip(self, progress: Progress) -> int:
        """Which of your cards put the goal out of reach."""
        return next((n for n in range(len(progress)) if not self._can_win(progress[: n + 1])), 0)

    def _can_win(self, progress: Progress) -> bool:
        deal, _ = self.play(progress)
        if self.stops(deal):
            return not self._has_failed(deal)
        return any(self._can_win((*progress, card.code)) for card in deal.legal_moves)

    def is_solved(self, progress: Progress) -> bool:
        deal, _ = self.play(progress)
        return self.stops(deal) and not self._has_failed(deal)
