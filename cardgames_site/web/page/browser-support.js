// What this browser can do with Pyodide. It is decided on the page, before anything is fetched.
import { page } from "./page.js";

const agent = navigator.userAgent;

/** Safari, and every browser on an iPad or iPhone. Those tell their system's version unreliably,
 * so all of them get the guard in worker-guard.js. */
export const isWebKit = agent.includes("AppleWebKit/") && !agent.includes("Chrome/");

/** Pyodide has static blocks in its classes, which came in Safari 16.4. */
function isBeforeSafari164() {
  const [, major, minor] = /Version\/(\d+)\.(\d+).*Safari/.exec(agent) ?? [];
  // Chrome, Firefox and Edge on an iPad make up a version. They show by what came in 16.4 too.
  const isTold = major && !/iOS\//.test(agent);
  // eslint-disable-next-line compat/compat -- this is the test for it
  return !globalThis.DecompressionStream || (isTold && 100 * Number(major) + Number(minor) < 1604);
}

/** Pyodide needs Chrome 112. Firefox could not start a module as a worker before 114. */
function isOldChromeOrFirefox() {
  const [, name, version] = /(Chrome|Firefox)\/(\d+)/.exec(agent) ?? [];
  return Number(version) < (name === "Chrome" ? 112 : 114);
}

const hasWebAssembly = Boolean(globalThis.WebAssembly);
export const isTooOld =
  !hasWebAssembly || Boolean(isWebKit ? isBeforeSafari164() : isOldChromeOrFirefox());

/** Say so in place of a game, and lead to what works. @param {HTMLElement} box */
export function sayTooOld(box) {
  const { too_old, no_webassembly, to_lessons, to_real_cards } = page.words;
  const note = Object.assign(document.createElement("div"), { className: "site-too-old" });
  note.setAttribute("role", "status");
  note.appendChild(document.createElement("p")).append(hasWebAssembly ? too_old : no_webassembly);
  for (const [path, textContent] of Object.entries({ "": to_lessons, "print/": to_real_cards })) {
    const link = { href: page.home + path, className: "site-button", textContent };
    note.append(Object.assign(document.createElement("a"), link));
  }
  box.replaceWith(note);
}
