"""Seeded games to try the bots and the coach on."""

from dataclasses import fields
from itertools import product
from random import Random

from cardgames import Cards, GoFish, GoFishRules, random_bot

NAMES = [rule.name for rule in fields(GoFishRules)]
EVERY_VARIANT = [
    GoFishRules(**dict(zip(NAMES, flags, strict=True)))
    for flags in product((False, True), repeat=len(NAMES))
]


def variant_name(rules):
    return "+".join(name for name in NAMES if getattr(rules, name)) or "plain"


def fish_games(rules):
    """The smallest table, a larger one, and a position with only part of the deck."""
    seed = EVERY_VARIANT.index(rules)
    yield GoFish(2, rules, seed=seed)
    yield GoFish(3 if rules.small_deck else 3 + seed % 3, rules, seed=seed)
    part = Random(seed).sample(rules.deck, 20)
    yield GoFish(rules=rules, hands=[part[:6], part[6:8], part[8:13]], sea=part[13:])


def turns(game, *bots, most=150):
    """Yield the view of the seat in turn, and then play on. The bots share the seats."""
    bots = bots or (random_bot,)
    while not game.is_over and len(game.moves) < most:
        view = game.view(game.turn)
        yield view
        game.play(bots[view.seat % len(bots)](view))


def played_out(game, *bots, most=10_000):
    for _ in turns(game, *bots, most=most):
        pass
    return game


def lopsided_hands(dice):
    """Long suits and hands of point cards bring out the rare rules."""
    deck = list(Cards("AS KS JS TS 9S 8S 7S 6S 5S 4S 3S 2S QS"))
    deck += [card for suit in "HDC" for card in Cards(" ".join(r + suit for r in "23456789TJQKA"))]
    deck = deck[-1:] + deck[1:-1] + deck[:1] if dice.random() < 0.5 else deck[1:] + deck[:1]
    for _ in range(dice.choice((0, 2, 8, 200))):
        one, other = dice.randrange(52), dice.randrange(52)
        deck[one], deck[other] = deck[other], deck[one]
    return [deck[start : start + 13] for start in range(0, 52, 13)]
