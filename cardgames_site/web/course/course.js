// Stars on each lesson's tile, and the button that leads on.
import { known, players } from "../children/children.js";
import { beaten, isMidway, passedOn, stars } from "../children/progress.js";
import { read } from "../children/storage.js";
import { parsed } from "../page/json.js";
import { all, filled, one, page } from "../page/page.js";

/** @param {HTMLElement} tile */
const lessonOf = (tile) => tile.dataset.lesson ?? "";

/** @param {HTMLElement} tile */
const gameOf = (tile) => tile.dataset.game ?? "";

/** Two who play together see the stars that both have. @param {HTMLElement} tile */
const starsOn = (tile) =>
  players.length ? Math.min(...players.map((child) => stars(lessonOf(tile), child))) : 0;

/** @param {HTMLElement} tile */
const isDone = (tile) => starsOn(tile) > 0;

export function showCourse() {
  for (const tile of all("[data-lesson]")) {
    const [row, count] = [one(".site-stars", tile), starsOn(tile)];
    row.dataset.stars = String(count);
    row.setAttribute("aria-label", filled(page.view.stars, { count }));
  }
  for (const animal of all("[data-animal]")) {
    const [game, number] = (animal.dataset.animal ?? "").split("/");
    animal.dataset.beaten = String(beaten(game, Number(number)));
    animal.hidden = animal.dataset.beaten === "0";
  }
  for (const course of all(".site-course")) {
    for (const tile of all("[data-licence]", course)) {
      one(".site-passed", tile).hidden = !passedOn(tile.dataset.licence ?? "");
    }
    for (const link of all(".site-way-back", course)) link.hidden = known().length > 0;
    showWayOn(course);
  }
}

/** Lists the course's lessons. A teacher's own are outside its order. @param {HTMLElement} course */
const lessonsIn = (course) => all(":not([data-stage=own]) > * > [data-lesson]", course);

/** Finds the tile to go on with: from the child's last lesson, since a class may start at Hearts.
 * @param {HTMLElement} course */
function nextStop(course) {
  const [tiles, games] = [lessonsIn(course), all("[data-game]", course)];
  const latest = all("[data-lesson]", course).find((it) => lessonOf(it) === read("last-lesson"));
  if (latest && isMidway(lessonOf(latest))) return latest;
  const passed = games.findLast((game) => passedOn(gameOf(game)));
  const last = latest && tiles.includes(latest) ? latest : tiles.findLast(isDone);
  if (!last) {
    const played = (/** @type {HTMLElement} */ game) => parsed(read(`activity/${gameOf(game)}`));
    return games.findLast((game) => game === passed || played(game)) ?? tiles[0];
  }
  // A licence stands for the lessons that lead up to it.
  const stops = all(".site-tile", course);
  const unproven = stops.slice(passed ? stops.indexOf(passed) : 0);
  const stage = /** @type {HTMLElement} */ (last.parentElement);
  const ahead = [...tiles.slice(tiles.indexOf(last)), ...all("[data-lesson]", stage)];
  const next = ahead.find((tile) => !isDone(tile) && unproven.includes(tile));
  return next ?? all("[data-game]", stage)[0] ?? games.at(-1);
}

/** Whether the page opened with the button that leads on. @type {boolean | undefined} */
let isWelcoming;

/** @param {HTMLElement} course */
function showWayOn(course) {
  const [tiles, next] = [lessonsIn(course), nextStop(course)];
  if (!next) return;
  for (const stop of all(".site-tile", course)) stop.classList.toggle("site-next", stop === next);
  const hasWon = all("[data-animal]:not([hidden])").length > 0;
  const hasBegun = next !== tiles[0] || hasWon || all("[data-lesson]", course).some(isDone);
  const onward = next.dataset.game && tiles.every(isDone) ? page.words.all_done : page.words.go_on;
  for (const button of all(".site-go-on")) {
    button.setAttribute("href", next.getAttribute("href") ?? "");
    one("strong", button).textContent = hasBegun ? onward : page.words.start;
    one("small", button).textContent = one(".site-title", next).textContent;
    one(".site-stop", button).replaceChildren(one(".site-art", next).cloneNode());
  }
  if (isWelcoming && !hasBegun) location.reload();
  if (isWelcoming !== undefined) return;
  // Only as the page opens: a lesson that is finished here must stay to its end.
  isWelcoming = hasBegun;
  for (const welcome of all(".site-welcome")) welcome.hidden = !hasBegun;
  for (const firstLesson of all(".site-welcome + * > .site-activity"))
    firstLesson.hidden = hasBegun;
}
