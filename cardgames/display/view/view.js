/** Draws an activity's scenes and hands its taps to the host. It knows no rule and no sentence. */

import { copyFrom } from "./clipboard.js";
import { Conversation } from "./conversation.js";
import { findAll, h, patchForm } from "./dom.js";
import { DoubleTaps } from "./double-taps.js";
import { allowDragging, letGo } from "./dragging.js";
import { Fitting } from "./fitting.js";
import { icon } from "./icons.js";
import { applyConditions, keepFocus, readFields, stepThroughCards } from "./inputs.js";
import { cardOrder, glide, reveal, shakeWrong } from "./motion.js";
import { listenButton, paint } from "./nodes.js";
import { ownSettings, paceOf, toggleFullScreen, wantsSounds } from "./settings.js";
import { playSound, soundOf, wakeSounds } from "./sounds.js";
import { silence, speak, unlockSpeech } from "./speech.js";

/** @import { Scene, SceneNode } from "./scene.js" */

const CONFETTI = Array.from({ length: 24 }, (_, piece) => h("i", { style: `--piece:${piece}` }));

/** What may be read aloud. @param {Scene} scene */
const speechOf = (scene) => scene.speech ?? (scene.private ? undefined : scene.say);

/**
 * @param {Scene} scene
 * @param {import("./dom.js").Child[]} board Sketched once for each scene, as it is most of the work.
 * @param {import("./nodes.js").Pen} pen
 * @param {{settingsOpen: boolean, notice: string, progress?: number}} state
 */
function layOut(scene, board, pen, { settingsOpen, notice, progress }) {
  const { host, words } = pen;
  const gear = {
    class: "cg-button cg-button-icon",
    type: "button",
    "data-key": "settings",
    "data-tap": "view:settings",
    "aria-label": words.settings,
    "aria-expanded": String(settingsOpen),
    title: words.settings,
  };
  /** @type {SceneNode} */
  const done = {
    type: "button",
    label: words.close,
    style: "primary",
    icon: "tick",
    tap: "view:close",
  };
  /** @type {SceneNode} */
  const full = { type: "button", label: words.full_screen, icon: "full", tap: "view:full" };
  const settings = [...ownSettings(host, words), ...(scene.settings ?? []), full, done];
  return [
    h(
      "div",
      { class: "cg-head" },
      h(
        "div",
        { class: "cg-guide", tabindex: -1, "data-mood": scene.mood },
        listenButton(speechOf(scene), pen),
        h("div", { class: "cg-say", role: "status" }, scene.say),
      ),
      h(
        "div",
        { class: "cg-tools" },
        ...paint(scene.top, pen),
        h("button", gear, icon("settings")),
      ),
    ),
    settingsOpen &&
      h("div", { class: "cg-settings", "data-key": "panel" }, ...paint(settings, pen)),
    h(
      "div",
      { class: "cg-felt", hidden: settingsOpen },
      ...board,
      scene.buttons && h("div", { class: "cg-buttons" }, ...paint(scene.buttons, pen)),
      scene.celebrate && h("div", { class: "cg-confetti", "data-key": "confetti" }, ...CONFETTI),
    ),
    h(
      "div",
      { class: "cg-notice", "aria-live": "polite" },
      notice,
      progress !== undefined && h("progress", { value: progress, "aria-label": notice }),
    ),
  ];
}

/** @param {import("./types.js").Words} words @returns {Scene} */
function crashScene(words) {
  // No scene has the tap "look", so the activity answers with the scene that it is in.
  /** @type {SceneNode} */
  const retry = {
    type: "button",
    label: words.retry,
    tap: "look",
    style: "primary",
    icon: "play",
  };
  /** @type {SceneNode} */
  const restart = {
    type: "button",
    label: words.restart,
    tap: "restart",
    icon: "again",
  };
  return {
    name: "crashed",
    say: words.crashed,
    mood: "oops",
    buttons: [retry, restart],
  };
}

/**
 * @param {HTMLElement} root
 * @param {import("./types.js").Host} host
 * @param {import("./types.js").Words} words
 * @param {import("./types.js").Reply} first
 * @returns {import("./types.js").View}
 */
