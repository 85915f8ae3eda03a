// A stored game's pictures load while Python starts, so that its table appears whole.
import { address } from "./page.js";
import { read, write } from "./storage.js";

/** Held, or the browser may forget them before they are drawn. @type {HTMLImageElement[]} */
const fetchedAhead = [];

/** @param {string} activity @param {import("./types.js").Reply} reply */
export function notePictures(activity, { frames }) {
  const found = JSON.stringify(frames.at(-1)).matchAll(/"art":"([\w-]+)"/g);
  write(`pictures/${activity}`, [...new Set(Array.from(found, ([, name]) => name))].join(" "));
}

/** @param {string} activity */
export function fetchLastPictures(activity) {
  for (const name of read(`pictures/${activity}`)?.match(/[\w-]+/g) ?? []) {
    fetchedAhead.push(Object.assign(new Image(), { src: address(`art/${name}.svg`) }));
  }
}
