// The children who share the device, and which of them this tab belongs to.

import { parsed } from "../page/json.js";
import { page, pageName } from "../page/page.js";
import { device, tab } from "./device.js";
import { childrenIn, FIRST, GUEST } from "./owners.js";
import { visit } from "./visit.js";

/** @import { Child } from "./owners.js" */
/** @typedef {{picture: string, name: string}} Profile */

// After this long without a tap, a tablet has probably changed hands.
const BREAK_MS = 60 * 60 * 1000;

export const PICTURES = Object.keys(page.words.pictures);
export const isScorePad = pageName === "score-pad";
export const isLicence = pageName.startsWith("licence/");
export const isForOne = isLicence || pageName === "print/diploma";

/** Lists the children who have stored more than settings. */
export const known = () => childrenIn(device.names());

// On a new device the first child exists, but not after being removed in another tab.
let isFirstRemoved = false;
addEventListener("storage", ({ newValue }) => {
  isFirstRemoved ||= newValue === null && !known().length;
});

/** A device always has one child. */
export function children() {
  const found = known();
  return found.length ? found : [FIRST];
}

/** @param {Child} child */
export const hasProfile = (child) => device.read(`${child}who`) !== null;

/** @param {Child} child */
export const exists = (child) =>
  child === GUEST || hasProfile(child) || (children().includes(child) && !isFirstRemoved);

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

/** Lists the class of the board's code that this tab last took. A tablet may serve several classes. */
export const boardClass = () => known().filter((it) => parsed(tab.read("board"))?.includes(it));

const isAfterBreak = () => Date.now() - Number(tab.read("seen")) >= BREAK_MS;

/** Checks if the tablet has lain so long that another child may have it now. */
export const mayHaveChangedHands = () => isAfterBreak() && hasChoice();

export const noteSeen = () => tab.write("seen", String(Date.now()));

/** The choice holds for this tab alone, from its next page on. @param {Child[]} chosen */
export function choose([child, partner]) {
  if (child === GUEST) device.write(`${GUEST}chosen`, "true");
  tab.write("playing", child ?? null);
  tab.write("partner", partner ?? null);
  noteSeen();
}

/** Checks if the device has more than one to choose from. The guest counts once chosen. */
export const hasChoice = () =>
  children().length > 1 ||
  (known().length > 0 && device.names().some((it) => it.startsWith(GUEST)));

/** Lists the one or two children that this tab has chosen, if the choice still holds. */
export function chosenChildren() {
  if (!hasChoice()) return children();
  const chosen = [tab.read("playing"), tab.read("partner")].filter((child) => child !== null);
  return !isAfterBreak() && chosen.every(exists) ? chosen : [];
}

/** Those of a pair who have had this page for themselves, the present one last. @returns {Child[]} */
export const turns = () => visit.get("turns") ?? [];

/** It holds when the page has loaded again. @param {Child} child */
export const takeTurn = (child) => visit.set("turns", [...turns(), child]);

/** A pair stays a pair, but takes a licence one at a time. */
function whoIsPlaying() {
  const chosen = chosenChildren();
  return isForOne && chosen.length > 1 ? chosen.filter((it) => it === turns().at(-1)) : chosen;
}

/** The one or two who share this tab. */
export const together = chosenChildren();
if (together.length) choose(together);

// A link that has called one of the pair by name.
const called = together[Number(location.hash.match(/^#turn-(\d)$/)?.[1])];
if (called !== undefined) {
  takeTurn(called);
  history.replaceState(history.state, "", location.pathname + location.search);
}

/** This page's children: none until they are chosen. It is constant, so children cannot mix. */
export const players = whoIsPlaying();

/** The child whose games, code and settings the page uses, or null. @type {Child | null} */
export const playing = players[0] ?? null;

/** False while the page asks who is playing. It loads again when it knows. */
export const mayPlay = playing !== null || isScorePad;

/** Checks if a child of this page has been removed, or the tab has been handed to others since. */
export function isOutdated() {
  if (playing === null) return whoIsPlaying().length > 0;
  const [first, partner] = together;
  const isSame =
    (tab.read("playing") ?? first) === first && (tab.read("partner") ?? undefined) === partner;
  const hasTurn = together.length === players.length || turns().at(-1) === playing;
  return !isSame || !hasTurn || !players.every(exists);
}
