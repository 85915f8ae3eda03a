import pytest

import cardgames
from cardgames import (
    GoFish,
    GoFishRules,
    Hearts,
    HeartsRules,
    clever_bot,
    random_bot,
    save_game,
)
from cardgames.scenes.nodes import nodes, taps
from cardgames_site.worker.linked_table import with_links
from tests.cardgames.tables.sitter import midway


def play(game, *bots, **options):
    return with_links(cardgames.play(game, *bots, **options))


def query_of(table):
    scene = table.tap("share")["frames"][-1]
    return next(node["page"] for node in nodes(scene) if node["type"] == "share").split("/")[1]


@pytest.mark.parametrize(
    "game", [GoFish(4, GoFishRules(pairs=True), seed=77), Hearts(HeartsRules.classic(), seed=78)]
)
def test_a_link_gives_the_same_game_in_the_other_language(game):
    pupil = play(type(game)(), setup=True, language="sv")
    pupil.resume(None, query_of(play(game)))
    assert save_game(pupil.game) == save_game(game)
    assert pupil.scene()["name"] != "setup"


@pytest.mark.parametrize("game", [GoFish(4, seed=77), Hearts(seed=78)])
@pytest.mark.parametrize("teacher", [{}, {"people": [2], "bots": random_bot, "open_hands": True}])
@pytest.mark.parametrize(
    "before", [{"people": [1], "bots": clever_bot}, {"people": [0, 1]}, {"open_hands": True}]
)
def test_a_class_link_gives_the_teachers_game_whatever_the_device_did(game, teacher, before):
    query, expected = query_of(play(game, **teacher)), play(game, **teacher | {"open_hands": False})
    used = type(game)(seed=1)
    for moves, answers in [(0, []), (1, ["start"])]:
        if moves:
            used.play(used.legal_moves[0])
        stored, pupil = play(used, **before).stored(), play(type(game)(), setup=True)
        pupil.resume(stored, query)
        for answer in answers:
            assert (pupil.scene()["name"], pupil.stored()) == ("link", stored)
            pupil.tap(answer)
        assert (pupil.stored(), pupil.scene()) == (expected.stored(), expected.scene())


@pytest.mark.parametrize("change", [("people=2", "people=1"), ("random", "clever"), ("=2", "=")])
def test_a_link_with_another_seat_or_level_is_called_mangled(change):
    query = query_of(play(Hearts(seed=1), random_bot, people=[2])).replace(*change)
    assert play(Hearts()).resume(None, query)["frames"][-1]["say"].startswith("Lenken er ødelagt")


def test_a_released_link_keeps_its_deal():
    table = play(Hearts(), setup=True)
    table.resume(None, "?game=hearts&deal=7&limit=100&check=4779&fbclid=x")
    assert (table.game.seed, table.game.rules.limit) == (7, 100)


def test_a_link_that_lost_any_character_is_called_mangled():
    game = GoFish(4, GoFishRules(pairs=True), seed=123456)
    query = query_of(play(game))
    cut_short = [query[:end] for end in range(query.index("deal=") + 5, len(query))]
    for mangled in [*cut_short, *(query[:n] + query[n + 1 :] for n in range(1, len(query)))]:
        table = play(GoFish(), setup=True)
        assert table.resume(None, mangled)["frames"][-1]["say"].startswith("Lenken er ødelagt")
        table.tap("start")
        assert (table.game.players, table.game.rules) == (3, GoFishRules())


@pytest.mark.parametrize("query", ["?game=chess", "?game=hearts&limit=<b>", "?limit=5"])
def test_a_link_with_nonsense_is_called_mangled(query):
    scene = play(Hearts(), setup=True).resume(None, query)["frames"][-1]
    assert scene["say"].startswith("Lenken er ødelagt")


def test_a_link_does_not_throw_away_a_game_in_progress():
    stored, table = midway(GoFish(seed=1)).stored(), play(GoFish(), setup=True)
    reply = table.resume(stored, "?game=go-fish&players=2&pairs=1")
    assert reply["store"] == stored
    assert {"start", "back"} <= set(taps(reply["frames"][-1]))
    table.tap("start")
    assert table.game.rules == GoFishRules(pairs=True)


@pytest.mark.parametrize(("answer", "keeps_moves"), [("back", True), ("start", False)])
def test_the_same_link_again_asks_whether_to_go_on_or_start_over(answer, keeps_moves):
    old = midway(Hearts(seed=1))
    table = play(Hearts(), setup=True)
    scene = table.resume(old.stored(), query_of(with_links(old)))["frames"][-1]
    assert scene["name"] == "link"
    assert scene["say"].endswith("Vil du begynne på nytt eller spille videre?")
    table.tap(answer)
    assert (table.scene()["name"], table.game.seed) == ("hearts", 1)
    assert table.game.moves == old.game.moves * keeps_moves


def test_a_mangled_link_says_that_a_game_in_progress_would_go():
    reply = play(Hearts()).resume(midway(Hearts(seed=1)).stored(), "?game=hearts&deal=1")
    assert reply["frames"][-1]["say"].endswith("Trykker du på «Spill», blir det borte.")


def test_the_link_from_the_plain_rules_leaves_a_variant_but_goes_on_with_a_plain_game():
    pairs, plain = midway(GoFish(3, GoFishRules(pairs=True), seed=1)), midway(GoFish(seed=1))
    table = play(GoFish(), setup=True)
    assert table.resume(plain.stored(), "?game=go-fish")["frames"][-1]["name"] == "go-fish"
    assert table.game.moves == plain.game.moves
    table.resume(pairs.stored(), "?game=go-fish")
    table.tap("start")
    assert table.game.rules == GoFishRules()


def test_the_link_stays_on_screen_through_a_reload():
    reply = play(Hearts(seed=1)).tap("share")
    assert play(Hearts(), setup=True).resume(reply["store"])["frames"] == reply["frames"]
