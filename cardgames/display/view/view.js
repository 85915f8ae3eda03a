/** Draws an activity's scenes and hands its taps to the host. It knows no rule and no sentence. */

import { Conversation } from "./conversation.js";
import { findAll, h, patch } from "./dom.js";
import { icon } from "./icons.js";
import {
  applyConditions,
  doubleTapGuard,
  keepFocus,
  readFields,
  stepThroughCards,
} from "./inputs.js";
import { fitHands, glide, reveal, shakeWrong } from "./motion.js";
import { listenButton, paint } from "./nodes.js";
import { ownSettings, paceOf, toggleFullScreen } from "./settings.js";
import { speak } from "./speech.js";

/** @typedef {import("./types.js").Scene} Scene */

/**
 * @param {Scene} scene
 * @param {import("./nodes.js").Pen} pen
 * @param {{settingsOpen: boolean, notice: string, progress?: number}} state
 */
function layOut(scene, pen, { settingsOpen, notice, progress }) {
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
  const done = {
    type: "button",
    label: words.close,
    style: "primary",
    icon: "tick",
    tap: "view:close",
  };
  const full = { type: "button", label: words.full_screen, icon: "full", tap: "view:full" };
  const settings = [...ownSettings(host, words), ...(scene.settings ?? []), full, done];
  const confetti = Array.from({ length: 24 }, (_, piece) => h("i", { style: `--piece:${piece}` }));
  return [
    h(
      "div",
      { class: "cg-head" },
      h(
        "div",
        { class: "cg-guide", tabindex: -1, "data-mood": scene.mood },
        listenButton(scene.speech ?? scene.say, pen),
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
      ...paint(scene.board, pen),
      scene.buttons && h("div", { class: "cg-buttons" }, ...paint(scene.buttons, pen)),
      scene.celebrate && h("div", { class: "cg-confetti", "data-key": "confetti" }, ...confetti),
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
  const retry = {
    type: "button",
    label: words.retry,
    tap: "look",
    style: "primary",
    icon: "play",
  };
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
  /** @type {Parameters<typeof layOut>[2]} */
  const state = { settingsOpen: false, notice: "" };
  let scene = first.frames[0];
  let reading = Promise.resolve();
  let settingsClosed = () => {};
  // Of several activities on a page, only the first speaks before it is touched.
  let maySpeak = !document.querySelector(".cardgames[data-scene]");
  let ownNotice = "";
  /** The height that was last scrolled into view since the child's tap. @type {number | undefined} */
  let revealed;

  function redraw() {
    keepFocus(root, () => {
      patch(root, ...layOut(scene, pen, state));
      applyConditions(root);
      fitHands(root);
    });
  }

  /** @param {string} text @param {number} [progress] */
  function notice(text, progress) {
    Object.assign(state, { notice: text ?? "", progress });
    redraw();
  }

  /** A notice that goes away at the next tap. @param {string} text */
  function remark(text) {
    ownNotice = text;
    notice(text);
  }

  /** @param {string} text */
  function readAloud(text) {
    reading = speak(text, host.language).then((hasVoice) => {
      if (hasVoice) return;
      if (host.settings.get("speak")) host.settings.set("speak", "");
      remark(words.no_voice);
    });
  }

  /** @param {Scene} next */
  function showScene(next) {
    const isNews = next.say !== scene.say || next.mood === "oops" || !root.dataset.scene;
    scene = next;
    root.dataset.scene = scene.name;
    glide(root, paceOf(host), redraw);
    shakeWrong(root);
    if (root.contains(document.activeElement)) findAll(root, ".cg-is-wrong > input")[0]?.focus();
    if (isNews && maySpeak && host.settings.get("speak")) readAloud(scene.speech ?? scene.say);
  }

  function release() {
    for (const element of findAll(root, "[data-pressed]")) delete element.dataset.pressed;
  }

  function follow() {
    if (revealed !== root.offsetHeight) reveal(root);
    revealed = root.offsetHeight;
  }

  const conversation = new Conversation(host, {
    draw(next, revision) {
      root.dataset.revision = String(revision);
      release();
      showScene(next);
      if (revealed === 0) follow();
    },
    async linger({ pause = 0 }) {
      await new Promise((passed) => setTimeout(passed, pause * paceOf(host)));
      await reading;
      if (!state.settingsOpen) return;
      await new Promise((closed) => {
        settingsClosed = () => closed(undefined);
      });
    },
    offers: (tap) =>
      findAll(root, "[data-tap], [data-change]").some(
        ({ dataset }) => (dataset.tap ?? dataset.change) === tap,
      ),
    setBusy(busy) {
      root.toggleAttribute("data-busy", busy);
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
      if (fields.speak) readAloud(scene.speech ?? scene.say);
    },
    "view:full"() {
      toggleFullScreen(root);
      showSettings(false);
    },
  };

  /** @param {HTMLElement} element @param {string} tap */
  function take(element, tap) {
    maySpeak = true;
    if (state.notice && state.notice === ownNotice) notice("");
    const fields = readFields(root);
    if (tap in ownTaps) return ownTaps[tap](fields);
    const inSettings = Boolean(element.closest(".cg-settings"));
    const anytime = inSettings || "anytime" in element.dataset;
    if (!conversation.tap({ tap, fields, anytime })) return;
    element.dataset.pressed = "";
    if (element.dataset.tap) revealed = 0;
    if (state.settingsOpen && element.dataset.tap) showSettings(false);
  }

  /** @param {HTMLElement} button */
  async function copyLink(button) {
    /** @type {HTMLInputElement} */ (button.nextElementSibling).select();
    try {
      await navigator.clipboard.writeText(button.dataset.copy ?? "");
      remark(words.copied);
    } catch {
      remark(words.copy_it);
    }
  }

  const listening = new AbortController();
  const options = { signal: listening.signal };
  const isDoubleTap = doubleTapGuard();
  /** @param {MouseEvent} event */
  function onClick(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button || isDoubleTap(event)) return;
    if (button.dataset.speak) readAloud(button.dataset.speak);
    else if (button.dataset.copy) copyLink(button);
    else if (button.dataset.tap) take(button, button.dataset.tap);
  }
  /** @param {Event} event */
  function onChange(event) {
    const input = /** @type {HTMLElement} */ (event.target);
    applyConditions(root);
    if (input.dataset.change) take(input, input.dataset.change);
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
  function measure() {
    root.style.setProperty("--width", `${root.clientWidth}px`);
    root.classList.toggle("cg-wide", root.clientWidth >= 600);
    fitHands(root);
  }
  root.addEventListener("click", onClick, options);
  root.addEventListener("change", onChange, options);
  root.addEventListener("keydown", onKey, options);
  root.addEventListener("fullscreenchange", onFullScreen, options);
  // In the next frame, since measuring may change the height and so call the observer again.
  const resizing = new ResizeObserver(() => requestAnimationFrame(measure));
  resizing.observe(root);

  root.classList.add("cardgames");
  root.lang = host.language;
  root.replaceChildren();
  measure();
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
