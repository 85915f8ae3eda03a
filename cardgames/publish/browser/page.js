// What the build tells the scripts about this page.

/**
 * @typedef {object} Page
 * @property {string} root The site's top, relative to the page.
 * @property {string} home The front page in the reader's language.
 * @property {string} pyodide
 * @property {number} wasmBytes
 * @property {boolean} offline False under `mkdocs serve`.
 * @property {Record<string, string>} words
 * @property {Record<string, string>} view
 */

/** @type {Page} */
export const page = JSON.parse(one("#site-data").textContent ?? "");
export const language = document.documentElement.lang;

/** The full address of a path from the site's top. @param {string} path */
export const address = (path) => new URL(page.root + path, location.href).href;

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
