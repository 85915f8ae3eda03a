// Python, off the page's thread. The first message says where Pyodide is; the rest are requests.
// After a first start, its memory is kept as a snapshot, from which later starts are quick.

const HERE = new URL(".", import.meta.url).href;
const SNAPSHOT = `${HERE}snapshot`;
const SNAPSHOTS = `cardgames-snapshot:${new URL("../..", HERE).pathname}`;
// Each report redraws the table, which takes time from the start itself.
const PROGRESS_MS = 250;

/** @param {unknown} why */
const giveUp = (why) => postMessage({ fatal: String(why) });

/**
 * Pyodide would compile only after all else has loaded, and tell neither progress nor failure.
 * So it is handed a module that is already on its way.
 * @param {string} url @param {number} size
 */
function compileAhead(url, size) {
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

  const ownFetch = fetch;
  const download = ownFetch(url);
  const compiled = download.then(async (response) => {
    count(response.clone()).catch(giveUp);
    const isLabelled = response.headers.get("Content-Type") === "application/wasm";
    if (isLabelled) return WebAssembly.compileStreaming(response);
    return WebAssembly.compile(await response.arrayBuffer());
  });
  compiled.catch(giveUp);
  globalThis.fetch = (from, options) => (String(from) === url ? download : ownFetch(from, options));
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    const instance = WebAssembly.instantiate(module, imports);
    instance.catch(giveUp);
    return { module, instance: await instance };
  };
}

async function findSnapshot() {
  try {
    return await (await caches.match(SNAPSHOT, { cacheName: SNAPSHOTS }))?.arrayBuffer();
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
  compileAhead(`${indexURL}pyodide.asm.wasm`, wasmBytes);
  const sources = fetch(`${HERE}cardgames.json`).then((response) => response.json());
  const [{ loadPyodide }, { default: createPyodideModule }, snapshot] = await Promise.all([
    import(`${indexURL}pyodide.mjs`),
    import(`${indexURL}pyodide.asm.mjs`),
    findSnapshot(),
  ]);
  const pyodide = await loadPyodide({
    indexURL,
    createPyodideModule,
    stdout: () => {},
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
  });
  for (const [name, text] of Object.entries(await sources)) {
    if (snapshot && name.endsWith(".py")) continue; // imported already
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
