import json
from dataclasses import fields
from pathlib import Path

import pytest

from cardgames import (
    GoFish,
    GoFishRules,
    Hearts,
    HeartsRules,
    clever_bot,
    load_game,
    play,
    random_bot,
    save_game,
    simple_bot,
)
from cardgames.scenes.nodes import nodes, taps
from tests.cardgames.tables.sitter import (
    face_up,
    marks,
    midway,
    play_until,
    reloaded,
    sensible_taps,
)


@pytest.mark.parametrize("game", [GoFish(), Hearts()])
def test_set_up_explains_every_house_rule(game):
    inputs = {node.get("name"): node for node in nodes(play(game, setup=True).scene())}
    assert all(inputs[rule.name]["help"] for rule in fields(game.rules))


def test_set_up_makes_the_chosen_game():
    table = play(GoFish(), setup=True)
    people = {"person-0": "", "person-1": "1", "person-4": "1"}
    table.tap("start", players="2", pairs="1", level="random", **people)
    assert (table.game.players, table.game.rules) == (2, GoFishRules(pairs=True))
    assert (table.seating.people, table.seating.level) == ((1,), "random")


@pytest.mark.parametrize("game", [GoFish(seed=1), Hearts(seed=1)])
@pytest.mark.parametrize(
    ("name", "bot"), [("Nybegynner", random_bot), ("Luring", simple_bot), ("Mester", clever_bot)]
)
def test_each_level_has_a_friendly_name_and_its_own_bot(game, name, bot):
    table = play(game, setup=True)
    level = next(node["value"] for node in nodes(table.scene()) if node.get("label") == name)
    table.tap("start", level=level, **{"person-1": "1"})
    assert table.seating.bot(0) is bot
    assert not table.tap("step").get("dropped")


def test_set_up_refuses_a_small_deck_for_five_in_its_own_language():
    table = play(GoFish(), setup=True, language="sv")
    scene = table.tap("start", players="5", small_deck="1")["frames"][-1]
    assert scene["name"] == "setup"
    assert scene["say"] == "Den lilla kortleken räcker till 2 eller 3 spelare, inte 5."


def test_the_way_back_from_set_up_keeps_the_game():
    table = midway(Hearts(seed=1))
    stored = table.stored()
    table.tap("setup")
    assert reloaded(table).tap("back")["store"] == stored


@pytest.mark.parametrize("game", [GoFish(seed=1), Hearts(seed=1)])
def test_a_stored_table_opens_in_the_other_language_and_in_load_game(game):
    old = midway(game)
    table = play(type(game)(), setup=True, language="sv")
    assert "set_aside" not in table.resume(old.stored())
    assert table.game.history == load_game(old.stored()).history == old.game.history


def test_the_score_sheet_is_still_there_after_a_reload():
    old = play(Hearts(seed=1))
    play_until(old, "scores")
    assert play(Hearts()).resume(old.stored())["frames"] == [old.scene()]
    assert play(Hearts()).resume(save_game(old.game))["frames"] == [old.scene()]


def with_older_step(game, just_moved, stored_taps):
    data = json.loads(play(game).stored())
    del data["table"]["screen"]
    data["table"]["step"] = {"just_moved": just_moved, "taps": stored_taps}
    table = play(type(game)(), setup=True)
    assert "set_aside" not in table.resume(json.dumps(data))
    return table


def test_a_player_a_hint_and_a_card_ask_nothing_after_a_reload():
    game = GoFish(seed=1)
    table, way = play(game), ["seat:1", "hint", f"card:{game.hands[0][0]}"]
    for tap in way:
        table.tap(tap)
    assert (reloaded(table).scene(), reloaded(table).game.moves) == (table.scene(), ())
    older = with_older_step(game, False, f"{way[0]} {way[2]}")
    assert (older.game.moves, marks(older.scene(), "seat-1")) == ((), ["raised"])


def test_an_older_step_keeps_the_cards_that_were_chosen_to_pass():
    game = Hearts(seed=1)
    first, second = game.hands[0][:2]
    scene = with_older_step(game, False, f"card:{first} card:{second} card:{first}").scene()
    assert (marks(scene, first.code), marks(scene, second.code)) == ([], ["raised"])


def test_an_older_step_in_a_review_opens_at_the_scores():
    table = play(GoFish(2, GoFishRules(small_deck=True), seed=3))
    play_until(table, "over")
    assert with_older_step(table.game, True, "sea coach:0 think").scene() == table.scene()


def test_a_hint_is_not_shown_in_the_language_that_was_left():
    table, swedish = play(Hearts(seed=1)), play(Hearts(seed=1), language="sv")
    prompt = swedish.scene()
    assert swedish.resume(table.tap("hint")["store"])["frames"] == [prompt]


