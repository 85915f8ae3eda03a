// Starts a worker, and holds what it says until python.js listens.

import { isWebKit } from "../page/browser-support.js";
import { address, page } from "../page/page.js";

/** Where early.js leaves its worker, until python.js takes it.
 * @type {{earlyWorker?: ReturnType<typeof spawn>}} */
export const handover = /** @type {any} */ (globalThis);

export function spawn() {
  const worker = new Worker(address(`${page.app}/worker.js`), { type: "module" });
  /** @type {object[]} */
  const heard = [];
  worker.onmessage = ({ data }) => heard.push(data);
  worker.onerror = ({ message }) => heard.push({ fatal: message ?? "The worker did not load." });
  const where = { pyodide: address(`${page.pyodide}/`), wasmBytes: page.wasmBytes };
  worker.postMessage({ ...where, isWebKit, hasCells: page.hasLiveCells });
  return { worker, heard };
}
