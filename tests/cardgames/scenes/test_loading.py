"""A child taps at random through every activity, and the page is loaded again after each tap."""

import json
from collections import Counter
from copy import deepcopy
from functools import partial
from random import Random

import pytest

from cardgames import (
    GoFish,
    GoFishRules,
    Hearts,
    HeartsRules,
    example,
    exercise,
    licence,
    play,
    practice,
    score_pad,
)
from cardgames.scenes.nodes import nodes, taps
from cardgames.tables.table import Table
from cardgames.tasks.topics import TOPICS

TYPED = ["", "0", "13", " 26 ", "-3", "1o", "9999999999", "Åse 🦊", "<b>", "x" * 30]
# These throw away what the walk has reached, so they are seldom tapped.
RARE = ("setup", "replay", "again", "restart", "new", "start")


def near_the_end(game, moves_left):
    """The game, so many moves before the first deal is over."""
    while not (game.is_over or getattr(game, "deal_scores", ())):
        game.play(game.legal_moves[-1])
    return game.after(len(game.moves) - moves_left)


EXACT = GoFishRules(exact_card=True, lucky_draw=True, small_deck=True)
PAIRS = GoFishRules(pairs=True, play_to_end=True)
TABLES = {
    "go-fish": (GoFish(seed=6), {}),
    "exact card": (GoFish(2, EXACT, seed=5), {}),
    "pairs to the end": (near_the_end(GoFish(4, PAIRS, seed=3), 9), {"people": [1]}),
    "go-fish together": (GoFish(3, seed=2), {"people": [0, 2]}),
    "go-fish in the open": (GoFish(4, seed=4), {"people": [0, 2], "open_hands": True}),
    "go-fish review": (near_the_end(GoFish(3, seed=1), 0), {"people": [0, 1]}),
    "go-fish watched": (GoFish(seed=1), {"people": []}),
    "hearts": (Hearts(seed=7), {}),
    "next deal": (near_the_end(Hearts(seed=3), 6), {"people": [2]}),
    "hearts together": (Hearts(seed=8), {"people": [0, 1]}),
    "last deal": (near_the_end(Hearts(HeartsRules(limit=1), seed=2), 8), {"people": [1, 3]}),
    "hearts watched": (Hearts(seed=1), {"people": []}),
}
ACTIVITIES = {name: partial(play, game, **how) for name, (game, how) in TABLES.items()} | {
    "score pad": score_pad,
    "go-fish example": partial(example, "go-fish"),
    "hearts example": partial(example, "hearts"),
    "practice": partial(practice, seed=1),
    "go-fish practice": partial(practice, "go-fish", seed=2),
    "hearts practice": partial(practice, "hearts", seed=3),
    "go-fish licence": partial(licence, "go-fish", seed=4),
    "hearts licence": partial(licence, "hearts", seed=5),
    **{name: partial(exercise, name) for name in TOPICS},
}


def filled_in(scene, dice):
    """What the view sends with a tap: every input's value, some of them changed."""
    fields = {}
    for node in nodes(scene):
        value, is_changed = node.get("value", ""), dice.random() < 0.2
        if node["type"] == "choice":
            value = dice.choice(node["children"])["value"] if is_changed else value
        elif node["type"] == "check":
            value = "1" if bool(value) != is_changed else ""
        elif node["type"] == "field":
            value = dice.choice(TYPED) if is_changed else value
        else:
            continue
        fields[node["name"]] = value
    boxes = [node["name"] for node in nodes(scene) if node.get("numeric")]
    if boxes and dice.random() < 0.6:
        points = Counter(dice.choices(boxes[: dice.randint(1, len(boxes))], k=26))
        fields |= {box: str(points[box]) for box in boxes}
    return fields


