"""A teacher's notebook, published with `--from` and played on a phone."""

from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect

from cardgames_site.cli import main
from cardgames_site.language import say
from tests.cardgames_site.web.driving import PYTHON_MS, served, tap
from tests.cardgames_site.writing import code, notebook, write

CELLS = (
    "> from cardgames.tasks import Ladder\nlesson(Ladder('2S 3S'))",
    "> GRÄNS = 5",
    "> def bot(view):\n    return view.legal_moves[GRÄNS % len(view.legal_moves)]",
    "> display(play(Hearts(seed=3, deal_number=4), bots=bot))",
)


def test_her_lesson_gives_stars_and_her_bot_plays_with_no_network(course, new_device):
    write(Path("mine/notebooks/sv/min första #1.ipynb"), notebook(*CELLS))
    parts = [f'<div data-cardgames="{name}"></div>' for name in ("course", "progress")]
    write(Path("mine/tutorial/sv/klassen.md"), "\n\n".join(["# Klassen", *parts]))
    no_download = code("", "live"), code("exercise('01-suits')", "remove-input"), "> 6 * 7"
    write(Path("mine/notebooks/sv/kod.ipynb"), notebook(*no_download))
    main(["build", "site", "--from", "mine"])
    page = new_device(service_workers="allow", viewport={"width": 390, "height": 760}).new_page()
    with served(Path("site").resolve()) as site:
        page.goto(f"{site}sv/page/")
        kept = say("site.script.offline", "sv")
        expect(page.locator(".site-offline")).to_have_text(kept, timeout=PYTHON_MS)
    page.context.set_offline(True)
    page.goto(f"{site}sv/{quote('min första #1')}/")
    tap(page, "card:2S")
    tap(page, "card:3S")

    table = page.locator(".cardgames").nth(1)
    table.scroll_into_view_if_needed()
    tap(table, "card:2C")
    expect(table.locator('[data-tap^="card:"]')).to_have_count(12)

    page.reload()
    stars = page.locator('[data-lesson="min första #1"] [data-stars]').first
    expect(stars).to_have_attribute("data-stars", "3")

    page.goto(f"{site}sv/kod/")
    cell = page.locator(".site-cell").last
    cell.locator('[data-does="run"]').click()
    expect(cell).to_have_attribute("data-state", "done", timeout=PYTHON_MS)
    expect(page.locator('a[download], [data-does="download"], .site-cut')).to_have_count(0)

    page.goto(f"{site}sv/klassen/")
    expect(page.locator(".site-next")).to_have_attribute("data-lesson", "page")
    title = page.locator('.site-course [data-lesson="min första #1"] .site-title').inner_text()
    page.locator(".site-marks").get_by_role("button", name=title).click()
    page.get_by_role("button", name=say("class.ask.reset.yes", "sv")).click()
    expect(stars).to_have_attribute("data-stars", "0")
