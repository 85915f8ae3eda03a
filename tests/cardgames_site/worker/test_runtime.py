"""Pyodide with the trimmed standard library, and with the guard for iPads."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest

from cardgames.bots.hearts.network import WEIGHTS
from cardgames_site.build.worker_sources import browser_modules, game_sources, live_cell_sources
from cardgames_site.paths import SITE_PACKAGE

FOR_CHILDREN = ("random", "math", "statistics", "itertools", "collections", "time", "string")
# Some modules are imported only by a call, deep in the standard library.
USE = """
for name, text in FILES.items():
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
from cardgames import *
from cardgames.language.errors import in_brief
from cardgames.tasks.topics import TOPICS
for name in TOPICS:
    exercise(name).scene(), practice(name).scene()
in_brief(NameError("name 'a' is not defined"))
tournament(simple_bot, random_bot, deals=2)._repr_html_()
used = f"{len(TOPICS)} lessons, mean {statistics.mean([1, 2, 6])}"
"""
# Two deals by the network, with every value that it gave.
PLAY_HEARTS = """
from cardgames import Hearts, clever_bot, hint
from cardgames.bots.hearts.coach import Appraisal
game, played = Hearts(seed=1, scores=(10, 0, 20, 5)), []
while len(game.moves) < 128 and not game.is_over:
    view = game.view(game.turn)
    played += [repr(list(Appraisal(view).values.values())), hint(view, "nb").reason]
    game.play(clever_bot(view))
played += [card.code for card in game.moves]
"""


@pytest.fixture(scope="module")
def started():
    sources = game_sources() | live_cell_sources()
    trees = [ast.parse(text) for name, text in sources.items() if name.endswith(".py")]
    imports = {
        ast.unparse(node)
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        and (getattr(node, "module", None) or node.names[0].name).split(".")[0]
        in sys.stdlib_module_names
    }
    assert "import json" in imports
    code = [*sorted(imports), f"import {', '.join(FOR_CHILDREN)}", f"FILES = {sources!r}", USE]
    code += [f"Path('cardgames/bots/hearts/weights.bin').write_bytes({WEIGHTS.read_bytes()!r})"]
    code += [PLAY_HEARTS, "json.dumps([used, played])"]
    script = Path(__file__).with_name("guarded_start.mjs")
    command = ["node", script, SITE_PACKAGE / "_vendor/pyodide/python_stdlib.zip"]
    done = subprocess.run(command, input="\n".join(code), capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-1500:]
    return json.loads(done.stdout)


def test_every_standard_module_in_use_is_shipped(started):
    assert json.loads(started["result"])[0] == "14 lessons, mean 3"


def test_the_hearts_network_gives_the_same_values_moves_and_hints_as_here(started):
    exec(PLAY_HEARTS, here := {})
    assert json.loads(started["result"])[1] == here["played"] != []


def test_the_guard_refuses_the_wasm_gc_modules_and_pyodide_has_no_others(started):
    """If an upgrade fails this, see which modules use wasm-gc now, and mend worker-guard.js."""
    assert sorted(started["refused"]) == ["Jsv_GetError_import", "trampoline_call"]
    # The nameless ones have no code: an empty module, and wrappers around JavaScript's functions.
    assert sorted(started["compiled"]) == ["nameless", "python"]


def test_the_build_knows_what_the_browser_can_import():
    modules = browser_modules(has_live_cells=False)
    assert modules >= {*FOR_CHILDREN, "cardgames", "cardgames.tasks"}
    assert not modules & {"ipywidgets", "sqlite3", "cardgames_site.cli", "cardgames.display.art"}
