"""What live cells need, show and say, without a browser."""

import json
import re

import nbformat
import pytest

from cardgames import Card
from cardgames.language import LANGUAGES
from cardgames.tasks.course import NOTEBOOKS
from cardgames_site.language import say
from cardgames_site.worker import activities as live
from cardgames_site.worker.cells.needs import Cell, needs
from cardgames_site.worker.cells.screen import LONGEST_TEXT
from tests.cardgames_site.worker.running import Page

BOT = "def bot(view):\n    return view.legal_moves[LIMIT]"


def needed_cells(cells):
    return sorted(needs([Cell(code) for code in cells])[-1].cells)


@pytest.mark.parametrize(
    ("cells", "needed"),
    [
        (["a = 1", "b = 2", "a"], [0]),
        (["a = 1", "a = 2", "a"], [1]),
        (["a = 1", "a = a + 1", "a += 1", "a"], [0, 1, 2]),
        (["a = 1", "if b:\n    a = 2", "a"], [0, 1]),
        (["a = 1", "a = 2\nprint(a)"], []),
        (["card = 1", "for card in []:\n    print(card)\n[card for card in []]"], []),
        (["LIMIT = 0", "view = 1", BOT, "play(Hearts(), bot)"], [0, 2]),
        ([BOT, "LIMIT = 0", "play(Hearts(), bot)"], [0, 1]),
        (["LIMIT = 0", BOT, "result = tournament(bot, bot)", "bot"], [0, 1]),
        (["a = 40 * -4", "print(a)", "a"], [0]),
        (["a = [1] * 4", "a.pop()", "a"], [0, 1]),
        (["a = []", "a.append(1)", "a[0] = 2", "b = 1", "a"], [0, 1, 2]),
        (["fs = []", "fs.append(lambda: a.pop())", "a = [1]", "fs[0]()", "a"], [0, 1, 2, 3]),
        (["import random", "random.random()", "random.random()"], []),
        (["import random as r", "r.seed(1)", "r.random()", "b = 1", "r.random()"], [1, 2]),
        (["secret = 1", "import math\nmath.pi = 3", "1"], [1]),
        (["secret = 1", "a = 1\nset_language('sv')", "1"], [1]),
        (["a = 1", "b = 2", "eval('a')"], [0, 1]),
        (["open('a', 'w').write('1')", "b = 2", "open('a').read()"], [0]),
        (["a = [[]]", "del a[0]", "a[0].append(1)", "b = a", "b.pop()", "a"], [0, 1, 2, 3, 4]),
        (["import random\nunfinished(", "a = [1]", "random.shuffle(a)", "a"], [1, 2]),
        (["from math import *\npi = 3", "from cardgames import *\n1", "pi, Card"], [0]),
        ([BOT, "def bot(view)\n    return 1", "print(bot", "print(bot)"], [1]),
        (["a = 1", "a +"], []),
    ],
)
def test_a_cell_needs_those_that_bind_or_may_change_what_it_uses(cells, needed):
    assert needed_cells(cells) == needed


@pytest.mark.parametrize("file", sorted(NOTEBOOKS.glob("*/workshop-*")), ids=str)
def test_in_our_workshops_no_cell_waits_for_a_tournament_or_step_that_it_does_not_use(file):
    cells = [cell for cell in nbformat.read(file, 4).cells if cell.cell_type == "code"]
    cells = [cell for cell in cells if "jupyter-only" not in cell.metadata.get("tags", ())]
    for place, cell in enumerate(cells):
        above = [cells[each] for each in needed_cells([c.source for c in cells[: place + 1]])]
        hers = {each.id for each in above if "hidden" not in each.metadata.get("tags", ())}
        slow = {each.id for each in above if "tournament(" in each.source} & hers
        assert slow <= {"worst"}, cell.id
        if file.stem in ("workshop-cards", "workshop-lessons"):
            assert not hers, cell.id


def test_a_game_starts_from_its_cells():
    cells = [f"LIMIT = 0\n{BOT}", "display(score_pad())\nplay(Hearts(), bot)"]
    pad, table = (live.start({"cells": cells, "number": number}, "sv") for number in (0, 1))
    assert (type(pad).__name__, table.language) == ("ScorePad", "sv")
    assert "card:" in json.dumps(table.scene())


