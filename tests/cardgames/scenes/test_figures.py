import re
from contextvars import copy_context
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from cardgames import Card, Cards, GoFish, Hearts, HeartsRules, Rank, Suit, set_language, show
from cardgames.display import art
from cardgames.display.pictures import PICTURE_URL
from cardgames.scenes import diagrams
from cardgames.scenes import nodes as scenes
from cardgames.scenes.figures import Figure


def parts(figure: Figure, part: str, mark: str | None = None) -> list[str]:
    nodes = scenes.nodes({"board": figure.nodes})
    return [n[part] for n in nodes if part in n and (not mark or mark in n.get("marks", ()))]


def codes(figure: Figure, mark: str | None = None) -> str:
    return " ".join(parts(figure, "code", mark))


@pytest.mark.parametrize(
    ("shown", "cards"),
    [
        ("spar dame, hjärter 7", "QS 7H"),
        (Card("TD"), "TD"),
        ([Card("2C"), "AS"], "2C AS"),
        (Rank.KING, "KC KD KH KS"),
        (Suit.CLUBS, "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC"),
        ([], ""),
    ],
)
def test_show_takes_cards_in_any_form(shown: object, cards: str) -> None:
    assert codes(show(shown)) == cards


@pytest.mark.parametrize("shown", ["spar 14", 15, None])
def test_show_refuses_what_is_no_card(shown: object) -> None:
    with pytest.raises(ValueError, match=str(shown).removeprefix("spar ")):
        show(shown)


@pytest.mark.parametrize("game", [GoFish(seed=1), Hearts(seed=1)], ids=["go-fish", "hearts"])
def test_a_game_shows_all_hands_and_a_view_only_its_own(game: GoFish | Hearts) -> None:
    assert set(parts(show(game), "code")) == {card.code for hand in game.hands for card in hand}
    assert set(parts(show(game.view(2)), "code")) == {card.code for card in game.hands[2]}


def test_a_view_shows_what_lies_open_on_the_table() -> None:
    fish = GoFish(hands=["2C 9D", "7C 7D 7H 7S KH"], sea="3C 4C")
    assert codes(show(fish.view(0))) == "2C 9D 7C 7D 7H 7S"
    assert parts(show(fish.view(0)), "caption") == ["Havet: 2 kort"]
    hearts = Hearts(seed=1, deal_number=4)
    hearts.play("2C")
    assert codes(show(hearts.view(hearts.turn))).startswith("2C ")


def test_a_figure_keeps_its_language_and_its_caption_stays_text() -> None:
    figure = show("QS 7H", "<b>Se</b> & lär", lit="spar dame", language="sv")
    context = copy_context()
    context.run(PICTURE_URL.set, lambda name: f"{name}.svg")
    page = BeautifulSoup(context.run(figure._repr_html_), "html.parser")
    assert [(image["src"], image["alt"]) for image in page.select("img")] == [
        ("QS-sv.svg", "spader dam"),
        ("7H.svg", "hjärter sju"),
    ]
    assert page.figcaption.string == "<b>Se</b> & lär"
    assert [image["src"] for image in page.select(".is-lit img")] == ["QS-sv.svg"]
    assert repr(figure) == "<Figure QS 7H: <b>Se</b> & lär>"


@pytest.mark.parametrize("shown", [Card("QS"), Cards("QS"), show("QS")], ids=repr)
def test_a_notebook_gets_the_pictures_and_styles_inline(shown: Card | Cards | Figure) -> None:
    page = BeautifulSoup(shown._repr_html_(), "html.parser")
    assert ".still-card" in page.style.string
    assert [image["src"] for image in page.select("img")] == [art.data_url("QS")]


def test_every_picture_is_svg_that_stands_alone() -> None:
    for name in art.names():
        assert ElementTree.fromstring(art.svg(name)).tag.endswith("svg")
        assert not re.search(r'<script|href="(?!#)', art.svg(name)), name
    with pytest.raises(ValueError, match="joker"):
        art.svg("joker")


def test_swedish_corners_replace_ace_queen_and_jack() -> None:
    swedish = [name for name in art.names() if name.endswith("-sv")]
    assert swedish == [f"{rank}{suit}-sv" for rank in "AJQ" for suit in "CDHS"]
    assert all(art.svg(name) != art.svg(name[:2]) for name in swedish)
    set_language("sv")
    assert " ".join(parts(diagrams.corner_letters(), "art")) == "JS-sv QS-sv KS AS-sv JS QS KS AS"


