"""A lesson's place and stars, the way on from the front page, and a link that is on offer."""

import json
from copy import deepcopy

import pytest
from playwright.sync_api import expect

from cardgames import exercise
from cardgames.scenes.nodes import taps
from cardgames_site.language import say
from cardgames_site.paths import CONTENT
from tests.cardgames.tasks.solving import way_through
from tests.cardgames_site.web.conftest import THRIFTY
from tests.cardgames_site.web.driving import chromium_options, settled, tap
from tests.cardgames_site.web.playing import PHONE, open_page, scene, sentence, stored_game
from tests.cardgames_site.web.storing import DEVICE, FILL_STORAGE, expect_stars, holding, kept

LESSONS = sorted(file.stem for file in CONTENT.glob("notebooks/nb/[01]*.ipynb"))
WAY = way_through("01-suits")
TASK_3 = [place for place, each in enumerate(WAY) if each == "next"][1] + 1


def wrong_tap(lesson) -> str:
    moods = {it: deepcopy(lesson).tap(it)["frames"][-1].get("mood") for it in taps(lesson.scene())}
    return next(each for each, mood in moods.items() if mood == "oops")


def test_a_lesson_goes_on_with_its_mistakes_and_gives_stars_with_the_last_answer(page, site):
    page.goto(f"{site}01-suits/")
    live = exercise("01-suits")
    for each in [wrong_tap(live)] * 2 + WAY[:TASK_3]:
        tap(page, each)
        live.tap(each)
    page.reload()
    assert sentence(page) == live.scene()["say"]
    change_language(page, "sv")
    for each in WAY[TASK_3:-1]:
        tap(page, each)
    page.locator("[rel=next]").click()
    page.goto(site)
    expect_stars(page, "01-suits", 2)
    assert "place/01-suits" not in kept(page)


def test_a_page_that_comes_back_takes_up_the_newer_place_and_keeps_the_trophy(browser, site):
    options = chromium_options()  # the headless shell has no back/forward cache
    options["args"] += THRIFTY
    with browser.browser_type.launch(
        ignore_default_args=["--disable-back-forward-cache"], **options
    ) as with_cache:
        device = with_cache.new_context(reduced_motion="reduce", service_workers="block")
        page = open_page(device, f"{site}01-suits/")
        tap(page, WAY[0])
        other_tab = open_page(device, page.url)
        page.evaluate("void (window.isSamePage = true)")
        change_language(page, "sv")
        live = exercise("01-suits")
        live.tap(WAY[0])
        for each in WAY[1:TASK_3]:
            tap(page, each)
            live.tap(each)
        page.evaluate("history.back()")
        page.wait_for_function("window.isSamePage", timeout=30_000)
        expect(page.locator(".cg-say")).to_have_text(live.scene()["say"])
        place = kept(page)["place/01-suits"]
        other_tab.locator("[data-tap]:not([data-tap^=view])").first.dispatch_event("click")
        expect(other_tab.locator(".cg-say")).to_have_text(live.scene()["say"])
        assert kept(page)["place/01-suits"] == place

        for each in WAY[TASK_3:]:
            tap(page, each)
        assert scene(change_language(page, "sv")) == "finished"
        page.goto(site + "01-suits/")
        assert sentence(page) == exercise("01-suits").scene()["say"]


def change_language(page, language):
    page.locator(".site-language").click()
    expect(page.locator("html")).to_have_attribute("lang", language)
    return page


def with_lesson_changed(page, change) -> None:
    """Serve the page with `change` made to the element that holds its lesson."""

    def answer(route) -> None:
        html = route.fetch().text()
        start = html.index('<div class="site-activity"')
        box = html[start : html.index("</div>", start) + len("</div>")]
        route.fulfill(content_type="text/html", body=html.replace(box, change(box)))

    page.route("**/01-suits/", answer)


def test_a_lesson_with_other_cards_starts_from_the_beginning(page, site):
    page.goto(f"{site}01-suits/")
    first = sentence(page)
    for each in WAY[:TASK_3]:
        tap(page, each)
    assert sentence(page) != first
    with_lesson_changed(page, lambda box: box.replace(f'"{WAY[TASK_3]}"', '"card:other"'))
    page.reload()
    assert sentence(page) == first


