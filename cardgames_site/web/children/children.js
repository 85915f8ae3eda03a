// The children who share the device, and which of them this tab belongs to.

import { parsed } from "../page/json.js";
import { page, pageName } from "../page/page.js";
import { device, tab } from "./device.js";
import { childrenIn, FIRST, GUEST } from "./owners.js";

/** @import { Child } from "./owners.js" */
/** @typedef {{picture: string, name: string}} Profile */

// After this long without a tap, a tablet has probably changed hands.
const BREAK_MS = 60 * 60 * 1000;

export const PICTURES = Object.keys(page.words.pictures);
export const isScorePad = pageName === "score-pad";
export const isLicence = pageName.startsWith("licence/");

let hasBeenUsed = false;

/** Lists the children who have stored more than settings. */
export function known() {
  const found = childrenIn(device.names());
  hasBeenUsed ||= found.length > 0;
  return found;
}

/** A device always has one child. */
export function children() {
  const found = known();
  return found.length ? found : [FIRST];
}

/** @param {Child} child */
export const hasProfile = (child) => device.read(`${child}who`) !== null;

/** On a new device the first child exists, but not once this page has seen all removed.
 * @param {Child} child */
export const exists = (child) =>
  child === GUEST ||
  hasProfile(child) ||
  known().includes(child) ||
  (child === FIRST && !hasBeenUsed);

/** @param {Child} child @returns {Profile} */
export function profile(child) {
  if (child === GUEST) return { picture: "cap", name: page.words.guest };
  const { picture, name } = parsed(device.read(`${child}who`)) ?? {};
  return {
    picture: PICTURES.includes(picture) ? picture : PICTURES[0],
    name: typeof name === "string" ? name : "",
  };
}

/** The child's own picture, and those that nobody has. @param {Child} [child] None for a new one. */
export function freePictures(child) {
  const taken = known().map((each) => profile(each).picture);
  const own = child === undefined ? undefined : profile(child).picture;
  return PICTURES.filter((picture) => picture === own || !taken.includes(picture));
}

/** On a device where nobody has played, the newcomer is the first child. @returns {Child} */
export function newChild() {
  if (!known().length) return FIRST;
  const [luck] = crypto.getRandomValues(new Uint16Array(1));
  return `child/${Date.now().toString(36)}${luck.toString(36)}/`;
}

/** Stores a picture and a name; false on failure. @param {Child} child @param {Profile} chosen */
export function keepProfile(child, chosen) {
  // The first child must stay on the list, even with every lesson reset.
  for (const other of known().filter((each) => !hasProfile(each))) {
    device.write(`${other}who`, JSON.stringify(profile(other)));
  }
  if (!device.write(`${child}who`, JSON.stringify(chosen))) return false;
  // Other devices know a child who has an id, and take the profile that has most edits.
  if (device.read(`${child}ids`) !== null) {
    device.write(`${child}edits`, String((Number(device.read(`${child}edits`)) || 0) + 1));
  }
  return true;
}

const isAfterBreak = () => Date.now() - Number(tab.read("seen")) >= BREAK_MS;

/** Checks if the tablet has lain so long that another child may have it now. */
export const mayHaveChangedHands = () => isAfterBreak() && children().length > 1;

export const noteSeen = () => tab.write("seen", String(Date.now()));

/** The choice holds for this tab alone, from its next page on. @param {Child[]} chosen */
export function choose([child, partner]) {
  tab.write("playing", child ?? null);
  tab.write("partner", partner ?? null);
  noteSeen();
}

/** Lists the one or two children that this tab has chosen, if the choice still holds. */
export function chosenChildren() {
  const present = children();
  if (present.length === 1) return present;
  const chosen = [tab.read("playing"), tab.read("partner")].filter((child) => child !== null);
  return !isAfterBreak() && chosen.every(exists) ? chosen : [];
}

/** A licence is taken alone, so two must choose again. */
function whoIsPlaying() {
  const chosen = chosenChildren();
  return isLicence && chosen.length > 1 ? [] : chosen;
}

/** This page's children: none until they are chosen. It is constant, so children cannot mix. */
export const players = whoIsPlaying();
if (players.length) choose(players);

/** The child whose games, code and settings the page uses, or null. @type {Child | null} */
export const playing = players[0] ?? null;

/** False while the page asks who is playing. It loads again when it knows. */
export const mayPlay = playing !== null || isScorePad;

/** Checks if a child of this page has been removed, or the tab has been handed to others since. */
export function isOutdated() {
  if (playing === null) return whoIsPlaying().length > 0;
  const isSame = (tab.read("playing") ?? playing) === playing;
  return !isSame || (tab.read("partner") ?? undefined) !== players[1] || !players.every(exists);
}
