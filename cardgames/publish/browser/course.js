// Stars on each lesson's tile, and the button that leads on.
import { all, one, page } from "./page.js";
import { read, stars } from "./storage.js";

/** @param {HTMLElement} tile */
const earned = (tile) => stars(tile.dataset.lesson ?? "");

export function showProgress() {
  for (const tile of all("[data-lesson]")) {
    const row = one(".site-stars", tile);
    row.dataset.stars = String(earned(tile));
    row.setAttribute("aria-label", page.view.stars.replace("{count}", row.dataset.stars));
  }
  for (const course of all(".site-course")) showWayOn(course);
}

/** The first open lesson after the one last finished: a class may start at Hearts.
 * @param {HTMLElement} course */
function showWayOn(course) {
  const tiles = all("[data-lesson]", course);
  const last = tiles.findIndex((tile) => tile.dataset.lesson === read("last-lesson"));
  const next = [...tiles.slice(last + 1), ...tiles].find((tile) => !earned(tile));
  for (const tile of tiles) tile.classList.toggle("site-next", tile === next);
  const hasBegun = tiles.some(earned);
  const invitation = hasBegun ? page.words.go_on : page.words.start;
  for (const button of all(".site-go-on")) {
    // The one at the top of the page is only for those who come back.
    button.hidden = !hasBegun && !course.contains(button);
    button.setAttribute("href", next?.getAttribute("href") ?? `${page.home}hearts/`);
    one("strong", button).textContent = next ? invitation : page.words.all_done;
    one("small", button).textContent = next ? one(".site-title", next).textContent : "";
  }
}
