import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { packagePath } from '../../common/package.ts';
import type { Board } from '../../profile/board.ts';

const FOLDER = packagePath('rig', 'simulator', 'core');

/** Constants, so that a sketch may still #define one of these names for itself. */
function pinsHeader({ pins, aliases, core, pinCount }: Board): string {
  const lines = Object.entries({ ...pins, ...aliases }).map(([name, number]) =>
    core === 'mbed' && !/^A\d/.test(name)
      ? `#define ${name} (${number}u)`
      : `static const uint8_t ${name} = ${number};`,
  );
  if (core === 'esp32' && 'LED_BUILTIN' in aliases) lines.push('#define LED_BUILTIN LED_BUILTIN');
  return ['#pragma once', ...lines, `#define NUM_DIGITAL_PINS ${pinCount}`, ''].join('\n');
}

/** `B0` to `B11111111`. */
function binaryHeader(): string {
  const names = Array.from({ length: 510 }, (_, index) => (index + 2).toString(2).slice(1));
  return `#pragma once\nenum {\n${names.map((bits) => `B${bits} = 0b${bits},\n`).join('')}};\n`;
}

/** The core's sources for a board, by their path in the compiler's file system. */
export function coreFiles(board: Board): Record<string, string> {
  const paths = readdirSync(FOLDER, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
  const inCompiler = (path: string): string =>
    `core/${relative(FOLDER, path).replaceAll('\\', '/')}`;
  return {
    ...Object.fromEntries(paths.map((path) => [inCompiler(path), readFileSync(path, 'utf8')])),
    'core/board/pins_arduino.h': pinsHeader(board),
    'core/board/binary.h': binaryHeader(),
  };
}
