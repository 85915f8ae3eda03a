"""The time to deal a practice task against a move of the search that clever_bot was."""

from random import Random
from statistics import mean
from time import process_time

from benchmarks.released import search_bot
from cardgames import Hearts
from cardgames.tasks.dealing import Dealer, Deck
from cardgames.tasks.topics import TOPICS

TASKS, DEALS = 150, 3


def move_time() -> float:
    times = []
    search_bot(Hearts().view(0))  # loads it
    for seed in range(DEALS):
        game = Hearts(seed=seed)
        while game.turn is not None and not game.deal_scores:
            view, start = game.view(game.turn), process_time()
            game.play(search_bot(view))
            times.append(process_time() - start)
    return mean(times)


def task_time(dealer: Dealer) -> float:
    seeds, start = Random(0).sample(range(10**9), TASKS), process_time()
    for seed in seeds:
        dealer(Deck(seed, seed % 3))
    return (process_time() - start) / TASKS


def main() -> None:
    move = move_time()
    times = {each.__name__: task_time(each) for topic in TOPICS.values() for each in topic.dealers}
    print(f"A move of the search: {1000 * move:.0f} ms. Dealing a task, as a share of that:")
    print(f"  mean of all kinds  {mean(times.values()) / move:.3f}")
    for name in sorted(times, key=times.__getitem__, reverse=True)[:3]:
        print(f"  {name:18} {times[name] / move:.3f} (at most 1)")


if __name__ == "__main__":
    main()
