// A child's picture and name: how they are shown, and the dialogs that set them.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { address, language, listed, one, page } from "../page/page.js";
import {
  children,
  exists,
  freePictures,
  hasProfile,
  keepProfile,
  known,
  newChild,
  profile,
} from "./children.js";

/** @import { Child } from "./owners.js" */

const editor = /** @type {HTMLDialogElement} */ (one("#site-profile"));
const form = /** @type {HTMLFormElement} */ (one("form.site-profile", editor));
const nameBox = /** @type {HTMLInputElement} */ (one("input", form));

/** The child's first name, or else the picture's name. @param {Child} child */
export function nameOf(child) {
  const { name, picture } = profile(child);
  return name || page.words.pictures[picture];
}

/** @param {Child[]} some */
export const namesOf = (some) => listed(some.map(nameOf));

/** Lists the children in the same order on every device. */
export function childrenByName() {
  const named = children().map((child) => {
    return { child, name: `${nameOf(child)} ${profile(child).picture}` };
  });
  return named.sort((a, b) => a.name.localeCompare(b.name, language)).map(({ child }) => child);
}

/** @param {string} picture */
export const portrait = (picture, alt = "") =>
  h("img", { class: "site-portrait", src: address(`art/${picture}.svg`), alt });

/** @param {Child | undefined} child None for a new one. @param {(child: Child) => void} [then] */
export function editProfile(child, then) {
  /** @param {string} [wanted] */
  function offerPictures(wanted) {
    const free = freePictures(child);
    const chosen = free.find((picture) => picture === wanted) ?? free[0];
    const options = free.map((value) => {
      const choice = { type: "radio", name: "picture", value, checked: value === chosen };
      return h("label", {}, h("input", choice), portrait(value, page.words.pictures[value]));
    });
    one(".site-pictures").replaceChildren();
    patch(one(".site-pictures"), ...options);
  }

  /** Stores the profile. Returns an error message, or "". */
  function save() {
    const picture = String(new FormData(form).get("picture"));
    if (child !== undefined && !exists(child)) return ""; // removed in another tab
    if (!freePictures(child).includes(picture)) {
      offerPictures();
      return page.words.picture_taken;
    }
    const saved = child ?? newChild();
    if (!keepProfile(saved, { picture, name: nameBox.value.trim() })) return page.words.not_stored;
    dispatchEvent(new Event("progress"));
    then?.(saved);
    return "";
  }

  const now = child === undefined ? undefined : profile(child);
  offerPictures(now?.picture);
  nameBox.value = now?.name ?? "";
  one(".site-trouble", form).textContent = "";
  form.onsubmit = (event) => {
    const trouble = save();
    one(".site-trouble", form).textContent = trouble;
    if (trouble) event.preventDefault();
  };
  editor.showModal();
}

/** Adds a child. If someone has played without a picture, the newcomer may be that child.
 * @param {(child: Child) => void} [then] */
export function addChild(then) {
  const unnamed = known().find((child) => !hasProfile(child));
  if (unnamed === undefined) return editProfile(undefined, then);
  const question = /** @type {HTMLDialogElement} */ (one("#site-yours"));
  one("[value=yes]", question).onclick = () => editProfile(unnamed, then);
  one("[value=no]", question).onclick = () => editProfile(undefined, then);
  question.showModal();
}
