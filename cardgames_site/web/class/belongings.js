// What a child has besides results, such as games and code, and how two sets of it become one.
import { asideName } from "../children/owners.js";
import { parsed } from "../page/json.js";

/** @import { Entries } from "./entries.js" */

const LINKED_LESSONS = "links/lessons";
const CODE = /^(device\/guest\/)?(earlier-)?code\//;
const GAME = /^(device\/guest\/|child\/\w+\/)?activity\//;

/** Checks if an entry is a game or code, which must not be lost. @param {string} name */
export const isWork = (name) => CODE.test(name) || GAME.test(name);

/** Returns one text with all that both hold, or else the first with what it has room for.
 * @param {string} name @param {string} first @param {string} second */
function combined(name, first, second) {
  const [a, b] = [parsed(first) ?? [], parsed(second) ?? []];
  if (name === LINKED_LESSONS) {
    const lessons = new Map([a, b].flat().map((lesson) => [lesson?.id, lesson]));
    return { text: JSON.stringify([...lessons.values()]), isWhole: true };
  }
  if (!CODE.test(name) || !parsed(first) || !parsed(second)) {
    return { text: first, isWhole: !isWork(name) };
  }
  const cells = { ...a, ...b, ...a };
  const isWhole = Object.keys(b).every((id) => JSON.stringify(cells[id]) === JSON.stringify(b[id]));
  return { text: JSON.stringify(cells), isWhole };
}

/**
 * Adds `others` under a prefix. Returns how many games and pages of code cannot be combined.
 * @param {Entries} entries @param {string} prefix @param {Entries} others
 * @param {"set-aside" | "skip" | "replace"} atClash What happens to the other one. What is
 *   replaced is set aside.
 */
export function addBelongings(entries, prefix, others, atClash = "set-aside") {
  let clashes = 0;
  for (const [name, other] of others) {
    const own = entries.get(prefix + name) ?? other;
    const [first, second] = atClash === "replace" && isWork(name) ? [other, own] : [own, other];
    const { text, isWhole } =
      own === other ? { text: own, isWhole: true } : combined(name, first, second);
    entries.set(prefix + name, text);
    if (isWhole) continue;
    clashes += 1;
    const aside = asideName(name, (taken) => entries.has(prefix + taken));
    if (atClash !== "skip") entries.set(prefix + aside, second);
  }
  return clashes;
}