def test_suits_ranks_and_the_small_deck_are_named() -> None:
    assert parts(diagrams.suits(), "caption") == ["spar", "hjerter", "ruter", "kløver"]
    assert parts(diagrams.ranks(Suit.HEARTS), "caption")[::4] == ["to", "seks", "ti", "ess"]
    assert sorted(parts(diagrams.small_deck(), "code")) == [r + s for r in "234567" for s in "CDHS"]


@pytest.mark.parametrize(
    ("wanted", "rules", "lit", "answer", "ending"),
    [
        ("7", {}, "7C 7H", "Vær så god!", "Så får Haren spørre igjen."),
        ("7H", {"exact_card": True}, "7H", "Vær så god!", "Så får Haren spørre igjen."),
        ("K", {}, "KS", "Hopp i havet!", "Så går turen videre."),
        ("K", {"lucky_draw": True}, "KS", "Hopp i havet!", "Så får Haren spørre igjen."),
    ],
)
def test_a_question_lights_what_the_asker_gets(
    wanted: str, rules: dict[str, bool], lit: str, answer: str, ending: str
) -> None:
    figure = diagrams.question("7D KH", "5S 7C 7H", wanted, sea="KS 2C", **rules)
    assert (codes(figure, "lit"), parts(figure, "bubble")[1]) == (lit, answer)
    assert figure.caption.endswith(ending)


def test_a_question_that_the_rules_forbid_cannot_be_drawn() -> None:
    with pytest.raises(ValueError, match="femmer"):
        diagrams.question("7D", "5S", "5", sea="2C")


def test_most_sets_win() -> None:
    figure = diagrams.sets("7C 7D 7H 7S 2C", "4C 4D 4H 4S KC KD KH KS")
    assert figure.caption == "Reven vinner med 2 sett." and "2C" not in codes(figure)


@pytest.mark.parametrize(
    ("hand", "led", "rules", "legal"),
    [
        ("2C 9C 5D", "", HeartsRules(), "2C"),
        ("4D JD 9C", "7D", HeartsRules(), "4D JD"),
        ("9C 8H QS", "7D", HeartsRules(), "9C 8H QS"),
        ("4D 5H QS", "2C", HeartsRules(), "4D"),
        ("6D 4H QS", "", HeartsRules(), "6D"),
        ("6D 4H QS", "", HeartsRules.classic(), "6D QS"),
        ("4H QS", "", HeartsRules(), "4H QS"),
    ],
)
def test_legal_cards_get_a_tick_and_the_others_a_cross(
    hand: str, led: str, rules: HeartsRules, legal: str
) -> None:
    figure = diagrams.legal_cards(hand, led, rules=rules)
    assert codes(figure, "right") == legal
    assert parts(figure, "code", "wrong") == [code for code in hand.split() if code not in legal]


def test_a_trick_crowns_the_highest_card_of_the_suit_led() -> None:
    figure = diagrams.trick("5C JC AH QS")
    assert (codes(figure, "taker"), parts(figure, "caption", "taker")) == ("JC", ["Reven"])
    assert figure.caption.startswith("Reven tar") and figure.caption.endswith("14 poeng.")


def test_passing_goes_across_first() -> None:
    figure = diagrams.passing()
    assert parts(figure, "direction") == ["across", "left", "right", "none"]
    bright = [
        [seat["area"] for seat in table["children"][1:4] if not seat.get("marks")]
        for table in figure.nodes[0]["children"]
    ]
    assert bright == [["north"], ["west"], ["east"], []]


def test_points_the_moon_and_the_end_are_scored() -> None:
    assert parts(diagrams.point_cards("QH QS KS"), "caption") == ["1 poeng", "13 poeng", "0 poeng"]
    assert parts(diagrams.scoring(26, 0, 0, 0), "text")[:4] == [
        "tok 26",
        "får 0",
        "tok 0",
        "får 26",
    ]
    assert ", ".join(parts(diagrams.match_end(12, 50, 38, 56), "text")) == (
        "12 poeng, vinner, 50 poeng, taper, 38 poeng, 56 poeng, taper"
    )
