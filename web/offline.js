// The service worker. It keeps a copy of every file, for when there is no network.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FILES = ["./", "index.html", "page.js", "input.js", "services.js", "storage.js", "turns.js", "life.wasm"];
/** web/build puts a checksum of the files here, so that a new release replaces all of them together. */
const RELEASE = "CHECKSUM";
const CACHES = `life ${worker.registration.scope} `;

worker.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHES + RELEASE).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(CACHES) && name !== CACHES + RELEASE;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

worker.addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName: CACHES + RELEASE, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
