// What an adult does to the children on a device. Each function returns new entries.
import { newId } from "../children/numbers.js";
import { GUEST } from "../children/owners.js";
import { addBelongings } from "./belongings.js";
import { byChild, idsOf, readClass, readSummaries, writeClass } from "./entries.js";
import { clear, earn, HERE, recordOf, SAME } from "./record.js";
import { Refusal } from "./refusal.js";

/** @import { Child } from "../children/owners.js" */
/** @import { Entries } from "./entries.js" */
/** @import { Plan } from "./merging.js" */

/**
 * Takes away what this device has seen of some of a child's results, and deletes some entries.
 * @param {Entries} entries @param {Child} child @param {(result: string) => boolean} isCleared
 * @param {(name: string, text: string) => boolean} isDeleted
 */
function corrected(entries, child, isCleared, isDeleted = () => false) {
  const whole = readClass(entries);
  const { ledger } = whole;
  for (const id of idsOf(whole, child)) {
    const record = recordOf(ledger, id);
    for (const result of record.results.keys()) if (isCleared(result)) clear(record, result);
    // The latest corrections come last, and are the first to get room in a code.
    ledger.delete(id);
    ledger.set(id, record);
  }
  const rest = new Map(entries);
  for (const [name, text] of byChild(entries).get(child) ?? []) {
    if (isDeleted(name, text)) rest.delete(child + name);
  }
  return writeClass(rest, whole);
}

/** @param {Entries} entries @param {Child} child @param {string} lesson */
export function resetLesson(entries, child, lesson) {
  const results = ["stars", "right", "wrong"].map((kind) => `${kind}/${lesson}`);
  /** A second lesson on a page has its place under "#2". @param {string} name @param {string} text */
  const isPlace = (name, text) =>
    [name, name.replace(/#\d+$/, "")].includes(`place/${lesson}`) ||
    (name === "last-lesson" && text === lesson);
  return corrected(entries, child, (result) => results.includes(result), isPlace);
}

/** @param {Entries} entries @param {Child} child @param {string} game */
export const withdrawLicence = (entries, child, game) =>
  corrected(entries, child, (result) => result === `licence/${game}`);

/** @param {Entries} entries @param {Child} child */
export const removeChild = (entries, child) =>
  corrected(
    entries,
    child,
    (result) => result !== SAME,
    () => true,
  );

/** Parts joined entries. Each has its own results again. @param {Entries} entries @param {Child} child */
export const splitChild = (entries, child) =>
  corrected(entries, child, (result) => result === SAME);

/** Makes two entries one child, with the first one's picture and name, and the best of both.
 * @param {Entries} entries @param {Child} child @param {Child} double */
export function joinChildren(entries, child, double) {
  const whole = readClass(entries);
  const [[level], [id]] = [idsOf(whole, child), idsOf(whole, double)];
  earn(recordOf(whole.ledger, id), SAME, { level, device: whole.device });
  return writeClass(entries, whole);
}

/** Whoever has played without a picture is often the teacher, who is not one of the class.
 * @param {Entries} entries @param {Set<string>} ticks @returns {Plan} */
function planGuest(entries, ticks) {
  const [child] = [...readSummaries(entries)].find(([, { picture }]) => !picture) ?? [];
  if (child === undefined) return { after: entries, notes: [] };
  const notes = [{ kind: "unnamed", tick: "guest" }];
  if (!ticks.has("guest")) return { after: entries, notes };
  const after = removeChild(entries, child);
  addBelongings(after, GUEST, byChild(entries).get(child) ?? new Map());
  return { after, notes };
}

/**
 * Plans to add a child for each name. If most of the names are here already, the list is being
 * pasted again, and those are left out.
 * @param {Entries} entries @param {string[]} names @param {string[]} pictures All there are.
 * @param {Set<string>} ticks @returns {Plan}
 */
export function planClass(entries, names, pictures, ticks = new Set()) {
  const { after, notes } = planGuest(entries, ticks);
  const [whole, children] = [readClass(after), [...readSummaries(after).values()]];
  const unmatched = children.map(({ name }) => name.toLowerCase());
  const isHere = names.map((name) => {
    const place = unmatched.indexOf(name.toLowerCase());
    return place >= 0 && unmatched.splice(place, 1).length > 0;
  });
  const isRepeat = isHere.filter(Boolean).length > Math.min(names.length, children.length) / 2;
  const taken = children.map(({ picture }) => picture || pictures[0]);
  const free = pictures.filter((picture) => !taken.includes(picture));
  let id = newId();
  for (const [place, name] of names.entries()) {
    if (isRepeat && isHere[place]) {
      notes.push({ kind: "is_here", values: { name }, tick: `add ${place}` });
      if (!ticks.has(`add ${place}`)) continue;
    }
    const picture = free.shift();
    if (!picture) throw new Refusal("too_many_names");
    const record = Object.assign(recordOf(whole.ledger, id++), { picture, name });
    earn(record, HERE, { level: 1, device: whole.device });
    notes.push({ kind: "new", about: record });
  }
  return { after: writeClass(after, whole), notes };
}
