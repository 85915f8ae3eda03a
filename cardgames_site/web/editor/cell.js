// One live cell on the page: its code, its buttons and its messages.

import { all, one } from "../page/page.js";
import { element, Outputs, words } from "./outputs.js";

/**
 * @typedef {ReturnType<typeof import("./editor.js").makeEditor>} Editor
 * @typedef {import("../../../cardgames/display/view/types.js").Reply} Reply
 *
 * @typedef {object} Runner
 * @property {(cell: Cell) => void} run
 * @property {() => void} stop
 * @property {(cell: Cell, name: string, action: object) => Promise<Reply>} act
 */

const KEYS = /** @type {const} */ ([
  ["dedent", "⇤"],
  ["indent", "⇥"],
  ["undo", "↶"],
]);

/** @param {string} name @param {string} label @param {() => void} onclick */
export function button(name, label, onclick) {
  const made = Object.assign(element("button", "site-cell-button", label), { type: "button" });
  made.dataset.does = name;
  made.addEventListener("click", onclick);
  return made;
}

export class Cell {
  /** @type {Editor | undefined} */
  editor;
  /** Each version of the code that "start over" has replaced, oldest first. @type {string[]} */
  earlier = [];
  /** The code above that the output follows from. None while the output is the build's.
   * @type {string | undefined} */
  basis;
  /** The cell's own code, when the output was made. */
  #shownCode;
  #isBasisChanged = false;
  #told = "";
  #status = element("span", "site-cell-status");
  #startOver = button("start-over", words.start_over, () => this.#bringShipped());
  #takeBack = button("take-back", words.take_back, () => this.#bringEarlier());
  #runner;

  /** @param {HTMLElement} root @param {Runner} runner */
  constructor(root, runner) {
    this.root = root;
    this.id = root.dataset.cell ?? "";
    this.shipped = this.code = this.#shownCode = root.dataset.source ?? "";
    this.isHidden = "hidden" in root.dataset;
    this.raises = "raises" in root.dataset;
    this.outputs = new Outputs(one(".site-output", root), runner.act.bind(runner, this));
    this.#runner = runner;
  }

  /** This cell and the hidden ones right under it, which check it. @param {Cell[]} cells
   * @returns {Cell[]} */
  withChecks(cells) {
    const next = cells.find(({ root }) => root === this.root.nextElementSibling);
    return next?.isHidden ? [this, ...next.withChecks(cells)] : [this];
  }

  /** Put an editor in place of the printed code. @param {Editor} editor */
  open(editor) {
    this.editor = editor;
    const keys = KEYS.map(([name, sign]) => {
      const key = button(name, sign, () => editor.command(name));
      // The editor keeps the focus, and a tablet its keyboard. A real keyboard has these keys.
      key.addEventListener("mousedown", (event) => event.preventDefault());
      return Object.assign(key, { tabIndex: -1, title: words[name], ariaLabel: words[name] });
    });
    this.#status.setAttribute("aria-live", "polite");
    const bar = element(
      "div",
      "site-cell-bar",
      button("run", words.run, () => this.#runner.run(this)),
      button("stop", words.stop, () => this.#runner.stop()),
      this.#startOver,
      this.#takeBack,
      element("span", "site-cell-keys", ...keys),
    );
    for (const printed of all(":scope > :not(.site-output)", this.root)) printed.remove();
    this.root.prepend(element("div", "site-cell-code", editor.element, bar), this.#status);
    this.changed(this.code);
  }

  /** @param {string} code */
  changed(code) {
    this.code = code;
    if (this.root.dataset.state !== "running") this.tell("idle");
    this.#startOver.setAttribute("aria-disabled", String(code === this.shipped));
    const isKept = code === this.shipped || this.earlier.includes(code);
    this.#takeBack.hidden = !isKept || this.earlier.every((each) => each === code);
  }

  /** Makes room for a new output. @param {string} code @param {string} [basis] */
  beginOutput(code, basis) {
    this.outputs.clear();
    [this.#shownCode, this.basis] = [code, basis];
    this.root.removeAttribute("data-unsure");
    this.setBasisChanged(false);
  }

  /** @param {boolean} isChanged */
  setBasisChanged(isChanged) {
    this.#isBasisChanged = isChanged;
    this.#showStatus();
  }

  /** @param {"idle" | "running" | "done" | "failed" | "stopped"} state @param {string} [text] */
  tell(state, text = "") {
    this.root.dataset.state = state;
    this.#told = text;
    this.#showStatus();
  }

  #showStatus() {
    const isOwnChanged = this.code !== this.#shownCode;
    const isStale = (isOwnChanged || this.#isBasisChanged) && !this.outputs.isEmpty;
    const why = isOwnChanged ? words.changed : words.changed_above;
    const isBusy = ["running", "stopped"].includes(this.root.dataset.state ?? "");
    const text = isStale && !isBusy ? why : this.#told;
    this.root.toggleAttribute("data-stale", isStale);
    this.outputs.freezeTables(isStale);
    if (this.#status.textContent !== text) this.#status.textContent = text;
    if (this.isHidden && isStale) this.root.prepend(this.#status);
    else if (this.isHidden) this.#status.remove();
  }

  /** A tall cell's result may lie below the screen. A child who has scrolled on stays there. */
  revealResult() {
    const { top, bottom } = one(".site-cell-code", this.root).getBoundingClientRect();
    if (top < innerHeight && bottom > 0) this.#status.scrollIntoView({ block: "nearest" });
  }

  /** @param {(Node | string)[]} parts */
  warn(...parts) {
    const warning = element("div", "site-error", ...parts);
    warning.setAttribute("role", "alert");
    this.outputs.add(warning);
  }

  #bringShipped() {
    if (this.code === this.shipped) return;
    this.earlier = [...this.earlier.filter((each) => each !== this.code), this.code];
    this.editor?.replace(this.shipped);
  }

  /** Each press brings an older version, and the newest comes after the oldest. */
  #bringEarlier() {
    const place = Math.max(this.earlier.indexOf(this.code), 0);
    this.editor?.replace(this.earlier.at(place - 1) ?? this.code);
    if (this.#takeBack.hidden) this.#startOver.focus();
  }
}
