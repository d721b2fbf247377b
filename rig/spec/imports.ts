// Module hooks for a lab's specs: they may import the rig, chai and mocha from a folder with no
// packages, and each load gets the lab's own files afresh.
import type { InitializeHook, ResolveHook } from 'node:module';
import { FRESH_QUERY } from './spec-place.ts';

let urls = new Map<string, string>();

export const initialize: InitializeHook<Record<string, string>> = (data) => {
  urls = new Map(Object.entries(data));
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  const load = context.parentURL && new URL(context.parentURL).searchParams.get(FRESH_QUERY);
  const known = urls.get(specifier);
  // A package that a spec imports shares the rig's chai, and keeps Node's own assert.
  if (known && (load || !specifier.includes('assert'))) return next(known, context);
  const resolved = await next(specifier, context);
  if (!load || !specifier.startsWith('.')) return resolved;
  return { ...resolved, url: `${resolved.url}?${FRESH_QUERY}=${load}` };
};
