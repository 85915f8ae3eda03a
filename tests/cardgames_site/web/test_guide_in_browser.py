"""The front page, the worked rounds, the score pad and the adults' plans on the built site."""

from collections.abc import Callable

import pytest
from playwright.sync_api import BrowserContext, Page, expect

from cardgames import example
from cardgames.language import LANGUAGES
from cardgames_site.build.pages import home
from cardgames_site.language import say
from tests.cardgames.tasks.solving import way_through
from tests.cardgames_site.web.driving import PYTHON_MS, settled, tap, taps

NewDevice = Callable[..., BrowserContext]
PHONE = {"width": 360, "height": 680}
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw Error() } })"


def fill(page: Page, kind: str, *entries: str) -> None:
    for seat, entry in enumerate(entries):
        page.locator(f'[data-field="{kind}-{seat}"]').fill(entry)


def test_the_front_page_can_be_played_on_its_first_screen(new_device: NewDevice, site: str) -> None:
    page = new_device(viewport=PHONE).new_page()
    page.goto(site)
    first = way_through("01-suits")[0]
    expect(settled(page).locator(f'[data-tap="{first}"]')).to_be_in_viewport(ratio=0.5)
    tap(page, first)


@pytest.mark.parametrize("language", LANGUAGES)
def test_two_taps_lead_to_all_of_a_games_rules_on_one_screen(language, new_device, site):
    page = new_device(viewport={"width": 360, "height": 640}).new_page()
    page.goto(site + home(language))
    for game in ("go-fish", "hearts"):
        page.locator("[data-opens=site-menu]").click()
        link = page.locator("#site-menu").get_by_text(say(f"site.rules.{game}", language))
        expect(link).to_be_in_viewport(ratio=1)
        link.click()
        expect(page).to_have_url(f"{site}{home(language)}guide/{game}/rules/")
        expect(page.locator(".glance")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("storage", ["", BLOCK_STORAGE], ids=["stored", "blocked"])
def test_a_swedish_browser_is_offered_swedish_once(storage, new_device, site):
    device = new_device(locale="sv-SE")
    device.add_init_script(storage)
    page = device.new_page()
    offer = page.get_by_role("button", name=say("site.offer", "sv"))
    page.goto(f"{site}guide/cards/?from=school")
    expect(page.locator("html")).to_have_attribute("lang", "nb")
    offer.click()
    expect(page).to_have_url(f"{site}sv/guide/cards/?from=school")
    page.get_by_role("link", name="Norsk").click()
    page.wait_for_url(f"{site}guide/cards/?from=school")
    expect(offer).to_be_hidden()
    page.goto(f"{site}guide/glossary/")  # a new arrival, which only storage can tell from the first
    expect(offer).to_be_visible(visible=bool(storage))
    page.reload()
    expect(offer).to_be_hidden()


@pytest.mark.parametrize(("game", "language"), [("go-fish", "nb"), ("hearts", "sv")])
def test_each_step_of_a_worked_round_fits_a_phone(
    game: str, language: str, new_device: NewDevice, site: str
) -> None:
    page = new_device(viewport=PHONE).new_page()
    page.goto(f"{site}{'sv/' * (language == 'sv')}guide/{game}/example/")
    root, steps = settled(page), example(game, language).steps
    for step in steps:
        expect(root.get_by_role("status")).to_have_text(" ".join(step.sentences))
        assert root.bounding_box()["height"] <= PHONE["height"], step.sentences
        tap(page, "again" if step is steps[-1] else "next")
    assert "back" not in taps(page)


def test_a_match_on_the_score_pad(new_device: NewDevice, site: str) -> None:
    page = new_device(viewport=PHONE).new_page()
    page.goto(f"{site}score-pad/")
    said, totals = settled(page).get_by_role("status"), page.locator(".cardgames tr").last
    names = ["Åse 🦊", "<b>Bo</b>", "<img src=x>", "Zoë"]
    fill(page, "name", *names)
    tap(page, "begin")
    fill(page, "points", " 13 ", "1o", "", "3")
    tap(page, "add")
    expect(said).to_contain_text("«1o» hos <b>Bo</b>")
    page.get_by_label("<b>Bo</b>").fill("10")
    page.keyboard.press("Enter")
    expect(said).to_contain_text("Runde 2: Send tre kort til venstre.")
    expect(page.get_by_label("Zoë")).to_have_value("")
    expect(page.locator(".cardgames thead th")).to_have_text(["Runde", *names])
    expect(page.locator(".cardgames :is(b, img[src=x])")).to_have_count(0)

    tap(page, "correct:0")
    fill(page, "corrected", "1", "25", "0", "0")
    tap(page, "save")
    page.goto(f"{site}sv/score-pad/")
    expect(settled(page).and_(page.locator("[data-scene=sheet]"))).to_be_visible(timeout=PYTHON_MS)
    expect(totals.locator("td")).to_have_text(["1", "25", "0", "0"])
    fill(page, "points", "", "", "", "26")
    tap(page, "add")
    expect(said).to_contain_text("Zoë vinner med 0 poäng! Det var <b>Bo</b> som nådde 50")
    expect(totals.locator("td")).to_have_text(["27", "51", "26", "0"])
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_variants_link_opens_a_game_with_it(page: Page, site: str) -> None:
    page.goto(f"{site}sv/guide/go-fish/variants/")
    page.get_by_role("link", name="Spela med liten kortlek och par").click()
    expect(settled(page)).to_contain_text("Sjön: 14 kort")


def test_a_search_result_opens_the_fold_that_its_answer_is_in(page: Page, site: str) -> None:
    page.goto(f"{site}guide/go-fish/what-if/")
    answer = page.get_by_role("heading", name="Må jeg trekke akkurat det kortet?")
    expect(answer).to_be_hidden()
    folds = page.locator("#site-content summary")
    folds.first.focus()
    page.keyboard.press("Tab")
    expect(folds.last).to_have_css("outline-style", "solid")
    page.locator("[data-opens=site-search]:visible").first.click()
    page.locator("#site-search input").fill("ett bestemt kort og fiskelykke akkurat det kortet")
    page.keyboard.press("Enter")
    expect(answer).to_be_in_viewport()
