// The service worker: it keeps one whole version of the site, so that it opens without a network.

declare const self: ServiceWorkerGlobalScope;
declare const FILES: string[];
declare const VERSION: string;

// Several sites may share an origin, as on GitHub Pages.
const PREFIX = `jmem ${self.registration.scope} `;
const NAME = PREFIX + VERSION;

async function store(): Promise<void> {
  const cache = await caches.open(NAME);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver(): Promise<void> {
  const older = (await caches.keys()).filter((it) => it.startsWith(PREFIX) && it !== NAME);
  await Promise.all(older.map((it) => caches.delete(it)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName: NAME, ignoreSearch: true })) ?? fetch(request);
}

self.oninstall = (event) => event.waitUntil(store());
self.onactivate = (event) => event.waitUntil(takeOver());
self.onfetch = (event) => event.respondWith(respond(event.request));

export {};
