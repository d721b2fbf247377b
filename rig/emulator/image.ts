import { readFileSync, statSync } from 'node:fs';
import { InputError, messageOf } from '../common/errors.ts';
import { type Blocks, blocksOfHex, flashOf } from '../simulator/uno/binary/hex.ts';

/** A hex file of the whole flash is about 90 kB. */
const LARGEST_FILE_BYTES = 1_000_000;

/** What an Uno's flash holds. */
export interface Image {
  flash: Uint8Array;
  /** Where the bootloader starts, if there is one. */
  bootStart?: number;
}

function load(file: string): Blocks {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > LARGEST_FILE_BYTES)
      throw new Error('it is no file of 1 MB or less');
    const blocks = blocksOfHex(readFileSync(file, 'utf8'));
    flashOf(blocks);
    return blocks;
  } catch (cause) {
    const message = `Cannot use ${file} as an Intel hex image for an Uno: ${messageOf(cause)}`;
    throw new InputError(message, { cause });
  }
}

export function readImage(firmwareFile: string, bootloaderFile?: string): Image {
  const firmware = load(firmwareFile);
  const bootloader = bootloaderFile === undefined ? undefined : load(bootloaderFile);
  return {
    flash: flashOf(new Map([...firmware, ...(bootloader ?? [])])),
    bootStart: bootloader && Math.min(...bootloader.keys()),
  };
}
