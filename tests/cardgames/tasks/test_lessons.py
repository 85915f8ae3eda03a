"""Every state of every task, in both languages, and the lesson round them."""

import re
from random import Random

import pytest

from cardgames import Card, Rank, Suit, exercise
from cardgames.display import art
from cardgames.language import LANGUAGES, Player, say
from cardgames.scenes import nodes as scenes
from cardgames_site.build.activities import ways_on
from cardgames_site.build.page_info import PageInfo
from cardgames_site.build.recording import state_of
from tests.cardgames.tasks.solving import (
    LESSONS,
    TASKS,
    at_task,
    every_frame,
    every_tap,
    has_sentence,
    marked,
    solve_task,
    way_through,
    way_through_task,
)
from tests.cardgames.tasks.test_authoring import ONE_LINERS
from tests.cardgames.tasks.test_best_card import best_card_frames
from tests.cardgames.tasks.truth import judged_fairly
from tests.course.language.texts import entries

WORDED = ("say", "label", "text", "caption", "badge", "badges", "bubble")
every_lesson = pytest.mark.parametrize("name", LESSONS)
both_languages = pytest.mark.parametrize("language", LANGUAGES)


def at_random(name, links=()):
    lesson, dice = exercise(name), Random(0)
    lesson.links = links
    while not lesson.is_finished:
        yield from lesson.tap(dice.choice(scenes.taps(lesson.scene())))["frames"]


def test_fourteen_lessons_of_three_to_six_tasks_each_with_its_own_words() -> None:
    assert [int(name[:2]) for name in LESSONS] == list(range(1, 15))
    for name in LESSONS:
        for lesson in (exercise(name, language) for language in LANGUAGES):
            assert 3 <= len(lesson.tasks) == len(TASKS[name]) <= 6
            assert all(task.ask and task.praise for task in lesson.tasks)


@every_lesson
@both_languages
def test_a_lesson_without_mistakes_ends_with_three_stars(name: str, language: str) -> None:
    lesson = exercise(name, language)
    *answers, last_answer, _ = way_through(name)
    for tap in answers:
        assert "dropped" not in lesson.tap(tap)
        assert "stars" not in lesson.scene()
    assert lesson.tap(last_answer)["frames"][-1]["stars"] == 3
    end = lesson.tap("next")["frames"][-1]
    assert (end["stars"], end["celebrate"]) == (3, True)
    lesson.tap("again")
    assert lesson.scene() == exercise(name, language).scene()


@every_lesson
def test_right_answers_are_accepted_and_every_sentence_is_true(name: str) -> None:
    for task in exercise(name).tasks:
        assert judged_fairly(task)


@every_lesson
@both_languages
def test_every_wrong_tap_is_explained_and_its_proof_lit(name: str, language: str) -> None:
    mistakes = [edge for edge in every_tap(name, language) if edge[3][-1].get("mood") == "oops"]
    assert mistakes
    for before, tap, after, frames in mistakes:
        task, scene = after.tasks[after.number], frames[-1]
        assert scene["say"] != task.prompt(before.progress, after.pen), (task, tap)
        proof = task.answer(*after.tapped, after.pen).lit
        assert marked(scene, "lit") == {*map(str, proof)} != set()
        assert len(marked(scene, "wrong")) == 1, (task, tap)
        assert after.mistakes == min(before.mistakes + 1, 4)


@every_lesson
@both_languages
def test_every_frame_can_be_drawn(name: str, language: str) -> None:
    for frame in every_frame(name, language):
        nodes = list(scenes.nodes(frame))
        keys = [node["key"] for node in nodes if "key" in node]
        assert len(keys) == len(set(keys))
        assert {node["art"] for node in nodes if "art" in node} <= set(art.names())
        assert not any(scenes.taps(node) for node in nodes if "tap" in node)
        assert re.fullmatch(r"[A-ZÆØÅÄÖ0-9][^{}]*[.!?][»”]?", frame["say"])


def test_every_sentence_in_the_catalogue_can_be_met() -> None:
    frames = [frame for name in LESSONS for frame in every_frame(name, "nb")]
    frames += [frame for task in ONE_LINERS for frame in every_frame(task, "nb")]
    frames += [*at_random("03-picture-cards"), *best_card_frames()]
    nodes = [node for frame in frames for node in (frame, *scenes.nodes(frame))]
    said = "\n".join({str(node.get(part)) for node in nodes for part in WORDED})

    def is_said(text: str) -> bool:
        fixed = filter(None, re.split(r"\{.*?\}", text))
        return bool(re.search(".+".join(map(re.escape, fixed)), said))

    unsaid = [key for key, text in entries("lessons", "nb").items() if not is_said(text)]
    links_on_the_site = ("next_lesson", "play_hearts", "play_now", "practise")
    assert unsaid == [f"lessons.{key}" for key in ("unknown", *links_on_the_site)]


@every_lesson
def test_the_languages_offer_the_same_taps_with_the_same_results(name: str) -> None:
    def shape(language: str) -> list[object]:
        return [
            (tap, state_of(after), len(frames))
            for _, tap, after, frames in every_tap(name, language)
        ]

    assert shape("nb") == shape("sv")


@every_lesson
def test_feedback_is_no_part_of_the_state(name: str) -> None:
    """A recording keeps one set of taps for a state, whatever was said on the way there."""
    offered: dict[object, list[str]] = {}
    for _, _, after, frames in every_tap(name, "nb"):
        taps = scenes.taps(frames[-1])
        assert offered.setdefault((after.number, after.progress), taps) == taps
    assert len(offered) < 80


