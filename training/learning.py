"""The network in floating point: it plays deals, and learns from them by Q(λ) and Adam."""

from typing import Any

import numpy as np
from numba import njit

from cardgames.bots.hearts.features import (
    CARD_FEATURES,
    ONLY_ME,
    POSITION_FEATURES,
    VALUES,
    Sight,
    card_features,
    collector_of,
    position_features,
)
from cardgames.bots.hearts.network import COST_ROW, FIRST, POINTS_UNIT, SECOND, SECOND_ROW
from cardgames.rules.tricks import ALL_POINTS
from training.population import PLAYER, scripted_card, set_table
from training.simulator import DEAL, final_cost, is_decided, legal_cards, play, sight_of

# How far a value learns from the rest of the deal, and not from the next value.
TRACE = 0.7
# A card that is this many points worse is tried e times less often.
SOFTNESS = 0.4

Array = Any
# A card that was weighed. `value` and `best` hold the whole deal's cost and the moon's chance,
# of this card and of the best one.
Choice = Any
CHOICE = np.dtype(
    [
        ("first", np.float32, FIRST),
        ("second", np.float32, SECOND),
        ("rows", np.int32, POSITION_FEATURES + CARD_FEATURES),
        ("value", np.float32, 2),
        ("best", np.float32, 2),
        ("card", np.int64),
    ],
    align=True,
)
fast = njit(fastmath=True, error_model="numpy")


@fast
def play_deals(weights: Array, slopes: Array, count: int, seed: int, warming_up: bool) -> float:
    """Plays and adds to `slopes`. Returns the mean cost of a seat alone among scripted players."""
    np.random.seed(seed)
    deals: Array = np.zeros(count, DEAL)
    players = np.zeros(4, PLAYER)
    options, chosen, made = np.zeros(14, CHOICE), np.zeros((4, 16), CHOICE), np.zeros(4, np.int64)
    costs = alone = 0.0
    for deal in deals:
        set_table(deal, players, warming_up)
        made[:] = 0
        while not is_decided(deal):
            seat, card = deal.turn, legal_cards(deal)
            if card & card - 1:
                player = players[seat]
                sight = sight_of(deal, player.careful)
                is_led = not player.learns or (player.shoots and collector_of(sight) <= ONLY_ME)
                card = scripted_card(sight, player) if is_led else 0
                if player.learns:
                    chosen[seat, made[seat]] = options[choose(weights, sight, options, card)]
                    card = chosen[seat, made[seat]].card
                    made[seat] += 1
            play(deal, card)
        for seat in range(4):
            cost = final_cost(deal, seat, players[seat].careful)
            moon = 1.0 if deal.taken[seat] == ALL_POINTS else 0.0
            _learn(weights, slopes, chosen[seat, : made[seat]], cost / POINTS_UNIT, moon)
            if made[seat] and made[seat] == made[0] + made[1] + made[2] + made[3]:
                costs, alone = costs + cost, alone + 1
    return costs / max(alone, 1.0)


@fast
def choose(weights: Array, sight: Sight, options: Array, forced: int) -> int:
    """Weighs each distinct legal card, and picks one softly, or else the `forced` card."""
    shared = options[-1]
    for unit in range(FIRST):
        shared.first[unit] = 0
    for slot, value in enumerate(position_features(sight)):
        _add_row(weights, shared, slot, value)
    so_far = (4 * sight.taken[0] - sum(sight.taken)) / 3 / POINTS_UNIT
    count = best = pick = 0
    legal, least, previous = sight.legal, np.inf, card_features(sight, sight.legal & -sight.legal)
    while legal:
        card = legal & -legal
        legal ^= card
        described = card_features(sight, card)
        if not count or described != previous:
            options[count] = shared
            option = options[count]
            option.card, previous = card, described
            for slot, value in enumerate(described):
                _add_row(weights, option, POSITION_FEATURES + slot, value)
            _forward(weights, option)
            option.value[0] += so_far
            if option.value[0] < options[best].value[0]:
                best = count
            lot = option.value[0] * POINTS_UNIT - SOFTNESS * np.random.gumbel(0.0, 1.0)
            if not count or lot < least:
                pick, least = count, lot
            count += 1
        if card == forced:
            pick, least = count - 1, -1e9
    for head in range(2):
        options[pick].best[head] = options[best].value[head]
    return pick


@fast
def _add_row(weights: Array, choice: Choice, slot: int, value: int) -> None:
    row = choice.rows[slot] = slot * VALUES + value
    for unit in range(FIRST):
        choice.first[unit] += weights[row, unit]


@fast
def _forward(weights: Array, choice: Choice) -> None:
    zero = np.float32(0)
    for unit in range(FIRST):
        choice.first[unit] = max(choice.first[unit], zero)
    for upper in range(SECOND):
        total = zero
        for unit in range(FIRST):
            total += weights[SECOND_ROW + upper, unit] * choice.first[unit]
        choice.second[upper] = max(total, zero)
    for head in range(2):
        total = zero
        for upper in range(SECOND):
            total += weights[COST_ROW + head, upper] * choice.second[upper]
        choice.value[head] = total


@fast
def _learn(weights: Array, slopes: Array, chosen: Array, cost: float, moon: float) -> None:
    """Goes back through one seat's choices. Each learns from the best card of the next."""
    blame = np.empty(FIRST, np.float32)
    for number in range(len(chosen) - 1, -1, -1):
        choice = chosen[number]
        cost_error = np.float32(choice.value[0] - cost)
        moon_error = np.float32(choice.value[1] - moon)
        cost, moon = choice.best[0] - TRACE * cost_error, choice.best[1] - TRACE * moon_error
        blame[:] = 0
        for upper in range(SECOND):
            if choice.second[upper] > 0:
                slopes[COST_ROW, upper] += cost_error * choice.second[upper]
                slopes[COST_ROW + 1, upper] += moon_error * choice.second[upper]
                error = cost_error * weights[COST_ROW, upper]
                error += moon_error * weights[COST_ROW + 1, upper]
                for unit in range(FIRST):
                    slopes[SECOND_ROW + upper, unit] += error * choice.first[unit]
                for unit in range(FIRST):
                    blame[unit] += error * weights[SECOND_ROW + upper, unit]
        for unit in range(FIRST):
            blame[unit] *= np.float32(choice.first[unit] > 0)
        for row in choice.rows:
            for unit in range(FIRST):
                slopes[row, unit] += blame[unit]
