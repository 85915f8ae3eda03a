// The teacher's two buttons: the board's code out, and hand-in codes back.
import { h, patch } from "../../../cardgames/display/view/dom.js";
import { playSound, wakeSounds } from "../../../cardgames/display/view/sounds.js";
import { choose, known } from "../children/children.js";
import { tab } from "../children/device.js";
import { GUEST } from "../children/owners.js";
import { routeKey } from "../children/progress.js";
import { boardCode, classHere, planCode, readCode, takeCode } from "../class/carrying.js";
import { called, words as classWords, faceOf, orRefuse, tell } from "../class/context.js";
import { offerCode } from "../class/preview.js";
import { Refusal } from "../class/refusal.js";
import { parsed } from "../page/json.js";
import { dataIn, filled, fromHome, keepShowing, listed, one, onTap } from "../page/page.js";
import { showLargeCode } from "../page/qr.js";
import { FOR_ADULTS } from "../scanner/links.js";
import { startScanner } from "../scanner/scanner.js";
import { byName, results } from "./results.js";

/** @import { Code } from "../class/code.js" */
/** @import { Maker } from "./maker.js" */

const { stops, collecting: words } = dataIn(one(".site-maker"));

/** Returns a code that the address holds. It must not stay in the history. */
export function takeFromAddress() {
  const text = location.hash.slice(1);
  if (!/^class\d/.test(text)) return undefined;
  history.replaceState(null, "", location.pathname);
  return text;
}

/** Counts the class's steps on each route. */
function stepsByRoute() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { routes } of classHere().values()) {
    for (const [route, done] of routes) counts.set(route, (counts.get(route) ?? 0) + done.length);
  }
  return counts;
}

/** @param {Maker} maker @param {string | undefined} handedIn */
export function startCollecting(maker, handedIn) {
  /** The routes that the latest code had news of. @type {string[]} */
  let fresh = [];
  const today = () => routeKey(maker.text);
  /** The children whose tablets have been scanned since the board's code was shown. @returns {string[]} */
  const collected = () => parsed(tab.read(`collected/${today()}`)) ?? [];

  function show() {
    const here = classHere();
    const children = byName([...here.values()]);
    one(".site-no-class").hidden = children.some(({ name }) => name);
    patch(one(".site-handed-in"), ...results(children, [...fresh, today()], stops, words));
    const missing = [...here].flatMap(([child, it]) => (collected().includes(child) ? [] : it));
    const heading = missing.length
      ? filled(words.missing, { count: missing.length })
      : words.all_in;
    const faces = byName(missing).map((child) => h("span", {}, faceOf(child), called(child)));
    patch(one(".site-missing"), here.size > 0 && h("strong", {}, heading), ...faces);
  }

  /** @param {string} text */
  function say(text, isTrouble = false) {
    one("#site-scanner [role=status]").textContent = text;
    tell(text, isTrouble);
    playSound(isTrouble ? "wrong" : "right");
  }

  /** @param {Code} code */
  function collect(code) {
    const before = stepsByRoute();
    function thank() {
      const [now, { children }] = [classHere(), planCode(code)];
      fresh = [...stepsByRoute()].flatMap(([route, count]) =>
        count === before.get(route) ? [] : route,
      );
      // A tablet also hands in those who had it in earlier weeks.
      const todays = children.filter((child) => now.get(child)?.routes.has(today()));
      const named = todays.length ? todays : children;
      tab.write(`collected/${today()}`, JSON.stringify([...collected(), ...named]));
      const names = listed(byName(named.flatMap((child) => now.get(child) ?? [])).map(called));
      say(filled(words.taken, { names }));
    }
    // Or the first child that arrives would be the device's own.
    if (!known().length) choose([GUEST]);
    if (planCode(code).mustAsk) return offerCode(code, thank);
    takeCode(code);
    thank();
  }

  /** @param {string} text */
  function take(text) {
    try {
      collect(readCode(text));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(classWords.refused[error.message], true);
    }
  }

  onTap("[data-does=show-board-code]", () =>
    orRefuse(() => {
      tab.write(`collected/${today()}`, null);
      show();
      return showLargeCode(fromHome(`today/#${boardCode(maker.text)}`), words.board_hint);
    }),
  );
  onTap("[data-does=scan]", wakeSounds);
  // The board is in view all over the room, and must not lead the teacher away.
  startScanner((path) => {
    const [, code] = path.match(FOR_ADULTS) ?? [];
    if (code) take(code);
    else one("#site-scanner [role=status]").textContent = words.other_code;
    return true;
  });
  keepShowing(show);
  maker.onChange = show;
  if (handedIn) take(handedIn);
}
