// One child's card: what has been done and is hard, and what an adult can change.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { profile } from "../children/children.js";
import { childrenByName, editProfile, nameOf } from "../children/profile.js";
import { isMidway } from "../children/progress.js";
import { filled, listed, one, page } from "../page/page.js";
import { classHere } from "./carrying.js";
import { commit, storedEntries } from "./changes.js";
import {
  called,
  dayInWords,
  dialogCalled,
  faceOf,
  games,
  lessonsOn,
  orRefuse,
  progress,
  tell,
  words,
} from "./context.js";
import { joinChildren, removeChild, resetLesson, splitChild, withdrawLicence } from "./editing.js";
import { showPasses } from "./sharing.js";

/** @import { Child } from "../children/owners.js" */
/** @import { Lesson } from "./context.js" */
/** @import { Entries } from "./entries.js" */
/** @import { Summary } from "./summary.js" */

export const MOST_HARD_LESSONS = 3;
const HARD_SHARE = 1 / 8;

/** Counts a child's mistakes in a lesson, or 0 once right answers have outweighed them.
 * @param {Summary} record @param {Lesson} lesson */
export function mistakesIfHard({ answers }, { name }) {
  const { wrong = 0, all = 0 } = answers.get(name) ?? {};
  return wrong > all * HARD_SHARE ? wrong : 0;
}

/** @param {Lesson} lesson */
export const numbered = ({ number, title }) => (number ? `${number}. ${title}` : title);

/** @param {Lesson} lesson */
export const linkTo = ({ url, title }) => (url ? h("a", { href: url }, title) : title);

/** @param {Child} child @param {Summary} record @param {Lesson} lesson */
export function standing(child, record, { name }) {
  const isBegun = isMidway(name, child) || record.answers.has(name);
  const unfinished = isBegun ? progress.begun : progress.not_begun;
  const count = record.stars.get(name) ?? 0;
  return { count, isBegun, text: count ? filled(page.view.stars, { count }) : unfinished };
}

/** @param {Child} child @param {Summary} record @param {Lesson} lesson */
function lessonButton(child, record, lesson) {
  const { count, isBegun, text } = standing(child, record, lesson);
  const label = `${numbered(lesson)}: ${text}`;
  const parts = { "data-does": "reset", value: lesson.name, disabled: !count && !isBegun };
  const width = !lesson.number && "site-titled";
  return h(
    "button",
    { ...parts, class: width, "data-earned": count, title: label, "aria-label": label },
    h("b", {}, String(lesson.number ?? lesson.title)),
    h("span", {}, "★".repeat(count) || (isBegun && "…")),
  );
}

/** @param {Summary} record @param {Lesson[]} lessons */
function hardLessons(record, lessons) {
  const counted = lessons.map((it) => ({ ...it, count: mistakesIfHard(record, it) }));
  const hard = counted.filter(({ count }) => count).sort((a, b) => b.count - a.count);
  return hard.slice(0, MOST_HARD_LESSONS).map(({ count, ...lesson }) => {
    return h("dd", {}, linkTo(lesson), ` ${filled(progress.mistakes, { count })}`);
  });
}

/** @param {Child} child @param {Summary} record @param {Lesson[]} lessons @param {boolean} hasOthers */
export function report(child, record, lessons, hasOthers) {
  const hard = hardLessons(record, lessons);
  const licences = Object.entries(games).map(([game, title]) => {
    const day = record.licences.get(game);
    const values = { game: title, date: day ? dayInWords(day) : "" };
    const text = filled(day ? progress.passed : progress.not_passed, values);
    if (!day) return h("dd", {}, text);
    const parts = { class: "site-plain", "data-does": "withdraw", value: game };
    return h("dd", { class: "site-has-passed" }, `${text} `, h("button", parts, words.withdraw));
  });
  /** @param {string} does @param {string} label */
  const button = (does, label) => h("button", { class: "site-plain", "data-does": does }, label);
  return h(
    "section",
    { class: "site-report", "data-child": child, "data-key": `report ${child}` },
    h("h3", {}, faceOf(record), h("span", {}, called(record))),
    h("div", { class: "site-marks" }, ...lessons.map((it) => lessonButton(child, record, it))),
    h(
      "dl",
      {},
      h("dt", {}, progress.licences),
      ...licences,
      h("dt", {}, progress.hard),
      ...(hard.length ? hard : [h("dd", {}, progress.nothing_hard)]),
      h("dt", {}, progress.practice),
      h("dd", {}, filled(progress.practised, { count: record.practised })),
    ),
    button("edit", progress.edit),
    button("show-pass", words.pass),
    hasOthers && button("join", words.join),
    record.doubles.length > 0 && button("split", words.split),
    button("remove", progress.remove),
  );
}

