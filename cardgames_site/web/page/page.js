// What the build tells the scripts about this page, and small helpers for its elements.

/**
 * @typedef {object} Page
 * @property {string} root The site's top, relative to the page.
 * @property {string} home The front page in the reader's language.
 * @property {string} app The scripts' folder.
 * @property {string} pyodide
 * @property {number} wasmBytes
 * @property {boolean} hasLiveCells
 * @property {boolean} offline False under `mkdocs serve`.
 * @property {Record<string, string> & {pictures: Record<string, string>}} words
 * @property {Record<string, string>} view
 * @property {Record<string, string>} links
 * @property {Record<string, string>} share Only on a page with live cells.
 */

/** @type {Page} */
export const page = dataIn(document.head);
export const language = document.documentElement.lang;
/** Such as "guide/cards", in both languages. */
export const pageName = all("#site-content")[0]?.dataset.page ?? "";

/** The full address of a path from the site's top. @param {string} path */
export const address = (path) => new URL(page.root + path, location.href).href;

/** The full address of a path from the front page. @param {string} path */
export const fromHome = (path) => new URL(page.home + path, location.href).href;

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
export function all(selector, within = document) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];
}

/** @param {string} selector @param {ParentNode} within */
export function one(selector, within = document) {
  const [found] = all(selector, within);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** Returns what the build has put in an element as JSON. @param {ParentNode} box */
export function dataIn(box) {
  return JSON.parse(one("script[type='application/json']", box).textContent ?? "");
}

/** @param {string} selector @param {(button: HTMLElement) => void} action */
export function onTap(selector, action) {
  for (const button of all(selector)) button.addEventListener("click", () => action(button));
}

/** Fills in the placeholders of a catalogue's sentence.
 * @param {string} sentence @param {Record<string, string | number>} values */
export const filled = (sentence, values) =>
  sentence.replace(/\{(\w+)\}/g, (_, gap) => String(values[gap]));

/** Calls `show` now, and whenever this tab or another may have changed what is stored.
 * @param {() => void} show */
export function keepShowing(show) {
  show();
  for (const change of ["progress", "storage"]) addEventListener(change, show);
  addEventListener("pageshow", ({ persisted }) => persisted && show());
}

/** Shows a short message at the foot of the screen. @param {string} text */
export function toast(text) {
  const shown = document.createTextNode(text);
  one(".site-toast").replaceChildren(shown);
  setTimeout(() => shown.remove(), 8000);
}

/** Joins names as the page's language does. @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(language).format(names);
