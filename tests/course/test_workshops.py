"""The workshops, as done by a child who makes mistakes, runs cells out of order and stops them."""

import ast
import re
from math import comb

import pytest
from bs4 import BeautifulSoup
from jupyter_client.manager import run_kernel

from cardgames import (
    GoFish,
    GoFishRules,
    Rank,
    Suit,
    clever_bot,
    random_bot,
    simple_bot,
    tournament,
)
from cardgames.language import LANGUAGES
from cardgames.steps import Step, positions
from cardgames_site.worker.activities import namespace, run
from tests.course.language.test_words import EASY_TO_READ, banned, lix, misspelt
from tests.course.language.texts import markdown, prose
from tests.course.workshops import (
    MARKED,
    STEPS,
    WORKSHOPS,
    attempt,
    before,
    code,
    notebook,
    shown,
    starter,
    step_of,
    with_answer,
)

# For each step, what a child may write in place of the line that is marked, and words of the reason
# that must be given. A pair is a substitution in the solution's line.
TEMPTING = {
    "cards/a-card": [
        ('kort = Card("QH")', "hjerter dame|hjärter dam"),
        ('kort = "QS"', r"Card\( \)"),
    ],
    "cards/suit-and-rank": [
        (("> 10", ">= 10"), "hjerter ti,|hjärter tio,"),
        ((" and ", " or "), "hjerter fem|hjärter fem"),
        (("kort.rank", "kort"), r"\.rank"),
    ],
    "cards/picking": [(("<", "<="), "fire|fyra"), (("< 4", "== 3"), "kløver to|klöver två")],
    "cards/dealing": [(("7:14", "6:13"), "Begge|Båda"), (("7:14", "8:14"), " 6")],
    "cards/counting": [
        ((r"= \w+ \+", "="), "14"),
        (("points", "point"), "point"),
        (("points", "rank"), "pass"),
    ],
    "cards/taking": [
        ((">", "<"), "høyere|högre"),
        ((" and ", " or "), "ikke|inte"),
    ],
    "fish/legal": [("return Ask(1, view.hand[0].rank)", "lov|tillåtet"), ((r"\[0]", ""), "list")],
    "fish/most": [((r"\.wanted", ""), "flest"), (("return ", "return -"), "flest")],
    "fish/no-nagging": [((" - ", " + "), "før|förut"), ((r"return \w+", "return"), "fler")],
    "fish/listening": [
        ((r"Ask\((\w+).*", r"\1.ask"), "spurte etter|frågade efter"),
        ((r"\w+\.seat", "1"), "spurte etter|frågade efter"),
    ],
    "fish/guess": [(("random_bot", "Ugla"), "en bot som")],
    "bots/legal": [("return view.hand[0]", "lov|tillåtet"), ("max(view.legal_moves)", "return")],
    "bots/ducking": [
        (("view.taking_card", "view.trick[0]"), "høyere|högre"),
        (("view.taking_card", "view.trick[-1]"), "dukk|duck"),
        (("view.taking_card", "max(view.trick)"), "går over|går över"),
        (("<", ">"), "går over|går över"),
    ],
    "bots/the-queen": [
        (("legal_moves", "hand"), "lov|tillåtet"),
        ("if True:", "har ikke|har inte"),
    ],
    "bots/passing": [
        ((">=", ">"), "farlig"),
        ((">=", "=="), "farlig"),
        (('"dam.?"', "11"), "farlig"),
    ],
    "bots/guess": [(("random_bot", "Ugla"), "en bot som")],
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", WORKSHOPS)
def test_run_all_solves_no_step_and_gives_no_guess_away(name, language):
    variables = namespace(display=lambda _: None)
    for cell, source in code(name, language).items():
        value = run(source, language, variables) if cell != "picker" else None
        assert (f"{name}/{cell}" in STEPS) == hasattr(value, "passed")
        if hasattr(value, "passed"):
            page = BeautifulSoup(value._repr_html_(), "html.parser")
            assert not value.passed
            assert value.step.praise.replace("`", "") not in page.get_text()
            hint = page.select_one("details:not([open]) > p")
            assert hint.text == value.step.hint.replace("`", "")
            assert [it.text for it in hint.select("code")] == value.step.hint.split("`")[1::2]
            assert page.select_one("details details pre").text == value.step.solution.strip()
            assert bool(page.select("img")) == bool(value.shown)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("place", TEMPTING)
def test_one_changed_line_solves_a_step_and_a_tempting_one_gets_its_reason(place, language):
    solution = step_of(place, language).solution
    [right] = {*solution.splitlines()} - {"", *starter(place, language).splitlines()}
    assert attempt(place, language, with_answer(place, language, right.strip()))[1].passed
    for change, reason in TEMPTING[place]:
        line = change if isinstance(change, str) else re.sub(*change, right.strip())
        _, verdict = attempt(place, language, with_answer(place, language, line))
        assert re.search(reason, verdict.fault), (line, verdict)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("place", STEPS)
def test_the_solution_is_praised_and_the_mark_cannot_swallow_what_is_typed(place, language):
    name, cell = place.split("/")
    checked = shown(name, language, cell)
    assert checked.passed, checked
    assert "<details" not in checked._repr_html_()
    [(_, line_to_change)] = MARKED.findall(starter(place, language))
    assert "#" not in line_to_change


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("place", STEPS)
def test_a_step_can_be_run_first_and_twice(place, language):
    name, cell = place.split("/")
    [other] = set(LANGUAGES) - {language}
    sources, variables = code(name, language), {}
    run(sources[f"check-{cell}"], other, variables)
    first = run(sources[cell], other, variables)
    assert first.step.language == language
    assert repr(first) == repr(run(sources[cell], other, variables))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["fish", "bots"])
