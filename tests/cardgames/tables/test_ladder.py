import json
from pathlib import Path

import pytest

from benchmarks.ladder import wins
from cardgames import GoFish, Hearts, HeartsRules, clever_bot, play, random_bot, simple_bot
from cardgames.bots.animals import ANIMALS, LADDERS
from cardgames.scenes.nodes import nodes, taps
from cardgames.tables.seating import Seating, Visitor
from cardgames.tables.table import Table
from cardgames_site.worker.class_links import class_link
from cardgames_site.worker.linked_table import with_links
from tests.cardgames.tables.sitter import face_up, marks, play_until, wait

FAMILY = {"cat": "Emma", "rocket": "Bo <b>", "dog": "Ida"}


def page(game, language="nb", **visitor):
    return with_links(play(game(), ladder=True, language=language), Visitor(**visitor))


def reopened(table, **visitor):
    again = page(type(table.game), **visitor)
    assert "set_aside" not in again.resume(table.stored())
    return again


def against(name, seed):
    animal = ANIMALS[name]
    return Table(animal.deal(seed), Seating(has_ladder=True).against(animal), False, "nb")


def seed_where(name, is_won):
    return next(seed for seed in range(99) if wins(simple_bot, ANIMALS[name], seed) == is_won)


def seats(scene):
    return {(node["art"], node["name"]) for node in nodes(scene) if node["type"] == "seat"}


@pytest.mark.parametrize("language", ["nb", "sv"])
@pytest.mark.parametrize("animal", ANIMALS.values(), ids=ANIMALS)
def test_any_animal_can_be_chosen_and_sits_down_at_its_own_game(animal, language):
    table = page(type(animal.deal()), language)
    name = table.pen.animal(animal.name)
    assert table.tap(f"setup:{animal.name}")["frames"][-1]["say"].startswith(name)
    table.tap("start")
    assert (table.game.rules, table.seating.bot(1)) == (animal.rules, animal.bot)
    assert (animal.name, name) in seats(table.scene())
    assert reopened(table).seating.animal == animal


def test_the_ends_of_the_ladders():
    duck = LADDERS["go-fish"][0]
    assert duck.rules.pairs and duck.rules.small_deck
    assert sum(wins(random_bot, duck, seed) for seed in range(300)) > 165
    assert LADDERS["hearts"][-1].bot is clever_bot


@pytest.mark.parametrize(
    ("game", "progress", "offered"),
    [
        (GoFish, {}, "duck"),
        (GoFish, {"stars/02-same-rank": 3, "stars/13-passing": 3}, "duck"),
        (GoFish, {"stars/06-four-of-a-kind": 1}, "otter"),
        (GoFish, {"stars/07-listening": 1, "beaten/go-fish/1": 1}, "seal"),
        (GoFish, {"beaten/go-fish/3": 2}, "dolphin"),
        (GoFish, {"beaten/go-fish/5": 1}, "shark"),
        (Hearts, {"beaten/go-fish/2": 1}, "mouse"),
        (Hearts, {"beaten/hearts/1": 2}, "goat"),
    ],
)
def test_the_first_game_on_offer_fits_the_child(game, progress, offered):
    table = page(game, progress=progress)
    table.tap("start")
    assert table.seating.level == offered


@pytest.mark.parametrize(
    ("taps_first", "is_unaided"),
    [
        ([], True),
        (["undo"], True),  # with nothing to take back
        (["hint"], False),
        (["step", "undo"], False),
        (["step", "replay", "start"], False),
        (["show"], False),
    ],
)
def test_a_win_counts_and_help_is_remembered_through_a_reload(taps_first, is_unaided):
    table = against("duck", seed_where("duck", is_won=True))
    for tap in taps_first:
        if tap == "step":
            table.tap(f"card:{table.game.hands[0][0]}")
        table.tap("seat:1" if tap == "step" else tap, open_hands="1")
    table = reopened(table)
    play_until(table, "over")
    assert (table.scene()["beaten"], table.scene()["unaided"]) == ("go-fish/1", is_unaided)
    [scene] = table.tap("setup:otter")["frames"]
    assert marks(scene, "duck") == ["taker" if is_unaided else "right"]


def test_a_loss_earns_nothing_and_the_same_animal_waits():
    table = against("duck", seed_where("duck", is_won=False))
    play_until(table, "over")
    assert "beaten" not in table.scene()
    assert "Anda vant" in table.scene()["say"]
    table.tap("again")
    assert table.seating.level == "duck"


def test_a_step_at_hearts_ends_after_three_deals_and_only_the_animal_must_be_beaten():
    table = against("mouse", 0)
    play_until(table, "over")
    own, mouse, *others = table.game.scores
    assert len(table.game.deal_scores) == 3 and not table.game.is_over
    assert min(others) < own < mouse
    assert reopened(table).scene()["beaten"] == "hearts/1"
    assert "blir det borte" not in table.tap("setup")["frames"][-1]["say"]


def test_hints_and_the_review_call_the_animal_by_its_name():
    table = against("otter", 1)
    assert "Oteren" in table.tap("hint")["frames"][-1]["say"]
    play_until(table, "over")
    table.tap("coach:0")
    frames = wait(table)
    while "next" in taps(table.scene()):
        frames += table.tap("next")["frames"]
    assert "Reven" not in json.dumps(frames)
    assert "Reven" in play(GoFish(2, seed=1)).tap("hint")["frames"][-1]["say"]


