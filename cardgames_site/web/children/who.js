// "Who is playing?": the dialog for choosing one child or two, and when it must be answered.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { all, filled, keepShowing, one, onTap, page } from "../page/page.js";
import {
  boardClass,
  children,
  choose,
  chosenChildren,
  hasChoice,
  hasProfile,
  isForOne,
  isLicence,
  isOutdated,
  isScorePad,
  mayHaveChangedHands,
  noteSeen,
  PICTURES,
  players,
  playing,
  profile,
  takeTurn,
} from "./children.js";
import { GUEST } from "./owners.js";
import { addChild, childrenByName, editProfile, nameOf, namesOf, portrait } from "./profile.js";

/** @import { Child } from "./owners.js" */

const question = /** @type {HTMLDialogElement} */ (one("#site-who"));
const twoButton = one(".site-two");
// The board's code has just been scanned, most often by a pair.
const isFromBoard = location.search === "?start";
const needsChild =
  !isScorePad && all(".site-activity, .site-workshop, .site-route, .diploma").length > 0;
// The adults' page changes the children itself, and plays as none of them.
const followsChild = !isScorePad && !all(".site-class").length;

/** Those picked so far while two are choosing, else null. @type {Child[] | null} */
let pair = null;

/** @param {Child[]} chosen */
function playAs(chosen) {
  choose(chosen);
  const isSame = chosen.length === players.length && chosen.every((it, n) => it === players[n]);
  if (!isSame) return location.reload();
  question.classList.remove("site-must-answer");
  question.close();
}

const takesTurns = () => isForOne && chosenChildren().length > 1;

/** @param {Child} child */
function pick(child) {
  if (takesTurns()) {
    takeTurn(child);
    return location.reload();
  }
  if (!pair) return playAs([child]);
  pair = pair.includes(child) ? [] : [...pair, child];
  showChoices();
  // In the same order whoever taps first, so that the two find their place and their game again.
  if (pair.length === 2) playAs(childrenByName().filter((each) => pair?.includes(each)));
}

function showChoices() {
  const mustSplit = takesTurns();
  const inClass = isFromBoard ? boardClass() : [];
  const offered = childrenByName().filter((it) => !inClass.length || inClass.includes(it));
  const choices = (mustSplit ? chosenChildren() : offered).map((child) => {
    const state = pair
      ? { "aria-pressed": String(pair.includes(child)) }
      : { "aria-current": players.includes(child) && !mayHaveChangedHands() && "true" };
    const name = h("span", {}, nameOf(child));
    return h("button", { "data-child": child, ...state }, portrait(profile(child).picture), name);
  });
  patch(one(".site-children"), ...choices);
  twoButton.hidden = isForOne || choices.length < 2;
  one(".site-alone").hidden = !pair;
  one(".site-guest").hidden = !hasChoice();
  one(".site-who-more").hidden = mustSplit;
  twoButton.setAttribute("aria-pressed", String(Boolean(pair)));
  const hint = mustSplit && isLicence ? page.words.alone : "";
  one(".site-who-hint").textContent = pair ? page.words.pick_two : hint;
  const isOneChild = players.length === 1 && playing !== GUEST && !mayHaveChangedHands();
  one(".site-edit-child", question).hidden = !isOneChild;
}

// A removal is many changes to the storage, and each reload would abort the one before it.
let isReloading = false;

function showWho() {
  if (isReloading) return;
  isReloading = followsChild && isOutdated();
  if (isReloading) return location.reload();
  const present = children();
  const badge = one(".site-header > .site-who");
  badge.hidden = !hasChoice() && !hasProfile(present[0]);
  if (playing !== null && isOutdated()) badge.hidden = true;
  if (playing !== null && !badge.hidden) {
    patch(badge, ...players.map((child) => portrait(profile(child).picture)));
    badge.setAttribute("aria-label", filled(page.words.playing, { name: namesOf(players) }));
  }
  const isFull = present.length >= PICTURES.length;
  for (const button of all(".site-new-child")) button.hidden = isFull;
  for (const note of all(".site-full")) note.hidden = !isFull;
  if (question.open) showChoices();
}

function beginChoosing() {
  pair = isFromBoard ? [] : null;
  showChoices();
}

/** Nothing on the page can be played or kept without an answer. */
function insist() {
  question.classList.add("site-must-answer");
  beginChoosing();
  if (!question.open) question.showModal();
}

/** Keeps a tap from the page after a long break, and asks instead. @param {Event} event */
function guard(event) {
  if (!mayHaveChangedHands()) return void noteSeen();
  if (!needsChild || all("dialog[open]").length) return;
  event.stopPropagation();
  event.preventDefault();
  // Not before the finger is lifted, or the same tap could pick a child.
  if (event.type !== "pointerdown") insist();
}

export function startWho() {
  keepShowing(showWho);
  onTap("[data-opens=site-who]", beginChoosing);
  onTap("#site-who .site-new-child", () => addChild(pick));
  onTap(".site-edit-child", () => playing !== null && playing !== GUEST && editProfile(playing));
  onTap(".site-guest", () => playAs([GUEST]));
  onTap(".site-two", () => {
    pair ??= [];
    showChoices();
  });
  onTap(".site-alone", () => {
    if (pair?.length) return playAs(pair);
    pair = null;
    showChoices();
  });
  one(".site-children").addEventListener("click", ({ target }) => {
    const child = /** @type {Element} */ (target).closest("button")?.dataset.child;
    if (child !== undefined) pick(child);
  });
  question.addEventListener("close", () => question.matches(".site-must-answer") && insist());
  if (playing === null) return void (needsChild && insist());
  if (isLicence && takesTurns()) {
    const whose = Object.assign(document.createElement("span"), { className: "site-turn" });
    patch(whose, portrait(profile(playing).picture), `${nameOf(playing)}: `);
    one("h1").prepend(whose);
    history.scrollRestoration = "manual"; // the name must be in view after a change of turn
    addEventListener("hashchange", () => location.hash.startsWith("#turn") && location.reload());
  }
  for (const type of ["pointerdown", "click", "keydown"]) addEventListener(type, guard, true);
  addEventListener("visibilitychange", () => needsChild && mayHaveChangedHands() && insist());
}
