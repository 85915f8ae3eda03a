"""Phones upright and on their side, full screen, and QR codes for a projector."""

import base64
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from cardgames import GoFish, GoFishRules, Hearts, example, exercise, licence, play, score_pad
from cardgames.scenes.nodes import taps
from cardgames_site.language import say
from tests.cardgames.tasks.solving import LESSONS, way_through
from tests.cardgames.tasks.test_best_card import best_card_frames
from tests.cardgames_site.web.driving import settled, tap
from tests.cardgames_site.web.playing import open_page, press, sit_down
from tests.cardgames_site.web.staging import middle, stage

GAMES = "go-fish", "hearts"


def screen(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True}


def lesson_frames(name):
    lesson = exercise(name, "sv")
    yield lesson.scene()
    for each in way_through(name):
        yield from lesson.tap(each)["frames"]


def fresh_frames(tasks):
    dice = Random(1)
    for _ in range(40):
        if offered := taps(tasks.scene() | {"top": []}):
            yield tasks.tap(dice.choice(offered))["frames"][-1]


def table_frames(game, **seating):
    """Of a player who taps at random, and so is often corrected."""
    table, dice = play(game, language="sv", **seating), Random(1)
    for _ in range(90):
        scene = table.scene()
        felt = {part: scene[part] for part in ("board", "buttons", "auto") if part in scene}
        yield from table.tap(dice.choice(taps(felt)))["frames"]


@pytest.fixture(scope="module")
def frames():
    tables = {
        "five": table_frames(GoFish(5, GoFishRules(pairs=True), seed=1)),
        "open fish": table_frames(GoFish(4, seed=1), open_hands=True),
        "hearts": table_frames(Hearts(seed=7, scores=(12, 3, 30, 7), deal_number=4)),
        "passing": islice(table_frames(Hearts(seed=7), open_hands=True), 9),
        "open hearts": table_frames(Hearts(seed=7, deal_number=4), open_hands=True),
    }
    found = {name: [*lesson_frames(name)] for name in LESSONS}
    found |= {game: [*fresh_frames(licence(game, seed=1, language="sv"))] for game in GAMES}
    found["best card"] = [*best_card_frames("sv")]
    found["hearts example"] = [*example_frames("hearts")][::5]
    return found | {name: [*islice(each, 0, None, 4)] for name, each in tables.items()}


FAULTS = """async (activities) => {
    const root = document.querySelector(".cardgames"), faults = [];
    const boxes = (kind) =>
        [...root.querySelectorAll(kind)].map((it) => it.getBoundingClientRect());
    const meet = (a) => (b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const first = Number(root.dataset.revision);
    let revision = first;
    const show = async (frame) => {
        deliver({ reply: { revision: ++revision, frames: [{ ...frame, auto: undefined }] } });
        while (root.hasAttribute("data-busy")) await null;
    };
    for (const [name, frames] of Object.entries(activities)) {
        await show({ name, say: "" });
        for (const frame of frames) {
            await show(frame);
            const guide = root.querySelector(".cg-guide"), [felt] = boxes(".cg-felt");
            const height = root.matches(".cg-full") ? root.scrollHeight : root.offsetHeight;
            const found = {
                [`is ${height} px high`]: height > innerHeight,
                "cuts its sentence": guide.scrollHeight > guide.clientHeight,
                "cuts a card": boxes("button.cg-card").some(
                    (it) => it.left < felt.left || it.right > felt.right || it.width < 44),
                "hides a card": boxes(".cg-bubble").some((it) =>
                    boxes(".cg-pile:not(.cg-is-closed, .cg-pile-heap) .cg-card").some(meet(it))),
                "has names that overlap": boxes(".cg-card > .cg-caption").some((it, n, names) =>
                    names.slice(0, n).some(meet(it))),
                "hides a face": boxes(".cg-bubble").some((it) =>
                    boxes(".cg-who:not(:has(.cg-bubble)) .cg-avatar").some(meet(it))),
            };
            for (const [fault, isThere] of Object.entries(found))
                if (isThere) faults.push(`${name} ${fault}: ${frame.say}`);
        }
    }
    return [revision - first, faults];
}"""


@pytest.mark.parametrize("size", [(844, 340), (667, 331), (360, 640)], ids=str)
def test_every_lesson_and_table_fits_a_phone_and_no_bubble_hides_a_card_or_face(
    new_device, site, frames, size
):
    page, _ = stage(new_device(**screen(*size)), site, score_pad(language="sv"))
    drawn, faults = page.evaluate(FAULTS, frames)
    assert drawn > 300
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("name", ["05-answering", "13-passing"])
def test_a_lesson_opens_with_its_idea_and_every_tap_on_a_small_phone(new_device, site, name):
    page = open_page(new_device(**screen(360, 640)), f"{site}sv/{name}/")
    for each in settled(page).locator("[data-tap]:visible").all():
        expect(each).to_be_in_viewport(ratio=0.95)
    expect(page.locator(".site-speak").first).to_be_in_viewport()


def example_frames(name):
    steps = example(name, "sv")
    while "next" in taps(steps.scene()):
        yield steps.tap("next")["frames"][-1]


SIZES = """(root) => {
    const faces = [...root.querySelectorAll(".cg-felt .cg-card:not([data-art=back]) .cg-body")]
        .map((it) => it.getBoundingClientRect());
    const hands = [...root.querySelectorAll(".cg-group-lines .cg-pile-fan")].map((hand) =>
        [...hand.querySelectorAll(".cg-body")].map((it) => it.getBoundingClientRect()));
    const shares = hands.flatMap((hand) =>
        hand.slice(1).map((it, before) => (it.left - hand[before].left) / it.width));
    return {
        card: Math.max(...faces.map((it) => it.width)) / innerHeight,
        letters: parseFloat(getComputedStyle(root.querySelector(".cg-say")).fontSize) / innerHeight,
        shown: Math.min(1, ...shares),
    };
}"""


