"""How a card is like or unlike a suit or a rank, in words and pictures."""

from cardgames.cards import Card, Rank, Suit
from cardgames.language import entry
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Node
from cardgames.tasks.task import Voice

Trait = Suit | Rank
_RED = (Suit.DIAMONDS, Suit.HEARTS)


def has(card: Card, trait: Trait) -> bool:
    return trait in (card.suit, card.rank)


def corner(rank: Rank, voice: Voice) -> str:
    """The number or letter in a card's corner."""
    letters = entry("cards.corner", voice.language) | {Rank.TEN.code: "10"}
    return str(letters.get(rank.code, rank.code))


def symbol(trait: Trait, voice: Voice) -> Node:
    """What to look for on a card: the suit's shape, or what stands in the corner."""
    if isinstance(trait, Rank):
        return scenes.text(corner(trait, voice), "big")
    return scenes.picture(f"suit-{trait.code}")


def corners(voice: Voice, *cards: Card) -> dict[Card, str]:
    """Badges that make the cards' numbers stand out."""
    return {card: corner(card.rank, voice) for card in cards}


def difference(card: Card, trait: Trait, voice: Voice, model: Card | None = None) -> str:
    """Why `card` lacks the trait, which the card `model` has."""
    if isinstance(trait, Suit):
        is_red = card.suit in _RED
        key = "other" if is_red != (trait in _RED) else "red" if is_red else "black"
        unlike = voice(f"unlike.suit_{key}", suit=card.suit, wanted=trait)
        return f"{unlike} {voice(f'shape.{trait.code}')}"
    ranks = {card.rank, trait}
    if ranks == {Rank.JACK, Rank.KING}:
        key = "jack_and_king"
    elif ranks == {Rank.SIX, Rank.NINE}:
        key = "six_and_nine"
    elif model and model.suit is card.suit:
        key = "same_suit"
    else:
        key = "letter" if min(ranks) > Rank.TEN else "number"
    return voice(
        f"unlike.{key}",
        suit=card.suit,
        rank=card.rank,
        wanted=trait,
        corner=corner(card.rank, voice),
        wanted_corner=corner(trait, voice),
    )
