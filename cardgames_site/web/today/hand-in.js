// The hand-in code: shown to the teacher in class, or sent as a link from home.
import { copyFrom } from "../../../cardgames/display/view/clipboard.js";
import { boardClass, players } from "../children/children.js";
import { namesOf } from "../children/profile.js";
import { handInCode, playedHere } from "../class/carrying.js";
import { filled, fromHome, one } from "../page/page.js";

/** @param {HTMLElement} box @param {Record<string, string>} words */
export function showHandIn(box, words) {
  // On a class's tablet, earlier weeks go along, in case nobody collected them.
  const earlier = playedHere().filter((child) => boardClass().includes(child));
  const address = fromHome(`adults/today/#${handInCode([...new Set([...players, ...earlier])])}`);
  one("cardgames-qr", box).setAttribute("address", address);
  one("h2", box).textContent = filled(words.hand_in_for, { names: namesOf(players) });
  const field = /** @type {HTMLInputElement} */ (one("input", box));
  const link = /** @type {HTMLAnchorElement} */ (one("a", box));
  link.href = link.dataset.code = field.value = address;
  link.onclick = async (event) => {
    event.preventDefault();
    field.hidden = false;
    one("[role=status]", box).textContent = (await copyFrom(field)) ? words.copied : words.copy_it;
  };
  box.hidden = false;
}
