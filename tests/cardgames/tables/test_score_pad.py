import json
from pathlib import Path
from random import Random

import pytest

from cardgames import Hearts, HeartsRules, score_pad
from cardgames.scenes import nodes as scenes
from cardgames.tables.score_pad import ScorePad

NAMES = ("Ada", "Bo", "Cy", "Di")
VERSION_1 = Path(__file__).with_name("score-pad-version-1.json").read_text("utf-8")


def boxes(kind: str, *entries: object) -> dict[str, str]:
    return {f"{kind}-{seat}": str(entry) for seat, entry in enumerate(entries)}


def begun(*deals: tuple[object, ...], language: str = "nb", **rules: str) -> ScorePad:
    pad = score_pad(language=language)
    pad.tap("begin", **boxes("name", *NAMES), **rules)
    for deal in deals:
        add(pad, *deal)
    return pad


def add(pad: ScorePad, *entries: object) -> str:
    return pad.tap("add", **boxes("points", *entries))["frames"][-1]["say"]


def of_type(pad: ScorePad, kind: str) -> list[scenes.Node]:
    return [node for node in scenes.nodes(pad.scene()) if node["type"] == kind]


def rows(pad: ScorePad) -> list[str]:
    """The table as it is shown, without its first column."""
    return [" ".join(cell["text"] for cell in row["children"][1:]) for row in of_type(pad, "row")]


def typed(pad: ScorePad) -> list[str]:
    return [field.get("value", "") for field in of_type(pad, "field")]


@pytest.mark.parametrize(
    "entries", [(" 13 ", "", "13", "0"), ("013", " ", "13\t", "00"), ("１３", "", "13\u00a0", "")]
)
def test_spaces_zeros_wide_digits_and_empty_boxes_are_read(entries: tuple[str, ...]) -> None:
    pad = begun(entries)
    assert rows(pad) == ["Ada Bo Cy Di", "13 0 13 0", "13 0 13 0"]
    assert typed(pad) == ["", "", "", ""]


