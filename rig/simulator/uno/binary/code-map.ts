// What each instruction of a binary is there for, from its symbols and debug data.
import { posix } from 'node:path';
import type { SourcePlace } from '../../program.ts';
import { type Frame, readFrames } from './dwarf.ts';
import type { Elf } from './elf.ts';

/** What an instruction may be part of, a bit for each. Inlined code is part of several. */
export const ROLE = {
  /** The student's files. */
  own: 1 << 0,
  /** An instructor's library, which nothing of the student's lies within here. */
  library: 1 << 1,
  delay: 1 << 2,
  /** The line of `delay()` that first reads the clock. */
  delayStart: 1 << 3,
  /** `delayMicroseconds()`, and avr-libc's `_delay_ms()` and `_delay_us()`. */
  countdown: 1 << 4,
  serial: 1 << 5,
  loop: 1 << 6,
  /** Between two passes of `loop()`. */
  pass: 1 << 7,
  /** The first of the function that takes a byte for `Serial`. */
  write: 1 << 8,
  /** Where `pinMode()` or `digitalRead()` looks a pin up. */
  pinUse: 1 << 9,
  /** The first of a function in `LANDMARKS`. */
  landmark: 1 << 10,
  /** It calls a function, and so deepens the stack. */
  call: 1 << 11,
};

const COUNTDOWNS = ['delayMicroseconds', '_delay_ms', '_delay_us'];
const SYMBOLS = {
  main: 'main',
  loop: 'loop',
  exit: '_exit',
  badInterrupt: '__bad_interrupt',
  write: '_ZN14HardwareSerial5writeEh',
  millis: 'timer0_millis',
  overflows: 'timer0_overflow_count',
  pinTable: 'digital_pin_to_bit_mask_PGM',
  heapStart: '_end',
  heapEnd: '__brkval',
  edit: '__simShared',
  random: 'random',
  rand: 'rand',
  seedRandom: 'srandom',
  seedRand: 'srand',
};

const LANDMARKS = [
  'main',
  'exit',
  'badInterrupt',
  'random',
  'rand',
  'seedRandom',
  'seedRand',
] as const;

/** Its second word is its target. */
const CALL = 0x940e;
const isCall = (opcode: number): boolean =>
  (opcode & 0xfe0e) === 0x940e || opcode >> 12 === 0xd || opcode === 0x9509;
const isJump = (opcode: number): boolean => opcode >> 12 === 0xc || opcode >> 11 === 0x1e;
const isLpm = (opcode: number): boolean => (opcode & 0xfe0f) === 0x9004;
const hasSecondWord = (opcode: number): boolean =>
  (opcode & 0xfc0f) === 0x9000 || (opcode & 0xfe0c) === 0x940c;

/** Whose a source file is. Undefined: the core's, or the C library's. */
export type Owner = { file: string } | { library: string } | undefined;

export interface Origin {
  /** The student's lines that led here, from the outermost in. */
  places: SourcePlace[];
  library?: string;
  /** Which of `COUNTDOWNS` it is part of. */
  countdown?: string;
}

/** It is plain data, so that it can be posted to a worker. */
export interface CodeMap {
  /** By word of the flash. */
  roles: Uint16Array;
  /** By word, an index into `origins`. */
  originAt: Uint16Array;
  origins: Origin[];
  symbols: Partial<Record<keyof typeof SYMBOLS, number>>;
  /** The program has a `main()` of its own, and so no `setup()` and no passes. */
  hasOwnMain: boolean;
  /** It has a `yield()` of its own, which runs all through a `delay()`. */
  yields: boolean;
  /** It, or a library, has an `ISR()`. */
  hasHandlers: boolean;
}

type Owned = Frame & { owner: Owner };

const inCore = (frames: Owned[], ...names: string[]): Owned | undefined =>
  frames.find(({ name, owner }) => !owner && names.includes(name));

