// Keeps the site for visits with no network. The build puts the constant SITE above this line.
// A page names the folder of its own build, so the files of two builds never mix.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = service.registration;
const CACHE_PREFIX = `arcade-ecs ${scope} `;
/** How long a visit waits for a newer page, when it has an older one. */
const PATIENCE_MS = 3000;

/** This site's caches, oldest first. Other sites may share the origin. */
async function cacheNames() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
}

/** `addAll` stores every file or none, so a cache that has the page has its whole build. */
async function keepBuild() {
  const cache = await caches.open(CACHE_PREFIX + SITE.build);
  await cache.addAll(SITE.files.map((file) => `${SITE.build}/${file}`));
}

/** This runs only once every page of an older build has closed. */
async function dropOlderBuilds() {
  const names = await cacheNames();
  const older = names.slice(0, Math.max(names.indexOf(CACHE_PREFIX + SITE.build), 0));
  await Promise.all(older.map((name) => caches.delete(name)));
  await service.clients.claim();
}

async function newestKeptPage() {
  for (const cacheName of (await cacheNames()).reverse()) {
    const build = cacheName.slice(CACHE_PREFIX.length);
    const kept = await caches.match(`${build}/index.html`, { cacheName });
    // Some hosts redirect index.html, and a browser refuses a redirected answer as a page.
    if (kept) return new Response(kept.body, { headers: { "Content-Type": "text/html" } });
  }
  return undefined;
}

/** @param {Request} request */
async function page(request) {
  const kept = await newestKeptPage();
  if (!kept) return fetch(request);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" }).then(
    (response) => (response.status < 400 ? response : kept),
    () => kept,
  );
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh, late]);
}

/** @param {Request} request */
async function file(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

service.addEventListener("install", (event) => event.waitUntil(keepBuild()));
service.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
service.addEventListener("fetch", (event) => {
  const path = event.request.url.split(/[?#]/)[0].slice(scope.length);
  if (!event.request.url.startsWith(scope)) return;
  if (path === "" || path === "index.html") event.respondWith(page(event.request));
  else if (/^[0-9a-f]{16}\//.test(path)) event.respondWith(file(event.request));
});