/**
 * Asks the adult before a change to the class, and says afterwards that it is done.
 * @param {string} kind Its words' key under `class.ask`.
 * @param {Child[]} about The last is the sentences' `name`, and the first their `other`.
 * @param {(entries: Entries) => Entries} edit @param {Record<string, string>} [more] Placeholders.
 * @param {() => void} [then]
 */
function afterAsking(kind, about, edit, more, then) {
  const values = { name: nameOf(about[about.length - 1]), other: nameOf(about[0]), ...more };
  const [question, done] = ["question", "done"].map((it) => filled(words.ask[kind][it], values));
  const dialog = dialogCalled("site-question");
  dialog.classList.toggle("site-harmless", kind === "whose");
  patch(one("p", dialog), ...about.map((child) => faceOf(profile(child))), h("span", {}, question));
  one(".site-danger", dialog).textContent = words.ask[kind].yes;
  one(".site-danger", dialog).onclick = () =>
    orRefuse(() => {
      // Another tab may have removed one of them.
      if (!about.every((child) => childrenByName().includes(child))) return;
      commit(edit(storedEntries()), done);
      tell(done);
      then?.();
    });
  dialog.showModal();
}

/** @param {Child} child @param {string} name */
function askToReset(child, name) {
  const lesson = lessonsOn(storedEntries()).find((each) => each.name === name)?.title ?? name;
  afterAsking("reset", [child], (entries) => resetLesson(entries, child, name), { lesson });
}

/** @param {Child} child @param {string} game */
const askToWithdraw = (child, game) =>
  afterAsking("withdraw", [child], (it) => withdrawLicence(it, child, game), { game: games[game] });

/** @param {Child} child */
function askToSplit(child) {
  const names = listed([profile(child), ...(classHere().get(child)?.doubles ?? [])].map(called));
  afterAsking("split", [child], (entries) => splitChild(entries, child), { names });
}

/** Asks if what was played before a pass came is its child's.
 * @param {Child} earlier @param {Child} child @param {() => void} then */
export const askWhoseStars = (earlier, child, then) =>
  afterAsking("whose", [earlier, child], (it) => joinChildren(it, child, earlier), {}, then);

/** @param {Child} double */
function chooseSameChild(double) {
  const dialog = dialogCalled("site-join");
  one("h2", dialog).textContent = filled(words.join_whom, { name: nameOf(double) });
  const choices = childrenByName()
    .filter((child) => child !== double)
    .map((child) => {
      const parts = { class: "site-plain", value: child };
      return h("button", parts, faceOf(profile(child)), nameOf(child));
    });
  patch(one(".site-doubles"), ...choices);
  one(".site-doubles").onclick = ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (!button) return;
    dialog.close();
    afterAsking("join", [double, button.value], (it) => joinChildren(it, button.value, double));
  };
  dialog.showModal();
}

/** Answers a tap on a card's button. @param {Event} event */
export function onReportTap({ target }) {
  const button = /** @type {Element} */ (target).closest("button");
  const child = button?.closest("section")?.dataset.child;
  if (!button || child === undefined) return;
  const { does } = button.dataset;
  if (does === "reset") askToReset(child, button.value);
  else if (does === "withdraw") askToWithdraw(child, button.value);
  else if (does === "split") askToSplit(child);
  else if (does === "remove") afterAsking("remove", [child], (it) => removeChild(it, child));
  else if (does === "join") chooseSameChild(child);
  else if (does === "edit") editProfile(child);
  else {
    dialogCalled("site-report").close();
    showPasses([child]);
  }
}
