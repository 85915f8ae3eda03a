"""Today's link and a lesson's link, from the teacher's browser to the child's."""

import json
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from cardgames import GoFish, GoFishRules, lesson, load_game, save_game, save_lesson
from cardgames.rules.saving import GAMES
from cardgames.tables.seating import Seating
from cardgames.tasks import Ladder
from cardgames_site.language import say
from cardgames_site.worker.class_links import read_link
from tests.cardgames.tasks.solving import way_through
from tests.cardgames_site.web.coding import cell, run, write
from tests.cardgames_site.web.driving import PYTHON_MS, Line, served, settled, tap
from tests.cardgames_site.web.playing import PHONE, advanced, open_page
from tests.cardgames_site.web.storing import holding, kept, pick

STEPS = ".site-route .site-tile"
WORDS = "<img src=x onerror=alert(1)> Lavest først!"
CODE = f"""from cardgames.tasks import *
tasks = [Ladder("7D 2S", ask="{WORDS}"), Count("QS"), Count("2H 3C")]
lesson(*tasks, title="<b>2B</b>, i dag")
"""
WAY = ["card:2S", "card:7D", "next", "number:13", "next", "number:1", "next"]


def finish(page, way):
    for each in way:
        tap(page, each)


def go_on(page):
    with page.expect_navigation():
        settled(page).get_by_role("link").last.click()


def pages_of(page, site):
    paths = page.locator(STEPS).evaluate_all("all => all.map(each => each.href)")
    return [re.sub(r".step=\d+", "", path.removeprefix(site)) for path in paths]


def test_a_new_teacher_puts_her_lesson_after_ours_and_a_phone_plays_it_offline(
    new_device, site_folder, problems
):
    with served(site_folder, line := Line()) as site:
        phone = open_page(new_device(service_workers="allow", **PHONE), site)
        teacher = open_page(new_device(), f"{site}adults/today/")
        teacher.check("[value='02-same-rank']")
        teacher.get_by_role("link", name=say("links.maker.write")).click()
        write(cell(teacher), CODE)
        expect(cell(teacher).locator(".site-share")).to_be_hidden()
        run(cell(teacher))
        cell(teacher).get_by_role("button", name=say("links.share.share")).click()
        own_link = teacher.locator(".cg-large-code input").input_value()
        teacher.keyboard.press("Escape")
        cell(teacher).get_by_role("link", name=say("links.share.add")).click()
        teacher.get_by_role("button", name=say("links.maker.show")).click()
        expect(teacher.get_by_role("note")).to_contain_text("--host 0.0.0.0")
        assert teacher.locator(".cg-large-code > div").bounding_box()["width"] > 800
        link = teacher.locator(".cg-large-code input").input_value()

        is_kept = expect(phone.locator(".site-offline"))
        is_kept.to_contain_text(say("site.script.offline"), timeout=PYTHON_MS)
        line.is_cut = True
        phone.goto(link)
        expect(phone.locator(STEPS).last).to_contain_text("<b>2B</b>, i dag")
        phone.locator(".site-route .site-go-on").click()
        finish(phone, way_through("02-same-rank"))
        go_on(phone)
        expect(settled(phone).get_by_role("status")).to_have_text(WORDS)
        expect(phone.get_by_text(say("links.lesson.senders_words"))).to_be_in_viewport()
        finish(phone, WAY[:3])
        phone.reload()
        finish(phone, WAY[3:])
        go_on(phone)
        expect(phone.get_by_text(say("links.today.all_done"))).to_be_visible()
        expect(phone.locator(f"{STEPS} [data-stars='3']")).to_have_count(2)

        phone.goto(site)
        tile = phone.locator(".site-linked .site-tile")
        expect(tile.locator("[data-stars='3']")).to_be_visible()
        assert tile.evaluate("it => it.href") == own_link
        tile.click()
        expect(settled(phone).get_by_role("status")).to_have_text(WORDS)
        phone.go_back()
        phone.locator(".site-linked button").click()
        phone.get_by_role("button", name=say("links.everywhere.remove_yes")).click()
        phone.reload()
        expect(tile).to_have_count(0)
    problems[:] = [each for each in problems if "net::" not in each]  # the line is cut


def test_the_route_holds_through_a_reload_a_language_and_a_child_but_not_from_the_menu(
    new_device, site
):
    device, fetched = new_device(), []
    device.on("request", lambda request: fetched.append(request.url))
    children = {
        "who": {"picture": "cat", "name": "Ada"},
        "child/b/who": {"picture": "dog", "name": "Bo"},
    }
    page = holding(device, site, {name: json.dumps(who) for name, who in children.items()})
    page.goto(f"{site}today/#02-same-rank,10-tricks")
    page.locator(STEPS).first.click()
    finish(page, way_through("02-same-rank"))
    page.reload()
    expect(settled(page)).to_have_attribute("data-scene", "finished")
    page.locator(".site-language").click()
    page.wait_for_url("**/sv/02-same-rank/")
    page.locator(".site-header > .site-who").click()
    finish(pick(page, "Bo"), way_through("02-same-rank"))
    go_on(page)
    settled(page)
    assert page.url == f"{site}sv/10-tricks/"
    assert json.loads(kept(page)["child/b/links/routes"])[0]["done"] == [0]
    assert not [url for url in fetched if "pyodide" in url]

    page.goto(f"{site}02-same-rank/")
    expect(page.locator("[rel=next]")).to_have_attribute("href", "../03-picture-cards/")


