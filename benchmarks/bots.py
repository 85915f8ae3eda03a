"""Measures the bots' strength and speed, and the coach: `python -m benchmarks.bots`."""

import argparse
import os
import platform
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import islice
from random import Random
from statistics import fmean, median, stdev
from time import process_time
from typing import Any, NamedTuple

from benchmarks import open_spiel_peer as peer
from benchmarks.released import search_bot, search_review
from benchmarks.sparring import ducker, voider
from cardgames import (
    Card,
    GoFish,
    Hearts,
    HeartsRules,
    clever_bot,
    hint,
    random_bot,
    simple_bot,
    tournament,
)
from cardgames.bots import Bot, review
from cardgames.bots.hearts.coach import Appraisal
from cardgames.bots.hearts.examples import MOST_DEALS, imagined_hands, played_out
from cardgames.bots.hearts.memory import HeartsMemory
from cardgames.rules.hearts import HeartsView
from cardgames.rules.tricks import ALL_POINTS, SEATS

# The numbers of the deals to play, given how many a measure usually takes.
Deals = Callable[[int], range]
# A bot, its three opponents and the deals to play. None is ISMCTS, made anew for each deal.
Tables = Sequence[tuple[Bot, Bot | None, int]]
PLAY_OUTS = 150


class SeatResult(NamedTuple):
    points: int
    gap: float
    moon: bool
    seconds: float  # a move
    took_queen: bool  # though it could surely duck, and not to make or to stop a moon
    allowed_moon: bool  # though it could surely take a point when the shooter had 13 or more
    tried_moon: bool  # a hint said so


def hinted(view: HeartsView) -> Any:
    return hint(view).move


def play_deal(game: Hearts, bots: Sequence[Bot]) -> list[SeatResult]:
    times: list[list[float]] = [[] for _ in SEATS]
    seen: list[set[str]] = [set() for _ in SEATS]
    while game.turn is not None and not game.deal_scores:
        view, bot, start = game.view(game.turn), bots[game.turn], process_time()
        card = bot(view)
        if not (view.is_passing and bot.__name__ == "ismcts"):
            times[view.seat].append(process_time() - start)
        if bot in (clever_bot, search_bot, hinted):
            seen[view.seat] |= _blunders(HeartsMemory(view), card)
        if bot is hinted and Appraisal(view).reason.key.startswith("hearts.moon"):
            seen[view.seat].add("tried")
        game.play(card)
    scores = game.deal_scores[0]
    is_moon = sum(scores) > ALL_POINTS
    shooter = scores.index(0) if is_moon else None
    return [
        SeatResult(
            scores[seat],
            (4 * scores[seat] - sum(scores)) / 3,
            seat == shooter,
            fmean(times[seat]),
            "queen" in seen[seat] and seat != shooter,
            "moon" in seen[seat] and is_moon,
            "tried" in seen[seat],
        )
        for seat in SEATS
    ]


def _blunders(memory: HeartsMemory, card: Card) -> set[str]:
    def sure_points(card: Card) -> int:
        return (memory.points + card.points) * memory.surely_takes(card)

    legal = memory.view.legal_moves
    can_duck = not all(map(memory.may_take, legal))
    found = {
        "queen": sure_points(card) >= 13 and can_duck and not memory.threatens(1),
        "moon": memory.threatens(13) and any(map(sure_points, legal)) and not sure_points(card),
    }
    return {name for name in found if found[name]}


