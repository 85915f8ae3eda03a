"""Cells run as in Jupyter, and what builds also runs in the browser."""

import json
import re
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

import pytest
from bs4 import BeautifulSoup
from mkdocs.exceptions import PluginError
from mkdocs_jupyter.convert import nb2html
from nbformat import NotebookNode, v4, writes
from PIL import Image

from cardgames.scenes.nodes import taps
from cardgames_site.build import kernel as kernels
from cardgames_site.build import outputs
from cardgames_site.build.kernel import Kernel
from cardgames_site.build.notebook_html import NotebookPage
from cardgames_site.build.page_html import markdown_page
from cardgames_site.build.page_info import PageInfo
from cardgames_site.language import say
from cardgames_site.worker import activities as live
from tests.cardgames_site.writing import code, notebook, text, write

BOT = "> def bot(view):\n    return view.legal_moves[GRENSE % len(view.legal_moves)]"
LARGE = "FindAlike(full_deck()[:6], full_deck()[0].suit)"
NONSENSE = r"Undefined control sequence \nonsense"
GAME = "> play(Hearts(seed=1, deal_number=4), bots=bot)"


@pytest.fixture(scope="module")
def kernel():
    with Kernel() as warm:
        yield warm


@pytest.fixture
def shown(kernel, tmp_path):
    def content(*cells):
        write(tmp_path / "mine.ipynb", notebook(*cells))
        content.page = page = PageInfo("mine", "sv", "", is_teachers=True)
        made = NotebookPage(tmp_path / "mine.ipynb", page, kernel)
        write(tmp_path / "ran.ipynb", writes(made.code_cells))
        return made.content(nb2html(str(tmp_path / "ran.ipynb"))).div

    return content


def activities(page: BeautifulSoup) -> list[Any]:
    return [json.loads(script.string) for script in page.select(".site-activity script")]


def test_a_lessons_first_pictures_come_with_the_page(shown) -> None:
    (lesson,) = activities(shown("> from cardgames.tasks import *\nlesson(Ladder('2S 7D'))"))
    assert {"2S", "7D", "pointer"} <= lesson["art"].keys()
    assert all(picture.startswith("data:") for picture in lesson["art"].values())


def test_a_page_gets_no_variable_from_the_page_before(shown) -> None:
    shown("> left_over = 1")
    assert shown("> 'left_over' in globals()").get_text() == "False"


def test_prints_displays_and_magics_come_in_their_order(shown) -> None:
    cell = """> from IPython.display import HTML, Markdown, clear_output
print("gone"); clear_output()
print("<b>")
display(Cards("QS"), HTML("<i>i</i>"), Markdown("**m**"))
display("old", display_id=True).update("new")
%time x = 6 * 7
x"""
    page = shown(cell, "> x;")
    assert [part.name for part in page(recursive=False)] == [
        *("pre", "figure", "i", "p", "pre", "pre", "pre")
    ]
    assert re.fullmatch(r"(?s)<b>im'new'CPU times.*42", page.get_text())
    assert page.img["src"] == "art/QS-sv.svg"
    assert page.img["alt"] == "spader dam"


def test_a_notebook_reads_the_files_beside_it(shown, tmp_path: Path) -> None:
    write(tmp_path / "my_words.py", "word = 'ett'")
    cell = "> from my_words import word\nprint(word, len(open('my_words.py').read()))"
    assert shown(cell).get_text() == "ett 12"
    assert not (tmp_path / "__pycache__").exists()


def test_a_game_gets_the_cells_that_it_needs_and_no_others(shown) -> None:
    (game,) = activities(shown("> GRENSE = 5", "> %time other = 1", BOT, GAME))
    assert len(game["source"]["cells"]) == 3
    table = live.start(game["source"], "sv")
    assert table.scene() == game["first"]["frames"][-1]
    for _ in range(4):
        table.tap(next(tap for tap in taps(table.scene()) if tap.startswith(("card", "step"))))
    assert len(json.loads(table.stored())["moves"].split()) == 4


def test_each_displayed_game_is_found_again(shown) -> None:
    cell = "> from IPython.display import display\ndisplay(score_pad())\nplay(Hearts(seed=1))"
    pad, table = activities(shown(cell))
    for each in (pad, table):
        assert live.start(each["source"], "sv").scene() == each["first"]["frames"][-1]
    assert pad["first"] != table["first"]


