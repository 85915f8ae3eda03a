"""How a card is like or unlike a suit or a rank, in words and pictures."""

from cardgames.cards import Card, Rank, Suit
from cardgames.scenes.nodes import picture, text
from cardgames.scenes.pen import Pen
from cardgames.scenes.types import Node, Parts

Trait = Suit | Rank
RED = (Suit.DIAMONDS, Suit.HEARTS)


def has(card: Card, trait: Trait) -> bool:
    return card.suit is trait or card.rank is trait


def symbol(trait: Trait, pen: Pen) -> Node:
    """Returns the suit's shape, or the rank as it stands in a card's corner."""
    if isinstance(trait, Rank):
        return text(pen.corner(trait), "big")
    return picture(f"suit-{trait.code}")


def corners(pen: Pen, *cards: Card) -> dict[Card, Parts]:
    """Returns badges that make the cards' numbers stand out."""
    return {card: {"badge": pen.corner(card.rank)} for card in cards}


def difference(card: Card, trait: Trait, pen: Pen, model: Card | None = None) -> str:
    """Says why `card` is not of the suit or rank `trait`. `model` is a card on screen that is."""
    if isinstance(trait, Suit):
        is_red = card.suit in RED
        key = "other" if is_red != (trait in RED) else "red" if is_red else "black"
        unlike = pen.say(f"unlike.suit_{key}", suit=card.suit, wanted=trait)
        return f"{unlike} {pen.say(f'shape.{trait.code}')}"
    ranks = {card.rank, trait}
    if ranks == {Rank.JACK, Rank.KING}:
        key = "jack_and_king"
    elif ranks == {Rank.SIX, Rank.NINE}:
        key = "six_and_nine"
    elif model and model.suit is card.suit:
        key = "same_suit"
    else:
        key = "letter" if min(ranks) > Rank.TEN else "number"
    letters = {"corner": pen.corner(card.rank), "wanted_corner": pen.corner(trait)}
    return pen.say(f"unlike.{key}", suit=card.suit, rank=card.rank, wanted=trait, **letters)
