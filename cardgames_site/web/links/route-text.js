// Reads and writes the text after "today/#". docs/links.md describes the format.
import { decoded, withoutPunctuation } from "./arriving.js";
import { lessonStep } from "./kept.js";

/** @import { Step } from "./kept.js" */
/** @typedef {Record<string, Pick<Step, "kind" | "title" | "art">>} Stops See build/routes.py. */

export const MOST_STEPS = 20;
/** Before a text in the maker's address: add these steps to those that she has chosen. */
export const ADD = "+";
const LONGEST_TITLE = 60;

/** Also escapes the marks at which a message would end a link. @param {string} text */
const encoded = (text) =>
  encodeURIComponent(text).replace(/[!'()*.]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

/** @param {string} name */
const encodedPath = (name) => name.split("/").map(encoded).join("/");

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
  const [, name, query = ""] = text.match(/^(.+?)\/?(?:\?([\w=&.-]*))?$/) ?? [];
  const key = name === "practice" && query ? `${name}?${query}` : name;
  if (!Object.hasOwn(stops, key)) return undefined;
  return { ...stops[key], name, query, page: `${encodedPath(name)}/` };
}

/**
 * Reads a route as people type it and apps pass it on. Of one that is too long it reads nothing.
 * @param {string} text @param {Stops} stops
 */
export function readRoute(text, stops) {
  /** @param {string} part */
  function read(part) {
    const plain = decoded(part).trim();
    return readStep(plain, stops) ?? readStep(withoutPunctuation(plain), stops);
  }
  const parts = text
    .split(",")
    .flatMap((part) => (read(part) ? [part] : part.split(/%2C/i)))
    .filter((part) => decoded(part).trim());
  if (parts.length > MOST_STEPS) return { steps: [], unknown: [], isTooLong: true };
  const unknown = parts.filter((part) => !read(part)).map((part) => decoded(part).slice(0, 40));
  return { steps: parts.flatMap((part) => read(part) ?? []), unknown, isTooLong: false };
}
