// On a return visit, Python starts while the page is still being read and drawn.
// It stands in the page itself, before the styles, since a fetched script would wait for them.
// On a first visit the page itself needs the network more.
import { isTooOld } from "../page/browser-support.js";
import { handover, spawn } from "./spawn.js";

try {
  if (!isTooOld && navigator.serviceWorker?.controller) handover.earlyWorker = spawn();
} catch {
  // Blocked along with storage.
}
