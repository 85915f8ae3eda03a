// What a child has besides the record, such as games and code, and how two sets of it become one.

import { asideName } from "../children/owners.js";
import { parsed } from "../page/json.js";
import { isInRecord } from "./entries.js";

/** @import { Entries } from "./entries.js" */

// Two versions of these cannot be merged, and neither may be lost.
const WORK = /^(child\/\w+\/|device\/guest\/)?(activity|code|earlier-code)\//;
const LINKED_LESSONS = "links/lessons";

/** @param {Entries} entries @param {string} prefix @param {string} name @param {string} text */
function setAside(entries, prefix, name, text) {
  entries.set(prefix + asideName(name, (other) => entries.has(prefix + other)), text);
}

/** @param {string[]} texts */
function joinLists(texts) {
  const lessons = texts.flatMap((text) => parsed(text) ?? []);
  return JSON.stringify([...new Map(lessons.map((lesson) => [lesson?.id, lesson])).values()]);
}

/**
 * Adds `others` under a prefix. Returns how many games and pages of code both have, and differ in.
 * @param {Entries} entries @param {string} prefix @param {Entries} others
 * @param {"skip" | "set-aside" | "replace"} atClash What happens to the other one. What is
 *   replaced is set aside.
 */
export function addBelongings(entries, prefix, others, atClash) {
  let clashes = 0;
  for (const [name, text] of others) {
    const own = entries.get(prefix + name);
    if (isInRecord(name) || own === text) continue;
    if (own === undefined) entries.set(prefix + name, text);
    else if (name === LINKED_LESSONS) entries.set(prefix + name, joinLists([own, text]));
    else if (WORK.test(name)) {
      clashes += 1;
      if (atClash !== "skip") setAside(entries, prefix, name, atClash === "replace" ? own : text);
      if (atClash === "replace") entries.set(prefix + name, text);
    }
  }
  return clashes;
}
