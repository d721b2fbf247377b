// A motion sensor on I2C: ST's LSM9DS1, as on the Nano 33 BLE, or InvenSense's MPU-6050.
import { z } from 'zod';
import { listed } from '../common/text.ts';
import { address, oneOf } from './fields.ts';
import { definePart, type I2cDevice, type Socket } from './part.ts';

const STILL = { ax: 0, ay: 0, az: 1, gx: 0, gy: 0, gz: 0 };
type Motion = typeof STILL;
const AXES = Object.keys(STILL) as (keyof Motion)[];

/** A file of 128 registers. A write's first byte chooses one, and each byte goes on to the next. */
abstract class Chip implements I2cDevice {
  protected readonly registers = new Uint8Array(128);
  readonly #words = new DataView(this.registers.buffer);
  #pointer = 0;
  #isChoosing = false;

  /** Brings the outputs up to date, so that all the bytes of a read are of one sample. */
  protected abstract sample(us: number): void;
  protected abstract written(us: number, register: number, byte: number): void;
  /** A register has been read or written. Returns the next. */
  protected abstract after(us: number, register: number): number;

  start(us: number, isRead: boolean): void {
    this.#isChoosing = !isRead;
    if (isRead) this.sample(us);
  }

  write(us: number, byte: number): void {
    if (!this.#isChoosing) {
      this.registers[this.#pointer] = byte;
      this.written(us, this.#pointer, byte);
    }
    this.#pointer = (this.#isChoosing ? byte : this.after(us, this.#pointer)) & 0x7f;
    this.#isChoosing = false;
  }

  read(us: number): number {
    const byte = this.at(this.#pointer);
    this.#pointer = this.after(us, this.#pointer) & 0x7f;
    return byte;
  }

  protected at(register: number, shift = 0, mask = 0xff): number {
    return ((this.registers[register] ?? 0) >> shift) & mask;
  }

  /** Three signed words, each with its high byte first. */
  protected wordsAt(first: number): number[] {
    return [0, 2, 4].map((at) => this.#words.getInt16(first + at));
  }

  protected reset(values: Record<number, number>): void {
    Object.assign(this.registers.fill(0), values);
  }

  /** A reading past the range stays at its end. */
  protected put(first: number, values: number[], step: number, isLittleEndian: boolean): void {
    values.forEach((value, index) => {
      const count = Math.min(Math.max(Math.round(value / step), -32768), 32767);
      this.#words.setInt16(first + 2 * index, count, isLittleEndian);
    });
  }
}

const samplesBetween = (fromUs: number, toUs: number, hertz: number): number =>
  Math.floor((toUs * hertz) / 1e6) - Math.floor((fromUs * hertz) / 1e6);

const LSM = { WHO_AM_I: 0x0f, CTRL_REG1_G: 0x10, STATUS: 0x17, OUT_G: 0x18, CTRL_REG6_XL: 0x20 };
const [CTRL_REG8, CTRL_REG9, STATUS_XL, OUT_XL, FIFO_SRC] = [0x22, 0x23, 0x27, 0x28, 0x2f];
const GYRO_HERTZ = [0, 14.9, 59.5, 119, 238, 476, 952];
const ACCEL_HERTZ = [0, 10, 50, 119, 238, 476, 952];
/** One step of the outputs, by the bits that choose the range. Some ranges end short of full scale. */
const GYRO_STEPS = [0.00875, 0.0175, 0.035, 0.07];
const ACCEL_STEPS = [2 / 32768, 0.000732, 4 / 32768, 8 / 32768];

/** The LSM9DS1's accelerometer and gyroscope, which are both off at first. */
class Lsm9ds1 extends Chip {
  readonly #motion: Motion;
  #readUs = { accel: 0, gyro: 0 };

  constructor(motion: Motion) {
    super();
    this.#motion = motion;
    this.written(0, CTRL_REG8, 1);
  }

  protected sample(us: number): void {
    const { ax, ay, az, gx, gy, gz } = this.#motion;
    const gyroHertz = GYRO_HERTZ[this.at(LSM.CTRL_REG1_G, 5)] ?? 0;
    const accelHertz = gyroHertz || (ACCEL_HERTZ[this.at(LSM.CTRL_REG6_XL, 5)] ?? 0);
    const [gyroStep = 1, accelStep = 1] = [
      GYRO_STEPS[this.at(LSM.CTRL_REG1_G, 3, 3)],
      ACCEL_STEPS[this.at(LSM.CTRL_REG6_XL, 3, 3)],
    ];
    if (gyroHertz > 0) this.put(LSM.OUT_G, [gx, gy, gz], gyroStep, true);
    if (accelHertz > 0) this.put(OUT_XL, [ax, ay, az], accelStep, true);
    const unread = samplesBetween(this.#readUs.accel, us, accelHertz);
    const status =
      Number(unread > 0) + 2 * Number(samplesBetween(this.#readUs.gyro, us, gyroHertz) > 0);
    this.registers[LSM.STATUS] = this.registers[STATUS_XL] = status;
    this.registers[FIFO_SRC] = this.at(CTRL_REG9, 1, 1) * Math.min(unread, 32);
  }

  protected written(_us: number, register: number, byte: number): void {
    if (register === CTRL_REG8 && byte & 1)
      this.reset({ [LSM.WHO_AM_I]: 0x68, 0x1e: 0x38, 0x1f: 0x38, [CTRL_REG8]: 0x04 });
  }

  protected after(us: number, register: number): number {
    if (register >= LSM.OUT_G && register < LSM.OUT_G + 6) this.#readUs.gyro = us;
    if (register >= OUT_XL && register < OUT_XL + 6) this.#readUs.accel = us;
    const increments = this.at(CTRL_REG8, 2, 1);
    return increments && register === LSM.OUT_G + 5 ? OUT_XL : register + increments;
  }
}

const [CTRL_REG1_M, CTRL_REG2_M, CTRL_REG3_M, STATUS_M, OUT_M] = [0x20, 0x21, 0x22, 0x27, 0x28];
const GAUSS_STEPS = [0.00014, 0.00029, 0.00043, 0.00058];
/** The Earth's, for a board that lies flat and points north. No scenario sets it. */
const FIELD_GAUSS = [0.2, 0, -0.45];

/** The LSM9DS1's magnetometer, which has an address of its own. Drivers give up without it. */
class Magnetometer extends Chip {
  #readUs = 0;

  constructor() {
    super();
    this.written(0, CTRL_REG2_M, 4);
  }

  protected sample(us: number): void {
    const hertz = this.at(CTRL_REG3_M, 1, 1) ? 0 : 0.625 * 2 ** this.at(CTRL_REG1_M, 2, 7);
    if (hertz > 0) this.put(OUT_M, FIELD_GAUSS, GAUSS_STEPS[this.at(CTRL_REG2_M, 5, 3)] ?? 1, true);
    this.registers[STATUS_M] = samplesBetween(this.#readUs, us, hertz) > 0 ? 0x0f : 0;
  }

  protected written(_us: number, register: number, byte: number): void {
    if (register === CTRL_REG2_M && byte & 4)
      this.reset({ [LSM.WHO_AM_I]: 0x3d, [CTRL_REG1_M]: 0x10, [CTRL_REG3_M]: 0x03 });
  }

  protected after(us: number, register: number): number {
    if (register >= OUT_M && register < OUT_M + 6) this.#readUs = us;
    return register + 1;
  }
}

const [SMPLRT_DIV, CONFIG, GYRO_CONFIG, ACCEL_CONFIG] = [0x19, 0x1a, 0x1b, 0x1c];
const [INT_ENABLE, INT_STATUS, ACCEL_OUT, TEMP_OUT, GYRO_OUT] = [0x38, 0x3a, 0x3b, 0x41, 0x43];
const [SIGNAL_PATH_RESET, USER_CTRL, PWR_MGMT_1, WHO_AM_I] = [0x68, 0x6a, 0x6b, 0x75];
const [ACCEL_OFFSETS, GYRO_OFFSETS] = [0x06, 0x13];
const ROOM_CELSIUS = 25;

/** It starts asleep, and reads 0 until it is woken. */
class Mpu6050 extends Chip {
  readonly #motion: Motion;
  readonly #socket: Socket<Motion>;
  #polledUs = 0;
  /** The offsets at the first reading. Each real chip needs its own, so those are taken to be right. */
  #trueOffsets?: number[];

  constructor(motion: Motion, socket: Socket<Motion>) {
    super();
    this.#motion = motion;
    this.#socket = socket;
    this.written(0, PWR_MGMT_1, 0x80);
  }

  protected sample(us: number): void {
    if (this.at(PWR_MGMT_1, 6, 1)) return;
    const shifts = this.#offsets().map((now, axis) => now - (this.#trueOffsets?.[axis] ?? now));
    const readings = AXES.map((key, axis) => this.#motion[key] + (shifts[axis] ?? 0));
    this.put(ACCEL_OUT, readings.slice(0, 3), 2 ** this.at(ACCEL_CONFIG, 3, 3) / 16384, false);
    this.put(TEMP_OUT, [ROOM_CELSIUS - 36.53], 1 / 340, false);
    this.put(GYRO_OUT, readings.slice(3), 2 ** this.at(GYRO_CONFIG, 3, 3) / 131, false);
    const hertz = (this.at(CONFIG, 0, 7) % 7 === 0 ? 8000 : 1000) / (1 + this.at(SMPLRT_DIV));
    this.registers[INT_STATUS] = Number(samplesBetween(this.#polledUs, us, hertz) > 0);
  }

  protected written(us: number, register: number, byte: number): void {
    if (register === PWR_MGMT_1 && byte & 0x80) {
      this.reset({ [PWR_MGMT_1]: 0x40, [WHO_AM_I]: 0x68 });
      this.#trueOffsets = undefined;
    }
    // The bits that reset something clear themselves.
    if (register === SIGNAL_PATH_RESET || register === USER_CTRL)
      this.registers[register] = byte & 0xf0;
    if (register === USER_CTRL && byte & 0xc0)
      this.#socket.lacks(us, "the MPU-6050's FIFO or motion processor");
    if (register === INT_ENABLE && byte & 0xe0)
      this.#socket.lacks(us, "the MPU-6050's detection of motion");
  }

  protected after(us: number, register: number): number {
    if (register === INT_STATUS) this.#polledUs = us;
    if (register >= ACCEL_OUT && register < GYRO_OUT + 6) this.#trueOffsets ??= this.#offsets();
    return register + 1;
  }

  /** In g and in degrees a second, whatever the range. The accelerometer's lowest bit is reserved. */
  #offsets(): number[] {
    return [
      ...this.wordsAt(ACCEL_OFFSETS).map((word) => (word & ~1) / 2048),
      ...this.wordsAt(GYRO_OFFSETS).map((word) => (4 * word) / 131),
    ];
  }
}

const ADDRESSES = { lsm9ds1: [0x6b, 0x6a], mpu6050: [0x68, 0x69] };
const MAGNETOMETERS: Record<number, number> = { 0x6b: 0x1e, 0x6a: 0x1c };

function take(given: unknown, before: Motion): Motion {
  const entries = typeof given === 'object' && given !== null ? Object.entries(given) : [];
  const isAxis = ([key, value]: [string, unknown]): boolean =>
    Object.hasOwn(STILL, key) && Number.isFinite(value);
  if (entries.length > 0 && entries.every(isAxis)) return { ...before, ...(given as object) };
  throw new TypeError(`set() takes numbers for any of ${listed(AXES)}, such as { ax: 0.5 }.`);
}

/** Its value is in g and in degrees a second, on the chip's axes. */
export const imu = definePart({
  schema: z
    .strictObject({
      kind: z.literal('imu'),
      chip: oneOf('lsm9ds1', 'mpu6050'),
      i2c: address(
        Object.values(ADDRESSES).flat(),
        '0x6B or 0x6A; for an MPU-6050, 0x68 or 0x69',
      ).optional(),
    })
    .overwrite(({ chip, i2c = ADDRESSES[chip]?.[0], ...rest }) => ({ ...rest, chip, i2c })),
  noun: 'sensor',
  addresses: Object.values(ADDRESSES).flat(),
  initial: () => STILL,
  model: ({ chip, i2c = 0 }, socket) => {
    const motion = { ...STILL };
    return {
      set: (_us, given) => void Object.assign(motion, given),
      devices:
        chip === 'mpu6050'
          ? { [i2c]: new Mpu6050(motion, socket) }
          : { [MAGNETOMETERS[i2c] ?? 0x1e]: new Magnetometer(), [i2c]: new Lsm9ds1(motion) },
    };
  },
  input: {
    take,
    dials: () =>
      AXES.map((key) =>
        key.startsWith('a')
          ? { key, unit: 'g', least: -2, most: 2, step: 0.05, stride: 0.1 }
          : { key, unit: 'degrees a second', least: -250, most: 250, step: 5, stride: 25 },
      ),
  },
  text: (motion) => {
    const figures = AXES.map((axis) => Number(motion[axis].toFixed(2)));
    return `${figures.slice(0, 3).join(', ')} g; ${figures.slice(3).join(', ')} °/s`;
  },
  drawing: () => ({ element: 'mpu6050' }),
  onBench: 'keep it flat and still',
});