def test_a_deal_without_a_seed_is_not_put_in_the_page(shown) -> None:
    seeded, fresh = activities(shown("> play(Hearts(seed=1))", "> play(Hearts())"))
    assert seeded["first"]
    assert fresh["first"] is None


@pytest.mark.parametrize(
    ("cells", "told"),
    [
        (["# T", "> x = 1\nx / 0"], r"(?s)mine.ipynb, cell 2: ZeroDivisionError.*x / 0"),
        (["> def f(:"], "cell 1: .*SyntaxError"),
        (["> input()"], "cell 1: .*input"),
        (["> raise SystemExit"], "cell 1: .*SystemExit"),
        (["> %nonsense"], "cell 1: .*%nonsense"),
        (["> Card('spader 14')"], "cell 1: (?!\\w+Error).*spader 14"),
        (["> import ipywidgets\nipywidgets.IntSlider()"], "cell 1: .*taggen `jupyter-only`"),
        (["> from ipywidgets import interact\ninteract(lambda x=1: x);"], "cell 1: .*jupyter-only"),
        ([code("GRENSE = 5", "jupyter-only"), BOT, GAME], "cell 3: .*'GRENSE'"),
        (["> %time GRENSE = 5", BOT, GAME], "cell 3: .*(%time|GRENSE)"),
        (["> import yaml\nGRENSE = len(yaml.__name__)", BOT, GAME], "cell 3: .*inte yaml"),
        (["> GRENSE = len(open('mine.ipynb').read())", BOT, GAME], r"cell 3: .*inte open\(\)"),
        (
            [f"> from cardgames.tasks import *\nlesson(*[{LARGE}] * 12)"],
            "cell 1: .*lektionen för stor",
        ),
        (["> %time play(Hearts())"], "cell 1: .*fungerar inte %time"),
        ([code("!echo", "live")], "cell 1: .*fungerar inte !echo"),
        ([code("GRENSE = 5", "remove-cell"), BOT, GAME], "cell 3: .*GRENSE från cell 1"),
        ([code("x = 5", "remove-input"), code("x", "live")], "cell 2: .*x från cell 1"),
        ([code("play(Hearts())", "remove-input")], "cell 1: .*`hide-input`"),
    ],
)
def test_a_failing_cell_is_named_with_its_cause(
    cells: list[str | NotebookNode], told: str, shown
) -> None:
    with pytest.raises(PluginError, match=told):
        shown(*cells)


def test_a_cell_for_jupyter_alone_is_not_run(shown) -> None:
    assert shown(code("1 / 0", "jupyter-only"), "> 2").get_text() == "2"


@pytest.mark.parametrize("also", [[], ["live"]])
def test_jupyters_tags_decide_what_is_run_and_shown(also, shown):
    content = shown(
        code("1 / 0", "raises-exception", *also),
        code("print('a')", "skip-execution"),
        code("print('b')", "remove-output"),
        code("c = 'c'; print(c)", "remove_cell"),
        code("print(c * 2)", "remove-input"),
        code("print('d')", "hide-input"),
        code("print('e')", "hide-output"),
        code("print('f')", "hide-cell"),
    )
    printed = [each.string for each in content.select(".site-printed")]
    assert printed == ["ZeroDivisionError: division by zero", "cc", "d", "e", "f"]
    assert [each.string for each in content.select("details .site-printed")] == ["e", "f"]
    visible = [each.get_text().strip() for each in content.select(".highlight")]
    assert visible == (["1 / 0", *(f"print('{it}')" for it in "abef")] if also else [])


def test_a_gif_json_and_maths_are_shown_as_in_jupyter(shown, tmp_path):
    Image.new("P", (2, 2)).save(tmp_path / "a.gif")
    content = shown(
        "> from IPython.display import *\ndisplay(Image('a.gif'), JSON({'a': 1}), Math('x^2'))",
        r"Chansen är $\frac{13}{52}$, och inte `$x$`. Det kostar \$5 eller \$6.",
        "$$\n\\begin{aligned} a_1 &= b_1 \\\\ c &= d \\end{aligned}\n$$",
    )
    assert content.img["src"].startswith("data:image/gif;base64,R0lG")
    assert json.loads(content.pre.string) == {"a": 1}
    assert [each.get_text() for each in content.select("math")] == ["x2", "1352", "a1=b1c=d"]
    assert content.select("math[display=block] mtable")
    fraction = say("build.maths.mfrac", "sv", first=13, second=52)
    assert content.button["data-speech"].startswith(f"Chansen är {fraction}")
    assert content.button["data-speech"].endswith("och inte $x$. Det kostar $5 eller $6.")
    assert shown.page.notes == []


