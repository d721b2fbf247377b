import { posix } from 'node:path';
import { ASSEMBLY } from '../../../upload/source-text.ts';

/** It sorts as the folder does, then as the kind, then as the name. No name holds a NUL. */
function keyOf(path: string): string {
  const { dir, base } = posix.parse(path);
  const kind = ASSEMBLY.test(base) ? 0 : base.endsWith('.c') ? 1 : 2;
  return [...dir.split('/').filter(Boolean), '', kind, base].join('\0');
}

/**
 * As the IDE hands units to the linker: a folder's assembly, C and C++, each by name, and then its
 * folders. That decides the binary's layout, and the order in which global objects are constructed.
 */
export const inLinkOrder = (paths: readonly string[]): string[] =>
  paths.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
