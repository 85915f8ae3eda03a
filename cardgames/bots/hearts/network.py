"""The value network of Hearts, in integers, so that every machine gets the same values.

Each feature picks a row of weights. The rows are summed into 128 units, which feed 32, which
give a card's two values. The weights are one table of signed bytes, made by `make train`.
"""

import zlib
from collections.abc import Callable, Iterable
from functools import cache
from itertools import compress
from operator import mul
from pathlib import Path
from struct import unpack
from typing import NamedTuple

from cardgames.bots.hearts.features import (
    CARD_FEATURES,
    POSITION_FEATURES,
    VALUES,
    Sight,
    card_features,
    position_features,
)
from cardgames.bots.masks import bits, highest
from cardgames.cards import Card

WEIGHTS = Path(__file__).with_name("weights.bin")
read_weights: Callable[[], bytes] = WEIGHTS.read_bytes  # a host without the file replaces this
FIRST, SECOND = 128, 32
# The table has a row for each value of each feature, for each second unit, and for each output.
SECOND_ROW = (POSITION_FEATURES + CARD_FEATURES) * VALUES
COST_ROW = SECOND_ROW + SECOND
ROWS = COST_ROW + 2
# What a weight of 1 stands for, in the first layer and in the two others.
FIRST_STEP, LATER_STEP = 1 / 32, 1 / 64
POINTS_UNIT = 10
_OUTPUT_STEP = FIRST_STEP * LATER_STEP**2


class Value(NamedTuple):
    """What to expect of a card.

    `cost` is the points still to come for the seat, less the mean of the other three.
    `moon` is about the chance that the seat takes all 26.
    """

    cost: float
    moon: float


class Network:
    """Packs each row of weights into one large `int`, so that one addition serves all units."""

    def __init__(self, compressed: bytes) -> None:
        table = memoryview(zlib.decompress(compressed)).cast("b")
        self._row = cache(lambda row: _packed(table[row * FIRST : (row + 1) * FIRST]))
        second = table[SECOND_ROW * FIRST : COST_ROW * FIRST]
        self._second = [_packed(second[unit::FIRST]) for unit in range(FIRST)]
        self._cost, self._moon = (list(table[row * FIRST :][:SECOND]) for row in (-2, -1))

    def values(self, sight: Sight) -> dict[Card, Value]:
        """Values each legal card, the best first."""
        position, values = self._sum(position_features(sight), 0), {}
        for card in bits(sight.legal):
            total = position + self._sum(card_features(sight, card), POSITION_FEATURES)
            first = _rectified(total, FIRST)
            active = map(mul, filter(None, first), compress(self._second, first))
            second = _rectified(sum(active), SECOND)
            cost = sum(map(mul, second, self._cost)) * _OUTPUT_STEP * POINTS_UNIT
            values[highest(card)] = Value(cost, sum(map(mul, second, self._moon)) * _OUTPUT_STEP)
        return dict(sorted(values.items(), key=lambda item: item[1].cost))

    def _sum(self, features: Iterable[int], first_slot: int) -> int:
        return sum([self._row(slot * VALUES + v) for slot, v in enumerate(features, first_slot)])


@cache
def trained_network() -> Network:
    return Network(read_weights())


def _packed(weights: Iterable[int]) -> int:
    return sum([weight << 32 * unit for unit, weight in enumerate(weights)])


_SIGN_BITS = {units: _packed([1 << 31] * units) for units in (FIRST, SECOND)}


def _rectified(packed: int, units: int) -> tuple[int, ...]:
    """Unpacks the units, with 0 for each that is negative."""
    packed += _SIGN_BITS[units]
    signs = packed & _SIGN_BITS[units]  # set for each unit that was not negative
    return unpack(f"<{units}I", (packed & signs - (signs >> 31)).to_bytes(4 * units, "little"))
