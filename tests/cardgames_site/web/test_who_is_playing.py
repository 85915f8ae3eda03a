"""Several children on one device, the adults' page about them, and the diploma."""

import json
import re

from playwright.sync_api import Page, expect

from cardgames import exercise, licence, practice
from cardgames_site.language import say
from tests.cardgames.tasks.solving import solve_task
from tests.cardgames_site.web.driving import settled, tap
from tests.cardgames_site.web.playing import PHONE, open_page, sentence
from tests.cardgames_site.web.storing import (
    DEVICE,
    FILL_STORAGE,
    PICTURES,
    TWO_CHILDREN,
    expect_stars,
    holding,
    kept,
    pick,
    who,
)
from tests.cardgames_site.web.test_every_child import audit
from tests.cardgames_site.web.test_keeping_the_place import WAY, wrong_tap

PAD = "activity/score-pad"
ADA_AND_BO = {"who": who("cat", "Ada"), "child/b/who": who("dog", "Bo")}


def ask_who(page: Page) -> None:
    page.locator("[data-opens=site-menu]").click()
    page.locator("#site-menu").get_by_role("button", name=say("site.who.question")).click()


def fill_in(page: Page, picture: str, name: str = "", answer: str = "") -> None:
    page.get_by_role("button", name=say("site.who.new")).click()
    if answer:
        page.get_by_role("button", name=say(f"site.who.{answer}")).click()
    page.locator(f"[name=picture][value={picture}]").check()
    page.get_by_label(say("site.who.name")).fill(name)
    page.get_by_role("button", name=say("site.who.done")).click()


def test_the_last_releases_data_is_the_first_childs_and_never_moves(new_device, site):
    page = holding(new_device(), site, DEVICE)
    page.evaluate(FILL_STORAGE)
    page.goto(site)
    expect(page.locator("dialog[open], .site-who:visible")).to_have_count(0)
    ask_who(page)
    fill_in(page, "robot", "<b>Bo</b>", "not_mine")
    expect(page.locator(".site-trouble")).to_have_text(say("site.script.not_stored"))
    assert kept(page) == DEVICE

    page.evaluate("delete localStorage.others")
    with page.expect_navigation():
        page.get_by_role("button", name=say("site.who.done")).click()
    expect(page.locator(".site-who")).to_have_accessible_name(re.compile("<b>Bo</b>"))
    expect_stars(page, "01-suits", 0)
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")
    tap(page, WAY[0])
    assert DEVICE.items() <= kept(page).items()

    page.locator(".site-who").click()
    pick(page, say("site.script.pictures.chick"))
    expect_stars(page, "01-suits", 3)
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")


def test_on_a_new_device_the_first_to_pick_a_picture_is_the_only_child(page, site):
    page.goto(site)
    ask_who(page)
    fill_in(page, "panda")
    with open_page(page.context, site) as new_tab:
        expect(new_tab.locator(".site-who img")).to_have_attribute("src", f"{site}art/panda.svg")
        tap(new_tab, WAY[0])


def test_two_tabs_never_mix_two_children(new_device, site):
    device = holding(new_device(), site, ADA_AND_BO).context
    ada = pick(open_page(device, f"{site}01-suits/"), "Ada")
    bo = open_page(device, f"{site}01-suits/")
    bo.keyboard.press("Escape")  # the question stays
    first = sentence(pick(bo, "Bo"))
    for each in WAY:
        tap(ada, each)
    bo.reload()
    assert sentence(bo) == first
    tap(bo, WAY[0])
    assert {"stars/01-suits", "child/b/place/01-suits"} <= kept(bo).keys()
    assert not {"child/b/stars/01-suits", "place/01-suits"} & kept(bo).keys()

    ada.clock.set_fixed_time("2099-01-01")  # after a break, the tablet may have changed hands
    ada.reload()
    expect(ada.locator("#site-who")).to_be_visible()


def test_a_page_that_was_left_open_overnight_asks_before_it_stores(new_device, site):
    device = holding(new_device(has_touch=True), site, ADA_AND_BO).context
    page = open_page(device, f"{site}01-suits/")
    before = kept(pick(page, "Ada"))
    page.clock.set_fixed_time("2099-01-01")
    settled(page).locator(f'[data-tap="{WAY[0]}"]').first.tap()
    page.keyboard.press("Escape")
    expect(page.locator("#site-who")).to_be_visible()
    assert kept(page) == before
    tap(pick(page, "Bo"), WAY[0])
    added = kept(page).keys() - before.keys() - {"device/id"}
    assert all(name.startswith("child/b/") for name in added)