def test_a_reload_does_not_skip_the_draw_from_the_sea():
    table = play(GoFish(hands=["KC 2C", "KH 5S"], sea="9C 9D"))
    for tap in ("card:2C", "seat:1"):
        table.tap(tap)
    scene = reloaded(table).scene()
    assert "sea" in taps(scene) and "9C" not in face_up(scene)


def test_a_reload_while_choosing_cards_to_pass_keeps_them_and_shows_no_old_scores():
    table = play(Hearts(seed=1))
    play_until(table, "scores")
    table.tap("next-deal")
    card = table.game.hands[0][0]
    table.tap(f"card:{card}")
    assert marks(reloaded(table).scene(), card.code) == ["raised"]
    for tap in (*sensible_taps(table)[1:], "undo"):
        table.tap(tap)
    assert reloaded(reloaded(table)).scene()["say"].startswith("Velg tre kort.")


def without_step(stored):
    data = json.loads(stored)
    return data | {"table": data["table"] | {"step": None, "screen": None}}


def test_a_stored_screen_opens():
    stored = (Path(__file__).parent / "table-with-screen.json").read_text("utf-8")
    table = play(GoFish(), setup=True)
    [scene] = table.resume(stored)["frames"]
    assert (marks(scene, "call"), len(table.game.moves)) == (["pointer"], 1)
    assert json.loads(table.stored()) == json.loads(stored)


def test_a_step_that_was_stored_as_taps_opens():
    stored = (Path(__file__).parent / "table-with-step.json").read_text("utf-8")
    table = play(GoFish(), setup=True)
    reply = table.resume(stored)
    assert without_step(table.stored()) == without_step(stored)
    assert reply["frames"][-1]["say"] == "Du trekker kløver ni."
    assert len(load_game(stored).moves) == 1


@pytest.mark.parametrize("tap", ["setup", "replay", "restart"])
def test_nothing_replaces_a_game_in_progress_unasked(tap):
    table = midway(Hearts(seed=1))
    stored = table.stored()
    reply = table.tap(tap)
    warning = "mister du det du har spilt" if tap == "replay" else "blir det borte"
    assert load_game(reply["store"]).moves == load_game(stored).moves
    assert warning in reply["frames"][-1]["say"]
    assert table.tap("back")["store"] == stored
    table.tap(tap)
    table.tap("start")
    assert (table.game.moves, table.game.seed == 1) == ((), tap == "replay")


def test_the_same_cards_can_be_played_again_from_the_last_screen():
    table = play(GoFish(2, GoFishRules(small_deck=True), seed=3))
    first = table.scene()
    play_until(table, "over")
    assert table.tap("replay")["frames"] == [first]


@pytest.mark.parametrize(
    ("game", "language", "notes"),
    [
        (GoFish(), "nb", []),
        (GoFish(2, GoFishRules(pairs=True)), "nb", ["Husregel: par"]),
        (
            GoFish(2, GoFishRules(pairs=True, small_deck=True)),
            "sv",
            ["Husregler: par och liten kortlek"],
        ),
        (Hearts(HeartsRules(passing=("none",))), "sv", ["Husregel: inga kort skickas"]),
        (
            Hearts(HeartsRules.classic()),
            "nb",
            ["Husregler: grense 100, annen sending, fri spar dame og spar dame åpner aldri"],
        ),
    ],
)
def test_a_table_names_the_house_rules_that_are_on(game, language, notes):
    scene = play(game, language=language).scene()
    assert [node["text"] for node in nodes(scene) if node.get("key") == "house-rules"] == notes


def test_a_version_1_table_opens_whole():
    stored = (Path(__file__).parent / "table-version-1.json").read_text("utf-8")
    table = play(GoFish(), setup=True)
    assert table.resume(stored)["store"] == stored
    assert without_step(table.stored()) == without_step(stored)
    assert (table.seating.people, table.seating.corners) == ((0, 2), "sv")


@pytest.mark.parametrize(
    "damage",
    [
        {"moves": "AS AS"},
        {"version": 2},
        {"table": []},
        {"table": {"people": [], "level": "simple", "open_hands": True}},
        {"table": {"people": [0], "level": "simple", "open_hands": False, "step": {"taps": 1}}},
        {"table": {"people": [9], "level": "simple", "open_hands": False}},
        {"table": {"people": [[0]], "level": "simple", "open_hands": False}},
        json.loads(save_game(GoFish(seed=1))),
    ],
)
def test_an_unusable_stored_table_is_set_aside(damage):
    stored = json.dumps(json.loads(play(Hearts(seed=1)).stored()) | damage)
    reply = play(Hearts(), setup=True).resume(stored)
    assert reply["set_aside"]
    assert reply["frames"][-1]["name"] == "setup"
