"""Still figures of cards and games, which draw themselves in a notebook and on the site."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardgames.cards import Card, Cards, CardsLike, Rank, Suit, rank_or_suit
from cardgames.language import PlainError, resolve, say
from cardgames.rules.game import Game
from cardgames.rules.go_fish import GoFish, GoFishView
from cardgames.rules.hearts import Hearts, HeartsView
from cardgames.scenes.board import Board
from cardgames.scenes.go_fish import GoFishBoard
from cardgames.scenes.hearts import HeartsBoard
from cardgames.scenes.nodes import mark, nodes
from cardgames.scenes.pen import Pen
from cardgames.scenes.types import Node

_BOARDS: dict[type, Callable[..., Board]] = {GoFishView: GoFishBoard, HeartsView: HeartsBoard}


@dataclass(frozen=True, repr=False)
class Figure:
    """Scene nodes that are only looked at, with a caption under them."""

    nodes: list[Node]
    caption: str | None = None

    def _repr_html_(self) -> str:
        from cardgames.display.pictures import figure_html, styled

        return styled(figure_html(self))

    def __repr__(self) -> str:
        codes = [n["code"] for n in nodes(self.nodes) if "code" in n]
        return f"<Figure {' '.join(codes)}{f': {self.caption}' if self.caption else ''}>"


def show(
    cards: CardsLike | Suit | Rank | GoFish | Hearts | GoFishView | HeartsView,
    caption: str | None = None,
    *,
    lit: CardsLike = (),
    language: str | None = None,
) -> Figure:
    """Draws cards, all of a suit or a rank, a game with open hands, or what one seat sees.

    The cards in `lit` get a gold ring.
    """
    pen = Pen(resolve(language), "guide")
    drawn = _draw(cards, pen)
    mark(drawn, {"lit": Cards(lit)})
    if caption is not None and _is_more_cards(str(caption), drawn):
        raise PlainError(say("cards.not_a_caption", pen.language, text=str(caption)))
    return Figure(drawn, None if caption is None else str(caption))


def _is_more_cards(caption: str, drawn: list[Node]) -> bool:
    """Checks for `show("QS", "KH")`. Under several cards, "tre hjerter" is a real caption."""
    shown = {node["code"] for node in nodes(drawn) if "code" in node}
    try:
        others = {card.code for card in Cards(caption)} - shown
    except PlainError:
        return False
    return bool(others) and (len(shown) == 1 or not re.search(r"[^\W\d]{3}", caption))


def _draw(shown: Any, pen: Pen) -> list[Node]:
    if isinstance(shown, Game):
        return _BOARDS[type(view := shown.view(0))](pen, view, shown.hands).still()
    if board := _BOARDS.get(type(shown)):
        hands = [shown.hand if seat == shown.seat else 0 for seat in range(len(shown.scores))]
        return board(pen, shown, hands).still()
    if isinstance(shown, str | int):
        shown = rank_or_suit(shown) or shown
    if isinstance(shown, Suit):
        shown = [Card.of(rank, shown) for rank in Rank]
    elif isinstance(shown, Rank):
        shown = [Card.of(shown, suit) for suit in Suit]
    return [pen.pile("row", Cards(shown))]
