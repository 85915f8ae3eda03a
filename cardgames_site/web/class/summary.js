// What a ledger says of one child, as the pages show it.
import { levelsOf, recordOf, timesLeft } from "./record.js";

/** @import { Ledger } from "./record.js" */
/** @typedef {ReturnType<typeof summaryOf>} Summary */

const LAST_DAY = 10 ** 6;

/** @param {Ledger} ledger @param {number[]} ids One child's, from `groupsIn`. */
export function summaryOf(ledger, ids) {
  const records = ids.map((id) => recordOf(ledger, id));
  const results = [...new Set(records.flatMap((record) => [...record.results.keys()]))].sort();
  /** @param {string} result */
  const count = (result) =>
    records
      .flatMap((it) => (it.results.get(result) ?? []).map((tally) => timesLeft(it, result, tally)))
      .reduce((sum, times) => sum + times, 0);

  /** Maps the rest of each name that starts with `kind` to a value made from its levels.
   * @template T @param {string} kind @param {(levels: number[], name: string) => T} value */
  function each(kind, value) {
    /** @type {Map<string, T>} */
    const found = new Map();
    for (const result of results.filter((it) => it.startsWith(kind))) {
      const levels = [...new Set(records.flatMap((it) => levelsOf(it, result)))];
      const name = result.slice(kind.length);
      levels.sort((a, b) => a - b);
      if (levels.length) found.set(name, value(levels, name));
    }
    return found;
  }

  return {
    ids,
    picture: records[0].picture,
    name: records[0].name,
    /** The pictures and names of the entries that are joined to this one. */
    doubles: records.slice(1).map(({ picture, name }) => ({ picture, name })),
    stars: each("stars/", (levels) => Math.min(3, Math.max(...levels))),
    beaten: each("beaten/", (levels) => Math.min(2, Math.max(...levels))),
    /** The day that each was first passed, in days since 1970. */
    licences: each("licence/", (days) => Math.min(LAST_DAY, ...days)),
    /** The indexes of the steps that are done. */
    routes: each("route/", (steps) => steps.map((step) => step - 1)),
    /** For each lesson with a mistake in it. */
    answers: each("wrong/", (_, lesson) => {
      const wrong = count(`wrong/${lesson}`);
      return { wrong, all: wrong + count(`right/${lesson}`) };
    }),
    practised: count("practised"),
  };
}