@pytest.fixture
def page():
    return Page()


def test_cells_share_variables_and_show_things_in_order(page):
    page.run("a = 20; a;", "print('<b>', end='')\ndisplay(Card('QS'))\na + 1")
    assert page.shown[0] == []
    printed, _, card, value = page.shown[1]
    assert (printed, value) == ({"printed": "<b>"}, {"text": "21"})
    assert f'alt="{Card("QS").word("nb", "name")}"' in card["html"].lower()


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [
        (["kort = 1\nkort"], ["Kort = 2\nkort"], None),
        (["kort = 1", "kort"], ["krot = 2", "kort"], None),
        (["print = ('hei')\nprint(1)"], ["print('hei')"], "hei\n"),
        (["import math\nmath.floor = 1"], ["import math\nmath.floor(2.5)"], "2"),
        (["hand = [1, 2]", "del hand[0]", "hand"], ["hand = [1, 2]", "", "hand"], "[1, 2]"),
    ],
)
def test_nothing_survives_from_code_that_is_gone(page, before, after, shown):
    page.run(*before)
    failed = page.run(*after)
    assert shown == (None if failed is not None else page.text(len(after) - 1))


def test_what_a_cell_does_to_a_library_goes_with_its_line(page):
    look = "import decimal\nCard.of(2, 'spar'), hasattr(Card, 'mine'), decimal.getcontext().prec"
    page.run(look)
    before = page.text(0)
    page.run("import decimal\nCard.of = Card.mine = 1\ndecimal.getcontext().prec = 3")
    page.run(look)
    assert page.text(0) == before


@pytest.mark.parametrize("first", ["", "random.seed()", "random.seed(None)"])
def test_a_random_hand_stays_the_one_on_the_screen_until_its_own_cell_is_run(page, first):
    deal = f"import random\n{first}\nhand = shuffled_deck(), Hearts().seed, random.random()\nhand"
    page.run(deal)
    shown = page.text(0)
    page.run(deal, "hand")
    assert (page.ran, page.text(1)) == ([1], shown)
    page.run(deal)
    assert page.text(0) != shown


def test_a_table_plays_on_when_a_cell_below_needs_its_cell(page):
    cells = ["game = Hearts()\nplay(game)"]
    page.run(*cells)
    table = live.activities[page.shown[0][0]["activity"]]
    page.run(*cells, "game.seed")
    assert (page.ran, page.text(1)) == ([1], str(table.game.seed))
    assert live.activities[page.shown[0][0]["activity"]] is table


def test_a_cell_draws_new_random_numbers_at_each_run(page):
    cells = ["from random import random\nfirst = random()", "random()"]
    drawn = {(page.run(*cells), page.text(1)) for _ in range(3)}
    assert len(drawn) == 3


def test_only_an_error_in_a_cell_that_is_used_ends_the_run(page):
    above = ["a = [1]", "b = unfinished", "a.append(2)\na.append(unfinished)", "import matte"]
    assert (page.run(*above, "a"), page.text(4)) == (None, "[1, 2]")
    assert page.run(*above, "b") == 1
    assert page.run(*above, "matte.pi") == 4
    assert page.run("b = 1", Cell("c = 2\nb = 1 / 0", raises=True), "b + c") is None
    assert page.text(2) == "3"


def test_an_output_s_basis_changes_only_with_code_that_it_follows_from(page):
    def bases(*cells):
        return page.ask(bases=[{"code": code} for code in cells])

    before = bases("from math import pi\na = 1", "pi", "a")
    after = bases("from math import pi\na = (", "pi", "a")
    assert [then == now for then, now in zip(before, after, strict=True)] == [True, True, False]


def test_a_display_is_drawn_anew_in_its_place(page):
    page.run("bar = display(1, display_id=True)\nbar.update({'text/plain': 'two'}, raw=True)")
    assert [(each["text"], each["place"]) for each in page.shown[0]] == [("1", 1), ("two", 1)]


