import { readFileSync, statSync } from 'node:fs';
import intelHex from 'nrf-intel-hex';
import { InputError, messageOf } from '../../common/errors.ts';

// The package's types describe its ES module, and Node loads its CommonJS build.
const MemoryMap = intelHex as unknown as typeof intelHex.default;

const FLASH_BYTES = 32 * 1024;
/** A hex file of the whole flash is about 90 kB. */
const LARGEST_FILE_BYTES = 1_000_000;

/** What an Uno's flash holds. */
export interface Image {
  flash: Uint8Array;
  /** Where the bootloader starts, if there is one. */
  bootStart?: number;
}

/** Returns the lowest address that the file fills. */
function load(file: string, flash: Uint8Array): number {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > LARGEST_FILE_BYTES)
      throw new Error('it is no file of 1 MB or less');
    const records = readFileSync(file, 'utf8').trim().split(/\s+/);
    const blocks = MemoryMap.fromHex(records.join('\n'));
    if (blocks.size === 0) throw new Error('it holds no program');
    for (const [address, bytes] of blocks) {
      if (address + bytes.length > FLASH_BYTES)
        throw new Error('it does not fit the 32 kB of flash');
      flash.set(bytes, address);
    }
    return Math.min(...blocks.keys());
  } catch (error) {
    throw new InputError(
      `Cannot use ${file} as an Intel hex image for an Uno: ${messageOf(error)}`,
    );
  }
}

export function readImage(firmwareFile: string, bootloaderFile?: string): Image {
  const flash = new Uint8Array(FLASH_BYTES).fill(0xff);
  load(firmwareFile, flash);
  return {
    flash,
    bootStart: bootloaderFile === undefined ? undefined : load(bootloaderFile, flash),
  };
}
