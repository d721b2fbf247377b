import { execFileSync, spawn } from 'node:child_process';
import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../rig/common/package.ts';
import type { ProbeBoard, ProbeHooks } from '../../rig/emulator/probe-board.ts';
import { UartReceiver } from '../../rig/emulator/uart-receiver.ts';
import { Agenda } from '../../rig/simulator/uno/chip/agenda.ts';
import type { Drive } from '../../rig/simulator/wires.ts';
import { scratch } from '../scratch.ts';

const CYCLES_PER_US = 16;
const HIGH_VOLTS = 3;
/** By a pin's direction bit and its latch. */
const DRIVES: Drive[] = ['floating', 'pull-up', 'low', 'high'];

export interface Chip {
  mcu: string;
  /** A file of the flash's bytes. */
  flash: string;
  /** Where a reset leads, if that is a bootloader. */
  bootStart?: number;
  /** The address of the register whose first value starts the firmware's clock. */
  timerControl: number;
  /** The port and bit of each channel, such as `D2`. */
  pins: Map<number, string>;
  /** A UART whose RX is wired to this channel too. */
  console?: { uart: number; channel: number; baud: number };
}

let program: string | undefined;

function build(): string {
  const file = join(scratch(), 'chip');
  const source = packagePath('testing', 'simavr', 'chip.c');
  execFileSync('gcc', ['-O2', '-Wall', '-Werror', source, '-lsimavr', '-o', file]);
  return file;
}

/** A chip in Debian's simavr, which shares no code with the rig's own emulator. */
export class Simavr implements ProbeBoard {
  byteUs = 0;
  /** A timer's output: 0 and 1 are those of timer 0, 2 and 3 of timer 1, and so on. */
  onCompare?: (unit: number, isHigh: boolean) => void;
  readonly #chip: Chip;
  readonly #hooks: ProbeHooks;
  readonly #outside = new Agenda();
  readonly #drives = new Map<number, Drive>();
  readonly #uart: UartReceiver;
  readonly #fds: [number, number];
  readonly #buffer = Buffer.alloc(4096);
  #orders = '';
  #cycles = 0;
  #hostIdleUs = 0;

  constructor(chip: Chip, hooks: ProbeHooks) {
    this.#chip = chip;
    this.#hooks = hooks;
    const folder = scratch();
    const [orders, news] = [join(folder, 'orders'), join(folder, 'news')];
    execFileSync('mkfifo', [orders, news]);
    const addresses = [chip.timerControl, chip.bootStart ?? 0].map(String);
    spawn((program ??= build()), [chip.mcu, chip.flash, orders, news, ...addresses], {
      stdio: 'ignore',
    }).unref();
    this.#fds = [openSync(orders, 'w'), openSync(news, 'r')];
    this.#uart = new UartReceiver(this, (byte) =>
      this.#order(`byte ${chip.console?.uart} ${byte}`),
    );
    this.#uart.baud = chip.console?.baud ?? 0;
  }

  get nowUs(): number {
    return this.#cycles / CYCLES_PER_US;
  }

  get quietUntilUs(): number {
    return this.nowUs;
  }

  at(us: number, action: () => void): void {
    this.#outside.add(us, action);
  }

  runUntil(us: number): void {
    for (;;) {
      while (this.#outside.nextTime <= this.nowUs) this.#outside.doNext();
      if (this.nowUs >= us) return;
      this.#order(`run ${Math.ceil(Math.min(us, this.#outside.nextTime) * CYCLES_PER_US)}`);
      writeSync(this.#fds[0], this.#orders);
      this.#orders = '';
      for (const line of this.#readNews().reverse()) this.#take(line.split(' '));
    }
  }

  setVolts(channel: number, volts: number): void {
    const [port, bit] = this.#chip.pins.get(channel) ?? '';
    if (port) this.#order(`pin ${port} ${bit} ${Number(volts >= HIGH_VOLTS)}`);
    if (channel === this.#chip.console?.channel) this.#uart.setLevel(volts >= HIGH_VOLTS);
  }

  setAnalog(input: number, volts: number): void {
    this.#order(`volts ${input} ${Math.round(volts * 1000)}`);
  }

  driveOf(channel: number): Drive {
    return this.#drives.get(channel) ?? 'floating';
  }

  send(bytes: Iterable<number>): void {
    for (const byte of bytes) {
      this.#hostIdleUs = Math.max(this.#hostIdleUs, this.nowUs) + this.byteUs;
      this.at(this.#hostIdleUs, () => this.#order(`byte 0 ${byte}`));
    }
  }

  reset(): void {
    throw new Error('simavr is not reset: start another.');
  }

  /** The program ends when its orders do. */
  close(): void {
    this.#fds.forEach((fd) => closeSync(fd));
  }

  #order(line: string): void {
    this.#orders += `${line}\n`;
  }

  /** Its last line is the time, and it is all written at once. */
  #readNews(): string[] {
    const text = this.#buffer.toString('latin1', 0, readSync(this.#fds[1], this.#buffer));
    if (!/^at .*\n$/m.test(text)) throw new Error(`simavr stopped: ${text}`);
    return text.trimEnd().split('\n');
  }

  #take([kind, first = '', second, third]: string[]): void {
    if (kind === 'at')
      [this.#cycles, this.byteUs] = [Number(first), Number(second) / CYCLES_PER_US];
    if (kind === 'sent') this.#hooks.onByte?.(Number(first), this.nowUs);
    if (kind === 'timer') this.#hooks.onClockStart?.(this.nowUs);
    if (kind === 'output') this.onCompare?.(Number(first), second === '1');
    if (kind !== 'port') return;
    for (const [channel, [port, bit]] of this.#chip.pins) {
      const bitOf = (register?: string): number => (Number(register) >> Number(bit)) & 1;
      const drive = DRIVES[2 * bitOf(second) + bitOf(third)] ?? 'floating';
      if (port !== first || drive === this.driveOf(channel)) continue;
      this.#drives.set(channel, drive);
      this.#hooks.onDrive?.(channel, drive, this.nowUs);
    }
  }
}
