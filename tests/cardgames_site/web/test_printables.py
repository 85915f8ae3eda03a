import re

import pytest
from playwright.sync_api import Page, expect

from cardgames_site.paths import CONTENT

SHEETS = sorted({page.stem for page in CONTENT.glob("tutorial/nb/print/*.md")} - {"index"})
A4_IN_POINTS = pytest.approx([595, 842], abs=1)
# Some browsers add a heading and a footer of their own.
SHORTER_PAPER = "@page { margin-bottom: 22mm }"
# Safari before 18.2 ignores the page's own size. It has 654 by 930 px; 15 px are to spare.
SAFARIS_PAPER = "@page { size: 654px 915px; margin: 0 }"


def assert_one_page(page: Page) -> None:
    for paper in (SHORTER_PAPER, SAFARIS_PAPER):
        page.add_style_tag(content=paper)
        pdf = page.pdf(prefer_css_page_size=True)
        [size] = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
        points = pytest.approx([490.5, 686], abs=1) if paper == SAFARIS_PAPER else A4_IN_POINTS
        assert list(map(float, size)) == points


@pytest.mark.parametrize("home", ["", "sv/"])
@pytest.mark.parametrize("name", SHEETS)
def test_a_printable_is_one_page(name: str, home: str, page: Page, site: str) -> None:
    page.emulate_media(media="print", color_scheme="dark")
    page.goto(f"{site}{home}print/{name}/", wait_until="networkidle")
    expect(page.locator(".sheet h1")).to_have_css("color", "rgb(0, 0, 0)")
    assert page.locator("body").inner_text().strip() == page.locator(".sheet").inner_text().strip()
    expect(page.locator(".sheet .address").last).to_have_text(site + home, use_inner_text=True)
    assert_one_page(page)


@pytest.mark.parametrize("home", ["", "sv/"])
@pytest.mark.parametrize("name", ["month", "class-go-fish", "class-hearts"])
def test_a_plan_is_one_page_with_the_sites_address(
    name: str, home: str, page: Page, site: str
) -> None:
    page.emulate_media(media="print")
    page.goto(f"{site}{home}adults/{name}/")
    expect(page.get_by_text(site + home, exact=True)).to_be_visible()
    page.evaluate("document.fonts.ready")
    assert_one_page(page)


def test_a_sheet_has_its_codes_as_soon_as_it_can_be_printed(page: Page, site: str) -> None:
    page.add_init_script("""addEventListener("DOMContentLoaded", () => {
        const codes = [...document.querySelectorAll("cardgames-qr")];
        window.drawn = codes.filter((code) => code.shadowRoot?.querySelector("svg")).length;
    })""")
    page.goto(f"{site}print/homework-hearts/")
    assert page.evaluate("drawn") == 2
    page.goto(page.locator(".site-small-code").first.get_attribute("href"))
    expect(page.locator(".site-route .site-tile")).to_have_count(3)


def test_the_button_prints(page: Page, site: str) -> None:
    page.goto(f"{site}print/diploma/")
    page.evaluate("() => { window.print = () => { document.title = 'printed' } }")
    page.get_by_role("button", name="Skriv ut").click()
    expect(page).to_have_title("printed")
