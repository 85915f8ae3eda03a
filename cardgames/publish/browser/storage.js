// What stays on the device; docs/saved-data.md lists it. Storage may be blocked or full.
import { address } from "./page.js";

// Two copies of the site on one host keep apart.
const PREFIX = `cardgames:${new URL(address("")).pathname}:`;

/** @param {string} name */
export function read(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/** Whether it could be written. Null removes it. @param {string} name @param {string | null} text */
export function write(name, text) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, text);
    return true;
  } catch {
    return false;
  }
}

/** Move an unusable text out of the way. If there is no room, it stays. @param {string} name */
export function setAside(name) {
  const text = read(name);
  write(name, null);
  if (write(`set-aside/${Date.now()}/${name}`, text)) return true;
  write(name, text);
  return false;
}

export function clear() {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) localStorage.removeItem(key);
    }
  } catch {
    // Blocked storage holds nothing.
  }
}

/** @param {string} lesson */
export function stars(lesson) {
  const count = Number(read(`stars/${lesson}`));
  return [1, 2, 3].includes(count) ? count : 0;
}

/** @param {string} lesson @param {number} count */
export function keepStars(lesson, count) {
  if (count > stars(lesson)) write(`stars/${lesson}`, String(count));
  write("last-lesson", lesson);
  dispatchEvent(new Event("stars"));
}

/** The settings that could not be stored hold until the page is left. @type {Map<string, any>} */
const unstored = new Map();

export const settings = {
  /** @param {string} name */
  get(name) {
    try {
      return unstored.get(name) ?? JSON.parse(read(`settings/${name}`) ?? "");
    } catch {
      return undefined;
    }
  },
  /** @param {string} name @param {unknown} value */
  set(name, value) {
    if (write(`settings/${name}`, JSON.stringify(value))) unstored.delete(name);
    else unstored.set(name, value);
  },
};