@pytest.mark.parametrize(
    ("name", "shape"), [("04-ask-or-fish", 1692334948), ("13-passing", 1961322644)]
)
def test_a_place_that_was_stored_with_a_released_shape_opens(name, shape, new_device, site):
    live, first_tap = exercise(name), way_through(name)[0]
    place = json.dumps({"shape": shape, "from": 0, "tap": first_tap})
    page = holding(new_device(), site, {f"place/{name}": place})
    page.goto(f"{site}{name}/")
    assert live.scene()["say"] != sentence(page) == live.tap(first_tap)["frames"][-1]["say"]


def test_an_example_keeps_its_step_through_a_reload_but_not_to_the_next_visit(page, site):
    page.goto(example := f"{site}guide/go-fish/example/")
    first = sentence(page)
    tap(page, "next")
    second = sentence(page)
    page.reload()
    assert first != sentence(page) == second
    page.goto(site)
    page.goto(example)
    assert sentence(page) == first


def said(root) -> str:
    return settled(root).get_by_role("status").inner_text()


def test_two_lessons_on_a_page_keep_a_place_each(page, site):
    with_lesson_changed(page, lambda box: box * 2)
    page.goto(f"{site}01-suits/")
    first, second = (page.locator(".cardgames").nth(number) for number in (0, 1))
    for each in WAY[:TASK_3]:
        tap(second, each)
    before = [said(first), said(second)]
    page.reload()
    assert [said(first), said(second)] == before
    assert before[0] != before[1]


def test_finishing_with_storage_full_says_so(page, site):
    page.goto(f"{site}01-suits/")
    page.evaluate(FILL_STORAGE)
    for each in WAY:
        tap(page, each)
    expect(page.locator(".cg-notice")).to_have_text(say("site.script.not_stored"))


def test_the_browser_is_asked_to_keep_what_a_child_has_done(page, site):
    page.add_init_script("navigator.storage.persist = async () => (window.wasAsked = true)")
    page.goto(f"{site}01-suits/")
    tap(page, WAY[0])
    page.wait_for_function("window.wasAsked")


def finished(lessons: list[str]) -> dict[str, str]:
    return {f"stars/{name}": "2" for name in lessons} | {"last-lesson": lessons[-1]}


WAYS_ON = {
    "the next lesson": (finished(LESSONS[:2]), "03-picture-cards", "KS"),
    "8 to 14 first": (finished(LESSONS[7:]), "hearts", "suit-H"),
    "one left out": (finished(LESSONS[7:9] + LESSONS[10:]), "10-tricks", "back"),
    "midway": ({"last-lesson": "05-answering", "place/05-answering": "{}"}, "05-answering", "fox"),
    "only a game": ({"activity/go-fish": DEVICE["activity/go-fish"]}, "go-fish", "fish"),
}


@pytest.mark.parametrize("case", WAYS_ON)
def test_the_front_page_opens_with_her_own_way_on(new_device, site, case):
    entries, onward, picture = WAYS_ON[case]
    page = holding(new_device(**PHONE), site, entries)
    page.goto(site)
    button = page.locator(".site-welcome > a")
    expect(button).to_be_in_viewport(ratio=1)
    expect(button).to_have_attribute("href", f"{onward}/")
    expect(button.locator("img")).to_have_attribute("src", f"art/{picture}.svg")
    expect(page.locator(".cardgames")).to_have_count(0)


def test_a_link_on_offer_survives_a_change_of_language(new_device, site):
    page = holding(new_device(), site, {"activity/hearts": DEVICE["activity/hearts"]})
    assert json.loads(DEVICE["activity/hearts"])["rules"]["limit"] != 100
    page = open_page(page.context, f"{site}hearts/?game=hearts&limit=100")
    offer = scene(page)
    page.locator(".site-language").click()
    expect(page).to_have_url(f"{site}sv/hearts/?game=hearts&limit=100")
    expect(settled(page)).to_have_attribute("data-scene", offer)
    tap(page, "start")
    assert stored_game(page).rules.limit == 100
    expect(page).to_have_url(f"{site}sv/hearts/")
