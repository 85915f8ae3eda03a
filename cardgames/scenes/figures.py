"""Still figures of cards and games, which draw themselves in a notebook and on the site."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from cardgames.cards import Card, Cards, CardsLike, Rank, Suit
from cardgames.language import resolve, say
from cardgames.rules.go_fish import GoFish, GoFishView
from cardgames.rules.hearts import Hearts, HeartsView
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Node


@dataclass(frozen=True, repr=False)
class Figure:
    """Scene nodes that are only looked at, with a caption under them."""

    nodes: list[Node]
    caption: str | None = None

    def html(self, url: Callable[[str], str]) -> str:
        """For a page that has figures.css. `url` gives the address of a picture's name."""
        from cardgames.display.pictures import figure_html

        return figure_html(self, url)

    def _repr_html_(self) -> str:
        from cardgames.display.pictures import notebook_html

        return notebook_html(self)

    def __repr__(self) -> str:
        codes = [n["code"] for n in scenes.nodes({"board": self.nodes}) if "code" in n]
        return f"<Figure {' '.join(codes)}{f': {self.caption}' if self.caption else ''}>"


@dataclass(frozen=True)
class Story:
    """Paragraphs of plain text, each under a short heading."""

    paragraphs: dict[str, str]

    def _repr_html_(self) -> str:
        from cardgames.display.pictures import story_html

        return story_html(self)


def show(
    cards: CardsLike | Suit | Rank | GoFish | Hearts | GoFishView | HeartsView,
    caption: str | None = None,
    *,
    lit: CardsLike = (),
    language: str | None = None,
) -> Figure:
    """Draw cards, all of a suit or a rank, a game with open hands, or what one seat sees.

    The cards in `lit` get a gold ring.
    """
    language = resolve(language)
    if isinstance(cards, GoFish | Hearts):
        nodes = _table(cards.view(0), dict(enumerate(cards.hands)), language)
    elif isinstance(cards, GoFishView | HeartsView):
        nodes = _table(cards, {cards.seat: cards.hand}, language)
    elif isinstance(cards, Suit):
        nodes = [row((Card.of(rank, cards) for rank in Rank), language)]
    elif isinstance(cards, Rank):
        nodes = [row((Card.of(cards, suit) for suit in Suit), language)]
    else:
        nodes = [row(Cards(cards), language)]
    ringed = {card.code for card in Cards(lit)}
    for node in scenes.nodes({"board": nodes}):
        if node.get("code") in ringed:
            node["marks"] = ["lit"]
    return Figure(nodes, None if caption is None else str(caption))


def row(cards: Iterable[Card], language: str, style: str = "row", **parts: object) -> Node:
    return scenes.pile(style, [scenes.card(card, language) for card in cards], **parts)


def sea(size: int, language: str) -> Node:
    backs = [scenes.back(f"sea-{place}") for place in range(min(size, 9))]
    return scenes.pile("heap", backs, size="small", caption=say("guide.sea", language, count=size))


def _table(view: GoFishView | HeartsView, hands: dict[int, Cards], language: str) -> list[Node]:
    nodes = []
    for seat in range(len(view.scores)):
        piles = [row(hands[seat], language, "hand")] if seat in hands else []
        if isinstance(view, GoFishView):
            piles += [row(cards, language, "fan") for cards in view.sets[seat]]
        if piles:
            nodes.append(scenes.seat(seat, language, children=piles))
    if isinstance(view, GoFishView):
        return [*nodes, sea(view.sea_size, language)]
    if view.trick:
        nodes.insert(0, row(view.trick, language, caption=say("guide.on_table", language)))
    return nodes
