// Gets the page ready: isolated by its service worker, with the compiler kept for later visits.
import { RigError } from '../../common/errors.ts';
import { type Packed, storeName } from '../manifest.ts';
import { MANIFEST, SITE_ROOT } from '../platform/manifest.ts';

const RELOADED = storeName(SITE_ROOT, 'reloaded');
const UNFIT =
  'This browser cannot run the board here. Use a recent Chrome, Edge or Firefox, in a window that is not private.';

const NO_STORAGE =
  'This browser refuses the page any storage. Allow cookies and site data for it, and reload.';

const forEver = (): Promise<never> => new Promise(() => undefined);

function activated({ installing, waiting, active }: ServiceWorkerRegistration): Promise<void> {
  const worker = installing ?? waiting ?? active;
  return new Promise((resolve, reject) => {
    const look = (): void => {
      if (worker?.state === 'activated') resolve();
      if (worker?.state === 'redundant')
        reject(new RigError('The page did not load whole. Reload it.'));
    };
    worker?.addEventListener('statechange', look);
    look();
  });
}

/** On a first visit this reloads the page, and never resolves. So does a new version of the site. */
export async function isolate(): Promise<void> {
  if (!isSecureContext) throw new RigError('This page works only at an https:// address.');
  const [storage] = await Promise.allSettled([(async () => sessionStorage.length)()]);
  if (storage.status === 'rejected') throw new RigError(NO_STORAGE, { cause: storage.reason });
  const { serviceWorker } = navigator;
  if (!serviceWorker) throw new RigError(UNFIT);
  const script = new URL('service-worker.js', SITE_ROOT);
  if (serviceWorker.controller?.scriptURL === script.href && crossOriginIsolated) {
    sessionStorage.removeItem(RELOADED);
    serviceWorker.addEventListener('controllerchange', () => location.reload());
    // It fails when offline, where the version that is kept will do.
    void Promise.allSettled([serviceWorker.ready.then((registration) => registration.update())]);
    return;
  }
  if (sessionStorage.getItem(RELOADED)) {
    sessionStorage.removeItem(RELOADED);
    throw new RigError(UNFIT);
  }
  await activated(await serviceWorker.register(script, { updateViaCache: 'none' }));
  sessionStorage.setItem(RELOADED, 'yes');
  // Chromium keeps this page in its back-forward cache, and brings it back at the next reload.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  location.reload();
  return forEver();
}

/** Gives whether the file is now kept. */
async function keep(cache: Cache, file: Packed, count: (bytes: number) => void): Promise<boolean> {
  const url = new URL(file.path, SITE_ROOT);
  if (await cache.match(url)) {
    count(file.bytes);
    return true;
  }
  const { ok, status, body } = await fetch(url);
  if (!ok || !body) throw new Error(`the host answered ${status} for ${file.path}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      count(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const content = await new Response(body.pipeThrough(counter)).blob();
  if (content.size !== file.bytes) throw new Error(`${file.path} is not whole`);
  const [stored] = await Promise.allSettled([cache.put(url, new Response(content))]);
  return stored.status === 'fulfilled';
}

/** Gives whether the browser had room to keep it all. Without, the workers fetch it again. */
export async function download(show: (bytes: number, ofBytes: number) => void): Promise<boolean> {
  const cache = await caches.open(storeName(SITE_ROOT, 'packed'));
  const files = Object.values(MANIFEST.packed);
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  const count = (bytes: number): void => show((done += bytes), total);
  try {
    return (await Promise.all(files.map((file) => keep(cache, file, count)))).every(Boolean);
  } catch (cause) {
    const reason = cause instanceof Error ? ` (${cause.message})` : '';
    throw new RigError(`The compiler could not be downloaded${reason}. Reload the page.`, {
      cause,
    });
  }
}
