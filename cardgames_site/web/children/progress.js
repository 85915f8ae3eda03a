// A child's progress: stars, answers, licences, beaten animals and a route's steps.

import { language } from "../page/page.js";
import { isScorePad, players, playing } from "./children.js";
import { device } from "./device.js";
import { dayOf, newId } from "./numbers.js";
import { DEVICE_ID } from "./owners.js";
import { readFor, writeFor } from "./storage.js";

/** @import { Child } from "./owners.js" */
/** @import { Scene } from "../../../cardgames/display/view/types.js" */

/** A damaged level counts as 0. @param {string | null} stored */
const levelIn = (stored) => ([1, 2, 3].includes(Number(stored)) ? Number(stored) : 0);

/** @param {string} lesson */
export const stars = (lesson, child = playing) => levelIn(readFor(child, `stars/${lesson}`));

/** Checks if a lesson is begun and not finished. @param {string} lesson */
export const isMidway = (lesson, child = playing) => Boolean(readFor(child, `place/${lesson}`));

/** The day when the licence was passed, as the page's language writes it; or "". @param {string} game */
export function passedOn(game, child = playing) {
  const day = new Date(readFor(child, `licence/${game}`) ?? "");
  return Number.isNaN(day.getTime()) ? "" : day.toLocaleDateString(language, { dateStyle: "long" });
}

/** Counts a result for the class's ledger, which takes it in later; false on failure.
 * @param {Child} child @param {string} result */
function earn(child, result, level = 1) {
  const name = `new/${level}/${result}`;
  if (!writeFor(child, name, String((Number(readFor(child, name)) || 0) + 1))) return false;
  // Now, since there may be no room for it when it is needed.
  if (device.read(DEVICE_ID) === null) device.write(DEVICE_ID, String(newId()));
  return true;
}

/** Earns a result, and keeps its highest level for the pages.
 * @param {Child} child @param {string} result @param {number} level */
const earnBest = (child, result, level) =>
  earn(child, result, level) &&
  (level <= levelIn(readFor(child, result)) || writeFor(child, result, String(level)));

/**
 * Counts the answer that these frames reply to, for each child at the screen.
 * @param {Scene[]} frames @param {string | undefined} lesson @param {boolean} isPractice
 */
export function noteAnswer(frames, lesson, isPractice) {
  if (isScorePad) return;
  const verdict =
    frames.find(({ mood }) => mood === "oops") ??
    frames.find(({ mood, celebrate }) => mood === "good" && !celebrate);
  const topic = verdict?.topic ?? lesson;
  if (!verdict || !topic) return;
  const isRight = verdict.mood === "good";
  for (const child of players) {
    earn(child, `${isRight ? "right" : "wrong"}/${topic}`);
    if (isPractice && isRight) earn(child, "practised");
  }
}

/** @param {Child} child @param {string} lesson @param {number} count */
function keepStars(child, lesson, count) {
  const isKept = earnBest(child, `stars/${lesson}`, count);
  writeFor(child, "last-lesson", lesson);
  return isKept;
}

/** A licence that is passed again keeps its first date. @param {Child} child @param {string} game */
function keepLicence(child, game) {
  const [name, now] = [`licence/${game}`, new Date()];
  if (!earn(child, name, dayOf(now) || 1)) return false;
  return Boolean(passedOn(game, child)) || writeFor(child, name, now.toISOString());
}

/** Stores the stars, the licence or the beaten animal that this scene gives; false on failure.
 * @param {Scene} scene @param {string} lesson */
export function keepEarned({ stars: count = 0, passed, beaten: animal, unaided }, lesson) {
  if (animal) {
    const [game, number] = animal.split("/");
    return keepBeaten(game, Number(number), unaided ? 2 : 1);
  }
  if (!count && !passed) return true;
  const kept = count ? players.map((child) => keepStars(child, lesson, count)) : [];
  if (passed) kept.push(keepLicence(players[0], passed));
  dispatchEvent(new Event("progress"));
  return kept.every(Boolean);
}

/** Returns 1 if the child has beaten a game's animal, 2 if with no help, and else 0.
 * @param {string} game @param {number} number */
export const beaten = (game, number, child = playing) =>
  levelIn(readFor(child, `beaten/${game}/${number}`));

/** Stores a win for each player; false on failure. @param {string} game @param {number} number @param {1 | 2} mark */
export const keepBeaten = (game, number, mark) =>
  players.map((child) => earnBest(child, `beaten/${game}/${number}`, mark)).every(Boolean);

/** Lists the levels of the child's stars and beaten animals, by their entries' names. */
export function progress() {
  const own = device.names().filter((name) => playing !== null && name.startsWith(playing));
  const names = own.map((name) => name.slice(playing?.length));
  const results = names.filter((name) => /^(stars|beaten)\//.test(name));
  return Object.fromEntries(results.map((name) => [name, levelIn(readFor(playing, name))]));
}

/** Names a route in the ledger. A lesson from a link is cut to its id. @param {string} text */
export const routeKey = (text) => text.replace(/lesson:[\w-]*([\w-]{8})/g, "lesson:$1");

/** Stores that a step is done, for the teacher to see. @param {Child} child @param {string} route @param {number} index */
export const keepStep = (child, route, index) => earn(child, `route/${routeKey(route)}`, index + 1);
