// What stands under a live cell: all that its last run showed.
import { show } from "../activities/activities.js";
import { all, page } from "../page/page.js";
import { sanitize } from "./sanitize.js";

/**
 * @import { Action, Reply, View } from "../../../cardgames/display/view/types.js"
 *
 * @typedef {object} Output See screen.py.
 * @property {string} [printed]
 * @property {string} [text]
 * @property {string} [html]
 * @property {number} [place] An output with the same place is drawn over.
 * @property {string} [activity]
 * @property {Reply} [first]
 * @property {boolean} [isCut]
 */

/** The editor's sentences. @type {Record<string, string>} */
export const words = /** @type {any} */ (page).editor;

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export class Outputs {
  /** @type {Map<number, HTMLElement>} */
  #places = new Map();
  /** @type {Map<HTMLElement, View>} */
  #views = new Map();
  #told = "";
  /** How far from the end of the printed text the next sign goes, after a `\r`. */
  #back = 0;
  #box;
  #act;

  /** @param {HTMLElement} box @param {(name: string, action: Action) => Promise<Reply>} act */
  constructor(box, act) {
    this.#box = box;
    this.#act = act;
  }

  clear() {
    for (const view of this.#views.values()) view.destroy();
    this.#views.clear();
    this.#places.clear();
    this.#box.replaceChildren();
    this.#box.removeAttribute("tabindex");
  }

  get isEmpty() {
    return !this.#box.firstElementChild;
  }

  /** A table from older code stays in place, but cannot be played. @param {boolean} isFrozen */
  freezeTables(isFrozen) {
    for (const table of all(".site-activity", this.#box)) table.toggleAttribute("inert", isFrozen);
  }

  /** @param {Output} output */
  show({ printed, text, html, place, activity, first, isCut }) {
    if (isCut) return this.#cut();
    if (printed) return this.#print(printed);
    if (activity && first) return this.#play(activity, first);
    const drawn = element("div", "", html ? sanitize(html) : text ? textBox(text) : "");
    const before = place && this.#places.get(place);
    if (before) before.replaceWith(drawn);
    else this.#box.append(drawn);
    if (place) this.#places.set(place, drawn);
  }

  /** @param {HTMLElement} part */
  add(part) {
    this.#box.append(part);
  }

  /** The run is over, however it ended. */
  finish() {
    for (const drawn of this.#places.values()) if (all("progress", drawn).length) drawn.remove();
  }

  /** @param {string} text */
  tellAtTables(text) {
    if (text !== this.#told) for (const view of this.#views.values()) view.notice(text);
    this.#told = text;
  }

  /** A table lives in the worker, and ends with it. */
  endTables() {
    for (const [box, view] of this.#views) {
      view.destroy();
      box.replaceWith(element("p", "site-cut", words.run_again));
    }
    this.#views.clear();
  }

  /** A flood scrolls in its own box, which keeps Stop on the screen. */
  #cut() {
    this.#box.tabIndex = 0;
    this.#box.append(element("p", "site-cut is-flood", words.cut));
  }

  /** As in Jupyter, `\r` goes to the start of the line and `\b` takes a sign away.
   * @param {string} text */
  #print(text) {
    if (!this.#box.lastElementChild?.matches("pre")) {
      this.#box.append(textBox(""));
      this.#back = 0;
    }
    const printed = /** @type {Text} */ (this.#box.lastElementChild?.firstChild);
    for (const piece of text.split(/([\r\n\b])/)) {
      const at = printed.length - this.#back;
      if (piece === "\r") {
        this.#back = printed.length - printed.data.lastIndexOf("\n") - 1;
      } else if (piece === "\n") {
        printed.appendData(piece);
        this.#back = 0;
      } else if (piece === "\b") {
        if (at > 0 && printed.data[at - 1] !== "\n") printed.deleteData(at - 1, 1);
      } else {
        printed.replaceData(at, piece.length, piece);
        this.#back = Math.max(0, this.#back - piece.length);
      }
    }
  }

  /** @param {string} name @param {Reply} first */
  #play(name, first) {
    const box = this.#box.appendChild(element("div", "site-activity"));
    const root = box.appendChild(element("div", ""));
    const send = (/** @type {Action} */ action) => this.#act(name, action);
    this.#views.set(box, show(root, { first, send }, { name }));
  }
}

/** A long text scrolls, so the keyboard must reach it. @param {string} text */
const textBox = (text) => Object.assign(element("pre", "site-printed", text), { tabIndex: 0 });
