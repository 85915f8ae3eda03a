// Shows what a code, a file or a list would change, and changes it only when the adult accepts.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { filled, language, one } from "../page/page.js";
import { commit, storedEntries } from "./changes.js";
import {
  called,
  dialogCalled,
  faceOf,
  games,
  lessonsOn,
  orRefuse,
  tell,
  words,
} from "./context.js";
import { planMerge } from "./merging.js";
import { stepBetween } from "./steps.js";

/** @import { Code } from "./code.js" */
/** @import { Entries } from "./entries.js" */
/** @import { Note, Plan } from "./merging.js" */
/** @typedef {(entries: Entries, ticks: Set<string>) => Plan} Planner */

const dialog = dialogCalled("site-preview");

/** @param {Note} note @param {Map<string, string>} titles */
function sentence({ kind, about, values = {} }, titles) {
  const { game, lesson, was, had } = values;
  return filled(words.note[kind], {
    name: about ? called(about) : "",
    ...values,
    game: Object.hasOwn(games, game) ? games[game] : game,
    lesson: titles.get(String(lesson)) ?? lesson,
    was: called({ name: String(was), picture: String(had) }),
  });
}

/** @param {Note} note @param {Map<string, string>} titles @param {Set<string>} ticks */
function line(note, titles, ticks) {
  const { kind, about, tick } = note;
  const box = h("input", { type: "checkbox", value: tick, checked: ticks.has(tick ?? "") });
  const choice = Boolean(tick) && h("label", {}, box, words.note[`${kind}_tick`]);
  const text = h("span", {}, sentence(note, titles), choice);
  return h("li", { "data-note": kind, "data-key": tick }, about && faceOf(about), text);
}

/** @param {Plan} plan @param {Entries} before @param {Set<string>} ticks */
function show({ after, notes }, before, ticks) {
  const titles = new Map(
    lessonsOn(new Map([...before, ...after])).map((it) => [it.name, it.title]),
  );
  const name = (/** @type {Note} */ { about }) => (about ? called(about) : "");
  // What may be lost must not be hidden under thirty lines of good news.
  const rank = (/** @type {Note} */ { isLoss, tick }) => (isLoss ? 0 : tick ? 1 : 2);
  notes.sort((a, b) => rank(a) - rank(b) || name(a).localeCompare(name(b), language));
  patch(one(".site-notes"), ...notes.map((note) => line(note, titles, ticks)));
  const count = notes.filter(({ kind }) => kind === "new").length;
  const quiet = stepBetween(before, after).changes.length ? words.only_details : words.nothing_new;
  const news = count ? filled(words.new_children, { count }) : "";
  one(".site-summary").textContent = notes.length ? news : quiet;
}

/** Shows a plan's notes, and stores its result if the adult accepts.
 * @param {Planner} planner @param {string} done Said afterwards. @param {() => void} [then]
 * @param {boolean} isMerge False for the adult's own change. */
export function offer(planner, done, then, isMerge = true) {
  /** @type {Set<string>} */
  const ticks = new Set();
  /** @type {Entries} */
  let before;
  /** @type {Plan} */
  let plan;

  function update() {
    before = storedEntries();
    plan = planner(before, ticks);
    show(plan, before, ticks);
  }

  /** @param {Event} event */
  function accept(event) {
    const shown = one(".site-notes").textContent;
    update();
    // Another tab has changed something, so the adult must look again.
    if (one(".site-notes").textContent !== shown) return event.preventDefault();
    tell(commit(plan.after, done, isMerge) ? done : words.nothing_new);
    then?.();
  }

  one(".site-notes").replaceChildren();
  update();
  one(".site-notes").onchange = ({ target }) => {
    const { value, checked } = /** @type {HTMLInputElement} */ (target);
    if (checked) ticks.add(value);
    else ticks.delete(value);
    orRefuse(update);
  };
  one("[data-does=accept]").onclick = (event) => orRefuse(() => accept(event));
  if (!dialog.open) dialog.showModal();
}

/** Previews the merging of a code. @param {Code} code @param {() => void} [then] */
export const offerCode = ({ ledger }, then) =>
  offer((entries, ticks) => planMerge(entries, ledger, ticks), words.code_read, then);
