// The whole numbers that a record is made of.

const DAY_MS = 86_400_000;

/** Reads a stored number. A damaged one counts as 0. @param {unknown} stored */
export function count(stored) {
  const number = Number(stored);
  return Number.isInteger(number) && number > 0 && number < 2 ** 32 ? number : 0;
}

/** The local date as days since 1970; 0 for an invalid one. @param {Date} date */
export const dayOf = (date) =>
  count(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY_MS);

/** Noon of that day, local time. @param {number} day */
export const dateOf = (day) => new Date(1970, 0, 1 + day, 12);

/** Makes an id from 32 random bits. It has room for many ids in a row after it. */
export const newId = (bits = crypto.getRandomValues(new Uint32Array(1))[0]) =>
  2 + (bits % (2 ** 32 - 10_000));
