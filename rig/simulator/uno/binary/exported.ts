// A binary that the Arduino IDE has exported.
import { posix } from 'node:path';
import { InputError, messageOf } from '../../../common/errors.ts';
import { printable } from '../../../common/text.ts';
import type { Board } from '../../../profile/board.ts';
import { decode } from '../../../upload/source-text.ts';
import type { UnoProgram } from '../../program.ts';
import { mapCode, type Owner } from './code-map.ts';
import { isElf, readElf } from './elf.ts';
import { blocksOfHex, flashOf } from './hex.ts';

const CHIPS = ['atmega328p', 'atmega328'];
/** avr-libc's start-up code sets the stack to the end of the chip's RAM: `ldi r28, 0xff; ldi r29, high`. */
const [STACK_LOW, STACK_HIGH, ANY_HIGH] = [0xefcf, 0xe0d8, 0xf0f0];

/** A sketch's files lie beside its tabs, or are the copies in the IDE's build folder. */
function ownersAmong(given: string[]): (path: string) => Owner {
  const plain = (path: string): string => posix.normalize(path.replaceAll('\\', '/'));
  const tab = given.map(plain).find((path) => /\.(ino|pde)$/i.test(path));
  const home = `${posix.dirname(tab ?? '/')}/`;
  return (written) => {
    const path = plain(written);
    if (tab && path.startsWith(home)) return { file: path.slice(home.length) };
    const [, library] = /.*\/libraries\/([^/]+)\//.exec(path) ?? [];
    const [, file] = /\/sketch\/([^/]+|src\/.+)$/.exec(path) ?? [];
    return library ? { library } : file ? { file } : undefined;
  };
}

function load(bytes: Uint8Array): Omit<UnoProgram, 'board'> {
  const elf = isElf(bytes) ? readElf(bytes) : undefined;
  if (elf?.chip && !CHIPS.includes(elf.chip)) throw new Error(`it was built for an ${elf.chip}`);
  const flash = flashOf(elf?.blocks ?? blocksOfHex(decode(bytes)));
  const code = new Uint16Array(flash.buffer);
  const high = code.find(
    (word, at) => code[at - 1] === STACK_LOW && (word & ANY_HIGH) === (STACK_HIGH & ANY_HIGH),
  );
  if (high !== STACK_HIGH) throw new Error('it was built for another board');
  return { flash, code: elf && mapCode(elf, flash, ownersAmong) };
}

export function exportedProgram(name: string, bytes: Uint8Array, board: Board): UnoProgram {
  try {
    return { board, ...load(bytes) };
  } catch (cause) {
    const reason = cause instanceof RangeError ? 'it is damaged' : messageOf(cause);
    throw new InputError(printable(`Cannot run ${name} on the ${board.name}: ${reason}.`), {
      cause,
    });
  }
}
