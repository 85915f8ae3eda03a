// The routes and lessons that a child has got as links. docs/links.md describes the entries.
import { players, playing } from "../children/children.js";
import { readFor, writeFor } from "../children/storage.js";
import { parsed } from "../page/json.js";

/**
 * @typedef {object} Step
 * @property {"lesson" | "practice" | "licence" | "game" | "page"} kind
 * @property {string} name The page's name; for a lesson from a link, the name that has its stars.
 * @property {string} page Its folder, from the front page.
 * @property {string} [query]
 * @property {string} [lesson] The text of a lesson from a link.
 * @property {string} title
 * @property {string} art
 * @property {string} [badge]
 * @property {number} [number]
 *
 * @typedef {{text: string, steps: Step[], done?: number[]}} Route
 * @typedef {{id: string, title: string, text: string}} KeptLesson
 */

const [ROUTES, LESSONS] = ["links/routes", "links/lessons"];
// Enough for a week's classes and homework to keep their ticks.
const ROUTES_KEPT = 8;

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
export const keptRoutes = () => list(ROUTES).filter(({ steps }) => Array.isArray(steps));

/** The indexes of the steps that the child has done. @param {Route} route */
export function doneSteps({ text }, routes = keptRoutes()) {
  const done = routes.find((route) => route.text === text)?.done;
  return Array.isArray(done) ? done : [];
}

/** Makes the route the newest. @param {Route} route @param {number[]} newlyDone */
export function keepRoute(route, newlyDone) {
  change(ROUTES, (old) => {
    const done = [...new Set([...doneSteps(route, old), ...newlyDone])];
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

/** A lesson's text ends with its checksum. @param {string} text */
const lessonId = (text) => text.slice(-8);

/** @param {string} text @param {string} title @returns {Step} */
export const lessonStep = (text, title) => ({
  kind: "lesson",
  name: `link/${lessonId(text)}`,
  page: "lesson/",
  lesson: text,
  title,
  art: "school",
});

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
