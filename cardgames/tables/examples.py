"""One worked round of each game: the engine plays fixed moves, and each step is explained."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from cardgames.cards import Card, Cards
from cardgames.language import Player, say
from cardgames.rules.game import Event
from cardgames.rules.go_fish import Ask, Asked, Drew, GoFish, LaidDown
from cardgames.rules.hearts import PASS_SIZE, Hearts
from cardgames.rules.tricks import (
    POINTS,
    QUEEN_OF_SPADES,
    SEATS,
    Deal,
    deal_score,
    deck_order,
    taking_card,
)
from cardgames.scenes import nodes as scenes
from cardgames.scenes.activity import Activity, Fields
from cardgames.scenes.diagrams import played_cards, say_trick
from cardgames.scenes.figures import Story, sea
from cardgames.scenes.nodes import Node, Scene

# Seven to ace only, which keeps the game short.
GO_FISH_HANDS = ("7D 7S 9C TH JC KC KS", "7C TC TD TS QC QD QH", "8C 8H JH JS QS KD AH")
GO_FISH_SEA = "9S 8S KH 7H JD 9D 9H AS 8D AD AC"
GO_FISH_ASKS = "1:7 2:7 0:T 0:Q 1:Q 1:8 0:8 2:9 0:9 2:8 2:A 0:A 1:K"

HEARTS_SEED = 4470
HEARTS_PASSES = Cards("AD KD JH  QS AC KC  AS KS QD  AH KH QH")
HEARTS_PLAYS = Cards(
    "2C TC QC AD  2D 5D 7D QD  3C 4C JH AC  3S 4S JS TS  3D 8D JD 8H  5C 6C 7C TH  4D 9D QS 5H  "
    "2S 6S 9S AH  2H 6H 3H 7H  7S KS KH 8S  4H QH 9H KC  6D KD JC AS  5S 8C 9C TD"
)


_Bubble = tuple[int, str]  # a seat, and what it says
_Told = tuple[list[str], list[Node]]  # sentences, and the board that they are about


@dataclass(frozen=True)
class Step:
    """Steps of one `chapter` (a question, a trick) make one paragraph of the story."""

    chapter: str
    sentences: list[str]
    board: list[Node]


class Example(Activity):
    def __init__(self, name: str, language: str | None = None) -> None:
        super().__init__(language)
        if name not in _ROUNDS:
            raise ValueError(self.say("guide.no_example", name=repr(name), names=list(_ROUNDS)))
        self.name = name
        self.step = 0

    @property
    def steps(self) -> tuple[Step, ...]:
        return _steps(self.name, self.language)

    def scene(self) -> Scene:
        step, is_last = self.steps[self.step], self.step == len(self.steps) - 1
        # The buttons lie above the board, so they stay under the finger while it changes.
        top = [
            scenes.text(step.chapter, "chip"),
            self._button("back", "icon") if self.step else None,
            self._button("again", "icon") if is_last else self._button("next", "primary"),
        ]
        return self.frame("example", " ".join(step.sentences), step.board, top=top)

    def _button(self, tap: str, style: str) -> Node:
        return scenes.button(self.say(f"guide.{tap}"), tap, style, icon=tap, key=tap)

    def act(self, tap: str, fields: Fields) -> list[Scene]:
        self.step = {"next": self.step + 1, "back": self.step - 1, "again": 0}[tap]
        return []

    def restart(self) -> None:
        self.step = 0

    def state(self) -> int:
        return self.step

    def story(self) -> Story:
        """The whole round as text."""
        chapters: dict[str, list[str]] = {}
        for step in self.steps:
            chapters.setdefault(step.chapter, []).extend(step.sentences)
        return Story({heading: " ".join(text) for heading, text in chapters.items()})


def example(name: str, language: str | None = None) -> Example:
    """The worked round of "go-fish" or "hearts", to step through with all hands open."""
    return Example(name, language)


@cache
def _steps(name: str, language: str) -> tuple[Step, ...]:
    return tuple(_ROUNDS[name](language))


def _hand(cards: Iterable[Card], language: str, lit: Sequence[Card], mark: str = "lit") -> Node:
    faces = [scenes.card(card, language, marks=[mark * (card in lit)]) for card in cards]
    return scenes.pile("fan", faces, size="small")


class _GoFishTable:
    """One move can be several events. This follows them one by one, and tells of each."""

    def __init__(self, game: GoFish, language: str) -> None:
        self.language = language
        self.hands, self.sea_size = [list(hand) for hand in game.hands], len(game.sea)
        self.sets: list[list[Cards]] = [[] for _ in game.hands]

    def tell(self, key: str, **values: object) -> str:
        return say(f"guide.go_fish.{key}", self.language, **values)

    def board(self, turn: int, lit: Sequence[Card] = (), says: _Bubble = (0, "")) -> list[Node]:
        language, seats = self.language, []
        for seat, hand in enumerate(self.hands):
            tops = [
                scenes.card(cards[0], language, marks=["set", "lit" * (cards[0] in lit)])
                for cards in self.sets[seat]
            ]
            laid = self.tell("sets", count=len(tops))
            piles = [
                _hand(sorted(hand), language, lit),
                scenes.pile("row", tops, size="tiny", caption=laid) if tops else None,
            ]
            bubble, marks = says[1] * (seat == says[0]), ["turn" * (seat == turn)]
            seats.append(scenes.seat(seat, language, children=piles, bubble=bubble, marks=marks))
        return [scenes.group("lines", seats), sea(self.sea_size, language)]

    def asked(self, event: Asked, earlier: Sequence[Event]) -> Iterator[_Told]:
        seat, other, rank = event.seat, event.ask.player, event.ask.rank
        who = {"player": Player(seat), "other": Player(other), "rank": rank}
        own = [card for card in self.hands[seat] if card.rank is rank]
        why = "heard" if _has_heard(earlier, event.ask) else "holds"
        told = [self.tell("asks", **who), self.tell(why, count=len(own), **who)]
        yield told, self.board(seat, own, (seat, say("guide.question", self.language, rank=rank)))
        if event.cards:
            self._take(other, event.cards)
            self.hands[seat] += event.cards
            told = [self.tell("gives", count=len(event.cards), **who)]
            if not self.hands[other]:
                told.append(self.tell("waits", **who))
            yield told, self.board(seat, event.cards, (other, say("guide.here", self.language)))

    def drew(self, event: Drew, ask: Ask) -> _Told:
        seat, cards = event.seat, event.cards
        self.hands[seat] += cards
        self.sea_size -= event.count
        if event.refill:
            told = [self.tell("refills", player=Player(seat), count=event.count)]
            return told, self.board(seat, cards)
        who = {"player": Player(seat), "other": Player(ask.player), "rank": ask.rank}
        told = [self.tell("draws", card=cards[0], **who)]
        return told, self.board(seat, cards, (ask.player, say("guide.call", self.language)))

    def laid_down(self, event: LaidDown) -> _Told:
        self._take(event.seat, event.cards)
        self.sets[event.seat].append(event.cards)
        told = [self.tell("lays_down", player=Player(event.seat), rank=event.cards[0].rank)]
        return told, self.board(event.seat, event.cards)

    def _take(self, seat: int, cards: Cards) -> None:
        self.hands[seat] = [card for card in self.hands[seat] if card not in cards]


def _go_fish(language: str) -> Iterator[Step]:
    game = GoFish(hands=GO_FISH_HANDS, sea=GO_FISH_SEA)
    table = _GoFishTable(game, language)
    dealt = table.tell("dealt", count=len(game.hands[0]), player=Player(0))
    yield Step(say("guide.start", language), [dealt], table.board(0))
    for number, move in enumerate(GO_FISH_ASKS.split(), 1):
        ask, asker, earlier = Ask(int(move[0]), move[2]), game.turn, game.history
        game.play(ask)
        question: list[_Told] = []
        refills: list[_Told] = []  # these belong to the next question
        handing_on = "turn_over"
        for event in game.history[len(earlier) :]:
            if isinstance(event, Asked):
                question += table.asked(event, earlier)
            elif isinstance(event, LaidDown):
                question.append(table.laid_down(event))
            elif isinstance(event, Drew):
                (refills if event.refill else question).append(table.drew(event, ask))
                if not event.refill and ask.matches(event.cards):
                    handing_on = "same_rank"
        if game.turn not in (asker, None):
            question[-1][0].append(table.tell(handing_on))
        yield from (Step(table.tell("chapter", number=number), *told) for told in question)
        yield from (Step(table.tell("chapter", number=number + 1), *told) for told in refills)
    winners = [Player(seat) for seat in game.winners]
    ending = table.tell("over", players=winners, count=max(game.scores))
    yield Step(say("guide.end", language), [ending], table.board(game.winners[0]))


def _has_heard(history: Sequence[Event], ask: Ask) -> bool:
    """Was the player who is asked the last one to ask for that rank?"""
    askers = [e.seat for e in history if isinstance(e, Asked) and e.ask.rank is ask.rank]
    return askers[-1:] == [ask.player]


def _hearts(language: str) -> Iterator[Step]:
    def tell(key: str, **values: object) -> str:
        return say(f"guide.hearts.{key}", language, **values)

    game = Hearts(seed=HEARTS_SEED)
    board = partial(_hearts_board, language)
    yield Step(say("guide.start", language), [tell("dealt")], board(game.hands))
    chapter = tell("passing")
    yield Step(chapter, [tell("why_pass")], board(game.hands))
    for seat in SEATS:
        chosen = HEARTS_PASSES[PASS_SIZE * seat :][:PASS_SIZE]
        told = [tell("chooses", player=Player(seat), cards=chosen)]
        yield Step(chapter, told, board(game.hands, lit=chosen, turn=seat))
    for card in HEARTS_PASSES:
        game.play(card)
    direction = say(f"guide.direction.{game.direction}", language)
    yield Step(chapter, [tell("passed", direction=direction)], board(game.hands, lit=HEARTS_PASSES))

    deal = Deal(game.hands, game.rules)
    for card in HEARTS_PLAYS:
        chapter, seat = tell("chapter", number=len(deal.tricks) + 1), deal.turn
        leader, trick, was_open = deal.leader, [*deal.trick, card], deal.points_open
        why = _why_played(deal, card)
        told = [tell(why, player=Player(seat), card=card, suit=trick[0].suit)]
        taken = list(deal.taken)
        finished = deal.play(card)
        if deal.points_open and not was_open:
            told.append(tell("opens"))
        yield Step(chapter, told, board(deal.hands, taken, trick, leader, turn=seat))
        if finished:
            told = [say_trick(trick, finished.taker, language)]
            yield Step(chapter, told, board(deal.hands, deal.taken, trick, leader, crowned=True))
    scores = deal_score(deal.taken)
    ending = [tell("scored", player=Player(seat), count=scores[seat]) for seat in SEATS]
    ending.append(tell("best", player=Player(scores.index(min(scores))), limit=game.rules.limit))
    yield Step(say("guide.end", language), ending, board(deal.hands, scores))


def _why_played(deal: Deal, card: Card) -> str:
    """The catalogue's key for what a card, about to be played, does for its player."""
    if len(deal.hands[deal.turn]) == 1:
        return "last_card"
    if not deal.trick:
        if deal.first_trick:
            return "opens_deal"
        return "leads_point" if POINTS[card] else "leads_low"
    if card.suit is not deal.trick[0].suit:
        if deal.first_trick:
            return "discards_first"
        if card is QUEEN_OF_SPADES:
            return "discards_queen"
        return "discards_heart" if POINTS[card] else "discards_high"
    if len(deal.legal_moves) == 1:
        return "only_one"
    if deal.first_trick:
        return "sheds_first"
    best = taking_card(deal.trick)
    if card < best:
        return "ducks"
    return "hopes" if len(deal.trick) < 3 else "must_take"


def _hearts_board(
    language: str,
    hands: Iterable[Iterable[Card]],
    taken: Sequence[int] = (0, 0, 0, 0),
    trick: Sequence[Card] = (),
    leader: int = 0,
    *,
    lit: Sequence[Card] = (),
    turn: int | None = None,
    crowned: bool = False,
) -> list[Node]:
    played = played_cards(trick, leader, language, crowned=crowned)
    seats = [
        scenes.seat(
            seat,
            language,
            children=[_hand(sorted(hand, key=deck_order), language, lit, "raised")],
            badges=[say("guide.points", language, count=taken[seat])],
            marks=["turn" * (seat == turn)],
        )
        for seat, hand in enumerate(hands)
    ]
    on_table = [scenes.pile("row", played, slots=len(SEATS), size="small")] if trick else []
    return [*on_table, scenes.group("lines", seats)]


_ROUNDS = {"go-fish": _go_fish, "hearts": _hearts}
