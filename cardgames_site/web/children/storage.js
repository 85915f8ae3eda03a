// The entries of the child who is playing. Until the child is known, only the device's own are
// read or written.

import { parsed } from "../page/json.js";
import { exists, playing } from "./children.js";
import { askToPersist, device } from "./device.js";
import { asideName, ownerOf } from "./owners.js";

/** @import { Child } from "./owners.js" */

/** @param {Child | null} child @param {string} name */
export function readFor(child, name) {
  if (ownerOf(name) === null) return device.read(name);
  return child === null ? null : device.read(child + name);
}

/** Returns false on failure. Null removes the entry.
 * @param {Child | null} child @param {string} name @param {string | null} text */
export function writeFor(child, name, text) {
  const isShared = ownerOf(name) === null;
  if (!isShared && (child === null || !exists(child))) return false;
  // Not in the way of the answer to a tap.
  setTimeout(askToPersist, 500);
  return device.write(isShared ? name : child + name, text);
}

/** @param {string} name */
export const read = (name) => readFor(playing, name);

/** @param {string} name @param {string | null} text */
export const write = (name, text) => writeFor(playing, name, text);

/** Moves an unusable text out of the way. If there is no room, it stays. @param {string} name */
export function setAside(name) {
  const text = read(name);
  write(name, null);
  const aside = asideName(name, (other) => read(other) !== null);
  if (write(aside, text)) return true;
  write(name, text);
  return false;
}

/** The settings that could not be stored hold until the page is left. @type {Map<string, any>} */
const unstored = new Map();

export const settings = {
  /** @param {string} name */
  get: (name) => unstored.get(name) ?? parsed(read(`settings/${name}`)),
  /** @param {string} name @param {unknown} value */
  set(name, value) {
    if (write(`settings/${name}`, JSON.stringify(value))) unstored.delete(name);
    else unstored.set(name, value);
  },
};
