// What the build tells the adults' page, and how that page names and shows things.
import { PICTURES } from "../children/children.js";
import { dateOf } from "../children/numbers.js";
import { portrait } from "../children/profile.js";
import { parsed } from "../page/json.js";
import { dataIn, fromHome, language, one, page } from "../page/page.js";
import { Refusal } from "./refusal.js";

/** @import { Entries } from "./entries.js" */
/** @typedef {{name: string, title: string, url?: string, number?: number}} Lesson */
/** @typedef {Record<string, string>} Words */

export const root = one(".site-class");

/** @type {{lessons: Lesson[], games: Words, progress: Words, words: Words & {note: Words, refused: Words, ask: Record<string, Words>}}} */
const data = dataIn(root);
export const { games, progress, words } = data;

export const siteAddress = decodeURI(fromHome("")).replace(/^https:\/\//, "");

/** @param {string} id */
export const dialogCalled = (id) => /** @type {HTMLDialogElement} */ (one(`#${id}`));

/** Lists the site's lessons, and those from links that this device knows. @param {Entries} entries */
export function lessonsOn(entries) {
  const lists = [...entries].filter(([name]) => name.endsWith("links/lessons"));
  const linked = lists.flatMap(([, text]) => parsed(text) ?? []).filter((each) => each?.id);
  const titles = new Map(linked.map(({ id, title }) => [`link/${id}`, String(title)]));
  /** @type {Lesson[]} */
  const lessons = [...data.lessons, ...[...titles].map(([name, title]) => ({ name, title }))];
  for (const key of entries.keys()) {
    const name = key.match(/^(?:child\/\w+\/)?stars\/(.+)/)?.[1];
    if (!name || lessons.some((lesson) => lesson.name === name)) continue;
    lessons.push({ name, title: name.startsWith("link/") ? words.linked_lesson : name });
  }
  return lessons;
}

/** A picture that this release lacks shows as the first. @param {{picture: string}} who */
export const pictureOf = ({ picture }) => (PICTURES.includes(picture) ? picture : PICTURES[0]);

/** @param {{picture: string, name: string}} who */
export const called = (who) => who.name || page.words.pictures[pictureOf(who)];

/** @param {{picture: string}} who */
export const faceOf = (who) => portrait(pictureOf(who), page.words.pictures[pictureOf(who)]);

/** @param {number} day */
export const dayInWords = (day) => dateOf(day).toLocaleDateString(language, { dateStyle: "long" });

/** Says how something went, above the overview. @param {string} text */
export function tell(text, isTrouble = false) {
  const status = one(".site-outcome [role=status]");
  status.textContent = text;
  status.classList.toggle("site-refused", isTrouble);
  one("[data-does=play]").hidden = true;
  dispatchEvent(new Event("progress"));
  status.scrollIntoView({ block: "nearest" });
}

/** Does the work, or says why it was refused. @param {() => unknown} work */
export async function orRefuse(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    for (const dialog of root.querySelectorAll("dialog")) dialog.close();
    tell(`${words.refused[error.message]} ${words.unchanged}`, true);
    one(".site-outcome [role=status]").focus();
  }
}
