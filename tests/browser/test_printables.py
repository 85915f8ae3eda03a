import re

import pytest
from playwright.sync_api import Page, expect

from cardgames.publish import CONTENT

SHEETS = sorted({page.stem for page in CONTENT.glob("tutorial/nb/print/*.md")} - {"index"})
A4_IN_POINTS = pytest.approx([595, 842], abs=1)
# Some browsers add a heading and a footer of their own.
SHORTER_PAPER = "@page { margin-bottom: 22mm }"


@pytest.mark.parametrize("home", ["", "sv/"])
@pytest.mark.parametrize("name", SHEETS)
def test_a_printable_is_one_a4_page(name: str, home: str, page: Page, site: str) -> None:
    page.emulate_media(media="print", color_scheme="dark")
    page.goto(f"{site}{home}print/{name}/", wait_until="networkidle")
    expect(page.locator(".sheet h1")).to_have_css("color", "rgb(0, 0, 0)")
    assert page.locator("body").inner_text().strip() == page.locator(".sheet").inner_text().strip()
    for _ in ("as it is", "with room to spare"):
        pdf = page.pdf(prefer_css_page_size=True)
        sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
        assert [list(map(float, size)) for size in sizes] == [A4_IN_POINTS]
        page.add_style_tag(content=SHORTER_PAPER)


def test_the_button_prints(page: Page, site: str) -> None:
    page.goto(f"{site}print/diploma/")
    page.evaluate("() => { window.print = () => { document.title = 'printed' } }")
    page.get_by_role("button", name="Skriv ut").click()
    expect(page).to_have_title("printed")
