// Reads and writes children's records in a copy of a device's entries.
import { ANSWERS_KEPT, countWrong, RIGHT, WRONG } from "../children/marks.js";
import { childrenIn, ownerOf } from "../children/owners.js";
import { parsed } from "../page/json.js";
import { mistakesIn, NO_RESULT, newRecord, resultIn } from "./record.js";

/** @import { Child } from "../children/owners.js" */
/** @import { ChildRecord, Result } from "./record.js" */
/** @typedef {Map<string, string>} Entries Each text in storage, by its name. */

const REMOVED = "device/removed";
const DAY_MS = 86_400_000;
const LONGEST_NAME = 40;
const RESULT = /^(?:stars|answers|forgotten|reset)\/(.+)/s;
const IN_RECORD = /^(who|ids|presence|edits|played|practised)$|^licence\//;

/** Checks if a child's entry is part of the record. @param {string} name Without the prefix. */
export const isInRecord = (name) => IN_RECORD.test(name) || RESULT.test(name);

/** A damaged number counts as 0. @param {unknown} stored */
function count(stored) {
  const number = Number(stored);
  return Number.isInteger(number) && number > 0 && number < 2 ** 32 ? number : 0;
}

/** @param {unknown} stored */
const idsFrom = (stored) => (Array.isArray(stored) ? stored.map(count).filter(Boolean) : []);

/** The local date as days since 1970; 0 for an invalid one. @param {Date} date */
export const dayOf = (date) =>
  count(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY_MS);

/** Noon of that day, local time. @param {number} day */
export const dateOf = (day) => new Date(1970, 0, 1 + day, 12);

/** Returns one child's entries, without the prefix. @param {Entries} entries @param {Child} child */
export function entriesOf(entries, child) {
  const own = [...entries].filter(([name]) => name.startsWith(child) && ownerOf(name) === child);
  return new Map(own.map(([name, text]) => [name.slice(child.length), text]));
}

/** @param {Entries} own @param {string} lesson @returns {Result} */
function readResult(own, lesson) {
  const stars = count(own.get(`stars/${lesson}`));
  const forgotten = count(own.get(`forgotten/${lesson}`));
  const answers = (own.get(`answers/${lesson}`) ?? "").slice(-ANSWERS_KEPT);
  const reset = count(own.get(`reset/${lesson}`));
  return { reset, stars: stars > 3 ? 0 : stars, wrong: forgotten + countWrong(answers), forgotten };
}

/** @param {Entries} entries @param {Child} child */
export function readRecord(entries, child) {
  const own = entriesOf(entries, child);
  const { picture, name } = parsed(own.get("who")) ?? {};
  const presence = count(own.get("presence"));
  const record = newRecord({
    ids: idsFrom(parsed(own.get("ids"))),
    presence: presence - (presence % 2),
    edits: count(own.get("edits")),
    picture: typeof picture === "string" ? picture.slice(0, LONGEST_NAME) : "",
    name: typeof name === "string" ? name.slice(0, LONGEST_NAME) : "",
    day: dayOf(new Date(own.get("played") ?? "")),
    practised: count(own.get("practised")),
  });
  for (const [key, text] of own) {
    const day = key.startsWith("licence/") && dayOf(new Date(text));
    if (day) record.licences.set(key.slice("licence/".length), day);
    const lesson = key.match(RESULT)?.[1];
    const result = lesson ? readResult(own, lesson) : NO_RESULT;
    if (lesson && Object.values(result).some(Boolean)) record.lessons.set(lesson, result);
  }
  return record;
}

/** @param {Entries} entries @returns {Map<Child, ChildRecord>} */
export const readRecords = (entries) =>
  new Map(childrenIn([...entries.keys()]).map((child) => [child, readRecord(entries, child)]));

/** All that is left of removed children: their ids. @param {Entries} entries */
export function readRemoved(entries) {
  const stored = [parsed(entries.get(REMOVED))].flat().filter((each) => count(each?.presence) % 2);
  return stored.map(({ ids, presence, day }) =>
    newRecord({ ids: idsFrom(ids), presence: count(presence), day: count(day) }),
  );
}

/** @param {Entries} entries @param {ChildRecord[]} removed */
export function writeRemoved(entries, removed) {
  const shared = removed.filter(({ ids }) => ids.length).sort((a, b) => a.ids[0] - b.ids[0]);
  if (shared.length) entries.set(REMOVED, JSON.stringify(shared, ["ids", "presence", "day"]));
  else entries.delete(REMOVED);
}

/** A record has no order of answers, so its mistakes are spread evenly. @param {number} mistakes */
function answersWith(mistakes) {
  /** @param {number} answers */
  const among = (answers) => Math.floor((answers * mistakes) / ANSWERS_KEPT);
  const marks = Array.from({ length: ANSWERS_KEPT }, (_, n) => among(n + 1) > among(n));
  return marks.map((isWrong) => (isWrong ? WRONG : RIGHT)).join("");
}

/** Deletes where a child is in a lesson. @param {Entries} entries @param {Child} child @param {string} lesson */
export function forgetPlace(entries, child, lesson) {
  const place = `${child}place/${lesson}`;
  for (const name of entries.keys()) {
    // A second lesson on a page has its place under "#2".
    if (name === place || name.replace(/#\d+$/, "") === place) entries.delete(name);
  }
  if (entries.get(`${child}last-lesson`) === lesson) entries.delete(`${child}last-lesson`);
}

/** Writes only what differs, so that finer times and the order of answers stay.
 * @param {Entries} entries @param {Child} child @param {ChildRecord} record */
export function writeRecord(entries, child, record) {
  const before = readRecord(entries, child);
  const [old, wanted] = [textsOf(before), textsOf(record)];
  for (const name of old.keys()) if (!wanted.has(name)) entries.delete(child + name);
  for (const [name, text] of wanted) if (text !== old.get(name)) entries.set(child + name, text);
  for (const [lesson, { reset }] of record.lessons) {
    if (reset > resultIn(before, lesson).reset) forgetPlace(entries, child, lesson);
  }
}

/** @param {ChildRecord} record @returns {Entries} */
function textsOf({ ids, presence, edits, picture, name, day, practised, licences, lessons }) {
  /** @type {[string, string | number][]} */
  const parts = [
    ["ids", ids.length && JSON.stringify(ids)],
    ["who", picture && JSON.stringify({ picture, name })],
    ["presence", presence],
    ["edits", edits],
    ["played", day && dateOf(day).toISOString()],
    ["practised", practised],
  ];
  for (const [game, passed] of licences)
    parts.push([`licence/${game}`, dateOf(passed).toISOString()]);
  for (const [lesson, result] of lessons) {
    parts.push(
      [`reset/${lesson}`, result.reset],
      [`stars/${lesson}`, result.stars],
      [`forgotten/${lesson}`, result.forgotten],
      [`answers/${lesson}`, mistakesIn(result) && answersWith(mistakesIn(result))],
    );
  }
  return new Map(parts.filter(([, value]) => value).map(([key, value]) => [key, String(value)]));
}

/** The best stars that were earned on this device after a time.
 * @param {Entries} entries @param {Child} child @param {string} lesson @param {number} seconds */
export function starsEarnedAfter(entries, child, lesson, seconds) {
  const times = parsed(entries.get(`${child}finished/${lesson}`)) ?? {};
  return [3, 2, 1].find((stars) => times[stars] > seconds * 1000) ?? 0;
}

/** @param {Entries} entries @param {Child} child */
export function deleteChild(entries, child) {
  for (const name of entriesOf(entries, child).keys()) entries.delete(child + name);
}
