import gc
import io
import re
import sys
from collections import Counter
from statistics import mean, stdev

import pytest
from bs4 import BeautifulSoup

from cardgames import (
    Ask,
    Asked,
    Chose,
    GoFishRules,
    HeartsRules,
    Played,
    random_bot,
    simple_bot,
    tournament,
)
from cardgames.bots import BotError
from cardgames.bots.tournaments import Tally, _Entrant
from cardgames.language import Player, say

QUICK_FISH = GoFishRules(small_deck=True, pairs=True)


def sentence(key, /, language="nb", **values):
    return say(f"bots.tournament.{key}", language, **values)


def first(view):
    return view.legal_moves[0]


def watcher(seen):
    """A Hearts bot that notes its view as the deal's last trick comes."""

    def watch(view):
        if len(view.hand) == 1:
            seen.append(view)
        return view.legal_moves[0]

    return watch


def test_the_better_bot_wins_and_the_last_bot_fills_the_table():
    result = tournament(random_bot, simple_bot, deals=60)
    assert [(row.name, row.seats) for row in result.rows] == [("random_bot", 1), ("simple_bot", 3)]
    heading, best, worst, verdict = repr(result).splitlines()
    assert heading == sentence("hearts.heading", count=60)
    assert best.split()[:4] == [
        "simple_bot",
        "×",
        "3",
        f"{result.rows[1].mean:.1f}".replace(".", ","),
    ]
    assert (worst.split()[0], verdict) == ("random_bot", sentence("best", bot="simple_bot"))


def test_a_seed_gives_one_result():
    results = [tournament(first, random_bot, deals=8, seed=seed) for seed in (1, 1, 2)]
    assert results[0] == results[1] != results[2]


def test_seats_directions_and_neighbours_all_rotate_under_the_house_rules():
    rules, mine, theirs = HeartsRules(passing=("left", "none")), [], []
    tournament(watcher(mine), watcher(theirs), first, random_bot, deals=48, rules=rules)
    meetings = Counter(
        (me.seat, me.direction, (other.seat - me.seat) % 4)
        for me, other in zip(mine, theirs, strict=True)
    )
    assert len(meetings) == 4 * 2 * 3
    assert set(meetings.values()) == {2}
    assert {view.rules for view in mine} == {rules}


def test_the_mean_and_its_standard_error():
    values, tally = [0, 26, 3, 13, 13, 1], Tally()
    for value in values:
        tally = tally.plus(value)
    assert (tally.mean, tally.error) == pytest.approx((mean(values), stdev(values) / 6**0.5))


def test_go_fish_splits_shared_wins_and_ranks_the_highest_first():
    result = tournament(
        [first, simple_bot, random_bot], deals=30, rules=GoFishRules(), language="sv"
    )
    assert sum(row.mean for row in result.rows) == pytest.approx(100)
    assert result.ranking[0].mean == max(row.mean for row in result.rows) > 34
    assert repr(result).startswith(sentence("go_fish.heading", "sv", count=30))


def test_equal_bots_are_told_apart_and_none_is_called_best():
    result = tournament(lambda view: first(view), lambda view: first(view), deals=20)
    assert [row.name for row in result.rows] == ["lambda (1)", "lambda (2)"]
    assert result.verdict == sentence("too_close")


@pytest.mark.parametrize(("rules", "early"), [(QUICK_FISH, 200), (HeartsRules(), 40)])
def test_memory_stays_flat_over_ten_times_the_deals(rules, early, monkeypatch):
    blocks = []

    def weigh(tally, value, plus=Tally.plus):
        if tally.deals + 1 in (early, 10 * early):
            gc.collect()
            blocks.append(sys.getallocatedblocks())
        return plus(tally, value)

    monkeypatch.setattr(Tally, "plus", weigh)
    tournament(first, first, deals=10 * early, rules=rules)
    before, after = blocks
    assert after - before < 100


def test_an_interrupt_keeps_the_deals_so_far():
    def impatient(view):
        if len(seen) == 10:
            raise KeyboardInterrupt
        return watch(view)

    watch = watcher(seen := [])
    result, whole = tournament(impatient, random_bot), tournament(first, random_bot, deals=10)
    assert (result.deals, result.rows[0].mean) == (10, whole.rows[0].mean)
    assert sentence("hearts.stopped", count=10, all=1000) in repr(result)
    with pytest.raises(KeyboardInterrupt):  # nothing to keep
        tournament(impatient, random_bot)


def test_a_terminal_gets_a_bar_that_fills_and_is_wiped_and_a_log_gets_nothing(monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream := io.StringIO())
    tournament(first, first, deals=4, rules=QUICK_FISH)
    assert stream.getvalue() == ""
    stream.isatty = lambda: True
    tournament(first, first, deals=4, rules=QUICK_FISH)
    _, *bars, wipe = stream.getvalue().split("\r")
    assert [bar.count("█") for bar in bars] == [0, 7, 15, 22, 30]
    assert (bars[1].split(" ", 1)[1], wipe) == (sentence("progress", done=1, all=4), "\x1b[K")


