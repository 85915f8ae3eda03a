// Python, off the page's thread. The first message says where Pyodide is; the rest are requests.
// After a first start, its memory is kept as a snapshot, from which later starts are quick.
import { download, downloadWasm } from "./download.js";
import { refuseWasmGc } from "./worker-guard.js";

const HERE = new URL(".", import.meta.url).href;
const ART = new URL("../../art/", HERE).href;
const SNAPSHOTS = `cardgames-snapshot:${new URL("../..", HERE).pathname}`;
// Past this a huge list gets a MemoryError. A tablet would close the whole tab instead.
const MAX_MEMORY = 256 * 2 ** 20;
const WASM_PAGE = 2 ** 16;
// What one cell may show, in characters, and how many of them other things count as.
const MAX_OUTPUT = 20_000;
const COST = { output: 100, picture: 40, table: 800, redrawing: 5 };
const IMPORT_FOR_CELLS = "import cardgames.display.chart, cardgames_site.worker.cells.workshop";
const FOLDER = "/home/pyodide/";

/** @param {unknown} why */
const giveUp = (why) => postMessage({ fatal: String(why) });

/** Pyodide has no setting for its memory's maximum. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MAX_MEMORY) throw new RangeError();
    return grow.call(this, pages);
  };
}

let room = MAX_OUTPUT;

/** @param {{printed?: string, text?: string, html?: string, place?: number, activity?: string}} output */
function costOf({ printed, text, html, place, activity }) {
  if (printed !== undefined) return printed.length;
  if (place) return COST.redrawing;
  if (activity) return COST.table;
  return (
    COST.output + (html ? COST.picture * (html.split("<img").length - 1) : (text ?? "").length)
  );
}

/** Passes on what a cell shows while it runs, but never a flood. @param {string} json */
function sendOutput(json) {
  if (room < 0 && !/^{"(begins|ends)"/.test(json)) return;
  const output = JSON.parse(json);
  if (output.printed !== "") postMessage({ output });
  if ("begins" in output || "ends" in output) room = MAX_OUTPUT;
  else room -= costOf(output);
  if (room < 0) postMessage({ output: { isCut: true } });
}

/** @param {string[]} keys */
async function findSnapshot(keys) {
  try {
    const found = await Promise.all(keys.map((key) => caches.match(key, { cacheName: SNAPSHOTS })));
    return await found.find(Boolean)?.arrayBuffer();
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {Uint8Array<ArrayBuffer>} memory */
async function saveSnapshot(key, memory) {
  try {
    await caches.delete(SNAPSHOTS);
    await (await caches.open(SNAPSHOTS)).put(key, new Response(memory));
  } catch {
    // With no room for it, the next start is only slower.
  }
}

/** @param {string} name @returns {Promise<Record<string, string>>} */
const fetchSources = (name) => download(`${HERE}${name}.json`).then((response) => response.json());

/** It blocks, since Python asks in the middle of a move. A worker may do that. */
function fetchWeights() {
  const request = new XMLHttpRequest();
  request.open("GET", `${HERE}hearts-weights.bin`, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    // Its status says so too.
  }
  return request.status === 200 ? request.response : undefined;
}

/** @param {{pyodide: string, wasmBytes: number, isWebKit: boolean, hasCells: boolean}} setUp */
async function start({ pyodide: folder, wasmBytes, isWebKit, hasCells }) {
  if (isWebKit) refuseWasmGc();
  limitMemory();
  // A snapshot knows whether wasm-gc was in use. One with live cells' modules serves games too.
  const kinds = hasCells ? ["cells"] : ["games", "cells"];
  const keys = kinds.map((kind) => `${HERE}${kind}${isWebKit ? "-guarded" : ""}`);
  const lock = `cardgames-worker-${Math.random()}`;
  navigator.locks?.request(lock, () => new Promise(() => postMessage({ lock }))).catch(() => {});
  const [, stdLib, lockFileContents, loader, runtime, snapshot, ...sources] = await Promise.all([
    downloadWasm(folder, wasmBytes, (fraction) => postMessage({ progress: 0.9 * fraction })),
    download(`${folder}python_stdlib.zip`).then((response) => response.blob()),
    download(`${folder}pyodide-lock.json`).then((response) => response.text()),
    import(`${folder}pyodide.mjs`),
    import(`${folder}pyodide.asm.mjs`),
    findSnapshot(keys),
    fetchSources("cardgames"),
    hasCells ? fetchSources("workshop") : {},
  ]);
  const pyodide = await loader.loadPyodide({
    indexURL: folder,
    stdLibURL: URL.createObjectURL(stdLib),
    lockFileContents,
    createPyodideModule: runtime.default,
    stdout: () => {},
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
  });
  for (const [name, text] of sources.flatMap(Object.entries)) {
    pyodide.FS.mkdirTree(FOLDER + name.replace(/[^/]*$/, ""));
    pyodide.FS.writeFile(FOLDER + name, new TextEncoder().encode(text));
  }
  if (!snapshot) {
    pyodide.runPython(
      "import cardgames_site.worker.activities; cardgames_site.worker.activities.warm_up()",
    );
    if (hasCells) pyodide.runPython(IMPORT_FOR_CELLS);
    saveSnapshot(keys[0], pyodide.makeMemorySnapshot());
  }
  // A snapshot would otherwise deal the same cards at every visit.
  pyodide.runPython("import random; random.seed()");
  pyodide.pyimport("cardgames_site.worker.weights").fetch_with(fetchWeights);
  if (!hasCells) return pyodide.runPython("cardgames_site.worker.activities.answer");
  // WebKit ends a worker only when it runs JavaScript, which Python does to look at this buffer.
  if (isWebKit) pyodide.setInterruptBuffer(new Uint8Array(1));
  pyodide.unregisterJsModule("js"); // a cell has no use for the network or the offline copy
  return pyodide.runPython("cardgames_site.worker.cells.workshop.install")(sendOutput, ART);
}

/** @type {Promise<(request: string) => string>} */
let started;

self.onmessage = async ({ data }) => {
  started ??= start(data);
  const answer = await started.catch(async (error) => {
    await globalThis.caches?.delete(SNAPSHOTS).catch(() => {});
    giveUp(error);
  });
  room = MAX_OUTPUT;
  try {
    if (answer) postMessage({ reply: typeof data === "string" ? answer(data) : "" });
  } catch (error) {
    const isPythons = error instanceof Error && error.name === "PythonError";
    postMessage(isPythons ? { error: error.message } : { fatal: String(error) });
  }
};
