// Reads the class from a copy of a device's entries, and writes it back.
import { count, dateOf, dayOf } from "../children/numbers.js";
import { childrenIn, DEVICE_ID, LEDGER, ownerOf } from "../children/owners.js";
import { parsed } from "../page/json.js";
import { addBelongings, isWork } from "./belongings.js";
import {
  earn,
  groupsIn,
  HERE,
  isPresent,
  levelsOf,
  mergeProfile,
  recordOf,
  tallyOf,
} from "./record.js";
import { summaryOf } from "./summary.js";
import { addRemovedChildren, addStoredChild, REMOVED } from "./version1.js";

/** @import { Child } from "../children/owners.js" */
/** @import { Ledger } from "./record.js" */
/** @import { Summary } from "./summary.js" */
/** @typedef {Map<string, string>} Entries Each text in storage, by its name. */
/** @typedef {{ledger: Ledger, idOf: Map<Child, number>, device: number}} Class */

export const UNSHARED = "device/unshared";
const LONGEST_NAME = 40;
// What is written from the ledger or goes into it, also as version 1 named it.
const IN_LEDGER =
  /^(who|ids|edits|presence|played|practised)$|^(new|stars|beaten|licence|answers|forgotten|reset)\//;

/** @param {string} name Without a child's prefix. */
export const isInLedger = (name) =>
  IN_LEDGER.test(name) || [LEDGER, DEVICE_ID, UNSHARED, REMOVED].includes(name);

/** Returns each child's entries, without the prefix. @param {Entries} entries */
export function byChild(entries) {
  /** @type {Map<Child, Entries>} */
  const owned = new Map(childrenIn([...entries.keys()]).map((child) => [child, new Map()]));
  for (const [name, text] of entries) {
    const child = ownerOf(name);
    if (child !== null) owned.get(child)?.set(name.slice(child.length), text);
  }
  return owned;
}

/** Returns a child's games, code and all else that is not in the ledger. @param {Entries} own */
export const belongingsIn = (own = new Map()) =>
  new Map([...own].filter(([name]) => !isInLedger(name)));

/** @param {any} stored */
const listIn = (stored) => (Array.isArray(stored) ? stored : []);

/** @param {any} who @param {unknown} edits */
function profileFrom(who, edits) {
  const [picture, name] = [who?.picture, who?.name].map((text) =>
    typeof text === "string" ? text.slice(0, LONGEST_NAME) : "",
  );
  return { edits: count(edits), picture, name };
}

/** @param {Entries} own */
const profileIn = (own) => profileFrom(parsed(own.get("who")), own.get("edits"));

/** @param {string | null | undefined} text @returns {Ledger} */
export function parseLedger(text) {
  const ledger = new Map();
  for (const stored of listIn(parsed(text)).filter((each) => count(each?.id))) {
    const record = recordOf(ledger, count(stored.id));
    mergeProfile(record, profileFrom(stored, stored.edits));
    for (const [result, tallies] of Object.entries(stored.results ?? {})) {
      for (const numbers of listIn(tallies)) {
        const [level, device, earned, cleared] = [0, 1, 2, 3].map((at) => count(numbers?.[at]));
        if (level) Object.assign(tallyOf(record, result, { level, device }), { earned, cleared });
      }
    }
  }
  return ledger;
}

/** @param {Ledger} ledger */
function ledgerText(ledger) {
  const records = [...ledger].flatMap(([id, { results, ...profile }]) => {
    const used = [...results].flatMap(([result, tallies]) => {
      const numbers = tallies.map((it) => [it.level, it.device, it.earned, it.cleared]);
      const filled = numbers.filter(([, , earned, cleared]) => earned || cleared);
      return filled.length ? [[result, filled]] : [];
    });
    return used.length ? [{ id, ...profile, results: Object.fromEntries(used) }] : [];
  });
  return JSON.stringify(records);
}

/** Adds what a child has earned since the ledger was stored.
 * @param {Class} whole @param {Child} child @param {Entries} own */
function addPlayed(whole, child, own) {
  const { ledger, idOf, device } = whole;
  const record = recordOf(ledger, idOf.get(child) ?? 0);
  const records = idsOf(whole, child).map((id) => recordOf(ledger, id));
  /** @param {string} result @param {number} level @param {number} times */
  function add(result, level, times) {
    earn(record, result, { level, device }, times);
    earn(record, HERE, { level: 1, device }, times);
  }
  for (const [name, text] of own) {
    const [, level, result] = name.match(/^new\/(\d+)\/(.+)/s) ?? [];
    if (count(level)) add(result, count(level), count(text));
  }
  // A page from an earlier release writes only these.
  for (const [name, text] of own) {
    const stars = name.startsWith("stars/") && /^[123]$/.test(text) && Number(text);
    const level = name.startsWith("licence/") ? dayOf(new Date(text)) : stars;
    if (level && !records.some((it) => levelsOf(it, name).includes(level))) add(name, level, 1);
  }
  mergeProfile(records[0], profileIn(own));
}

