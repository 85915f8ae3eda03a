"""How often each animal is beaten, by a child who only plays legally and by one who has learnt."""

from argparse import ArgumentParser
from itertools import pairwise
from statistics import mean, stdev
from typing import Any

from cardgames.bots import Bot, random_bot, simple_bot
from cardgames.bots.animals import CHILD_SEAT, LADDERS, Animal

CHILDREN = (random_bot, simple_bot)


def wins(child: Bot, animal: Animal, seed: int) -> bool:
    game: Any = animal.deal(seed)
    while not (winners := animal.winners(game)):
        bot = child if game.turn == CHILD_SEAT else animal.bot_at(game.turn)
        game.play(bot(game.view(game.turn)))
    return CHILD_SEAT in winners


def percent(samples: list[float]) -> str:
    """Formats the mean with its 95% margin."""
    return f"{100 * mean(samples):5.1f} ± {196 * stdev(samples) / len(samples) ** 0.5:3.1f}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1000, help="for each child and animal")
    seeds = range(parser.parse_args().steps)
    for game, ladder in LADDERS.items():
        print(f"{game}: steps won, in percent, by", " and ".join(c.__name__ for c in CHILDREN))
        both = {}
        for animal in ladder:
            won = [[float(wins(child, animal, seed)) for seed in seeds] for child in CHILDREN]
            both[animal] = [*map(mean, zip(*won, strict=True))]
            print(f"  {animal.name:8}", *map(percent, won), sep="   ", flush=True)
        for easier, harder in pairwise(ladder):
            drops = [a - b for a, b in zip(both[easier], both[harder], strict=True)]
            print(f"  {easier.name} to {harder.name}, the two together: {percent(drops)} fewer")


if __name__ == "__main__":
    main()
