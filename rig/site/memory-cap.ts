import { RigError } from '../common/errors.ts';
import { Reader, SECTION, sectionsOf, wide } from '../simulator/compiler/wasm-binary.ts';

const PAGES_PER_MB = 16;
const HAS_MAXIMUM = 1;

/** The command line caps the compiler's memory with a flag of V8's. A page has none, so the module says it. */
export function withMemoryCap(module: Uint8Array, megabytes: number): Uint8Array {
  const sections = sectionsOf(module);
  const at = sections.findIndex(({ id }) => id === SECTION.memory);
  const [before, memory] = [sections[at - 1]?.body, sections[at]?.body];
  if (!before || !memory) throw new RigError('The compiler has no memory of its own.');
  const endOf = ({ byteOffset, length }: Uint8Array): number =>
    byteOffset - module.byteOffset + length;
  // After the count of memories, which is one, and the flags.
  const leastPages = new Reader(memory, 2).number();
  const body = [1, HAS_MAXIMUM, ...wide(leastPages), ...wide(megabytes * PAGES_PER_MB)];
  return Buffer.concat([
    module.subarray(0, endOf(before)),
    Uint8Array.of(SECTION.memory, ...wide(body.length), ...body),
    module.subarray(endOf(memory)),
  ]);
}
