// The service worker. It keeps the site for use offline, and adds the headers without which a page
// gets no shared memory, since a plain file host does not send them.
import { type Shell, storeName } from '../manifest.ts';

declare const SITE_SHELL: Shell;

/** TypeScript cannot have a service worker's types beside a page's. */
interface ServiceEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: ServiceEvent) => void): void;
};

const { version, files, packed } = SITE_SHELL;
const root = self.registration.scope;
const [SHELL, PACKED] = [storeName(root, `shell ${version}`), storeName(root, 'packed')];

async function install(): Promise<void> {
  const cache = await caches.open(SHELL);
  await Promise.all(
    files.map(async (path) => {
      // The query gets past every cache that still has an earlier version.
      const response = await fetch(`${root}${path}?${version}`);
      if (!response.ok) throw new Error(`${path}: ${response.status}`);
      await cache.put(root + path, response);
    }),
  );
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  for (const name of await caches.keys())
    if (name.startsWith(storeName(root, 'shell ')) && name !== SHELL) await caches.delete(name);
  const cache = await caches.open(PACKED);
  for (const request of await cache.keys())
    if (!packed.includes(request.url.slice(root.length))) await cache.delete(request);
  await self.clients.claim();
}

async function answer(request: Request, path: string): Promise<Response> {
  const cacheName = packed.includes(path) ? PACKED : SHELL;
  const kept = await caches.match(root + path, { cacheName, ignoreVary: true });
  const { body, status, statusText, headers: given } = kept ?? (await fetch(request.url));
  const headers = new Headers(given);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(body, { status, statusText, headers });
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  const { url } = event.request;
  const path = url.slice(root.length).replace(/[?#].*/s, '') || 'index.html';
  // The course's other pages may lie beside this one, and are left alone.
  const isOwn = url.startsWith(root) && (files.includes(path) || packed.includes(path));
  if (isOwn) event.respondWith(answer(event.request, path));
});
