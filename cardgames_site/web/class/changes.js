// Changes the device's storage all at once or not at all, and undoes the latest change.
import { askToPersist, device, tab } from "../children/device.js";
import { count, newId } from "../children/numbers.js";
import { DEVICE_ID } from "../children/owners.js";
import { checksum } from "../page/checksum.js";
import { parsed } from "../page/json.js";
import { readClass, UNSHARED, writeClass } from "./entries.js";
import { Refusal } from "./refusal.js";
import { difference, stepBetween, undone } from "./steps.js";

/** @import { Entries } from "./entries.js" */
/** @import { Change, Step } from "./steps.js" */
/** @typedef {Step & {message: string, mark?: string}} ToldStep An adult's own change has a mark,
 * which stays on the device until a code is made. */

/** It is in the tab's storage too, so that it outlasts a reload. @type {ToldStep | undefined} */
let latest = parsed(tab.read("last-change"));
const spareId = newId();

/** @returns {Entries} */
const inStorage = () => new Map(device.names().map((name) => [name, device.read(name) ?? ""]));

/** Returns the device's entries, with the id that it has or is going to get. */
export const storedEntries = () =>
  inStorage().set(
    DEVICE_ID,
    String(count(device.read(DEVICE_ID) ?? tab.read(DEVICE_ID)) || spareId),
  );

/** Stores these entries in place of the device's. Returns false, with nothing changed, if they
 * do not fit. @param {Entries} entries */
function store(entries) {
  /** @param {Change} change */
  const growth = ({ before, after }) => (after?.length ?? -1) - (before?.length ?? -1);
  /** @type {Change[]} */
  const done = [];
  // What makes room goes first.
  for (const change of difference(inStorage(), entries).sort((a, b) => growth(a) - growth(b))) {
    if (!device.write(change.name, change.after)) {
      for (const { name, before } of done.reverse()) device.write(name, before);
      return false;
    }
    done.push(change);
  }
  askToPersist();
  return true;
}

/** @param {ToldStep | undefined} step */
function remember(step) {
  latest = step;
  tab.write("last-change", null);
  if (step) tab.write("last-change", JSON.stringify(step));
}

/** Stores a change, or throws a `Refusal`. Returns false if it changes nothing. One that has a
 * message can be undone.
 * @param {Entries} after @param {string} [message] @param {boolean} isMerge False for an adult's own. */
export function commit(after, message, isMerge = false) {
  const step = stepBetween(storedEntries(), after);
  if (!step.changes.length) return false;
  if (!store(after)) throw new Refusal("full");
  const mark = message && !isMerge ? String(newId()) : undefined;
  if (mark) device.write(UNSHARED, mark);
  if (message) remember({ ...step, message, mark });
  return true;
}

/** What the latest change was said to do, if it can be undone. */
export const undoable = () => latest?.message;

/** Undoes the latest change, and keeps whatever has been played since. */
export function undo() {
  if (!latest) return;
  const hasSpread = latest.mark !== undefined && latest.mark !== device.read(UNSHARED);
  commit(undone(storedEntries(), latest, hasSpread));
  remember(undefined);
}

/** Returns the device's entries with an id for each child, as other devices need. */
export function entriesToShare() {
  device.write(UNSHARED, null);
  if (!device.write(DEVICE_ID, storedEntries().get(DEVICE_ID) ?? "") && !tab.read(DEVICE_ID)) {
    // A full device must still give its children away, and under the same ids in every tab.
    const contents = checksum(JSON.stringify([...inStorage()].sort()));
    tab.write(DEVICE_ID, String(newId(Number.parseInt(contents, 36))));
  }
  const entries = writeClass(storedEntries(), readClass(storedEntries()));
  store(entries);
  return entries;
}
