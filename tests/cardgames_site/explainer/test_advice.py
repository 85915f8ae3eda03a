"""Every error is told what is so, and advice that is followed to the letter gives working code."""

import ast
import json
import re
import subprocess
from pathlib import Path
from random import Random

import pytest

from cardgames.language import LANGUAGES
from cardgames_site.build.worker_sources import game_sources, live_cell_sources
from cardgames_site.explainer import explain, explained
from cardgames_site.language import catalogue, say
from cardgames_site.paths import SITE_PACKAGE
from tests.cardgames_site.explainer.corpus import followed, keys_in, rows
from tests.cardgames_site.explainer.running import said
from tests.cardgames_site.worker.running import Page
from tests.course.workshops import STEPS, before, step_of

HERE = Path(__file__).parent
ENGLISH = re.compile(r"\b(the|object|is|not|has|invalid|expected|argument|must|cannot|\w+Error)\b")
IN_PYODIDE = """
import json, pathlib
for name, text in FILES.items():
    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(name).write_text(text)
from running import said
json.dumps([said(cell) for cell in CELLS])
"""


def faults(answers, language):
    """Returns each row whose answer is not the one in the corpus."""
    found = []
    for row, (line, text) in zip(rows(), answers, strict=True):
        is_right = keys_in(text, language) == row["says"] and line == row["line"]
        if "write" in row and language == "nb":
            is_right &= say("python.write_line", "nb", code=row["write"]) in text
        if not is_right or ENGLISH.search(re.sub(r"`[^`]*`", "", text)):
            found.append((row["cell"], line, text))
    return found


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_error_gets_its_line_and_its_sentences(language):
    assert faults([said(row["cell"], language) for row in rows()], language) == []


@pytest.mark.slow
def test_the_browsers_python_says_the_same():
    files = game_sources() | live_cell_sources()
    files["running.py"] = (HERE / "running.py").read_text("utf-8")
    program = f"FILES = {files!r}\nCELLS = {[row['cell'] for row in rows()]!r}\n{IN_PYODIDE}"
    library = SITE_PACKAGE / "_vendor/pyodide/python_stdlib.zip"
    command = ["node", HERE.parent / "worker/guarded_start.mjs", library]
    done = subprocess.run(command, input=program, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-1500:]
    assert faults(json.loads(json.loads(done.stdout)["result"]), "nb") == []


def test_advice_that_is_followed_to_the_letter_gives_code_that_runs():
    mended = [cell for row in rows() if (cell := followed(row["cell"], *said(row["cell"])))]
    assert len(mended) > 100
    assert [cell for cell in mended if said(cell)] == []


def test_the_corpus_needs_every_sentence():
    keys = {f"python.{key}" for key in catalogue("python", "nb")}
    unused = keys - {key for row in rows() for key in row["says"]}
    assert unused == {"python.at_line", "python.holds", "python.is_a", "python.kind"}


def test_advice_for_a_lost_sign_in_a_solution_gives_that_solution_back():
    """Here what was meant is known, so any other advice would be misleading."""
    dice, advised = Random(1), 0
    for place in (place for place in STEPS if "tournament(" not in step_of(place, "nb").solution):
        solution = step_of(place, "nb").solution.strip()
        name, cell = place.split("/")
        signs = [*re.finditer(r"""[:,.()\[\]"]|(?<==)=""", solution)]
        for sign in dice.sample(signs, min(len(signs), 20)):
            broken = solution[: sign.start()] + solution[sign.end() :]
            error = said(broken, variables=before(name, "nb", cell) | {"__name__": "__main__"})
            if error and (mended := followed(broken, *error)):
                advised += 1
                assert ast.dump(ast.parse(mended)) == ast.dump(ast.parse(solution)), error
    assert advised > 60


def test_a_crash_in_a_step_offers_no_value_of_the_checks_as_code():
    variables = before("cards", "nb", "taking") | {"__name__": "__main__"}
    cell = "def f(stikk):\n    return stikk[1].suit == stikk[0]\nverdict = steg6.check(f)"
    assert said(cell, variables=variables) is None
    verdict = variables["verdict"]
    assert explain(verdict.crash).line == 2
    offered = re.findall(r"`([^`]*)`", explained(verdict).fault)
    assert offered == [
        ".suit",
        "stikk[1].suit",
        "stikk[0]",
        "return stikk[1].suit == stikk[0].suit",
    ]


def test_a_name_is_traced_to_the_line_that_gave_it_its_value():
    _, text = said("poeng = 13,\npoeng + 1")
    assert say("python.holds", code="poeng", kind=say("python.kind.list"), value="(13,)") in text
    assert say("python.assigned", name="poeng", lines=[1]) in text


@pytest.mark.parametrize(
    "ending",
    ["f() + 1", "max([1], f)", "f[0]", "calls.apend(2)", "list(rest) + 1 + list(more)", "A() + []"],
)
def test_explaining_has_no_effect(ending):
    start = (
        "def f(a=0):\n    calls.append(1)\n    return [1]\n"
        "class A:\n    def __init__(self):\n        calls.append(1)\n"
        "rest, more = iter([1]), iter([2])\n"
    )
    plain, told = ({"calls": [], "__name__": "__main__"} for _ in range(2))
    with pytest.raises((TypeError, AttributeError)):
        exec(start + ending, plain)
    assert said(start + ending, variables=told)
    assert (told["calls"], [*told["more"]]) == (plain["calls"], [2])


def test_a_name_from_a_cell_that_has_not_run_may_be_the_one_that_was_meant():
    said("min_bto")  # for linecache
    with pytest.raises(NameError) as caught:
        exec(compile("min_bto", "<test cell>", "exec"), {"__name__": "__main__"})
    assert say("python.write_line", code="min_bot") in explain(caught.value, "", ["min_bot"]).text


@pytest.mark.parametrize(
    "source",
    ["a b " * 20_000, "a b " * 700, "(" * 150 + "a b", "x = 1\n" * 5000 + "a b c", "\0", "\\"],
    ids=len,
)
def test_a_huge_or_odd_cell_gets_a_sentence(source):
    assert keys_in(said(source)[1])


@pytest.mark.filterwarnings("ignore::SyntaxWarning")  # as the worker does
def test_a_live_cell_says_the_same_although_its_code_is_guarded():
    page = Page()
    for row in (row for row in rows() if "write" in row):
        page.run("from cardgames import *", row["cell"])
        assert [page.ending[1]["line"], page.ending[1]["why"]] == said(row["cell"]), row["cell"]


def test_a_list_that_holds_none_is_not_said_to_be_none():
    assert said("def f(a):\n    a\nsum([f(1)])")[1] == say("errors.none")
