// Devices on which children play and adults edit the class, through the pages' own functions.
import { names, newDevice, on, pictures } from "./browser.mjs";
import { players } from "../../../cardgames_site/web/children/children.js";
import { keepEarned, noteAnswer } from "../../../cardgames_site/web/children/progress.js";
import {
  classCode,
  classHere,
  planCode,
  readCode,
} from "../../../cardgames_site/web/class/carrying.js";
import { commit, storedEntries } from "../../../cardgames_site/web/class/changes.js";
import { planClass } from "../../../cardgames_site/web/class/editing.js";
import { planMerge } from "../../../cardgames_site/web/class/merging.js";

/** Park and Miller's generator. `below(n)` is a whole number from 0. */
export function seeded(seed) {
  let state = seed * 7919;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return Math.floor((state / 2147483647) * limit);
  };
  const pick = (items) => items[below(items.length)];
  function shuffled(items) {
    const left = [...items];
    return items.map(() => left.splice(below(left.length), 1)[0]);
  }
  crypto.getRandomValues = (numbers) => numbers.map(() => below(2 ** 32));
  return { below, pick, shuffled };
}

/** A device with its own id. In a browser, each page brings a random one. */
export function fresh(entries = {}) {
  const device = newDevice(entries);
  device.tab.set("device/id", String(crypto.getRandomValues(new Uint32Array(1))[0] >>> 1));
  return device;
}

/** Makes an adult's change, which can be undone. */
export const edit = (device, change, ...details) =>
  on(device, () => commit(change(storedEntries(), ...details), "edited"));

export function typedClass(count) {
  const device = fresh();
  edit(device, (entries) => planClass(entries, names.slice(0, count), pictures).after);
  return device;
}

/** Accepts a code on the adults' page. */
export function scan(device, code, ...ticks) {
  const { ledger } = readCode(code);
  on(device, () => commit(planMerge(storedEntries(), ledger, new Set(ticks)).after, "taken", true));
  return device;
}

export const codeOf = (device) => on(device, classCode);
export const planOf = (device, code) => on(device, () => planCode(readCode(code)));
export const childrenOn = (device) => [...on(device, classHere).values()];
export const childCalled = (device, wanted) =>
  [...on(device, classHere)].find(([, { name }]) => name === wanted)?.[0];
export const summaryOn = (device, name) => childrenOn(device).find((it) => it.name === name);

/** Does something as one child. */
export function as(device, child, work) {
  players.splice(0, 2, child);
  return on(device, work);
}

export const play = (device, child, lesson, stars) =>
  as(device, child, () => keepEarned({ stars }, lesson));

/** Gives answers in practice: "+" is right and "-" is wrong. */
export function answer(device, child, lesson, marks) {
  for (const mark of marks) {
    as(device, child, () => noteAnswer([{ mood: mark === "+" ? "good" : "oops" }], lesson, true));
  }
}