@every_lesson
def test_following_the_pointer_solves_the_first_task(name: str) -> None:
    lesson = exercise(name)
    for _ in range(8):
        if lesson.number == 0:
            [pointed] = [n for n in scenes.nodes(lesson.scene()) if "pointer" in n.get("marks", ())]
            lesson.tap(pointed["tap"])
    assert (lesson.number, lesson.mistakes) == (1, 0)


@every_lesson
def test_only_the_first_task_shows_a_pointer(name: str) -> None:
    later = [frames[-1] for _, _, after, frames in every_tap(name, "nb") if after.number]
    assert later
    assert not any(marked(scene, "pointer") for scene in later)


@pytest.mark.parametrize(("mistakes", "stars"), [(1, 3), (2, 2), (3, 2), (4, 1), (30, 1)])
def test_finishing_always_earns_a_star(mistakes: int, stars: int) -> None:
    lesson = exercise("01-suits")
    for tap in ["pile:S"] * mistakes + way_through("01-suits"):
        lesson.tap(tap)
    assert lesson.scene()["stars"] == stars


def test_tapping_at_random_leads_to_practice_and_doing_well_to_the_next_lesson() -> None:
    def highlighted(scene):
        return [each["page"] for each in scene["buttons"] if each.get("style") == "primary"]

    name, was_hard = "03-picture-cards", say("lessons.was_hard")
    links = ways_on(name, PageInfo("", "nb", ""))
    *_, end = at_random(name, links)
    assert end["say"].endswith(was_hard) and highlighted(end) == [f"practice/?topic={name}"]
    lesson = exercise(name)
    lesson.links = links
    *_, end = (lesson.tap(tap)["frames"][-1] for tap in way_through(name))
    assert was_hard not in end["say"] and highlighted(end) == ["04-ask-or-fish/"]


@every_lesson
@both_languages
def test_the_last_sentence_does_not_claim_that_the_child_now_knows(name, language) -> None:
    assert not re.search(r"\b(nå|nu)\b", exercise(name, language).done.lower())


@both_languages
def test_the_goal_of_every_trick_is_true_before_any_is_taken(language: str) -> None:
    said = at_task("take_them_all", language).tap("card:AS")["frames"][-1]["say"]
    assert said.endswith(say("lessons.goal.every_trick", language))
    assert not re.search("også|också", said)


def test_a_poor_card_is_played_out_and_retry_goes_back_to_where_it_went_wrong() -> None:
    lesson = at_task("discard_the_queen")
    start = lesson.scene()
    assert "mood" not in lesson.tap("card:3D")["frames"][-1]
    why = say("lessons.spoilt.no_points", card=Card("QS"), count=13)
    advice = say("lessons.trick.too_late", card=Card("3D"))
    assert lesson.tap("card:QS")["frames"][-1]["say"] == f"{why} {advice}"
    lesson.tap("retry")
    assert lesson.scene() == start
    solve_task(lesson)
    assert lesson.scene()["mood"] == "good"


def test_at_the_end_the_point_cards_lie_by_whoever_took_them() -> None:
    lesson = at_task("discard_the_queen")
    solve_task(lesson)
    seats = [node for node in scenes.nodes(lesson.scene()) if node["type"] == "seat"]
    won = [[node["code"] for node in scenes.nodes(seat) if "code" in node] for seat in seats]
    assert won == [[], ["QS"], [], ["5S", "9S", "JS", "3D"]]


@pytest.mark.parametrize("name", ["all_clubs", "two_pairs", "small_ladder"])
def test_a_taken_card_leaves_a_gap_so_that_the_others_lie_still(name: str) -> None:
    def places() -> list[str | None]:
        rows = lesson.scene()["board"][-1]["children"]
        return [place.get("tap") for row in rows for place in row["children"]]

    lesson = at_task(name)
    before, taken = places(), way_through_task(lesson)[:2]
    for tap in taken:
        lesson.tap(tap)
    assert places() == [None if tap in taken else tap for tap in before]


def test_every_question_and_answer_is_said_for_a_child_who_listens() -> None:
    frames = at_task("cards_move").tap("listen")["frames"]
    fox, owl = Player(1), Player(2)
    assert list(dict.fromkeys(frame["say"] for frame in frames))[:4] == [
        say("lessons.fish.asks", asker=fox, asked=owl, rank=Rank.JACK),
        say("lessons.fish.calls", asked=owl),
        say("lessons.fish.asks", asker=owl, asked=fox, rank=Rank.EIGHT),
        say("lessons.fish.gives", asker=owl, asked=fox, cards=Card("8H")),
    ]


def test_the_taker_is_not_shown_before_the_child_has_predicted() -> None:
    lesson = at_task("highest_takes")
    assert marked(lesson.scene(), "taker") == set()
    crowned, collected = lesson.tap("card:KC")["frames"]
    assert (marked(crowned, "taker"), marked(collected, "taker")) == ({"KC"}, {"seat-3"})


def test_a_lesson_keeps_the_language_that_it_was_made_in() -> None:
    lesson = exercise("01-suits", "sv")
    said = lesson.tap("pile:S")["frames"][-1]["say"]
    assert has_sentence(said, "lessons.unlike.suit_other", "sv", suit=Suit.HEARTS)


@pytest.mark.parametrize("name", ["suits", "", 1, None, ["01-suits"]])
def test_an_unknown_name_is_refused_with_the_names_that_exist(name: str) -> None:
    sentence = say("lessons.unknown", name=repr(name), names=", ".join(LESSONS))
    with pytest.raises(ValueError, match=re.escape(sentence)):
        exercise(name)
