"""A week in class and at home: the board's code out, hand-ins back, and licences in turn."""

import json
from random import Random

import pytest
from playwright.sync_api import Locator, Page, expect

from cardgames import licence
from cardgames_site.language import say
from tests.cardgames.tasks.solving import solve_task, way_through
from tests.cardgames_site.web.carrying import CLASS_PAGE, PLAY, accept, does, outcome, type_class
from tests.cardgames_site.web.driving import settled, tap
from tests.cardgames_site.web.filming import HD, camera_browser, film
from tests.cardgames_site.web.playing import open_page, scene
from tests.cardgames_site.web.storing import NAMES, STORAGE, holding, kept, pick, who, whole_class
from tests.cardgames_site.web.test_every_child import audit
from tests.cardgames_site.web.test_keeping_the_place import wrong_tap

ADA_AND_BO = {"who": who("cat", "Ada"), "child/b/who": who("dog", "Bo")}
A_ROUTE_DONE = json.dumps([{"text": "01-suits", "steps": [], "done": [0]}])


def solve(page: Page, lesson: str) -> None:
    page.wait_for_url(f"**/{lesson}/")
    settled(page)
    page.evaluate(PLAY, way_through(lesson))


def way_on(page: Page) -> Locator:
    return settled(page).get_by_role("link").last


def child(page: Page, name: str) -> Locator:
    return page.locator(".site-children").get_by_role("button", name=name, exact=True)


def as_pair(page: Page, *names: str) -> None:
    page.get_by_role("button", name=say("site.who.two")).click()
    child(page, names[0]).click()
    pick(page, names[1])


def ticks(teacher: Page, name: str) -> list[str]:
    row = teacher.locator(
        ".site-handed-in details[open] li", has=teacher.get_by_text(name, exact=True)
    )
    return row.locator("i").all_inner_texts()


def test_a_week_with_twelve_tablets_takes_60_taps_and_24_scans(browser, site, tmp_path):
    """Follows "Every week" in the month's plan. Only the taps within the route go uncounted."""
    taps, scans, camera = [], [], tmp_path / "camera.mjpeg"
    pairs = [NAMES[first : first + 2] for first in range(0, 24, 2)]

    def press(target: Locator) -> None:
        taps.append(target)
        target.click()

    with camera_browser(browser, camera) as new_page:
        teacher = new_page(site + CLASS_PAGE)
        type_class(teacher, "\n".join([*NAMES[:24], "Syk"]))
        teacher.goto(f"{site}adults/month/")
        press(teacher.locator(".handout").get_by_role("link", name="I klassen i dag"))
        press(teacher.get_by_role("link", name="Uke 1", exact=True))
        expect(teacher.locator(".site-chosen li")).to_have_count(5)
        lessons = teacher.url.partition("#")[2].split(",")
        press(teacher.get_by_role("button", name="Vis tavlekoden"))
        film(camera, [teacher.locator(".cg-large-code")])
        press(teacher.locator(".cg-large-code").get_by_role("button", name="Lukk"))

        hand_ins = []
        for pair in pairs:
            tablet, before = new_page(site), len(taps)
            visited = []
            tablet.on("request", lambda request, visited=visited: visited.append(request.url))
            press(tablet.get_by_role("link", name="Skann en kode"))
            for name in pair:
                press(child(tablet, name))
            scans.append("board")
            tablet.wait_for_url(f"**/{lessons[0]}/")
            assert len(taps) - before <= 4 and "adults/" not in str(visited)
            if pair is pairs[0]:
                for lesson in lessons[:-1]:
                    solve(tablet, lesson)
                    way_on(tablet).click()
                solve(tablet, lessons[-1])
                press(way_on(tablet))
            else:  # they skip the lessons, to save the test's time
                tablet.goto(f"{site}{lessons[-1]}/?step={len(lessons)}")
                press(tablet.get_by_role("link", name="Ferdig"))
            tablet.locator(".site-hand-in cardgames-qr svg").wait_for()
            hand_ins.append(tablet.screenshot(type="jpeg", quality=70))
            tablet.context.close()

        film(camera, hand_ins)
        press(teacher.get_by_role("button", name="Samle inn"))
        expect(teacher.locator(".site-missing span")).to_have_text(["Syk"], timeout=240_000)
        scans += hand_ins
        expect(teacher.locator("#site-scanner [role=status]")).to_contain_text(" og ")
        press(teacher.locator("#site-scanner").get_by_role("button", name="Lukk"))
        expect(teacher.locator(".site-handed-in summary")).to_contain_text("24 av 25")
        assert [ticks(teacher, name) for name in NAMES[:3]] == [[*"✓✓✓✓✓"]] * 2 + [[*"12345"]]
    assert (len(taps), len(scans)) == (54, 24)