def test_the_bot_beats_random_bot_the_surprise_is_true_and_it_takes_a_seat(name, language):
    checked = shown(name, language, "guess")
    own, random, surprise = checked.shown[0].ranking
    assert (own.name, random.name) == ("min_bot", "random_bot")
    assert abs(own.mean - random.mean) > own.margin + random.margin
    assert surprise.name in checked.step.praise
    variables = dict(before(name, language, "game"))
    sources = code(name, language)
    run(sources.get("worst", ""), language, variables)
    watched, game = (run(sources[cell], language, variables) for cell in ("watching", "game"))
    assert not watched.seating.people and variables["min_bot"] in watched.seating.own_bots
    assert game.seating.own_bots == (variables["min_bot"],)


def test_simple_bot_clearly_beats_the_first_counting_bot_and_loses_to_the_last():
    assert shown("counting", "nb", "few-deals").winner is None
    results = [shown("counting", "nb", cell) for cell in ("first-tournament", "final")]
    gaps = [own.mean - simple.mean for own, simple in (result.rows for result in results)]
    assert (results[0].winner, results[-1].winner) == ("simple_bot", "min_bot")
    assert gaps[0] > 1.5 and gaps[-1] < -1.5
    bot = before("counting", "nb", "game")["min_bot"]
    assert tournament(bot, clever_bot, deals=120).ranking[0].name == "clever_bot"


@pytest.mark.parametrize("name", ["bot1", "bot2", "bot3", "bot4", "min_bot"])
def test_the_swedish_bots_play_as_the_norwegian_ones(name):
    bots = [before("counting", language, "game")[name] for language in LANGUAGES]
    first, second = (tournament(bot, simple_bot, deals=12).rows for bot in bots)
    assert first == second


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_exact_chances_are_right_and_the_trials_come_close(language):
    def percents(cell):
        text = repr(shown("chance", language, cell)).replace(",", ".")
        return [float(number) for number in re.findall(r"([\d.]+)\s%", text)]

    hands = comb(52, 13)
    void = (4 * comb(39, 13) - 6 * comb(26, 13) + 4) / hands
    pair = 1 - comb(13, 7) * 4**7 / comb(52, 7)
    exact = [round(100 * share, 1) for share in (comb(51, 12) / hands, void, pair)]
    trials, lines = zip(*(percents(f"{it}-curve") for it in ("queen", "void", "pair")), strict=True)
    assert list(lines) == exact == [*percents("exact")[::2], percents("pair-bars")[5]]
    # Ten points is over six standard errors.
    assert trials == pytest.approx(lines, abs=10)
    assert percents("asking-bars") == pytest.approx(percents("yes-bars"), abs=10)
    pictures = []
    run(code("chance", language)["six-hands"], language, namespace(display=pictures.append))
    assert step_of("chance/by-hand", language).check(repr(pictures).count("QS")).passed


