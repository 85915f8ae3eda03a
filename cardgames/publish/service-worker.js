// Serves one whole release with no network. The build fills in `release`.

/** @type {{name: string, files: Record<string, string>}} Each file's SHA-256, in base 64. */
const release = { name: "", files: {} };
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const FAMILY = `cardgames-site:${new URL(scope).pathname}:`;
const CACHE = FAMILY + release.name;
const AT_ONCE = 4;

/** With the hash in the key, a file that has not changed is found in an older release.
 * @param {string} file */
const keyOf = (file) => `${scope}${file}?${encodeURIComponent(release.files[file])}`;

/** @param {string} file @param {RequestCache} cache */
const download = (file, cache) =>
  fetch(scope + file.replace(/(^|\/)index\.html$/, "$1"), {
    cache,
    integrity: `sha256-${release.files[file]}`,
  });

/** Fails unless every file is this release's own. What was fetched is kept for the next try. */
async function install() {
  const cache = await caches.open(CACHE);
  const files = Object.keys(release.files);
  async function work() {
    for (let file = files.shift(); file; file = files.shift()) {
      const name = file;
      if (await cache.match(keyOf(name))) continue;
      const response =
        (await caches.match(keyOf(name))) ??
        (await download(name, "default").catch(() => download(name, "reload")));
      await cache.put(keyOf(name), response);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

async function activate() {
  // A newer release may be on its way, and its cache must stay.
  const names = await caches.keys();
  const older = names.slice(0, names.indexOf(CACHE)).filter((name) => name.startsWith(FAMILY));
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request @param {string} file */
async function respond(request, file) {
  const { waiting } = worker.registration;
  // A new release takes over between two pages, and only when no other tab uses the old one.
  if (request.mode === "navigate" && waiting && (await worker.clients.matchAll()).length < 2) {
    waiting.postMessage("take over");
    return new Response("", { headers: { "Content-Type": "text/html", Refresh: "0" } });
  }
  return (
    (await caches.match(keyOf(file), { cacheName: CACHE, ignoreVary: true })) ?? fetch(request)
  );
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  if (event.request.method !== "GET" || !(origin + pathname).startsWith(scope)) return;
  const file = (origin + pathname).slice(scope.length).replace(/(^|\/)$/, "$1index.html");
  if (Object.hasOwn(release.files, file)) event.respondWith(respond(event.request, file));
  else if (Object.hasOwn(release.files, `${file}/index.html`)) {
    event.respondWith(Response.redirect(`${scope}${file}/${search}`));
  }
});
