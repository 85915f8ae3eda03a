// The routes and lessons that a child has got as links. docs/links.md describes the entries.
import { players, playing, together } from "../children/children.js";
import { keepStep } from "../children/progress.js";
import { readFor, writeFor } from "../children/storage.js";
import { parsed } from "../page/json.js";
import { lessonId, lessonStep, MOST_STEPS } from "./route-text.js";

/**
 * @import { Step } from "./route-text.js"
 *
 * @typedef {{text: string, steps: Step[], done?: number[]}} Route
 * @typedef {{id: string, title: string, text: string}} KeptLesson
 */

const [ROUTES, LESSONS] = ["links/routes", "links/lessons"];
// Enough for a week's classes and homework to keep their ticks.
const ROUTES_KEPT = 8;
// Past every step, it tells the teacher that the child has begun the route.
const BEGUN = MOST_STEPS;

/** @param {string} name @returns {any[]} */
function list(name, child = playing) {
  const found = parsed(readFor(child, name));
  return Array.isArray(found) ? found.filter((each) => typeof each?.text === "string") : [];
}

/** Changes a list for each child at the tablet. @param {string} name @param {(old: any[]) => any[]} changed */
function change(name, changed) {
  for (const child of players) {
    const items = changed(list(name, child));
    writeFor(child, name, items.length ? JSON.stringify(items) : null);
  }
}

/** @param {{text: string}[]} items @param {string} text */
const without = (items, text) => items.filter((item) => item.text !== text);

/** Newest first. @returns {Route[]} */
export const keptRoutes = (child = playing) =>
  list(ROUTES, child).filter(({ steps }) => Array.isArray(steps));

/** @param {Route} route @param {Route[]} routes */
function doneIn({ text }, routes) {
  const done = routes.find((route) => route.text === text)?.done;
  return Array.isArray(done) ? done : [];
}

/** Lists the indexes of the steps that each of these children has done. @param {Route} route */
export function doneSteps(route, children = together) {
  const [first = [], ...others] = children.map((child) => doneIn(route, keptRoutes(child)));
  return first.filter((index) => others.every((done) => done.includes(index)));
}

/** Makes the route the newest. @param {Route} route @param {number[]} newlyDone */
export function keepRoute(route, newlyDone) {
  for (const child of players) {
    for (const index of [BEGUN, ...newlyDone]) keepStep(child, route.text, index);
  }
  change(ROUTES, (old) => {
    const done = [...new Set([...doneIn(route, old), ...newlyDone])];
    return [{ ...route, done }, ...without(old, route.text)].slice(0, ROUTES_KEPT);
  });
}

/** @param {Route} route */
export function restartRoute(route) {
  change(ROUTES, (old) => without(old, route.text));
  keepRoute(route, []);
}

/** All of them, or an older one would take the newest's place on the front page. */
export const forgetRoutes = () => change(ROUTES, () => []);

/** Newest first. @returns {KeptLesson[]} */
export const keptLessons = () => list(LESSONS);

/** @param {string} text @param {string} title */
export function keepLesson(text, title) {
  change(LESSONS, (old) => [{ id: lessonId(text), title, text }, ...without(old, text)]);
}

/** Its stars stay, and show again if the link is opened again. @param {string} text */
export function forgetLesson(text) {
  const place = `activity/${lessonStep(text, "").name}`;
  for (const child of players) {
    for (const entry of [place, `pictures/${place}`]) writeFor(child, entry, null);
  }
  change(LESSONS, (old) => without(old, text));
}
