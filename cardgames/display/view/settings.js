/** The settings that belong to the view: speed, reading aloud, sounds and full screen. */

/** @type {Record<string, number>} */
const PACES = { slow: 1.7, normal: 1, fast: 0.35 };

/** @param {import("./types.js").Host} host */
function chosenSpeed(host) {
  const speed = String(host.settings.get("speed"));
  return Object.keys(PACES).includes(speed) ? speed : "normal";
}

/** What to multiply pauses by. @param {import("./types.js").Host} host */
export function paceOf(host) {
  return PACES[chosenSpeed(host)];
}

/** @param {import("./types.js").Host} host */
export const wantsSounds = (host) => !host.settings.get("mute");

/**
 * @param {import("./types.js").Host} host
 * @param {import("./types.js").Words} words
 * @returns {import("./types.js").SceneNode[]}
 */
export function ownSettings(host, words) {
  /** @type {import("./types.js").SceneNode[]} */
  const speeds = Object.keys(PACES).map((value) => ({
    type: "option",
    value,
    label: words[value],
  }));
  const speaks = Boolean(host.settings.get("speak"));
  return [
    {
      type: "choice",
      name: "speed",
      label: words.speed,
      value: chosenSpeed(host),
      tap: "view:speed",
      children: speeds,
    },
    {
      type: "check",
      name: "speak",
      label: words.speak,
      value: speaks,
      tap: "view:speak",
    },
    {
      type: "check",
      name: "sounds",
      label: words.sounds,
      value: wantsSounds(host),
      tap: "view:sounds",
    },
  ];
}

/** The class fills the window also where the browser has no full screen, as on an iPhone. @param {HTMLElement} root */
export async function toggleFullScreen(root) {
  if (root.classList.toggle("cg-full")) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) await document.exitFullscreen();
}
