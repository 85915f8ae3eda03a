"""How a card is like or unlike a suit or a rank, in words."""

from cardgames.activities.exercises.task import Voice
from cardgames.cards import Card, Rank, Suit
from cardgames.language import entry

Trait = Suit | Rank
_RED = (Suit.DIAMONDS, Suit.HEARTS)


def has(card: Card, trait: Trait) -> bool:
    return trait in (card.suit, card.rank)


def corner(rank: Rank, voice: Voice) -> str:
    """The number or letter in a card's corner."""
    return (
        "10"
        if rank is Rank.TEN
        else entry("cards.corner", voice.language).get(rank.code, rank.code)
    )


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
