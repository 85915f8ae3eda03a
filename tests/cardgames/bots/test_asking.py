"""A child's own bot gives no legal move, and gets a short message."""

import pytest

from cardgames import Ask, Card, GoFish, Hearts, HeartsRules
from cardgames.bots import BotError, ask_bot
from cardgames.language import LANGUAGES, say, speaking
from cardgames.language.errors import in_brief
from tests.cardgames.bots.sentences import says


def first_trick():
    game = Hearts(HeartsRules(passing=("none",)), seed=1)
    return game.view(game.turn)


def message(bot, view, language=None):
    with pytest.raises(BotError) as caught:
        ask_bot(bot, view, language)
    assert caught.value._render_traceback_() == [str(caught.value)]
    return str(caught.value)


def unset(view):
    if view.trick:
        best = view.hand[0]
    return best


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("body", "key"),
    [
        (lambda view: None, "no_return"),
        (lambda view: view.legal_moves, "a_list"),
        (lambda view: 7, "not_a_card"),
        (lambda view: view.hand[-1], "illegal_card"),
        (lambda view: next(c for c in ("AS", "AH", "AD") if c not in view.hand), "card_not_held"),
    ],
)
def test_an_answer_that_is_no_legal_card_is_named_with_its_bot(body, key, language):
    def min_bot(view):
        return body(view)

    said = message(min_bot, first_trick(), language)
    assert said.startswith("min_bot ")
    assert says(said, f"bots.error.{key}", language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_misspelt_card_is_explained_in_the_language_asked_for(language):
    with pytest.raises(ValueError, match="dme") as caught:
        Card("spar dme")
    with speaking(language):
        wanted = say("bots.error.misspelt", bot="lambda", why=str(caught.value))
    assert message(lambda view: "spar dme", first_trick(), language) == wanted


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "body",
    [
        lambda view: Card("spar dme"),
        lambda view: view.legal_move,
        lambda view: view.trick[0],
        lambda view: max(view.trick),
        lambda view: 1 / 0,
        lambda view: view.hand.remove(view.hand[0]),
        lambda view: view.hand[0] == "spar dme",
        unset,
    ],
)
def test_a_crash_is_explained_briefly_in_the_language_asked_for(body, language):
    with pytest.raises(BotError) as caught:
        ask_bot(body, first_trick(), language)
    with speaking(language):
        with pytest.raises(type(caught.value.__cause__)) as cause:
            body(first_trick())
        assert str(caught.value).endswith(in_brief(cause.value))
    assert says(str(caught.value), "bots.error.crashed_at", language)
    assert len(str(caught.value)) < 170


@pytest.mark.parametrize(
    ("move", "key"), [("K", "not_an_ask"), (Ask(0, "K"), "illegal_ask"), ([Ask(1, "K")], "a_list")]
)
def test_an_answer_that_is_no_legal_ask_is_named(move, key):
    said = message(lambda view: move, GoFish(hands=["KS", "2C"]).view(0))
    assert says(said, f"bots.error.{key}")


def test_a_crash_names_the_line_in_the_cell():
    cell = {}
    exec("def bot(view):\n    kort = view.hand[0]\n    return krot", cell)
    start = say("bots.error.crashed_at", bot="bot", line=3, why="")
    assert message(cell["bot"], first_trick()).startswith(start)


@pytest.mark.parametrize("bot", [lambda: "2C", lambda view, hand: "2C"])
def test_a_bot_must_take_just_the_view(bot):
    assert message(bot, first_trick()) == say("bots.error.parameters", bot="lambda", count=1)


def test_a_card_may_be_answered_by_its_name():
    assert ask_bot(lambda view: "klöver två", first_trick()) is Card("2C")
