"""Figures of rules, for the guide and the lessons. The engine decides each, and its caption."""

from collections.abc import Sequence
from dataclasses import replace

from cardgames.cards import Card, Cards, CardsLike, Rank, Suit
from cardgames.language import LANGUAGES, Player, resolve
from cardgames.rules.go_fish import Ask, Drew, GoFish, GoFishRules
from cardgames.rules.tricks import (
    PASS_OFFSETS,
    POINTS,
    SEATS,
    TWO_OF_CLUBS,
    Deal,
    HeartsRules,
    Trick,
    deal_score,
    points,
    taking_card,
)
from cardgames.scenes.figures import Figure
from cardgames.scenes.go_fish import GoFishBoard
from cardgames.scenes.hearts import AREAS, HeartsBoard, play_card
from cardgames.scenes.nodes import amend, group, mark, node, picture, pile, text
from cardgames.scenes.pen import Pen
from cardgames.scenes.types import Node

_USUAL = HeartsRules()


def _pen() -> Pen:
    return Pen(resolve(), "guide")


def _named(cards: Sequence[Card], pen: Pen) -> list[Node]:
    return [pen.card(card, caption=card.rank.word(pen.language)) for card in cards]


def suits() -> Figure:
    symbols = [
        node("picture", "symbol", art=f"suit-{suit.code}", caption=suit.word(resolve()))
        for suit in reversed(Suit)
    ]
    return Figure([group("row", symbols)])


def ranks(suit: Suit | str) -> Figure:
    """The cards of a suit from low to high, each with the name of its rank."""
    return Figure([pile("ladder", _named([Card.of(rank, suit) for rank in Rank], _pen()))])


def corner_letters() -> Figure:
    """The cards that have letters, as each language's decks print them."""
    own_first = sorted(LANGUAGES, key=lambda corners: corners != resolve())
    pens = [replace(_pen(), corners=corners) for corners in own_first]
    return Figure([pile("row", _named(Cards("JS QS KS AS"), pen)) for pen in pens])


def small_deck() -> Figure:
    pen, deck = _pen(), GoFishRules(small_deck=True).deck
    rows = [pen.pile("row", (c for c in deck if c.suit is suit)) for suit in reversed(Suit)]
    return Figure([group("deck", rows)], pen.say("small_deck", count=len(deck)))


def question(
    hand: CardsLike, other_hand: CardsLike, wanted: Rank | str | int, sea: CardsLike, **rules: bool
) -> Figure:
    """Draws the hare asking the fox, and lights what the hare gets from the fox or the sea."""
    pen, game = _pen(), GoFish(rules=GoFishRules(**rules), hands=[hand, other_hand], sea=sea)
    board = GoFishBoard(pen, game.view(0), game.hands)
    own, other = game.hands
    ask = Ask(1, wanted)
    game.play(ask)
    given = ask.matches(other)
    drawn = [card for event in game.history if isinstance(event, Drew) for card in event.cards]
    drawn = [] if given else drawn[:1]
    answer = board.pen.say("yes") if given else board.call()
    seats = [
        pen.seat(0, bubble=board.question(ask.wanted), children=[pen.pile("row", own + drawn)]),
        pen.seat(1, bubble=answer, children=[pen.pile("row", other)]),
    ]
    mark(seats, {"lit": given or drawn})
    amend(seats, {card: {"caption": pen.say("new")} for card in drawn})
    outcome = pen.say("gets" if given else "draws", player=Player(0), cards=given or drawn)
    turn = pen.say("again_turn" if game.turn == 0 else "next_turn", player=Player(0))
    return Figure([group("seats", seats)], f"{outcome} {turn}")


def sets(*hands: CardsLike) -> Figure:
    """Draws the sets of four in these hands at the end of Go Fish, and says who wins."""
    pen, game = _pen(), GoFish(hands=hands, sea=())
    seats = [
        pen.seat(seat, children=[pen.pile("fan", cards) for cards in laid])
        for seat, laid in enumerate(game.sets)
    ]
    winners = [Player(seat) for seat in game.winners]
    return Figure(
        [group("seats", seats)], pen.say("most_sets", players=winners, count=max(game.scores))
    )


