// Reads the children's names from a list, as it comes out of a spreadsheet or a message.
import { parse } from "papaparse";
import { Refusal } from "./refusal.js";

const LONGEST_LIST = 20_000;
const LONGEST_NAME = 20;
const FIRST_NAME = /^((elevens )?f[oö]r ?na[vm]n(et)?|tilltalsnamn|(first|given) ?name)$/i;
const NAME = /^((elev(ens)?|full|fullt|fullständigt) ?)?(na[vm]n|name)$|^(elev|elever|student)$/i;
const SURNAME = /^((elevens )?e[tf]ter ?na[vm]n|(last|family|sur) ?name)$/i;
// A number, an address, a label, and what a sheet has above and below its table.
const NO_NAME = /\d[\d\p{L}]|[@:=]|^(klasse?(list[ae])?|sum|summa|totalt?|antall?|sid[ae])\b/iu;
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\ufeff]/g;
const BETWEEN_NAMES = /\s(?:og|och|and|&|\+|\/)\s|\s(?=\d+[.)]\s)/;

/** Drops a bullet or number before a name, and quotes or a full stop around it. */
function tidy(cell = "") {
  const words = cell.replace(/\s+/g, " ").replace(/^[\s"«”“*•·–—-]*(\d+[.):] ?|\d+ )?/, "");
  return words.replace(/[\s"»”!:]+$/, "").replace(/(\p{L}{2})\.$/u, "$1");
}

/** @param {string} cell */
const isName = (cell) =>
  /\p{L}/u.test(cell) && ![NO_NAME, FIRST_NAME, NAME, SURNAME].some((other) => other.test(cell));

/** Gives namesakes as much of their surnames as tells them apart.
 * @param {string[][]} names Each is a first name and a surname. */
const toldApart = (names) =>
  names.map(([first, last]) => {
    const others = names.filter((other) => other[0] === first && other[1] !== last);
    const starts = [...last].map((_, length) => last.slice(0, length));
    const enough = starts.find((start) => !others.some(([, it]) => it.startsWith(start))) ?? last;
    return [...`${first} ${enough}`].slice(0, LONGEST_NAME).join("").trim();
  });

/** Drops the surnames if every name has one. One or two such names may just be double names.
 * @param {string[]} names */
function firstNames(names, fewest = 3) {
  const parts = names.map((name) =>
    name.includes(",") ? name.split(",").map(tidy).reverse() : name.split(/ (?=\p{L}{2}\S*$)/u),
  );
  const areFull = names.length >= fewest && parts.every(({ length }) => length === 2);
  return toldApart(areFull ? parts : names.map((name) => [name, ""]));
}

/** @param {string[]} row */
const countFilled = (row) => row.filter((cell) => cell.trim()).length;

/** Returns the names under a known heading, if a table's row has just one. @param {string[][]} rows */
function underHeading(rows) {
  for (const heading of [FIRST_NAME, NAME]) {
    const isHeading = (/** @type {string} */ cell) => heading.test(cell);
    const top = rows.findIndex((row) => row.length > 1 && row.filter(isHeading).length === 1);
    if (top < 0) continue;
    const column = rows[top].findIndex(isHeading);
    const surnames = rows[top].findIndex((cell) => SURNAME.test(cell));
    // A lone cell after an empty row is a note under the table.
    const isNote = (/** @type {number} */ at) =>
      countFilled(rows[top]) > 1 && countFilled(rows[at]) === 1 && !countFilled(rows[at - 1]);
    const children = rows.filter((row, at) => at > top && isName(row[column] ?? "") && !isNote(at));
    const names = children.map((row) => row[column]);
    if (heading === NAME && surnames < 0) return firstNames(names, 1);
    return toldApart(children.map((row) => [row[column], row[surnames] ?? ""]));
  }
  return undefined;
}

/** Finds the names in cells of any kind. What stands before a colon introduces them.
 * @param {string[]} cells */
function namesAmong(cells) {
  const parts = cells.flatMap((cell = "") => cell.replace(/^.*:/s, "").split(BETWEEN_NAMES));
  const top = parts.findIndex((part) => FIRST_NAME.test(tidy(part)) || NAME.test(tidy(part)));
  const names = parts
    .slice(top + 1)
    .map(tidy)
    .filter(isName);
  return firstNames(names, FIRST_NAME.test(tidy(parts[top])) ? Infinity : undefined);
}

/**
 * Returns the ways to read a list. If there are several, the adult must choose: each is then a
 * column, but for the last, which is every cell. @param {string} text @returns {string[][]}
 */
export function readingsOf(text) {
  if (text.length > LONGEST_LIST) throw new Refusal("too_many_names");
  const plain = text
    .normalize("NFC")
    .replace(INVISIBLE, "")
    .replace(/\r\n?|\u2028/g, "\n");
  const wide = (/** @type {string[][]} */ rows) => rows.filter((row) => row.length > 1);
  const [rows] = ["\t", ";", ","]
    .map((delimiter) => parse(plain, { delimiter }).data)
    .sort((a, b) => wide(b).length - wide(a).length);
  const headed = underHeading(rows.map((row) => row.map(tidy)));
  if (headed) return [headed];
  const [table, all] = [wide(rows), namesAmong(rows.flat())];
  const width = Math.max(0, ...table.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, at) => namesAmong(table.map((row) => row[at])));
  const filled = columns.filter((names) => names.length);
  return table.length > 1 && filled.length > 1 ? [...filled, all] : [all];
}
