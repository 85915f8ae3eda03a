// What this browser can do with Pyodide. It is decided on the page, before anything is fetched.

const agent = navigator.userAgent;

/** Safari, and every browser on an iPad or iPhone. Those tell their system's version unreliably,
 * so all of them get the guard in worker-guard.js. */
export const isWebKit = agent.includes("AppleWebKit/") && !agent.includes("Chrome/");

/** Pyodide has static blocks in its classes, which came in Safari 16.4. */
function isBeforeSafari164() {
  const [, major, minor] = /Version\/(\d+)\.(\d+).*Safari/.exec(agent) ?? [];
  // Chrome, Firefox and Edge on an iPad make up a version. They show by what came in 16.4 too.
  const isTold = major && !/iOS\//.test(agent);
  return !globalThis.DecompressionStream || (isTold && 100 * Number(major) + Number(minor) < 1604);
}

export const isTooOld = !globalThis.WebAssembly || Boolean(isWebKit && isBeforeSafari164());
