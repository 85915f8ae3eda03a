// What travels of each child, and the rule that merges it. Every number only grows, and a merge
// takes the highest, so neither order, repetition nor any clock matters.

/**
 * @typedef {object} Tally How often a result has been earned at one level, on one device.
 * @property {number} level Such as the stars, a licence's day or a route's step. From 1.
 * @property {number} device
 * @property {number} earned
 * @property {number} cleared How many of those times a correction had seen, and has taken away.
 *
 * @typedef {object} ChildRecord
 * @property {number} edits How often the picture or name has been changed.
 * @property {string} picture Empty if the child has not chosen one.
 * @property {string} name
 * @property {Map<string, Tally[]>} results By name, such as `stars/01-suits`.
 *
 * @typedef {Map<number, ChildRecord>} Ledger The records by id, also those of removed children.
 */

/** The result that keeps a child in the class. It is earned on joining it, and by all play. */
export const HERE = "here";
/** The result that joins two entries. Its level is the id of the one that names the child. */
export const SAME = "same";
/** The device of a result whose origin is unknown. Any later correction of its level clears it. */
export const COPY = 0;

/** Returns the record with this id, after adding it if need be.
 * @param {Ledger} ledger @param {number} id @returns {ChildRecord} */
export function recordOf(ledger, id) {
  const record = ledger.get(id) ?? { edits: 0, picture: "", name: "", results: new Map() };
  ledger.set(id, record);
  return record;
}

/** Returns a tally, after adding it if need be.
 * @param {ChildRecord} record @param {string} result @param {{level: number, device: number}} which */
export function tallyOf({ results }, result, { level, device }) {
  const tallies = results.get(result) ?? [];
  const found = tallies.find((tally) => tally.level === level && tally.device === device);
  const tally = found ?? { level, device, earned: 0, cleared: 0 };
  if (!found) results.set(result, [...tallies, tally]);
  return tally;
}

/** Lists each tally with its child's id and its result's name. @param {Ledger} ledger */
export const talliesIn = (ledger) =>
  [...ledger].flatMap(([id, { results }]) =>
    [...results].flatMap(([result, tallies]) => tallies.map((tally) => ({ id, result, tally }))),
  );

/** @param {ChildRecord} record @param {string} result @param {Tally} tally */
function timesCleared({ results }, result, { level, device, cleared }) {
  if (device !== COPY) return cleared;
  const alike = results.get(result)?.filter((tally) => tally.level === level) ?? [];
  return alike.reduce((sum, tally) => sum + tally.cleared, 0);
}

/** Counts the times that no correction has taken away.
 * @param {ChildRecord} record @param {string} result @param {Tally} tally */
export const timesLeft = (record, result, tally) =>
  Math.max(0, tally.earned - timesCleared(record, result, tally));

/** Lists the levels that a child has of a result, once for each device.
 * @param {ChildRecord} record @param {string} result */
export const levelsOf = (record, result) =>
  (record.results.get(result) ?? [])
    .filter((tally) => timesLeft(record, result, tally))
    .map(({ level }) => level);

/** @param {ChildRecord} record @param {string} result @param {{level: number, device: number}} which */
export function earn(record, result, which, times = 1) {
  const tally = tallyOf(record, result, which);
  tally.earned = Math.max(tally.earned, timesCleared(record, result, tally)) + times;
}

/** Takes away all that this record holds of a result. @param {ChildRecord} record @param {string} result */
export function clear(record, result) {
  for (const tally of record.results.get(result) ?? []) {
    tally.cleared += timesLeft(record, result, tally);
  }
}

/** Takes the picture and name that have most edits. A tie goes by the text.
 * @param {ChildRecord} record @param {Omit<ChildRecord, "results">} other */
export function mergeProfile(record, { edits, picture, name }) {
  const isLater = `${picture} ${name}` > `${record.picture} ${record.name}`;
  if (edits > record.edits || (edits === record.edits && isLater)) {
    Object.assign(record, { edits, picture, name });
  }
}

/** Adds all that `other` holds to `ledger`. @param {Ledger} ledger @param {Ledger} other */
export function mergeInto(ledger, other) {
  for (const [id, record] of other) mergeProfile(recordOf(ledger, id), record);
  for (const { id, result, tally } of talliesIn(other)) {
    const own = tallyOf(recordOf(ledger, id), result, tally);
    own.earned = Math.max(own.earned, tally.earned);
    own.cleared = Math.max(own.cleared, tally.cleared);
  }
}

/** Lists what `before` has and `after` has lost. @param {Ledger} before @param {Ledger} after */
export const lostBetween = (before, after) =>
  talliesIn(before).flatMap(({ id, result, tally }) => {
    const times = timesLeft(recordOf(before, id), result, tally);
    const isKept = levelsOf(recordOf(after, id), result).includes(tally.level);
    return times && !isKept ? [{ id, result, tally, times }] : [];
  });

/** Gives back what `before` has lost, as earned anew, so that no old correction takes it again.
 * @param {Ledger} ledger @param {Ledger} before @param {number} device */
export function restore(ledger, before, device, after = ledger) {
  for (const { id, result, tally, times } of lostBetween(before, after)) {
    earn(recordOf(ledger, id), result, { level: tally.level, device }, times);
    mergeProfile(recordOf(ledger, id), recordOf(before, id));
  }
}

/** Groups the ids by child. The first of a group has the child's picture and name.
 * @param {Ledger} ledger @returns {number[][]} */
export function groupsIn(ledger) {
  const groupOf = new Map([...ledger.keys()].map((id) => [id, [id]]));
  for (const [id, record] of ledger) {
    for (const other of levelsOf(record, SAME)) {
      const group = [...new Set([id, other].flatMap((each) => groupOf.get(each) ?? []))];
      for (const member of group) groupOf.set(member, group);
    }
  }
  /** @param {ChildRecord} record */
  const rank = (record) => (record.picture ? Math.sign(levelsOf(record, SAME).length) : 2);
  return [...new Set(groupOf.values())].map((group) =>
    group.sort((a, b) => rank(recordOf(ledger, a)) - rank(recordOf(ledger, b)) || a - b),
  );
}

/** @param {Ledger} ledger @param {number[]} group */
export const isPresent = (ledger, group) =>
  group.some((id) => levelsOf(recordOf(ledger, id), HERE).length);
