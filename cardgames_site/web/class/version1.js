// Reads a child as version 1 had it in codes and in storage. It kept no origin of a result.

import { count, dayOf } from "../children/numbers.js";
import { parsed } from "../page/json.js";
import { COPY, HERE, mergeInto, SAME } from "./record.js";

/** @import { Code } from "./code.js" */
/** @import { Entries } from "./entries.js" */
/** @import { Reader } from "./packing.js" */
/** @import { ChildRecord, Ledger, Tally } from "./record.js" */

export const REMOVED = "device/removed";
const ANSWERS_KEPT = 20;
// Counts from version 1 stand as one device's, so that they are not added to their own copies.
const COUNTED = 1;

/** @param {number} level @param {number} device @param {number} cleared @param {number} left */
const tally = (level, device, cleared, left) => ({
  level,
  device,
  cleared,
  earned: cleared + left,
});

/** @param {number} presence Grew at each removal and each return. @returns {ChildRecord} */
function newRecord(presence, { edits = 0, picture = "", name = "", practised = 0 } = {}) {
  const results = new Map([[HERE, [tally(1, COPY, Math.ceil(presence / 2), 1 - (presence % 2))]]]);
  if (practised) results.set("practised", [tally(1, COUNTED, 0, practised)]);
  return { edits, picture, name, results };
}

/** A reset was a time, and a later one counts as more resets.
 * @param {ChildRecord} record @param {string} lesson
 * @param {{reset: number, stars: number, wrong: number, right: number}} result */
function addLesson({ results }, lesson, { reset, stars, wrong, right }) {
  const levels = [1, 2, 3].map((level) => tally(level, COPY, reset, Number(level <= stars)));
  /** @param {string} kind @param {Tally[]} tallies */
  const add = (kind, tallies) => tallies[0].earned && results.set(`${kind}/${lesson}`, tallies);
  add("stars", levels);
  add("wrong", [tally(1, COUNTED, reset, wrong)]);
  add("right", [tally(1, COUNTED, reset, right)]);
}

/** Joined entries had one record. Each gets its stars and licences, so that a split loses none.
 * @param {Ledger} ledger @param {number[]} ids @param {ChildRecord} record */
function addChild(ledger, [first, ...others], record) {
  mergeInto(ledger, new Map([[first, record]]));
  const uncounted = [...record.results].filter(([, [{ device }]]) => device === COPY);
  const results = new Map(uncounted).set(SAME, [tally(first, COPY, 0, 1)]);
  mergeInto(ledger, new Map(others.map((id) => [id, { ...record, results }])));
}

/** Adds a child from its entries in storage. @param {Ledger} ledger @param {number[]} ids @param {Entries} own
 * @param {Omit<ChildRecord, "results">} profile */
export function addStoredChild(ledger, ids, own, profile) {
  const presence = count(own.get("presence"));
  const practised = count(own.get("practised"));
  const record = newRecord(presence - (presence % 2), { ...profile, practised });
  // The stars of a child who has never been shared are this device's own, and no copies.
  const copies = own.has("ids") ? own : new Map();
  for (const key of own.keys()) {
    const day = key.startsWith("licence/") && dayOf(new Date(copies.get(key) ?? ""));
    if (day) record.results.set(key, [tally(day, COPY, 0, 1)]);
    const [, lesson] = key.match(/^(?:stars|answers|reset)\/(.+)/s) ?? [];
    if (!lesson) continue;
    const [reset, stars] = ["reset", "stars"].map((kind) => count(copies.get(`${kind}/${lesson}`)));
    const answers = own.get(`answers/${lesson}`) ?? "";
    const [wrong, right] = ["-", "+"].map((mark) => answers.split(mark).length - 1);
    addLesson(record, lesson, { reset, stars: stars > 3 ? 0 : stars, wrong, right });
  }
  addChild(ledger, ids, record);
}

/** @param {Ledger} ledger @param {Entries} entries */
export function addRemovedChildren(ledger, entries) {
  for (const removed of [parsed(entries.get(REMOVED))].flat()) {
    const ids = [removed?.ids].flat().map(count).filter(Boolean);
    if (ids.length) addChild(ledger, ids, newRecord(count(removed.presence)));
  }
}

/** Reads the body of a `class1` code. @param {Reader} source @param {string[]} words @returns {Code} */
export function readVersion1(source, words) {
  const word = () => words[source.number("word", words.length) - 1] ?? source.text("text");
  const [lessons, games] = [source.list("lessons", word), source.list("games", word)];
  const newest = source.number("newest");
  /** @type {Ledger} */
  const ledger = new Map();
  let id = 0;
  const { length } = source.list("records", () => {
    id += source.number("step", 2 ** 32 - 1 - id);
    const ids = [id, ...source.list("other ids", () => source.number("id"))];
    const presence = source.number("presence");
    source.number("age");
    if (presence % 2) return addChild(ledger, ids, newRecord(presence));
    const profile = { edits: source.number("edits"), picture: word(), name: source.text("text") };
    const record = newRecord(presence, { ...profile, practised: source.number("practised") });
    for (const game of games) {
      const age = source.number("age", newest);
      if (age) record.results.set(`licence/${game}`, [tally(newest + 1 - age, COPY, 0, 1)]);
    }
    let stars = 0;
    for (const lesson of lessons) {
      const reset = source.number("reset");
      stars = source.number(`stars after ${stars}`, 3);
      const wrong = source.number(`mistakes with ${stars}`, ANSWERS_KEPT);
      source.number("forgotten");
      addLesson(record, lesson, { reset, stars, wrong, right: wrong && ANSWERS_KEPT - wrong });
    }
    addChild(ledger, ids, record);
  });
  return { kind: length === 1 ? "pass" : "class", route: "", ledger };
}