def test_the_reasons_that_the_child_is_to_find_are_true():
    fish = before("fish", "nb", "game")
    bots = fish["min_bot"], fish["ikke_mas"], random_bot
    assert tournament(*bots, deals=100, rules=GoFishRules()).verdict == "min_bot var best."

    def points_without(part):
        variables = dict(before("bots", "nb", "game"))
        run(code("bots", "nb")["own-bot"].replace(part, "max(view.legal_moves)"), "nb", variables)
        bots = variables["min_bot"], variables["lav_bot"], random_bot
        return tournament(*bots, deals=300).rows[0].mean

    assert max(["send(view)", "kast(view)", "dukk(view)"], key=points_without) == "dukk(view)"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", WORKSHOPS)
def test_the_words_of_the_checks_are_right_and_easy_to_read(name, language):
    sentences = [
        re.sub(r"\w+[.(]\w[\w.]*\)?|\band\b", "", node.value)
        for cell, source in code(name, language).items()
        for node in ast.walk(ast.parse(source))
        if cell.startswith("check-") and isinstance(node, ast.Constant)
        if re.fullmatch(r".*[a-zå]{2} .*", str(node.value))
    ]
    texts = {text: prose(text) for text in sentences}
    assert (misspelt(texts, language), banned(texts, language)) == ({}, [])
    assert lix([*texts.values(), prose(markdown(notebook(name, language)))]) <= EASY_TO_READ


@pytest.mark.parametrize(("language", "name"), [("nb", "spar dame"), ("sv", "spader dam")])
def test_two_menus_in_the_childs_language_pick_a_card(language, name):
    variables = {}
    run(code("cards", language)["picker"], language, variables)
    picker = variables[{"nb": "vis", "sv": "visa"}[language]].widget
    suits, ranks, _ = picker.children
    suits.label, ranks.label = name.split()
    assert (suits.value, ranks.value) == (Suit.SPADES, Rank.QUEEN)
    assert repr(picker.result).startswith(f"<Figure QS: {name}: 13 ")


def test_what_a_child_returns_stays_text():
    step = Step(on=["QS"], fault=lambda _, answer: answer, praise="", hint="<i>", solution="<u>")
    page = BeautifulSoup(step.check(lambda card: "<s>")._repr_html_(), "html.parser")
    assert (page.select("s, i, u"), page.get_text().count("<s>")) == ([], 2)


def test_no_position_is_tried_twice():
    found = positions(GoFish, lambda view: True, lambda view: True)
    assert len(set(found)) == len(found) == 10


def test_a_position_that_never_comes_is_named():
    def small(seed):
        return GoFish(2, GoFishRules(small_deck=True, pairs=True), seed=seed)

    with pytest.raises(ValueError, match="nummer 2"):
        positions(small, lambda view: True, lambda view: "konge" in view.hand)


def test_a_kernel_shows_progress_keeps_results_after_stop_and_an_error_has_no_traceback():
    shown = []

    def watch(message):
        shown.append(message["content"])

    def last(part):
        return next(content[part] for content in reversed(shown) if part in content)

    def press_stop(message):
        watch(message)
        if 'value="1000"' in message["content"].get("data", {}).get("text/html", ""):
            kernel.parent.interrupt_kernel()

    with run_kernel() as kernel:
        source = "from cardgames import *\ntournament(simple_bot, random_bot, deals=100_000)"
        kernel.execute_interactive(source, output_hook=press_stop, timeout=300)
        *_, wiped, result = (content["data"] for content in shown if "data" in content)
        assert wiped == {"text/plain": ""}
        assert "Du stoppet etter" in result["text/plain"]
        assert "<svg" in result["text/html"]
        source = "def min_bot(view):\n    pass\ntournament(min_bot, random_bot)"
        kernel.execute_interactive(source, output_hook=watch, timeout=300)
        [said] = last("traceback")
        assert said.startswith("min_bot svarte ikke noe. Mangler det en return?\nPå hånden: ")
        assert last("data")["text/html"].count('class="still-card') == 13
