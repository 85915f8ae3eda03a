"""Plays bots against each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from random import Random
from typing import Any, NamedTuple

from cardgames.bots.asking import Bot, ask_bot, bot_name, check_bot
from cardgames.language import PlainError, resolve, say, speaking
from cardgames.rules.game import whole_number
from cardgames.rules.go_fish import GoFish, GoFishRules
from cardgames.rules.hearts import Hearts
from cardgames.rules.tricks import HeartsRules

FEWEST_DEALS = 2  # for a standard error


class Tally(NamedTuple):
    """Sums in place of a list, so that memory does not grow with the deals."""

    deals: int = 0
    total: float = 0
    squares: float = 0

    def plus(self, value: float) -> "Tally":
        return Tally(self.deals + 1, self.total + value, self.squares + value * value)

    @property
    def mean(self) -> float:
        return self.total / self.deals

    @property
    def error(self) -> float:
        variance = max(self.squares - self.total * self.mean, 0) / (self.deals - 1)
        return float((variance / self.deals) ** 0.5)


class Standing(NamedTuple):
    """One bot's result, averaged over its `seats`, with its standard error.

    `mean` is points a deal in Hearts. In Go Fish it is the percentage of games won, where a
    shared win is split evenly.
    """

    name: str
    seats: int
    mean: float
    error: float

    @property
    def margin(self) -> float:
        """Half the error bar. The true mean is within it about 19 times in 20."""
        return 2 * self.error


@dataclass(frozen=True, repr=False)
class Standings:
    """A row for each bot, in the order given. `deals` is less than `planned` after an interrupt."""

    rows: tuple[Standing, ...]
    game: str
    deals: int
    planned: int
    language: str

    @property
    def ranking(self) -> list[Standing]:
        return sorted(self.rows, key=lambda row: row.mean, reverse=self.game == "go_fish")

    @property
    def heading(self) -> str:
        return self.say(f"{self.game}.heading", count=self.deals)

    @property
    def verdict(self) -> str:
        """Who was best, if the error bars allow saying so."""
        sentences = []
        if self.deals < self.planned:
            sentences.append(self.say(f"{self.game}.stopped", count=self.deals, all=self.planned))
        first, *others = self.ranking
        if all(abs(first.mean - row.mean) > first.margin + row.margin for row in others):
            sentences += [self.say("best", bot=first.name)] if others else []
        else:
            sentences.append(self.say("too_close"))
        return " ".join(sentences)

    def label(self, row: Standing) -> str:
        return row.name if row.seats == 1 else f"{row.name} × {row.seats}"

    def figure(self, row: Standing) -> str:
        unit = " %" if self.game == "go_fish" else ""
        return f"{row.mean:.1f} ± {row.margin:.1f}{unit}".replace(".", ",")

    def say(self, key: str, /, **values: object) -> str:
        return say(f"bots.tournament.{key}", self.language, **values)

    def __repr__(self) -> str:
        width = max(len(self.label(row)) for row in self.rows)
        lines = [f"  {self.label(row):{width}}  {self.figure(row):>12}" for row in self.ranking]
        return "\n".join([self.heading, *lines, self.verdict]).rstrip()

    def _repr_html_(self) -> str:
        from cardgames.display.chart import chart_html

        return chart_html(self)


def tournament(
    *bots: Bot,
    deals: int = 1000,
    rules: HeartsRules | GoFishRules = HeartsRules(),  # noqa: B008 (frozen)
    seed: int = 0,
    language: str | None = None,
) -> Standings:
    """Play single deals of Hearts, or whole games of Go Fish if `rules` is a `GoFishRules`.

    Each bot gets a seat; in Hearts the last one also takes the seats that are left. Seats and
    pass directions rotate. An interrupt ends the tournament and returns the results so far.
    """
    from cardgames.display.chart import progress_bar

    language = resolve(language)
    with speaking(language):
        seated = _seated(bots, rules)
        whole_number("deals", deals, FEWEST_DEALS)
        dice = Random(whole_number("seed", seed, 0)).random
    entrants = [bot for place, bot in enumerate(seated) if bot not in seated[:place]]
    tallies = [Tally()] * len(entrants)
    try:
        with progress_bar(deals, language) as advance:
            for number in range(deals):
                table, scores = _play(seated, rules, number, int(dice() * 2**53), language)
                # One assignment, so that an interrupt cannot leave a deal half counted.
                tallies = [
                    tally.plus(_mean_of(bot, table, scores))
                    for bot, tally in zip(entrants, tallies, strict=True)
                ]
                advance(number + 1)
    except KeyboardInterrupt:
        if tallies[0].deals < FEWEST_DEALS:
            raise
    rows = tuple(
        Standing(name, seated.count(bot), tally.mean, tally.error)
        for name, bot, tally in zip(_names(entrants), entrants, tallies, strict=True)
    )
    game = "hearts" if isinstance(rules, HeartsRules) else "go_fish"
    return Standings(rows, game, tallies[0].deals, deals, language)


def _seated(bots: Sequence[Any], rules: object) -> list[Bot]:
    if len(bots) == 1 and isinstance(bots[0], list | tuple):
        bots = bots[0]
    for bot in bots:
        check_bot(bot)
    if isinstance(rules, GoFishRules):
        GoFish(len(bots), rules)  # refuses a table of the wrong size
        return list(bots)
    if not isinstance(rules, HeartsRules):
        raise PlainError(say("bots.tournament.wrong_rules"))
    if not 2 <= len(bots) <= Hearts.players:
        raise PlainError(say("bots.tournament.wrong_count"))
    return [*bots, *[bots[-1]] * (Hearts.players - len(bots))]


def _play(
    bots: list[Bot], rules: HeartsRules | GoFishRules, number: int, seed: int, language: str
) -> tuple[list[Bot], Sequence[float]]:
    """Who sat where in one deal, and what each seat scored.

    Each bot tries every seat before the pass direction changes, and every direction before it
    gets new neighbours.
    """
    directions = len(rules.passing) if isinstance(rules, HeartsRules) else 1
    laps, shift = divmod(number, len(bots))
    cycles, direction = divmod(laps, directions)
    orders = list(permutations(bots[1:]))
    table = [bots[0], *orders[cycles % len(orders)]]
    table = table[-shift:] + table[:-shift]
    if isinstance(rules, HeartsRules):
        hearts = Hearts(rules, seed=seed, deal_number=direction + 1)
        while not hearts.deal_scores:
            _move(hearts, table, language)
        return table, hearts.deal_scores[0]
    fish = GoFish(len(bots), rules, seed=seed)
    while not fish.is_over:
        _move(fish, table, language)
    return table, [100 * (seat in fish.winners) / len(fish.winners) for seat in range(len(bots))]


def _move(game: Hearts | GoFish, table: list[Bot], language: str) -> None:
    assert game.turn is not None
    game.play(ask_bot(table[game.turn], game.view(game.turn), language))


def _mean_of(bot: Bot, table: list[Bot], scores: Sequence[float]) -> float:
    own = [score for sitter, score in zip(table, scores, strict=True) if sitter == bot]
    return sum(own) / len(own)


def _names(bots: list[Bot]) -> list[str]:
    """Different bots of one name are numbered."""
    names = [bot_name(bot) for bot in bots]
    return [
        f"{name} ({names[: place + 1].count(name)})" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]
