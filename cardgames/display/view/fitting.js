/** Fits what is drawn to the screen: the table's size, the hands' rows and the names in a table. */

import { findAll } from "./dom.js";

// The least of a card that shows in a hand: a fingertip.
const FINGERTIP = 44;
const WIDE = 600;
const SIDEWAYS = "(max-height: 480px) and (min-width: 560px)";
const LANDSCAPE = "(min-aspect-ratio: 5 / 4) and (min-width: 900px)";
const IN_GROWING_FRAME = ".cg-framed:not(.cg-full)";
// How far things give way before the page scrolls instead, or names are turned.
const TABLE_SIZES = [1, 0.92, 0.84, 0.76];
const LANDSCAPE_SIZES = [...TABLE_SIZES, 0.68, 0.6, 0.52];
const LETTER_SIZES = [1, 0.9];

/** Spread each hand over as few rows as fit, with equally many cards in each. @param {Element} root */
function fitHands(root) {
  for (const hand of findAll(root, ".cg-pile-hand")) {
    const row = /** @type {HTMLElement} */ (hand.firstElementChild);
    const width = /** @type {HTMLElement | null} */ (row.firstElementChild)?.offsetWidth;
    if (!width) continue;
    const room = hand.clientWidth - width;
    const rows = Math.ceil(row.children.length / Math.max(1, Math.floor(room / FINGERTIP) + 1));
    const gaps = Math.ceil(row.children.length / rows) - 1;
    const step = Math.floor(Math.min(width + 6, gaps ? room / gaps : width));
    hand.style.setProperty("--step", `${step}px`);
    hand.style.setProperty("--row", `${gaps * step + Math.max(width, step) + 1}px`);
  }
}

/** Shrink a table's head until its words stand whole, or else turn them. @param {Element} root */
function fitNames(root) {
  for (const table of findAll(root, ".cg-table")) {
    const panel = /** @type {HTMLElement} */ (table.parentElement);
    const room = panel.clientWidth - 2 * Number.parseFloat(getComputedStyle(panel).paddingLeft);
    delete table.dataset.tight;
    const fits = LETTER_SIZES.some((size) => {
      table.style.setProperty("--letters", String(size));
      return table.offsetWidth <= room + 1;
    });
    if (!fits) table.dataset.tight = "";
  }
}

export class Fitting {
  /** The place among the sizes. It only grows within a kind of scene, so a game stands still. */
  #step = 0;
  #fitted = "";
  #screen = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** Call it when the root may have another width, or the screen another shape. */
  resize() {
    const { root } = this;
    const width = root.clientWidth;
    const isSideways = matchMedia(SIDEWAYS).matches && !root.matches(IN_GROWING_FRAME);
    // Not `innerHeight`, which changes as a phone's bars slide in and out.
    const screen = `${width} ${document.documentElement.clientHeight} ${root.matches(".cg-full")}`;
    if (screen === this.#screen) return;
    this.#screen = screen;
    root.style.setProperty("--width", `${width}px`);
    root.classList.toggle("cg-sideways", isSideways);
    root.classList.toggle("cg-wide", width >= WIDE && !isSideways);
    const isProjected = root.matches(".cg-full.cg-wide") && matchMedia(LANDSCAPE).matches;
    root.classList.toggle("cg-projected", isProjected);
    this.#fitted = "";
    this.fit();
  }

  /** Call it after each drawing. */
  fit() {
    const { root } = this;
    if (this.#fitted !== root.dataset.scene) this.#step = 0;
    this.#fitted = root.dataset.scene ?? "";
    fitNames(root);
    // A form may scroll, but a hand belongs on screen with its sentence.
    const hasCards = root.querySelector(".cg-felt:not([hidden]) .cg-card");
    const mustFit = hasCards && !root.matches(IN_GROWING_FRAME);
    const sizes = root.matches(".cg-projected, .cg-sideways") ? LANDSCAPE_SIZES : TABLE_SIZES;
    for (; ; this.#step++) {
      root.style.setProperty("--fit", String(sizes[this.#step]));
      fitHands(root);
      if (!mustFit || this.#step === sizes.length - 1 || !this.#overflows()) break;
    }
  }

  /** A notice under the felt does not count: it comes and goes. */
  #overflows() {
    const { root } = this;
    const { bottom } = findAll(root, ".cg-felt")[0].getBoundingClientRect();
    const frame = Number.parseFloat(getComputedStyle(root).paddingBottom);
    return (
      bottom + frame - root.getBoundingClientRect().top > document.documentElement.clientHeight
    );
  }
}
