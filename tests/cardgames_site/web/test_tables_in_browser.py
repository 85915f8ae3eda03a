"""Whole games on the built site, and what can go wrong at a table."""

import json
import re

import pytest
from playwright.sync_api import expect

from cardgames import Card, GoFish, GoFishRules, Hearts, HeartsRules
from cardgames.language import Player
from cardgames.language.speech import spoken
from cardgames.rules.go_fish import Asked
from cardgames.rules.hearts import Played
from cardgames.tables.seating import Seating
from cardgames_site.language import say
from cardgames_site.worker.class_links import class_link
from tests.cardgames.tables.sitter import sensible_taps
from tests.cardgames.tables.test_ladder import against, seed_where
from tests.cardgames_site.web.driving import PYTHON_MS, settled, tap
from tests.cardgames_site.web.playing import (
    ENDLESS_THOUGHT,
    PHONE,
    STORAGE,
    advanced,
    answered,
    assert_alive_while_a_bot_thinks,
    move,
    next_tap,
    open_page,
    play_until,
    press,
    scene,
    sentence,
    sit_down,
    stored_game,
)

CELL = "play(Hearts(), ladder=True)"


def my_lead():
    """A deal in which seat 0 has just taken a trick."""
    game = Hearts(seed=7, deal_number=4)
    return advanced(game, lambda it: it.turn == 0 and it.view(0).tricks and not it.view(0).trick)


def faces(page):
    """The code of every card whose face is in the page."""
    arts = page.locator(".cardgames [data-art]").evaluate_all(
        "all => all.map(it => it.dataset.art)"
    )
    return {art[:2] for art in arts if art != "back"}


def codes(cards):
    return {card.code for card in cards}


def last_scores(page):
    cells = settled(page).locator("tbody tr").last.get_by_text(re.compile(r"^\d+$"))
    return tuple(map(int, cells.all_inner_texts()))


def assert_heard_in_order(page, phrases):
    heard = iter(page.evaluate("child.heard"))
    for words in phrases:
        assert any(all(word.lower() in said.lower() for word in words) for said in heard), words


def test_a_whole_game_of_go_fish_is_announced_and_the_next_starts_from_zero(new_device, site):
    page = sit_down(new_device(), site, GoFish(3, GoFishRules(pairs=True), seed=3))
    page.evaluate("child.listen()")
    play_until(page, "over")
    game = stored_game(page)
    assert game.is_over
    assert last_scores(page) == game.scores
    for seat in game.winners:
        assert Player(seat, 0).word("nb").lower() in sentence(page).lower()
    asks = [event for event in game.history if isinstance(event, Asked)]
    asked = [(Player(it.seat, 0).word("nb"), f"{it.ask.rank.word('nb', 'many')}?") for it in asks]
    assert_heard_in_order(page, asked)

    page.evaluate("child.holding = true")
    press(page.locator("[data-tap=again]"))
    page.wait_for_function("child.isHeld()")
    expect(page.locator(".cg-seat").get_by_text("0 poeng", exact=True)).to_have_count(3)
    expect(page.locator(".cardgames").locator("table, .cg-confetti")).to_have_count(0)
    assert stored_game(page).moves == ()


def test_the_animal_that_fits_is_beaten_and_stays_on_the_front_page(new_device, site):
    page = open_page(new_device(**PHONE), f"{site}go-fish/")
    entries = {"stars/06-four-of-a-kind": "3", "who": '{"picture": "cat", "name": "Emma"}'}
    store = "(entries) => Object.assign(localStorage, entries)"
    page.evaluate(store, {STORAGE + name: text for name, text in entries.items()})
    page.reload()
    expect(page.locator("[data-key=otter-face]")).to_be_visible(timeout=PYTHON_MS)
    expect(tap(page, "start").locator(".cg-seat img[src$='cat.svg']")).to_be_visible()

    table = against("duck", seed_where("duck", is_won=True))
    while not table.playing.winners:
        before, last_tap = table.stored(), sensible_taps(table)
        for each in last_tap:
            table.tap(each)
    page.evaluate(store, {f"{STORAGE}activity/go-fish": before})
    page.reload()
    play_until(page, "over")
    page.goto(site)
    shown = page.locator("[data-animal]:visible")
    expect(shown).to_have_accessible_name("Anda, slått")
    expect(shown).to_have_attribute("data-beaten", "2")


def test_a_whole_deal_of_hearts_is_announced_and_each_card_has_its_name(new_device, site):
    page = sit_down(new_device(**PHONE), site, Hearts(seed=7), "sv")
    for card in stored_game(page).hands[0]:
        expect(page.locator(f"button[data-card='{card}']")).to_have_accessible_name(card.name("sv"))
    page.evaluate("child.listen()")

    def touch(target):
        page.wait_for_function("child.isReady()")
        answered(page, lambda: target.tap(position={"x": 20, "y": 20}))

    play_until(page, "scores", touch)
    game = stored_game(page)
    assert (last_scores(page),) == game.deal_scores
    played = [event for event in game.history if isinstance(event, Played)]
    assert len(played) == 52
    assert_heard_in_order(page, [(Player(e.seat, 0).word("sv"), e.card.name("sv")) for e in played])
    move(next_tap(page))
    assert "vänster" in sentence(page)
    assert faces(page) == codes(game.hands[0])


