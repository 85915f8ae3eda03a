"""A child changes and runs the workshop's code, and makes errors."""

import json
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from cardgames_site.language import say
from tests.cardgames.tasks.solving import way_through
from tests.cardgames_site.web.coding import (
    CELLS,
    SAFARI,
    WORKSHOP,
    cell,
    code_of,
    ended,
    press,
    run,
    write,
)
from tests.cardgames_site.web.driving import PYTHON_MS, Line, served, settled, tap
from tests.cardgames_site.web.playing import STORAGE, open_page

BOT = "def bot(view):\n    return min(view.legal_moves)"
KEPT = f"{STORAGE}code/nb/workshop-cards"


def test_a_first_run_takes_at_most_6_mb_and_shows_what_jupyter_would(new_device, site_folder):
    with served(site_folder, line := Line()) as site:
        page = open_page(new_device(has_touch=True), site + WORKSHOP)
        first, second = cell(page), cell(page, 1)
        write(first, f"import statistics\nsnitt = statistics.mean([1, 5])\n{BOT}")
        write(second, "print(snitt, '<b>')\ndisplay(Card('QS'))\n[snitt]")
        second.locator("[data-does=run]").tap()
        output = ended(second)
        assert 3_000_000 < line.bytes_sent <= 6_000_000
        expect(output.locator("pre")).to_have_text(["3 <b>", "[3]"])
        expect(output.locator("img")).not_to_have_js_property("naturalWidth", 0)

        write(second, "tournament(bot, random_bot, deals=300)")
        press(second, "run")
        output.locator("progress").wait_for()
        expect(ended(second).locator(".cg-chart svg")).to_have_count(2)
        expect(output.locator("progress")).to_have_count(0)

        run(second, "display(exercise('01-suits'))\nplay(Hearts(seed=1), bots=bot)")
        lesson, table = output.locator(".cardgames").all()
        tap(lesson, way_through("01-suits")[0])
        assert tap(table, "hint").get_attribute("data-scene") != "crashed"


def test_errors_leave_the_page_alive_and_the_code_kept(new_device, site, problems):
    page = open_page(new_device(user_agent=SAFARI.format("18.3")), f"{site}sv/{WORKSHOP}")
    first, second = cell(page), cell(page, 1)
    write(first, "tal = 1\ntal = tall")
    expect(run(second, "tal + 1")).to_contain_text(say("editor.fix_first", "sv"))
    expect(first.get_by_role("alert")).to_contain_text(say("editor.line", "sv", line=2))
    expect(first.locator(".site-wrong-line")).to_have_text("tal = tall")
    write(first, "tal = len(”hej”) + len(‘då’) + len('«»')")
    expect(run(second)).to_have_text("8")
    assert code_of(first) == """tal = len("hej") + len('då') + len('«»')"""

    write(second, "while True:\n    print('hej')")
    press(second, "run")
    expect(second).to_contain_text(say("editor.cut", "sv"))
    press(second, "stop")
    expect(second).to_contain_text(say("editor.stopped", "sv"))
    assert code_of(second) == "while True:\n    print('hej')"

    too_much = "list(range(10 ** 8))", "def f(x):\n    return max([x], key=f)\nf(1)"
    for code in too_much:
        expect(run(second, code).get_by_role("alert")).to_be_visible()
    problems.clear()  # Pyodide reports the end of the browser's stack
    expect(run(second, "tal")).to_have_text("7")


def test_stop_ends_a_bot_that_hangs_at_a_table_and_html_cannot_act(page, site):
    page.goto(site + WORKSHOP)
    first = cell(page)
    html = (
        "<img src=x onerror='document.title=1'><img src='https://example.invalid/a'><b>fet</b>"
        "<style>b { background: url(https://example.invalid/b) }</style>"
        "<script>document.title=2</script><i style='background: u\\72l(/c)' data-does=run></i>"
    )
    output = run(first, f"class A:\n    def _repr_html_(self):\n        return {html!r}\nA()")
    assert output.locator("div").inner_html() == "<img><img><b>fet</b><i></i>"

    expect(run(first, "import js")).to_contain_text(say("errors.no_module", name="js"))

    hanging = "def bot(view):\n    print('tenker')\n    while True: pass\n"
    run(first, hanging + "play(GoFish(2, seed=1), bot, people=())")
    output.locator(".cg-button-primary").click()
    expect(output.locator("pre")).to_have_text("tenker", timeout=PYTHON_MS)
    press(first, "stop")
    expect(output).to_contain_text(say("editor.run_again"))


