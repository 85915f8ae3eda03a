"""Double taps on every kind of node, and drags in every kind of task."""

from copy import deepcopy
from functools import cache

from cardgames import GoFish, Hearts, example, exercise, play, practice, score_pad
from cardgames.scenes.nodes import nodes, taps
from tests.cardgames.tasks.solving import LESSONS, way_through
from tests.cardgames_site.web.driving import settled
from tests.cardgames_site.web.playing import PHONE
from tests.cardgames_site.web.staging import middle, stage

# Each activity is put in the same view in turn. Its answers are worked out beforehand, so that the
# page needs no round trip, and pauses are skipped.
STAGE = """
const root = document.querySelector(".cardgames"), wait = setTimeout, timers = new Map();
const tick = () => new Promise((passed) => wait(passed));
let state, heard, revision = 100;
window.setTimeout = (then) => (timers.set(-++revision, then), -revision);
window.clearTimeout = (id) => timers.delete(id);
window.kernel = async ({ action: { tap } }) => {
    heard.push(tap);
    state = state.after[tap] ?? { scene: state.scene, after: {} };
    return [{ reply: { revision: ++revision, frames: [...(state.frames ?? []), state.scene] } }];
};
async function rest() {
    for (await tick(); root.hasAttribute("data-busy"); await tick())
        for (const [id, then] of [...timers]) timers.delete(id), then();
}
async function show(start) {
    [state, heard] = [start, []];
    deliver({ reply: { revision: ++revision, frames: [state.scene] } });
    await rest();
}
function spot(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { clientX: left + Math.min(width / 2, 22), clientY: top + Math.min(height / 2, 22) };
}
const all = (selector) => [...root.querySelectorAll(selector)].filter((it) => it.offsetParent);
const kindOf = (it) => (it.className || it.localName).replace(/ cg-(is|at)-\\S+/g, "");
"""

DOUBLE_TAPS = """async (starts) => {
    STAGE
    const tried = new Set(), faults = [];
    const CONTROLS = "button, summary, .cg-check .cg-label, .cg-check input, .cg-option input";
    let clicks, now = 1e9;
    root.addEventListener("click", ({ target, timeStamp }) => (clicks += timeStamp >= 1e9));
    function click(target, where) {
        const real = { detail: 1, bubbles: true, cancelable: true };
        const event = new MouseEvent("click", { ...where, ...real });
        Object.defineProperty(event, "timeStamp", { value: now });
        return target.dispatchEvent(event);
    }
    for (const start of starts) {
        await show(start);
        // The frame's own buttons are the same everywhere.
        const nameOf = (it) => `${it.closest(".cg-felt") ? start.kind : ""} ${kindOf(it)}`;
        for (;;) {
            const control = all(CONTROLS).find((it) => !tried.has(nameOf(it)));
            if (!control) break;
            const kind = nameOf(control), where = spot(control);
            tried.add(kind);
            [clicks, now] = [0, now + 1000];
            click(control, where);
            await tick();
            // A slow tablet, on which the answer has only just been drawn.
            now += 500;
            const under = document.elementFromPoint(where.clientX + 9, where.clientY) ?? root;
            const isTaken = click(under, { ...where, clientX: where.clientX + 9 });
            await tick();
            if (clicks !== 1 || isTaken || heard.length > 1) faults.push(kind);
            if (all(".cg-settings").length) all("[data-tap='view:close']")[0].click();
            await show(start);
        }
    }
    return [[...tried], faults];
}""".replace("STAGE", STAGE)

DRAGS = """async (starts) => {
    STAGE
    const drags = [], tried = new Set();
    const tapOf = (it) => it.closest("[data-tap]")?.dataset.tap;
    const point = (target, type, where) =>
        target.dispatchEvent(new PointerEvent(type, { ...where, bubbles: true }));
    const SOURCES = "button.cg-card, [data-drags], button.cg-pile-heap";
    const TARGETS = ".cg-felt :is(.cg-seat, .cg-button, .cg-pile)";
    for (const [number, start] of starts.entries()) {
        await show(start);
        // One source of each look will do.
        const looks = all(SOURCES).map((it) => it.className + it.parentNode.parentNode.className);
        const situation = [start.kind, ...new Set(looks), all(".cg-is-raised").length].join();
        if (tried.has(situation)) continue;
        tried.add(situation);
        for (const from of new Set(looks.map((look) => looks.indexOf(look))))
            for (const to of all(TARGETS).keys()) {
                const [source, target] = [all(SOURCES)[from], all(TARGETS)[to]];
                // A lone opponent's cards stand for that player.
                const owner = target.closest(".cg-group-column")?.querySelector("button.cg-seat");
                const drag = { number, source: source.dataset.tap, target: tapOf(owner ?? target) };
                const end = spot(target), isOnSeat = (owner ?? target).matches("button.cg-seat");
                point(source, "pointerdown", spot(source));
                point(source, "pointermove", end);
                point(source, "pointerup", end);
                await rest();
                drags.push({ ...drag, isOnSeat, heard: [...heard] });
                if (heard.length) await show(start);
            }
    }
    return drags;
}""".replace("STAGE", STAGE)