def test_the_chart_has_a_bar_and_an_error_bar_to_scale_for_each_bot_and_names_stay_text():
    def bold(view):
        return first(view)

    bold.__name__ = "x<b>y"
    result = tournament(bold, simple_bot, deals=40)
    chart = BeautifulSoup(result._repr_html_(), "html.parser")
    scale = 100 / max(row.mean + 2 * row.error for row in result.rows)
    for row, item in zip(result.ranking, chart.select("[role=listitem]"), strict=True):
        assert item.get_text() == f"{result.label(row)} {result.figure(row)}"
        drawn = [float(x[:-1]) for x in (item.line["x1"], item.rect["width"], item.line["x2"])]
        wanted = [scale * (row.mean + errors * row.error) for errors in (-2, 0, 2)]
        assert drawn == pytest.approx(wanted, abs=0.01)


def test_a_bot_without_an_answer_gets_the_short_message():
    def glemsk(view):
        view.legal_moves[0]

    with pytest.raises(BotError, match=re.escape(say("bots.error.no_return", "sv", bot="glemsk"))):
        tournament(glemsk, random_bot, language="sv")


@pytest.mark.parametrize(
    "fisher",
    [
        lambda view: Ask(1, view.hand[0].rank),
        lambda view: max(view.legal_moves, key=lambda ask: view.hand.count(ask.wanted)),
        lambda view: view.legal_moves[view.sea_size % len(view.legal_moves)],
    ],
)
def test_a_bot_that_asks_is_told_how_to_choose_go_fish(fisher):
    with pytest.raises(BotError, match=re.escape(say("bots.error.made_for_go_fish", bot="lambda"))):
        tournament(fisher, simple_bot)


def test_a_bot_that_looks_at_the_trick_is_told_that_this_is_go_fish():
    with pytest.raises(BotError, match=re.escape(say("bots.error.made_for_hearts", bot="lambda"))):
        tournament(lambda view: view.trick[0], simple_bot, rules=QUICK_FISH)


def test_a_bot_error_comes_with_the_hand_and_the_trick():
    def stumbles(view):
        seen.append(view)
        return None if len(view.trick) == 2 else first(view)

    seen = []
    with pytest.raises(BotError) as caught:
        tournament(stumbles, random_bot)
    _, hand, trick = str(caught.value).splitlines()
    drawn = BeautifulSoup(caught.value.figure._repr_html_(), "html.parser")
    pictures = {picture["alt"] for picture in drawn.select("img")}
    for line, cards in (hand, seen[-1].hand), (trick, seen[-1].trick):
        assert cards == line.partition(":")[2]
        assert {card.name() for card in cards} <= pictures


@pytest.mark.parametrize(("rules", "worst"), [(HeartsRules(), max), (QUICK_FISH, min)])
def test_the_worst_deal_is_the_worst_and_can_be_played_again(rules, worst, monkeypatch):
    def note(entrant, game, table, contest, after=_Entrant.after):
        scores.append(game.scores[table.index(first)])
        return after(entrant, game, table, contest)

    scores = []
    monkeypatch.setattr(_Entrant, "after", note)
    result = tournament(first, simple_bot, deals=20, rules=rules)
    deal = result.worst_deal()
    assert deal is result.worst_deal(first) is result.worst_deal("first")
    assert deal is not result.worst_deal(simple_bot)
    values = {"bot": "first", "player": Player(deal.seat), "count": worst(scores)}
    assert (
        sentence(f"{result.game}.worst", **values)
        in BeautifulSoup(deal._repr_html_(), "html.parser").get_text()
    )
    game = deal.game
    while not (game.is_over or getattr(game, "deal_scores", ())):
        game.play(deal.bots[game.turn](game.view(game.turn)))
    assert game.scores[deal.seat] == worst(scores)
    with pytest.raises(
        ValueError, match=re.escape(sentence("not_entered", bots=["first", "simple_bot"]))
    ):
        result.worst_deal(random_bot)


@pytest.mark.parametrize(("rules", "seats"), [(HeartsRules(), 4), (QUICK_FISH, 3)])
def test_a_whole_club_takes_turns_at_every_seat(rules, seats):
    def member(number):
        def bot(view):
            moves = (event for event in view.history if isinstance(event, Asked | Chose | Played))
            if all(move.seat != view.seat for move in moves):
                sat[number, view.seat] += 1
            return first(view)

        return bot

    sat = Counter()
    result = tournament([member(n) for n in range(9)], deals=18, rules=rules)
    assert (len(result.rows), result.deals) == (9, 18)
    assert set(sat) == {(number, seat) for number in range(9) for seat in range(seats)}
    assert max(sat.values()) == 2


@pytest.mark.parametrize(
    ("bots", "options", "cause"),
    [
        ([first], {}, re.escape(sentence("wrong_count"))),
        ([first], {"rules": GoFishRules()}, re.escape(sentence("wrong_count"))),
        ([first] * 9, {"deals": 8}, "deals .* 9"),
        ([first, "random_bot"], {}, say("bots.error.name_in_quotes", value="random_bot")),
        ([first, None], {}, say("bots.error.not_a_function", value="None")),
        ([first, first, 500], {}, sentence("deals_unnamed", count=500)),
        ([first, first, GoFishRules()], {}, sentence("rules_unnamed")),
        ([first, first], {"deals": 0}, "deals"),
        ([first, first], {"deals": "1000"}, "deals"),
        ([first, first], {"seed": 1.5}, "seed"),
        ([first, first], {"rules": GoFishRules}, r"GoFishRules\(\)"),
    ],
)
def test_bad_arguments_name_their_cause(bots, options, cause):
    with pytest.raises(ValueError, match=cause):
        tournament(*bots, **options)
