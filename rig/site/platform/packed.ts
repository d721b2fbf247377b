// Importing this makes `fetch` give a packed file to whoever asks for it by its plain name.
import { RigError } from '../../common/errors.ts';
import { MANIFEST, SITE_ROOT } from './manifest.ts';

const fetchPlain = fetch.bind(globalThis);

export const isPacked = (name: string): boolean => Object.hasOwn(MANIFEST.packed, name);

export async function fetchPacked(name: string): Promise<Response> {
  const { ok, body } = await fetchPlain(new URL(MANIFEST.packed[name]?.path ?? name, SITE_ROOT));
  if (!ok || !body) throw new RigError(`The page could not load ${name}. Reload it.`);
  const headers = name.endsWith('.wasm') ? { 'Content-Type': 'application/wasm' } : undefined;
  return new Response(body.pipeThrough(new DecompressionStream('gzip')), { headers });
}

globalThis.fetch = (input, options) => {
  const name = String(input).split('/').at(-1) ?? '';
  return isPacked(name) ? fetchPacked(name) : fetchPlain(input, options);
};
