"""Dragging, slips of the finger, typing, sounds and reading aloud."""

import json

import pytest
from playwright.sync_api import expect

from cardgames import Ask, GoFish, Hearts, exercise, play
from cardgames.scenes.activity import Activity
from cardgames_site.language import say
from tests.cardgames.tasks.solving import way_through
from tests.cardgames_site.web.driving import settled, tap
from tests.cardgames_site.web.playing import PHONE
from tests.cardgames_site.web.staging import middle, stage

HANDS = ["2C 2D 2H 5S", "2S 9C 9D", "KC KD 7H"]


def fishing():
    return play(GoFish(hands=HANDS, sea="3C 3D 3H 4C 4D"))


def touch(page, *points, end="touchEnd"):
    """A real finger: down at the first point, and along the others."""
    screen = page.context.new_cdp_session(page)
    for place, (x, y) in enumerate(points):
        kind = "touchMove" if place else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": end, "touchPoints": []})
    settled(page)


def mouse(page, first, *points):
    page.mouse.move(*first)
    page.mouse.down()
    for point in points:
        page.mouse.move(*point)
    page.mouse.up()
    settled(page)


def spots(page, *selectors):
    return [middle(page.locator(selector).first) for selector in selectors]


@pytest.mark.parametrize("drag", [touch, mouse])
def test_dragging_at_a_table_makes_the_taps_and_dropping_back_makes_none(new_device, site, drag):
    page, heard = stage(new_device(**PHONE), site, fishing())
    card, sea, sentence = "[data-card='5S']", ".cg-pile-heap", ".cg-say"
    drag(page, *spots(page, card, sea, card))
    drag(page, *spots(page, card, sentence))
    assert heard == []
    assert not page.locator("[data-dragged]").count()
    drag(page, *spots(page, "[data-card='2C']", sea))
    drag(page, *spots(page, "[data-card='2C']", "[data-tap='seat:1']"))
    drag(page, *spots(page, card, "[data-tap='seat:2']"))
    assert heard == ["card:2C", "seat:1", "card:5S", "seat:2"]
    drag(page, *spots(page, sea, ".cg-pile-hand"))
    assert heard[4] == "sea"


def test_a_card_is_dropped_on_another_player_than_the_one_that_was_chosen(new_device, site):
    table = fishing()
    table.tap("seat:2")
    page, _ = stage(new_device(**PHONE), site, table)
    touch(page, *spots(page, "[data-card='2C']", "[data-tap='seat:1']"))
    assert table.game.moves == (Ask(1, "2"),)


def test_a_card_is_dragged_to_its_pile_and_the_felt_still_scrolls(new_device, site):
    name = "01-suits"
    lesson, way = exercise(name), way_through(name)
    while not way[0].startswith("pile:"):
        lesson.tap(way.pop(0))
    page, heard = stage(new_device(**PHONE), site, lesson)
    card, pile = spots(page, "[data-drags]", f"[data-tap='{way[0]}']")
    beside, top = (30, card[1]), page.evaluate("scrollY")
    touch(page, card, beside)
    touch(page, card, pile, end="touchCancel")
    touch(page, card, pile)
    assert (heard, page.evaluate("scrollY")) == (way[:1], top)
    touch(page, beside, (30, card[1] - 40), (30, card[1] - 90))
    page.wait_for_function(f"scrollY > {top}")


def test_a_card_that_is_dropped_on_the_foxs_cards_is_given(new_device, site):
    page, heard = stage(new_device(**PHONE), site, lesson := exercise("05-answering"))
    touch(page, *spots(page, "[data-card='5H']", ".cg-group-column > .cg-pile-fan"))
    assert (heard, lesson.scene()["mood"]) == (["card:5H", "seat:1"], "good")


def test_three_chosen_cards_are_sent_by_dragging_one_of_them_and_not_a_fourth(new_device, site):
    table = play(Hearts(seed=1))
    first, second, third, fourth = (f"card:{card}" for card in table.game.hands[0][:4])
    for each in (first, second, third):
        table.tap(each)
    page, heard = stage(new_device(), site, table)
    for card, target in ((first, ".cg-arrow"), (fourth, "button.cg-seat")):
        mouse(page, *spots(page, f"[data-tap='{card}']", target))
    assert (heard, table.game.moves) == ([fourth], ())
    mouse(page, *spots(page, f"[data-tap='{first}']", "button.cg-seat"))
    assert [f"card:{card}" for card in table.game.moves[:3]] == [first, second, third]


