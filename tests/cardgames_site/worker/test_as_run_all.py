"""After any history of edits and runs, a cell shows what Restart and Run All shows."""

import json
import math
import subprocess
import sys
from pathlib import Path
from random import Random

from cardgames_site.worker.cells.needs import Cell, needs
from tests.cardgames_site.worker.running import Page

NOTEBOOKS, EDITS = 25, 8
# A and B stand for lists, N and M for numbers, F and G for functions, and K for a constant.
POOLS = {"AB": ["a", "b", "c"], "NM": ["n", "m", "sum"], "FG": ["f", "g"], "K": "123"}
OPENING = [
    "import math, random\nfrom cardgames import Card, set_language\nset_language('nb')",
    "from random import randrange as roll\nrandom.seed(1)",
    "from collections import defaultdict\ntally = defaultdict(int)\ncalls = [int]",
    "a = [1, 2]",
    "b = [3]\nc = [4, 5, 6]",
    "n = 1\nm = 2",
    "sum = 0",
    "def f():\n    return 1\ndef g():\n    return 2",
    "class Box:\n    shared = []\n    def __init__(self):\n        self.items = []\nbox = Box()",
    "table = {'rows': [[]]}\nsource = iter(range(99))",
]
STATEMENTS = [
    "{A} = [{K}, {N}]",
    "{A} = {B}",
    "{A} = {B}[:]",
    "{A}, {B} = {B}, {A}",
    "{A} += [{K}]",
    "{A}.append({N})",
    "del {A}[:1]",
    "{A}[:1] = [{K}]",
    "{N} = {K}",
    "{N} = {M} + len({A})",
    "{N} += {F}()",
    "del {N}\n{N} = {K}",
    "if {M} % 2:\n    {N} = {K}",
    "if {M} > {K}:\n    {N} = 0\nelse:\n    {A} = []",
    "for {N} in {A}[2:]:\n    {M} += {N}",
    "while len({A}) > 3:\n    {N} = {A}.pop()",
    "try:\n    {N} = {A}[{K}]\nexcept IndexError:\n    print('short')",
    "[{A}.append({N}) for {N} in range({K})]",
    "print([({M} := each) for each in {A}])",
    "match {A}:\n    case [{N}, _]:\n        pass",
    "def {F}():\n    return {N} + len({A})",
    "def {F}():\n    {A}.append({K})\n    return {K}",
    "def {F}():\n    global {N}\n    {N} += 1\n    return 0",
    "def {F}():\n    global {A}\n    {A} = [{K}]\n    return 0",
    "def {F}(seen=[]):\n    seen.append(1)\n    return len(seen)",
    "def {F}(kept={A}):\n    kept.append(0)\n    return 1",
    "def make(at):\n    def up():\n        nonlocal at\n        at += 1\n        return at\n"
    "    return up\n{F} = make({K})",
    "{F} = lambda: {N} * 2",
    "{F} = {G}",
    "{F}()",
    "table['rows'][0].append({K})",
    "table['rows'][0] = {A}",
    "{A} = table['rows'][0]",
    "box.items = {A}",
    "box.items.append({K})",
    "Box.shared.append({N})",
    "Box.shared = {A}",
    "{N} = next(source)",
    "{N} = random.randrange(100)",
    "{N} = roll(100)",
    "print(tally[{K}])",
    "set_language('sv')",
    "def {F}():\n    set_language('sv')\n    return 0",
    "math.tau = {K}",
    "calls.append({F})",
    "calls[-1]()",
    "random.shuffle({A})",
    "random.seed({K})",
    "globals()['{N}'] = {K}",
    "from math import floor as {N}\n{N} = {N}(2.5)",
]
LOOKS = ["{A}", "{N}", "{F}()", "print({A}, {N})", "table", "box.items, box.shared"]
LOOKS += ["dict(tally)", "Card('QS').name()", "math.tau"]
UNFINISHED = ["unused = missing", "def unused(:", "print({A}", "{A}.append({K})\n1 / 0"]


def new_cell(dice):
    lines = [*dice.choices(STATEMENTS, k=dice.randint(0, 2)), dice.choice(LOOKS)]
    if dice.random() < 0.08:
        lines = [dice.choice(UNFINISHED)]
    words = {key: dice.choice(pool) for keys, pool in POOLS.items() for key in keys}
    return "\n".join(lines).format(**words)


def history(seed):
    """Yields the cells down to the one that is run, after each edit."""
    dice = Random(seed)
    cells = [*OPENING, *(new_cell(dice) for _ in range(7))]
    for _ in range(EDITS):
        for _edit in range(dice.randint(0, 2)):
            cells[dice.randrange(len(OPENING), len(cells))] = new_cell(dice)
        yield cells[: dice.randint(len(OPENING) + 2, len(cells))]


def in_ipython(notebooks):
    command = [sys.executable, Path(__file__).with_name("run_all.py")]
    done = subprocess.run(command, input=json.dumps(notebooks), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_every_cell_that_runs_shows_what_run_all_shows(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    histories = [list(history(seed)) for seed in range(NOTEBOOKS)]
    expected = iter(in_ipython([cells for runs in histories for cells in runs]))
    above = ran_above = 0
    for seed, runs in enumerate(histories):
        monkeypatch.setattr(math, "tau", 2 * math.pi)  # each page has a Python of its own
        page = Page()
        for cells in runs:
            results, failed = next(expected), page.run(*cells)
            assert page.ran[-1] == len(cells) - 1, (seed, failed)  # nothing unfinished is used
            for place in page.ran:
                shown = [page.text(place), "why" in page.ending[place]]
                assert shown == results[place], "\n--\n".join(cells[: place + 1])
            above += len(cells) - 1
            ran_above += len(needs([Cell(code) for code in cells])[-1].cells)
    assert ran_above < above * 0.6  # or the comparison would say little about `needs`
