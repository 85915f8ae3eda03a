import json

import pytest

from cardgames import GoFish, Hearts, HeartsRules, play, random_bot, simple_bot
from cardgames.bots import review
from cardgames.bots.hearts import network
from cardgames.bots.hearts.examples import tricks_of
from cardgames.language import Player, say
from cardgames.scenes.nodes import nodes, taps
from cardgames_site.worker.weights import fetch_with
from tests.cardgames.bots.sentences import says
from tests.cardgames.tables.sitter import face_up, marks, play_until, wait


def finished_with_a_wrong_player():
    """A game, and its first moment, in which only one player was worth asking."""
    for seed in range(50):
        game = GoFish(3, seed=seed)
        while not game.is_over:
            game.play(random_bot(game.view(game.turn)))
        for moment in review(game, 0).moments[:1]:
            if len(moment.good) == 1 and all(moment.position.hands):
                return game, moment
    raise AssertionError


def test_the_table_shows_that_the_coach_is_thinking_before_it_works(monkeypatch):
    table = play(GoFish(2, seed=1))
    play_until(table, "over")
    with monkeypatch.context() as patch:
        patch.delattr("cardgames.tables.review_screen.review")
        scene = table.tap("coach:0")["frames"][-1]
    assert (scene["name"], scene["say"]) == ("thinking", say("table.thinking"))
    assert wait(table)[-1]["say"] == review(table.game, 0).praise


def test_after_the_right_card_and_the_wrong_player_the_player_pointed_at_is_accepted():
    game, moment = finished_with_a_wrong_player()
    table, better = play(game), moment.better.move
    over = table.stored()
    card = next(card for card in moment.position.hands[0] if card.rank is better.rank)
    for tap in ("coach:0", "think", "next", f"card:{card}"):
        table.tap(tap)
    assert "raised" in marks(table.scene(), card.code)
    scene = table.tap(f"seat:{3 - better.player}")["frames"][-1]
    assert scene["mood"] == "oops" and "pointer" in marks(scene, f"seat-{better.player}")
    assert table.tap(f"seat:{better.player}")["frames"][-1]["say"] == say("table.better")
    while "next" in taps(table.scene()):
        table.tap("next")
    assert (table.scene()["name"], table.stored()) == ("over", over)


def after_a_deal(seed, choose, **seating):
    """A table at the scores of a deal in which seat 0 chose its cards by `choose`."""
    game = Hearts(HeartsRules(limit=1), seed=seed)
    while not game.is_over:
        view = game.view(game.turn)
        game.play(simple_bot(view) if game.turn else choose(view))
    return play(game, **seating)


def highest(view):
    return max(view.legal_moves, key=lambda card: card.rank.index)


def test_a_deal_of_22_points_is_called_costly_and_not_well_played():
    deals = (after_a_deal(seed, highest) for seed in range(100))
    table = next(table for table in deals if table.scores[0] == 22)
    table.tap("coach:0")
    scene = wait(table)[-1]
    assert scene["say"].startswith(say("coach.costly", count=22))
    assert not says(scene["say"], "coach.praise.tricks") and "mood" not in scene


def test_both_cards_are_played_out_as_one_way_it_could_go_and_then_she_tries_again():
    table = after_a_deal(6, highest)
    moves = table.game.moves
    for tap in "coach:0", "think", "next":
        table.tap(tap)
    for moment in table.review.moments:
        before = table.scene()
        for tap, example in zip(("watch", "next"), moment.examples, strict=True):
            frames = table.tap(tap)["frames"]
            assert {frame["top"][0]["text"] for frame in frames} == {say("coach.screen.one_way")}
            assert "raised" in marks(frames[0], example.card.code)
            assert set(taps(frames[-1])) & {"next", "hint", "undo", "watch"} == {"next"}
            scores = example.game.deal_scores[0]
            key = "coach.screen.cost" if scores[0] else "coach.screen.no_cost"
            assert frames[-1]["say"].startswith(say(key, card=example.card, count=scores[0]))
            *_, row = next(n for n in nodes(frames[-1]) if n["type"] == "table")["children"]
            assert [cell["text"] for cell in row["children"][1:]] == [*map(str, scores)]
            trick = tricks_of(example.game)[example.last]
            assert {card.code for card in trick.cards} <= face_up(frames[-2])
        assert table.tap("next")["frames"] == [before]
        table.tap("next")
    assert table.scene()["name"] == "over" and table.game.moves == moves


def test_a_play_out_is_not_spoken_to_the_room():
    table = after_a_deal(6, highest, people=(0, 1))
    for tap in "coach:0", "think", "lift", "next":
        table.tap(tap)
    frames = table.tap("watch")["frames"]
    assert all(frame["private"] for frame in frames)
    assert {frame["speech"] for frame in frames} == {"", say("table.coach_for", player=Player(0))}


@pytest.mark.parametrize("stored_taps", [None, "coach:0", "coach:0 think next watch next card:QS"])
def test_a_reload_in_a_review_opens_the_scores_without_the_coach(monkeypatch, stored_taps):
    table = after_a_deal(6, highest)
    scores = table.scene()
    for tap in "coach:0", "think", "next", "watch":
        table.tap(tap)
    data = json.loads(table.stored())
    if stored_taps:  # as earlier releases stored it
        data["table"]["screen"]["taps"] = stored_taps
    monkeypatch.delattr("cardgames.tables.review_screen.review")
    again = play(Hearts(), setup=True)
    assert "set_aside" not in again.resume(json.dumps(data))
    assert again.scene() == scores


def test_a_review_keeps_its_place_when_the_corner_letters_change():
    table = after_a_deal(6, highest)
    for tap in "coach:0", "think", "next":
        before = table.tap(tap)["frames"][-1]
    after = table.tap("show", corners="sv")["frames"][-1]
    assert after["say"] == before["say"]
    assert any(each.get("art", "").endswith("-sv") for each in nodes(after))


def test_a_hint_and_a_review_say_so_if_the_weights_cannot_be_fetched(monkeypatch):
    monkeypatch.setattr(network, "read_weights", network.read_weights)
    fetch_with(lambda: None)
    network.trained_network.cache_clear()
    finished, sorry = after_a_deal(6, highest), say("coach.wrong.no_network")
    finished.tap("coach:0")
    assert wait(finished)[-1]["say"] == sorry
    assert play(Hearts(seed=1)).tap("hint")["frames"][-1]["say"] == sorry


def test_a_third_card_is_not_given_the_reason_against_the_one_she_played():
    table = after_a_deal(6, highest)
    table.tap("coach:0")
    wait(table)
    tried = 0
    for position, played, _, better, good, _ in table.review.moments:
        table.tap("next")
        for card in set(position.legal_moves) - {played, *good}:
            scene = table.tap(f"card:{card}")["frames"][-1]
            assert scene["say"] == say("coach.screen.other_card", card=better.move)
            tried += 1
    assert tried
