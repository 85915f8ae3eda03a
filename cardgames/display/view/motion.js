/** Makes cards glide from where they were. */

import { findAll } from "./dom.js";

const GLIDE_MS = 420;

const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** A text that changes when a card moves or is raised. @param {Element} root */
export function cardOrder(root) {
  const cards = findAll(root, ".cg-card");
  return cards.map((card) => `${card.dataset.key}${card.matches(".cg-is-raised")}`).join();
}

/** Where each keyed element is, measured from the root. @param {Element} root */
function places(root) {
  const origin = root.getBoundingClientRect();
  /** @type {Map<string | undefined, {x: number, y: number, width: number}>} */
  const found = new Map();
  for (const element of findAll(root, "[data-key]:not(.cg-face)")) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width / 2 - origin.left, top + height / 2 - origin.top];
    if (width)
      found.set(element.dataset.key, {
        x,
        y,
        width: element.dataset.art ? width : 0,
      });
  }
  return found;
}

/** Run `redraw`, then move every card from its old place. @param {Element} root @param {number} pace @param {() => void} redraw */
export function glide(root, pace, redraw) {
  const before = prefersStill() ? undefined : places(root);
  redraw();
  if (!before?.size) return;
  const cards = findAll(root, ".cg-card[data-key]");
  // One question for all: each one makes the browser work its styles out again.
  for (const running of root.getAnimations({ subtree: true }))
    if (running.id === "glide") running.cancel();
  const after = places(root);
  const timing = {
    id: "glide",
    duration: GLIDE_MS * Math.min(pace, 1.4),
    easing: "cubic-bezier(.3,.7,.3,1)",
  };
  for (const card of cards) {
    const { key, origin } = card.dataset;
    const from = before.get(key) ?? before.get(origin) ?? after.get(origin);
    const to = after.get(key);
    if (!from || !to) continue;
    const [x, y, scale] = [from.x - to.x, from.y - to.y, from.width ? from.width / to.width : 0.6];
    if (Math.hypot(x, y) < 1 && Math.abs(scale - 1) < 0.02) continue;
    card.animate({ transform: [`translate(${x}px,${y}px) scale(${scale})`, "none"] }, timing);
  }
}

/** Scroll no more than it takes to have the sentence and the table on screen. @param {Element} root */
export function reveal(root) {
  root.scrollIntoView({ block: "nearest", behavior: prefersStill() ? "auto" : "smooth" });
}

/** Shake what was wrong, also when it was wrong last time. @param {Element} root */
export function shakeWrong(root) {
  if (prefersStill()) return;
  const transform = [0, -6, 6, -4, 4, 0].map((x) => `translateX(${x}px)`);
  for (const element of findAll(root, ".cg-is-wrong")) element.animate({ transform }, 350);
}
