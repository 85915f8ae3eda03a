import zlib
from random import Random

import pytest

from cardgames import (
    Card,
    Cards,
    Hearts,
    HeartsRules,
    Suit,
    clever_bot,
    full_deck,
    hint,
    random_bot,
    simple_bot,
)
from cardgames.bots.hearts.features import VALUES, card_features, position_features
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.hearts.network import FIRST, ROWS, WEIGHTS, trained_network
from cardgames.bots.masks import bits
from cardgames.language import Player, say
from cardgames.rules.tricks import POINTS, QUEEN_OPENS
from tests.cardgames.bots.positions import lopsided_hands, turns

NO_PASSING = HeartsRules(passing=("none",))


def hinted(view):
    return hint(view).move


thinkers = pytest.mark.parametrize("bot", [simple_bot, clever_bot, hinted])


def deal_with(*held, barred=("", "", "", ""), seed=0, rules=NO_PASSING, **setup):
    """Each seat has its `held` cards, and others by chance but none of its `barred` suits."""
    dice = Random(seed)
    while True:
        hands = [list(Cards(cards)) for cards in held]
        rest = [card for card in full_deck() if not any(card in hand for hand in hands)]
        dice.shuffle(rest)
        for card in rest:
            takers = [
                hand
                for hand, suits in zip(hands, barred, strict=True)
                if len(hand) < 13 and card.suit.code not in suits
            ]
            if takers:
                dice.choice(takers).append(card)
        if all(len(hand) == 13 for hand in hands):
            return Hearts(rules, hands=hands, **setup)


def after(game, moves):
    for card in Cards(moves):
        game.play(card)
    return game.view(game.turn)


def keeping(game, kept):
    """Play all cards but the `kept`, point cards first."""
    while spare := [card for card in game.legal_moves if card not in Cards(kept)]:
        game.play(max(spare, key=POINTS.get))
    return game


@pytest.mark.parametrize("bot", [random_bot, simple_bot, clever_bot, hinted])
def test_no_point_card_goes_into_the_first_trick(bot):
    game = deal_with("2C", "QS 4D 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH", "", "")
    assert bot(after(game, "2C")) == Card("4D")


@thinkers
@pytest.mark.parametrize("seed", range(6))
def test_it_ducks_under_the_queen(bot, seed):
    held = "2C 5C QS", "3C 2H 3D", "4C 6C QD 4D", "AC KC TD"
    game = deal_with(*held, barred=("D", "C", "D", ""), seed=seed)
    assert bot(after(game, "2C 3C 4C AC KC 5C 2H 6C TD QS 3D")) == Card("4D")


@thinkers
def test_it_leads_a_low_club_rather_than_the_last_diamond(bot):
    found = 0
    for seed in range(600):
        game, dice = Hearts(NO_PASSING, seed=seed), Random(seed)
        while len(game.moves) < 44:
            game.play(dice.choice(game.legal_moves))
        view = game.view(game.turn)
        low, high = view.hand
        out = [card for hand in game.hands for card in hand if card not in view.hand]
        clubs = [card.index for card in out if card.suit is Suit.CLUBS]
        is_last_diamond = high.suit is Suit.DIAMONDS and all(c.suit is not high.suit for c in out)
        is_lowest_club = low.suit is Suit.CLUBS and clubs and low.index < min(clubs)
        if is_last_diamond and is_lowest_club and max(view.taken) < sum(view.taken):
            found += 1
            assert bot(view) == low
    assert found


def last_chance_to_stop_the_moon(**setup):
    held = "3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC 5H", "2C 3H 2D", "3D 4D", "2H 9H"
    view = after(keeping(deal_with(*held, **setup), "AC 5H 3H 2D 3D 4D 2H 9H"), "5H 3H 3D")
    assert view.taken == (22, 0, 0, 0)
    return view


@thinkers
def test_it_takes_a_heart_to_stop_the_moon(bot):
    assert bot(last_chance_to_stop_the_moon()) == Card("9H")


def facing_24_points(stoppers, lead):
    held = "AC KC TC 5D 6D 7D 8D 9D TD JD QD KD AD", f"3C {stoppers}", "2C 2H 2S", "4C 3H 3S"
    view = after(keeping(deal_with(*held), f"AC TC {stoppers} 2H 2S 3H 3S"), lead)
    assert view.taken == (24, 0, 0, 0)
    return view


