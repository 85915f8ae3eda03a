"""Trains the network of `clever_bot` at Hearts, and writes its weights: `make train`."""

import argparse
from pathlib import Path
from time import process_time

from cardgames.bots.hearts.network import WEIGHTS
from training.trainer import BATCH, Trainer

SEED, DEALS = 1, 14_080_000
BATCHES_A_REPORT = 2000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=DEALS)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--checkpoint", type=Path, help="an .npz file to save to and resume from")
    options = parser.parse_args()
    trainer = Trainer(options.seed, options.deals)
    if options.checkpoint and options.checkpoint.exists():
        trainer.load(options.checkpoint)
    while costs := trainer.train(BATCHES_A_REPORT):
        gap = sum(costs) / len(costs)
        print(f"{trainer.done * BATCH} deals, {process_time():.0f} s: gap {gap:.2f}", flush=True)
        if options.checkpoint:
            trainer.save(options.checkpoint)
    print(f"{options.output}: {options.output.write_bytes(trainer.weights_file())} bytes")


if __name__ == "__main__":
    main()
