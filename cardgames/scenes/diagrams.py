"""The guide's figures of rules. The engine decides what each shows, and writes its caption."""

from collections.abc import Sequence

from cardgames.cards import Card, Cards, CardsLike, Rank, Suit
from cardgames.language import LANGUAGES, Player, resolve, say
from cardgames.rules.go_fish import Ask, Drew, GoFish, GoFishRules
from cardgames.rules.tricks import (
    PASS_OFFSETS,
    POINTS,
    SEATS,
    TWO_OF_CLUBS,
    Deal,
    HeartsRules,
    deal_score,
    points,
    taking_card,
)
from cardgames.scenes import nodes as scenes
from cardgames.scenes.figures import Figure, row
from cardgames.scenes.nodes import Node

_COMPASS = ("south", "west", "north", "east")


def suits() -> Figure:
    language = resolve()
    symbols = [
        scenes.picture(f"suit-{suit.code}", style="symbol", caption=suit.word(language))
        for suit in reversed(Suit)
    ]
    return Figure([scenes.group("row", symbols)])


def ranks(suit: Suit) -> Figure:
    """The cards of a suit from low to high, each with the name of its rank."""
    language = resolve()
    cards = [
        scenes.card(Card.of(rank, suit), language, caption=rank.word(language)) for rank in Rank
    ]
    return Figure([scenes.pile("ladder", cards)])


def corner_letters() -> Figure:
    """The cards that have letters, as each language's decks print them."""
    language = resolve()
    piles = [
        scenes.pile(
            "row",
            [
                scenes.card(card, language, corners, caption=card.rank.word(language))
                for card in Cards("JS QS KS AS")
            ],
        )
        for corners in sorted(LANGUAGES, key=lambda corners: corners != language)
    ]
    return Figure(piles)


def small_deck() -> Figure:
    deck = GoFishRules(small_deck=True).deck
    rows = [row((c for c in deck if c.suit is suit), resolve()) for suit in reversed(Suit)]
    return Figure([scenes.group("deck", rows)], say("guide.small_deck", count=len(deck)))


def question(
    hand: CardsLike, other_hand: CardsLike, wanted: str, sea: CardsLike, **rules: bool
) -> Figure:
    """The hare asks the fox. The cards that the hare gets, from the fox or the sea, are lit."""
    language = resolve()
    game = GoFish(rules=GoFishRules(**rules), hands=[hand, other_hand], sea=sea)
    hands, ask = game.hands, Ask(1, wanted)
    game.play(ask)
    given = ask.matches(hands[1])
    kind = "exact_question" if isinstance(ask.wanted, Card) else "question"
    bubbles = say(f"guide.{kind}", rank=ask.wanted), say("guide.here" if given else "guide.call")
    drawn = [card for event in game.history if isinstance(event, Drew) for card in event.cards][:1]
    piles = [[scenes.card(c, language, marks=["lit" * (c in given)]) for c in h] for h in hands]
    if not given:
        piles[0].append(scenes.card(drawn[0], language, marks=["lit"], caption=say("guide.new")))
    nodes = [
        scenes.seat(seat, language, bubble=bubble, children=[scenes.pile("row", piles[seat])])
        for seat, bubble in enumerate(bubbles)
    ]
    outcome = say("guide.gets" if given else "guide.draws", player=Player(0), cards=given or drawn)
    turn = say("guide.again_turn" if game.turn == 0 else "guide.next_turn", player=Player(0))
    return Figure([scenes.group("seats", nodes)], f"{outcome} {turn}")


def sets(*hands: CardsLike) -> Figure:
    """The sets in these hands, laid down when the sea is empty, and who wins with them."""
    language, game = resolve(), GoFish(hands=hands, sea=())
    seats = [
        scenes.seat(seat, language, children=[row(cards, language, "fan") for cards in laid])
        for seat, laid in enumerate(game.sets)
    ]
    winners = [Player(seat) for seat in game.winners]
    caption = say("guide.most_sets", players=winners, count=max(game.scores))
    return Figure([scenes.group("seats", seats)], caption)