@thinkers
def test_it_keeps_its_only_stopper(bot):
    assert bot(facing_24_points("QC 9C", "AC")) == Card("9C")


def test_the_hint_names_the_stopper():
    _, reason, cards = hint(facing_24_points("QC 9C", "AC"))
    assert say("coach.hearts.keep_stopper", player=Player(0), stopper=Card("QC")) in reason
    assert cards == Cards("9C QC")


def test_simple_bot_keeps_a_stopper_when_it_discards_too():
    assert simple_bot(facing_24_points("AS 4S", "AC")) == Card("4S")


def points_of_first_deal(game, seat, bot):
    while not game.deal_scores:
        game.play((bot if game.turn == seat else simple_bot)(game.view(game.turn)))
    return game.deal_scores[0]


def test_clever_bot_shoots_the_moon_with_the_hand_for_it():
    game = deal_with("AH KH QH JH TH 9H AS KS QS AD KD AC 3D", "", "", "", rules=HeartsRules())
    assert points_of_first_deal(game, 0, clever_bot) == (0, 26, 26, 26)


def test_the_hints_advise_the_moon_with_the_hand_for_it_and_say_what_it_brings():
    game = deal_with("AH KH QH JH TH 9H AS KS QS AD KD AC KC", "", "", "")
    reasons = []

    def listening(view):
        reasons.append(hint(view).reason)
        return hinted(view)

    assert points_of_first_deal(game, 0, listening) == (0, 26, 26, 26)
    assert sum(say("coach.hearts.moon") in reason for reason in reasons) > 6


def test_the_weights_fit_the_features_and_their_budget():
    assert WEIGHTS.stat().st_size < 300_000
    assert len(zlib.decompress(WEIGHTS.read_bytes())) == ROWS * FIRST


@pytest.mark.parametrize("opens", QUEEN_OPENS)
@pytest.mark.parametrize("freely", [False, True])
def test_every_feature_stays_in_its_rows_under_all_house_rules(freely, opens):
    for seed in range(8):
        dice, rules = Random(seed), HeartsRules(1 + 9 * seed, ("right",), freely, opens)
        scores = [dice.randrange(rules.limit) for _ in range(4)]
        game = Hearts(rules, hands=lopsided_hands(dice), scores=scores)
        for view in turns(game, clever_bot, random_bot, most=64):
            sight = HeartsMemory(view).sight()
            cards = [n for card in bits(sight.legal) for n in card_features(sight, card)]
            assert {*position_features(sight), *cards} <= {*range(VALUES)}


def test_clever_bot_passes_an_unguarded_queen():
    game = deal_with("QS 2C 3C 4C 7C 9C 2D 3D 5D 9D 2H 4H 8H", "", "", "", rules=HeartsRules())
    for _ in range(3):
        game.play(clever_bot(game.view(0)))
    assert Card("QS") in game.view(0).passed


def test_the_network_fears_a_moon_less_if_it_wins_the_match_and_more_if_it_loses_it():
    def cost_of_allowing(scores):
        sight = HeartsMemory(last_chance_to_stop_the_moon(scores=scores)).sight()
        return trained_network().values(sight)[Card("2H")].cost

    wins, goes_on, loses = map(cost_of_allowing, [(27, 45, 45, 0), (0, 0, 0, 0), (0, 10, 10, 30)])
    assert wins + 5 < goes_on < loses - 5


def test_hidden_cards_change_no_choice():
    own = "2C 9C KC 3D 8D QD 4H 7H JH AH 5S TS KS"
    for rules in HeartsRules(), NO_PASSING:
        games = [deal_with(own, "", "", "", seed=seed, rules=rules) for seed in range(3)]
        assert len({game.hands for game in games}) == 3
        for bot in random_bot, simple_bot, clever_bot, hint:
            assert len({bot(game.view(0)) for game in games}) == 1


def test_the_levels_come_in_order():
    def mean_points(bot, deals):
        games = (Hearts(seed=seed, deal_number=seed // 4 + 1) for seed in range(deals))
        scores = [points_of_first_deal(game, game.seed % 4, bot) for game in games]
        return sum(4 * row[seed % 4] - sum(row) for seed, row in enumerate(scores)) / deals

    assert mean_points(clever_bot, 32) < mean_points(simple_bot, 32) < mean_points(random_bot, 32)