@pytest.mark.parametrize(
    ("entry", "norwegian", "swedish"),
    [
        ("1o", "bokstaven o", "bokstaven o"),
        ("O", "bokstaven o", "bokstaven o"),
        ("-3", "minuspoeng", "minuspoäng"),
        ("−3", "minuspoeng", "minuspoäng"),
        ("1,5", "hele tall", "hela tal"),
        ("27", "mer enn 26", "mer än 26"),
        ("9" * 5000, "mer enn 26", "mer än 26"),
        ("tre", "ikke et tall", "inget tal"),
        ("1 3", "ikke et tall", "inget tal"),
        ("2²", "ikke et tall", "inget tal"),
        ("①", "ikke et tall", "inget tal"),
        ("1_0", "ikke et tall", "inget tal"),
        ("{name}", "ikke et tall", "inget tal"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_entry_is_refused_with_its_cause(entry: str, norwegian: str, swedish: str) -> None:
    for language, cause in (("nb", norwegian), ("sv", swedish)):
        pad = begun(language=language)
        said = add(pad, 13, entry, 3, "")
        assert cause in said and "hos Bo" in said and entry[:20] in said and len(said) < 120
        assert pad.scene()["mood"] == "oops" and not pad.sheet.deals
        assert typed(pad) == ["13", entry, "3", ""]
        assert [f["name"] for f in of_type(pad, "field") if f.get("marks")] == ["points-1"]


@pytest.mark.parametrize(
    ("language", "entries", "told"),
    [
        ("nb", (13, 5, 5, ""), "Det mangler 3."),
        ("nb", ("", "", "", ""), "Det mangler 26."),
        ("nb", (13, 13, 1, 1), "Det er 2 for mye."),
        ("sv", (25, 0, 0, 0), "Det fattas 1."),
        ("sv", (26, 26, 26, 26), "Det är 78 för mycket."),
    ],
)
def test_points_must_add_up_to_26(language: str, entries: tuple[object, ...], told: str) -> None:
    pad = begun(language=language)
    assert told in add(pad, *entries)
    add(pad, 13, 5, 5, 3)
    assert rows(pad)[1:] == ["13 5 5 3", "13 5 5 3"] and "mood" not in pad.scene()


def test_a_deal_in_which_nobody_has_the_queen_is_kept_but_questioned() -> None:
    pad = begun()
    assert "Hvem tok spar dame?" in add(pad, 7, 7, 6, 6)
    assert "spar dame" not in add(pad, 0, 9, 16, 1)
    assert rows(pad)[1:] == ["7 7 6 6", "0 9 16 1", "7 16 22 7"]


@pytest.mark.parametrize("entries", [("", 26, "", ""), (26, 0, 26, 26)])
def test_the_moon_is_typed_as_taken_or_as_scored(entries: tuple[object, ...]) -> None:
    pad = begun()
    assert add(pad, *entries).startswith("Bo tok alle poengene!")
    assert rows(pad)[-1] == "26 0 26 26"


def test_it_says_which_way_to_pass_and_to_whom() -> None:
    pad = begun()
    for way, pair in [
        ("rett over", ["Ada sender til Cy"]),
        ("til venstre", ["Ada sender til Bo"]),
        ("til høyre", ["Ada sender til Di"]),
        ("ingen sende", []),
        ("rett over", ["Ada sender til Cy"]),
    ]:
        notes = [node["text"] for node in of_type(pad, "text") if "sender til" in node["text"]]
        assert way in pad.scene()["say"]
        assert [note.partition(".")[0] for note in notes] == pair
        add(pad, 7, 7, 6, 6)


def test_house_rules_come_from_the_form_or_the_call() -> None:
    pad = begun(limit="25", passing="left.right.across.none")
    assert "til venstre" in pad.scene()["say"]
    assert "Ada som nådde 25" in add(pad, 25, 1, 0, 0)

    pad = score_pad(HeartsRules(limit=30, passing=("right",)))
    pad.tap("begin", **{choice["name"]: choice["value"] for choice in of_type(pad, "choice")})
    assert pad.sheet.rules == HeartsRules(limit=30, passing=("right",))


def test_bad_house_rules_are_refused() -> None:
    with pytest.raises(ValueError, match="HeartsRules"):
        score_pad(50)
    pad = begun(limit="mange")
    assert pad.scene()["name"] == "players" and "mange" in pad.scene()["say"]


@pytest.mark.parametrize(
    ("deals", "ending"),
    [
        ([(25, 1, 0, 0), (25, 0, 1, 0)], "Di vinner med 0 poeng! Det var Ada som nådde 50"),
        ([(25, 1, 0, 0)] * 2, "Cy og Di deler seieren med 0 poeng hver! Det var Ada som"),
        ([(26, 0, 0, 0)] * 2, "Ada vinner med 0 poeng! Det var Bo, Cy og Di som"),
        (
            [(13, 13, 0, 0), (0, 0, 13, 13)] * 3 + [(0, 26, 0, 0)],
            "Bo vinner med 39 poeng! Det var Ada, Cy og Di som",
        ),
    ],
)
def test_the_end_names_winners_and_losers(deals: list[tuple[int, ...]], ending: str) -> None:
    pad = begun(*deals[:-1])
    assert pad.scene()["name"] == "sheet"
    assert ending in add(pad, *deals[-1])
    assert pad.scene()["celebrate"] and "add" not in scenes.taps(pad.scene())


@pytest.mark.parametrize("seed", range(3))
def test_it_keeps_the_score_as_the_game_does(seed: int) -> None:
    game, dice = Hearts(seed=seed), Random(seed)
    while not game.is_over:
        game.play(dice.choice(game.legal_moves))
    pad = begun(*game.deal_scores)
    assert rows(pad)[-1] == " ".join(map(str, game.scores))
    assert pad.scene()["name"] == "over"
    assert of_type(pad, "text")[-1]["text"] == "Spillet er slutt. Den med færrest poeng vant."


def test_a_row_is_corrected_or_deleted_and_the_next_deals_entries_stay() -> None:
    pad = begun((3, 0, 17, 6), (13, 13, 0, 0))
    pad.tap("correct:0", **boxes("points", 4))
    assert typed(pad) == ["3", "0", "17", "6"]
    pad.tap("save", **boxes("corrected", 3, 0, 16, 6))
    assert "Det mangler 1." in pad.scene()["say"] and typed(pad) == ["3", "0", "16", "6"]
    pad.tap("save", **boxes("corrected", 3, 1, 16, 6))
    assert rows(pad)[1:] == ["3 1 16 6", "13 13 0 0", "16 14 16 6"]
    pad.tap("correct:1")
    pad.tap("sheet", **boxes("corrected", 0, 0, 13, 13))
    pad.tap("correct:0")
    pad.tap("delete")
    assert rows(pad)[1:] == ["13 13 0 0", "13 13 0 0"]
    assert "til venstre" in pad.scene()["say"] and typed(pad) == ["4", "", "", ""]


def test_a_correction_can_end_the_match_earlier_or_reopen_it() -> None:
    pad = begun((25, 1, 0, 0), (1, 25, 0, 0), (0, 0, 13, 13))
    pad.tap("correct:1")
    pad.tap("save", **boxes("corrected", 25, 1, 0, 0))
    assert pad.scene()["name"] == "over"
    assert rows(pad)[-2:] == ["(0) (0) (13) (13)", "50 2 0 0"]
    pad.tap("correct:1")
    pad.tap("save", **boxes("corrected", 24, 2, 0, 0))
    assert pad.scene()["name"] == "sheet" and rows(pad)[-1] == "49 3 13 13"


def test_a_new_match_is_confirmed_and_keeps_names_and_rules() -> None:
    pad = begun((3, 0, 17, 6), limit="100")
    assert pad.tap("new")["dropped"]
    pad.tap("confirm")
    pad.tap("sheet")
    pad.tap("restart")
    assert len(pad.sheet.deals) == 1
    pad.tap("confirm")
    pad.tap("new")
    assert (rows(pad), pad.sheet.names, pad.sheet.rules.limit) == ([], NAMES, 100)


@pytest.mark.parametrize("change", ["delete", "save"])
def test_a_deleted_or_corrected_deal_can_be_brought_back(change: str) -> None:
    pad = begun((3, 0, 17, 6), (13, 13, 0, 0))
    before = pad.sheet
    pad.tap("correct:0")
    pad.tap(change, **boxes("corrected", 0, 0, 13, 13))
    assert pad.sheet != before
    assert pad.tap("undo")["frames"][-1]["say"].startswith("Runde 1 er som før.")
    assert pad.sheet == before and "undo" not in scenes.taps(pad.scene())


@pytest.mark.parametrize(("way", "kind"), [([], "points"), (["correct:0"], "corrected")])
def test_typed_points_are_there_after_a_reload(way: list[str], kind: str) -> None:
    pad, again = begun((3, 0, 17, 6)), score_pad()
    for tap in way:
        pad.tap(tap)
    again.resume(pad.tap("type", **boxes(kind, 13, "", "1o", 4))["store"])
    assert typed(again) == ["13", "", "1o", "4"] and again.scene() == pad.scene()


@pytest.mark.parametrize(("count", "deck"), [(3, "17 kort"), (5, "Kløver tre begynner")])
def test_three_or_five_pass_left_right_and_not_at_all(count: int, deck: str) -> None:
    pad = begun(players=str(count), limit="100")
    assert deck in str(pad.scene())
    last = "Cy" if count == 3 else "Frosken"
    for told in ("Ada sender til Bo", f"Ada sender til {last}", "ingen sende", "Ada sender til Bo"):
        assert told in str(pad.scene())
        add(pad, 13, 13)
    assert pad.scores == (52, 52, 0, 0, 0)[:count]


@pytest.mark.parametrize("count", [3, 5])
@pytest.mark.parametrize(("others", "last"), [(0, 26), (26, 0)])
def test_the_moon_gives_26_to_each_of_two_or_four_others(
    count: int, others: int, last: int
) -> None:
    pad = begun(players=str(count), limit="25")
    said = add(pad, *[others] * (count - 1), last)
    assert pad.scores == (*[26] * (count - 1), 0)
    assert f"{'Cy' if count == 3 else 'Frosken'} vinner med 0 poeng" in said


def test_the_number_of_players_changes_only_on_an_empty_sheet() -> None:
    pad = begun((3, 0, 17, 6))
    for taps, count in [(["players"], 4), (["confirm", "new", "players"], 3)]:
        for tap in taps:
            pad.tap(tap)
        pad.tap("begin", players="3")
        assert pad.sheet.names == NAMES[:count]


def test_a_stored_pad_for_five_opens_with_what_was_typed() -> None:
    stored, pad = Path(__file__).with_name("score-pad-for-five.json").read_text(), score_pad()
    pad.resume(stored)
    assert json.loads(pad.stored()) == json.loads(stored)
    assert (pad.scores, typed(pad)) == ((1, 2, 3, 4, 16), ["1", "2", "3", "", "16"])


def test_a_double_tap_adds_one_deal() -> None:
    pad = begun()
    action = {"tap": "add", "revision": pad.revision, "fields": boxes("points", 13, 13)}
    pad.handle(action)
    assert pad.handle(action)["dropped"] and len(pad.sheet.deals) == 1


@pytest.mark.parametrize("name", ["Zoë", "åse 🦊", "👩‍👩‍👧", "<b>Bo</b>", "{name}", '"&amp;\\'])
def test_a_name_stays_as_it_was_typed(name: str) -> None:
    pad = score_pad()
    pad.tap("begin", **boxes("name", f" {name} ", "", "", ""))
    assert add(pad, 26, 0, 0, 0).startswith(f"{name} tok alle poengene!")
    again = score_pad(language="sv")
    again.resume(pad.stored())
    assert rows(again)[0] == f"{name} Räven Ugglan Björnen"


@pytest.mark.parametrize(
    ("names", "told"),
    [
        (("Bo", "bo", "", ""), "To spillere heter bo."),
        (("Åse", "A\u030ase", "", ""), "To spillere heter Åse."),
        (("Reven", "", "", ""), "To spillere heter Reven."),
        (("", "", "x" * 25, ""), "Navnet til spiller 3 er for langt."),
    ],
)
def test_names_that_would_confuse_are_refused(names: tuple[str, ...], told: str) -> None:
    pad = score_pad()
    pad.tap("begin", **boxes("name", *names))
    assert told in pad.scene()["say"] and typed(pad) == [*names, ""]
    assert pad.stored() is None


def test_a_pad_stored_in_version_1_opens() -> None:
    pad = score_pad()
    pad.resume("\ufeff" + VERSION_1.replace("\n", "\r\n"))
    assert rows(pad) == ["Åse 🦊 <b>Bo</b> Ugla Zoë", "3 0 17 6", "26 0 26 26", "29 0 43 32"]
    assert pad.sheet.rules == HeartsRules.classic()
    assert json.loads(pad.stored()) == json.loads(VERSION_1)


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"format": "cardgames"},
        {"names": ["Ada"]},
        {"names": [1, 2, 3, 4]},
        {"names": ["x" * 25] * 4},
        {"rules": {"limit": 50}},
        {"rules": json.loads(VERSION_1)["rules"] | {"passing": [["left"]]}},
        {"deals": [[13, 12, 0, 0]]},
        {"deals": [[27, -1, 0, 0]]},
        {"deals": [[25, True, 0, 0]]},
        {"deals": [[13, 13, 0, 0]] * 1001},
        {"deals": None},
        {"names": ["Ada", "Bo", "Cy"]},
        {"names": list("abcdef"), "deals": []},
        {"typed": []},
        {"correcting": 2},
    ],
)
def test_an_unusable_stored_pad_is_set_aside(damage: dict[str, object]) -> None:
    pad = score_pad()
    reply = pad.resume(json.dumps(json.loads(VERSION_1) | damage))
    assert reply["set_aside"] and "store" not in reply
    assert pad.scene() == score_pad().scene()