def test_an_illegal_card_explains_itself_and_undo_takes_a_move_back(new_device, site):
    game = advanced(Hearts(seed=7, deal_number=4), lambda it: it.turn == 0)
    page = sit_down(new_device(), site, game)
    barred = page.locator("button.cg-is-dim").last
    expect(barred).to_have_accessible_name(re.compile("ikke lov"))
    move(barred)
    assert "kløver" in sentence(page).lower()
    assert stored_game(page).moves == game.moves
    move(next_tap(page))
    assert len(stored_game(page).hands[0]) == 12
    move(page.locator("[data-tap=undo]"))
    assert stored_game(page).moves == game.moves


def test_a_double_tap_and_taps_while_others_play_make_one_move(new_device, site):
    game = my_lead()
    page = sit_down(new_device(), site, game)
    first, other = (page.locator(f"[data-key='{card}']") for card in game.legal_moves[:2])
    page.evaluate("child.holding = true")
    first.dblclick()
    while page.locator(".cardgames[data-busy]").count():
        page.wait_for_function("child.isHeld() || !document.querySelector('[data-busy]')")
        if page.evaluate("child.isHeld()"):
            press(other)
            page.evaluate("child.goOn()")
    assert set(game.hands[0]) - set(stored_game(page).hands[0]) == {game.legal_moves[0]}


def test_a_double_tap_on_a_card_to_pass_leaves_it_chosen(new_device, site):
    page = sit_down(new_device(), site, Hearts(seed=7))
    card = page.locator("button[data-card]").first
    answered(page, lambda: card.dblclick(position={"x": 20, "y": 30}))
    expect(page.locator("[aria-pressed=true]")).to_have_count(1)


def with_cell(device, site, source):
    """Makes the Hearts page run `source` in place of its own last line."""

    def edit(route):
        html = route.fetch().text()
        assert CELL in html
        route.fulfill(body=html.replace(CELL, json.dumps(source)[1:-1]), content_type="text/html")

    device.route(f"{site}hearts/", edit)
    return device


def test_a_thinking_bot_does_not_freeze_the_page(new_device, site):
    device = with_cell(new_device(fast=False), site, ENDLESS_THOUGHT)
    assert_alive_while_a_bot_thinks(open_page(device, f"{site}hearts/"))


def test_when_a_tap_raises_the_child_is_told_kindly_and_can_go_on(new_device, site, problems):
    broken = f"import cardgames.tables.hearts as table; table.hint = None\n{CELL}"
    device, game = with_cell(new_device(), site, broken), my_lead()
    page = sit_down(device, site, game)
    press(page.locator("[data-tap=hint]"))
    expect(page.locator(".cg-say")).to_have_text(say("view.crashed"), timeout=60_000)
    # This is what would fail any other test.
    assert "TypeError" in problems.pop()
    press(page.get_by_role("button", name=say("view.retry")))
    page.locator("[data-scene=hearts]").wait_for()
    move(next_tap(page))
    assert stored_game(page).moves[: len(game.moves) + 1] > game.moves


def with_voices(device, *voices):
    """Stands in for the device's speech. `said` gets each text and the voice that read it."""
    listed = [{"lang": lang, "name": name, "localService": name == "own"} for lang, name in voices]
    device.add_init_script(f"""
        window.said = [];
        window.SpeechSynthesisUtterance = class {{ constructor(text) {{ this.text = text }} }};
        Object.defineProperty(window, "speechSynthesis", {{ value: {{
            getVoices: () => {json.dumps(listed)},
            cancel() {{}},
            speak(it) {{ said.push([it.text, it.voice?.lang, it.voice?.name]); it.onend?.() }},
        }} }});""")
    return device


@pytest.mark.parametrize(("language", "tag"), [("nb", "nb-NO"), ("sv", "sv_SE")])
def test_text_is_read_by_the_devices_own_voice_with_letters_as_words(
    new_device, site, language, tag
):
    voices = [("en-US", "own"), (tag, "network"), ("nb-NO", "own"), ("sv_SE", "own")]
    address = f"{site}{'sv/' * (language == 'sv')}03-picture-cards/"
    page = open_page(with_voices(new_device(), *voices), address)
    paragraph = page.locator(".site-spoken", has_text=re.compile(r"\b(Kn|J)\b")).first
    press(paragraph.get_by_role("button"))
    press(settled(page).get_by_role("button", name=say("view.listen", language)))
    written = [paragraph.inner_text().strip(), sentence(page)]
    assert page.evaluate("said") == [[spoken(text, language), tag, "own"] for text in written]
    assert spoken(written[0], language) != written[0]


