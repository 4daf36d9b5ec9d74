// Shows pushes, and shows the offline page in place of one that can't be fetched. It keeps only that page and its
// assets, which it fetches with no cookies. No page of anyone's own is ever stored.

const CACHE = "offline";
const PAGE = "/offline/";
const ASSETS = ["regnal/regnal.css", "regnal/icon.svg", "devices/offline.js"].map((name) => `/static/${name}?offline`);

self.addEventListener("install", (event) => {
  // Where a browser has routes, moves, live updates and pictures don't even wake the worker.
  const routed = event.addRoutes?.([
    { condition: { requestMode: "navigate", requestMethod: "GET" }, source: "fetch-event" },
    { condition: { urlPattern: { pathname: "/static/*", search: "offline" } }, source: "fetch-event" },
    { condition: { urlPattern: { pathname: "*" } }, source: "network" },
  ]);
  routed?.catch(() => {});
  const requests = [PAGE, ...ASSETS].map((path) => new Request(path, { credentials: "omit", cache: "reload" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  // With this, a page is asked for at once, while the worker is still starting.
  event.waitUntil(Promise.all([self.registration.navigationPreload?.enable(), self.clients.claim()]));
});

const kept = async (path) => (await caches.match(path, { ignoreVary: true })) ?? Response.error();

async function pageFor({ preloadResponse, request }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return kept(PAGE);
  }
}

self.addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  const { pathname, search } = new URL(url);
  if (mode === "navigate" && method === "GET") event.respondWith(pageFor(event));
  else if (ASSETS.includes(pathname + search)) event.respondWith(kept(pathname + search));
});

// Safari takes the permission away from a worker that gets a push and shows nothing, so every push is shown.
self.addEventListener("push", (event) => {
  const { title = "Regnal", body = "", url = "/", tag = "regnal" } = event.data?.json() ?? {};
  const options = { body, tag, renotify: true, icon: "/static/regnal/icon-192.png", data: url };
  event.waitUntil(self.registration.showNotification(title, options));
});

// A window that shows some other page is left alone, since someone may be typing in it.
async function openAt(url) {
  const { pathname, hash } = new URL(url, location.origin);
  const address = location.origin + pathname + hash;
  const windows = await self.clients.matchAll({ type: "window" });
  const showing = windows.find((each) => new URL(each.url).pathname === pathname);
  if (!showing) return self.clients.openWindow(address);
  return Promise.allSettled([showing.focus(), showing.navigate(address)]);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openAt(event.notification.data));
});
