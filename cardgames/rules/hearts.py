"""A whole match of Hearts as played in Sweden: Hjärter, in Norwegian Hjerter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from cardgames.cards import Card, Cards, CardsLike, as_cards, full_deck
from cardgames.rules.game import (
    Event,
    Game,
    IllegalMove,
    check_dealt_once,
    impossible,
    read_hands,
    shuffled,
    whole_number,
    written,
)
from cardgames.rules.tricks import (
    PASS_OFFSETS,
    SEATS,
    Deal,
    HeartsRules,
    Trick,
    deal_score,
    deck_order,
    moon_shooter,
    take_out,
    taking_card,
)

PASS_SIZE = 3
_NO_CARDS = Cards()


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    deal_number: int
    direction: str


@dataclass(frozen=True, slots=True)
class Chose(Event):
    """`seat` chose a card to pass. Others see None."""

    seat: int
    card: Card | None

    def seen_by(self, seat: int) -> Self:
        return self if seat == self.seat else replace(self, card=None)


@dataclass(frozen=True, slots=True)
class Passed(Event):
    """Three cards went from `seat` to `receiver`. The other two see no cards."""

    seat: int
    receiver: int
    cards: Cards

    def seen_by(self, seat: int) -> Self:
        return self if seat in (self.seat, self.receiver) else replace(self, cards=_NO_CARDS)


@dataclass(frozen=True, slots=True)
class Played(Event):
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Scored(Event):
    """The end of a deal: the points `taken`, the `scores` that they give, and any `moon` seat."""

    deal_number: int
    taken: tuple[int, ...]
    scores: tuple[int, ...]
    moon: int | None


# Events are immutable, so the commonest are made once.
_PLAYED = [[Played(seat, card) for card in full_deck()] for seat in SEATS]


@dataclass(frozen=True, slots=True)
class HeartsView:
    """What one seat knows. `legal_moves` is empty when it is not that seat's turn.

    `scores` are the match's totals. In this deal, `trick` is the cards on the table, led by
    `leader`; `tricks` are the finished ones; `taken` is each seat's points in them.
    """

    seat: int
    turn: int | None
    rules: HeartsRules
    hand: Cards
    legal_moves: Cards
    history: tuple[Event, ...]
    scores: tuple[int, ...]
    deal_number: int
    direction: str
    is_passing: bool
    passed: Cards
    received: Cards
    trick: Cards
    leader: int | None
    tricks: tuple[Trick, ...]
    taken: tuple[int, ...]
    points_open: bool

    @property
    def taking_card(self) -> Card | None:
        """The card that is taking the trick so far."""
        return taking_card(self.trick) if self.trick else None


class Hearts(Game[Card, HeartsView]):
    """A match for four, which deals again by itself. `hands` fixes its first deal.

    A move is a card. To pass, seats 0 to 3 each make three moves; then the cards change hands.
    """

    name = "hearts"
    rules: HeartsRules
    players = 4

    def __init__(
        self,
        rules: HeartsRules = HeartsRules(),  # noqa: B008 (frozen)
        *,
        seed: int | None = None,
        hands: Iterable[CardsLike] | None = None,
        deal_number: int = 1,
        scores: Sequence[int] = (0, 0, 0, 0),
    ) -> None:
        if not isinstance(rules, HeartsRules):
            raise impossible("wrong_rules", expected="HeartsRules", value=rules)
        self.rules = rules
        self.given_hands = None if hands is None else read_hands(hands)
        if self.given_hands is not None:
            check_dealt_once(self.given_hands)
            sizes = [len(hand) for hand in self.given_hands]
            if sizes != [13] * 4:
                raise impossible("hearts_hands", value=sizes)
        self.first_deal_number = whole_number("deal_number", deal_number, 1)
        if not isinstance(scores, list | tuple) or len(scores) != 4:
            raise impossible("four_scores", value=scores)
        self.first_scores = tuple(whole_number("scores", score, 0) for score in scores)
        if rules.match_is_over(scores):
            raise impossible("already_over", value=max(scores), limit=rules.limit)
        super().__init__(seed)

    @property
    def set_up(self) -> dict[str, Any]:
        start = {"deal_number": self.first_deal_number, "scores": list(self.first_scores)}
        return start | {"hands": written(self.given_hands)}

    def move_text(self, move: Card) -> str:
        return move.code

    def _start(self) -> None:
        self._scores = self.first_scores
        self.deal_scores: tuple[tuple[int, ...], ...] = ()
        self._deal_cards(self.first_deal_number, self.given_hands)

    def _deal_cards(self, deal_number: int, hands: Iterable[Iterable[Card]] | None = None) -> None:
        if hands is None:
            deck = shuffled(full_deck(), self.seed, deal_number)
            hands = (deck[seat::4] for seat in SEATS)
        self.deal_number = deal_number
        self.direction = self.rules.direction(deal_number)
        self._history.append(Dealt(deal_number, self.direction))
        self._hands = [sorted(hand, key=deck_order) for hand in hands]
        self._passed: list[list[Card]] = [[] for _ in SEATS]
        self._deal: Deal | None = None
        self.turn = 0
        if self.direction == "none":
            self._start_tricks()

    def _start_tricks(self) -> None:
        self._deal = Deal(map(as_cards, self._hands), self.rules)
        self._hands = self._deal.hands
        self.turn = self._deal.turn

    @property
    def is_passing(self) -> bool:
        return self._deal is None

    @property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(as_cards(hand) for hand in self._hands)

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals of the finished deals."""
        return self._scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self.rules.winners(self._scores)

    @property
    def losers(self) -> tuple[int, ...]:
        return self.rules.losers(self._scores)

    @property
    def legal_moves(self) -> Cards:
        if self._deal is not None:
            return self._deal.legal_moves
        return as_cards(self._hands[self.turn or 0])

    def check(self, move: Any) -> Card:
        if self.turn is None:
            raise IllegalMove("game_over")
        card = move if type(move) is Card else self.read_move(move)
        if self._deal is not None:
            return self._deal.check(card)
        if card in as_cards(self._hands[self.turn]):
            return card
        if card in self._passed[self.turn]:
            raise IllegalMove("already_chosen", [card], card=card)
        raise IllegalMove("card_not_held", card=card)

    def read_move(self, text: Any) -> Card:
        try:
            if len(Cards(text)) < 2:
                return Card(text)
        except ValueError as error:
            raise IllegalMove("not_a_card", why=error) from None
        raise IllegalMove("one_card_at_a_time")

    def _apply(self, move: Card) -> None:
        seat, deal = self.turn, self._deal
        assert seat is not None
        if deal is None:
            self._choose(seat, move)
            return
        trick = deal.place(move)
        self._history.append(_PLAYED[seat][move.index])
        self.turn = deal.turn
        if trick is not None:
            self._history.append(trick)
            if deal.is_over:
                self._score(tuple(deal.taken))

    def _choose(self, seat: int, card: Card) -> None:
        take_out(self._hands[seat], card)
        self._passed[seat].append(card)
        self._history.append(Chose(seat, card))
        if len(self._passed[seat]) < PASS_SIZE:
            return
        if seat < 3:
            self.turn = seat + 1
            return
        for giver, cards in enumerate(self._passed):
            receiver = (giver + PASS_OFFSETS[self.direction]) % 4
            self._hands[receiver] += cards
            # Sorted, as the order of choosing is the giver's secret.
            cards.sort(key=deck_order)
            self._history.append(Passed(giver, receiver, as_cards(cards)))
        self._start_tricks()

    def _score(self, taken: tuple[int, ...]) -> None:
        scores = deal_score(taken)
        self.deal_scores += (scores,)
        self._scores = tuple(map(sum, zip(self._scores, scores, strict=True)))
        self._history.append(Scored(self.deal_number, taken, scores, moon_shooter(taken)))
        if self.rules.match_is_over(self._scores):
            self.turn = None
        else:
            self._deal_cards(self.deal_number + 1)

    def view(self, seat: int) -> HeartsView:
        history, deal = self._history_for(seat), self._deal
        giver = (seat - PASS_OFFSETS[self.direction]) % 4
        return HeartsView(
            seat=seat,
            turn=self.turn,
            rules=self.rules,
            hand=as_cards(self._hands[seat]),
            legal_moves=self.legal_moves if seat == self.turn else _NO_CARDS,
            history=history,
            scores=self._scores,
            deal_number=self.deal_number,
            direction=self.direction,
            is_passing=deal is None,
            passed=as_cards(self._passed[seat]),
            received=as_cards(self._passed[giver]) if deal else _NO_CARDS,
            trick=as_cards(deal.trick) if deal else _NO_CARDS,
            leader=deal.leader if deal else None,
            tricks=tuple(deal.tricks) if deal else (),
            taken=tuple(deal.taken) if deal else (0, 0, 0, 0),
            points_open=deal.points_open if deal else False,
        )