def test_the_keyboard_completes_runs_and_leaves(page, site):
    page.goto(site + WORKSHOP)
    first = cell(page)
    run(first, "0")
    write(first, "def bot(bord):")
    page.keyboard.type("\nreturn bord.leg")
    expect(page.get_by_role("option")).to_have_text(["legal_moves"])
    page.keyboard.type("al_moves\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("len(«ab») or tourn")
    page.get_by_role("option", name="tournament").click()
    page.keyboard.press("Shift+Enter")
    expect(ended(first)).to_have_text("2")
    assert code_of(first) == 'def bot(bord):\n    return bord.legal_moves\nlen("ab") or tournament'
    page.keyboard.press("Tab")
    expect(first.locator("[data-does=run]")).to_be_focused()


def test_code_is_kept_waits_to_be_run_and_downloads(page, site):
    page.context.route("**/*.wasm", lambda _: None)  # none of this needs Python
    page.goto(site + WORKSHOP)
    page.evaluate("([key, text]) => localStorage[key] = text", [KEPT, '{"gone": "gammel = 1"}'])
    page.reload()
    first = cell(page)
    shipped = code_of(first)
    write(first, "min_kode = 1")
    other = page.context.new_page()
    other.goto(site + WORKSHOP)
    assert (code_of(cell(other)), code_of(cell(other, -1))) == ("min_kode = 1", "gammel = 1")
    expect(cell(other)).to_have_attribute("data-state", "idle")
    expect(cell(other).locator(".site-output")).to_be_empty()

    press(first, "start-over")
    assert code_of(first) == shipped
    assert json.loads(page.evaluate("key => localStorage[key]", KEPT)) == {"gone": "gammel = 1"}
    write(first, "x")
    press(first, "start-over")
    page.reload()
    for earlier in ("x", "min_kode = 1"):
        first.get_by_role("button", name=say("editor.take_back")).click()
        assert code_of(first) == earlier
    write(cell(other, 1), "annen_fane = 1")
    expect(cell(page, 1).locator(".cm-content")).to_have_text("annen_fane = 1")

    with page.expect_download() as coming:
        page.get_by_role("button", name=say("editor.download")).click()
    assert coming.value.suggested_filename == "workshop-cards.ipynb"
    notebook = nbformat.read(Path(coming.value.path()), 4)
    nbformat.validate(notebook)
    assert {"min_kode = 1", "annen_fane = 1", "gammel = 1"} < {c.source for c in notebook.cells}

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    write(first, "ikke_plass = 1")
    expect(page.get_by_text(say("editor.not_stored"))).to_be_visible()


def test_stored_code_finds_its_exercise_when_cells_have_no_ids(page, site):
    def likeness(source, text):
        return f"{source * 8}-{text * 8}"

    now = [likeness(*pair) for pair in ("11", "22", "33", "44", "55", "56")]
    stored = {
        likeness("2", "e"): "second_choice",  # comes first, but is the less sure
        "7": "by_position",
        likeness("2", "2") + "-2": "by_both",
        likeness("3", "f"): "by_source",
        likeness("f", "4"): "by_text",
        likeness("5", "f"): "fits_two",
    }

    def without_ids(route):
        html = BeautifulSoup(route.fetch().text(), "html.parser")
        for position, (each, key) in enumerate(zip(html.select(CELLS), now, strict=False), 7):
            each.attrs |= {"data-cell": key, "data-likeness": key, "data-position": str(position)}
        route.fulfill(body=str(html), content_type="text/html")

    page.context.route("**/*.wasm", lambda _: None)
    page.route(site + WORKSHOP, without_ids)
    page.goto(site + "credits/")
    page.evaluate("([key, text]) => localStorage[key] = text", [KEPT, json.dumps(stored)])
    page.goto(site + WORKSHOP)
    found = ["by_position", "by_both", "by_source", "by_text"]
    assert [code_of(cell(page, n)) for n in (0, 1, 2, 3)] == found
    assert [code_of(cell(page, n)) for n in (-2, -1)] == ["second_choice", "fits_two"]
    left_over = {likeness("2", "e"): "second_choice", likeness("5", "f"): "fits_two"}
    moved = dict(zip(now, found, strict=False))
    assert json.loads(page.evaluate("key => localStorage[key]", KEPT)) == moved | left_over


def test_an_output_from_older_code_says_so_and_the_others_stay(page, site):
    page.goto(site + "workshop-lessons/")
    examples = page.locator(".site-activity").count()
    first, second, third = (cell(page, n) for n in range(3))
    write(second, "a = 1")
    write(third, "a")
    expect(run(third)).to_have_text("1")
    write(second, "a = 2")
    expect(third).to_contain_text(say("editor.changed_above"))
    write(second, "a = 1")
    expect(page.locator("[data-stale]")).to_have_count(0)

    first.locator(".cm-content").press("ControlOrMeta+End")
    page.keyboard.type("(")
    write(second, "a = 3")
    expect(first).to_contain_text(say("editor.changed"))
    expect(third).to_contain_text(say("editor.changed_above"))
    expect(page.locator("[data-stale]")).to_have_count(2)
    expect(page.locator(".site-activity:not([inert])")).to_have_count(examples - 3)

    write(second, "Ladder = 1")
    page.reload()
    expect(page.locator("[data-cell=sort] .site-output")).to_be_empty()
    expect(page.locator("[data-cell=ladder] .site-output")).to_be_empty()
    expect(page.locator("[data-cell=match] .site-activity")).to_be_visible()


def test_code_works_as_it_is_typed_and_pasted_and_floods_are_cut(page, site):
    page.goto(site + WORKSHOP)
    first = cell(page)
    pasted = '\ufeffa\u200b =\u202fCard("spar\u200b dame")\na.points'
    expect(run(first, pasted)).to_have_text("13")

    write(first, "print(")
    page.keyboard.type("«Skriv «prikker» – ”her”», ”!")
    backslash = {"key": "\\", "code": "Minus", "ctrlKey": True, "altKey": True, "cancelable": True}
    press_it = "(editor, key) => editor.dispatchEvent(new KeyboardEvent('keydown', key))"
    assert first.locator(".cm-content").evaluate(press_it, backslash), "the editor swallowed it"
    page.keyboard.type("”)")
    assert run(first).inner_text().strip() == "Skriv «prikker» – ”her” !"

    counting = "for n in 300, 20, 1:\n    print(n, end='\\r')\nprint()\nprint('ab\\bc')"
    assert run(first, counting).inner_text().split() == ["100", "ac"]

    write(first, "while True: display(shuffled_deck())")
    press(first, "run")
    expect(first.get_by_text(say("editor.cut"))).to_be_visible()
    assert first.locator("img").count() < 600
    assert first.bounding_box()["height"] < page.viewport_size["height"]
    press(first, "stop")


def test_a_slow_start_of_python_is_waited_for(page, site):
    page.context.route("**/*.wasm", lambda _: None)  # held until the route is taken away
    page.clock.install()
    page.goto(site + WORKSHOP)
    write(cell(page), "6 * 7")
    press(cell(page), "run")
    page.clock.run_for(90_000)
    expect(cell(page)).to_contain_text(say("editor.loading"))
    page.context.unroute("**/*.wasm")
    expect(ended(cell(page))).to_have_text("42")


@pytest.mark.parametrize(
    ("agent", "is_too_old"),
    [("Chrome/111.0 Safari/537.36", True), ("Chrome/112.0", False), ("Firefox/113.0", True)],
)
def test_an_old_chrome_or_firefox_is_told_so(new_device, site, agent, is_too_old):
    device = new_device(user_agent=f"Mozilla/5.0 (X11; CrOS x86_64) {agent}")
    device.route("**/*.wasm", lambda _: None)
    page = open_page(device, site + WORKSHOP)
    note, editor = page.get_by_text(say("editor.too_old")), page.locator(".cm-editor").first
    expect(note if is_too_old else editor).to_be_visible()


def test_a_cell_runs_with_no_network(new_device, site_folder):
    with served(site_folder, line := Line()) as site:
        page = open_page(new_device(service_workers="allow"), f"{site}credits/")
        page.locator(".site-offline[data-state=offline]").wait_for()
        line.is_cut = True
        page.goto(site + WORKSHOP)
        expect(run(cell(page), "Card('QS').points")).to_have_text("13")


def test_without_webassembly_the_page_reads_as_it_was_built(page, site):
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto(site + WORKSHOP)
    expect(page.get_by_text(say("editor.too_old"))).to_be_visible()
    expect(cell(page).locator(".highlight")).to_be_visible()
    expect(page.locator(".site-output img").first).to_be_visible()
    expect(page.locator(".cm-editor")).to_have_count(0)


def test_lessons_and_games_load_none_of_the_editor(page, site):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    for name in ("01-suits", "hearts"):
        page.goto(f"{site}{name}/")
        settled(page)
    tap(page, "start")
    assert "cardgames.json" in fetched
    assert [name for name in fetched if name.startswith(("editor", "workshop"))] == []


def test_an_old_ipad_is_told_so_and_never_fetches_python(new_device, site_folder):
    with served(site_folder, line := Line()) as site:
        device = new_device(user_agent=SAFARI.format("16.3"), service_workers="allow")
        page = open_page(device, f"{site}sv/hearts/")
        expect(page.get_by_text(say("site.script.too_old", "sv"))).to_be_visible()
        page.locator(".site-offline[data-state=offline]").wait_for()
        assert line.bytes_sent < 3_500_000  # Python alone is more
        page.get_by_role("link", name=say("site.script.to_lessons", "sv")).click()
        expect(page).to_have_url(f"{site}sv/")
