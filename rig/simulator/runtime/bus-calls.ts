import { BLANK } from '../eeprom.ts';
import { charged, type HostCall } from './host-call.ts';
import type { Machine } from './machine.ts';

/** Eight bits and the acknowledgement. */
const I2C_BYTE_BITS = 9;
const [ADDRESS_REFUSED, BYTE_REFUSED] = [2, 3];
const SLOWEST_HERTZ = 1000;

/** What the core may ask of I2C, SPI and the EEPROM. core/include/sim/drivers.h has the layouts. */
export function busCalls(machine: Machine): Record<string, HostCall> {
  const { clock, interrupts, memory, passes, wires } = machine;
  const view = new DataView(memory.buffer);
  const wordsAt = (address: number, length: number): number[] =>
    address >>> 0 > memory.length - 4 * length
      ? []
      : Array.from({ length }, (_, index) => view.getInt32(address + 4 * index, true));
  const bytesAt = (address: number, count: number): Uint8Array =>
    memory.subarray(address >>> 0, (address >>> 0) + (count >>> 0));
  const bitUsAt = (hertz = 0): number => 1e6 / Math.max(hertz, SLOWEST_HERTZ);

  const transferI2c = (line: number, flags: number, bytes: Uint8Array): number => {
    const [sda = -1, scl = -1, hertz] = wordsAt(line, 3);
    const [bus, isRead] = [wires.i2c?.(sda, scl), (flags & 0x80) !== 0];
    let dueUs = clock.nowUs;
    const afterBits = (bits: number): number => {
      clock.passUntil((dueUs += bits * bitUsAt(hertz)));
      return clock.nowUs;
    };
    const addressedUs = afterBits(1 + I2C_BYTE_BITS);
    let status = bus?.start(addressedUs, flags & 0x7f, isRead, machine.deed())
      ? 0
      : ADDRESS_REFUSED;
    for (let index = 0; bus && status === 0 && index < bytes.length; index++) {
      if (isRead) bytes[index] = bus.read(afterBits(I2C_BYTE_BITS));
      else if (!bus.write(afterBits(I2C_BYTE_BITS), bytes[index] ?? 0)) status = BYTE_REFUSED;
    }
    // A part takes a byte in about half the time of a call.
    machine.work.countHostCall(bytes.length / 2);
    const endUs = afterBits(1);
    if (status !== 0 || flags & 0x100) bus?.stop(endUs);
    return status;
  };

  const onBus = (name: string, use: () => void): void => {
    interrupts.forbid(name, 'takes a mutex');
    passes.waitBy('bus', use);
    machine.syncSoon();
  };

  return {
    i2c: charged(machine, (line, flags, address, count) => {
      let status = 0;
      onBus('Wire', () => (status = transferI2c(line, flags, bytesAt(address, count))));
      return status;
    }),
    i2cAsDevice: () =>
      wires.report({
        type: 'lacking',
        us: clock.nowUs,
        what: 'a second board, as the master of its I2C bus',
        ...machine.place(),
      }),
    spi: charged(machine, (line, byte) =>
      onBus('SPI', () => {
        const [mosi = -1, sck = -1, hertz, isLsbFirst, mode = 0] = wordsAt(line, 5);
        const sent = { mosi, sck, byte, bitUs: bitUsAt(hertz), isLsbFirst: isLsbFirst === 1, mode };
        wires.spi?.(clock.nowUs, sent, machine.deed());
        clock.passUntil(clock.nowUs + 8 * sent.bitUs);
      }),
    ),
    readEeprom: charged(machine, (address, count, from) => {
      const bytes = bytesAt(address, count);
      bytes.set(bytes.map((_, index) => wires.eeprom?.read(clock.nowUs, from + index) ?? BLANK));
    }),
    writeEeprom: charged(machine, (address, count, from) =>
      bytesAt(address, count).forEach((byte, index) => wires.eeprom?.write(from + index, byte)),
    ),
  };
}
