"""The time to deal a practice task, against the coach's review of one deal of Hearts.

A child waits for both, but gets a new task far more often, so no kind may take longer.
"""

from random import Random
from statistics import mean, quantiles
from time import process_time

from cardgames import Hearts, random_bot
from cardgames.bots import review
from cardgames.tasks.dealing import Dealer, Deck
from cardgames.tasks.topics import PRACTICE_TOPICS

TASKS, DEALS = 150, 20


def review_time(seed: int) -> float:
    game = Hearts(seed=seed)
    while game.turn is not None and not game.deal_scores:
        game.play(random_bot(game.view(game.turn)))
    start = process_time()
    review(game, 0)
    return process_time() - start


def task_time(dealer: Dealer, seed: int) -> float:
    start = process_time()
    dealer(Deck(seed, seed % 3))
    return process_time() - start


def main() -> None:
    review_time(DEALS)  # reads the weights
    yardstick = mean(map(review_time, range(DEALS)))
    seeds = Random(0).sample(range(10**9), TASKS)
    dealers = {dealer for topic in PRACTICE_TOPICS.values() for dealer in topic.dealers}
    times = {each.__name__: [task_time(each, s) / yardstick for s in seeds] for each in dealers}
    print(f"A review: {1000 * yardstick:.0f} ms. Dealing a task, as a share of that:")
    for name in sorted(times, key=lambda name: -mean(times[name]))[:3]:
        slow = quantiles(times[name], n=20)[-1]
        print(f"  {name:15} mean {mean(times[name]):.3f} (at most 1), 95th percentile {slow:.3f}")


if __name__ == "__main__":
    main()
