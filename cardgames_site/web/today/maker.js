// The adults' page that makes today's link. The route is in the address, so a bookmark keeps it.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { icon } from "../../../cardgames/display/view/icons.js";
import { tab } from "../children/device.js";
import { textInLink } from "../links/arriving.js";
import { askPython, openHashPage } from "../links/hash-page.js";
import { withCheck } from "../links/route-check.js";
import { ADD, lessonStep, MOST_STEPS, readRoute, routeText } from "../links/route-text.js";
import { stop } from "../links/tiles.js";
import { isTooOld } from "../page/browser-support.js";
import { all, filled, fromHome, one, page } from "../page/page.js";
import { showLargeCode } from "../page/qr.js";
import { readGameForm, showGameForm } from "./game-form.js";

/** @import { Step } from "../links/route-text.js" */

// The teacher may leave to write a lesson, and come back with it.
const DRAFT = "route-draft";

/** The value of the box that stands for a step. @param {Step} step */
const boxValue = (step) => (step.kind === "game" ? step.name : routeText([step]));

export class Maker {
  /** @type {Step[]} */
  #steps;
  #problem = "";
  /** How many answers Python owes. Until they have come, the link is not ready. */
  #pending = 0;
  #box;
  #stops;
  #words;
  onChange = () => {};

  /** @param {HTMLElement} box */
  constructor(box) {
    const { stops, words, problems } = openHashPage(box);
    this.#box = box;
    this.#stops = stops;
    this.#words = words;
    const [given, draft] = [location.hash.slice(1), tab.read(DRAFT) ?? ""];
    const text = given.startsWith(ADD) ? `${draft},${given.slice(ADD.length)}` : given || draft;
    const { steps, unknown, refusal } = readRoute(text, stops);
    this.#steps = refusal ? readRoute(draft, stops).steps : withoutRepeats(steps);
    if (refusal) this.#problem = filled(problems[refusal], { most: MOST_STEPS });
    if (unknown.length) this.#problem = filled(problems.unknown, { steps: unknown.join(", ") });

    one(".site-offers", box).addEventListener("change", ({ target }) =>
      this.#change(/** @type {any} */ (target)),
    );
    one(".site-chosen", box).addEventListener("click", ({ target }) => {
      const button = /** @type {Element} */ (target).closest("button[data-does]");
      if (button instanceof HTMLElement) this.#press(button);
    });
    const paste = one(".site-own-link", box);
    paste.addEventListener("paste", () => setTimeout(() => this.#addLesson()));
    paste.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#addLesson();
    });
    this.#show();
    if (given.startsWith(ADD)) one(".site-chosen", box).scrollIntoView({ block: "nearest" });
  }

  get text() {
    return routeText(this.#steps);
  }

  get #link() {
    return fromHome(`today/#${withCheck(this.text)}`);
  }

  /** @param {HTMLInputElement} input */
  async #change(input) {
    if (input.closest(".site-own-link")) return;
    this.#problem = "";
    const form = input.closest("[data-game]");
    if (form instanceof HTMLElement) await this.#setGame(form);
    else if (input.checked) this.#add(readRoute(input.dataset.step ?? "", this.#stops).steps[0]);
    else this.#steps = this.#steps.filter((step) => boxValue(step) !== input.value);
    this.#show();
  }

  /** @param {Step} step */
  #add(step) {
    if (this.#steps.length < MOST_STEPS) this.#steps = withoutRepeats([...this.#steps, step]);
    else this.#problem = filled(this.#words.full, { most: MOST_STEPS });
  }

  /** @param {HTMLElement} button */
  #press({ dataset: { does, index } }) {
    if (does === "show-link") return showLargeCode(this.#link);
    this.#problem = "";
    const from = Number(index);
    const [step] = does === "clear" ? this.#steps.splice(0) : this.#steps.splice(from, 1);
    if (does === "earlier") this.#steps.splice(from - 1, 0, step);
    if (does === "later") this.#steps.splice(from + 1, 0, step);
    const focused = document.activeElement;
    this.#show();
    // Moving an element takes the focus from it.
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /** The rules are Python's, so it checks them and writes the game's link. @param {HTMLElement} form */
  async #setGame(form) {
    const { game } = form.dataset;
    const { query, why } = await this.#ask({ game, fields: readGameForm(form) });
    one(".site-note", form).textContent = why ?? "";
    const step = this.#steps.find(({ name }) => name === game);
    if (step && query) step.query = query;
  }

  async #addLesson() {
    const field = /** @type {HTMLInputElement} */ (one(".site-own-link input", this.#box));
    const text = textInLink(field.value);
    if (!text) return;
    const { title, why } = await this.#ask({ lesson: text });
    one(".site-own-link .site-note", this.#box).textContent = why ?? "";
    if (!why) {
      field.value = "";
      this.#add(lessonStep(text, title));
    }
    this.#show();
  }

  /** @param {object} link @returns {Promise<Record<string, string>>} */
  async #ask(link) {
    if (isTooOld) return { why: this.#words.no_python };
    this.#pending += 1;
    this.#show();
    try {
      return await askPython(link);
    } catch (error) {
      console.warn(error);
      return { why: this.#words.no_python };
    } finally {
      this.#pending -= 1;
    }
  }

  #show() {
    const [steps, words, text] = [this.#steps, this.#words, this.text];
    tab.write(DRAFT, text);
    history.replaceState(null, "", text ? `#${text}` : location.pathname);
    for (const input of /** @type {HTMLInputElement[]} */ (all("[data-step]", this.#box))) {
      input.checked = steps.some((step) => boxValue(step) === input.value);
    }
    for (const week of all("a[data-route]"))
      week.setAttribute("aria-current", String(week.dataset.route === text));
    for (const form of all("[data-game]", this.#box)) {
      const step = steps.find(({ name }) => name === form.dataset.game);
      form.hidden = !step;
      if (!this.#pending) showGameForm(form, step?.query ?? "");
    }
    const isReady = steps.length > 0 && !this.#pending;
    one("[data-does=show-board-code]").toggleAttribute("disabled", !isReady);
    const button = { class: "site-plain", "data-does": "show-link", disabled: !isReady };
    patch(
      one(".site-chosen > div", this.#box),
      this.#problem && h("p", { class: "site-note", role: "status" }, this.#problem),
      steps.length
        ? h("ol", {}, ...steps.map((_, index) => this.#row(index)))
        : h("p", {}, words.empty),
      isReady && h("a", { "data-route-link": "", href: this.#link }, this.#link),
      steps.length > 0 &&
        h("button", button, icon("link"), this.#pending ? words.working : words.show),
      steps.length > 0 && h("button", { class: "site-plain", "data-does": "clear" }, words.clear),
    );
    this.onChange();
  }

  /** @param {number} index */
  #row(index) {
    const step = this.#steps[index];
    const title = step.title || page.links.lesson;
    /** @param {string} does @param {Parameters<typeof icon>[0]} picture */
    const button = (does, picture, disabled = false) => {
      const label = filled(this.#words[does], { title });
      const parts = { "data-does": does, "data-index": index, "aria-label": label, disabled };
      return h("button", { class: "site-round", ...parts }, icon(picture));
    };
    return h(
      "li",
      { "data-key": routeText([step]) },
      stop({ ...step, number: undefined }),
      h("span", {}, title),
      button("earlier", "back", index === 0),
      button("later", "next", index === this.#steps.length - 1),
      button("remove", "close"),
    );
  }
}

/** @param {Step[]} steps */
const withoutRepeats = (steps) => [
  ...new Map(steps.map((step) => [routeText([step]), step])).values(),
];
