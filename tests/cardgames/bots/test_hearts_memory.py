"""What a seat works out about the hidden cards, and the deals that the coach imagines."""

from itertools import islice, product
from random import Random

import pytest

from cardgames import Hearts, HeartsRules
from cardgames.bots.hearts.examples import imagined_hands
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.masks import mask_of
from cardgames.rules.tricks import QUEEN_OPENS
from tests.cardgames.bots.positions import lopsided_hands


@pytest.mark.parametrize(("freely", "opens"), list(product((False, True), QUEEN_OPENS)))
def test_imagined_deals_fit_what_was_seen_and_the_real_deal_does_too(freely, opens):
    for seed in range(6):
        dice, rules = Random(seed), HeartsRules(1, ("left", "none"), freely, opens)
        game = Hearts(rules, hands=lopsided_hands(dice), deal_number=seed % 2 + 1)
        while not game.is_over:
            memory = HeartsMemory(game.view(game.turn))
            for cards in next(imagined_hands(memory)), *([] if game.is_passing else [game.hands]):
                hands = list(map(mask_of, cards))
                assert hands[game.turn] == memory.hand
                assert sum(hands) == memory.hand | memory.out
                for hand, may_hold in zip(hands, memory.may_hold, strict=True):
                    assert not hand & ~may_hold
                assert game.is_passing or [hand.bit_count() for hand in hands] == memory.sizes
            game.play(dice.choice(game.legal_moves))


def test_passed_cards_stay_with_their_receiver_and_a_shown_void_stays_empty():
    game = Hearts(seed=3)
    while game.is_passing or len(game.view(0).tricks) < 7:
        game.play(game.legal_moves[-1 if game.is_passing else 0])
    view = game.view(0)
    memory = HeartsMemory(view)
    still_out = mask_of(view.passed) & memory.out
    voids = [
        ((trick.leader + place) % 4, trick.cards[0].suit)
        for trick in view.tricks
        for place, card in enumerate(trick.cards)
        if card.suit is not trick.cards[0].suit
    ]
    assert still_out and voids
    for hands in islice(imagined_hands(memory), 50):
        assert mask_of(hands[2]) & still_out == still_out
        for seat, suit in voids:
            assert suit not in {card.suit for card in hands[seat]}
