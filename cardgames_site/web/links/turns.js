// A licence is taken by one child at a time, and on a route until it is passed.
import { together, turns } from "../children/children.js";
import { nameOf, namesOf } from "../children/profile.js";
import { filled, page, pageName } from "../page/page.js";
import { doneSteps } from "./kept.js";

/** @import { Route } from "./kept.js" */
/** @import { Scene } from "../../../cardgames/display/view/types.js" */
/** @typedef {{route: Route, index: number}} Place */

/** @param {Place | undefined} place */
const yetToPass = (place) =>
  together.filter((child) => !place || !doneSteps(place.route, [child]).includes(place.index));

/** Returns a link that calls the next of a pair to a licence, if one is left.
 * @param {string} path @param {Place | undefined} place */
export function nextTurn(path, place) {
  const next = yetToPass(place).find((child) => !turns().includes(child));
  if (together.length < 2 || next === undefined) return undefined;
  const label = filled(page.links.turn, { name: nameOf(next) });
  return { label, page: `${path}#turn-${together.indexOf(next)}` };
}

/** Returns the link on from a licence's last scene, unless that is the route's next step.
 * @param {Scene} scene @param {Place | undefined} place */
export function afterLicence(scene, place) {
  const partner = nextTurn(`${pageName}/`, place);
  if (partner || !place || !yetToPass(place).length) return partner;
  const missed = !scene.passed && scene.buttons?.find(({ type }) => type === "link")?.page;
  const practice = missed || `practice/?topic=${pageName.split("/")[1]}`;
  const names = namesOf(yetToPass(place));
  const label =
    together.length > 1 ? filled(page.links.practise_for, { names }) : page.links.practise;
  return { label, page: `${practice}&step=${place.index + 1}` };
}
