// The service worker: downloads a whole release, and serves it with no network.
// The build fills in `release`.

/** @type {{name: string, files: Record<string, string>, preview?: boolean}} Each file's SHA-256. */
const release = { name: "", files: {} };
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE_PREFIX = `cardgames-site:${new URL(scope).pathname}:`;
const CACHE = CACHE_PREFIX + release.name;
// The last release's code, which a page that is still open may need.
const OLD_CODE = `${CACHE_PREFIX}old-code`;
const PARALLEL_DOWNLOADS = 4;
// A device that is too old for Python is spared its download.
const isWanted = (/** @type {string} */ file) => !(location.search && file.startsWith("pyodide/"));
const wanted = () => Object.keys(release.files).filter(isWanted);

/** @param {string} file */
const isInRelease = (file) => Object.hasOwn(release.files, file);

/** Code has its content's hash in its address, so two releases never mix it.
 * @param {string} file */
const isCode = (file) => /^(app|pyodide)\/\w+\/(?!index\.html)/.test(file);

/** @param {string} url */
function fileAt(url) {
  const path = url.slice(scope.length).replace(/[?#].*/, "");
  // As a query, since that reading never fails on a stray "%".
  const [[file = ""] = []] = new URLSearchParams(path.replace(/[+&=]/g, encodeURIComponent));
  return file.replace(/(^|\/)$/, "$1index.html");
}

/** @param {string} file */
const addressOf = (file) => scope + file.split("/").map(encodeURIComponent).join("/");

/** With the hash in the key, a file that has not changed is found in an older release.
 * @param {string} file */
const cacheKey = (file) => `${addressOf(file)}?${encodeURIComponent(release.files[file])}`;

/** @param {BufferSource} bytes */
const sha256 = async (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));

/** Hosts change line ends, and add to pages. So each page also ends by telling its own hash.
 * @param {ArrayBuffer} bytes @param {string} hash */
async function matches(bytes, hash) {
  if ((await sha256(bytes)) === hash) return true;
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const versions = ["\n", "\r\n"].map((end) =>
    new TextEncoder().encode(text.replace(/\r?\n/g, end)),
  );
  return text.includes(hash) || (await Promise.all(versions.map(sha256))).includes(hash);
}

/** Fails for a file of another release, as in the middle of an upload.
 * @param {string} file @param {RequestCache} cache */
async function download(file, cache) {
  const response = await fetch(addressOf(file).replace(/\/index\.html$/, "/"), { cache });
  if (await matches(await response.clone().arrayBuffer(), release.files[file])) return response;
  throw new Error(`${file} is not as it was built.`);
}

/** Caches each file that is missing. After a failure, the next try goes on from there. */
async function install() {
  const cache = await caches.open(CACHE);
  const stored = new Set((await cache.keys()).map(({ url }) => url));
  const files = wanted().filter((file) => !stored.has(cacheKey(file)));
  async function work() {
    for (let file = files.shift(); file; file = files.shift()) {
      const name = file;
      const { body, headers } =
        (await caches.match(cacheKey(name))) ??
        (await download(name, "force-cache").catch(() => download(name, "reload")));
      // Made anew, since a browser will not show a response that was redirected.
      await cache.put(cacheKey(name), new Response(body, { headers }));
    }
  }
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, work));
}

/** Deletes every other release, also a half-fetched one. */
async function deleteOthers() {
  for (const name of await caches.keys()) {
    if (!name.startsWith(CACHE_PREFIX) || name === CACHE || name === OLD_CODE) continue;
    const [cache, oldCode] = [await caches.open(name), await caches.open(OLD_CODE)];
    for (const key of await cache.keys()) {
      const file = fileAt(key.url);
      const response = isCode(file) && !isInRelease(file) && (await cache.match(key));
      if (response) await oldCode.put(addressOf(file), response);
    }
    await caches.delete(name);
  }
}

async function activate() {
  await caches.delete(OLD_CODE);
  await deleteOthers();
  await worker.clients.claim();
}

/** @param {string} file */
const cached = (file) => caches.match(cacheKey(file), { cacheName: CACHE, ignoreVary: true });

/** Safari plays sound and video only if it gets the bytes that it asks for.
 * @param {Request} request @param {Response} whole */
async function partAskedFor(request, whole) {
  const [, from, to] = /^bytes=(\d*)-(\d*)$/.exec(request.headers.get("Range") ?? "") ?? [];
  if (!from && !to) return whole;
  const body = await whole.blob();
  const start = from ? Number(from) : Math.max(0, body.size - Number(to));
  const part = body.slice(start, from && to ? Number(to) + 1 : undefined, body.type);
  const range = part.size ? `${start}-${start + part.size - 1}` : "*";
  const headers = {
    "Content-Range": `bytes ${range}/${body.size}`,
    "Content-Length": `${part.size}`,
  };
  return new Response(part, { status: part.size ? 206 : 416, headers });
}

/** @param {Request} request */
async function respond(request) {
  const file = fileAt(request.url);
  // A teacher who saves and reloads must see her change at once.
  const fresh = release.preview && (await fetch(request).catch(() => undefined));
  if (fresh && !(fresh.status === 404 && isCode(file))) return fresh;
  const stored = isInRelease(file)
    ? await cached(file)
    : await caches.match(request, { cacheName: OLD_CODE, ignoreVary: true });
  if (stored) return partAskedFor(request, stored);
  if (isInRelease(`${file}/index.html`)) {
    return Response.redirect(`${addressOf(file)}/${new URL(request.url).search}`);
  }
  // The browser's own cache may still hold a file that has been taken off the site.
  const fetched = fetch(request, { cache: "no-cache" });
  if (request.mode !== "navigate") return fetched;
  return fetched.catch(async () => (await cached("404.html")) ?? Response.error());
}

worker.addEventListener("install", (event) => {
  event.waitUntil(install().then(() => worker.skipWaiting()));
});
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
// A page asks if the copy is complete, since a browser may delete it and leave the worker.
worker.addEventListener("message", (event) => {
  const hasNewer = () => worker.registration.installing ?? worker.registration.waiting;
  const repaired = install().then(async () => hasNewer() ?? deleteOthers());
  const answer = repaired.then(() => true).catch(() => false);
  event.waitUntil(answer.then((isComplete) => event.ports[0].postMessage(isComplete)));
});
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(respond(event.request));
});
