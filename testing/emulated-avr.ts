import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { scratch } from './scratch.ts';

const BOOTLOADERS = '/usr/share/arduino/hardware/arduino/avr/bootloaders';
export const OLD_NANO_BOOTLOADER = join(BOOTLOADERS, 'atmega', 'ATmegaBOOT_168_atmega328.hex');

function compile(args: string[], input?: string): string {
  const folder = scratch();
  const [elf, hex] = [join(folder, 'image.elf'), join(folder, 'image.hex')];
  execFileSync('avr-gcc', ['-Os', '-mmcu=atmega328p', '-DF_CPU=16000000L', ...args, '-o', elf], {
    input,
  });
  execFileSync('avr-objcopy', [
    '-j',
    '.text',
    '-j',
    '.data',
    '-j',
    '.version',
    '-O',
    'ihex',
    elf,
    hex,
  ]);
  return hex;
}

/** A C program for the Uno, as the path of a hex file. */
export function avrImage(source: string): string {
  const headers = ['io', 'interrupt', 'sleep', 'wdt'].flatMap((name) => [
    '-include',
    `avr/${name}.h`,
  ]);
  return compile([...headers, '-x', 'c', '-'], source);
}

/** Debian's own image overruns the 512-byte boot section, so its source is built for one of 1 kB. */
export function optiboot(): string {
  return compile([
    ...['-DLED_START_FLASHES=3', '-DBAUD_RATE=115200', '-nostartfiles', '-nostdlib'],
    '-Wl,--section-start=.text=0x7c00,--section-start=.version=0x7ffe',
    join(BOOTLOADERS, 'optiboot', 'optiboot.c'),
  ]);
}
