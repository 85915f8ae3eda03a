// Reads and writes the text after "today/#". docs/links.md describes the format.
import { decoded, withoutPunctuation } from "./arriving.js";
import { isDamaged, withoutCheck } from "./route-check.js";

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
 * @typedef {Record<string, Pick<Step, "kind" | "title" | "art">>} Stops See build/routes.py.
 */

export const MOST_STEPS = 20;
/** Before a text in the maker's address: add these steps to those that are chosen. */
export const ADD = "+";
const LONGEST_TITLE = 60;

/** Also escapes the marks at which a message would end a link. @param {string} text */
const encoded = (text) =>
  encodeURIComponent(text).replace(/[!'()*.]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

/** @param {string} name */
const encodedPath = (name) => name.split("/").map(encoded).join("/");

/** A lesson's text ends with its checksum. @param {string} text */
export const lessonId = (text) => text.slice(-8);

/** @param {string} text @param {string} title @returns {Step} */
export const lessonStep = (text, title) => ({
  kind: "lesson",
  name: `link/${lessonId(text)}`,
  page: "lesson/",
  lesson: text,
  title,
  art: "school",
});

/** @param {string} text @param {string} title */
export const lessonText = (text, title) => `lesson:${text}${title && `:${encoded(title)}`}`;

/** @param {Step} step */
function stepText({ name, query, lesson, title }) {
  return lesson ? lessonText(lesson, title) : encodedPath(name) + (query ? `?${query}` : "");
}

/** @param {Step[]} steps */
export const routeText = (steps) => steps.map(stepText).join(",");

/** @param {string} text Decoded. @param {Stops} stops @returns {Step | undefined} */
function readStep(text, stops) {
  const [, lesson, title = ""] = text.match(/^lesson:([\w-]+)(?::(.*))?$/s) ?? [];
  if (lesson) return lessonStep(lesson, [...title].slice(0, LONGEST_TITLE).join(""));
  const [, name, query = ""] = text.match(/^(.+?)\/?(?:\?([\w=&.-]*\w)?)?$/) ?? [];
  const key = name === "practice" && query ? `${name}?${query}` : name;
  if (!Object.hasOwn(stops, key)) return undefined;
  return { ...stops[key], name, query, page: `${encodedPath(name)}/` };
}

/**
 * Reads a route as people type it and apps pass it on. `refusal` says why nothing was read.
 * @param {string} text @param {Stops} stops
 * @returns {{steps: Step[], unknown: string[], refusal?: "damaged" | "too_long"}}
 */
export function readRoute(text, stops) {
  /** Mail may have broken the line anywhere. @param {string} part */
  function read(part) {
    const plain = decoded(part).trim();
    const bare = withoutPunctuation(plain);
    return [plain, bare, bare.replace(/\s/g, "")].map((it) => readStep(it, stops)).find(Boolean);
  }
  if (isDamaged(text)) return { steps: [], unknown: [], refusal: "damaged" };
  const parts = withoutCheck(text)
    .split(",")
    .flatMap((part) => (read(part) ? [part] : part.split(/%2C/i)))
    .filter((part) => decoded(part).trim());
  if (parts.length > MOST_STEPS) return { steps: [], unknown: [], refusal: "too_long" };
  const unknown = parts.filter((part) => !read(part)).map((part) => decoded(part).slice(0, 40));
  return { steps: parts.flatMap((part) => read(part) ?? []), unknown };
}
