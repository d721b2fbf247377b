// The student's work, in this browser's storage.
import { storeName } from '../manifest.ts';
import type { Work } from '../messages.ts';
import { SITE_ROOT } from '../platform/manifest.ts';

const KEY = storeName(SITE_ROOT, 'work');
const BLANK: Work = { name: 'sketch', files: { 'sketch.ino': '' } };

export function keptWork(): Work {
  const kept = localStorage.getItem(KEY);
  return kept === null ? BLANK : JSON.parse(kept);
}

/** Gives whether there was room. If not, an earlier version must not pass for this one. */
export function keepWork(work: Work): boolean {
  try {
    localStorage.setItem(KEY, JSON.stringify(work));
    return true;
  } catch {
    localStorage.removeItem(KEY);
    return false;
  }
}