/** Reads the stored ledger with all that has been played since. A child without an id gets one.
 * @param {Entries} entries With the device's id. */
export function readClass(entries) {
  const [ledger, device] = [parseLedger(entries.get(LEDGER)), count(entries.get(DEVICE_ID))];
  /** @type {Class} */
  const whole = { ledger, device, idOf: new Map() };
  const owned = byChild(entries);
  addRemovedChildren(ledger, entries);
  let free = device;
  for (const [child, own] of owned) {
    while (ledger.has(free)) free += 1;
    const ids = listIn(parsed(own.get("ids"))).map(count);
    const [id = free, ...others] = ids.filter(Boolean);
    if (!ledger.has(id)) addStoredChild(ledger, [id, ...others], own, profileIn(own));
    whole.idOf.set(child, id);
  }
  for (const [child, own] of owned) addPlayed(whole, child, own);
  return whole;
}

/** Lists a child's ids: several if entries are joined. @param {Class} whole @param {Child} child */
export const idsOf = ({ ledger, idOf }, child) =>
  groupsIn(ledger).find((ids) => ids.includes(idOf.get(child) ?? 0)) ?? [];

/** Returns the summary of each child on a device. @param {Entries} entries */
export function readSummaries(entries) {
  const whole = readClass(entries);
  return new Map(
    [...whole.idOf.keys()].map((it) => [it, summaryOf(whole.ledger, idsOf(whole, it))]),
  );
}

/** Returns the prefix of the child that each id belongs to. @param {Entries} entries */
export const homesIn = (entries) =>
  new Map([...readSummaries(entries)].flatMap(([child, { ids }]) => ids.map((id) => [id, child])));

/** The entries that the children's pages read. @param {Summary} summary @returns {[string, string][]} */
function shownEntries({ picture, name, stars, beaten, licences }) {
  return [
    ...(picture ? [["who", JSON.stringify({ picture, name })]] : []),
    ...[...stars].map(([lesson, level]) => [`stars/${lesson}`, level]),
    ...[...beaten].map(([animal, level]) => [`beaten/${animal}`, level]),
    ...[...licences].map(([game, day]) => [`licence/${game}`, dateOf(day).toISOString()]),
  ].map(([key, value]) => [String(key), String(value)]);
}

/** Where a removed child's games and code wait, in case the child comes back. @param {number} id */
const parked = (id) => `device/parked/${id}/`;

/**
 * Returns the entries with this class in place of the one that they hold.
 * @param {Entries} entries @param {Class} whole
 * @param {Map<Child, number>} wanted The prefixes that new children should get, if they are free.
 */
export function writeClass(entries, { ledger, idOf }, wanted = new Map()) {
  const [after, owned] = [new Map(entries), byChild(entries)];
  for (const [child, own] of owned) for (const name of own.keys()) after.delete(child + name);
  const offered = [...wanted].filter(([child]) => !idOf.has(child));
  for (const group of groupsIn(ledger)) {
    const homes = group.flatMap((id) => [...idOf].filter(([, other]) => other === id));
    const belongings = homes.map(([child]) => belongingsIn(owned.get(child)));
    if (!isPresent(ledger, group)) {
      for (const id of group) Object.assign(recordOf(ledger, id), profileFrom({}, 0));
      const work = belongings.map((own) => new Map([...own].filter(([name]) => isWork(name))));
      for (const [at, own] of work.entries()) addBelongings(after, parked(homes[at][1]), own);
      continue;
    }
    const [main] = group;
    let free = `child/${main.toString(36)}/`;
    while (idOf.has(free) || wanted.has(free)) free = free.replace(/\/$/, "_/");
    const [child, id] = homes[0] ?? offered.find(([, id]) => group.includes(id)) ?? [free, main];
    for (const prefix of group.map(parked)) {
      const waiting = [...entries].filter(([name]) => name.startsWith(prefix));
      belongings.push(new Map(waiting.map(([name, text]) => [name.slice(prefix.length), text])));
      for (const [name] of waiting) after.delete(name);
    }
    for (const own of belongings) addBelongings(after, child, own);
    after.set(`${child}ids`, `[${id}]`);
    if (recordOf(ledger, main).edits) after.set(`${child}edits`, `${recordOf(ledger, main).edits}`);
    for (const [name, text] of shownEntries(summaryOf(ledger, group))) {
      after.set(child + name, text);
      // The front page then leads on from the new stars, not from an older visit to this device.
      const isNewStar =
        name.startsWith("stars/") && homes.length && text !== entries.get(child + name);
      if (isNewStar) after.delete(`${child}last-lesson`);
    }
  }
  after.delete(REMOVED);
  return after.set(LEDGER, ledgerText(ledger));
}