def test_each_table_in_a_cell_answers_its_own_taps(page):
    page.run("display(exercise('01-suits'))\nplay(Hearts(seed=1))")
    first, last = page.shown[0]
    assert first["activity"] != last["activity"]
    action = {"tap": "hint", "revision": last["first"]["revision"]}
    assert "dropped" not in page.ask(name=last["activity"], action=action)


def test_a_table_keeps_its_game_and_its_bot_s_names_while_other_cells_run(page):
    bot = "def bot(view):\n    print(len(game.moves))\n    return view.legal_moves[0]"
    cells = [f"game = GoFish(2, seed=1)\n{bot}", "play(game, bot, people=())"]
    page.run(*cells)
    (table,) = page.shown[1]
    reply = table["first"]
    for _ in range(3):
        action = {"tap": "step", "revision": reply["revision"]}
        reply = page.ask(name=table["activity"], action=action)
        assert reply["frames"][-1]["name"] != "crashed"
        assert "dropped" not in reply
        page.run(cells[0], "", "len(game.moves)")
        assert page.text(2) == "0"


def test_a_huge_value_is_cut(page):
    page.run("list(range(100_000))")
    assert page.text(0).endswith("…")
    assert len(page.text(0)) < LONGEST_TEXT + 5


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("a = 1\nif a\n    a", 2),
        ("a = 1\n  a", 2),
        ("a = 1\n\nreturn a", 3),
        ("\nprint(ukjent)", 2),
        ("\nCard('spar dme')", 2),
        ("\nimport matte", 2),
        ("def f():\n    f()\nf()", 2),
        ("def bot(view):\n    return [][0]\ntournament(bot, random_bot)", 2),
        ("def bot(view):\n    pass\ntournament(bot, random_bot)", 3),
        ("class A:\n    def __repr__(self):\n        ukjent\nA()", 3),
    ],
)
def test_an_error_has_a_line_and_a_sentence(page, source, line, language):
    assert page.run("", source, language=language) == 1
    error = page.ending[1]
    assert (error["cell"], error["line"]) == (1, line)
    assert error["why"]
    assert not re.search(r"Traceback|Error|\.py", error["why"])


def test_an_error_points_into_the_cell_that_holds_it(page):
    page.run("", "def f():\n    input('Navn?')", "f()", language="sv")
    error = page.ending[2]
    assert (error["cell"], error["line"], error["why"]) == (1, 2, say("editor.no_input", "sv"))


@pytest.mark.parametrize(("source", "shown"), [("'å';  # skjult", ""), ("7  # sju;", "7")])
def test_only_a_semicolon_in_the_code_hides_the_last_value(page, source, shown):
    page.run(source)
    assert page.text(0) == shown


def test_leaving_python_only_ends_the_cell(page):
    page.run("a = 1\nraise SystemExit\na = 2", "a")
    assert page.text(1) == "1"


def test_completion_knows_the_view_of_the_page_s_game(page):
    hearts, fish = (page.ask(names=[f"{game}()"]) for game in ("Hearts", "GoFish"))
    assert {"legal_moves", "hand", "trick"} <= set(hearts["view"])
    assert "legal_moves" in fish["view"]
    assert "trick" not in fish["view"]
    assert "tournament" in fish["api"]
    assert {"suit", "rank"} <= set(fish["card"])


def test_a_crash_that_a_check_reports_still_points_at_its_line(page):
    step = "from cardgames.steps import Step\ns = Step(on=full_deck(), **WORDS)"
    words = "WORDS = dict(praise='', hint='', solution='')"
    assert page.run(words, step, "def f(x):\n    return y\ns.check(f)") is None
    assert (page.ending[2]["cell"], page.ending[2]["line"]) == (2, 2)


@pytest.mark.parametrize("body", ["return x", "if x:\n        return x", "pass"])
def test_a_check_that_is_indented_into_the_function_says_that_it_did_not_run(page, body):
    step = "from cardgames.steps import Step\ns = Step(praise='', hint='', solution='')"
    assert page.run(step, f"def f(x):\n    {body}\n\n    s.check(f)") is None
    assert page.ending[1]["note"] == say("editor.check_indented")
