// Which of a device's records each kind of code holds.
import { toCode } from "./code.js";
import { idsOf, readClass } from "./entries.js";
import { COPY, earn, groupsIn, isPresent, levelsOf, tallyOf } from "./record.js";

/** @import { Child } from "../children/owners.js" */
/** @import { Code } from "./code.js" */
/** @import { Entries } from "./entries.js" */
/** @import { ChildRecord } from "./record.js" */

// With the site's address, a link is then 700 characters: a code that reads from across the room.
const ROOM = 640;
const [FEWEST_REMOVED, MOST_REMOVED] = [3, 40];
const FOR_THE_TEACHER = /^(right\/|wrong\/|route\/|practised$)/;

/** @param {ChildRecord} record */
const forTheChild = (record) => ({
  ...record,
  results: new Map([...record.results].filter(([result]) => !FOR_THE_TEACHER.test(result))),
});

/** Leaves out where each result was earned, which takes most room. @param {ChildRecord} record */
function asCopies(record) {
  const copy = { ...record, results: new Map() };
  for (const [result, tallies] of forTheChild(record).results) {
    for (const tally of tallies.filter(({ cleared }) => cleared)) {
      tallyOf(copy, result, tally).cleared = tally.cleared;
    }
    const levels = [...new Set(levelsOf(record, result))].sort((a, b) => b - a);
    const shown = /^(stars|beaten)\//.test(result) ? levels.slice(0, 1) : levels;
    for (const level of shown) earn(copy, result, { level, device: COPY });
  }
  return copy;
}

/**
 * Makes a code of these children, or of all. All but a pass also hold the latest removals that fit.
 * @param {Entries} entries @param {Code["kind"]} kind @param {{route?: string, children?: Child[]}} parts
 */
export function codeFrom(entries, kind, { route = "", children } = {}) {
  const whole = readClass(entries);
  const { ledger, idOf } = whole;
  const present = (children ?? [...idOf.keys()]).flatMap((child) => idsOf(whole, child));
  const absent = kind === "pass" ? [] : groupsIn(ledger).filter((ids) => !isPresent(ledger, ids));
  for (const [id, record] of ledger) {
    if (kind === "board") ledger.set(id, asCopies(record));
    if (kind === "pass") ledger.set(id, forTheChild(record));
  }
  for (const removed = absent.slice(-MOST_REMOVED); ; removed.shift()) {
    const ids = [...present, ...removed.flat()];
    const code = toCode({
      kind,
      route,
      ledger: new Map([...ledger].filter(([id]) => ids.includes(id))),
    });
    if (kind === "class" || code.length <= ROOM || removed.length <= FEWEST_REMOVED) return code;
  }
}
