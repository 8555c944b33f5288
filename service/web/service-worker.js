// Keeps the client's own files, so that it opens with no network. It never sees the API's replies.
// The server puts VERSION and FILES above this line.

const CACHE = `client-${VERSION}`;
const KEPT = new Set(["./", ...FILES].map((file) => new URL(file, location).href));

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([...KEPT])));
});

// A new version waits until the old one's tabs are closed, so that no page mixes the two.
addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith("client-") && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (!KEPT.has(address)) return;
  const kept = caches.match(address, { cacheName: CACHE });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
