"""Finds the workshops' steps, and runs a step's cell with an answer in it."""

import re
from functools import cache

from cardgames_site.worker.activities import run
from tests.course.language.texts import ROOT, cells

MARKED = re.compile(r"(?m)^( *)# (?:endre linjen under|ändra raden nedanför)\n *(.*)$")
CHECK = re.compile(r"(?m)^(\w+)\.check\(")


def notebook(name, language):
    return ROOT / "notebooks" / language / f"workshop-{name}.ipynb"


@cache
def code(name, language):
    found = cells(notebook(name, language))
    return {cell["id"]: cell["source"] for cell in found if cell["cell_type"] == "code"}


# Each is "notebook/cell id".
STEPS = [
    f"{name}/{cell}"
    for file in sorted(ROOT.glob("notebooks/nb/workshop-*.ipynb"))
    for name in [file.stem.removeprefix("workshop-")]
    for cell, source in code(name, "nb").items()
    if CHECK.search(source) and not cell.startswith("check-")
]
WORKSHOPS = sorted({place.partition("/")[0] for place in STEPS})


def starter(place, language):
    name, cell = place.split("/")
    return code(name, language)[cell]


@cache
def before(name, language, cell):
    """The variables when a cell is reached, with every step above it solved.

    To save time, cells that only show something are left out, and no guess is made.
    """
    sources = code(name, language)
    above = list(sources)[: list(sources).index(cell)]
    if not above:
        return {}
    variables, source = dict(before(name, language, above[-1])), sources[above[-1]]
    if f"{name}/{above[-1]}" in STEPS and "tournament(" not in source:
        source = step_of(f"{name}/{above[-1]}", language).solution
    only_shows = not re.search(r"(?m)^(def|from) |\.check\(|^\w+ = Cards", source)
    if not only_shows and "ipywidgets" not in source:
        run(source, language, variables)
    return variables


def step_of(place, language):
    name, cell = place.split("/")
    return before(name, language, cell)[CHECK.search(starter(place, language))[1]]


@cache
def shown(name, language, cell):
    """The value of a cell, for a child who has every step right."""
    place = f"{name}/{cell}"
    source = step_of(place, language).solution if place in STEPS else starter(place, language)
    return run(source, language, dict(before(name, language, cell)))


def with_answer(place, language, answer):
    """The step's cell, with `answer` in place of the marked line. A whole cell stays as it is."""
    if CHECK.search(answer):
        return answer
    return MARKED.sub(
        lambda marked: "\n".join(marked[1] + line for line in answer.split("\n")),
        starter(place, language),
    )


def attempt(place, language, source, names=()):
    """Runs `source` as the step's cell, and returns the variables and the verdict."""
    name, cell = place.split("/")
    variables = before(name, language, cell) | dict(names)
    if "tournament(" in source:
        variables["tournament"] = lambda *_, **__: shown(name, language, cell).shown[0]
    return variables, run(source, language, variables)
