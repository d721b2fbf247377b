import type { Manifest } from '../manifest.ts';

declare const SITE_MANIFEST: Manifest;

export const MANIFEST = SITE_MANIFEST;

/** Every script lies in `app/`. */
export const SITE_ROOT = new URL('../', import.meta.url);