def random_tap(scene, dice):
    """Picks a verb first, or thirteen cards would crowd out the hint."""
    offered = [*taps(scene), "restart"]
    on_the_felt = taps(scene | {"top": [], "settings": []})
    pointed = [n["tap"] for n in nodes(scene) if "tap" in n and "pointer" in n.get("marks", ())]
    way_on = [tap for tap in pointed + on_the_felt if tap not in RARE]
    if way_on and dice.random() < 0.6:
        return way_on[0] if pointed else dice.choice(way_on)
    verbs = [*dict.fromkeys(tap.partition(":")[0] for tap in offered)]
    [verb] = dice.choices(verbs, [0.1 if verb in RARE else 1 for verb in verbs])
    return dice.choice([tap for tap in offered if tap.partition(":")[0] == verb])


def assert_is_sound(frames):
    for frame in json.loads(json.dumps(frames)):
        keys = [node["key"] for node in nodes(frame) if "key" in node]
        assert frame["say"] and len(keys) == len(set(keys))
    last = frames[-1]
    ways_on = taps(last | {"settings": []}) or [n for n in nodes(last) if n["type"] == "link"]
    assert set(map(str, ways_on)) - {"hint", "undo"}, f"a dead end: {last['say']}"


def comparable(loaded, original):
    """Both scenes, but for the things that loading changes on purpose."""
    found, expected = loaded.scene(), original.scene()
    if isinstance(original, Table) and original.review and not original.dialog:
        # A review is not stored. It was opened from the scores.
        return found["say"], original.playing.results()["say"]
    if isinstance(original, Table) and original.seating.has_curtain:
        # The screen may have changed hands, so the hand is covered.
        if found["name"] == "curtain" != expected["name"]:
            found = loaded.tap("lift")["frames"][-1]
        for node in (*nodes(found), *nodes(expected := deepcopy(expected))):
            node.pop("origin", None)  # where a card glides from
        if original.playing.privacy.is_lifted and "auto" in expected:
            return found["say"], expected["say"]
    if isinstance(original, Table) and expected["name"] == "setup":
        # A form that was not accepted is not kept, and neither is the reason.
        return found["board"], expected["board"]
    return found, expected


def lines(scene):
    return json.dumps(scene, indent=0, sort_keys=True).splitlines()


def walk(make, seed, count):
    """Yields the activity after each tap, with that tap."""
    activity, dice = make(), Random(seed)
    for _ in range(count):
        scene = activity.scene()
        tap = random_tap(scene, dice)
        reply = activity.tap(tap, **filled_in(scene, dice))
        assert not reply.get("dropped")
        assert_is_sound(reply["frames"])
        yield activity, tap


@pytest.mark.parametrize(("seed", "name"), [*enumerate(ACTIVITIES)], ids=ACTIVITIES)
def test_loading_after_any_tap_gives_the_same_scene_and_makes_no_move(seed, name):
    make, trail = partial(ACTIVITIES[name], language=("nb", "sv")[seed % 2]), []
    for activity, tap in walk(make, seed, 60):
        trail.append(tap)
        if (stored := activity.stored()) is None:
            continue
        loaded = make()
        reply = loaded.resume(stored)
        assert (reply.get("set_aside"), reply["store"]) == (None, stored), trail
        if isinstance(activity, Table):
            assert loaded.game.moves == activity.game.moves, trail
        if not (isinstance(activity, Table) and activity.seating.has_curtain):
            assert loaded.stored() == stored, trail
        found, expected = comparable(loaded, activity)
        assert lines(found) == lines(expected), trail
    assert stored


def places(value):
    """Yields each list or dict within a JSON value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value if isinstance(value, dict) else range(len(value))):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize("name", ["exact card", "hearts", "score pad", "hearts example"])
def test_a_damaged_step_is_set_aside_or_can_be_played_on(name):
    make, dice = ACTIVITIES[name], Random(1)
    for activity, _ in walk(make, 1, 60):
        data = json.loads(activity.stored() or "null")
        if not data:
            continue
        owner, key = dice.choice([*places(data.get("table", {}).get("screen", data))])
        owner[key] = dice.choice([None, True, -7, 99, "", "QS", "0:Q", [], [[]], ["AS"], {"a": 1}])
        loaded = make()
        first = loaded.scene()
        if loaded.resume(json.dumps(data)).get("set_aside"):
            assert loaded.scene() == first
        for _ in range(3):
            loaded.tap(random_tap(loaded.scene(), dice))