def test_the_boards_code_for_thirty_is_short_whole_and_for_one_class(new_device, site):
    teacher = holding(new_device(viewport=HD), site, whole_class(Random(1), 30))
    teacher.goto(f"{site}adults/today/")
    teacher.get_by_role("link", name="Uke 4").click()
    expect(teacher.locator(".site-chosen li")).to_have_count(4)
    does(teacher, "show-board-code").click()
    link = teacher.locator("a[data-code]").get_attribute("href")
    assert len(link) <= 700
    tablet = open_page(new_device(), link[:-1])
    expect(tablet.locator(".site-steps .site-note")).to_have_text(say("links.today.damaged"))
    assert kept(tablet).keys() == {"settings/speed"}

    # Children of another class are neither offered nor handed in.
    others = {"child/x/who": who("guitar", "Annen"), "child/x/links/routes": A_ROUTE_DONE}
    tablet = open_page(holding(tablet.context, site, others).context, link)
    expect(tablet.locator(".site-children button")).to_have_count(30)
    child(tablet, "Åse").click()
    tablet.get_by_role("button", name=say("site.who.alone")).click()
    tablet.wait_for_url("**/13-passing/")
    tablet.goto(f"{site}today/?hand-in")
    teacher.goto(tablet.locator("a[data-code]").get_attribute("href"))
    expect(outcome(teacher)).to_have_text(say("links.collecting.taken", names="Åse"))


def at_last_task() -> tuple[str, list[str]]:
    """A licence under way, and the taps that pass it."""
    test = licence("hearts", seed=1)
    while test.number < test.total - 1:
        solve_task(test)
        test.tap("next")
    return test.stored(), [*solve_task(test), "next"]


def about_to_fail() -> tuple[str, list[str]]:
    test = licence("hearts", seed=1)
    while True:
        stored, slip = test.stored(), wrong_tap(test)
        test.tap(slip)
        way = [slip, *solve_task(test), "next"]
        test.tap("next")
        if test.is_finished:
            return stored, way


def test_a_pair_is_called_to_a_licence_in_turn_and_a_failed_one_is_not_done(new_device, site):
    (adas, to_fail), (bos, to_pass) = about_to_fail(), at_last_task()
    under_way = {"activity/licence/hearts": adas, "child/b/activity/licence/hearts": bos}
    device = holding(new_device(), site, ADA_AND_BO | under_way).context
    page = open_page(device, route := f"{site}today/#14-the-moon,licence/hearts")
    as_pair(page, "Bo", "Ada")
    page.locator(".site-go-on").click()
    solve(page, "14-the-moon")
    for name, way in (("Ada", to_fail), ("Bo", to_pass)):
        expect(way_on(page)).to_have_text(say("links.everywhere.turn", name=name))
        way_on(page).click()
        expect(page.locator("h1")).to_contain_text(f"{name}: ")
        for each in way:
            tap(page, each)
        expect(page.locator("[data-tap=again]")).to_have_count(0)
    assert {"licence/hearts", "child/b/licence/hearts"} & kept(page).keys() == {
        "child/b/licence/hearts"
    }

    way_on(page).click()
    page.wait_for_url("**/practice/**")
    retake = page.locator(".site-route-bar [rel=next]")
    expect(retake).to_have_text(say("links.everywhere.turn", name="Ada"))
    page.goto(route)
    expect(page.locator(".site-done")).to_have_count(1)
    page.locator(".site-go-on").click()
    expect(page.locator(".site-children button")).to_have_text(["Ada", "Bo"])
    assert scene(pick(page, "Ada")) == "task"


