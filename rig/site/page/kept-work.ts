// The student's work, in this browser's storage, which all its tabs of the page share.
import { storeName } from '../manifest.ts';
import { SITE_ROOT } from '../platform/manifest.ts';
import type { Work } from '../work.ts';

/** Format 1 had no number, and no `others`. */
const FORMAT = 2;
const BLANK: Work = { name: 'sketch', files: { 'sketch.ino': '' } };

/** The work; the work that a drop replaced; and the files beside either that are no source code. */
const [NOW, BEFORE, OTHERS] = ['work', 'work before', 'other files'].map((name) =>
  storeName(SITE_ROOT, name),
) as [string, string, string];

/** Undefined for what this page cannot read, such as a later page's work. */
function parsed(text: string | null): Work | undefined {
  try {
    const { format = 1, name, files, others } = JSON.parse(text ?? '');
    const areTexts = [name, ...Object.values(files)].every((each) => typeof each === 'string');
    return format <= FORMAT && areTexts ? { name, files, others } : undefined;
  } catch {
    return undefined;
  }
}

/** Gives whether there was room. If not, what was there stays. */
function store(key: string, work: Work): boolean {
  try {
    localStorage.setItem(key, JSON.stringify({ format: FORMAT, ...work }));
    return true;
  } catch {
    return false;
  }
}

export class KeptWork {
  /** What this tab last read or wrote. */
  #seen: string | null = null;

  /** Whether the storage holds what this page cannot read, and so must not write over. */
  get isForeign(): boolean {
    const text = localStorage.getItem(NOW);
    return text !== null && !parsed(text);
  }

  get before(): Work | undefined {
    return parsed(localStorage.getItem(BEFORE));
  }

  open(): Work {
    return this.news() ?? BLANK;
  }

  /** What another tab has written since this one looked. */
  news(): Work | undefined {
    const text = localStorage.getItem(NOW);
    if (text === this.#seen) return undefined;
    this.#seen = text;
    return parsed(text);
  }

  /** Gives whether it is kept. Another tab's edit that this one has not seen is set aside first. */
  keep(work: Work): boolean {
    const unseen = this.news();
    if (this.isForeign || (unseen && !this.setAside(unseen)) || !store(NOW, work)) return false;
    this.#seen = localStorage.getItem(NOW);
    return true;
  }

  setAside(work: Work): boolean {
    return store(BEFORE, work);
  }

  /** Calls `listener` whenever another tab may have written. A tab that slept hears of nothing. */
  watch(listener: () => void): void {
    for (const type of ['storage', 'focus', 'pageshow']) addEventListener(type, listener);
  }
}

const urlOf = (id: string): URL => new URL(`others/${id}`, SITE_ROOT);

/** Gives the name under which they are kept, and forgets those of no work in `inUse`. */
export async function keepOthers(
  others: Map<string, Uint8Array>,
  inUse: (Work | undefined)[],
): Promise<string> {
  const [cache, id, form] = [await caches.open(OTHERS), crypto.randomUUID(), new FormData()];
  for (const request of await cache.keys())
    if (!inUse.some((work) => request.url === urlOf(work?.others ?? '').href))
      await cache.delete(request);
  for (const [path, content] of others) form.append(path, new Blob([new Uint8Array(content)]));
  await cache.put(urlOf(id), new Response(form));
  return id;
}

/** Undefined if the browser has thrown them away. */
export async function keptOthers(id: string): Promise<[string, Uint8Array][] | undefined> {
  const form = await (await caches.match(urlOf(id), { cacheName: OTHERS }))?.formData();
  if (!form) return undefined;
  const read = async ([path, file]: [string, FormDataEntryValue]): Promise<
    [string, Uint8Array]
  > => [path, new Uint8Array(await (file as Blob).arrayBuffer())];
  return Promise.all([...form].map(read));
}
