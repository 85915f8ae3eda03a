// Downloads Pyodide's large files. Pyodide itself would report neither progress nor failure.

const WASM_TYPE = "application/wasm";
// Each report redraws the table, which takes time from the start itself.
const PROGRESS_MS = 250;

/** Like `fetch`, but an HTTP error fails too. @param {string} url */
export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} for ${url}`);
  return response;
}

/**
 * Downloads Pyodide's WebAssembly, and makes that the answer when Pyodide fetches it itself.
 * @param {string} folder @param {number} size @param {(fraction: number) => void} showProgress
 */
export async function downloadWasm(folder, size, showProgress) {
  const url = `${folder}pyodide.asm.wasm`;
  const response = await download(url);
  const reader = response.clone().body?.getReader();
  let bytes = 0;
  let shownAt = performance.now();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    bytes += part.value.length;
    if (performance.now() - shownAt < PROGRESS_MS && bytes < size) continue;
    showProgress(bytes / size);
    shownAt = performance.now();
  }
  // Browsers compile only a file of that type, which an older host does not know.
  const isTyped = response.headers.get("Content-Type") === WASM_TYPE;
  const wasm = isTyped
    ? response
    : new Response(response.body, { headers: { "Content-Type": WASM_TYPE } });
  const { fetch } = self;
  self.fetch = async (asked, options) => (String(asked) === url ? wasm : fetch(asked, options));
}