def test_a_click_that_asks_for_a_menu_neither_holds_a_card_nor_plays_it(new_device, site):
    page, heard = stage(new_device(), site, fishing())
    card, seat = spots(page, "[data-card='5S']", "[data-tap='seat:1']")
    page.locator("[data-card='5S']").click(modifiers=["Control"])
    # As on a Mac, where the menu swallows the release.
    for is_with_ctrl in (True, False):
        press = {"pointerId": 1, "ctrlKey": is_with_ctrl, "clientX": card[0], "clientY": card[1]}
        page.locator("[data-card='5S']").dispatch_event("pointerdown", press)
        page.mouse.move(*seat, steps=3)
        assert not page.locator("[data-dragged]").count()
    mouse(page, seat)
    assert heard == ["seat:1"]


def test_next_tapped_twice_gives_no_answer_to_the_unseen_task(new_device, site):
    way = way_through("01-suits")
    lesson = exercise("01-suits")
    for each in way[: way.index("next")]:
        lesson.tap(each)
    page, heard = stage(new_device(**PHONE), site, lesson)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    x, y = middle(page.locator("[data-tap=next]"))
    page.touchscreen.tap(x, y)
    page.locator("[data-tap=next]").wait_for(state="detached")
    # Whatever the layout, the second tap lands on an answer.
    answer = page.locator(".cg-felt [data-tap]").first
    click = {"detail": 1, "clientX": x, "clientY": y}
    page.clock.run_for(333)
    answer.dispatch_event("click", click)
    page.clock.run_for(300)
    assert heard == ["next"]
    answer.dispatch_event("click", click | {"clientX": x + 25})
    while page.locator("[data-busy]").count():
        page.clock.run_for(500)
    assert len(heard) == 2


class Scripted(Activity):
    """Shows these scenes in turn, and its one field as it was last sent."""

    topic = "view"

    def __init__(self, *scenes):
        super().__init__()
        self.scenes, self.typed = [{"say": "Hei"}, *scenes], ""

    def restart(self): ...

    def scene(self):
        field = {"type": "field", "name": "it", "label": "it", "value": self.typed, "tap": "type"}
        onward = {"type": "button", "label": "next", "tap": "next"}
        return {"name": "scripted", "board": [field, onward]} | self.scenes[0]

    def act(self, tap):
        self.typed = tap.fields.get("it", "")
        del self.scenes[: tap.verb != "type"]


def test_typing_is_sent_as_it_goes_and_a_slow_answer_disturbs_nothing(new_device, site):
    form = Scripted({"say": "Takk"})
    page, heard = stage(new_device(), site, form)
    box, hold = (
        page.get_by_label("it", exact=True),
        "void (gate = new Promise((go) => (open = go)))",
    )
    page.evaluate(hold)
    box.press_sequentially("Åse")
    box.press("ArrowLeft")
    page.evaluate("open()")
    settled(page)
    assert (form.typed, heard) == ("Åse", ["type", "type"])
    page.evaluate(hold)
    page.keyboard.type("n")
    page.locator("[data-tap=next]").click()
    page.evaluate("open()")
    expect(page.locator(".cg-say")).to_have_text("Takk")
    assert (form.typed, box.input_value(), heard[2:]) == ("Åsne", "Åsne", ["type", "next"])


# Each sound's notes get into `played`, as a list of their own.
EARS = """window.played = [];
const { start } = OscillatorNode.prototype;
let sound;
OscillatorNode.prototype.start = function (when) {
    if (!sound) played.push((sound = [])), queueMicrotask(() => (sound = undefined));
    sound.push(Math.round(this.frequency.value));
    start.call(this, when);
};
const now = performance.now();
performance.now = () => now; // on a slow machine no sound is too late"""


def test_sound_comes_back_after_the_device_has_slept(new_device, site):
    device = new_device()
    device.add_init_script(EARS)
    # Like Safari's, such a context cannot be resumed.
    device.add_init_script("""const contexts = (window.contexts = []);
        AudioContext = class extends AudioContext { constructor() { contexts.push(super()) } };
        window.interrupt = () =>
            Object.defineProperty(contexts.at(-1), "state", { value: "interrupted" });""")
    page, _ = stage(device, site, Scripted(*({"say": f"{n}", "mood": "oops"} for n in range(3))))
    sleeps = ["0", "void interrupt()", "document.dispatchEvent(new Event('visibilitychange'))"]
    for count, sleep in enumerate(sleeps, 1):
        page.evaluate(sleep)
        page.locator(".cg-say").click()
        tap(page, "next")
        page.wait_for_function(f"played.length === {count} && contexts.length === {count}")


