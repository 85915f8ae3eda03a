// Starts the download of the whole site, once the page has all that it needs itself.
import { askToPersist } from "../children/device.js";
import { isTooOld } from "../page/browser-support.js";
import { address, all, page } from "../page/page.js";

// Time for the first task's pictures and the child's first taps.
const QUIET_MS = 3000;
const RETRY_MS = 30_000;

/** @type {Promise<unknown>} */
let pageWork = Promise.resolve();

/** Makes the download wait for this work. @param {Promise<unknown>} work */
export function goesFirst(work) {
  pageWork = Promise.allSettled([pageWork, work]);
}

/** @param {"downloading" | "offline" | "not_saved" | "needs_https" | ""} state */
function show(state) {
  for (const status of all(".site-offline")) {
    status.dataset.state = state;
    status.textContent = page.words[state] ?? "";
  }
}

/** Fetches what the offline copy lacks, and tells if it is then complete.
 * @param {ServiceWorker} worker @returns {Promise<boolean>} */
function repair(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("repair", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** Resolves when the worker is in use, or has failed. @param {ServiceWorker} worker */
async function installed(worker) {
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
}

async function download() {
  await pageWork;
  if (!navigator.serviceWorker.controller) await new Promise((done) => setTimeout(done, QUIET_MS));
  await pageWork;
  const script = address(`service-worker.js${isTooOld ? "?without-python" : ""}`);
  const registration = await navigator.serviceWorker.register(script);
  // The browser looks for a new release too, but tells nobody when that fails to install.
  if (!registration.installing) await registration.update().catch(() => {}); // no network
  const coming = registration.installing ?? registration.waiting;
  if (coming) {
    show("downloading");
    await installed(coming);
  }
  const { active } = registration;
  if (!active || coming?.state === "redundant" || !(await repair(active))) {
    show("not_saved");
    return tryLater();
  }
  show("offline");
  askToPersist();
}

function tryLater() {
  setTimeout(() => download().catch(tryLater), RETRY_MS);
}

export function keepForOffline() {
  // Browsers give no service worker to a plain http address, such as one on a school's network.
  if (page.offline && !isSecureContext) return show("needs_https");
  try {
    if (!page.offline || !navigator.serviceWorker) return;
  } catch {
    return; // blocked along with storage
  }
  addEventListener("load", () => download().catch(tryLater));
}
