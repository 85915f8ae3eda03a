"""The right answers and the classic mistakes, written out from the rules."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

import pytest

from cardgames import Card, Rank, Suit, exercise
from cardgames.language import LANGUAGES, Player, say
from cardgames.scenes import nodes as scenes
from cardgames.scenes.pen import Pen
from cardgames.tasks.task import Mistake, Progress, Task
from tests.cardgames.tasks.solving import (
    TASKS,
    at_task,
    has_sentence,
    marked,
    short,
    tap_on,
    way_through,
)


def any_order(taps: str, then: str = "") -> set[str]:
    return {" ".join([*order, *then.split()]) for order in permutations(taps.split())}


def pairs(*ranks: str) -> set[str]:
    orders = permutations(map(any_order, ranks))
    return {" ".join(way) for order in orders for way in product(*order)}


def each(*steps: str) -> set[str]:
    """One tap from each step."""
    return {" ".join(way) for way in product(*map(str.split, steps))}


RIGHT = {
    "hearts_or_spades": {"H S H"},
    "hearts_or_diamonds": {"D H H D"},
    "all_clubs": any_order("2C 4C 5C"),
    "four_suits": {"S D C H D C"},
    "same_suit": any_order("2D 8D"),
    "another_three": {"3S"},
    "two_pairs": pairs("2H 2S", "4C 4H"),
    "all_fives": any_order("5C 5D 5H"),
    "six_or_nine": {"6 9 9 6"},
    "three_pairs": pairs("7D 7S", "8H 8S", "TC TD"),
    "pictures": any_order("JC QH KD"),
    "letters": {"QD KC AS JH"},
    "jack_or_king": {"K J J K"},
    "all_aces": any_order("AC AD AH"),
    "picture_pairs": pairs("JC JH", "QC QD", "KH KS"),
    "first_question": {"3H", "3S"},
    "ask_for_your_own": {"5C", "5H"},
    "ask_again": each("4C 4H", "6D 6H") | each("6D 6H", "4C 4H"),
    "go_fish": each("3D 7S", "sea"),
    "whole_turn": each("5D 5S", "2C 7C", "sea"),
    "give_one": {"5H give", "5H seat-1"},
    "make_the_call": {"call"},
    "give_two": any_order("8C 8H", then="give") | any_order("8C 8H", then="seat-1"),
    "look_closely": {"call"},
    "give_three": any_order("JC JD JH", then="give") | any_order("JC JD JH", then="seat-1"),
    "spot_the_set": any_order("7C 7D 7H 7S"),
    "after_a_hit": each("4C 4H", "9D 9H")
    | each("9D 9H", "4C 4H")
    | each("9D 9H", "9C 9D 9H", "sea"),
    "after_a_miss": {"5C sea"} | each("KH KS", "5C KD KH KS", "sea"),
    "empty_hand": each("8C 8D 8H", "sea"),
    "most_sets": {"seat-2"},
    "one_clue": each("listen", "7H 7S", "seat-1"),
    "which_card": {"listen 9H seat-2"},
    "cards_move": {"listen 8S seat-2"},
    "two_clues": {"listen TC seat-1 6H seat-3", "listen 6H seat-3 TC seat-1"},
    "small_ladder": {"2H 4C 7S"},
    "picture_ladder": {"9H TC JH QD KS"},
    "ace_on_top": {"2D 8S QH KC AD"},
    "above_the_jack": any_order("QS KH AC"),
    "mixed_ladder": {"3C TH JS KD AH"},
    "follow_clubs": any_order("4C JC"),
    "only_one": {"3D"},
    "first_card_counts": any_order("2S 7S KS"),
    "out_of_suit": any_order("5C 8H 3S JS"),
    "three_tricks": {"4D 5C 8S"},
    "highest_takes": {"KC"},
    "ace_takes": {"AD"},
    "off_suit_ace": {"TS"},
    "two_takes": {"2D"},
    "take_them_all": {"QC 4C AS", "QC AS 4C"},
    "point_cards": any_order("5H JH QS"),
    "count_hearts": {"2"},
    "count_queens": {"14"},
    "duck": {"4D KD"},
    "discard_the_queen": {"QS 3D"},
    "fewest_points": {"seat-2"},
    "two_of_clubs": {"2C"},
    "clean_first_trick": any_order("4D JD KS"),
    "too_early": any_order("6D 3S"),
    "now_it_is_open": any_order("7D 5H QS"),
    "only_points_left": any_order("3H TH QS"),
    "whole_opening": {"2C AD 3S 4H"},
    "across": {
        way
        for three in combinations(["6C", "9D", "JH", "KS"], 3)
        for way in any_order(" ".join(three), then="seat-2")
    },
    "to_the_left": any_order("AC KH QS", then="seat-1"),
    "to_the_right": any_order("QD AH KS", then="seat-3"),
    "no_passing": {"keep"},
    "shed_the_ace": {"AC 3C 2D", "AC 2D 3C"},
    "all_twenty_six": {"0"},
    "the_others_pay": {"26"},
    "one_short": {"25"},
    "finish_the_moon": {"AC 4C AH", "AC AH 4C", "AH AC 4C"},
    "stop_the_moon": {"9H 2H"},
}


def accepted(task: Task, progress: Progress, pen: Pen) -> Iterator[tuple[str, ...]]:
    """Every way to the end without a mistake or a change of mind."""
    if task.is_solved(progress):
        yield ()
        return
    for tap in task.taps(progress):
        outcome = task.answer(progress, tap, pen)
        moves_on = len(outcome.progress) > len(progress) or tap.verb in ("seat", "give")
        if moves_on and not isinstance(outcome, Mistake) and outcome.progress != progress:
            yield from ((short(tap), *rest) for rest in accepted(task, outcome.progress, pen))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", [name for names in TASKS.values() for name in names])
def test_exactly_the_right_answers_are_accepted(name: str, language: str) -> None:
    lesson = at_task(name, language)
    assert {" ".join(way) for way in accepted(lesson.task, (), lesson.pen)} == RIGHT[name]


FOX, BEAR = Player(1), Player(3)
# The task, the taps, what is lit, and the sentence's key and values.
CLASSIC_MISTAKES = [
    ("hearts_or_diamonds", "H", "4D pile-D", "lessons.unlike.suit_red", {}),
    ("another_three", "5H", "3H", "lessons.unlike.same_suit", {"suit": Suit.HEARTS}),
    ("letters", "QD JH", "KC", "lessons.unlike.jack_and_king", {"rank": Rank.JACK}),
    ("ask_for_your_own", "3C", "2D 5C 7H", "rules.illegal.rank_not_held", {"rank": Rank.THREE}),
    ("give_two", "8C give", "8H", "lessons.answer.give_all", {"cards": Card("8H")}),
    ("give_one", "call", "5H", "lessons.answer.you_have", {"cards": Card("5H")}),
    ("after_a_hit", "9D sea", "9C", "lessons.fish.no_draw", {}),
    ("empty_hand", "8C won", "sea", "lessons.fish.not_won", {}),
    ("one_clue", "listen 7H seat-2", "7H 7S seat-1", "lessons.listen.other", {"holder": FOX}),
    ("cards_move", "listen 8S seat-1", "8S seat-2", "lessons.listen.gave", {"asked": FOX}),
    ("ace_on_top", "AD", "2D", "lessons.ladder.ace", {}),
    ("follow_clubs", "7D", "4C JC 8C", "rules.illegal.follow_suit", {"suit": Suit.CLUBS}),
    ("off_suit_ace", "AD", "6S", "lessons.trick.off_suit_ace", {}),
    ("count_hearts", "12", "9H 3H", "lessons.miscount.face_value", {"count": 2}),
    ("count_queens", "26", "QH", "lessons.miscount.queen_of_hearts", {"cards": Card("QH")}),
    ("too_early", "4H", "6D 3S", "rules.illegal.points_closed", {"card": Card("4H")}),
    ("too_early", "QS", "6D 3S", "rules.illegal.points_closed", {"card": Card("QS")}),
    ("whole_opening", "2C AD 4H", "3S", "rules.illegal.points_closed", {"card": Card("4H")}),
    ("to_the_left", "AC 3C", "KH QS", "lessons.pass.low", {"card": Card("3C")}),
    ("to_the_left", "AC KH QS seat-3", "seat-1 deal", "lessons.pass.sits.right", {}),
    (
        "two_clues",
        "listen 6H seat-3 6H seat-3",
        "TC seat-1",
        "lessons.listen.gave_all",
        {"asked": BEAR},
    ),
    ("point_cards", "5H JH 8D", "QS", "lessons.find.find_her", {}),
    ("one_short", "0", "2H", "lessons.score.not_enough", {"count": 25}),
    ("finish_the_moon", "AH 4C", "KC 8H", "lessons.spoilt.moon", {"most": 25}),
]


@pytest.mark.parametrize(("name", "taps", "lit", "key", "values"), CLASSIC_MISTAKES)
def test_a_classic_mistake_gets_its_own_reason_and_proof(name, taps, lit, key, values) -> None:
    for language in LANGUAGES:
        lesson = at_task(name, language)
        for tap in taps.split():
            tap_on(lesson, tap)
        scene = lesson.scene()
        assert scene["mood"] == "oops"
        assert has_sentence(scene["say"], key, language, **values)
        assert marked(scene, "lit") == set(lit.split())


@pytest.mark.parametrize(("language", "jack"), [("nb", "J"), ("sv", "Kn")])
def test_a_jack_taken_for_a_king_is_shown_beside_one(language: str, jack: str) -> None:
    lesson = at_task("jack_or_king", language)
    tap_on(lesson, "K")
    scene = tap_on(lesson, "K")[-1]
    badges = {node["code"]: node["badge"] for node in scenes.nodes(scene) if "badge" in node}
    assert badges == {"JS": jack, "JH": jack, "KH": "K"}


def test_an_ignored_clue_is_said_again_by_the_one_who_asked() -> None:
    lesson = at_task("one_clue")
    for tap in ("listen", "7H", "seat-2"):
        tap_on(lesson, tap)
    fox, owl = lesson.scene()["board"][0]["children"]
    assert (fox["bubble"], owl.get("bubble")) == (
        say("board.question.rank", wanted=Rank.SEVEN),
        None,
    )


def test_a_legal_question_that_misses_a_pair_in_sight_is_no_mistake() -> None:
    lesson = at_task("ask_for_your_own")
    scene = tap_on(lesson, "2D")[-1]
    assert has_sentence(scene["say"], "lessons.fish.look", "nb", rank=Rank.TWO)
    assert (marked(scene, "lit"), lesson.mistakes) == ({"5C", "5H"}, 0)


def test_chosen_cards_are_raised_and_a_fourth_is_not_so_that_a_drag_can_tell() -> None:
    lesson = at_task("across")
    scene = [tap_on(lesson, subject) for subject in ("seat-2", "6C", "9D", "JH", "KS")][-1][-1]
    assert (marked(scene, "raised"), lesson.mistakes) == ({"6C", "9D", "JH"}, 0)
    assert scene["say"] == say("lessons.pass.too_many")


def test_a_chosen_card_can_be_put_back_at_no_cost() -> None:
    lesson = at_task("across")
    for subject in ("6C", "9D", "JH", "KS", "9D", "KS", "seat-2"):
        tap_on(lesson, subject)
    assert (lesson.scene()["mood"], lesson.mistakes) == ("good", 0)
    assert lesson.progress[:3] == ("6C", "JH", "KS")


@pytest.mark.parametrize(
    ("name", "before", "cue"), [("go_fish", [], "3D 7S"), ("whole_turn", ["5D"], "2C 7C")]
)
def test_with_no_pair_in_sight_the_way_on_is_lit_and_a_guess_is_free(name, before, cue) -> None:
    lesson = at_task(name)
    for subject in before:
        tap_on(lesson, subject)
    assert marked(lesson.scene(), "lit") == set(cue.split())
    tap_on(lesson, "sea")
    tap_on(lesson, cue[:2])
    assert (marked(lesson.scene(), "lit"), lesson.mistakes) == ({"sea"}, 0)


def test_after_the_moon_the_seats_show_what_each_gets() -> None:
    lesson = at_task("finish_the_moon")
    scene = [tap_on(lesson, subject) for subject in ("AC", "4C", "AH")][-1][-1]
    badges = [node["badges"] for node in scenes.nodes(scene) if node["type"] == "seat"]
    assert badges == [[say("lessons.score.gets", count=count)] for count in (0, 26, 26, 26)]


def test_dragging_cards_to_the_receiver_one_at_a_time_costs_no_star():
    passing = exercise("13-passing")
    *cards, seat = way_through("13-passing")[:4]
    for card in cards:
        passing.tap(card)
        assert passing.tap(seat)["frames"][-1].get("mood") != "oops"
    assert passing.scene()["mood"] == "good"


def test_the_wrong_receiver_before_any_card_is_told_the_direction_that_it_is_charged_for():
    lesson = at_task("across")
    scene = tap_on(lesson, "seat-1")[-1]
    assert scene["say"].endswith(say("lessons.pass.now.across"))
    assert (lesson.mistakes, marked(scene, "lit")) == (1, {"seat-2", "deal"})


def test_cards_that_are_dragged_to_the_fox_one_at_a_time_are_given_at_no_cost():
    lesson = at_task("give_two")
    said = [tap_on(lesson, subject)[-1]["say"] for subject in ("seat-1", "8C", "seat-1", "8H")]
    assert said[:3] == [lesson.task.ask, *[say("lessons.answer.chosen")] * 2]
    assert (tap_on(lesson, "seat-1")[-1]["mood"], lesson.mistakes) == ("good", 0)
