// Makes and takes this device's codes. It touches no page, so any page may use it.
import { commit, entriesToShare, storedEntries } from "./changes.js";
import { belongingsIn, byChild, idsOf, readClass, readSummaries } from "./entries.js";
import { planMerge } from "./merging.js";
import { HERE, recordOf } from "./record.js";
import { codeFrom } from "./selecting.js";

/** @import { Child } from "../children/owners.js" */
/** @import { Code } from "./code.js" */

export { readCode } from "./code.js";

/** @param {string} route */
export const boardCode = (route) => codeFrom(entriesToShare(), "board", { route });

/** @param {Child[]} children */
export const handInCode = (children = playedHere()) =>
  codeFrom(entriesToShare(), "hand-in", { children });

/** @param {Child} child */
export const passCode = (child) => codeFrom(entriesToShare(), "pass", { children: [child] });

export const classCode = () => codeFrom(entriesToShare(), "class");

/** Works out what a code would change, and if an adult `mustAsk` first. @param {Code} code */
export const planCode = ({ ledger }) => planMerge(storedEntries(), ledger);

/** Merges a code into the device, and returns its children. @param {Code} code */
export function takeCode(code) {
  const { after, children } = planCode(code);
  commit(after);
  return children;
}

export const classHere = () => readSummaries(storedEntries());

/** Lists the children who have earned something on this device, or have a game or route here. */
export function playedHere() {
  const [whole, owned] = [readClass(storedEntries()), byChild(storedEntries())];
  const hasEarned = (/** @type {number} */ id) =>
    recordOf(whole.ledger, id)
      .results.get(HERE)
      ?.some(({ device }) => device === whole.device);
  return [...owned.keys()].filter(
    (child) => idsOf(whole, child).some(hasEarned) || belongingsIn(owned.get(child)).size,
  );
}

/** Lists the children who began on this device, and are joined to nobody from elsewhere. */
export function madeHere() {
  const { device, ledger } = readClass(storedEntries());
  const isOwn = (/** @type {number} */ id) => id >= device && id < device + ledger.size;
  return [...classHere()].flatMap(([child, { ids }]) => (ids.every(isOwn) ? [child] : []));
}