def test_a_carriage_return_writes_over_the_line(shown):
    cell = "> for text in ('Vänta nu', 'Klart'):\n    print(text, end='\\r', flush=True)"
    assert shown(cell).get_text() == "Klart nu"


def test_a_name_that_would_miss_in_a_set_stops_as_in_jupyter(shown):
    with pytest.raises(PluginError, match=r'Skriv `Suit\("spader"\)`'):
        shown("> Card('QS').suit in {'spader', 'hjärter'}")


def test_a_stray_tag_stays_in_its_cell(shown):
    html = "> from IPython.display import HTML\nHTML('<div><b>c')"
    content = shown("a</div></div>", "<div>b", html, "> 4")
    assert [part.get_text().strip() for part in content.children] == ["a", "b", "c", "4"]


@pytest.mark.parametrize(
    ("cell", "key", "values"),
    [
        (r"$\nonsense x$", "formula", {"formula": r"$\nonsense x$", "cause": NONSENSE}),
        (
            r"$\frac{1}$",
            "formula",
            {"formula": r"$\frac{1}$", "cause": "Missing argument for \\frac"},
        ),
        (r"$\ref{a}$", "formula", {"formula": r"$\ref{a}$", "cause": "???"}),
        (r"$\frac{1$", "stray_tex", {"text": r"$\frac{1$"}),
        ("```mermaid\ngraph\n```", "diagram", {}),
        ('<iframe src="https://example.org"></iframe>', "active", {"element": "iframe"}),
        ('<p style="background: url(//example.org)">a</p>', "active", {"element": "style"}),
        ('<b onclick="fetch(`//example.org`)">a</b>', "active", {"element": "onclick"}),
        ("![](data:image/png;base64,AAAA)", "unreadable", {}),
        (text("example.org", jupyter={"source_hidden": True}), "folded", {}),
        ("> print('/home/example.org/a b.py')", "path", {}),
        ("> Javascript('fetch(`//example.org`)')", "output", {"kind": "application/javascript"}),
        ("> HTML('<script src=//example.org></script>')", "active", {"element": "script"}),
        ("> import sys; print('Oj', file=sys.stderr)", "warning", {"text": "Oj"}),
        (v4.new_raw_cell("example.org"), "raw", {}),
    ],
)
def test_what_cannot_be_shown_is_named_with_its_cell(cell, key, values, shown):
    content = shown("> from IPython.display import HTML, Javascript", cell)
    assert shown.page.notes == [(2, say(f"build.{key}", "sv", **values))]
    assert "example.org" not in str(content)


def test_a_block_of_a_markdown_page_that_fails_is_named(kernel, tmp_path):
    text = "```cardgames\nx = 1\n```\n\n```cardgames\nx + nothing\n```"
    with pytest.raises(PluginError, match=r"a\.md, cell 2: NameError.*nothing"):
        markdown_page(text, tmp_path / "a.md", PageInfo("a", "sv", ""), kernel)


def test_a_cell_that_never_ends_stops_the_build(tmp_path, monkeypatch):
    def shorten_after_the_start(kernel, *arguments):
        call(kernel, *arguments)
        monkeypatch.setattr(kernels, "CELL_SECONDS", 1)

    call = Kernel.call
    monkeypatch.setattr(Kernel, "call", shorten_after_the_start)
    text = "```cardgames\nwhile True:\n    print(1)\n```"
    with pytest.raises(PluginError, match=r"a\.md, cell 1: .* 1 sekunder"), Kernel() as kernel:
        markdown_page(text, tmp_path / "a.md", PageInfo("a", "sv", ""), kernel)


def downloaded(page):
    return page.download and [cell["source"] for cell in page.download if cell]


def test_a_download_has_only_the_pictures_that_the_page_shows(shown):
    folded = code("show('2S', 'vikt')", "hide-output")
    shown(
        "> show('QS', 'synlig')", folded, "> show('3S', '/home/kari/x')", "> exercise('01-suits')"
    )
    figure, lesson = (cell["stills"] for cell in shown.page.download)
    assert ("synlig" in figure[0], '"still-scene"' in lesson[0]) == (True, True)
    assert downloaded(shown.page) == [None, "exercise('01-suits')"]