def trick(cards: CardsLike) -> Figure:
    """Four cards, led by the hare, with a crown on the one that takes them."""
    pen, deal = _pen(), Deal([[card] for card in Cards(cards)], leader=0)
    board = HeartsBoard(pen, deal, deal.hands)
    board.skip(event for card in Cards(cards) for event in play_card(deal, card))
    return Figure([pile("row", board.in_a_row())], say_trick(deal.tricks[0], pen))


def say_trick(trick: Trick, pen: Pen) -> str:
    best, led = taking_card(trick.cards), trick.cards[0].suit
    takes = pen.say("takes", player=Player(trick.taker), card=best, suit=led)
    return f"{takes} {pen.say('trick_points' if trick.points else 'no_points', count=trick.points)}"


def legal_cards(hand: CardsLike, led: CardsLike = "", *, rules: HeartsRules = _USUAL) -> Figure:
    """Draws a hand with a tick on each card that may follow `led`, and a cross on the rest.

    With no `led`, the hand leads. It is the first trick if the two of clubs is led or held.
    """
    pen, held, on_table = _pen(), Cards(hand), Cards(led)
    hands = [on_table, held, (), ()] if led else [held, (), (), ()]
    deal = Deal(hands, rules, leader=None if TWO_OF_CLUBS in held + on_table else 0)
    piles = [pen.pile("row", held, caption=pen.say("your_hand"))]
    if led:
        deal.play(on_table[0])
        piles.insert(0, pen.pile("row", on_table, caption=pen.say("led")))
    legal = deal.legal_moves
    mark(piles, {"right": legal, "wrong": {*held} - {*legal}})
    return Figure(piles, pen.say("any_card" if len(legal) == len(held) else "legal", cards=legal))


def point_cards(cards: CardsLike) -> Figure:
    pen = _pen()
    faces = [pen.card(card, caption=pen.say("points", count=POINTS[card])) for card in Cards(cards)]
    return Figure([pile("row", faces)], pen.say("in_all", count=points(Cards(cards))))


def passing(rules: HeartsRules = _USUAL) -> Figure:
    """Draws the table from above for each of the deals, with where the hare passes to."""
    pen, tables = _pen(), []
    for number, direction in enumerate(rules.passing, 1):
        involved = (0, PASS_OFFSETS[direction])
        seats = [
            picture(Player(seat).animal, area=area, marks=[seat not in involved and "dim"])
            for seat, area in enumerate(AREAS)
        ]
        arrow = node("arrow", direction=direction, area="centre")
        way = pen.say(f"direction.{direction}")
        caption = pen.say("deal_direction", number=number, direction=way)
        tables.append(group("compass", [*seats, arrow], caption=caption))
    return Figure([group("row", tables)])


def scoring(*taken: int) -> Figure:
    """What each seat took in a deal, and what it scores for that."""
    scores = [_pen().say("scores", count=count) for count in deal_score(taken)]
    return _verdicts("took", taken, dict(enumerate(scores)))


def match_end(*totals: int) -> Figure:
    """Who has won and who has lost with these totals."""
    winners = dict.fromkeys(_USUAL.winners(totals), _pen().say("wins"))
    losers = dict.fromkeys(_USUAL.losers(totals), _pen().say("loses"))
    return _verdicts("points", totals, winners | losers)


def _verdicts(fact: str, counts: Sequence[int], verdicts: dict[int, str]) -> Figure:
    pen, columns = _pen(), []
    for seat in SEATS:
        animal = picture(Player(seat).animal, label=pen.name(seat))
        verdict = seat in verdicts and text(verdicts[seat], "chip")
        columns.append(group("column", [animal, text(pen.say(fact, count=counts[seat])), verdict]))
    return Figure([group("row", columns)])
