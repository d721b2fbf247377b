import { join, relative } from 'node:path';
import { host } from '../../common/host.ts';
import { packagePath } from '../../common/package.ts';
import type { Board } from '../../profile/board.ts';
import { CALL_US, CORES } from '../cores.ts';

const FOLDER = packagePath('rig', 'simulator', 'core');

/** Whether a name is a macro or a constant decides what a sketch may do with it. */
function pinsHeader({ pins, aliases, variant, core }: Board): string {
  const names = Object.entries({ ...pins, ...aliases }).map(([name, number]) =>
    core === 'mbed' && /^(D\d|LED)/.test(name)
      ? `#define ${name} (${number}u)`
      : `static const uint8_t ${name} = ${number};`,
  );
  const macros = Object.entries(variant).map(([name, text]) => `#define ${name} ${text}`);
  return ['#pragma once', ...names, ...macros, ''].join('\n');
}

/** mbed names each of a chip's pins twice: by its number, and by its port of 32. */
function chipPinsHeader({ chipPins, chipNames }: Board): string {
  const numbered = Array.from({ length: Math.max(-1, ...chipPins) + 1 }, (_, n) => [
    `p${n} = ${n}`,
    `P${n >> 5}_${n & 31} = ${n}`,
  ]);
  const named = Object.entries(chipNames).map(([name, n]) => `${name} = ${n}`);
  const all = ['NC = -1', ...numbered.flat(), ...named];
  return `#pragma once\ntypedef enum {\n${all.join(',\n')}\n} PinName;\n`;
}

/** `B0` to `B11111111`. */
function binaryHeader(): string {
  const names = Array.from({ length: 510 }, (_, index) => (index + 2).toString(2).slice(1));
  return `#pragma once\nenum {\n${names.map((bits) => `B${bits} = 0b${bits},\n`).join('')}};\n`;
}

/** `Print` stands for `Print.h`, in a folder. */
const headersIn = (folder: string, names: string): string[] =>
  names.split(' ').map((name) => `${folder}${name}.h`);
const AVR_LIKE = 'api/deprecated-avr-comp/avr/';

/** The real cores' headers that give nothing more than one of ours, by that one. */
const OTHER_NAMES: Record<string, Record<string, string[]>> = {
  mbed: {
    'Arduino.h': [
      ...headersIn('api/', 'ArduinoAPI Binary Common Compat HardwareSerial Interrupts itoa'),
      ...headersIn('api/', 'Print Printable Stream String WCharacter'),
      ...headersIn('api/deprecated/', 'HardwareSerial Print Printable Stream WString'),
      ...headersIn('', 'PinNames Serial wiring_private'),
    ],
    'mbed.h': ['rtos.h'],
    'Print.h': ['Printable.h'],
    'WString.h': ['String.h'],
    'avr/interrupt.h': [`${AVR_LIKE}interrupt.h`],
    'sim/pgmspace.h': ['avr/pgmspace.h', `${AVR_LIKE}pgmspace.h`],
    'sim/dtostrf.h': ['avr/dtostrf.h', `${AVR_LIKE}dtostrf.h`, `${AVR_LIKE}dtostrf.c.impl`],
  },
  esp32: {
    'Arduino.h': [
      ...headersIn('esp32-', 'hal hal-adc hal-gpio hal-ledc hal-log'),
      ...headersIn(
        '',
        'esp_arduino_version esp_attr esp_log stdlib_noniso WCharacter wiring_private',
      ),
    ],
    'Print.h': ['Printable.h'],
    'WString.h': ['String.h'],
    'sim/pgmspace.h': ['pgmspace.h'],
  },
};

function forwardingHeaders({ core }: Board): Record<string, string> {
  return Object.fromEntries(
    Object.entries(OTHER_NAMES[core] ?? {}).flatMap(([ours, names]) =>
      names.map((name) => [`core/${core}/${name}`, `#include <${ours}>\n`]),
    ),
  );
}

/** The core's sources for a board, by their path in the compiler's file system. */
export function coreFiles(board: Board): Record<string, string> {
  const otherCores = Object.keys(CORES).filter((core) => core !== board.core);
  const paths = host.fs
    .readdirSync(FOLDER, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => !otherCores.some((core) => path.startsWith(join(FOLDER, core))))
    .sort();
  const inCompiler = (path: string): string =>
    `core/${relative(FOLDER, path).replaceAll('\\', '/')}`;
  return {
    ...Object.fromEntries(
      paths.map((path) => [inCompiler(path), host.fs.readFileSync(path, 'utf8')]),
    ),
    ...forwardingHeaders(board),
    'core/board/pins_arduino.h': pinsHeader(board),
    'core/board/chip_pins.h': chipPinsHeader(board),
    'core/board/call_time.h': `namespace __sim { constexpr int CALL_US = ${CALL_US}; }\n`,
    'core/board/binary.h': binaryHeader(),
  };
}
