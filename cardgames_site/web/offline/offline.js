// Starts the download of the whole site, once the page has all that it needs itself.
import { askToPersist } from "../children/device.js";
import { isTooOld } from "../page/browser-support.js";
import { address, all, page } from "../page/page.js";

// Time for the first task's pictures and the child's first taps.
const QUIET_MS = 3000;
const RETRY_MS = 30_000;

/** @type {Promise<unknown>} */
let pageWork = Promise.resolve();
let isComplete = false;

/** Makes the download wait for this work. @param {Promise<unknown>} work */
export function goesFirst(work) {
  pageWork = Promise.allSettled([pageWork, work]);
}

/** @param {"downloading" | "offline" | "needs_https" | ""} state */
function show(state) {
  isComplete = state === "offline";
  for (const status of all(".site-offline")) {
    status.dataset.state = state;
    status.textContent = page.words[state] ?? "";
  }
}

/** Checks if the offline copy is complete: a browser may delete it and leave the worker.
 * @param {ServiceWorker} worker @param {"check" | "repair"} request @returns {Promise<boolean>} */
function ask(worker, request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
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
  await new Promise((passed) => setTimeout(passed, QUIET_MS));
  await pageWork;
  if (!isComplete) show("downloading");
  const script = address(`service-worker.js${isTooOld ? "?without-python" : ""}`);
  const registration = await navigator.serviceWorker.register(script);
  const coming = registration.installing ?? registration.waiting;
  if (coming) await installed(coming);
  if (!registration.active || !(await ask(registration.active, "repair"))) return tryLater();
  show("offline");
  askToPersist();
}

function tryLater() {
  if (!isComplete) show("");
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
  const { controller } = navigator.serviceWorker;
  if (controller) ask(controller, "check").then((answer) => answer && show("offline"));
  addEventListener("load", () => download().catch(tryLater));
}