def test_who_played_without_a_picture_keeps_her_stars_when_she_takes_one(new_device, site):
    page = holding(new_device(), site, DEVICE)
    page.goto(site)
    ask_who(page)
    fill_in(page, "panda", "Ada", "mine")
    assert json.loads(kept(page)["who"]) == {"picture": "panda", "name": "Ada"}
    assert kept(page).keys() == DEVICE.keys() | {"who"}


def test_two_practise_together_and_take_a_licence_alone(new_device, site):
    drill = practice("hearts", seed=7)
    entries = ADA_AND_BO | {"child/c/who": who("pig"), "activity/practice": drill.stored()}
    page = open_page(holding(new_device(), site, entries).context, f"{site}practice/")
    page.get_by_role("button", name=say("site.who.two")).click()
    page.locator(".site-children").get_by_role("button", name="Bo").click()
    expect(pick(page, "Ada").locator(".site-who img")).to_have_count(2)
    for each in solve_task(drill):
        tap(page, each)
    assert {name for name in kept(page) if "practised" in name} == {
        "new/1/practised",
        "child/b/new/1/practised",
    }
    page.goto(f"{site}licence/hearts/")
    expect(page.locator(".site-children button")).to_have_text(["Ada", "Bo"])
    expect(pick(page, "Bo").locator(".site-who")).to_have_accessible_name(
        say("site.script.playing", name="Bo")
    )


def test_a_guests_play_is_no_childs(new_device, site):
    page = open_page(holding(new_device(), site, ADA_AND_BO).context, f"{site}01-suits/")
    before = kept(page)
    with page.expect_navigation():
        page.get_by_role("button", name=say("site.script.guest")).click()
    tap(page, WAY[0])
    added = kept(page).keys() - before.keys() - {"device/id"}
    assert added and all(name.startswith("device/guest/") for name in added)


def test_the_score_pad_is_the_devices_and_every_stored_one_opens(new_device, site):
    page = holding(new_device(), site, TWO_CHILDREN | {PAD: DEVICE[PAD]})
    page.goto(f"{site}adults/progress/")
    page.locator(".site-report", has_text="Åse").locator("[data-does=remove]").click()
    expect(page.locator("#site-question img")).to_have_attribute("src", f"{site}art/robot.svg")
    page.get_by_role("button", name=say("class.ask.remove.yes")).click()
    page = open_page(holding(page.context, site, ADA_AND_BO).context, f"{site}score-pad/")
    expect(settled(page)).to_contain_text("Zoë")
    with page.expect_navigation():
        page.get_by_role("button", name=say("site.script.pad_of", names="Mormor")).click()
    expect(settled(page)).to_contain_text("Mormor")
    expect(page.locator(".site-other-pads")).to_contain_text("Zoë")


WAYS_ON = [
    ({"licence/go-fish": "2026-05-17"}, "go-fish"),
    ({"licence/hearts": "2026-05-17", "licence/go-fish": "2026-05-17"}, "hearts"),
    ({"licence/go-fish": "2026-05-17", "stars/01-suits": "3"}, "08-higher-card"),
    ({"stars/08-higher-card": "1", "last-lesson": "link/gone"}, "09-follow-suit"),
]


def test_the_way_on_fits_a_licence_and_stars_from_another_device(page, site):
    for entries, onward in WAYS_ON:
        with holding(page.context, site, entries) as front:
            front.goto(site)
            expect(front.locator(".site-welcome > a")).to_have_attribute("href", f"{onward}/")
            front.evaluate("localStorage.clear()")


def test_a_class_link_waits_for_the_answer_and_deals_only_to_that_child(new_device, site):
    device = holding(new_device(), site, ADA_AND_BO).context
    page = pick(open_page(device, f"{site}hearts/?game=hearts&limit=100"), "Bo")
    expect(settled(page).locator("button[data-card]")).to_have_count(13)
    assert [name for name in kept(page) if re.match("(child/b/)?activity", name)] == [
        "child/b/activity/hearts"
    ]


def test_forty_children_have_a_picture_each(new_device, site):
    entries = {f"child/{n}/who": who(picture) for n, picture in enumerate(PICTURES[:39])}
    page = holding(new_device(**PHONE), site, entries)
    page.goto(site)
    faults = audit(page, "#site-who")
    page.get_by_role("button", name=say("site.who.new")).click()
    expect(page.locator("[name=picture]")).to_have_count(1)
    assert faults + audit(page, "#site-profile") == []
    with page.expect_navigation():
        page.get_by_role("button", name=say("site.who.done")).click()
    page.locator(".site-who").click()
    expect(page.get_by_text(say("site.who.full"))).to_be_visible()
    drawings = "all => Promise.all(all.map(async it => (await fetch(it.src)).text()))"
    found = set(page.locator(".site-children img").evaluate_all(drawings))
    assert len(found) == 40 and all("<svg" in each for each in found)


