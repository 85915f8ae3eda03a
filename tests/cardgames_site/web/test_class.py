"""A class on several devices: codes, passes, the backup file and the overview."""

import json
from random import Random

from playwright.sync_api import expect

from cardgames import exercise
from cardgames_site.language import say
from tests.cardgames.tasks.solving import LESSONS, way_through
from tests.cardgames_site.web.carrying import (
    CLASS_PAGE,
    PLAY,
    accept,
    class_code,
    confirm,
    does,
    expect_refusal,
    outcome,
    save_backup,
    take,
    type_class,
)
from tests.cardgames_site.web.driving import tap
from tests.cardgames_site.web.playing import open_page
from tests.cardgames_site.web.storing import (
    FILL_STORAGE,
    TWO_CHILDREN,
    expect_stars,
    holding,
    kept,
    pick,
    who,
    whole_class,
)
from tests.cardgames_site.web.test_every_child import audit
from tests.cardgames_site.web.test_keeping_the_place import wrong_tap

FIRST, SECOND = LESSONS[:2]


def finish(page, site, lesson, *names):
    page.goto(f"{site}{lesson}/")
    if len(names) == 2:
        page.get_by_role("button", name=say("site.who.two")).click()
        page.locator(".site-children").get_by_role("button", name=names[0]).click()
    pick(page, names[-1])
    if lesson == FIRST:
        tap(page, wrong_tap(exercise(lesson)))
    page.evaluate(PLAY, way_through(lesson))


def stars_by_name(page) -> dict[str, str]:
    """The overview's first two lessons."""
    rows = page.locator(".site-grid tbody tr").all()
    cells = [row.locator("th, td").all_inner_texts() for row in rows]
    return {name: "".join(stars or "-" for stars in rest[:2]) for name, *rest in cells}


def card(page, name):
    return page.locator(".site-report", has_text=name)


def test_the_teachers_corrections_spread_and_old_codes_do_not_undo_them(new_device, site):
    teacher = open_page(new_device(), site + CLASS_PAGE)
    type_class(teacher, "Ada\nBo\n<i>Cato\nDina")
    tablet = open_page(new_device(), class_code(teacher, site))
    accept(tablet)
    finish(tablet, site, FIRST, "Ada", "Bo")
    old_code = class_code(tablet, site)
    take(teacher, old_code)
    assert stars_by_name(teacher) == {"Ada": "3-", "Bo": "3-", "<i>Cato": "--", "Dina": "--"}
    expect(teacher.locator(".site-hardest a").first).to_have_attribute("href", f"../../{FIRST}/")

    card(teacher, "Bo").locator(f"[value='{FIRST}']").click()
    confirm(teacher)
    does(card(teacher, "Dina"), "remove").click()
    confirm(teacher)
    backup = save_backup(teacher)
    teacher.evaluate("localStorage.clear(), sessionStorage.clear()")
    teacher.goto(site)
    teacher.get_by_role("link", name=say("site.way_back")).click()
    expect(teacher.locator(".site-empty")).to_be_visible()
    does(teacher, "open-backup").set_input_files(backup)
    accept(teacher)

    teacher.goto(old_code)
    expect(teacher.locator("[data-note=stays_reset]")).to_contain_text("Bo")
    expect(teacher.locator("[data-note=stays_removed]")).to_contain_text("Dina")
    accept(teacher)
    take(tablet, class_code(teacher, site))
    for page in (teacher, tablet):
        assert stars_by_name(page) == {"Ada": "3-", "Bo": "--", "<i>Cato": "--"}


def test_a_table_without_a_heading_asks_for_its_column(page, site):
    page.goto(site + CLASS_PAGE)
    does(page, "type-class").click()
    page.locator("#site-names textarea").fill("Nordmann, Ola\nAli, Fatima")
    does(page, "add-names").click()
    page.locator("#site-columns").get_by_role("button", name="Ola").click()
    accept(page)
    expect(page.locator(".site-report h3")).to_have_text(["Fatima", "Ola"])


def test_stars_from_before_a_pass_are_offered_to_its_child(new_device, site):
    school = holding(new_device(), site, TWO_CHILDREN)
    school.goto(site + CLASS_PAGE)
    does(card(school, "Åse"), "show-pass").click()
    home = holding(new_device(), site, {f"stars/{SECOND}": "2", "played": "2027-01-04"})
    take(home, school.locator("a[data-pass]").get_attribute("href"))
    expect(home.locator("#site-question")).to_contain_text("Åse")
    confirm(home)
    expect(home.locator(".site-report h3")).to_have_text(["Åse <b>"])
    does(home, "play").click()
    expect_stars(home, SECOND, 2)


