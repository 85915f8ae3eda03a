// A child's progress: stars, latest answers and licences.

import { parsed } from "../page/json.js";
import { language } from "../page/page.js";
import { isScorePad, players, playing } from "./children.js";
import { ANSWERS_KEPT, countWrong, RIGHT, WRONG } from "./marks.js";
import { readFor, write, writeFor } from "./storage.js";

/** @import { Child } from "./owners.js" */
/** @import { Scene } from "../../../cardgames/display/view/types.js" */

/** @param {string} lesson */
export function stars(lesson, child = playing) {
  const count = Number(readFor(child, `stars/${lesson}`));
  return [1, 2, 3].includes(count) ? count : 0;
}

/** Checks if a lesson is begun and not finished. @param {string} lesson */
export const isMidway = (lesson, child = playing) => Boolean(readFor(child, `place/${lesson}`));

/** The day when the licence was passed, as the page's language writes it; or "". @param {string} game */
export function passedOn(game, child = playing) {
  const day = new Date(readFor(child, `licence/${game}`) ?? "");
  return Number.isNaN(day.getTime()) ? "" : day.toLocaleDateString(language, { dateStyle: "long" });
}

/** @param {Child} child @param {string} name @param {number} count */
function add(child, name, count) {
  if (count) writeFor(child, name, String((Number(readFor(child, name)) || 0) + count));
}

/**
 * Counts the answer that these frames reply to, for each child at the screen.
 * @param {Scene[]} frames @param {string | undefined} lesson @param {boolean} isPractice
 */
export function noteAnswer(frames, lesson, isPractice) {
  if (isScorePad) return;
  for (const child of players) writeFor(child, "played", new Date().toISOString());
  const verdict =
    frames.find(({ mood }) => mood === "oops") ??
    frames.find(({ mood, celebrate }) => mood === "good" && !celebrate);
  const topic = verdict?.topic ?? lesson;
  if (!verdict || !topic) return;
  const mark = verdict.mood === "oops" ? WRONG : RIGHT;
  for (const child of players) {
    const answers = (readFor(child, `answers/${topic}`) ?? "") + mark;
    writeFor(child, `answers/${topic}`, answers.slice(-ANSWERS_KEPT));
    add(child, `forgotten/${topic}`, countWrong(answers.slice(0, -ANSWERS_KEPT)));
    if (isPractice && mark === RIGHT) add(child, "practised", 1);
  }
}

/** @param {Child} child @param {string} lesson @param {number} count */
function keepStars(child, lesson, count) {
  const isKept = count <= stars(lesson, child) || writeFor(child, `stars/${lesson}`, String(count));
  // A reset that comes later from another device must spare what was earned after it.
  const times = { ...parsed(readFor(child, `finished/${lesson}`)), [count]: Date.now() };
  writeFor(child, `finished/${lesson}`, JSON.stringify(times));
  writeFor(child, "last-lesson", lesson);
  return isKept;
}

/** Stores the stars or the licence that this scene gives; false on failure.
 * @param {Scene} scene @param {string} lesson */
export function keepEarned({ stars: count = 0, passed }, lesson) {
  if (!count && !passed) return true;
  const kept = count ? players.map((child) => keepStars(child, lesson, count)) : [];
  if (passed && !passedOn(passed)) kept.push(write(`licence/${passed}`, new Date().toISOString()));
  dispatchEvent(new Event("progress"));
  return kept.every(Boolean);
}
