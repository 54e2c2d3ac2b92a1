// A service worker: after one visit, the site opens with no network.
const PREFIX = `croupier ${registration.scope} `;
const CACHE = PREFIX + {{ version | tojson }};
const FILES = {{ files | tojson }};
const PATIENCE_MS = 3000;

addEventListener("install", (event) => {
  const fresh = FILES.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(fresh)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil((async () => {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await clients.claim();
})()));

addEventListener("fetch", (event) => {
  const name = event.request.url.split(/[?#]/)[0].slice(registration.scope.length) || "index.html";
  if (!event.request.url.startsWith(registration.scope) || !FILES.includes(name)) return;
  const kept = () => caches.match(name, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(name === "index.html" ? latest(event.request, kept) : kept().then((found) => found ?? fetch(event.request)));
});

/** The page names every other file, so it alone is asked for again. */
async function latest(request, kept) {
  const asked = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([asked, late]).catch(() => {});
  if (response && response.status < 500) return response;
  const copy = await kept();
  // Some hosts redirect index.html, and a browser refuses such a response for a page.
  return copy ? new Response(copy.body, copy) : asked;
}
