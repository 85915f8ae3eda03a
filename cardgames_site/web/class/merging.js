// Works out what a code or a backup file would do to a device, and what to tell the adult first.
import { FIRST, ownerOf } from "../children/owners.js";
import { addBelongings } from "./belongings.js";
import { belongingsIn, byChild, homesIn, readClass, writeClass } from "./entries.js";
import { groupsIn, isPresent, mergeInto, restore } from "./record.js";
import { Refusal } from "./refusal.js";
import { summaryOf } from "./summary.js";

/** @import { Child } from "../children/owners.js" */
/** @import { Entries } from "./entries.js" */
/** @import { Ledger } from "./record.js" */
/** @import { Summary } from "./summary.js" */

/**
 * @typedef {object} Note One line of the preview.
 * @property {string} kind A key under `class.note`.
 * @property {{picture: string, name: string}} [about]
 * @property {Record<string, string | number>} [values] For the sentence's placeholders.
 * @property {boolean} [isLoss]
 * @property {string} [tick] The name of a box that the adult can tick.
 *
 * @typedef {{after: Entries, notes: Note[]}} Plan
 */

// Twice the pictures, so that entries from many devices fit until an adult has joined them.
const MOST_CHILDREN = 80;
/** The notes that an adult must see before a hand-in is taken. */
const TO_ASK = ["new", "returned", "removed", "reset", "withdrawn", "joined", "split"];

/** @param {Ledger} ledger */
function childrenOf(ledger) {
  const groups = groupsIn(ledger).filter((group) => isPresent(ledger, group));
  if (groups.length > MOST_CHILDREN) throw new Refusal("too_many");
  return groups.map((group) => summaryOf(ledger, group));
}

/** @param {Summary[]} children @param {{ids: number[]}} child */
const sameAs = (children, { ids }) =>
  children.filter((it) => it.ids.some((id) => ids.includes(id)));

/** Notes what these children lose. @param {Summary[]} before @param {Summary[]} after @returns {Note[]} */
const losses = (before, after) =>
  before.flatMap((about) => {
    const now = sameAs(after, about);
    if (!now.length) return [{ kind: "removed", about }];
    if (now.length > 1) return [{ kind: "split", about }];
    const lessons = [...about.stars].filter(([name, had]) => had > (now[0].stars.get(name) ?? 0));
    const games = [...about.licences.keys()].filter((game) => !now[0].licences.has(game));
    return [
      ...lessons.map(([lesson]) => ({ kind: "reset", about, values: { lesson } })),
      ...games.map((game) => ({ kind: "withdrawn", about, values: { game } })),
    ];
  });

/** Notes what a child gains. @param {Summary} about @param {Summary[]} before @param {Ledger} mine */
function gains(about, before, mine) {
  const [was, double] = sameAs(before, about);
  if (!was) return [{ kind: about.ids.some((id) => mine.has(id)) ? "returned" : "new", about }];
  if (double) return [{ kind: "joined", about }];
  /** @type {Note[]} */
  const notes = [];
  const more = [...about.stars].map(([name, has]) => Math.max(0, has - (was.stars.get(name) ?? 0)));
  const count = more.reduce((sum, each) => sum + each, 0);
  if (count) notes.push({ kind: count === 1 ? "star" : "stars", about, values: { count } });
  for (const game of about.licences.keys()) {
    if (!was.licences.has(game)) notes.push({ kind: "licence", about, values: { game } });
  }
  if (was.picture !== about.picture || was.name !== about.name) {
    notes.push({ kind: "profile", about, values: { was: was.name, had: was.picture } });
  }
  return notes;
}

/**
 * Plans to merge records into a device. `children` are the prefixes that theirs get.
 * @param {Entries} entries @param {Ledger} theirs @param {Set<string>} ticks
 * @param {Map<Child, number>} [prefixes] Those that they have in a backup file.
 */
export function planMerge(entries, theirs, ticks = new Set(), prefixes = undefined) {
  const arrivals = childrenOf(theirs);
  const whole = readClass(entries);
  const [mine, { ledger, device }] = [structuredClone(whole.ledger), whole];
  const before = childrenOf(mine);
  // A tablet may also hold another class.
  const strangers = arrivals.filter(({ ids }) => !ids.some((id) => mine.has(id)));
  const leftOut = ticks.has("known_only") ? strangers.flatMap(({ ids }) => ids) : [];
  const taken = new Map([...theirs].filter(([id]) => !leftOut.includes(id)));
  mergeInto(ledger, taken);

  const lost = losses(before, childrenOf(ledger));
  const stale = losses(childrenOf(taken), childrenOf(ledger));
  if (ticks.has("keep")) for (const side of [mine, taken]) restore(ledger, side, device);
  const now = childrenOf(ledger);
  const notes = now.flatMap((child) => gains(child, before, mine));
  if (!ticks.has("keep")) {
    const stays = stale.map((note) => ({ ...note, kind: `stays_${note.kind}` }));
    notes.push(...[...lost, ...stays].map((note) => ({ ...note, isLoss: true })));
  }
  if (lost.length || stale.length) notes.push({ kind: "keep", tick: "keep" });
  if (strangers.length && strangers.length < arrivals.length) {
    notes.push({ kind: "known_only", tick: "known_only" });
  }

  // The only child of a device gets the settings that were made there before.
  const alone = new Map(!before.length && now.length === 1 ? [[FIRST, now[0].ids[0]]] : []);
  const after = writeClass(entries, whole, prefixes ?? alone);
  const homeOf = homesIn(after);
  const children = [...new Set(arrivals.flatMap(({ ids }) => homeOf.get(ids[0]) ?? []))];
  return { after, notes, children, mustAsk: notes.some(({ kind }) => TO_ASK.includes(kind)) };
}

/** @param {Entries} entries @param {Entries} file @param {Set<string>} ticks @returns {Plan} */
export function planBackup(entries, file, ticks = new Set()) {
  const owned = byChild(file);
  if (owned.size > MOST_CHILDREN) throw new Refusal("too_many");
  const { ledger, idOf } = readClass(file);
  const { after, notes } = planMerge(entries, ledger, ticks, idOf);
  const homeOf = homesIn(after);
  const atClash = ticks.has("replace") ? "replace" : "skip";
  const devicesOwn = [...file].filter(([name]) => {
    const owner = ownerOf(name);
    return owner === null || !owned.has(owner);
  });
  const withoutFile = JSON.stringify([...after]);
  let count = addBelongings(after, "", belongingsIn(new Map(devicesOwn)), atClash);
  for (const [child, id] of idOf) {
    const home = homeOf.get(id);
    if (home === undefined) continue;
    count += addBelongings(after, home, belongingsIn(owned.get(child)), atClash);
  }
  if (JSON.stringify([...after]) !== withoutFile) notes.push({ kind: "belongings" });
  if (count) notes.push({ kind: "clashes", values: { count }, tick: "replace" });
  return { after, notes };
}