def test_the_page_says_what_is_wrong_with_a_route(page, site):
    page.goto(f"{site}today/")
    for text, key, count in [
        ("//elsewhere.example,hearts", "unknown", 1),
        ("hearts," * 21, "too_long", 0),
        ("0000000:hearts", "damaged", 0),
        (",", "empty", 0),
    ]:
        page.evaluate("text => { location.hash = text }", text)
        sentence = say(f"links.today.{key}", steps="//elsewhere.example", most=20)
        expect(page.locator(".site-steps > p")).to_contain_text(sentence)
        expect(page.locator(STEPS)).to_have_count(count)


def test_a_game_with_house_rules_and_a_deal_asks_before_it_replaces_hers(new_device, site):
    hers = advanced(GoFish(seed=1), lambda game: len(game.moves) > 2 and game.turn == 0)
    page = holding(new_device(), site, {"activity/go-fish": save_game(hers)})
    text = save_lesson(lesson(Ladder("2S 3S"), title="Stigen"))
    page.goto(f"{site}adults/today/#01-suits")
    page.check("[value='go-fish']")
    page.check("[data-game='go-fish'] [name=deal]")
    page.locator("[data-game='go-fish'] summary").click()
    page.check("[name=pairs]")
    field = page.get_by_label(say("links.maker.paste"))
    for pasted, note in (
        (text[:-3], say("sharing.refused.damaged")),
        (f"Se {site}lesson/#{text}.", ""),
    ):
        field.fill(pasted)
        field.press("Enter")
        expect(page.locator(".site-own-link .site-note")).to_have_text(note, timeout=PYTHON_MS)
    page.locator("[data-does=later]").first.click()
    page.reload()
    expect(page.locator("[name=pairs]")).to_be_checked()
    page.locator("[data-route-link]").click()
    expect(page.locator(STEPS)).to_have_count(3)
    game, *others = pages_of(page, site)
    assert others == ["01-suits/", f"lesson/#{text}"]

    page.locator(STEPS).first.click()
    expect(settled(page)).to_have_attribute("data-scene", "link")
    assert load_game(kept(page)["activity/go-fish"]).moves == hers.moves
    tap(page, "start")
    dealt = load_game(kept(page)["activity/go-fish"])
    assert dealt.rules == GoFishRules(pairs=True)
    assert f"deal={dealt.seed}&" in game
    page.locator(".site-route-bar [rel=next]").click()
    page.wait_for_url("**/01-suits/")

    page.goto(f"{site}sv/lesson/#{text[:-3]}")
    damaged = say("sharing.refused.damaged", "sv")
    expect(page.locator(".site-refusal p")).to_have_text(damaged, timeout=PYTHON_MS)
    assert "links/lessons" not in kept(page)


def test_every_route_in_the_guide_is_whole(page, site, site_folder):
    html = "".join(file.read_text("utf-8") for file in site_folder.rglob("index.html"))
    routes = set(map(unescape, re.findall(r'(?:data-route="|-qr="today/#)([^"]+)', html)))
    assert routes
    for text in routes:
        page.goto("about:blank")
        page.goto(f"{site}today/#{text}")
        expect(page.locator(STEPS)).to_have_count(text.count(",") + 1)
        for name, query in re.findall(r"(go-fish|hearts)\?([^,]+)", text):
            assert read_link(query, GAMES[name](), Seating())


def test_a_link_that_is_too_long_for_classroom_says_so(page, site):
    page.goto(f"{site}adults/today/#lesson:{'x' * 2024}")
    page.get_by_role("button", name=say("links.maker.show")).click()
    expect(page.locator(".cg-large-code form p")).to_have_text(say("sharing.code.long"))


@pytest.mark.parametrize(
    ("address", "note"),
    [
        ("https://school.example/", None),
        ("https://localhost.school.example/", None),
        ("http://localhost:8000/", "local"),
        ("http://[::1]:8000/sv/", "local"),
        ("https://school.example/#" + "x" * 3000, "too_long"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_code_that_no_tablet_can_open_says_so(address, note, page, site):
    page.goto(f"{site}credits/")
    draw = "it => document.body.insertAdjacentHTML('beforeend', `<cardgames-qr address='${it}'>`)"
    page.evaluate(draw, address)
    code = page.locator("cardgames-qr")
    expect(code.locator("div")).to_be_attached()
    expect(code.locator("svg")).to_have_count(0 if note == "too_long" else 1)
    expect(code.locator("p")).to_contain_text([say(f"sharing.code.{note}")] if note else [])
