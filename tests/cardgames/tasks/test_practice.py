import json
from pathlib import Path
from random import Random

import pytest

from cardgames import practice
from cardgames.language import LANGUAGES
from cardgames.scenes.nodes import nodes, taps
from cardgames.tasks import dealing
from cardgames.tasks.dealing import Deck
from cardgames.tasks.practice import MIXES
from cardgames.tasks.task import Mistake
from cardgames.tasks.topics import TOPICS
from tests.cardgames.tasks.children import PEN, answers, sit_through
from tests.cardgames.tasks.solving import LESSONS, marked, solve_task
from tests.cardgames.tasks.truth import judged_fairly

DEALERS = [*dict.fromkeys(dealer for topic in TOPICS.values() for dealer in topic.dealers)]


def make_mistake(series):
    for tap in series.task.taps(series.progress):
        if isinstance(series.task.answer(series.progress, tap, PEN), Mistake):
            return series.tap(str(tap))
    raise AssertionError(series.task)


def test_there_is_a_topic_for_each_lesson_and_the_mixes_share_them():
    assert [*TOPICS] == LESSONS == MIXES["go-fish"] + MIXES["hearts"]


@pytest.mark.parametrize("dealer", DEALERS, ids=lambda dealer: dealer.__name__)
def test_thousands_of_tasks_are_legal_take_every_right_answer_and_explain_the_rest(dealer):
    tasks = [dealer(Deck(seed, level=seed % 3)) for seed in range(66)]
    assert len(DEALERS) * len(tasks) > 2000
    assert len({repr(task) for task in tasks}) > (5 if dealer is dealing.whole_moon else 25)
    for task in tasks:
        task.check()
        judged_fairly(task)


@pytest.mark.parametrize(
    ("dealer", "belief"),
    [
        (dealing.ask_openly, "asks_for_any"),
        (dealing.make_the_call, "takes_lookalikes"),
        (dealing.follow_suit, "follows_the_last"),
        (dealing.off_suit_ace, "off_suit_ace"),
        (dealing.ace_is_high, "ace_as_one"),
        (dealing.count_points, "face_value"),
        (dealing.count_points, "queen_of_hearts"),
        (dealing.first_trick, "points_at_first"),
        (dealing.too_early, "leads_early"),
        (dealing.one_short, "is_25_enough"),
    ],
)
def test_a_position_offers_the_tap_that_its_mistake_leads_to(dealer, belief):
    for seed in range(30):
        task = dealer(Deck(seed, level=1 + seed % 2))
        tempting = answers(task, (), belief) - answers(task, ())
        assert tempting & {*map(str, task.taps(()))}, task


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("topic", [*TOPICS, *MIXES, "best-card"])
def test_a_round_is_five_tasks_and_ends_with_praise(topic, language):
    series = practice(topic, seed=3, language=language)
    for _ in range(5):
        scene = json.loads(json.dumps(series.scene()))
        keys = [node["key"] for node in nodes(scene) if "key" in node]
        assert len(keys) == len(set(keys)) and "{" not in scene["say"]
        assert scene["topic"] in MIXES.get(topic, [topic]) and not marked(scene, "pointer")
        solve_task(series)
        assert series.scene()["mood"] == "good"
        series.tap("next")
    assert series.scene()["celebrate"]
    assert series.tap("again")["frames"][-1]["name"] == "task"


def test_a_seed_gives_the_same_tasks_and_no_seed_gives_new_ones():
    assert practice("hearts", seed=5).scene() == practice("hearts", seed=5).scene()
    assert len({repr(practice("10-tricks").task) for _ in range(5)}) > 1


def test_tasks_grow_harder_with_success_and_easier_after_mistakes():
    series, sizes = practice("08-higher-card", seed=1), []
    for _ in range(2):
        sizes.append(len(series.task.cards))
        sit_through(series, Random(0))
        series.tap("again")
    for _ in range(5):
        make_mistake(series)
        solve_task(series)
        series.tap("next")
    series.tap("again")
    assert [*sizes, len(series.task.cards)] == [3, 5, 3]


def test_a_mix_brings_back_what_went_wrong_until_it_goes_well():
    series = practice("hearts", seed=2)
    hard = series.scene()["topic"]
    make_mistake(series)
    met = []
    for _ in range(4):
        solve_task(series)
        met.append(series.tap("next")["frames"][-1]["topic"])
    assert [topic == hard for topic in met] == [False, True, False, False]


def test_a_reload_comes_back_to_the_same_scene_after_a_mistake_and_when_solved():
    series = practice("10-tricks")
    for step in (make_mistake, solve_task):
        step(series)
        again = practice()
        assert again.resume(series.stored(), "?topic=10-tricks")["frames"] == [series.scene()]
        assert again.stored() == series.stored()
    assert again.tap("next")["store"] == series.tap("next")["store"]


@pytest.mark.parametrize("tapped", [7, [["QS", "QS"], "card:QS"], [[], "next"], [[[]], {}]])
def test_a_place_that_the_task_does_not_have_leaves_it_at_its_start(tapped):
    series = practice("09-follow-suit", seed=1)
    stored = json.dumps(json.loads(series.stored()) | {"tapped": tapped})
    assert practice().resume(stored)["frames"] == [series.scene()]


def test_the_child_chooses_a_topic_or_a_link_does():
    series = practice()
    names = [*LESSONS[:7], "go-fish", *LESSONS[7:], "hearts", "best-card"]
    assert taps(series.scene()) == [f"topic:{name}" for name in names]
    assert series.tap("topic:01-suits")["frames"][-1]["topic"] == "01-suits"
    assert series.tap("topic")["frames"][-1]["name"] == "topics"
    assert practice().resume(None, "?topic=13-passing")["frames"][-1]["topic"] == "13-passing"
    assert practice().resume(None, "?topic=nothing")["frames"][-1]["name"] == "topics"


@pytest.mark.parametrize(
    "damage",
    [{"version": 2}, {"chosen": "x"}, {"missed": [[]]}, {"skill": {"a": 1.0}}, {"number": -1}],
)
def test_a_damaged_text_is_set_aside_and_changes_nothing(damage):
    series = practice("01-suits", seed=1)
    before = series.stored()
    assert series.resume(json.dumps(json.loads(before) | damage))["set_aside"]
    assert series.stored() == before


@pytest.mark.parametrize("topic", ["tricks", 10, ["hearts"]])
def test_an_unknown_topic_is_refused_with_those_that_exist(topic):
    with pytest.raises(ValueError, match=r"go-fish.*01-suits"):
        practice(topic)


def test_version_1_opens_whole():
    series = practice()
    series.load(Path(__file__).with_name("practice-version-1.json").read_text("utf-8"))
    assert (series.number, series.has_mistake, series.scene()["topic"]) == (2, True, "10-tricks")
    assert series.skill == {"10-tricks": 4, "01-suits": 1}


def test_a_child_who_cannot_read_tells_the_topics_apart_by_pictures_with_her_own_letters():
    tiles = {n["tap"]: n["art"] for n in nodes(practice(language="sv").scene()) if "art" in n}
    assert len(set(tiles.values())) == 16  # the two mixes share one
    assert tiles["topic:11-points"] == "QS-sv"
