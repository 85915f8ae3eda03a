// Reads the children's names from a list, as it comes out of a spreadsheet or a message.
import { parse } from "papaparse";
import { Refusal } from "./refusal.js";

const LONGEST_LIST = 20_000;
const LONGEST_NAME = 20;
const FIRST_NAME = /^((elevens )?f[oö]r ?na[vm]n(et)?|tilltalsnamn|(first|given) ?name)$/i;
const NAME = /^((elev(ens)?|full|fullt|fullständigt) ?)?(na[vm]n|name)$|^(elev|elever|student)$/i;
const SURNAME = /^((elevens )?e[tf]ter ?na[vm]n|(last|family|sur) ?name)$/i;
// A number, an address, a label, and what a sheet has above and below its table.
const NO_NAME = /[\d@:=]|^(klasse?(list[ae])?|sum|summa|totalt?|antall?)\b/i;
const BETWEEN_NAMES = /\s(?:og|och|and|&|\+|\/)\s|\s(?=\d+[.)]\s)/;

/** Drops a bullet or number before a name, and quotes or a full stop around it. */
function tidy(cell = "") {
  const words = cell.replace(/\s+/g, " ").replace(/^[\s"«”“*•·–—-]*(\d+[.):]? )?/, "");
  return words.replace(/[\s"»”!:]+$/, "").replace(/(\p{L}{2})\.$/u, "$1");
}

/** @param {string} cell */
const isName = (cell) =>
  /\p{L}/u.test(cell) && ![NO_NAME, FIRST_NAME, NAME].some((other) => other.test(cell));

/** Gives namesakes as much of their surnames as tells them apart. @param {string[][]} names Each in two parts. */
function toldApart(names) {
  return names.map(([first, last]) => {
    const others = names.filter((other) => other[0] === first && other[1] !== last);
    let length = 0;
    while (length < last.length && others.some(([, it]) => it.startsWith(last.slice(0, length))))
      length += 1;
    return [...`${first} ${last.slice(0, length)}`].slice(0, LONGEST_NAME).join("").trim();
  });
}

/** Drops the surnames if every name has one. One or two such names may just be double names.
 * @param {string[]} names */
function firstNames(names, fewest = 3) {
  const parts = names.map((name) =>
    name.includes(",") ? name.split(",").map(tidy).reverse() : name.split(/ (?=\p{L}{2}\S*$)/u),
  );
  const areFull = names.length >= fewest && parts.every(({ length }) => length === 2);
  return toldApart(areFull ? parts : names.map((name) => [name, ""]));
}

/** Returns the names under a known heading, if a row has just one. @param {string[][]} rows */
function underHeading(rows, isTable = false) {
  for (const heading of [FIRST_NAME, NAME]) {
    const isHeading = (/** @type {string} */ cell) => heading.test(tidy(cell));
    const top = rows.findIndex(
      (row) => row.filter(isHeading).length === 1 && row.length > 1 === isTable,
    );
    if (top < 0) continue;
    const column = rows[top].findIndex(isHeading);
    const surnames = rows[top].findIndex((cell) => SURNAME.test(tidy(cell)));
    const children = rows.slice(top + 1).filter((row) => isName(tidy(row[column])));
    const names = children.map((row) => [tidy(row[column]), tidy(row[surnames])]);
    const mayBeFull = heading === NAME && surnames < 0;
    return mayBeFull
      ? firstNames(
          names.map(([name]) => name),
          1,
        )
      : toldApart(names);
  }
  return undefined;
}

/** Reads cells that have no heading. What stands before a colon introduces the names. @param {string[]} cells */
const namesAmong = (cells) =>
  firstNames(
    cells
      .flatMap((cell = "") => cell.replace(/^.*:/s, "").split(BETWEEN_NAMES))
      .map(tidy)
      .filter(isName),
  );

/**
 * Returns the ways to read a list. If there are several, the adult must choose: each is then a
 * column, but for the last, which is every cell. @param {string} text @returns {string[][]}
 */
export function readingsOf(text) {
  if (text.length > LONGEST_LIST) throw new Refusal("too_many_names");
  const plain = text
    .normalize("NFC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\r\n?|\u2028/g, "\n");
  /** @param {string[][]} rows */
  const wide = (rows) => rows.filter((row) => row.length > 1);
  const [rows] = ["\t", ";", ","]
    .map((delimiter) => parse(plain, { delimiter }).data)
    .sort((a, b) => wide(b).length - wide(a).length);
  const isTable = wide(rows).length > 1;
  const headed = underHeading(rows, isTable);
  if (headed) return [headed];
  const all = namesAmong(rows.flat());
  if (!isTable) return [all];
  const width = Math.max(...rows.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, at) =>
    namesAmong(wide(rows).map((row) => row[at])),
  );
  const filled = columns.filter((names) => names.length);
  return filled.length > 1 ? [...filled, all] : [all];
}