def test_adults_see_what_is_hard_and_reset_or_remove_after_asking(new_device, site):
    bos = {"stars/10-tricks": "2", "licence/hearts": "2026-05-17T12:00:00Z", "code/x": "1"}
    entries = ADA_AND_BO | {f"child/b/{name}": text for name, text in bos.items()}
    page = holding(new_device(**PHONE), site, entries | {"stars/10-tricks": "3"})
    lesson = pick(open_page(page.context, f"{site}01-suits/"), "Bo")
    for each in [wrong_tap(exercise("01-suits"))] * 2:
        tap(lesson, each)
    page.goto(f"{site}adults/progress/")
    ada, bo = (page.locator(".site-report", has_text=name) for name in ("Ada", "Bo"))
    expect(bo).to_contain_text("De fire fargene (2 feil)")
    expect(bo).to_contain_text("Hjerter: bestått 17. mai 2026")
    expect(ada).to_contain_text(say("site.progress.nothing_hard"))
    assert audit(page) == []

    def answer(button, key: str) -> set[str]:
        """The entries that go."""
        before = kept(page)
        button.click()
        page.get_by_role("button", name=say(key)).click()
        return {name for name in before.keys() - kept(page).keys() if "new/" not in name}

    tricks, remove = bo.locator("[value='10-tricks']"), bo.locator("[data-does=remove]")
    assert answer(tricks, "site.progress.no") == answer(remove, "site.progress.no") == set()
    assert answer(tricks, "class.ask.reset.yes") == {"child/b/stars/10-tricks"}
    with lesson.expect_navigation():  # his open tab must not bring him back
        assert all(name.startswith("child/b/") for name in answer(remove, "class.ask.remove.yes"))
    left = {name for name in kept(lesson) if not name.startswith("device/")}
    assert left == {"who", "ids", "stars/10-tricks", "settings/speed"}


def test_practice_and_a_licence_are_reached_from_the_course_and_count(new_device, site):
    drill, test = practice("hearts", seed=7), licence("hearts", seed=1)
    while test.number < test.total - 1:
        solve_task(test)
        test.tap("next")
    entries = {"activity/practice": drill.stored(), "activity/licence/hearts": test.stored()}
    page = holding(new_device(), site, entries)
    topic, extras = drill.lesson, page.locator("[data-stage=hearts] .site-extras")
    for label, each_tap in [
        ("practise", [wrong_tap(drill), *solve_task(drill)]),
        ("take_licence", [*solve_task(test), "next"]),
    ]:
        page.goto(site)
        extras.get_by_role("link", name=say(f"site.{label}")).click()
        for each in each_tap:
            tap(page, each)
    assert (kept(page)[f"new/1/wrong/{topic}"], kept(page)["new/1/practised"]) == ("1", "1")
    assert {f"new/1/right/{topic}", "new/1/right/11-points"} <= kept(page).keys()
    page.get_by_role("link", name=say("practice.diploma")).click()
    expect(page.locator(".diploma li:visible")).to_contain_text(["Hjerter"])
    page.goto(site)
    expect(extras.get_by_role("img", name=say("site.passed"))).to_be_visible()


def test_a_licence_fills_in_the_diploma_which_stays_one_sheet_and_can_be_blank(new_device, site):
    entries = {"who": who("cat", "W" * 20), "licence/hearts": "2026-05-17T12:00:00Z"}
    page = holding(new_device(), site, entries)
    page.goto(f"{site}sv/print/diploma/")
    sheet = page.locator(".diploma")
    expect(sheet.locator("li:visible")).to_have_text(["spela Hjärter 17 maj 2026"])
    expect(sheet).to_contain_text("W" * 20)
    expect(sheet.get_by_alt_text("Katt")).to_be_visible()
    assert page.pdf(prefer_css_page_size=True).count(b"/MediaBox") == 1
    page.get_by_label(say("site.blank_diploma", "sv")).check()
    expect(sheet.locator("li:visible")).to_have_count(4)
    expect(sheet).not_to_contain_text(re.compile("W|2026"))


def test_a_tab_stops_when_its_only_child_is_removed(new_device, site):
    page = holding(new_device(), site, {"who": who("cat", "Ada")})
    lesson = open_page(page.context, f"{site}01-suits/")
    with lesson.expect_navigation():
        page.evaluate("localStorage.clear()")
    expect(lesson.locator(".site-who")).to_be_hidden()