export function mount(root, host, words, first) {
  const pen = { host, words, id: `cg${Math.random().toString(36).slice(2)}` };
  /** @type {Parameters<typeof layOut>[3]} */
  const state = { settingsOpen: false, notice: "" };
  let scene = first.frames[0];
  /** @type {import("./dom.js").Child[]} */
  let board = [];
  let settingsClosed = () => {};
  // Of several activities on a page, only the first speaks before it is touched.
  let maySpeak = !document.querySelector(".cardgames[data-scene]");
  let isTouched = false;
  let lacksVoice = false;
  let ownNotice = "";
  const listening = new AbortController();
  const doubleTaps = new DoubleTaps(root, markBusy, listening.signal);
  const fitting = new Fitting(root);
  /** The height that was last scrolled into view since the child's tap. @type {number | undefined} */
  let revealed;

  function redraw(isEcho = false) {
    keepFocus(root, () => {
      patchForm(root, layOut(scene, board, pen, state), isEcho);
      applyConditions(root);
      if (!state.settingsOpen) fitting.fit();
    });
  }

  /** @param {string} text @param {number} [progress] */
  function notice(text, progress) {
    if (!text && !state.notice) return;
    Object.assign(state, { notice: text ?? "", progress });
    redraw();
  }

  /** A notice that goes away at the next tap. @param {string} text */
  function remark(text) {
    ownNotice = text;
    notice(text);
  }

  /** @param {string | undefined} text @param {boolean} isAskedFor */
  async function readAloud(text, isAskedFor) {
    if (!text) return;
    const hasVoice = await speak(text, host.language, isAskedFor);
    if (!hasVoice && (isAskedFor || !lacksVoice)) remark(words.no_voice);
    lacksVoice = !hasVoice;
  }

  /** @param {Scene} next */
  function showScene(next) {
    const isNews = next.say !== scene.say || next.mood === "oops" || !root.dataset.scene;
    const [before, cards] = [scene, cardOrder(root)];
    [scene, board] = [next, paint(next.board, pen)];
    root.dataset.scene = scene.name;
    glide(root, paceOf(host), () => {
      release();
      redraw();
    });
    const sound = soundOf(before, scene, cards !== cardOrder(root));
    if (sound && isTouched && wantsSounds(host)) playSound(sound);
    shakeWrong(root);
    if (root.contains(document.activeElement)) findAll(root, ".cg-is-wrong > input")[0]?.focus();
    if (isNews && maySpeak && host.settings.get("speak")) readAloud(speechOf(scene), false);
  }

  function release() {
    for (const element of findAll(root, "[data-pressed]")) delete element.dataset.pressed;
    letGo(root);
  }

  /** @param {string} tap */
  function offers(tap) {
    const controls = findAll(root, "[data-tap], [data-change]");
    return controls.some(({ dataset }) => (dataset.tap ?? dataset.change) === tap);
  }

  function markBusy() {
    root.toggleAttribute("data-busy", conversation.busy || doubleTaps.isGuarding);
  }

  function follow() {
    if (revealed !== root.offsetHeight) reveal(root);
    revealed = root.offsetHeight;
  }

  const conversation = new Conversation(host, {
    draw(next, revision, isEcho) {
      root.dataset.revision = String(revision);
      if (isEcho) {
        [scene, board] = [next, paint(next.board, pen)];
        return redraw(true);
      }
      showScene(next);
      doubleTaps.drawn();
      if (revealed === 0) follow();
    },
    fields: () => readFields(root),
    async linger({ pause = 0 }) {
      await new Promise((passed) => setTimeout(passed, pause * paceOf(host)));
      await silence();
      if (!state.settingsOpen) return;
      await new Promise((closed) => {
        settingsClosed = () => closed(undefined);
      });
    },
    offers,
    hasChosen: (tap) => findAll(root, ".cg-is-raised").some((it) => it.dataset.tap === tap),
    setBusy(busy) {
      markBusy();
      if (busy) return;
      release();
      if (revealed !== undefined) follow();
      revealed = undefined;
    },
    fail(error) {
      console.error(error);
      state.settingsOpen = false;
      showScene(crashScene(words));
    },
  });

  /** @param {boolean} open */
  function showSettings(open) {
    state.settingsOpen = open;
    redraw();
    findAll(root, "[data-tap='view:settings']")[0].focus();
    reveal(root);
    if (!open) settingsClosed();
  }

  /** @type {Record<string, (fields: Record<string, string>) => void>} */
  const ownTaps = {
    "view:settings": () => showSettings(!state.settingsOpen),
    "view:close": () => showSettings(false),
    "view:speed": ({ speed }) => host.settings.set("speed", speed),
    "view:speak"(fields) {
      host.settings.set("speak", fields.speak);
      redraw();
      if (fields.speak) readAloud(speechOf(scene), true);
    },
    "view:sounds"({ sounds }) {
      host.settings.set("mute", sounds ? "" : "1");
      redraw();
      if (!sounds) return;
      wakeSounds();
      playSound("right");
    },
    "view:full"() {
      toggleFullScreen(root);
      showSettings(false);
    },
  };

  /** Returns whether it was sent. @param {HTMLElement} element @param {string} tap @param {string} [next] */
  function take(element, tap, next) {
    maySpeak = isTouched = true;
    if (state.notice && state.notice === ownNotice) notice("");
    const fields = readFields(root);
    if (tap in ownTaps) {
      ownTaps[tap](fields);
      return false;
    }
    const inSettings = Boolean(element.closest(".cg-settings"));
    const anytime = inSettings || "anytime" in element.dataset;
    if (!conversation.tap({ tap, fields, anytime, next })) return false;
    element.dataset.pressed = "";
    // A tool is tapped again and again, so it must not scroll away, unless a hand needs the room.
    const staysPut = element.closest(".cg-tools") && !root.querySelector(".cg-pile-hand");
    if (element.dataset.tap && !staysPut) revealed = 0;
    if (state.settingsOpen && element.dataset.tap) showSettings(false);
    return true;
  }

  /** Full screen would hide the place that a link leads to. @param {HTMLElement} link */
  async function leaveFullScreenFor(link) {
    await toggleFullScreen(root);
    requestAnimationFrame(() => link.click());
  }

  /** @param {HTMLElement} button */
  async function copyLink(button) {
    const field = /** @type {HTMLInputElement} */ (button.nextElementSibling);
    remark((await copyFrom(field)) ? words.copied : words.copy_it);
  }

  const options = { signal: listening.signal };
  /** @param {Event} event */
  function onTouch({ isTrusted }) {
    if (isTrusted && wantsSounds(host)) wakeSounds();
  }
  /** @param {MouseEvent} event */
  function onClick(event) {
    /** @type {HTMLElement | null} */
    const control = /** @type {Element} */ (event.target).closest("button, a");
    // On a Mac, a click with Ctrl asks for a menu.
    if (!control || (event.ctrlKey && control.dataset.tap)) return;
    onTouch(event);
    const { speak: text, copy, tap } = control.dataset;
    if (!text && host.settings.get("speak")) unlockSpeech();
    if (text) readAloud(text, true);
    else if (copy) copyLink(control);
    else if (tap) take(control, tap);
    else if (root.matches(".cg-full")) {
      event.preventDefault();
      leaveFullScreenFor(control);
    }
  }
  /** @param {Event} event */
  function onInput(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const tap = input.type === "text" && input.dataset.change;
    if (tap) conversation.tap({ tap, fields: {}, typed: true });
  }
  /** @param {Event} event */
  function onChange(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    applyConditions(root);
    if (input.dataset.change && input.type !== "text") take(input, input.dataset.change);
  }
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    stepThroughCards(event);
    // A held key would play card after card.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    else if (event.key === "Enter" && target.matches("[type=text][data-field]")) {
      event.preventDefault();
      findAll(root, ".cg-felt .cg-button-primary")[0]?.click();
    } else if (event.key === "Escape" && state.settingsOpen) showSettings(false);
    else if (event.key === "Escape" && root.matches(".cg-full")) toggleFullScreen(root);
  }
  function onFullScreen() {
    root.classList.toggle("cg-full", document.fullscreenElement === root);
  }
  /** @param {HTMLElement[]} tapped @param {PointerEvent} event */
  function onDrop([first, second], event) {
    doubleTaps.guard(event, second ?? first);
    return take(first, first.dataset.tap ?? "", second?.dataset.tap);
  }
  allowDragging(root, onDrop, listening.signal);
  root.addEventListener("pointerdown", onTouch, options);
  root.addEventListener("click", onClick, options);
  root.addEventListener("input", onInput, options);
  root.addEventListener("change", onChange, options);
  root.addEventListener("keydown", onKey, options);
  root.addEventListener("fullscreenchange", onFullScreen, options);
  // In the next frame, since measuring may change the height and so call the observer again.
  const resizing = new ResizeObserver(() => requestAnimationFrame(() => fitting.resize()));
  resizing.observe(root);

  root.classList.add("cardgames");
  root.lang = host.language;
  root.replaceChildren();
  fitting.resize();
  conversation.show(first);
  return {
    show(reply) {
      conversation.show(reply);
      // A game that a link or the device opened starts with no tap.
      const opensPage = !scrollY && root.getBoundingClientRect().top < innerHeight / 2;
      if (opensPage && root.querySelector(".cg-pile-hand")) reveal(root);
    },
    notice,
    destroy() {
      conversation.ended = true;
      listening.abort();
      resizing.disconnect();
    },
  };
}
