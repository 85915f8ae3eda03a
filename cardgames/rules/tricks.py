"""The house rules of Hearts, and the trick play and scoring of one deal."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from cardgames.cards import Card, Cards, CardsLike, Suit, as_cards, full_deck
from cardgames.rules.game import Event, IllegalMove, check_flag, impossible, whole_number

SEATS = range(4)
ALL_POINTS = 26
TWO_OF_CLUBS = Card("2C")
QUEEN_OF_SPADES = Card("QS")
POINTS = {card: card.points for card in full_deck()}
# How many seats clockwise the passed cards travel.
PASS_OFFSETS = {"left": 1, "across": 2, "right": 3, "none": 0}
QUEEN_OPENS = ("discarded", "played", "never")
deck_order = attrgetter("index")


@dataclass(frozen=True)
class HeartsRules:
    """The house rules. The defaults are the Swedish Hjärter that the course teaches."""

    limit: int = 50
    passing: tuple[str, ...] = ("across", "left", "right", "none")
    queen_leads_freely: bool = False
    queen_opens: str = "discarded"

    def __post_init__(self) -> None:
        whole_number("limit", self.limit, 1)
        check_flag("queen_leads_freely", self.queen_leads_freely)
        directions = tuple(PASS_OFFSETS)
        cycle = self.passing
        if not (isinstance(cycle, list | tuple) and cycle and all(d in directions for d in cycle)):
            raise impossible("bad_passing", value=cycle, choices=repr(directions))
        object.__setattr__(self, "passing", tuple(cycle))
        if self.queen_opens not in QUEEN_OPENS:
            value, choices = self.queen_opens, repr(QUEEN_OPENS)
            raise impossible("bad_choice", name="queen_opens", value=value, choices=choices)

    @classmethod
    def classic(cls) -> "HeartsRules":
        """The common rule-book game."""
        return cls(100, ("left", "right", "across", "none"), True, "never")

    def direction(self, deal_number: int) -> str:
        return self.passing[(deal_number - 1) % len(self.passing)]

    def match_is_over(self, scores: Sequence[int]) -> bool:
        return max(scores) >= self.limit

    def winners(self, scores: Sequence[int]) -> tuple[int, ...]:
        if not self.match_is_over(scores):
            return ()
        return tuple(seat for seat, own in enumerate(scores) if own == min(scores))

    def losers(self, scores: Sequence[int]) -> tuple[int, ...]:
        winners = self.winners(scores)
        return tuple(s for s, own in enumerate(scores) if own >= self.limit and s not in winners)


def points(cards: Iterable[Card]) -> int:
    return sum([card.points for card in cards])


def taking_card(trick: CardsLike) -> Card:
    """Returns the highest card of the suit led."""
    if not (cards := trick if type(trick) is Cards else Cards(trick)):
        raise impossible("empty_trick")
    best, *others = cards
    for card in others:
        if card.suit is best.suit and card.index > best.index:
            best = card
    return best


def take_out(hand: list[Card], card: Card) -> None:
    """Removes a card from a hand that is sorted in deck order. Faster than `list.remove`."""
    del hand[bisect_left(hand, card.index, key=deck_order)]


def moon_shooter(taken: Sequence[int]) -> int | None:
    return taken.index(ALL_POINTS) if ALL_POINTS in taken else None


def deal_score(taken: Sequence[int]) -> tuple[int, ...]:
    """Turns the points taken into scores. If one seat took all 26, the others score them."""
    if moon_shooter(taken) is None:
        return tuple(taken)
    return tuple(ALL_POINTS - own for own in taken)


@dataclass(frozen=True, slots=True)
class Trick(Event):
    """A finished trick: its cards in the order played, from `leader` on."""

    leader: int
    cards: Cards
    taker: int
    points: int


class Deal:
    """The tricks of one deal, after the passing.

    Without a `leader` it starts at the first trick. With one it starts in mid-deal, from hands
    of any size, as lessons do.
    """

    def __init__(
        self,
        hands: Iterable[CardsLike],
        rules: HeartsRules = HeartsRules(),
        *,
        leader: int | None = None,
        points_open: bool = False,
        taken: Sequence[int] = (0, 0, 0, 0),
    ) -> None:
        self.rules = rules
        self.hands = [
            sorted(hand if type(hand) is Cards else Cards(hand), key=deck_order) for hand in hands
        ]
        self.first_trick = leader is None
        if leader is None:
            leader = next(seat for seat in SEATS if TWO_OF_CLUBS in self.hands[seat][:1])
        self.leader = self.turn = leader
        self.points_open = points_open
        self.taken = list(taken)
        self.trick: list[Card] = []
        self.tricks: list[Trick] = []
        self._find_legal_moves()

    @property
    def is_over(self) -> bool:
        return not self.hands[self.turn]

    def _find_legal_moves(self) -> None:
        """Finds the legal cards, and the one rule that bars the others."""
        hand = self.hands[self.turn]
        if self.trick:
            led = self.trick[0].suit
            legal, rule = [card for card in hand if card.suit is led], "follow_suit"
            if not legal and self.first_trick:
                legal, rule = [card for card in hand if not card.points], "first_trick_points"
        elif self.first_trick:
            legal, rule = [TWO_OF_CLUBS], "lead_two_of_clubs"
        elif self.points_open:
            legal, rule = hand, ""
        else:
            free = QUEEN_OF_SPADES if self.rules.queen_leads_freely else None
            legal = [card for card in hand if not card.points or card is free]
            rule = "hearts_closed" if self.rules.queen_opens == "never" else "points_closed"
        self.legal_moves = as_cards(legal or hand)
        self._rule = rule

    def check(self, card: Card) -> Card:
        """Returns the card if it may be played now. Otherwise raises `IllegalMove`."""
        for legal in self.legal_moves:
            if legal is card:
                return card
        if card not in self.hands[self.turn]:
            raise IllegalMove("card_not_held", card=card)
        suit = self.trick[0].suit if self.trick else card.suit
        raise IllegalMove(self._rule, self.legal_moves, card=card, suit=suit)

    def play(self, card: Card) -> Trick | None:
        """Plays a card for the seat in turn. Returns the trick if the card finished one."""
        return self.place(self.check(card))

    def place(self, card: Card) -> Trick | None:
        """Plays a card that is known to be legal."""
        take_out(self.hands[self.turn], card)
        if card.points and not self.points_open:
            self.points_open = self._opens_points(card)
        self.trick.append(card)
        finished = None
        if len(self.trick) < 4:
            self.turn = (self.turn + 1) % 4
        else:
            finished = self._take_trick()
        self._find_legal_moves()
        return finished

    def _opens_points(self, card: Card) -> bool:
        if card is not QUEEN_OF_SPADES:
            return True
        if self.rules.queen_opens != "discarded":
            return self.rules.queen_opens == "played"
        if self.trick:
            return self.trick[0].suit is not Suit.SPADES
        # While leads are closed, the queen is led either by force or under the house rule.
        return not self.rules.queen_leads_freely

    def _take_trick(self) -> Trick:
        cards = as_cards(self.trick)
        taker = (self.leader + [card.index for card in cards].index(taking_card(cards).index)) % 4
        trick = Trick(self.leader, cards, taker, points(cards))
        self.tricks.append(trick)
        self.taken[taker] += trick.points
        self.leader = self.turn = taker
        self.trick = []
        self.first_trick = False
        return trick
