// The page "lesson": plays the lesson that stands after "#".
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { playing } from "../children/children.js";
import { textInLink } from "../links/arriving.js";
import { isAtEnd, leadingTo, leadOn, place } from "../links/following.js";
import { askPython, openHashPage } from "../links/hash-page.js";
import { keepLesson } from "../links/kept.js";
import { lessonStep } from "../links/route-text.js";
import { picture } from "../links/tiles.js";
import { isTooOld } from "../page/browser-support.js";
import { one, page } from "../page/page.js";
import { show } from "./activities.js";
import { liveSource } from "./in-python.js";

/** @import { Reply } from "../../../cardgames/display/view/types.js" */

/** @param {HTMLElement} box @param {string} why @param {string} toFront */
function refuse(box, why, toFront) {
  const note = Object.assign(document.createElement("div"), { className: "site-refusal" });
  const home = h("a", { class: "site-button", href: page.home }, toFront);
  patch(note, picture("owl"), h("p", { role: "status" }, why), home);
  box.replaceChildren(note);
  box.classList.remove("site-activity");
}

/** Shows that Python is on its way, and returns what it says of the text.
 * @param {HTMLElement} root @param {string} text @param {Reply} waiting */
async function check(root, text, waiting) {
  const view = show(root, { first: waiting, send: () => waiting }, { name: "lesson" });
  try {
    return await askPython({ lesson: text }, (done) => view.notice(page.words.loading, done));
  } catch (error) {
    console.warn(error);
    addEventListener("online", () => location.reload());
    return { why: page.words.cannot_load };
  } finally {
    view.destroy();
  }
}

/** @param {Reply} reply */
const leadHome = (reply) =>
  isAtEnd(reply) ? leadingTo(reply, { label: page.links.finish, page: "" }) : reply;

/** Plays the lesson, or returns why not.
 * @param {HTMLElement} box @param {string} text @param {Reply} waiting */
async function open(box, text, waiting) {
  const placeholder = box.appendChild(document.createElement("div"));
  const { why, title, language } = await check(placeholder, text, waiting);
  if (why) return why;
  if (title) {
    const heading = one("h1");
    document.title = document.title.replace(heading.textContent ?? "", () => title);
    Object.assign(heading, { textContent: title, lang: language });
  }
  keepLesson(text, title);
  const { name } = lessonStep(text, title);
  const root = document.createElement("div");
  placeholder.replaceWith(root);
  const data = { name, language, source: { lesson: text }, first: null, waiting };
  const source = liveSource(data, { root, order: 0, isFirstOnPage: true });
  show(root, { ...source, lesson: name }, data, place ? leadOn : leadHome);
}

/** @param {HTMLElement} box */
export function startLinkedLesson(box) {
  const { first: waiting, words } = openHashPage(box);
  const text = textInLink(location.hash);
  /** @param {string | undefined} why */
  const sayWhy = (why) => why && refuse(box, why, words.to_front);
  if (!text) sayWhy(words.empty);
  else if (isTooOld) sayWhy(words.too_old);
  else if (playing !== null) open(box, text, waiting).then(sayWhy);
}
