import intelHex from 'nrf-intel-hex';

// The package's types describe its ES module, and Node loads its CommonJS build.
const MemoryMap = intelHex as unknown as typeof intelHex.default;

export const FLASH_BYTES = 32 * 1024;

/** What a file puts into the flash, by address. */
export type Blocks = Map<number, Uint8Array>;

export const blocksOfHex = (text: string): Blocks =>
  MemoryMap.fromHex(text.trim().split(/\s+/).join('\n'));

export const hexOf = (bytes: Uint8Array): string => new MemoryMap([[0, bytes]]).asHexString();

/** An erased flash of this size, with the blocks written to it. */
export function flashOf(blocks: Blocks, bytes = FLASH_BYTES): Uint8Array {
  if (blocks.size === 0) throw new Error('it holds no program');
  const flash = new Uint8Array(bytes).fill(0xff);
  for (const [address, block] of blocks) {
    if (address + block.length > bytes) throw new Error('it does not fit the 32 kB of flash');
    flash.set(block, address);
  }
  return flash;
}