@pytest.mark.parametrize(("size", "shown"), [((1366, 768), 0.99), ((1024, 768), 0.8)], ids=str)
def test_on_a_projector_everything_fits_and_is_large(new_device, site, frames, size, shown):
    page, _ = stage(new_device(**screen(*size)), site, score_pad(language="sv"))
    root = settled(page)
    for button in ("view:settings", "view:full"):
        root.locator(f"[data-tap='{button}']").dispatch_event("click")
    page.locator(".cg-projected").wait_for()
    examples = {f"{name} example": [*example_frames(name)] for name in GAMES}
    for name, each in (frames | examples).items():
        _, faults = page.evaluate(FAULTS, {name: each[:: 1 if name == "go-fish example" else 3]})
        assert not faults, "\n".join(faults)
    for name in ("go-fish example", "hearts example", "hearts", "five"):
        page.evaluate(FAULTS, {name: (frames | examples)[name][2:3]})
        found = root.evaluate(SIZES)
        assert found["card"] > 0.1 and found["letters"] > 0.028, (name, found)
        assert found["shown"] > (shown if name == "go-fish example" else 0.5), (name, found)


@pytest.mark.parametrize(("name", "size"), [("go-fish", (360, 560)), ("hearts", (820, 1100))])
def test_next_stays_under_the_finger_through_an_example(new_device, site, name, size):
    page, _ = stage(new_device(**screen(*size)), site, example(name))
    onward, places = page.locator("[data-tap=next]"), set()
    page.evaluate("scrollBy({ top: -150, behavior: 'instant' })")
    for _ in range(20):
        places.add(middle(onward))
        tap(page, "next")
    assert len(places) == 1


UNREADABLE = """(root) => [...root.querySelectorAll("thead .cg-text, .cg-field .cg-label")]
    .filter((it) => {
        const words = new Range();
        words.selectNodeContents(it);
        const [first, second] = words.getClientRects();
        const panel = it.closest(".cg-group-panel").getBoundingClientRect();
        const isSmall = parseFloat(getComputedStyle(it).fontSize) < 12;
        return second || first.right > panel.right || isSmall;
    })
    .map((it) => it.textContent)"""


@pytest.mark.parametrize("width", [320, 390])
def test_names_on_the_score_pad_stand_whole_and_large_enough_on_a_phone(new_device, site, width):
    names = ["Alexandra", "Maximilian", "Wilhelmina", "Kristoffer", "Christopher"]
    pad = score_pad()
    pad.tap("begin", players="5", **{f"name-{seat}": name for seat, name in enumerate(names)})
    pad.tap(
        "add", **{f"points-{seat}": str(points) for seat, points in enumerate([13, 6, 4, 3, 0])}
    )
    root = settled(stage(new_device(**screen(width, 800)), site, pad)[0])
    expect(root.get_by_text("Alexandra", exact=True)).to_have_count(2)
    assert root.evaluate(UNREADABLE) == []


def test_play_now_leaves_full_screen_for_the_game(new_device, site):
    device = new_device()
    device.route("**/*.wasm", lambda _: None)  # the game need not start
    page = open_page(device, f"{site}04-ask-or-fish/")
    page.evaluate(
        """async (way) => {
        const root = document.querySelector(".cardgames");
        for (const tap of way) {
            while (root.matches("[data-busy]")) await new Promise((on) => setTimeout(on));
            root.querySelector(`[data-tap="${tap}"]`).click();
        }
    }""",
        [*way_through("04-ask-or-fish"), "view:settings"],
    )
    press(page.get_by_role("button", name=say("view.full_screen")))
    page.wait_for_function("document.fullscreenElement")
    press(settled(page).locator("a[href$='#game']"))
    page.wait_for_function("!document.fullscreenElement && !document.querySelector('.cg-full')")
    expect(page.locator(".cardgames").last.get_by_role("status")).to_be_in_viewport(ratio=0.9)


READER = Path(__file__).parents[3] / "node_modules/jsqr/dist/jsQR.js"
SCAN = """async (png) => {
    const picture = await createImageBitmap(await (await fetch(png)).blob());
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const { data, width, height } = canvas.getImageData(0, 0, picture.width, picture.height);
    return jsQR(data, width, height)?.data;
}"""


def scanned(page):
    """What a camera reads from the screen, by another library than the one that drew it."""
    code = page.locator("cardgames-qr svg").first
    code.scroll_into_view_if_needed()
    page.add_script_tag(path=READER)
    png = base64.b64encode(page.screenshot()).decode()
    return page.evaluate(SCAN, f"data:image/png;base64,{png}")


def test_the_class_link_is_a_large_qr_code_whose_library_loads_only_then(new_device, site):
    game = GoFish(4, GoFishRules(pairs=True, lucky_draw=True), seed=2024)
    device, fetched = new_device(**screen(1280, 720)), []
    device.on("request", lambda request: fetched.append(request.url))
    page = sit_down(device, site, game)
    page.locator("[data-tap='view:settings']").click()
    assert not [url for url in fetched if "uqr" in url]
    root = tap(page, "share")
    link = root.locator(".cg-share input").input_value()
    assert scanned(page) == link
    assert link.startswith(f"{site}go-fish/?")
    assert page.locator("cardgames-qr").bounding_box()["width"] > 400
    expect(root).to_be_in_viewport(ratio=0.99)
