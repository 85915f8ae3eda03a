// The whole class in a table that fits one screen and one sheet.
import { h } from "../../../cardgames/display/view/dom.js";
import { dayOf } from "../children/numbers.js";
import { address, filled, listed } from "../page/page.js";
import {
  called,
  dayInWords,
  faceOf,
  games,
  pictureOf,
  progress,
  siteAddress,
  words,
} from "./context.js";
import { linkTo, MOST_HARD_LESSONS, mistakesIfHard, numbered, standing } from "./reports.js";

/** @import { Child } from "../children/owners.js" */
/** @import { Lesson } from "./context.js" */
/** @import { Summary } from "./summary.js" */
/** @typedef {[Child, Summary]} Row */

const MANY_MISTAKES = 3;
// More children than this stand in two tables, if the screen has room for them side by side.
const LONGEST_TABLE = 12;
const [NAMES_PX, COLUMN_PX] = [140, 17];
/** @type {Record<string, string>} */
const GAME_ART = { "go-fish": "fish", hearts: "suit-H" };

/** @param {Row} row @param {Lesson} lesson */
function lessonCell([child, record], lesson) {
  const { count, isBegun, text } = standing(child, record, lesson);
  const isHard = mistakesIfHard(record, lesson) >= MANY_MISTAKES;
  const parts = { "data-earned": count, class: isHard && "site-hard" };
  const title = `${numbered(lesson)}: ${text}`;
  return h("td", { ...parts, title }, count ? String(count) : isBegun && "…");
}

/** @param {Row} row @param {Lesson[]} lessons */
function tableRow(row, lessons) {
  const [child, record] = row;
  const name = h("button", { value: child }, faceOf(record), h("span", {}, called(record)));
  return h(
    "tr",
    { "data-key": `row ${child}` },
    h("th", { scope: "row" }, name),
    ...lessons.map((lesson) => lessonCell(row, lesson)),
    ...Object.keys(games).map((game) => {
      return h("td", { class: "site-has-passed" }, record.licences.has(game) && "✓");
    }),
  );
}

/** @param {Row[]} rows @param {Lesson[]} lessons */
function table(rows, lessons) {
  const titles = lessons.map((lesson) => {
    const text = lesson.number ? String(lesson.number) : h("span", {}, lesson.title);
    return h("th", { scope: "col", title: lesson.title }, text);
  });
  const licences = Object.entries(games).map(([game, title]) => {
    const alt = `${progress.licences}: ${title}`;
    const picture = h("img", { src: address(`art/${GAME_ART[game]}.svg`), alt });
    return h("th", { scope: "col", title: alt }, picture);
  });
  const first = h("th", { scope: "col" }, words.child);
  const head = h("thead", {}, h("tr", {}, first, ...titles, ...licences));
  const body = h("tbody", {}, ...rows.map((row) => tableRow(row, lessons)));
  return h("table", { class: "site-grid" }, head, body);
}

/** @param {Summary[]} records @param {Lesson[]} lessons */
function hardest(records, lessons) {
  const counted = lessons.map((lesson) => {
    const counts = records.map((record) => mistakesIfHard(record, lesson));
    const count = counts.reduce((sum, each) => sum + each, 0);
    return { lesson, count, children: counts.filter(Boolean).length };
  });
  const hard = counted.filter(({ count }) => count).sort((a, b) => b.count - a.count);
  const items = hard.slice(0, MOST_HARD_LESSONS).map(({ lesson, count, children }) => {
    return h("span", {}, linkTo(lesson), ` ${filled(words.class_mistakes, { count, children })} `);
  });
  const label = h("strong", {}, `${words.hardest} `);
  return h(
    "p",
    { class: "site-hardest" },
    label,
    ...(items.length ? items : [progress.nothing_hard]),
  );
}

/** Children who cannot read know themselves by the picture alone. @param {Summary[]} records */
function samePictures(records) {
  const pictures = records.map(pictureOf);
  const sharing = records.filter((it) => pictures.filter((p) => p === pictureOf(it)).length > 1);
  const names = listed(sharing.map(called));
  return Boolean(names) && h("p", { class: "site-same" }, filled(words.same_picture, { names }));
}

/** What a printed sheet needs to be understood alone. @param {Lesson[]} lessons */
function legend(lessons) {
  const titles = lessons.filter(({ number }) => number).map(numbered);
  const source = [dayInWords(dayOf(new Date())), siteAddress];
  return h(
    "p",
    { class: "site-legend" },
    [...titles, ...source].map((it) => it.replace(". ", ".\u00a0")).join(" · "),
  );
}

/** @param {Row[]} rows @param {Lesson[]} lessons */
export function overview(rows, lessons) {
  const records = rows.map(([, record]) => record);
  const width = NAMES_PX + COLUMN_PX * (lessons.length + Object.keys(games).length);
  const isSplit = rows.length > LONGEST_TABLE && 2 * width + 24 <= innerWidth;
  const half = Math.ceil(rows.length / 2);
  const parts = isSplit ? [rows.slice(0, half), rows.slice(half)] : [rows];
  const style = `--site-rows: ${parts[0].length}; --site-all-rows: ${rows.length}`;
  const frame = { class: "site-grids", style };
  return [
    h("div", frame, ...parts.map((part) => table(part, lessons))),
    hardest(records, lessons),
    h("p", { class: "site-key" }, words.key),
    samePictures(records),
    legend(lessons),
  ];
}
