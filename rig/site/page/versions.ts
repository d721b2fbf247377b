// The student's earlier versions, and the files that came with them. Each lies under a digest of itself,
// so that no tab of the browser can write over another's.
import type { Result } from '../../judge/result.ts';
import { storeName } from '../manifest.ts';
import { SITE_ROOT } from '../platform/manifest.ts';
import type { Work } from '../work.ts';
import { FORMAT, readWork } from './kept-work.ts';
import type { Others } from './others.ts';

const [VERSIONS, OTHERS] = [storeName(SITE_ROOT, 'versions'), storeName(SITE_ROOT, 'other files')];

export interface Version extends Work {
  /** When it was first kept, and what brought that about. */
  atMs: number;
  occasion: string;
  outcome?: Pick<Result, 'verdict'> & { mark?: number; outOf?: number };
}

async function digestOf(...parts: BlobPart[]): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', await new Blob(parts).arrayBuffer());
  return Buffer.from(digest).toString('hex');
}

const urlOf = (id: string): URL => new URL(`kept/${id}`, SITE_ROOT);

async function placeOf({ name, files, others }: Work): Promise<URL> {
  const sorted = Object.entries(files).sort(([one], [other]) => (one < other ? -1 : 1));
  return urlOf(await digestOf(JSON.stringify([name, sorted, others])));
}

async function versionIn(response?: Response): Promise<Version | undefined> {
  const text = (await response?.text()) ?? null;
  return readWork(text) && JSON.parse(text ?? '');
}

const locked = async <Value>(act: (cache: Cache) => Promise<Value>): Promise<Value> =>
  navigator.locks.request(VERSIONS, async () => act(await caches.open(VERSIONS)));

/** Rejects where the browser has no room. Work that is there already keeps its place and its mark. */
export function keepVersion(
  work: Work,
  occasion: string,
  outcome?: Version['outcome'],
): Promise<void> {
  const [{ name, files, others }, atMs] = [work, Date.now()];
  return locked(async (cache) => {
    const place = await placeOf(work);
    const known = await versionIn(await cache.match(place));
    if (known && !outcome) return;
    const version = { format: FORMAT, name, files, others, atMs, occasion, ...known, outcome };
    await cache.put(place, new Response(JSON.stringify(version)));
  });
}

export const versionOf = (work: Work): Promise<Version | undefined> =>
  locked(async (cache) => versionIn(await cache.match(await placeOf(work))));

/** The oldest first. */
export const allVersions = (): Promise<Version[]> =>
  locked(async (cache) => {
    const all = await Promise.all((await cache.matchAll()).map(versionIn));
    return all.flatMap((version) => version ?? []).sort((one, other) => one.atMs - other.atMs);
  });

/** The files that came with it go too, unless another version or the work `inUse` has them. */
export async function forgetVersion(version: Version, inUse: Work): Promise<void> {
  await locked(async (cache) => cache.delete(await placeOf(version)));
  const isShared = [inUse, ...(await allVersions())].some(
    ({ others }) => others === version.others,
  );
  if (version.others && !isShared) await (await caches.open(OTHERS)).delete(urlOf(version.others));
}

/** Gives the name under which they are kept. */
export async function keepOthers(others: Others): Promise<string> {
  const blobs = [...others].map(
    ([path, content]) => [path, new Blob([new Uint8Array(content)])] as const,
  );
  const [id, form] = [await digestOf(...blobs.flat()), new FormData()];
  for (const [path, blob] of blobs) form.append(encodeURIComponent(path), blob);
  await (await caches.open(OTHERS)).put(urlOf(id), new Response(form));
  return id;
}

/** Undefined if the browser has thrown them away. */
export async function keptOthers(id: string): Promise<Others | undefined> {
  const form = await (await caches.match(urlOf(id), { cacheName: OTHERS }))?.formData();
  if (!form) return undefined;
  const others: Others = new Map();
  for (const [path, file] of form)
    others.set(decodeURIComponent(path), Buffer.from(await (file as Blob).arrayBuffer()));
  return others;
}
