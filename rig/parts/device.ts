// An I2C device of an instructor's own: a file of registers, which a scenario fills and a check reads.
import { z } from 'zod';
import { address, hex, range } from './fields.ts';
import { definePart, type Model, type Socket } from './part.ts';

/** By each register's number, its bytes in the order in which they are read. */
type Registers = Record<number, number[]>;

const WIDEST_BYTES = 256;
/** A write is shown once it has ended. */
const QUIET_US = 2000;

const isByte = (value: unknown): boolean =>
  Number.isInteger(value) && Number(value) >= 0 && Number(value) <= 0xff;

function take(given: unknown): Registers {
  const entries = Object.entries(typeof given === 'object' ? (given ?? {}) : {}).map(
    ([key, bytes]) =>
      [
        Number(key),
        (bytes instanceof Uint8Array ? [...bytes] : [bytes].flat()) as number[],
      ] as const,
  );
  const isRegister = ([key, bytes]: (typeof entries)[number]): boolean =>
    [key, ...bytes].every(isByte) && bytes.length > 0 && bytes.length <= WIDEST_BYTES;
  if (entries.length > 0 && entries.every(isRegister)) return Object.fromEntries(entries);
  throw new TypeError('set() takes registers with their bytes, such as { 0x00: [0x19, 0x80] }.');
}

/** A write's first byte chooses a register. Bytes then run through it, and on into the next. */
function model(i2c: number, socket: Socket<Registers>): Model<Registers> {
  const registers: Registers = {};
  let [chosen, pointer, place, isChoosing] = [0, 0, 0, false];
  const goOn = (): void => {
    if (++place >= (registers[pointer]?.length ?? 1)) [pointer, place] = [(pointer + 1) & 0xff, 0];
  };
  const show = (us: number): void => socket.show(us, structuredClone(registers));
  return {
    set: (us, given) => {
      Object.assign(registers, structuredClone(given));
      show(us);
    },
    devices: {
      [i2c]: {
        start: (_us, isRead) => void ([pointer, place, isChoosing] = [chosen, 0, !isRead]),
        write: (us, byte) => {
          if (isChoosing) return void ([chosen, pointer, isChoosing] = [byte, byte, false]);
          (registers[pointer] ??= [])[place] = byte;
          goOn();
          socket.alarm(us + QUIET_US, () => show(us));
        },
        read: () => {
          const byte = registers[pointer]?.[place] ?? 0;
          goOn();
          return byte;
        },
      },
    },
  };
}

const text = (registers: Registers): string =>
  Object.entries(registers)
    .map(([register, bytes]) => `${hex(Number(register))}: ${bytes.map(hex).join(' ')}`)
    .join(', ') || 'nothing';

export const device = definePart({
  schema: z.strictObject({
    kind: z.literal('device'),
    i2c: address(range(0x08, 0x77), 'from 0x08 to 0x77'),
  }),
  noun: 'device',
  initial: (): Registers => ({}),
  model: ({ i2c }, socket) => model(i2c, socket),
  input: { take, dials: () => [], isPartial: true },
  text,
  sentence: (registers, label) => `the ${label} held ${text(registers)}`,
});
