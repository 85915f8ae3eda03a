// A route's checksum. It stands first, so that a link that is cut short still has it.
import { checksum } from "../page/checksum.js";
import { decoded } from "./arriving.js";

// Mail may have broken the line inside it.
const CHECK = /^((?:(?:%20)*[\da-z]){7})(?:%20)*(?::|%3A)/i;

/** Only letters and digits count, since apps add punctuation, spaces and escapes.
 * @param {string} text @returns {string} */
function checkOf(text) {
  if (decoded(text) !== text) return checkOf(decoded(text));
  return checksum(text.replace(/[^\p{L}\d]/gu, ""));
}

/** @param {string} text */
export const withCheck = (text) => `${checkOf(text)}:${text}`;

/** @param {string} text */
export const withoutCheck = (text) => text.replace(CHECK, "");

/** @param {string} text */
export const isIntact = (text) =>
  text.match(CHECK)?.[1].replaceAll("%20", "") === checkOf(withoutCheck(text));

/** A route that was typed by hand has no checksum, and is neither. @param {string} text */
export const isDamaged = (text) => CHECK.test(text) && !isIntact(text);
