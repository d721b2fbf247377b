// The work in the editor, in this browser's storage, which all its tabs of the page share.
import { storeName } from '../manifest.ts';
import { SITE_ROOT } from '../platform/manifest.ts';
import type { Work } from '../work.ts';

/** Format 1 had no number, and no `others`. */
export const FORMAT = 2;
const TRIAL_CHARACTERS = 1000;
const KEY = storeName(SITE_ROOT, 'work');

/** Undefined for what this page cannot read, such as a later page's work. */
export function readWork(text: string | null): (Work & { format: number }) | undefined {
  try {
    const { format = 1, name, files, others } = JSON.parse(text ?? '');
    const areTexts = [name, ...Object.values(files)].every((each) => typeof each === 'string');
    return format <= FORMAT && areTexts ? { format, name, files, others } : undefined;
  } catch {
    return undefined;
  }
}

/** Null where the browser refuses its storage, as where there is nothing in it. */
function stored(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Gives whether there was room. If not, what was there stays. */
function store(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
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
    return stored() !== null && !readWork(stored());
  }

  /** Tries it, so that the student hears before there is anything to lose. */
  get hasRoom(): boolean {
    const trial = `${KEY} trial`;
    if (this.isForeign || !store(trial, ' '.repeat(TRIAL_CHARACTERS))) return false;
    localStorage.removeItem(trial);
    return true;
  }

  /** What has been written since this tab looked. */
  news(): ReturnType<typeof readWork> {
    const text = stored();
    if (text === this.#seen) return undefined;
    this.#seen = text;
    return readWork(text);
  }

  /** Gives whether it is kept. If not, what was there stays. */
  keep({ name, files, others }: Work): boolean {
    if (this.isForeign) return false;
    const text = JSON.stringify({ format: FORMAT, name, files, others });
    if (!store(KEY, text)) return false;
    this.#seen = text;
    return true;
  }

  /** Calls `listener` whenever another tab may have written. A tab that slept hears of nothing. */
  watch(listener: () => void): void {
    for (const type of ['storage', 'focus', 'pageshow']) addEventListener(type, listener);
  }
}