def raised(scene):
    return {node.get("tap") for node in nodes(scene) if "raised" in node.get("marks", ())}


def state_of(activity, depth=1):
    """The scene, and the states after those taps that a drag may follow with another."""
    scene, after = activity.scene() | {"auto": None}, {}
    for tap in taps(scene) if depth and any(t.startswith("seat:") for t in taps(scene)) else ():
        if tap.startswith(("card:", "seat:")):
            then = deepcopy(activity)
            frames = then.tap(tap)["frames"]
            after[tap] = state_of(then, depth - 1) | {"frames": frames[:-1][:1]}
    kind = type(getattr(activity, "task", None)).__name__ if scene["name"] == "task" else ""
    return {"kind": kind or scene["name"], "scene": scene, "after": after}


@cache
def states_of_every_kind_of_task():
    """Each step of the way through the first task of each kind, and each way of passing."""
    states, first_of = [], {}
    for name in LESSONS:
        lesson = exercise(name)
        for tap in way_through(name):
            if lesson.is_finished:
                break
            kind = type(lesson.task), getattr(lesson.task, "deal", None)
            if first_of.setdefault(kind, lesson.task) is lesson.task:
                states.append(state_of(lesson))
            lesson.tap(tap)
    return states


def after(activity, *way, **fields):
    for tap in way:
        activity.tap(tap, **fields)
    return state_of(activity)


def states_of_tables():
    fish, hearts = GoFish(hands=["2C 2D 5S", "2S 9C", "KC 7H"], sea="3C 3D 3H"), Hearts(seed=1)
    three = [f"card:{card}" for card in hearts.hands[0][:3]]
    ways = [[], ["card:2C"], ["seat:2"], ["card:5S", "seat:1"]]
    return [after(play(fish), *way) for way in ways] + [after(play(hearts), *three)]


def test_two_quick_taps_on_one_spot_are_one_on_every_kind_of_node(new_device, site):
    others = [play(GoFish(), setup=True), practice(), example("hearts"), score_pad()]
    starts = [*states_of_every_kind_of_task(), *states_of_tables(), *map(state_of, others)]
    starts.append(after(score_pad(), "begin"))
    starts[-4]["scene"]["board"] += [{"type": "check", "name": "it", "label": "it"}]
    page, _ = stage(new_device(**PHONE), site, score_pad())
    kinds, faults = page.evaluate(DOUBLE_TAPS, starts)
    assert not faults, "\n".join(faults)
    for kind in ("cg-card", "cg-seat", "cg-pile", "tile", "primary", "summary", "label", "input"):
        assert any(kind in each for each in kinds), kind


def test_a_real_finger_that_taps_twice_ticks_a_box_once_and_can_untick_it(new_device, site):
    page, _ = stage(new_device(**PHONE), site, play(GoFish(), setup=True))
    settled(page).locator("summary").first.dispatch_event("click")
    label = page.locator(".cg-check .cg-label").first
    label.scroll_into_view_if_needed()
    box = page.locator(".cg-check input").first
    page.mouse.dblclick(*middle(label))
    assert box.is_checked()
    settled(page)
    page.touchscreen.tap(*middle(label))
    assert not box.is_checked()


def test_a_drag_makes_the_taps_that_it_stands_for_or_none(new_device, site):
    starts = [*states_of_every_kind_of_task(), *states_of_tables()]
    page, _ = stage(new_device(), site, score_pad())
    drags = page.evaluate(DRAGS, starts)
    for drag in drags:
        start, card, target = starts[drag["number"]], drag.get("source"), drag.get("target")
        heard, story = drag["heard"], (start["kind"], drag)
        assert {*heard} <= {card, target} and len(heard) == len({*heard}), story
        if not (drag["isOnSeat"] and card and card.startswith("card:")):
            continue
        if card in raised(start["scene"]):
            assert heard == [target], story  # it is not put back
        elif len(heard) == 2:
            between = start["after"][heard[0]]["scene"]
            assert heard[0] in raised(between) and not between.get("mood"), story
        else:
            assert heard == [card], story  # the move is never made with other cards
    assert sum(len(drag["heard"]) == 2 for drag in drags) > 10
    assert sum(len(drag["heard"]) == 1 for drag in drags) > 50
