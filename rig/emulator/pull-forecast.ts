import { decodeCommand, type Operation, TICK_US } from '../probe/protocol.ts';

const [START_SYSEX, END_SYSEX] = [0xf0, 0xf7];
const AT_ONCE: readonly Operation[] = ['start', 'stop', 'hold', 'release', 'test-rise'];
/** Long enough for the rise of every line to be tested. */
const AT_ONCE_US = 20_000;
/** An edge that is this late was dropped with its waveform. */
const STALE_US = 2000;
/** A waveform gives its times in ticks, and micros() wraps long before they do. */
const MICROS_WRAP = 2 ** 32;

/** When a probe will next move a line, going by the commands that it is sent. Times are its own. */
export class PullForecast {
  #message: number[] = [];
  #dueUs: number[] = [];
  #busyUntilUs = -Infinity;

  hear(bytes: Iterable<number>, nowUs: number): void {
    for (const byte of bytes) {
      if (byte === END_SYSEX) this.#take(nowUs);
      if (byte >= START_SYSEX) this.#message = [];
      else this.#message.push(byte);
    }
  }

  moved(nowUs: number): void {
    if ((this.#dueUs[0] ?? Infinity) <= nowUs) this.#dueUs.shift();
  }

  /** It may be past, if the probe is late. */
  nextUs(nowUs: number): number {
    while ((this.#dueUs[0] ?? Infinity) < nowUs - STALE_US) this.#dueUs.shift();
    return nowUs < this.#busyUntilUs ? nowUs : (this.#dueUs[0] ?? Infinity);
  }

  #take(nowUs: number): void {
    const command = decodeCommand(this.#message);
    if (!command) return;
    const { operation, values } = command;
    if (AT_ONCE.includes(operation)) this.#busyUntilUs = nowUs + AT_ONCE_US;
    if (operation !== 'play') return;
    // A command may be sent twice.
    const dueUs = new Set(this.#dueUs);
    for (let at = 1; at + 4 <= values.length; at += 4) {
      const us = values.readUInt32LE(at) * TICK_US;
      dueUs.add(us + Math.round((nowUs - us) / MICROS_WRAP) * MICROS_WRAP);
    }
    this.#dueUs = [...dueUs].sort((a, b) => a - b);
  }
}
