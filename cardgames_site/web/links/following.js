// A page that is a step of a route: which step it is, and the way to the next.
import { tab } from "../children/device.js";
import { parsed } from "../page/json.js";
import { page } from "../page/page.js";
import { doneSteps, keepRoute, keptRoutes } from "./kept.js";

/** @import { Route, Step } from "./kept.js" */
/** @import { Reply, SceneNode } from "../../../cardgames/display/view/types.js" */

const LAST_SCENES = ["finished", "over"];
const STEP_IN_QUERY = /[?&]step=(\d+)$/;

/** Makes this tab follow a route, whichever child takes over. @param {Route} route */
export const follow = ({ text, steps }) => tab.write("route", JSON.stringify({ text, steps }));

/** A step's path from the front page. With its `index`, it opens as a part of the route.
 * @param {Step} step @param {number} [index] */
export function pathOf(step, index) {
  const query = [step.query, index !== undefined && `step=${index + 1}`].filter(Boolean).join("&");
  return `${step.page}${query && `?${query}`}${step.lesson ? `#${step.lesson}` : ""}`;
}

/** @param {Step | undefined} step */
function isThisPage(step) {
  if (!step) return false;
  const { pathname, hash } = new URL(page.home + pathOf(step), location.href);
  return pathname === location.pathname && (!hash || hash === location.hash);
}

/** The step's number moves from the address to the history, where a reload or "back" finds it. */
function findPlace() {
  const [, number = history.state?.step] = location.search.match(STEP_IN_QUERY) ?? [];
  if (!number) return undefined;
  function keepNumber() {
    const address = location.pathname + location.search.replace(STEP_IN_QUERY, "") + location.hash;
    history.replaceState({ ...history.state, step: Number(number) }, "", address);
  }
  keepNumber();
  addEventListener("hashchange", keepNumber);
  const index = number - 1;
  /** @type {Route | undefined} */
  const route = [parsed(tab.read("route")), ...keptRoutes()].find((each) =>
    isThisPage(each?.steps?.[index]),
  );
  if (!route) return undefined;
  follow(route);
  return { route, index, step: route.steps[index] };
}

/** This page's place in a route, if it was opened from one. */
export const place = findPlace();

/** Adds this page's step to a query. @param {string} search */
export const withStep = (search) =>
  place ? `${search}${search ? "&" : "?"}step=${place.index + 1}` : search;

/** The next step, or after the last one the route's own page. @param {Route} route @param {number} index */
export function wayOn({ text, steps }, index) {
  const next = steps[index + 1];
  if (next) return { label: page.links.next, page: pathOf(next, index + 1) };
  return { label: page.links.finish, page: `today/#${text}` };
}

/** Puts the route on the child's front page, with a tick for this step if it is done.
 * @param {boolean} isDone */
export function noteStep(isDone) {
  if (place) keepRoute(place.route, isDone ? [place.index] : []);
}

/** @param {Reply} reply */
export const isAtEnd = ({ frames }) => LAST_SCENES.includes(frames[frames.length - 1].name);

/**
 * Returns the reply with this link as the one highlighted way on.
 * @param {Reply} reply @param {{label: string, page: string}} link @param {boolean} keepsOtherLinks
 * @returns {Reply}
 */
export function leadingTo(reply, link, keepsOtherLinks) {
  const scene = reply.frames[reply.frames.length - 1];
  /** @type {SceneNode[]} */
  const buttons = (scene.buttons ?? [])
    .filter(({ type }) => keepsOtherLinks || type !== "link")
    .map((button) => (button.style === "primary" ? { ...button, style: "" } : button));
  buttons.push({ type: "link", style: "primary", ...link });
  return { ...reply, frames: [...reply.frames.slice(0, -1), { ...scene, buttons }] };
}

let hasTapped = false;

/**
 * Ticks off this step when its activity ends, and has the last screen lead to the next.
 * @param {Reply} reply @param {boolean} isAnswer False for what a page opens with.
 */
export function leadOn(reply, isAnswer) {
  if (!place || place.step.kind === "page") return reply;
  const { route, index, step } = place;
  const isDone = isAtEnd(reply) || Boolean(reply.frames.at(-1)?.stars);
  if (isAnswer && (isDone || !hasTapped)) noteStep(isDone);
  hasTapped ||= isAnswer;
  // A game or a licence that was over before she came is not today's.
  if (!isAtEnd(reply) || !(isAnswer || doneSteps(route).includes(index))) return reply;
  return leadingTo(reply, wayOn(route, index), step.kind !== "lesson");
}
