import type { Board } from '../../profile/board.ts';
import { coreOf, LONG_PASS_US } from '../cores.ts';

export type Language = 'c' | 'c++';

const STACK_BYTES = 64 * 1024;
const PAGE_BYTES = 64 * 1024;
/** More than any board's flash and RAM together. compiler/sizes.ts applies the board's limits. */
const MOST_MEMORY_BYTES = 16 * 1024 * 1024;

/** The front end is run directly: clang's driver would cost a second run each time. */
const FRONT_END = [
  ...['clang', '-cc1', '-triple', 'wasm32-unknown-wasip1', '-resource-dir', '/usr'],
  // The driver gives these too. Without them LLVM checks itself, and names each value.
  ...['-disable-llvm-verifier', '-discard-value-names'],
];

/** As near as clang comes to the boards' gcc. */
const LIKE_GCC = [
  ...['-fgnuc-version=7.2.1', '-fno-signed-char', '-fshort-enums', '-fno-threadsafe-statics'],
  // Both cores build with warnings off. This also lets through what only clang takes for an error,
  // such as narrowing in braces.
  '-Wno-everything',
  // These are errors in gcc, whatever its warnings.
  ...[
    'return-mismatch',
    'address-of-temporary',
    'reorder-init-list',
    'static-float-init',
    'unicode-whitespace',
  ].map((name) => `-Werror=${name}`),
  // On a board, a local with no value holds what was there before.
  '-ftrivial-auto-var-init=pattern',
  // Where the language leaves the outcome open, gcc's code runs on and clang's would trap: at the
  // end of a function with no return, in an empty endless loop, on overflow, at a null pointer.
  ...['-fno-strict-return', '-no-enable-noundef-analysis', '-fno-finite-loops', '-fwrapv'],
  ...['-fno-delete-null-pointer-checks', '-relaxed-aliasing'],
];

const CODE = ['-O1', '-mrelocation-model', 'static', '-fvisibility=hidden', '-disable-free'];

/** For the sketch's own code: where it is, and which index it uses. */
export const TRACKING = [
  ...['-debug-info-kind=line-tables-only', '-dwarf-version=4'],
  ...['-fsanitize=array-bounds', '-fsanitize-recover=array-bounds', '-fstrict-flex-arrays=3'],
];

/** The parts of the C++ library that the boards' Arduino.h brings along. */
export const WITH_STD = ['-include', 'sim/standard.h'];

export function compilerArguments(board: Board, language: Language): string[] {
  const core = coreOf(board);
  const macros = [
    ...['ARDUINO=10607', ...core.macros, ...board.macros],
    // Or <functional> would bring <vector>, which the boards' does not.
    '_LIBCPP_REMOVE_TRANSITIVE_INCLUDES',
  ];
  const cpp = [`-std=${core.standard}`, '-fno-rtti', '-mconstructor-aliases'];
  if (core.crashesWithoutReturn) cpp.push('-fsanitize=return');
  const exceptions = ['-fexceptions', '-fcxx-exceptions', '-fignore-exceptions'];
  const system = ['/usr/include/wasm32-wasip1', '/usr/include'];
  const folders = [
    ...['/core/include', `/core/${board.core}`, '/core/board'],
    ...(language === 'c' ? [] : system.map((folder) => `${folder}/c++/v1`)),
    ...system.toReversed(),
  ];
  return [
    ...[...FRONT_END, ...LIKE_GCC, ...CODE],
    ...(language === 'c' ? ['-std=gnu11'] : [...cpp, ...(core.exceptions ? exceptions : [])]),
    ...macros.map((macro) => `-D${macro}`),
    ...folders.flatMap((folder) => ['-internal-isystem', folder]),
    ...[
      '-include',
      'sim/prefix.h',
      '-ferror-limit',
      '20',
      '-fno-caret-diagnostics',
      '-fno-diagnostics-show-option',
    ],
  ];
}

/** The figures of cores.ts that the core's own sources need. */
export function coreMacros(board: Board): string[] {
  const core = coreOf(board);
  return Object.entries({
    PIN_COUNT: board.pinCount,
    LONG_PASS_US,
    SUPPLY_VOLTS: board.supplyVolts,
    ANALOG_BITS: core.analogBits,
    RANDOM_ENTROPY: core.randomEntropy,
    QUOTIENT_BY_ZERO: core.quotientByZero,
    CHIP_PINS: board.chipPins.join(),
    TONE_LEAK_BYTES: core.toneLeakBytes,
    WRITE_ROOM: core.uartBufferBytes,
  }).map(([name, value]) => `-DSIM_${name}=${value}`);
}

export function linkerArguments(board: Board, objects: string[], withStd: boolean): string[] {
  const heapBytes = (Math.floor(coreOf(board).freeRamBytes / PAGE_BYTES) + 1) * PAGE_BYTES;
  return [
    ...[
      'wasm-ld',
      '--no-entry',
      '--export=__stack_pointer',
      '--export=__heap_base',
      '--error-limit=20',
    ],
    ...['--stack-first', '-z', `stack-size=${STACK_BYTES}`, `--initial-heap=${heapBytes}`],
    `--max-memory=${MOST_MEMORY_BYTES}`,
    ...['malloc', 'calloc', 'realloc', 'free'].map((name) => `--wrap=${name}`),
    ...objects,
    ...['-L/usr/lib/wasm32-wasip1', ...(withStd ? ['-lc++'] : []), '-lc++abi', '-lc'],
    ...['/usr/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a', '-o', '/out'],
  ];
}
