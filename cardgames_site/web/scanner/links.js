// Finds one of the site's links in a scanned or pasted text.
import { unwrapped, withoutPunctuation } from "../links/arriving.js";
import { isIntact } from "../links/route-check.js";

// These hold all that they need, so one that was made on another copy of the site works here too.
const PORTABLE =
  /\/(sv\/)?(?:(today|lesson)\/?(?:index\.html)?(?:\?[^#]*)?(#.+)|(hearts|go-fish)\/?(?:index\.html)?(\?game=.+))$/;
const CLASS_CODE = /(?:^|(adults\/today|today)\/?(?:index\.html)?#|#)(class\d.*)/;
/** Finds the code in a path to an adults' page. */
export const FOR_ADULTS = /adults\/\w+\/#(class\d.*)/;
const MOST_LINES = 100;

/** Returns a text's first link, whose lines mail may have broken and quoted. @param {string} text */
function firstLink(text) {
  const unquoted = text.replace(/\r/g, "").replace(/ *\n[> ]*/g, "\n");
  const [found = ""] = unquoted.match(/https?:\/\/([^\s<>"«»”]+\n?)+/i) ?? [];
  const lines = found.split("\n").slice(0, MOST_LINES);
  const links = lines.map((_, last) => unwrapped(lines.slice(0, last + 1).join("")));
  // The next line may be the message's own. A checksum tells.
  return links.find((link) => isIntact(link.split("#")[1] ?? "")) ?? links[links.length - 1];
}

/**
 * Returns where a text leads, as a path from the site's top; undefined if it is not the site's.
 * @param {string} text @param {string} top This copy's address.
 * @param {string} home The folder of the reader's language.
 */
export function linkIn(text, top, home) {
  const link = firstLink(text);
  // A class's code knows where it ends, so all that follows it may be joined to it.
  const [, page = "adults/progress", code] =
    text.replace(/[\s>]/g, "").match(CLASS_CODE) ?? link.match(CLASS_CODE) ?? [];
  if (code) return `${home}${page}/#${code}`;
  const parts = withoutPunctuation(link).match(PORTABLE);
  if (parts) return `${parts[1] ?? ""}${parts[2] ?? parts[4]}/${parts[3] ?? parts[5]}`;
  const path = link.slice(top.length).replace(/[^/]*$/, withoutPunctuation);
  return link.startsWith(top) && /^([\w%][^:]*)?$/.test(path) ? path : undefined;
}
