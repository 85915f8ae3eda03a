"""The practice topic in which the coach judges a card."""

import json
from functools import cache
from random import Random

import pytest

from cardgames import Card, Hearts, hint, licence, practice
from cardgames.bots.hearts import network
from cardgames.bots.hearts.coach import AS_GOOD, PLAIN_MISTAKE, Appraisal, correction
from cardgames.language import say
from cardgames.scenes.nodes import nodes, taps
from cardgames.tasks.dealing import Deck, best_card
from cardgames.tasks.practice import MIXES
from cardgames.tasks.task import Mistake
from cardgames_site.worker.weights import fetch_with
from tests.cardgames.tasks.children import PEN, sit_through
from tests.cardgames.tasks.solving import marked, solve_task

SEEDS = range(18)


@cache
def dealt(seed):
    task = best_card(Deck(seed, level=seed % 3))
    game = Hearts(hands=task.hands, deal_number=4)
    for card in task.played:
        game.play(card)
    return task, game


def best_card_frames(language="nb", seeds=range(6)):
    """Each position, the answers to two of its cards, and the answer to a right one."""
    for seed in seeds:
        series = practice("best-card", seed=seed, language=language)
        series.skill["best-card"] = seed % 6
        series.begin(0)
        yield series.scene()
        for tap in taps(series.scene() | {"top": []})[:2]:
            yield series.tap(tap)["frames"][-1]
        if not series.progress:
            solve_task(series)
            yield series.scene()


@pytest.mark.parametrize("seed", SEEDS)
def test_every_card_as_good_as_the_hint_is_accepted_and_the_rest_get_the_reviews_words(seed):
    task, game = dealt(seed)
    coach = Appraisal(game.view(0))
    outcomes = {tap.card: task.answer((), tap, PEN) for tap in task.taps(())}
    poor = [card for card, outcome in outcomes.items() if isinstance(outcome, Mistake)]
    assert [*outcomes] == [*game.legal_moves] and 2 * len(poor) >= len(outcomes)
    assert hint(game.view(0)).move not in poor
    for card, outcome in outcomes.items():
        said = task.sentence(outcome, PEN)
        if card in poor:
            moment = correction(game, card, "nb")
            assert coach.loss(card) >= PLAIN_MISTAKE
            assert moment.warning in said and moment.better.reason in said
        else:
            assert coach.loss(card) <= AS_GOOD and coach.reason_for(card).sentence("nb") in said


@pytest.mark.parametrize("seed", SEEDS)
def test_the_table_shows_all_that_the_coach_knows_and_no_hidden_card(seed):
    task, game = dealt(seed)
    view, board = game.view(0), task.board((), PEN)
    assert not view.passed and not any(view.scores)
    assert {Card(n["code"]) for n in nodes(board) if "code" in n} == {*view.hand, *task.played}
    assert marked({"board": board}, "dim") == {c.code for c in {*view.hand} - {*view.legal_moves}}
    badges = {n["key"]: " ".join(n.get("badges", ())) for n in nodes(board) if n["type"] == "seat"}
    for seat, count in enumerate(view.taken):
        assert not count or say("lessons.points", count=count) in badges[f"seat-{seat}"]
    for trick in view.tricks:
        for place, card in enumerate(trick.cards):
            seat, led = (trick.leader + place) % 4, trick.cards[0].suit
            assert not seat or card.suit is led or led.word("nb") in badges[f"seat-{seat}"]
    for seat in (1, 2, 3):
        assert not any(card.suit.word("nb") in badges[f"seat-{seat}"] for card in game.hands[seat])


@pytest.fixture
def read_weights_with(monkeypatch):
    def replace(read):
        monkeypatch.setattr(network, "read_weights", read)
        network.trained_network.cache_clear()

    yield replace
    network.trained_network.cache_clear()


def test_no_other_topic_and_no_licence_reads_the_weights(read_weights_with):
    read_weights_with(lambda: pytest.fail("The weights were read."))
    assert "topic:best-card" in taps(practice().scene())
    for game in MIXES:
        for series in (practice(game, seed=1), licence(game, seed=1)):
            sit_through(series, Random(0))
            assert series.is_finished


def test_without_the_weights_it_says_so_and_loses_nothing(read_weights_with):
    series = practice("best-card", seed=1)
    solve_task(series)
    stored = series.tap("next")["store"]
    read_weights_with(network.read_weights)
    fetch_with(lambda: None)
    reply = (again := practice()).resume(stored)
    assert reply["store"] == stored and "set_aside" not in reply
    for scene in (again.scene(), again.tap("topic:best-card")["frames"][-1]):
        assert (scene["name"], scene["say"]) == ("topics", say("coach.wrong.no_network"))
    read_weights_with(network.WEIGHTS.read_bytes)
    assert again.tap("topic:best-card")["frames"][-1]["topic"] == "best-card"
    assert again.skill == {"best-card": 1}


def test_a_stored_task_opens_when_another_coach_would_not_have_dealt_it(monkeypatch):
    series = practice("best-card", seed=2)
    solve_task(series)
    series.tap("next")
    solve_task(series)
    stored, old = series.stored(), series.task
    assert practice().resume(stored)["frames"] == [series.scene()]
    values = network.Network.values

    def changed(self, sight):  # as if new weights found every card in that position equal
        found = values(self, sight)
        is_old = sight == old._coach.memory.sight(careful=True)
        return dict.fromkeys(found, network.Value(0, 0)) if is_old else found

    monkeypatch.setattr(network.Network, "values", changed)
    again = practice()
    assert "set_aside" not in again.resume(stored)
    assert again.task.played != old.played
    assert (again.number, again.skill) == (1, json.loads(stored)["skill"])
    if not again.progress:
        solve_task(again)
    assert again.tap("next")["frames"][-1]["topic"] == "best-card"


def test_a_passed_hearts_licence_leads_to_it():
    sit_through(test := licence("hearts", seed=1), Random(0))
    assert "practice/?topic=best-card" in [each.get("page") for each in test.scene()["buttons"]]