def test_five_sounds_tell_what_happened_and_the_switch_stops_them(new_device, site):
    card = {"type": "card", "key": "QS", "art": "QS"}
    kinds = [{"top": [card]}, {"mood": "good"}, {"mood": "oops"}, {"sound": "set"}]
    kinds += [{"celebrate": True}, {"mood": "oops"}]
    device = new_device()
    device.add_init_script(EARS)
    page, _ = stage(device, site, Scripted(*({"say": str(it)} | it for it in kinds)))
    page.locator(".cg-say").click()
    for count in range(1, 6):
        tap(page, "next")
        page.wait_for_function(f"played.length === {count}")
    page.locator("[data-tap='view:settings']").dispatch_event("click")
    page.get_by_label(say("view.sounds")).uncheck()
    page.keyboard.press("Escape")
    tap(page, "next")
    played = page.evaluate("played")
    assert len(played) == len({tuple(notes) for notes in played}) == 5


# As on an iPad: the voices come late, and speech is dropped until some has begun inside a tap.
VOICES = """try { localStorage["cardgames-notebook:speak"] = "1" } catch {}
window.voices = [];
window.said = [];
let isUnlocked = false;
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
Object.defineProperty(window, "speechSynthesis", { value: {
    getVoices: () => voices,
    cancel() {},
    speak(it) {
        isUnlocked ||= window.event?.type === "click";
        if (!isUnlocked || !it.text || window.isBroken) return;
        if (window.isMissing) return it.onerror({ error: "language-unavailable" });
        said.push([it.text, it.voice.name]);
        it.onstart();
        it.onend();
    },
} });"""
NAMES = ["eSpeak Norwegian", "Nora"]
ARRIVE = f"voices = {json.dumps([{'name': n, 'lang': 'nb', 'localService': True} for n in NAMES])}"


def reading_aloud(device, site, *scenes):
    device.add_init_script(VOICES)
    device.clock.install()
    page, _ = stage(device, site, Scripted(*scenes))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    return page


def test_a_late_good_voice_reads_on_from_the_first_tap_and_never_what_is_private(new_device, site):
    secret = {"say": "Spar dame", "private": True}
    scenes = {"say": "En"}, secret, secret | {"say": "Spar to", "speech": "Se"}
    page = reading_aloud(new_device(), site, *scenes)
    tap(page, "next")
    page.clock.run_for(5000)
    page.evaluate(ARRIVE)
    page.clock.run_for(100)
    assert tap(page, "next").locator(".cg-listen").is_hidden()
    tap(page, "next")
    assert page.evaluate("said") == [["En", "Nora"], ["Se", "Nora"]]
    assert page.locator(".cg-notice").inner_text() == ""


def test_without_a_voice_the_child_is_told_and_the_setting_stays(new_device, site):
    page = reading_aloud(new_device(), site, {"say": "En"}, {"say": "To"})
    tap(page, "next")
    page.clock.run_for(12_000)
    expect(page.locator(".cg-notice")).to_have_text(say("view.no_voice"))
    page.evaluate(ARRIVE)
    tap(page, "next")
    assert page.evaluate("said") == [["To", "Nora"]]


@pytest.mark.parametrize(
    "device", ["0", f"isMissing = true; {ARRIVE}"], ids=["none", "only listed"]
)
def test_the_speaker_says_within_a_second_that_there_is_no_voice(new_device, site, device):
    page = reading_aloud(new_device(), site)
    page.evaluate(device)
    page.locator(".cg-listen").first.dispatch_event("click")
    page.clock.run_for(1100)
    expect(page.locator(".cg-notice")).to_have_text(say("view.no_voice"))


def test_a_chromebook_reads_with_its_own_voice(new_device, site):
    page = reading_aloud(new_device(), site, {"say": "En"})
    page.evaluate(f"{ARRIVE}; voices.push({{ ...voices[0], name: 'Chrome OS Norsk' }})")
    tap(page, "next")
    assert page.evaluate("said.at(-1)") == ["En", "Chrome OS Norsk"]


def test_speech_that_never_starts_does_not_hold_up_the_game(new_device, site):
    moves = [{"say": f"Trekk {n} " * 20, "auto": "step", "pause": 100} for n in range(5)]
    page = reading_aloud(new_device(), site, *moves, {"say": "Din tur"})
    page.evaluate(f"isBroken = true; {ARRIVE}")
    page.locator("[data-tap=next]").dispatch_event("click")
    page.evaluate("window.began = Date.now()")
    while page.locator(".cg-say").inner_text() != "Din tur":
        page.clock.run_for(50)
    # Far less than it would take to read one of them.
    assert page.evaluate("Date.now() - began") < 3000