def trick(cards: CardsLike) -> Figure:
    """Four cards, led by the hare, with a crown on the one that takes them."""
    language, played = resolve(), Cards(cards)
    pile = scenes.pile("row", played_cards(played, 0, language, crowned=True))
    return Figure([pile], say_trick(played, played.index(taking_card(played)), language))


def played_cards(trick: Sequence[Card], leader: int, language: str, *, crowned: bool) -> list[Node]:
    return [
        scenes.card(
            card,
            language,
            caption=Player((leader + place) % len(SEATS)).word(language),
            marks=["taker" * (crowned and card is taking_card(trick))],
        )
        for place, card in enumerate(trick)
    ]


def say_trick(trick: Sequence[Card], taker: int, language: str) -> str:
    takes = say(
        "guide.takes", language, player=Player(taker), card=taking_card(trick), suit=trick[0].suit
    )
    worth = "guide.trick_points" if points(trick) else "guide.no_points"
    return f"{takes} {say(worth, language, count=points(trick))}"


def legal_cards(
    hand: CardsLike,
    led: str = "",
    *,
    rules: HeartsRules = HeartsRules(),  # noqa: B008 (frozen)
) -> Figure:
    """A hand that leads, or follows `led`, with a tick or a cross on each card.

    It is the first trick if the two of clubs is led or held.
    """
    language, held, on_table = resolve(), Cards(hand), Cards(led)
    hands = [on_table, held, (), ()] if led else [held, (), (), ()]
    leader = None if TWO_OF_CLUBS in (*held, *on_table) else 0
    deal = Deal(hands, rules, leader=leader)
    nodes = []
    if led:
        deal.play(on_table[0])
        nodes.append(row(on_table, language, caption=say("guide.led")))
    legal = deal.legal_moves
    cards = [scenes.card(c, language, marks=["right" if c in legal else "wrong"]) for c in held]
    nodes.append(scenes.pile("row", cards, caption=say("guide.your_hand")))
    return Figure(
        nodes, say("guide.any_card" if len(legal) == len(held) else "guide.legal", cards=legal)
    )


def point_cards(cards: CardsLike) -> Figure:
    language, pile = resolve(), Cards(cards)
    faces = [
        scenes.card(card, language, caption=say("guide.points", count=POINTS[card]))
        for card in pile
    ]
    return Figure([scenes.pile("row", faces)], say("guide.in_all", count=points(pile)))


def passing(rules: HeartsRules = HeartsRules()) -> Figure:  # noqa: B008 (frozen)
    """The table from above, once for each deal of the cycle, with the hare's pass marked."""
    tables = []
    for number, direction in enumerate(rules.passing, 1):
        receiver = PASS_OFFSETS[direction]
        seats = [
            scenes.picture(
                Player(seat).animal, area=area, marks=["dim" * (seat not in (0, receiver))]
            )
            for seat, area in enumerate(_COMPASS)
        ]
        arrow = scenes.node("arrow", direction=direction, area="centre")
        caption = say(
            "guide.deal_direction", number=number, direction=say(f"guide.direction.{direction}")
        )
        tables.append(scenes.group("compass", [*seats, arrow], caption=caption))
    return Figure([scenes.group("row", tables)])


def scoring(*taken: int) -> Figure:
    """What each seat took in a deal, and what it scores for that."""
    took = [say("guide.took", count=count) for count in taken]
    return _verdicts(took, [say("guide.scores", count=count) for count in deal_score(taken)])


def match_end(*totals: int) -> Figure:
    """Who has won and who has lost with these totals."""
    rules, verdicts = HeartsRules(), [""] * len(SEATS)
    for seat in rules.winners(totals):
        verdicts[seat] = say("guide.wins")
    for seat in rules.losers(totals):
        verdicts[seat] = say("guide.loses")
    return _verdicts([say("guide.points", count=total) for total in totals], verdicts)


def _verdicts(facts: Sequence[str], verdicts: Sequence[str]) -> Figure:
    columns = []
    for seat in SEATS:
        animal = scenes.picture(Player(seat).animal, label=Player(seat).word(resolve()))
        verdict = scenes.text(verdicts[seat], "chip") if verdicts[seat] else None
        columns.append(scenes.group("column", [animal, scenes.text(facts[seat]), verdict]))
    return Figure([scenes.group("row", columns)])