def test_an_animal_plays_no_other_game_than_its_own():
    stored = against("wolf", 1).stored()
    table = page(Hearts)
    table.resume(stored, "?game=hearts")
    assert table.seating.level == "simple"
    assert page(Hearts).resume(stored.replace('"limit": 50', '"limit": 5'))["set_aside"]
    link = class_link(Hearts(HeartsRules(5)), Seating(level="wolf")).partition("/")[2]
    assert "ødelagt" in page(Hearts).resume(None, link)["frames"][-1]["say"]


def test_a_class_link_holds_the_animal():
    duck, table = against("duck", 7), page(GoFish)
    table.resume(None, class_link(duck.game, duck.seating).partition("/")[2])
    assert (table.game.hands, table.seating.level) == (duck.game.hands, "duck")


def test_the_form_is_one_tap_from_the_ladder_and_has_the_usual_rules():
    table = reopened(against("duck", 1))
    table.tap("setup")
    table.tap("setup:own")
    table = reopened(table)
    table.tap("start")
    assert (table.game.rules, table.game.players) == (GoFish().rules, GoFish().players)
    assert table.seating.level == "simple"


@pytest.mark.parametrize("start", [{"ladder": True}, {"setup": True}])
def test_rule_book_hearts_is_one_tap(start):
    table = play(Hearts(), **start)
    table.tap("start:classic")
    assert (table.game.rules, table.seating.animal) == (HeartsRules.classic(), None)


def test_a_ladder_has_its_own_opponents():
    with pytest.raises(ValueError, match="egne motspillere"):
        play(Hearts(), random_bot, ladder=True, language="nb")


def test_children_at_a_shared_table_have_their_own_names_and_pictures():
    table = page(Hearts, children=FAMILY, playing=["rocket", "cat"])
    [form] = table.tap("setup:own")["frames"]
    chosen = {node["name"]: node["value"] for node in nodes(form) if node["type"] == "choice"}
    assert [chosen[f"child-{seat}"] for seat in range(4)] == ["rocket", "cat", "owl", "bear"]
    people = {f"person-{seat}": "1" for seat in range(3)}
    table.tap("start", **chosen | people | {"child-2": "cat", "child-3": "dog"})
    assert "Gi skjermen til Bo <b>." in table.scene()["say"]
    usual = {("owl", "Ugla"), ("bear", "Bjørnen")}
    assert seats(table.tap("lift")["frames"][-1]) == {("rocket", "Bo <b>"), ("cat", "Emma"), *usual}
    # One has been removed from the device, and one renamed.
    [later] = reopened(table, children={"cat": "Emmy"}).tap("lift")["frames"]
    assert seats(later) == {("hare", "Haren"), ("cat", "Emmy"), *usual}


@pytest.mark.parametrize("passing", [("left", "none"), ("none", "right")])
def test_the_last_deal_can_be_stepped_through_with_open_hands(passing):
    table = play(Hearts(HeartsRules(100, passing), seed=1))
    play_until(table, "scores")
    dealt = table.game.hands
    table.tap("next-deal")
    play_until(table, "scores")
    scores, pages = table.scene(), [table.tap(f"look:{n}")["frames"][-1] for n in range(14)]
    lit = [{it["code"] for it in nodes(each) if "lit" in it.get("marks", ())} for each in pages]
    played = [card.code for card in table.game.moves[-52:]]
    assert lit[1:] == [{*played[first : first + 4]} for first in range(0, 52, 4)]
    assert len(lit[0]) == (0 if passing[1] == "none" else 12)
    hands = [
        [it["code"] for it in nodes(s) if "code" in it] for s in pages[0]["board"][0]["children"]
    ]
    assert [{*hand} for hand in hands] == [{card.code for card in hand} for hand in dealt]
    assert [len(face_up(each)) for each in pages] == [52, *range(52, 0, -4)]
    assert reopened(table).scene() == pages[-1]
    assert table.tap("back")["frames"] == [scores]


def test_points_a_deal_are_kept_for_the_latest_matches():
    table = against("mouse", 0)
    play_until(table, "over")
    first = table.game.scores[0]
    table.past = [table._matches()[0]._replace(level="clever", deals=1, points=26)] * 8
    table.tap("again")
    table = reopened(table)
    play_until(table, "scores")
    points = 6 * 26 + first + table.game.scores[0]
    [scene] = table.tap("past")["frames"]
    assert f"{points / 10:.1f}".replace(".", ",") in scene["say"]
    assert [it["art"] for it in nodes(scene) if "art" in it] == ["mouse"] * 2 + ["cap"] * 6


def test_a_stored_step_opens_with_its_animal_its_help_and_the_matches_before():
    table = page(Hearts)
    table.resume((Path(__file__).parent / "table-with-animal.json").read_text("utf-8"))
    assert (table.seating.level, table.playing.is_helped) == ("mouse", True)
    assert table.past == [("mouse", 3, 26)]


def test_undo_into_the_deal_before_says_so():
    table = play(Hearts(seed=1))
    play_until(table, "scores")
    table.tap("next-deal")
    assert table.tap("undo")["frames"][-1]["say"].startswith("Nå er du tilbake i runde 1.")
    assert "tilbake" not in table.tap("undo")["frames"][-1]["say"]
