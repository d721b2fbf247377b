import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const FLASH_BYTES = 32 * 1024;

/** What an Uno's flash holds. */
export interface Image {
  flash: Uint8Array;
  /** Where the bootloader starts, if there is one. */
  bootStart?: number;
}

export function readImage(firmwareFile: string): Image {
  const flash = new Uint8Array(FLASH_BYTES).fill(0xff);
  flash.set(createRequire(import.meta.url)('intel-hex').parse(readFileSync(firmwareFile)).data);
  return { flash };
}
