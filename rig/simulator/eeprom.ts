import type { Eeprom } from './wires.ts';

/** What an ESP32's core allows, and as much again for its Preferences. An Uno has less. */
const BYTES = 2 * 4096;
export const BLANK = 0xff;

export function blankEeprom(): Eeprom {
  const bytes = new Uint8Array(BYTES).fill(BLANK);
  return {
    read: (_us, address) => bytes[address] ?? BLANK,
    write: (address, byte) => void (bytes[address] = byte),
  };
}
