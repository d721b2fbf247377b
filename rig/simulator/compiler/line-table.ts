// Reads the .debug_line of DWARF 2 to 4 (section 6.2 of the standard), as far as clang and avr-gcc use it.
import { posix } from 'node:path';
import type { Library } from '../libraries/library.ts';
import type { LineRow, SourcePlace } from '../program.ts';
import { folderOf, ownPath } from './paths.ts';
import { customSection, Reader } from './wasm-binary.ts';

const [EXTENDED, COPY, ADVANCE_ADDRESS, ADVANCE_LINE, SET_FILE, ADD_CONSTANT] = [0, 1, 2, 3, 4, 8];
const FIXED_ADVANCE = 9;
const [END_SEQUENCE, SET_ADDRESS] = [1, 2];
/** The linker gives code that it dropped an address at the top of the range. */
const DROPPED = 0xffff0000;

interface Header {
  /** The bytes of the shortest instruction, in which addresses advance. */
  stride: number;
  lineBase: number;
  lineRange: number;
  /** For each standard opcode from 1 up. */
  operandCounts: number[];
  paths: string[];
}

export interface State {
  address: number;
  file: number;
  line: number;
}

export function readHeader(reader: Reader): Header {
  const version = reader.byte();
  reader.at += 5; // the version's high byte, and the header's length
  const stride = reader.byte();
  reader.at += version < 4 ? 1 : 2; // fields that no machine of the rig's needs
  const lineBase = (reader.byte() << 24) >> 24;
  const lineRange = reader.byte();
  const operandCounts = Array.from({ length: reader.byte() - 1 }, () => reader.byte());
  const [folders, paths] = [[''], ['']];
  for (let folder; (folder = reader.text());) folders.push(folder);
  for (let name; (name = reader.text());) {
    const [folder] = [reader.number(), reader.number(), reader.number()];
    paths.push(posix.join(folders[folder] ?? '', name));
  }
  return { stride, lineBase, lineRange, operandCounts, paths };
}

/** The rows of one function. The last is the address just past its end. */
export function readSequence(
  reader: Reader,
  { stride, lineBase, lineRange, operandCounts }: Header,
): State[] {
  const firstSpecial = operandCounts.length + 1;
  const addressStep = (op: number): number => stride * Math.floor((op - firstSpecial) / lineRange);
  const state = { address: 0, file: 1, line: 1 };
  const rows: State[] = [];
  for (;;) {
    const op = reader.byte();
    if (op >= firstSpecial) {
      state.address += addressStep(op);
      state.line += lineBase + ((op - firstSpecial) % lineRange);
      rows.push({ ...state });
    } else if (op === EXTENDED) {
      const extended = new Reader(reader.sized());
      const kind = extended.byte();
      if (kind === END_SEQUENCE) return [...rows, state];
      if (kind === SET_ADDRESS) state.address = extended.word();
    } else if (op === COPY) rows.push({ ...state });
    else if (op === ADVANCE_ADDRESS) state.address += stride * reader.number();
    else if (op === FIXED_ADVANCE) state.address += reader.byte() + 256 * reader.byte();
    else if (op === ADVANCE_LINE) state.line += reader.signedNumber();
    else if (op === SET_FILE) state.file = reader.number();
    else if (op === ADD_CONSTANT) state.address += addressStep(255);
    else for (let left = operandCounts[op - 1] ?? 0; left > 0; left--) reader.number();
  }
}

/** Code with no line of the sketch, such as a constant that was moved up, takes the next one's. */
function placeRows(
  sequence: State[],
  files: (string | undefined)[],
  libraries: (string | undefined)[],
): LineRow[] {
  let place: SourcePlace = {};
  const rows = sequence.toReversed().map(({ address, file, line }, fromEnd) => {
    const isOwn = fromEnd > 0 && files[file] !== undefined && line > 0;
    if (isOwn) place = { file: files[file], line };
    const library = fromEnd > 0 ? libraries[file] : undefined;
    return {
      offset: address,
      ...place,
      ...(!isOwn && { isNear: true }),
      ...(library !== undefined && { library }),
    };
  });
  return rows.reverse();
}

/** Where each stretch of a module's code section comes from, among the sketch's files and the libraries. */
export function readLineTable(
  module: Uint8Array,
  sketchFiles: Record<string, string>,
  supplied: readonly Library[],
): LineRow[] {
  const section = new Reader(customSection(module, '.debug_line'));
  const rows: LineRow[][] = [];
  while (!section.done) {
    const unit = new Reader(section.take(section.word()));
    const header = readHeader(unit);
    const files = header.paths.map((path) => ownPath(path, sketchFiles));
    const libraries = header.paths.map(
      (path) =>
        supplied.find((one) => posix.join('/', path).startsWith(`/${folderOf(one)}/`))?.name,
    );
    while (!unit.done && [...files, ...libraries].some(Boolean)) {
      const sequence = readSequence(unit, header);
      if (sequence.every(({ address }) => address < DROPPED))
        rows.push(placeRows(sequence, files, libraries));
    }
  }
  return rows.flat().sort((a, b) => a.offset - b.offset);
}
