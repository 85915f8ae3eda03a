// A page that is a step of a route: which step it is, and the way to the next.

import { isLicence, together } from "../children/children.js";
import { tab } from "../children/device.js";
import { visit } from "../children/visit.js";
import { parsed } from "../page/json.js";
import { page, pageName } from "../page/page.js";
import { doneSteps, keepRoute, keptRoutes } from "./kept.js";
import { afterLicence, nextTurn } from "./turns.js";

/** @import { Route } from "./kept.js" */
/** @import { Step } from "./route-text.js" */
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

/** Practice after a failed licence stands in for that step. @param {Step} step */
const isDetour = (step) => step.kind === "licence" && pageName === "practice";

/** @param {Step | undefined} step */
function isThisPage(step) {
  if (!step) return false;
  if (isDetour(step)) return true;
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

/** The next step, or after the last one the hand-in code. @param {Route} route @param {number} index */
export function wayOn(route, index) {
  const isRetake = isDetour(route.steps[index]);
  const next = isRetake ? index : index + 1;
  const step = route.steps[next];
  if (!step) return { label: page.links.finish, page: `today/?hand-in#${route.text}` };
  const link = { label: isRetake ? page.links.retake : page.links.next, page: pathOf(step, next) };
  return (step.kind === "licence" && nextTurn(link.page, { route, index: next })) || link;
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
 * @param {Reply} reply @param {{label: string, page: string} | undefined} link
 * @param {(button: SceneNode) => boolean} stays Chooses among the scene's own buttons.
 * @returns {Reply}
 */
export function leadingTo(reply, link, stays = ({ type }) => type !== "link") {
  const scene = reply.frames[reply.frames.length - 1];
  let buttons = (scene.buttons ?? []).filter(stays);
  if (link) {
    buttons = buttons.map((it) => (it.style === "primary" ? { ...it, style: "" } : it));
    buttons.push({ type: "link", style: "primary", ...link });
  }
  return { ...reply, frames: [...reply.frames.slice(0, -1), { ...scene, buttons }] };
}

/** A page has no last screen, and a game may be left before its end, but not before its start. */
export const isDoneByLeaving = () =>
  place?.step.kind === "page" || (place?.step.kind === "game" && Boolean(visit.get("tapped")));

/**
 * Ticks off this step when its activity ends, and has the last screen lead to the next.
 * @param {Reply} reply @param {boolean} isAnswer False for what a page opens with.
 */
export function leadOn(reply, isAnswer) {
  const scene = reply.frames[reply.frames.length - 1];
  const onRoute = place?.step.kind === "page" ? undefined : place;
  if (onRoute && isAnswer) {
    const isDone =
      onRoute.step.kind === "licence"
        ? Boolean(scene.passed)
        : isAtEnd(reply) || Boolean(scene.stars);
    if (isDone || !visit.get("tapped")) noteStep(isDone);
    visit.set("tapped", true);
  }
  if (!isAtEnd(reply)) return reply;
  const next = onRoute && wayOn(onRoute.route, onRoute.index);
  if (isLicence) {
    // In a pair, the wrong child could take the test again.
    const stays = (/** @type {SceneNode} */ { type }) =>
      type === "link" ? !onRoute || Boolean(scene.passed) : together.length < 2;
    return leadingTo(reply, afterLicence(scene, onRoute) ?? next, stays);
  }
  // A game that was over before the child came is not today's.
  const isTodays =
    visit.get("tapped") || (onRoute && doneSteps(onRoute.route).includes(onRoute.index));
  if (!next || !isTodays) return reply;
  return leadingTo(reply, next, ({ type }) => type !== "link" || onRoute.step.kind === "game");
}
