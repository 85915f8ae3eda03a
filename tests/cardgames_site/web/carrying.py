"""Carrying a class between devices, by the buttons of the adults' page."""

from pathlib import Path

from playwright.sync_api import Locator, Page, expect

from cardgames_site.language import say

CLASS_PAGE = "adults/progress/"
# Taps as fast as the view answers, without a trip to Python for each.
PLAY = """async (taps) => {
  const root = document.querySelector(".cardgames");
  for (const tap of taps) {
    const { revision } = root.dataset;
    root.querySelector(`[data-tap="${tap}"]`).click();
    while (root.dataset.revision === revision || "busy" in root.dataset)
      await new Promise((passed) => setTimeout(passed, 5));
  }
}"""


def does(where: Page | Locator, what: str) -> Locator:
    return where.locator(f'[data-does="{what}"]')


def outcome(page: Page) -> Locator:
    return page.locator(".site-outcome [role=status]")


def accept(page: Page) -> None:
    does(page, "accept").click()
    expect(page.locator("#site-preview")).to_be_hidden()


def type_class(page: Page, text: str) -> None:
    does(page, "type-class").click()
    page.locator("#site-names textarea").fill(text)
    does(page, "add-names").click()
    accept(page)


def class_code(page: Page, site: str) -> str:
    page.goto(site + CLASS_PAGE)
    does(page, "show-code").click()
    link = page.locator("a[data-code]").get_attribute("href")
    page.keyboard.press("Escape")
    return link


def take(page: Page, link: str) -> None:
    page.goto(link)
    accept(page)


def save_backup(page: Page) -> Path:
    with page.expect_download() as download:
        does(page, "save-backup").click()
    return download.value.path()


def confirm(page: Page) -> None:
    page.locator("#site-question .site-danger").click()


def expect_refusal(page: Page, cause: str) -> None:
    expect(outcome(page)).to_contain_text(say(f"class.refused.{cause}"))
    expect(does(page, "accept")).to_be_hidden()