function roleOf(frames: Owned[], opcode: number): number {
  const author = frames.findLast(({ owner }) => owner)?.owner;
  const isInMain = inCore(frames.slice(0, 1), 'main') !== undefined;
  const roles = [
    frames.some(({ owner }) => owner && 'file' in owner) && ROLE.own,
    author && 'library' in author && ROLE.library,
    inCore(frames, 'delay') && ROLE.delay,
    inCore(frames, ...COUNTDOWNS) && ROLE.countdown,
    frames.some(({ path }) => posix.basename(path) === 'HardwareSerial.cpp') && ROLE.serial,
    frames[Number(isInMain)]?.name === 'loop' && ROLE.loop,
    !author &&
      (inCore(frames, 'serialEventRun') ?? (isInMain && frames.length === 1 && isJump(opcode))) &&
      ROLE.pass,
    isLpm(opcode) && inCore(frames, 'pinMode', 'digitalRead') && ROLE.pinUse,
  ];
  return roles.reduce<number>((sum, role) => sum | (role || 0), 0);
}

function originOf(frames: Owned[]): Origin {
  const author = frames.findLast(({ owner }) => owner)?.owner;
  return {
    places: frames.flatMap(({ owner, line }) =>
      owner && 'file' in owner ? { ...owner, line } : [],
    ),
    library: author && 'library' in author ? author.library : undefined,
    countdown: inCore(frames, ...COUNTDOWNS)?.name,
  };
}

/** Undefined if the binary has no debug data. */
export function mapCode(
  elf: Elf,
  flash: Uint8Array,
  ownersAmong: (paths: string[]) => (path: string) => Owner,
): CodeMap | undefined {
  const code = new Uint16Array(flash.buffer);
  const bare = readFrames(elf, Math.min(code.length, elf.sizeOf('.text') >> 1));
  const paths = [...new Set(bare.flatMap((frames) => frames.map(({ path }) => path)))];
  const ownerOf = ownersAmong(paths);
  const owners = new Map(paths.map((path) => [path, ownerOf(path)]));
  const all = bare.map((frames) =>
    frames.map((frame) => ({ ...frame, owner: owners.get(frame.path) })),
  );
  if (paths.length === 0) return undefined;

  const symbols: CodeMap['symbols'] = Object.fromEntries(
    Object.entries(SYMBOLS).map(([key, name]) => [key, elf.symbols.get(name)]),
  );
  const [roles, originAt] = [new Uint16Array(code.length), new Uint16Array(code.length)];
  const indices = new Map([[JSON.stringify(originOf([])), 0]]);
  const clockReads = new Map<number, number>();
  const calledByMain = new Set<number | undefined>();
  for (let word = 0; word < all.length; word += hasSecondWord(code[word] ?? 0) ? 2 : 1) {
    const [frames = [], opcode = 0] = [all[word], code[word]];
    const key = JSON.stringify(originOf(frames));
    if (!indices.has(key)) indices.set(key, indices.size);
    originAt[word] = indices.get(key) ?? 0;
    roles[word] = roleOf(frames, opcode) | (isCall(opcode) ? ROLE.call : 0);
    if (opcode === CALL && frames.length === 1 && inCore(frames, 'main'))
      calledByMain.add(code[word + 1]);
    const delay = inCore(frames, 'delay');
    if (delay && (isCall(opcode) || inCore(frames, 'micros'))) clockReads.set(word, delay.line);
  }
  const add = (word: number, role: number): unknown => (roles[word] = (roles[word] ?? 0) | role);
  const firstLine = Math.min(...clockReads.values());
  for (const [word, line] of clockReads) if (line === firstLine) add(word, ROLE.delayStart);
  if (symbols.write) add(symbols.write / 2, ROLE.write);
  // The debug data of assembly names no functions, and any label there may be called `loop`.
  if (symbols.loop && calledByMain.has(symbols.loop / 2)) add(symbols.loop / 2, ROLE.loop);
  for (const address of LANDMARKS.map((name) => symbols[name]))
    if (address) add(address / 2, ROLE.landmark);
  const defines = (pattern: RegExp): boolean =>
    all.some((frames) => frames.some(({ name, owner }) => owner && pattern.test(name)));
  return {
    roles,
    originAt,
    origins: [...indices.keys()].map((key) => JSON.parse(key) as Origin),
    symbols,
    hasOwnMain: all[(symbols.main ?? 0) / 2]?.[0]?.owner !== undefined,
    yields: defines(/^yield$/),
    hasHandlers: defines(/^__vector_/),
  };
}