def test_a_pass_takes_one_child_home_and_is_in_no_request(new_device, site):
    school = holding(new_device(), site, TWO_CHILDREN)
    school.goto(f"{site}sv/{CLASS_PAGE}")
    does(school.locator(".site-report", has_text="Åse"), "show-pass").click()
    link = school.locator("a[data-pass]").get_attribute("href")
    home, sent = new_device().new_page(), []
    home.on("request", lambda it: sent.append([it.url.partition("#")[0], it.headers, it.post_data]))
    home.goto(link)
    expect(home.locator(".site-notes")).to_have_text("Åse <b>")
    assert (home.url, kept(home).keys()) == (f"{site}sv/{CLASS_PAGE}", {"settings/speed"})
    accept(home)
    does(home, "play").click()
    expect(home.locator(".site-welcome > a")).to_have_attribute("href", "../sv/hearts/")
    expect(home.locator("dialog[open]")).to_have_count(0)
    assert link.rpartition("#")[2][:20] not in str(sent)


def test_a_join_is_split_and_a_licence_taken_back_and_undone(new_device, site):
    page = holding(new_device(), site, TWO_CHILDREN)
    page.goto(site + CLASS_PAGE)
    chick = say("site.script.pictures.chick")
    does(card(page, chick), "join").click()
    page.locator(".site-doubles").get_by_role("button", name="Åse").click()
    confirm(page)
    expect(card(page, "Åse").locator(f"[value='{FIRST}']")).to_have_attribute("data-earned", "3")
    does(page, "split").click()
    confirm(page)
    assert stars_by_name(page) == {chick: "3-", "Åse <b>": "-…"}

    does(page, "withdraw").click()
    confirm(page)
    expect(card(page, "Åse")).not_to_contain_text("29. desember 2026")
    page.reload()
    does(page, "undo").click()
    expect(card(page, "Åse")).to_contain_text("29. desember 2026")


def test_mistakes_stop_looking_hard_after_many_right_answers_elsewhere(new_device, site):
    emma = {"who": who("cat", "Emma"), "ids": "[7]"}
    page = holding(new_device(), site, emma | {f"new/1/wrong/{FIRST}": "5"})
    page.goto(site + CLASS_PAGE)
    expect(card(page, "Emma")).to_contain_text(say("site.progress.mistakes", count=5))
    other = holding(new_device(), site, emma | {f"new/1/right/{FIRST}": "40"})
    take(page, class_code(other, site))
    expect(card(page, "Emma")).to_contain_text(say("site.progress.nothing_hard"))


def test_what_cannot_be_used_is_refused_and_changes_nothing(new_device, site, tmp_path):
    source = holding(new_device(), site, whole_class(Random(1), 3))
    code, backup = class_code(source, site), save_backup(source).read_bytes()
    page = holding(new_device(), site, TWO_CHILDREN)
    before = kept(page)
    for link, cause in [
        (code[:-9], "cut_short"),
        (code.replace("class2.", "class2.AAAA"), "damaged"),
        (code.replace("class2", "class3"), "newer"),
        (code + "A" * 100_000, "too_large"),
        (f"{site}{CLASS_PAGE}#04-ask-or-fish,go-fish", "foreign"),
    ]:
        page.goto(link)
        expect_refusal(page, cause)
        expect(page).to_have_url(site + CLASS_PAGE)
    for content, cause in [
        (backup[:200], "cut_short"),
        (b" " * 16_000_001, "too_large"),
        (json.dumps(TWO_CHILDREN).encode(), "foreign"),
    ]:
        (tmp_path / cause).write_bytes(content)
        does(page, "open-backup").set_input_files(tmp_path / cause)
        expect_refusal(page, cause)
    page.evaluate(FILL_STORAGE)
    page.evaluate("localStorage.others = localStorage.others.slice(400)")  # room for a part
    take(page, code)
    expect_refusal(page, "full")
    assert kept(page) == before
    saved = json.loads(save_backup(page).read_bytes())["entries"]
    assert saved["code/nb/workshop-cards"] == before["code/nb/workshop-cards"]
    expect(outcome(page)).to_contain_text(".json")


def test_thirty_children_fit_one_screen_and_one_sheet(new_device, site):
    laptop = new_device(viewport={"width": 1366, "height": 768})
    page = holding(laptop, site, whole_class(Random(1), 30))
    page.goto(site + CLASS_PAGE)
    expect(page.locator(".site-grid tbody tr")).to_have_count(30)
    for part in (".site-grids", ".site-hardest"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.pdf(prefer_css_page_size=True).count(b"/MediaBox") == 1
    page.get_by_role("button", name="Åse").click()
    expect(page.locator("#site-report h3")).to_have_text("Åse")
    assert audit(page, "#site-report") == []
