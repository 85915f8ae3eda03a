"""The trainer's simulator keeps the real rules, and the trainer learns."""

from random import Random
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgames import Hearts, HeartsRules
from cardgames.bots.hearts import features
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.bots.hearts.network import POINTS_UNIT, Network
from cardgames.bots.masks import mask_of
from cardgames.rules.tricks import PASS_OFFSETS, QUEEN_OPENS, SEATS
from tests.cardgames.bots.positions import lopsided_hands, turns

pytest.importorskip("numba")

from training import simulator
from training.learning import CHOICE, choose
from training.trainer import BATCH, Trainer

pytestmark = pytest.mark.slow  # numba compiles for ten seconds


def simulated(game):
    (deal,), rules = np.zeros(1, simulator.DEAL), game.rules
    deal["hands"] = [mask_of(hand) for hand in game.hands]
    deal["room"] = [rules.limit - score for score in game.scores]
    deal["direction"] = PASS_OFFSETS[game.direction]
    deal["queen_leads_freely"] = rules.queen_leads_freely
    deal["queen_opens"] = QUEEN_OPENS.index(rules.queen_opens)
    simulator.start(deal)
    return deal


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    freely=st.booleans(),
    opens=st.sampled_from(QUEEN_OPENS),
    deal_number=st.integers(1, 4),
    scores=st.lists(st.integers(0, 49), min_size=4, max_size=4),
    seed=st.integers(0, 10**6),
)
def test_the_simulator_shows_and_scores_what_the_real_game_does(
    freely, opens, deal_number, scores, seed
):
    dice, rules = Random(seed), HeartsRules(queen_leads_freely=freely, queen_opens=opens)
    game = Hearts(rules, hands=lopsided_hands(dice), deal_number=deal_number, scores=scores)
    deal = simulated(game)
    while not game.deal_scores:
        assert deal["turn"] == game.turn
        assert simulator.sight_of(deal, False) == HeartsMemory(game.view(game.turn)).sight()
        game.play(card := dice.choice(game.legal_moves))
        simulator.play(deal, 1 << card.index)
    (points,) = game.deal_scores
    for seat in SEATS:
        gap = points[seat] - (sum(points) - points[seat]) / 3
        stake = simulator.MATCH_STAKE * ((seat in game.losers) - (seat in game.winners))
        assert simulator.final_cost(deal, seat, False) == pytest.approx(gap + stake)


@pytest.fixture(scope="module")
def trained():
    trainer = Trainer(seed=5, deals=300 * BATCH)
    return trainer, trainer.train(300)


def test_it_learns_in_seconds(trained):
    _, gaps = trained
    assert fmean(gaps[-50:]) < fmean(gaps[:20]) - 3


def test_the_package_gets_the_trainers_values_from_its_file(trained):
    trainer, _ = trained
    network, options = Network(trainer.weights_file()), np.zeros(14, CHOICE)
    weights = trainer.state[1] * trainer.is_used[:, None]
    for view in turns(Hearts(seed=1, scores=(30, 45, 0, 12)), most=64):
        sight, taken = HeartsMemory(view).sight(), view.taken
        so_far = (4 * taken[view.seat] - sum(taken)) / 3
        assert len(features.position_features(sight)) == features.POSITION_FEATURES
        for card, value in network.values(sight).items():
            cost, moon = options[choose(weights, sight, options, 1 << card.index)]["value"]
            assert value == pytest.approx((cost * POINTS_UNIT - so_far, moon), abs=1e-3)


def test_a_run_that_is_stopped_and_resumed_gives_the_same_weights(tmp_path):
    whole, first, second = (Trainer(seed=5, deals=8 * BATCH) for _ in range(3))
    whole.train(8), first.train(3), first.save(tmp_path / "saved.npz")
    second.load(tmp_path / "saved.npz")
    assert len(second.train(8)) == 5
    assert np.array_equal(second.state, whole.state)