def test_a_route_that_one_of_a_pair_has_done_begins_for_both(new_device, site):
    device = holding(new_device(), site, ADA_AND_BO | {"links/routes": A_ROUTE_DONE}).context
    page = open_page(device, f"{site}today/#01-suits")
    as_pair(page, "Ada", "Bo")
    expect(page.locator(".site-go-on strong")).to_have_text(say("site.script.start"))
    expect(page.locator(".site-done")).to_have_count(0)


@pytest.fixture
def homework(new_device, site):
    """Does a lesson again at home, and returns the link to send."""

    def do(home: Page) -> str:
        home.goto(f"{site}today/#02-same-rank,guide/cards")
        home.locator(".site-go-on").click()
        solve(home, "02-same-rank")
        home.locator("[data-opens=site-menu]").click()
        home.get_by_role("link", name=say("site.hand_in")).click()
        home.get_by_role("link", name=say("links.today.send")).click()
        assert audit(home) == []
        return home.locator(".site-hand-in input").input_value()

    return do


def test_homework_with_no_new_star_shows_and_only_a_stranger_is_asked_about(
    new_device, site, homework
):
    teacher = holding(new_device(), site, ADA_AND_BO | {"child/b/stars/02-same-rank": "3"})
    teacher.goto(site + CLASS_PAGE)
    does(teacher.locator(".site-report", has_text="Bo"), "show-pass").click()
    home = open_page(new_device(), teacher.locator("a[data-pass]").get_attribute("href"))
    accept(home)
    teacher.goto(homework(home))
    expect(outcome(teacher)).to_have_text(say("links.collecting.taken", names="Bo"))
    assert (ticks(teacher, "Ada"), ticks(teacher, "Bo")) == (["1", "2"], ["✓", "2"])
    assert "class" not in teacher.url and audit(teacher) == []

    strangers = homework(open_page(new_device(), site))
    teacher.goto(strangers)
    expect(teacher.locator("[data-note=new]")).to_have_text("Kylling")

    new_teacher = open_page(new_device(), strangers)
    accept(new_teacher)
    new_teacher.goto(f"{site}01-suits/")
    guest = say("site.script.playing", name=say("site.script.guest"))
    expect(new_teacher.locator(".site-who")).to_have_accessible_name(guest)


def test_a_link_that_opens_beside_the_home_screen_app_says_so(new_device, site):
    page = new_device().new_page()
    page.goto(f"{site}today/#01-suits")
    expect(page.locator(".site-other-storage")).to_be_hidden()
    page.add_init_script("navigator.standalone = false")
    page.reload()
    expect(page.locator(".site-other-storage")).to_be_visible()


def test_a_classmate_who_played_without_a_route_is_handed_in_too(new_device, site):
    def classmate(prefix: str, number: int, name: str) -> dict[str, str]:
        return {f"{prefix}who": who("cat", name), f"{prefix}ids": f"[{number}]"}

    played = {"child/b/new/3/stars/01-suits": "1", "child/b/stars/01-suits": "3"}
    three = (
        classmate("", 7, "Ada") | classmate("child/b/", 8, "Bo") | classmate("child/c/", 9, "Cy")
    )
    tablet = holding(new_device(), site, three | played)
    board = [f"{STORAGE}board", json.dumps(["", "child/b/", "child/c/"])]
    tablet.evaluate("(entry) => sessionStorage.setItem(...entry)", board)
    tablet.goto(f"{site}today/?hand-in#01-suits")
    address = tablet.locator(".site-hand-in cardgames-qr[address]").get_attribute("address")
    teacher = open_page(new_device(), address)
    expect(teacher.locator("[data-note=new]")).to_have_text(["Ada", "Bo"])
