"""WCAG 2.2 AA, the keyboard, small screens, greyscale and reduced motion."""

import base64
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardgames import GoFish, GoFishRules, Hearts, HeartsRules, full_deck
from tests.cardgames_site.web.driving import settled
from tests.cardgames_site.web.playing import (
    KEY_TOWARDS,
    PHONE,
    advanced,
    answered,
    move,
    next_tap,
    open_page,
    play_until,
    sit_down,
    stored_game,
    tab_to,
)

AXE = (Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js").read_text("utf-8")
# The themes differ in colour alone, so the dark one needs only the rules about colour.
AUDIT = """async (scope) => {
    const wcag = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const themes = { default: wcag, slate: ["color-contrast", "link-in-text-block"] };
    const faults = child.smallCards().map((card) => `${card} is under 44 px`);
    if (child.sideways()) faults.push(`scrolls ${child.sideways()} px sideways`);
    scrollTo(0, 0);
    for (const [theme, runOnly] of Object.entries(themes)) {
        document.body.dataset.mdColorScheme = theme;
        for (const fade of document.getAnimations()) fade.cancel();
        const options = { runOnly, resultTypes: ["violations"], preload: false };
        for (const { id, nodes: [first] } of (await axe.run(scope, options)).violations)
            faults.push(`${theme} ${id}: ${first.target} ${first.failureSummary}`);
    }
    return faults;
}"""


def audit(page, scope="html"):
    if page.evaluate("!window.axe"):
        page.evaluate(AXE)
    return page.evaluate(AUDIT, scope)


# Each kind of element that the page has, with the kind that it stands in.
PARTS = """async () => {
    while (document.querySelector(".site-activity:not(:has([data-scene]))"))
        await new Promise((go) => setTimeout(go, 10));
    await document.fonts.ready;
    const kind = (it) => `${it.localName}.${it.getAttribute("class")}`;
    const parts = [...document.querySelectorAll("body *:not(svg *)")];
    const overflows = child.sideways() > 0 || child.smallCards().length > 0;
    return [overflows, [...new Set(parts.map((it) => `${kind(it.parentElement)} ${kind(it)}`))]];
}"""


def test_every_page_fits_a_phone_and_each_template_passes_axe_in_both_themes(
    new_device, site, site_folder
):
    paths = sorted(path.relative_to(site_folder).as_posix() for path in site_folder.rglob("*.html"))
    assert len(paths) > 80
    page, faults, seen = open_page(new_device(**PHONE), "about:blank"), [], set()
    for path in paths:
        page.goto(site + path.removesuffix("index.html"))
        overflows, parts = page.evaluate(PARTS)
        if overflows or not seen.issuperset(parts):
            seen.update(parts)
            faults += [f"{path}: {fault}" for fault in audit(page)]
    assert not faults, "\n".join(faults)


def moon_in_one_move():
    hands = [full_deck()[first : first + 13] for first in range(0, 52, 13)]
    game = Hearts(HeartsRules(limit=26), hands=hands, deal_number=4)
    return advanced(game, lambda it: len(it.moves) == 48)


SETTINGS = [
    "view:settings",
    "share",
    "back",
    "view:settings",
    "setup",
    "setup:own",
    "summary",
    "back",
]
LOOKING_BACK = ["look:0", "look:1", "back", "past", "back"]
REVIEW = ["next", "watch", "next", "next"]
# A position, its seating, the detours to take as each is offered, and scenes that must come.
TOURS = {
    "go fish": (
        GoFish(5, GoFishRules(pairs=True, lucky_draw=True), seed=1),
        {},
        ["undo", "hint", "sea", "call", *SETTINGS, "coach:0", "next", "next"],
        {"go-fish", "share", "setup", "over", "praise", "moment"},
    ),
    "go fish together": (
        GoFish(2, GoFishRules(pairs=True, small_deck=True, exact_card=True), seed=1),
        {"people": (0, 1), "language": "sv"},
        ["again"],
        {"curtain", "go-fish", "over"},
    ),
    "hearts": (
        Hearts(seed=7),
        {"language": "sv"},
        ["send", "hint", "button.cg-is-dim", *SETTINGS, *LOOKING_BACK, "coach:0", *REVIEW],
        {"hearts", "share", "setup", "scores", "look", "past", "praise", "moment", "example"},
    ),
    "the moon, open hands": (moon_in_one_move(), {"open_hands": True}, ["again"], {"over"}),
}
LOOKS = """() => [...new Set([...document.querySelectorAll(".cardgames, .cardgames *")].map((it) =>
    [it.dataset.scene, it.getAttribute("class"), it.dataset.mood, it.open].join()))]"""


def tour(page, detours):
    """Play on, and stop at each frame."""
    detours = list(detours)
    page.evaluate("child.holding = true")
    for _ in range(2000):
        page.wait_for_function("child.isHeld() || !document.querySelector('[data-busy]')")
        yield page.evaluate(LOOKS)
        if page.evaluate("child.isHeld() && (child.goOn(), true)"):
            continue
        if not detours:
            return
        way = detours[0] if detours[0].startswith(("summary", "button")) else None
        targets = page.locator(".cardgames").locator(way or f'[data-tap="{detours[0]}"]').all()
        if targets:
            del detours[0]
        for target in targets if way == "summary" else targets[:1] or [next_tap(page)]:
            target.dispatch_event("click")
    raise AssertionError(f"Never offered: {detours[0]}")


def test_each_kind_of_scene_and_part_at_the_tables_passes_axe_in_both_themes(new_device, site):
    seen, faults = set(), set()
    for name, (game, seating, detours, wanted) in TOURS.items():
        page, scenes = sit_down(new_device(**PHONE), site, game, **seating), set()
        for looks in tour(page, detours):
            scenes.add(scene := looks[0].partition(",")[0])
            if not seen.issuperset(looks):
                seen.update(looks)
                faults |= {f"{name}, {scene}: {fault}" for fault in audit(page, ".cardgames")}
        assert scenes >= wanted, name
        page.close()
    assert not faults, "\n".join(sorted(faults))


def test_each_of_seventeen_cards_takes_a_fingertip_on_a_phone(new_device, site):
    hand = full_deck()[:13] + full_deck()[13:17]
    page = sit_down(new_device(**PHONE), site, GoFish(hands=[hand, "AS", "KS"], seed=1))
    assert page.locator("button[data-card]").count() == 17
    for _chosen_or_not in range(2):
        assert page.evaluate("[child.smallCards(), child.sideways()]") == [[], 0]
        move(page.locator("[data-card='3C']"))


@pytest.mark.parametrize("screen", [(360, 640), (768, 950), (1024, 690)], ids=str)
def test_sentence_table_and_hand_are_on_screen_together(new_device, site, screen):
    device = new_device(viewport=dict(zip(("width", "height"), screen, strict=True)))
    crowded = GoFish(5, GoFishRules(pairs=True), seed=1)
    for game in crowded, Hearts(seed=7, scores=(12, 3, 30, 7)):
        with sit_down(device, site, game, "sv") as page:
            for _ in range(7):
                expect(settled(page)).to_be_in_viewport(ratio=0.99)
                move(next_tap(page))


FOCUS_FAULT = """() => {
    const focused = document.activeElement, box = focused.getBoundingClientRect();
    if (window.focusFell || !focused.closest(".cardgames") || !box.width) return "lost";
    const rings = [focused, focused.parentElement, ...focused.children];
    if (rings.every((it) => getComputedStyle(it).outlineStyle === "none")) return "no ring";
    if (box.bottom < 0 || box.top > innerHeight) return `${focused.className} is off screen`;
}"""
WATCH_FOCUS = """(root) => new MutationObserver(() => {
    window.focusFell ||= !root.contains(document.activeElement);
}).observe(root, { subtree: true, childList: true })"""


def by_keyboard(target, key="Enter"):
    tab_to(target)
    answered(target.page, lambda: target.page.keyboard.press(key))
    assert target.page.evaluate(FOCUS_FAULT) is None


def test_go_fish_is_set_up_and_finished_by_keyboard_and_focus_is_never_lost(new_device, site):
    page = open_page(new_device(**PHONE), f"{site}go-fish/")
    tab_to(settled(page).locator("[data-tap='setup:own']"))
    answered(page, lambda: page.keyboard.press("Enter"))
    for control in "summary", "[data-field=pairs]", "[data-field=small_deck]":
        tab_to(settled(page).locator(control).first)
        page.keyboard.press("Space")
    settled(page).evaluate(WATCH_FOCUS)
    play_until(page, "over", by_keyboard)
    game = stored_game(page)
    assert (game.is_over, game.rules) == (True, GoFishRules(pairs=True, small_deck=True))


def test_hearts_is_finished_by_keyboard_and_focus_is_never_lost(new_device, site):
    laptop = new_device(viewport={"width": 1280, "height": 640})
    page = sit_down(laptop, site, Hearts(HeartsRules(limit=1), seed=5))
    tab_to(page.locator("button[data-card]").first)
    settled(page).evaluate(WATCH_FOCUS)
    page.keyboard.press("ArrowRight")
    assert not page.locator("button[data-card]").nth(1).evaluate(KEY_TOWARDS)
    play_until(page, "over", lambda target: by_keyboard(target, "Space"))
    assert stored_game(page).is_over
    by_keyboard(page.locator("[data-tap='coach:0']"))
    play_until(page, "over", lambda _: by_keyboard(page.locator("[data-tap=next]")))


GREYS = """async (png) => {
    const picture = await createImageBitmap(await (await fetch(png)).blob());
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.filter = "grayscale(1)";
    canvas.drawImage(picture, 0, 0);
    const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
    return [...data.filter((_, n) => n % 4 === 0)];
}"""


def greys(target, width=40, height=60):
    """The grey level, 0 to 255, of each pixel in the top left corner."""
    target.scroll_into_view_if_needed()
    clip = target.bounding_box() | {"width": width, "height": height}
    png = base64.b64encode(target.page.screenshot(clip=clip)).decode()
    return target.page.evaluate(GREYS, f"data:image/png;base64,{png}")


def share_that_differs(one, other):
    return sum(abs(a - b) > 50 for a, b in zip(one, other, strict=True)) / len(one)


def test_in_greyscale_the_suits_differ_in_shape(new_device, site):
    page = sit_down(new_device(), site, GoFish(hands=["5C 5D 5H 6C 6D 6S 7H 7S 8C 8S 9D 9H", "AS"]))
    page.evaluate("document.querySelector('.cg-pointer')?.remove()")
    for pair in "5C 5D 5H", "6D 6S", "7H 7S", "8C 8S":
        cards = [page.locator(f"[data-card='{code}'] .cg-face") for code in pair.split()]
        # Black on white: red against black must not count as a difference.
        inks = [[255 * (grey > 160) for grey in greys(card)] for card in cards]
        assert all(share_that_differs(*two) > 0.02 for two in combinations(inks, 2)), pair


def test_in_greyscale_playable_cards_and_the_taker_can_be_told(new_device, site):
    game = advanced(Hearts(seed=7, deal_number=4), lambda it: it.turn == 0)
    page = sit_down(new_device(), site, game)
    paper = {
        card: sorted(greys(page.locator(f"[data-card='{card}'] .cg-face")))[-600]
        for card in game.hands[0]
    }
    darkest_playable = min(paper.pop(card) for card in game.legal_moves)
    assert darkest_playable - max(paper.values()) > 40

    page.evaluate("child.holding = true")
    next_tap(page).click()
    crown = page.locator(".cg-group-trick .cg-sign-taker")
    while page.wait_for_function("child.isHeld()") and not crown.count():
        page.evaluate("child.goOn()")
    crowned = greys(crown, 24, 24)
    crown.evaluate("it => it.style.opacity = 0")
    assert share_that_differs(crowned, greys(crown, 24, 24)) > 0.15


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_nothing_moves_when_motion_is_reduced(new_device, site, motion, moves):
    page = sit_down(new_device(reduced_motion=motion), site, moon_in_one_move())
    settled(page).evaluate("""(root) => {
        window.moved = [];
        const name = (animation) => animation.effect.target.className;
        const look = () => moved.push(...document.getAnimations().map(name));
        const changes = { subtree: true, attributes: true, childList: true };
        new MutationObserver(look).observe(root, changes);
    }""")
    play_until(page, "over")
    assert bool(page.evaluate("moved")) == moves, page.evaluate("moved")