def named(page, key):
    return [
        cell
        for cell, note in page.notes
        if note.startswith(say(f"build.{key}", "sv", cause="")[:30])
    ]


def test_only_the_statements_that_an_activity_needs_go_out_and_their_cells_are_named(shown):
    made = "> elever = {'Ola': 1}\nkort = Cards('2S 3S')  # Ola\nprint(elever, len(kort))"
    lesson = "> from cardgames.tasks import Ladder\nelever.clear()\nlesson(Ladder(kort))"
    shown(made, "> len(elever)", lesson)
    assert downloaded(shown.page) == [
        "kort = Cards('2S 3S')",
        "from cardgames.tasks import Ladder\nlesson(Ladder(kort))",
    ]
    assert named(shown.page, "code_published") == [1, 3]


def test_a_live_page_gives_the_browser_the_hidden_code_that_it_needs_or_that_is_tagged(shown):
    content = shown(
        code("import random\nhand = [1]\nelever = 2", "hidden"),
        code("import math\nprint(elever)", "hidden"),
        code("facit = 3", "hidden", "live"),
        "> svar = len(hand)",
        code("print(svar == 1)", "hidden"),
    )
    assert [
        (it["data-source"], it.get_text().strip()) for it in content.select("[data-hidden]")
    ] == [
        ("import random\nhand = [1]", ""),
        ("import math", ""),
        ("facit = 3", ""),
        ("print(svar == 1)", "True"),
    ]
    assert content.select_one(".site-workshop > .site-printed").string == "2"
    assert named(shown.page, "code_published") == [1, 2, 3, 5]
    assert named(shown.page, "code_kept") == [1]


def test_hidden_code_that_changes_what_a_game_is_made_from_goes_with_it(shown):
    dice = "> import random\nrandom.seed(1)\nseeds = []\nsame = seeds"
    cells = [
        dice,
        "> same.append(random.randrange(999))",
        "> display(play(Hearts(seed=seeds[0]))); 1",
    ]
    (game,) = activities(shown(*cells))
    assert live.start(game["source"], "sv").scene() == game["first"]["frames"][-1]


def test_a_function_that_a_child_may_call_has_its_hidden_names(shown):
    content = shown(
        code("facit = 3", "hidden"), code("def rätt(x):\n    return x == facit", "live")
    )
    assert content.select_one("[data-hidden]")["data-source"] == "facit = 3"


def test_a_later_cell_updates_an_output(shown):
    first = "> print(1, flush=True); print(2); display('a', display_id='x');"
    content = shown(code(first[2:], "live"), "> display('b', display_id='x', update=True);")
    assert [each.string for each in content.select(".site-printed")] == ["1\n2", "'b'"]


@pytest.mark.parametrize(
    "cells",
    [
        [code("exercise('01-suits')", "remove-input")],
        ["> %%time\n# Ola\ndisplay(example('go-fish'))"],
        [code("", "live"), "> from hjelp import x"],
        [code("x = []", "live"), code("x.append(1)", "remove-cell"), "> x[0]"],
    ],
)
def test_a_page_whose_published_code_cannot_run_has_no_download(cells, shown, tmp_path):
    write(tmp_path / "hjelp.py", "x = 1")
    shown(*cells)
    assert (shown.page.has_download, named(shown.page, "no_download")) == (False, [0])


@pytest.mark.parametrize(
    ("folder", "printed", "left"),
    [
        (PurePosixPath("/skole/7B (vår)"), "'hjelp' (/skole/7B (vår)/hjelp.py)", "'hjelp' (…)"),
        (PurePosixPath("/a/b"), "file:///Users/kari/x y.png' ~/Ola", "…' …"),
        (PureWindowsPath("C:/a"), r"'D:\\kari\\x.py' (\\skole\kari\x) C:/Users/kari", "'…' (…) …"),
        (PurePosixPath("/a/b"), "1/2 og/eller </var> https://a.no/home/x A:\\b /homely", None),
    ],
)
def test_paths_are_found_and_other_text_is_not(folder, printed, left):
    assert outputs.paths(folder).sub("…", printed) == (left or printed)
