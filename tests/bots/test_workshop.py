"""The workshop, in the hands of a child who runs cells out of order and presses stop."""

import pytest
from jupyter_client.manager import run_kernel

from cardgames.language import LANGUAGES
from cardgames.publish.live import run
from cardgames.tables.table import Table
from tests.language.texts import ROOT, cells


def code(language, name):
    found = cells(ROOT / "notebooks" / language / f"{name}.ipynb")
    return {cell["id"]: cell["source"] for cell in found if cell["cell_type"] == "code"}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["workshop-cards", "workshop-bots"])
def test_any_cell_can_be_run_first_and_twice(language, name):
    for source in code(language, name).values():
        quick, variables = source.replace("deals=1000", "deals=8"), {}
        assert f'set_language("{language}")' in source
        assert repr(run(quick, language, variables)) == repr(run(quick, language, variables))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_text_is_right_about_the_bots_and_the_child_sits_down_against_their_own(language):
    sources, variables = code(language, "workshop-bots"), {}
    assert "min_bot" in run(sources["game"], language, variables)
    low, high, random = run(sources["low-or-high"], language, variables).rows
    assert high.mean + high.margin < random.mean < low.mean - low.margin
    own, simple, _ = run(sources["own-bot"], language, variables).rows
    assert simple.mean + simple.margin < own.mean - own.margin
    table = run(sources["game"], language, variables)
    assert isinstance(table, Table)
    assert table.seating.own_bots == (variables["min_bot"],)


def test_a_kernel_shows_progress_keeps_results_after_stop_and_a_slip_has_no_traceback():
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
        assert last("traceback") == ["min_bot svarte ikke noe. Mangler det en return?"]
