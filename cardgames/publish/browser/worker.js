// Python, off the page's thread. The first message says where Pyodide is; the rest are requests.
// After a first start, its memory is kept as a snapshot, from which later starts are quick.

const HERE = new URL(".", import.meta.url).href;
const SNAPSHOT = `${HERE}snapshot`;
const SNAPSHOTS = `cardgames-snapshot:${new URL("../..", HERE).pathname}`;
// Each report redraws the table, which takes time from the start itself.
const PROGRESS_MS = 250;

/** @param {unknown} why */
const giveUp = (why) => postMessage({ fatal: String(why) });

/** Pyodide neither tells how far its download has come, nor that it failed. @param {number} size */
function watchWasm(size) {
  const instantiate = WebAssembly.instantiateStreaming;

  /** @param {Response} response */
  async function count(response) {
    const reader = response.body?.getReader();
    let [bytes, toldAt] = [0, performance.now()];
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      bytes += part.value.length;
      if (performance.now() - toldAt < PROGRESS_MS && bytes < size) continue;
      postMessage({ progress: (0.9 * bytes) / size });
      toldAt = performance.now();
    }
  }

  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      const response = await source;
      count(response.clone()).catch(giveUp);
      const isLabelled = response.headers.get("Content-Type") === "application/wasm";
      if (isLabelled) return await instantiate(response, imports);
      return await WebAssembly.instantiate(await response.arrayBuffer(), imports);
    } catch (error) {
      giveUp(error);
      throw error;
    }
  };
}

async function findSnapshot() {
  try {
    return await caches.match(SNAPSHOT, { cacheName: SNAPSHOTS });
  } catch {
    return undefined;
  }
}

/** @param {Uint8Array<ArrayBuffer>} memory */
async function keepSnapshot(memory) {
  try {
    await caches.delete(SNAPSHOTS);
    await (await caches.open(SNAPSHOTS)).put(SNAPSHOT, new Response(memory));
  } catch {
    // With no room for it, the next start is only slower.
  }
}

/** @param {{pyodide: string, wasmBytes: number}} where */
async function start({ pyodide: indexURL, wasmBytes }) {
  const lock = `cardgames-worker-${Math.random()}`;
  navigator.locks?.request(lock, () => new Promise(() => postMessage({ lock }))).catch(() => {});
  watchWasm(wasmBytes);
  const sources = fetch(`${HERE}cardgames.json`).then((response) => response.json());
  const [{ loadPyodide }, snapshot] = await Promise.all([
    import(`${indexURL}pyodide.mjs`),
    findSnapshot(),
  ]);
  const pyodide = await loadPyodide({
    indexURL,
    stdout: () => {},
    ...(snapshot ? { _loadSnapshot: snapshot.arrayBuffer() } : { _makeSnapshot: true }),
  });
  for (const [name, text] of Object.entries(await sources)) {
    pyodide.FS.mkdirTree(`/home/pyodide/cardgames/${name.replace(/[^/]*$/, "")}`);
    pyodide.FS.writeFile(`/home/pyodide/cardgames/${name}`, text);
  }
  if (!snapshot) {
    pyodide.runPython("import cardgames.publish.live; cardgames.publish.live.warm_up()");
    keepSnapshot(pyodide.makeMemorySnapshot());
  }
  // A snapshot would otherwise deal the same cards at every visit.
  pyodide.runPython("import random; random.seed()");
  return pyodide.runPython("cardgames.publish.live.answer");
}

/** @type {Promise<(request: string) => string>} */
let started;

self.onmessage = async ({ data }) => {
  started ??= start(data);
  const answer = await started.catch(async (error) => {
    await globalThis.caches?.delete(SNAPSHOTS).catch(() => {});
    giveUp(error);
  });
  try {
    if (answer) postMessage({ reply: typeof data === "string" ? answer(data) : "" });
  } catch (error) {
    const isPythons = error instanceof Error && error.name === "PythonError";
    postMessage(isPythons ? { error: error.message } : { fatal: String(error) });
  }
};