def test_the_setting_reads_each_sentence_as_it_comes(new_device, site):
    page = sit_down(with_voices(new_device(), ("no-NO", "own")), site, my_lead())
    press(page.get_by_role("button", name=say("view.settings")))
    page.get_by_label(say("view.speak")).check()
    press(page.locator(".cg-settings").get_by_role("button", name=say("view.close")))
    first = sentence(page)
    page.evaluate("child.listen()")
    move(next_tap(page))
    heard = page.evaluate("child.heard")
    assert len(heard) > 4
    assert [text for text, *_ in page.evaluate("said")] == [first, *heard]


def test_a_network_voice_is_never_used_and_the_child_is_told(new_device, site):
    device = with_voices(new_device(), ("nb-NO", "network"), ("sv-SE", "own"))
    page = open_page(device, f"{site}01-suits/")
    press(settled(page).get_by_role("button", name=say("view.listen")))
    expect(page.get_by_text(say("view.no_voice"))).to_be_visible()
    assert page.evaluate("said") == []


def test_playing_together_no_frame_shows_one_hand_to_the_other_player(new_device, site):
    page = open_page(new_device(), f"{site}hearts/")
    tap(page, "setup:own")
    page.get_by_text(say("table.setup.together")).click()
    page.get_by_label(say("table.setup.person", player=Player(2))).check()
    page.evaluate("child.holding = true")
    press(page.locator("[data-tap=start]"))
    page.locator("[data-scene=hearts]").wait_for()
    looking, lifted = None, []
    while len(stored_game(page).moves) < 12 + 8:
        page.wait_for_function("child.isHeld() || !document.querySelector('[data-busy]')")
        game = stored_game(page)
        behind_curtain = page.locator("[data-scene=curtain]").count()
        looking = None if behind_curtain else looking
        hidden = [card for seat in range(4) if seat != looking for card in game.hands[seat]]
        own_pass = game.view(looking).passed if looking is not None else ()
        assert not faces(page) & codes(hidden) - codes(own_pass)
        if page.evaluate("child.isHeld()"):
            page.evaluate("child.goOn()")
            continue
        if behind_curtain:
            looking = game.turn
            lifted.append(looking)
            assert Player(looking).word("nb") in sentence(page)
        else:
            assert codes(game.hands[looking]) <= faces(page)
        next_tap(page).dispatch_event("click")
    assert lifted[:2] == [0, 2]
    assert len(lifted) >= 5


def test_open_hands_and_full_screen_show_the_whole_game_on_a_projector(new_device, site):
    game = my_lead()
    page = sit_down(new_device(viewport={"width": 1280, "height": 720}), site, game)
    root = settled(page)
    assert not faces(page) & codes(game.hands[1])
    press(page.get_by_role("button", name=say("view.settings")))
    answered(page, page.get_by_label(say("table.setup.open_hands")).check)
    press(page.get_by_role("button", name=say("view.full_screen")))
    page.wait_for_function("document.fullscreenElement?.matches('.cardgames')")
    for card in (card for hand in game.hands for card in hand):
        expect(root.locator(f"[data-key='{card}']")).to_be_in_viewport(ratio=0.99)
    move(next_tap(page))
    page.keyboard.press("Escape")
    page.wait_for_function("!document.fullscreenElement && !document.querySelector('.cg-full')")


def test_a_shared_link_gives_another_device_the_same_rules_and_deal(new_device, site):
    game = GoFish(4, GoFishRules(pairs=True, lucky_draw=True), seed=2024)
    teacher = sit_down(new_device(permissions=["clipboard-read", "clipboard-write"]), site, game)
    press(teacher.get_by_role("button", name=say("view.settings")))
    tap(teacher, "share")
    press(teacher.get_by_role("button", name=say("table.copy")))
    expect(teacher.get_by_text(say("view.copied"))).to_be_visible()
    pupil = open_page(new_device(), teacher.evaluate("navigator.clipboard.readText()"))
    assert scene(pupil) == "go-fish"
    assert faces(pupil) >= codes(game.hands[0])
    theirs = stored_game(pupil)
    assert (theirs.rules, theirs.hands, theirs.sea) == (game.rules, game.hands, game.sea)


def test_a_class_link_on_a_used_device_asks_and_then_gives_the_teachers_seat(new_device, site):
    page, game = sit_down(new_device(), site, my_lead(), people=(1, 2)), Hearts(seed=5)
    page.goto(f"{site}{class_link(game, Seating())}.")
    assert scene(page) == "link"
    tap(page, "start")
    tap(page, f"card:{game.hands[0][0]}")
    page.reload()
    assert (scene(page), faces(page)) == ("hearts", codes(game.hands[0]))
    expect(page.locator("[aria-pressed=true]")).to_have_count(1)


def test_a_mangled_link_says_so_and_gives_an_ordinary_game(new_device, site):
    link = class_link(Hearts(HeartsRules(limit=100), seed=123456), Seating())
    page = open_page(new_device(), site + link.replace("123456", "12345"))
    assert sentence(page) == say("table.bad_link")
    move(next_tap(page))
    assert stored_game(page).rules == HeartsRules()
    assert len({Card(code) for code in faces(page)}) == 13
