import { basename } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { host } from '../common/host.ts';
import { packagePath } from '../common/package.ts';

const FOLDER = packagePath('rig', 'profile', 'boards');

const boardSchema = z.strictObject({
  name: z.string(),
  /** How arduino-cli names the board. */
  fqbn: z.string(),
  /** Its Arduino core. The simulator follows the first two, and builds with the real one for `avr`. */
  core: z.enum(['mbed', 'esp32', 'avr']),
  /** Defined in every build, beside the core's own macros. */
  macros: z.array(z.string()).default([]),
  /** `vid:pid` in lower-case hex. */
  usbIds: z.array(z.string()),
  /** The header pins that a profile may use, with the number that a sketch knows each by. */
  pins: z.record(z.string(), z.int()),
  /** More pin names that a sketch may use. */
  aliases: z.record(z.string(), z.int()),
  /** More macros that come with Arduino.h, each with its text. */
  variant: z.record(z.string(), z.union([z.string(), z.int()])).default({}),
  /** Where a sketch can use the chip's own pin numbers: that of each of its pins, from 0 up. */
  chipPins: z.array(z.int()).default([]),
  /** Names for the chip's own pin numbers. */
  chipNames: z.record(z.string(), z.int()).default({}),
  /** The room for a sketch's code and constants. */
  flashBytes: z.int(),
  /** Pin numbers from this one up are ignored. */
  pinCount: z.int(),
  /** What a pin gives when it is high, and what `analogRead()` takes for full scale. */
  supplyVolts: z.number().positive(),
  /** The port that is a wire. Where that is `Serial`, a chip of the board's carries it to USB too. */
  uart: z.strictObject({ port: z.enum(['Serial', 'Serial1']), tx: z.string(), rx: z.string() }),
  /** A motion sensor on the board itself, on an I2C bus of its own. */
  sensor: z.strictObject({ chip: z.string(), i2c: z.int(), sda: z.int(), scl: z.int() }).optional(),
  resetPin: z.boolean(),
  /** From the end of a reset to the start of the sketch. */
  bootloaderMs: z.int(),
  /** A pin that the bootloader flashes. */
  flashedPin: z.string().optional(),
  /** Whether its virtual bench sees an index go past an array. A real binary has no such check. */
  checksBounds: z.boolean().default(true),
  /** How many times the usual work a search may take, as each trial is slower. */
  searchWork: z.number().default(1),
  /** Pins that must not be held low while the board boots. */
  bootPins: z.array(z.string()).default([]),
});

export type Board = z.output<typeof boardSchema> & { id: string };

/** As it is printed on the board. */
export const supplyPin = ({ supplyVolts }: Board): string => (supplyVolts === 5 ? '5V' : '3V3');

export const BOARD_IDS = host.fs.readdirSync(FOLDER).map((file) => basename(file, '.yaml'));

export function loadBoard(id: string): Board {
  return { id, ...boardSchema.parse(parse(host.fs.readFileSync(`${FOLDER}/${id}.yaml`, 'utf8'))) };
}
