// Rebuilds the probe's image from its source, with Debian's gcc-avr and avr-libc.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FIRMWARE, PROBE_IMAGE } from '../rig/probe/image.ts';

/** r2 to r17 belong to the interrupt handlers of capture.S. */
const RESERVED_REGISTERS = Array.from({ length: 16 }, (_, index) => `-ffixed-r${index + 2}`);
const FLAGS = [
  ...['-mmcu=atmega328p', '-DF_CPU=16000000UL', '-std=gnu++14', '-O2', '-fno-threadsafe-statics'],
  ...['-Wall', '-Wextra', '-Werror', ...RESERVED_REGISTERS],
  `-DFIRMWARE_NAME="${FIRMWARE.name}"`,
  `-DFIRMWARE_MAJOR=${FIRMWARE.major}`,
  `-DFIRMWARE_MINOR=${FIRMWARE.minor}`,
];

/** The image as Intel HEX. */
export function buildFirmware(): string {
  const cwd = dirname(PROBE_IMAGE);
  const sources = readdirSync(cwd).filter((file) => /\.(S|cpp)$/.test(file));
  const folder = mkdtempSync(join(tmpdir(), 'probe-firmware-'));
  const [elf, hex] = [join(folder, 'probe.elf'), join(folder, 'probe.hex')];
  try {
    execFileSync('avr-g++', [...FLAGS, ...sources.sort(), '-o', elf], { cwd });
    execFileSync('avr-objcopy', ['-O', 'ihex', '-j', '.text', '-j', '.data', elf, hex]);
    return readFileSync(hex, 'utf8').replaceAll('\r\n', '\n');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(PROBE_IMAGE, buildFirmware());
  console.log(`Wrote ${PROBE_IMAGE}`);
}
