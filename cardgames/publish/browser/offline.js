// Starts the download of the whole site, once the page has all that it needs itself.
import { address, all, page } from "./page.js";

// Time for the first task's pictures and the child's first taps.
const QUIET_MS = 3000;
const RETRY_MS = 30_000;

/** @type {Promise<unknown>} */
let pageWork = Promise.resolve();

/** The download waits for this. @param {Promise<unknown>} work */
export function goesFirst(work) {
  pageWork = Promise.allSettled([pageWork, work]);
}

/** @param {"downloading" | "offline" | ""} state */
function show(state) {
  for (const status of all(".site-offline")) {
    status.dataset.state = state;
    status.textContent = page.words[state] ?? "";
  }
}

async function register() {
  await pageWork;
  await new Promise((passed) => setTimeout(passed, QUIET_MS));
  await pageWork;
  const registration = await navigator.serviceWorker.register(address("service-worker.js"));
  const { active, installing } = registration;
  if (active || !installing) return show("offline");
  show("downloading");
  installing.addEventListener("statechange", () => {
    if (installing.state === "activated") show("offline");
    if (installing.state === "redundant" && !registration.active) tryLater();
  });
}

function tryLater() {
  if (!navigator.serviceWorker.controller) show("");
  setTimeout(() => register().catch(tryLater), RETRY_MS);
}

export function keepForOffline() {
  try {
    if (!page.offline || !navigator.serviceWorker) return;
  } catch {
    return; // blocked along with storage
  }
  if (navigator.serviceWorker.controller) show("offline");
  addEventListener("load", () => register().catch(tryLater));
}
