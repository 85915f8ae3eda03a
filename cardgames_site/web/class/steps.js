// The difference between two states of a device, and how it is taken back later.
import { LEDGER, ownerOf } from "../children/owners.js";
import { homesIn, isInLedger, parseLedger, readClass, writeClass } from "./entries.js";
import { lostBetween, recordOf, restore, talliesIn, tallyOf } from "./record.js";

/** @import { Child } from "../children/owners.js" */
/** @import { Class, Entries } from "./entries.js" */
/** @import { Ledger } from "./record.js" */
/** @typedef {{name: string, before: string | null, after: string | null}} Change */
/** @typedef {{changes: Change[], ids: [Child, number][]}} Step */

/** @param {Entries} before @param {Entries} after @returns {Change[]} */
export function difference(before, after) {
  const names = [...new Set([...before.keys(), ...after.keys()])];
  return names
    .map((name) => ({ name, before: before.get(name) ?? null, after: after.get(name) ?? null }))
    .filter((change) => change.before !== change.after);
}

/** @param {Entries} before @param {Entries} after @returns {Step} */
export function stepBetween(before, after) {
  const whole = readClass(before);
  return { changes: difference(writeClass(before, whole), after), ids: [...whole.idOf] };
}

/** Sets back each number that the step raised, and nothing has raised since.
 * @param {Ledger} ledger @param {Ledger} before @param {Ledger} after */
function rollBack(ledger, before, after) {
  for (const [id, { results, ...profile }] of before) {
    const [now, merged] = [recordOf(ledger, id), recordOf(after, id)];
    if (profile.picture && now.edits === merged.edits) Object.assign(now, profile);
  }
  for (const { id, result, tally } of talliesIn(after)) {
    const [now, was] = [ledger, before].map((it) => tallyOf(recordOf(it, id), result, tally));
    if (now.earned === tally.earned) now.earned = was.earned;
    if (now.cleared === tally.cleared) now.cleared = was.cleared;
  }
}

/** Makes the opposite of a step, which can follow it to other devices.
 * @param {Class} whole @param {Ledger} before @param {Ledger} after */
function reverse({ ledger, device }, before, after) {
  restore(ledger, before, device, after);
  for (const { id, result, tally } of lostBetween(after, before)) {
    const now = tallyOf(recordOf(ledger, id), result, tally);
    if (now.earned === tally.earned) now.cleared = now.earned;
  }
}

/** Returns the entries without a step, but with all that has been done since.
 * @param {Entries} now @param {Step} step
 * @param {boolean} hasSpread The step was made on this device, and has been in a code since. */
export function undone(now, { changes, ids }, hasSpread) {
  const whole = readClass(now);
  const stored = changes.find(({ name }) => name === LEDGER);
  const [before, after] = [parseLedger(stored?.before), parseLedger(stored?.after)];
  if (hasSpread) reverse(whole, before, after);
  else rollBack(whole.ledger, before, after);

  const others = changes.filter(({ name }) => !isInLedger(name.slice(ownerOf(name)?.length)));
  const rest = new Map(now);
  for (const { name, before } of others.filter((it) => now.get(it.name) === it.after)) {
    if (before === null) rest.delete(name);
    else rest.set(name, before);
  }
  const idOf = new Map(ids);
  const restored = writeClass(rest, whole, idOf);
  // A newcomer may have taken a removed child's prefix, and the two must not become one.
  const homes = homesIn(restored);
  for (const { name, before } of others.filter(({ after }) => after === null)) {
    const owner = ownerOf(name) ?? "";
    const home = ownerOf(name) === null ? "" : homes.get(idOf.get(owner) ?? 0);
    const key = home + name.slice(owner.length);
    if (home !== undefined && !restored.has(key)) restored.set(key, before ?? "");
  }
  return restored;
}
