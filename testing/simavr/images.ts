import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROBE_IMAGE, PROBE_SKETCH } from '../../rig/probe/image.ts';
import { pinName, probeModel, type ProbeModel } from '../../rig/probe/model.ts';
import { scratch } from '../scratch.ts';
import type { Chip } from './chip.ts';

const [TCCR0B, TCCR1B] = [0x45, 0x81];
const PLATFORM = '/usr/share/arduino/hardware/arduino/avr';
const CORE = join(PLATFORM, 'cores', 'arduino');
/** As the core's platform.txt has them. Debian's gcc lacks DECIMAL_DIG, which WString.cpp uses. */
const FLAGS = [
  ...['-mmcu=atmega2560', '-DF_CPU=16000000L', '-DARDUINO=10607', '-DARDUINO_AVR_MEGA2560'],
  ...['-DARDUINO_ARCH_AVR', '-DDECIMAL_DIG=__DECIMAL_DIG__', '-Os', '-flto'],
  ...[
    '-ffunction-sections',
    '-fdata-sections',
    `-I${CORE}`,
    `-I${join(PLATFORM, 'variants', 'mega')}`,
  ],
];
const CPP_FLAGS = ['-std=gnu++11', '-fno-exceptions', '-fno-threadsafe-statics'];
const CORE_C = ['hooks', 'WInterrupts', 'wiring', 'wiring_digital'];
const CORE_CPP = ['abi', 'HardwareSerial', 'HardwareSerial0', 'HardwareSerial2', 'main', 'Print'];

function flashOf(format: string, file: string): string {
  const flash = join(scratch(), 'flash.bin');
  execFileSync('avr-objcopy', ['-I', format, '-O', 'binary', '-R', '.eeprom', file, flash]);
  return flash;
}

function pinsOf(model: ProbeModel, portOf: (name: string) => string | undefined): Chip['pins'] {
  const channels = [...model.lines, ...model.senses];
  return new Map(channels.map((channel) => [channel, portOf(pinName(model, channel)) ?? '']));
}

/** The very image that `flash` writes. */
export function unoChip(): Chip {
  const pins = pinsOf(probeModel('uno'), (name) => {
    const number = Number(name.slice(1));
    return name.startsWith('A') ? `C${number}` : number < 8 ? `D${number}` : `B${number - 8}`;
  });
  return { mcu: 'atmega328p', flash: flashOf('ihex', PROBE_IMAGE), timerControl: TCCR1B, pins };
}

/** From the Mega's schematic. */
// prettier-ignore
const MEGA_PORTS: Record<string, string> = {
  D2: 'E4', D3: 'E5', D18: 'D3', D19: 'D2', D22: 'A0', D23: 'A1', D24: 'A2', D25: 'A3', D26: 'A4',
  D27: 'A5', D28: 'A6', D29: 'A7', D30: 'C7', D31: 'C6', D32: 'C5',
};

let megaFlash: string | undefined;

/** The portable sketch, built for the Mega with Debian's Arduino core. */
export function megaChip(baud = 115_200): Chip {
  const model = probeModel('mega');
  return {
    mcu: 'atmega2560',
    flash: (megaFlash ??= flashOf('elf32-avr', buildForMega())),
    timerControl: TCCR0B,
    pins: pinsOf(model, (name) => MEGA_PORTS[name]),
    console: { uart: 2, channel: model.senses.at(-1) ?? 0, baud },
  };
}

/** The same behind the bootloader that a Mega is sold with, as the opening of its port starts it. */
export function megaChipAtReset(): Chip {
  const bootStart = 0x3e000;
  const bootloader = join(PLATFORM, 'bootloaders', 'stk500v2', 'stk500boot_v2_mega2560.hex');
  const chip = megaChip();
  const below = Buffer.alloc(bootStart, 0xff);
  readFileSync(chip.flash).copy(below);
  const flash = join(scratch(), 'flash.bin');
  writeFileSync(flash, Buffer.concat([below, readFileSync(flashOf('ihex', bootloader))]));
  return { ...chip, flash, bootStart };
}

function buildForMega(): string {
  const cwd = scratch();
  const compile = (...args: string[]) => execFileSync('avr-gcc', [...FLAGS, ...args], { cwd });
  const own = readdirSync(PROBE_SKETCH)
    .filter((file) => /\.(ino|cpp)$/.test(file))
    .map((file) => join(PROBE_SKETCH, file));
  compile('-c', '-w', '-std=gnu11', ...CORE_C.map((name) => join(CORE, `${name}.c`)));
  compile('-c', '-w', ...CPP_FLAGS, ...CORE_CPP.map((name) => join(CORE, `${name}.cpp`)));
  compile('-c', '-Wall', '-Wextra', '-Werror', ...CPP_FLAGS, '-x', 'c++', ...own);
  compile('-w', '-Wl,--gc-sections', ...readdirSync(cwd), '-o', 'probe.elf');
  return join(cwd, 'probe.elf');
}
