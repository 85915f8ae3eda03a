"""Practice and a licence on the site's live Python, beside the same activity here."""

from cardgames import licence, practice
from cardgames.language import say
from tests.cardgames.tasks.solving import solve_task, way_through
from tests.cardgames_site.web.driving import PYTHON_MS, settled, tap
from tests.cardgames_site.web.playing import STORAGE, scene, sentence
from tests.cardgames_site.web.storing import holding
from tests.cardgames_site.web.test_routine import about_to_fail


def in_step(page, activity, name):
    settled(page)
    activity.load(page.evaluate("key => localStorage[key]", f"{STORAGE}activity/{name}"))
    assert sentence(page) == activity.scene()["say"]
    return activity


def solve(page, activity):
    for each in [*solve_task(activity), "next"]:
        tap(page, each)
    activity.tap("next")


def test_a_lessons_last_screen_leads_to_practice_which_keeps_its_place(page, site):
    page.goto(f"{site}08-higher-card/")
    for each in way_through("08-higher-card"):
        root = tap(page, each)
    root.get_by_role("link", name="Øv mer").click()
    page.locator(".cardgames[data-scene=task]:not(:has(.cg-is-pointer))").wait_for()
    twin = in_step(page, practice(), "practice")
    assert twin.chosen == "08-higher-card"
    solve(page, twin)
    for each in solve_task(twin):
        tap(page, each)
    page.reload()
    assert in_step(page, practice(), "practice").scene() == twin.scene()
    assert (twin.number, twin.scene()["mood"]) == (1, "good")


def test_the_front_page_leads_to_the_best_card_which_alone_fetches_the_weights(page, site):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{site}practice/?topic=hearts")
    page.locator(".cardgames[data-scene=task]").wait_for(timeout=PYTHON_MS)
    assert not [url for url in fetched if "weights" in url]
    page.goto(site)
    page.get_by_role("link", name=say("practice.topic.best-card")).click()
    page.locator(".cardgames[data-scene=task]").wait_for(timeout=PYTHON_MS)
    solve(page, twin := in_step(page, practice(), "practice"))
    assert (twin.chosen, sentence(page)) == ("best-card", twin.scene()["say"])
    assert [url for url in fetched if "weights" in url]


def test_back_from_practice_after_a_failed_licence_gives_a_new_test(new_device, site):
    stored, way = about_to_fail()
    page = holding(new_device(), site, {"activity/licence/hearts": stored})
    page.goto(f"{site}licence/hearts/")
    for each in way:
        root = tap(page, each)
    root.get_by_role("link").first.click()
    page.wait_for_url("**/practice/**")
    page.go_back()
    assert scene(page) == "task"


def test_a_passed_licence_fills_in_the_diploma(page, site):
    page.goto(f"{site}sv/licence/hearts/")
    twin = in_step(page, licence("hearts", language="sv"), "licence/hearts")
    while not twin.is_finished:
        solve(page, twin)
    settled(page).get_by_role("link", name="Hämta diplomet").click()
    assert "spela Hjärter" in page.locator(".sheet").inner_text()
    assert "Finns i sjön" not in page.locator(".sheet").inner_text()