def new_deal(number: int, rules: HeartsRules = HeartsRules()) -> Hearts:  # noqa: B008 (frozen)
    """Each 16 deals go through every seat and pass direction."""
    return Hearts(rules, seed=number, deal_number=number // 4 % 4 + 1)


def against_three(bot: Bot, opponent: Bot | None, number: int) -> list[SeatResult]:
    """Returns the bot's result first. Without an `opponent`, it is ISMCTS."""
    game, seat = new_deal(number, HeartsRules() if opponent else peer.RULES), number % 4
    bots = [opponent or peer.ismcts_at(game)] * 4
    bots[seat] = bot
    results = play_deal(game, bots)
    return results[seat:] + results[:seat]


def mirrored(number: int) -> tuple[list[SeatResult], list[SeatResult]]:
    """Plays a deal twice, so that `clever_bot` and the search each have all four hands."""
    ours: list[SeatResult] = []
    theirs: list[SeatResult] = []
    pair = {0, 1 + number % 3}
    for seats in pair, {*SEATS} - pair:
        bots = [clever_bot if seat in seats else search_bot for seat in SEATS]
        for seat, result in enumerate(play_deal(new_deal(number), bots)):
            (ours if seat in seats else theirs).append(result)
    return ours, theirs


def careless_deal(number: int) -> Hearts:
    """Seat 0 plays every other card at random, among three `simple_bot`."""
    game, dice = new_deal(number), Random(number)
    play_deal(game, [lambda v: dice.choice([random_bot, simple_bot])(v), *[simple_bot] * 3])
    return game


def corrections_played_out(number: int) -> list[float]:
    """Returns the gap that each correction gains, in the same imagined deals for both cards."""

    def gap(view: HeartsView, hands: list[list[Card]], card: Card) -> float:
        scores = played_out(view, hands, card).deal_scores[0]
        return (4 * scores[0] - sum(scores)) / 3

    gains = []
    for moment in review(careless_deal(number), 0).moments:
        assert isinstance(moment.position, Hearts)
        view, cards = moment.position.view(0), (moment.played, moment.better.move)
        # The first deals are those that the coach looked through for its example.
        deals = islice(imagined_hands(HeartsMemory(view)), MOST_DEALS, MOST_DEALS + PLAY_OUTS)
        gains.append(fmean(gap(view, d, cards[0]) - gap(view, d, cards[1]) for d in deals))
    return gains


def go_fish_game(players: int, number: int) -> float:
    """The measured bot's share of the win."""
    game, seat = GoFish(players, seed=number), number % players
    while game.turn is not None:
        game.play((clever_bot if game.turn == seat else random_bot)(game.view(game.turn)))
    return (seat in game.winners) / len(game.winners)


def random_public_deals(count: int) -> None:
    random, rules = Random(0).random, HeartsRules(1, queen_leads_freely=True, queen_opens="played")
    for number in range(count):
        game = Hearts(rules, seed=number, deal_number=number % 4 + 1)
        while legal := game.legal_moves:
            game.play(legal[int(random() * len(legal))])


def seconds(call: Callable[..., object], *arguments: object, **named: object) -> float:
    start = process_time()
    call(*arguments, **named)
    return process_time() - start


def with_error(values: Sequence[float], digits: int = 2) -> str:
    return f"{fmean(values):.{digits}f} ± {stdev(values) / len(values) ** 0.5:.{digits}f}"


def summary(results: Sequence[SeatResult]) -> str:
    queens, allowed = (sum(r.took_queen for r in results), sum(r.allowed_moon for r in results))
    tries = [each.moon for each in results if each.tried_moon]
    return (
        f"{len(results)} hands, {with_error([each.points for each in results])} points, "
        f"gap {with_error([each.gap for each in results])}, "
        f"moon in {fmean(each.moon for each in results):.1%}, "
        f"{queens} avoidable queens, {allowed} sure moons allowed, "
        f"{1000 * fmean(each.seconds for each in results):.2f} ms a move"
    ) + (f", moon advised in {len(tries)} and made in {sum(tries)}" if tries else "")


def report_speed(_: Executor, deals: Deals) -> None:
    rounds = [
        (seconds(peer.random_deals, 500), seconds(random_public_deals, 500)) for _ in range(9)
    ]
    ratio, rate = with_error([a / b for a, b in rounds]), 500 / median(a for a, _ in rounds)
    print(f"Random deals a second: {ratio} times OpenSpiel's {rate:.0f}")
    games = [careless_deal(number) for number in deals(16)]
    for bot in clever_bot, search_bot:
        bot(games[0].view(0))  # loads it
    times = {
        "A deal of a tournament": [
            seconds(tournament, lambda view: min(view.legal_moves), bot, deals=len(games))
            for bot in (clever_bot, search_bot)
        ],
        "A review": [sum(seconds(f, g, 0, "nb") for g in games) for f in (review, search_review)],
    }
    for name, (now, before) in times.items():
        print(f"{name}: {now / len(games):.3f} s, {now / before:.4f} times the search's")


def report_go_fish(pool: Executor, deals: Deals) -> None:
    for players in 2, 3, 4:
        won = pool.map(partial(go_fish_game, players), deals(3000), chunksize=50)
        wins = with_error([100 * part for part in won], 1)
        print(f"Go Fish, clever_bot against random, {players} players: wins {wins}%")


def report_tables(tables: Tables, pool: Executor, deals: Deals) -> None:
    for bot, opponent, usual in tables:
        results = list(pool.map(partial(against_three, bot, opponent), deals(usual), chunksize=8))
        theirs = 1000 * fmean(each.seconds for _, *others in results for each in others)
        print(
            f"{bot.__name__} against three {opponent.__name__ if opponent else 'ISMCTS'}:",
            f"{summary([own for own, *_ in results])} against {theirs:.2f}",
        )


def report_duel(pool: Executor, deals: Deals) -> None:
    pairs = list(pool.map(mirrored, deals(240)))
    gaps = [fmean(r.points for r in ours) - fmean(r.points for r in other) for ours, other in pairs]
    print(f"clever_bot less the search, {len(pairs)} mirrored deals: {with_error(gaps)} points")
    for side, name in enumerate(("clever_bot", "the search")):
        print(f"  {name}: {summary([each for pair in pairs for each in pair[side]])}")


def report_corrections(pool: Executor, deals: Deals) -> None:
    gains = [gain for found in pool.map(corrections_played_out, deals(320)) for gain in found]
    held = sum(gain > 0 for gain in gains)
    print(f"Corrections: {held} of {len(gains)} hold, and gain {with_error(gains)} in gap")


RULE_BOTS = simple_bot, ducker, voider
MEASURES: dict[str, Callable[[Executor, Deals], None]] = {
    "speed": report_speed,
    "go-fish": report_go_fish,
    "hearts": partial(
        report_tables, [(simple_bot, random_bot, 2000), *((clever_bot, b, 2000) for b in RULE_BOTS)]
    ),
    "ismcts": partial(report_tables, [(clever_bot, None, 640)]),
    "search": report_duel,
    "hints": partial(report_tables, [(hinted, b, 2000) for b in (simple_bot, voider, clever_bot)]),
    "corrections": report_corrections,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    amount = parser.add_mutually_exclusive_group()
    amount.add_argument("--quick", action="store_true", help="play a twentieth of the deals")
    amount.add_argument("--deals", type=int, help="play this many deals for each figure")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first deal")
    parser.add_argument("--processes", type=int, default=2)
    options = parser.parse_args()
    if options.deals is not None and options.deals < 2:
        parser.error("a standard error needs at least 2 deals")

    def deals(usual: int) -> range:
        count = options.deals or max(2, usual // (20 if options.quick else 1))
        return range(options.first, options.first + count)

    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with ProcessPoolExecutor(options.processes) as pool:
        for name in options.only:
            MEASURES[name](pool, deals)


if __name__ == "__main__":
    main()
