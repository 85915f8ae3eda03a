// One child's card: what has been done and is hard, and what an adult can change.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { profile } from "../children/children.js";
import { childrenByName, editProfile, nameOf } from "../children/profile.js";
import { isMidway } from "../children/progress.js";
import { filled, language, one, page } from "../page/page.js";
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
 * @param {{about: Child[], question: string, yes: string, done: string, isHarmless?: boolean}} texts
 * @param {(entries: Entries) => Entries} edit @param {() => void} [then]
 */
function afterAsking({ about, question, yes, done, isHarmless = false }, edit, then) {
  const dialog = dialogCalled("site-question");
  dialog.classList.toggle("site-harmless", isHarmless);
  patch(one("p", dialog), ...about.map((child) => faceOf(profile(child))), h("span", {}, question));
  one(".site-danger", dialog).textContent = yes;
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
  const values = { name: nameOf(child), lesson };
  const question = filled(progress.reset_question, values);
  const texts = { question, yes: progress.reset_yes, done: filled(words.was_reset, values) };
  afterAsking({ about: [child], ...texts }, (entries) => resetLesson(entries, child, name));
}

/** @param {Child} child */
function askToRemove(child) {
  const values = { name: nameOf(child) };
  const question = filled(progress.remove_question, values);
  const texts = { question, yes: progress.remove_yes, done: filled(words.was_removed, values) };
  afterAsking({ about: [child], ...texts }, (entries) => removeChild(entries, child));
}

/** @param {Child} child @param {string} game */
function askToWithdraw(child, game) {
  const values = { name: nameOf(child), game: games[game] };
  const question = filled(words.withdraw_question, values);
  const texts = { question, yes: words.withdraw_yes, done: filled(words.was_withdrawn, values) };
  afterAsking({ about: [child], ...texts }, (entries) => withdrawLicence(entries, child, game));
}

/** @param {Child} child */
function askToSplit(child) {
  const names = [profile(child), ...(classHere().get(child)?.doubles ?? [])].map(called);
  const values = { names: new Intl.ListFormat(language).format(names) };
  const question = filled(words.split_question, values);
  const texts = { question, yes: words.split_yes, done: filled(words.was_split, values) };
  afterAsking({ about: [child], ...texts }, (entries) => splitChild(entries, child));
}

/** Asks if what was played before a pass came is its child's.
 * @param {Child} earlier @param {Child} child @param {() => void} then */
export function askWhoseStars(earlier, child, then) {
  const values = { name: nameOf(child), other: nameOf(earlier) };
  const question = filled(words.whose_question, values);
  const texts = { question, yes: words.whose_yes, done: filled(words.was_joined, values) };
  afterAsking(
    { about: [earlier, child], ...texts, isHarmless: true },
    (it) => joinChildren(it, child, earlier),
    then,
  );
}

/** @param {Child} double @param {Child} child */
function askToJoin(double, child) {
  const values = { name: nameOf(child), other: nameOf(double) };
  const question = filled(words.join_question, values);
  const texts = { question, yes: words.join_yes, done: filled(words.was_joined, values) };
  afterAsking({ about: [double, child], ...texts }, (it) => joinChildren(it, child, double));
}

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
    askToJoin(double, button.value);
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
  else if (does === "remove") askToRemove(child);
  else if (does === "join") chooseSameChild(child);
  else if (does === "edit") editProfile(child);
  else {
    dialogCalled("site-report").close();
    showPasses([child]);
  }
}
