import { posix } from 'node:path';
import { INCLUDE } from '../../upload/source-text.ts';

type Texts = Record<string, string>;

/** The core's inner files, such as its pins.h, must not pass for a sketch's. */
const INNER_FILE = /^core\/(.*\/)?(drivers|sim|src)\//;

function mapIncludes(files: Texts, change: (line: string, name: string) => string): Texts {
  const changed = Object.entries(files).map(([path, text]) => [
    path,
    text.replace(INCLUDE, change),
  ]);
  return Object.fromEntries(changed);
}

function namesOf(files: Texts): string[] {
  return Object.keys(files).map((path) => posix.basename(path));
}

/** The files with no #include left but of each other. */
export function withoutLibraries(files: Texts): Texts {
  const known = new Set(namesOf(files));
  return mapIncludes(files, (line, name) => (known.has(posix.basename(name)) ? line : ''));
}

/** On Windows and macOS, where most students work, `#include "arduino.h"` finds Arduino.h. */
export function withExactIncludes(files: Texts, coreFiles: Texts): Texts {
  const offered = Object.entries(coreFiles).filter(([path]) => !INNER_FILE.test(path));
  // The sketch's own names come last, and so win.
  const known = [
    ...namesOf(Object.fromEntries(offered)),
    'math.h',
    'string.h',
    'time.h',
    ...namesOf(files),
  ];
  const byLowerCase = new Map(known.map((name) => [name.toLowerCase(), name]));
  return mapIncludes(files, (line, written) => {
    const path = written.replaceAll('\\', '/');
    // avr-libc's eeprom.h is not the library's EEPROM.h.
    if (/^(avr|util)\//i.test(path) && line.endsWith('>'))
      return line.replace(written, () => path.toLowerCase());
    const name = posix.basename(path);
    const exact = known.includes(name) ? name : (byLowerCase.get(name.toLowerCase()) ?? name);
    return line.replace(written, () => path.slice(0, -name.length) + exact);
  });
}
