// What the pages that read the text after "#" have in common.
import { children, hasProfile } from "../children/children.js";
import { all, dataIn, language, one } from "../page/page.js";
import { Python } from "../python/python.js";

/** Returns the box's own data, and has the page load again for another link.
 * @param {HTMLElement} box */
export function openHashPage(box) {
  addEventListener("hashchange", () => location.reload());
  one(".site-skip").addEventListener("click", (event) => {
    event.preventDefault(); // it would replace the link's text
    one("#site-content").focus();
  });
  const isInSafari = "standalone" in navigator && !navigator.standalone;
  const isFirstLink = location.hash && !children().some(hasProfile);
  for (const note of all(".site-other-storage")) note.hidden = !(isInSafari && isFirstLink);
  return dataIn(box);
}

/**
 * See worker/links.py.
 * @param {object} link @param {(fraction: number) => void} showProgress
 * @returns {Promise<Record<string, string>>}
 */
export async function askPython(link, showProgress = () => {}) {
  const python = Python.current();
  await python.started(showProgress);
  return python.ask({ link, language });
}
