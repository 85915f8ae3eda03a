// Changes the device's storage all at once or not at all, and undoes the latest change.
import { askToPersist, device, tab } from "../children/device.js";
import { parsed } from "../page/json.js";
import { withIds } from "./editing.js";
import { Refusal } from "./refusal.js";
import { difference, stepBetween, undone } from "./steps.js";

/** @import { Entries } from "./entries.js" */
/** @import { Change, Step } from "./steps.js" */
/** @typedef {Step & {message: string}} ToldStep */

/** It is in the tab's storage too, so that it outlasts a reload. @type {ToldStep | undefined} */
let latest = parsed(tab.read("undo"));

/** @returns {Entries} */
export const storedEntries = () =>
  new Map(device.names().map((name) => [name, device.read(name) ?? ""]));

/** @param {Change[]} changes */
function apply(changes) {
  /** @param {Change} change */
  const growth = ({ before, after }) => (after?.length ?? -1) - (before?.length ?? -1);
  /** @type {Change[]} */
  const done = [];
  // What makes room goes first.
  for (const change of [...changes].sort((a, b) => growth(a) - growth(b))) {
    if (!device.write(change.name, change.after)) {
      for (const { name, before } of done.reverse()) device.write(name, before);
      throw new Refusal("full");
    }
    done.push(change);
  }
}

/** @param {ToldStep | undefined} step */
function remember(step) {
  latest = step;
  tab.write("undo", null);
  if (step) tab.write("undo", JSON.stringify(step));
}

/** Stores these entries in place of the device's. @param {Entries} after @param {string} message */
export function commit(after, message) {
  const step = stepBetween(storedEntries(), after);
  if (!step.changes.length) return;
  apply(step.changes);
  remember({ ...step, message });
  askToPersist();
}

/** What the latest change was said to do, if it can be undone. */
export const undoable = () => latest?.message;

/** Undoes the latest change, and keeps whatever has been played since. */
export function undo() {
  if (!latest) return;
  const now = storedEntries();
  apply(difference(now, undone(now, latest)));
  remember(undefined);
}

/** Returns the device's entries with an id for each child, as other devices need. */
export function entriesToShare() {
  const before = storedEntries();
  const after = withIds(before);
  // A full device must still be able to give its contents away.
  for (const change of difference(before, after)) device.write(change.name, change.after);
  return after;
}
