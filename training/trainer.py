"""The schedule of a training run, its optimiser, and its files."""

import zlib
from mmap import mmap
from pathlib import Path

import numpy as np

from cardgames.bots.hearts.network import (
    COST_ROW,
    FIRST,
    FIRST_STEP,
    LATER_STEP,
    ROWS,
    SECOND,
    SECOND_ROW,
)
from training.learning import Array, fast, play_deals

BATCH = 128
RATE, DECAY = 7e-4, 0.03
WARM_UP_BATCHES = 6000
# The last shares of a run: the rate falls to nothing, and play is with the rounded weights.
COOLING, ROUNDING = 0.6, 0.15
STEPS = np.where(np.arange(ROWS) < SECOND_ROW, FIRST_STEP, LATER_STEP).astype(np.float32)


class Trainer:
    """The same seed and number of deals give the same weights, on one kind of processor."""

    def __init__(self, seed: int, deals: int) -> None:
        self.seed, self.batches, self.done = seed, deals // BATCH, 0
        # The exact weights, those that play, their slopes, and Adam's two running means.
        # Mapped memory is aligned for vector instructions, which saves a tenth of the time.
        self.state = np.ndarray((5, ROWS, FIRST), np.float32, mmap(-1, 5 * ROWS * FIRST * 4))
        spread = np.where(np.arange(ROWS) < SECOND_ROW, 0.04, 0.12)[:, None]
        self.state[:2] = np.random.default_rng(seed).normal(0, spread, (ROWS, FIRST))
        self.state[:2, COST_ROW:, SECOND:] = 0
        self.is_used = np.zeros(ROWS, np.bool_)

    def train(self, batches: int) -> list[float]:
        """Trains on, but not past the end. Returns each batch's cost among scripted players."""
        costs = []
        for _ in range(min(batches, self.batches - self.done)):
            self.done += 1
            seed, is_early = (self.seed << 24) + self.done, self.done < WARM_UP_BATCHES
            costs.append(play_deals(self.state[1], self.state[2], BATCH, seed, is_early))
            left = 1 - self.done / self.batches
            rate = RATE * min(1.0, left / COOLING, self.done / 200)
            _adam(self.state, self.is_used, STEPS, rate, left < ROUNDING)
        return costs

    def weights_file(self) -> bytes:
        table = np.rint(self.state[0] / STEPS[:, None]) * self.is_used[:, None]
        packer = zlib.compressobj(9, strategy=zlib.Z_RLE)
        return packer.compress(table.astype(np.int8).tobytes()) + packer.flush()

    def save(self, path: Path) -> None:
        np.savez(draft := path.with_suffix(".new.npz"), self.state, self.is_used, self.done)
        draft.replace(path)

    def load(self, path: Path) -> None:
        with np.load(path) as saved:
            self.state[:], self.is_used, done = saved.values()
        self.done = int(done)


@fast
def _adam(state: Array, is_used: Array, steps: Array, rate: float, rounds: bool) -> None:
    """Takes one step of Adam with weight decay, and clears the slopes."""
    single, slopes = np.float32, state[2]
    pace, kept = single(rate), single(1 - rate * DECAY)
    for row in range(ROWS):
        if not is_used[row]:
            is_used[row] = np.count_nonzero(slopes[row]) > 0
        if is_used[row]:
            exact, playing, mean, square = (
                state[0, row],
                state[1, row],
                state[3, row],
                state[4, row],
            )
            slope, step, most = slopes[row], steps[row], single(127) * steps[row]
            for unit in range(FIRST):
                mean[unit] += single(0.1) * (slope[unit] - mean[unit])
                square[unit] += single(0.005) * (slope[unit] * slope[unit] - square[unit])
            for unit in range(FIRST):
                moved = exact[unit] * kept - pace * mean[unit] / (
                    np.sqrt(square[unit]) + single(0.05)
                )
                exact[unit] = min(max(moved, -most), most)
            for unit in range(FIRST):
                playing[unit] = np.rint(exact[unit] / step) * step if rounds else exact[unit]
                slope[unit] = 0
