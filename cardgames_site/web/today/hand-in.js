// The hand-in code: shown to the teacher in class, or sent as a link from home.
import { copyFrom } from "../../../cardgames/display/view/clipboard.js";
import { children, players } from "../children/children.js";
import { namesOf } from "../children/profile.js";
import { handInCode, madeHere } from "../class/carrying.js";
import { keptRoutes } from "../links/kept.js";
import { filled, fromHome, one } from "../page/page.js";

/** @import { Child } from "../children/owners.js" */

/** @param {Child[]} who */
const linkFor = (who) => fromHome(`adults/today/#${handInCode(who)}`);

/** @param {HTMLElement} box @param {Record<string, string>} words */
export function showHandIn(box, words) {
  // Earlier weeks go along, in case nobody collected them. A link has no brother or sister in it.
  const own = madeHere();
  const earlier = children().filter((child) => keptRoutes(child).length && !own.includes(child));
  one("cardgames-qr", box).setAttribute("address", linkFor([...new Set([...players, ...earlier])]));
  one("h2", box).textContent = filled(words.hand_in_for, { names: namesOf(players) });
  const field = /** @type {HTMLInputElement} */ (one("input", box));
  const link = /** @type {HTMLAnchorElement} */ (one("a", box));
  link.href = link.dataset.code = field.value = linkFor(players);
  link.onclick = async (event) => {
    event.preventDefault();
    field.hidden = false;
    one("[role=status]", box).textContent = (await copyFrom(field)) ? words.copied : words.copy_it;
  };
  box.hidden = false;
}
