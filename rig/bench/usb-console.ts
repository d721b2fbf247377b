import { promisify } from 'node:util';
import { ReadlineParser } from '@serialport/parser-readline';
import { RigError } from '../common/errors.ts';
import { log, logError } from '../common/log.ts';
import { printable } from '../common/text.ts';
import {
  closePort,
  every,
  type Host,
  openPort,
  type Port,
  rivalFor,
  sleep,
  thisComputer,
} from '../probe/host.ts';
import type { Probe } from '../probe/probe.ts';
import { LINE_SILENCE_US } from '../trace/line-assembler.ts';
import { ArrivalClock, type Interval, TICK_US } from './arrival-clock.ts';
import type { EventSink } from './bench.ts';
import { LossSpan } from './loss-span.ts';

export interface UsbConsoleOptions {
  path: string;
  baud: number;
  probe: Probe;
  host?: Host;
}

const LONGEST_LINE_BYTES = 256;
/** What a board printed while nobody listened arrives within this long of the port's opening. */
const STALE_US = 150_000;
/** A board that resets takes its USB port away for a moment. */
const RETURN_US = 4e6;
const RETRY_US = 100_000;
/** As esptool holds an ESP32's reset. */
const RESET_US = 100_000;
/** Text has no checksum, so only looking shows that another program takes some. */
const RIVAL_CHECK_US = 3e6;

/** The board's console on a port of the host's, with its lines placed on the probe's clock. */
export class UsbConsole {
  /** False until the stale text has passed, and while the port is away. */
  listening = false;

  readonly #options: Required<UsbConsoleOptions>;
  readonly #sink: EventSink;
  readonly #clock: ArrivalClock;
  readonly #parser = new ReadlineParser({ encoding: 'latin1', includeDelimiter: true });
  readonly #away: LossSpan;
  readonly #timers: (() => void)[];
  #port?: Port;
  #awaySinceUs?: number;
  #closed = false;
  /** The line that has begun: when its first byte was sent, and when its newest arrived. */
  #line?: { start: Interval; endUs: number; bytes: number };

  constructor(options: UsbConsoleOptions, sink: EventSink) {
    this.#options = { ...options, host: options.host ?? thisComputer };
    this.#sink = sink;
    this.#clock = new ArrivalClock(this.#options.host, options.probe);
    const reason = "The console's USB port went away for a moment";
    this.#away = new LossSpan(sink, { what: 'console', reason });
    const ticks = every(this.#options.host, TICK_US, () => {
      this.#clock.tick();
      if (this.#awaySinceUs !== undefined)
        this.#away.cover(this.#awaySinceUs, this.#clock.arrival().highUs);
      if (this.#line && this.seenUs > this.#line.endUs + LINE_SILENCE_US) this.#flush();
    });
    this.#timers = [
      ticks,
      every(this.#options.host, RIVAL_CHECK_US, () => void this.#checkRival()),
    ];
  }

  /** No line that has yet to begin will get a time before this. It stands while the port is away. */
  get seenUs(): number {
    return Math.min(this.#clock.seenUs, this.#awaySinceUs ?? Infinity);
  }

  /** Release the buttons first: with some drivers this resets the board, and they may sit on its strap pins. */
  async open(): Promise<void> {
    const { host, path, baud } = this.#options;
    const port = await openPort(host, 'console', path, baud);
    if (this.#closed) return closePort(host, port);
    this.#port = port;
    port.on('data', (bytes: Buffer) => {
      log({ type: 'received', port: path, bytes });
      this.#take(bytes);
    });
    port.once('close', () => this.#port === port && void this.#recover());
    await sleep(host, STALE_US);
    this.listening = this.#port === port;
  }

  /**
   * Resets an ESP32 through its own USB port, which RTS does while DTR is off. Resolves with when it
   * was let go, or with undefined where the port has no such lines.
   */
  async resetBoard(): Promise<Interval | undefined> {
    const { host, probe } = this.#options;
    await probe.until(Infinity, () => this.listening);
    const askedUs = probe.nowUs().lowUs;
    if (!(await this.#setLines({ dtr: false, rts: true }))) return undefined;
    await sleep(host, RESET_US);
    const { lowUs } = probe.nowUs();
    if (this.listening && (await this.#setLines({ dtr: false, rts: false })))
      return { lowUs, highUs: probe.nowUs().highUs };
    // The reset took the port away.
    await probe.until(Infinity, () => this.listening);
    return { lowUs: askedUs, highUs: probe.nowUs().highUs };
  }

  async #setLines(lines: { dtr: boolean; rts: boolean }): Promise<boolean> {
    const port = this.#port;
    if (!port?.set) return false;
    log({ type: 'control', port: this.#options.path, ...lines });
    try {
      await promisify(port.set.bind(port))(lines);
      return true;
    } catch (error) {
      logError('setting DTR and RTS', error);
      return false;
    }
  }

  async #checkRival(): Promise<void> {
    const { host, path, probe } = this.#options;
    const rival = await rivalFor(host, 'console', path);
    if (rival) probe.abandon(rival);
  }

  boardReset(): void {
    this.#flush();
  }

  /** Gives out the line that has begun, as it stands. */
  #flush(): void {
    if (this.#line) this.#giveLine(this.#parse(Buffer.from('\n')).slice(0, -1));
  }

  /** With some drivers this too resets the board. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const stop of this.#timers) stop();
    this.#flush();
    this.#away.end();
    if (this.#port) await closePort(this.#options.host, this.#port);
  }

  #take(bytes: Buffer): void {
    if (!this.listening) return;
    const byteUs = 1e7 / this.#options.baud;
    const { lowUs, highUs } = this.#clock.arrival();
    for (let at = 0, end; at < bytes.length; at = end) {
      const line = (this.#line ??= {
        start: { lowUs: lowUs - byteUs, highUs },
        endUs: 0,
        bytes: 0,
      });
      const piece = bytes.subarray(at, at + LONGEST_LINE_BYTES - line.bytes);
      end = at + (piece.indexOf('\n') + 1 || piece.length);
      line.bytes += end - at;
      line.endUs = highUs;
      const text = this.#parse(bytes.subarray(at, end));
      if (text) this.#giveLine(text);
      else if (line.bytes === LONGEST_LINE_BYTES) this.#flush();
    }
  }

  #parse(bytes: Buffer): string {
    this.#parser.write(bytes);
    return (this.#parser.read() as string | null) ?? '';
  }

  #giveLine(latin1: string): void {
    if (!this.#line) return;
    const { start, endUs } = this.#line;
    this.#line = undefined;
    const text = Buffer.from(latin1, 'latin1').toString();
    const us = Math.round((start.lowUs + start.highUs) / 2);
    const errorUs = Math.ceil((start.highUs - start.lowUs) / 2);
    this.#sink({ type: 'line', us, endUs: us + Math.round(endUs - start.highUs), text, errorUs });
  }

  async #recover(): Promise<void> {
    if (this.#closed) return;
    this.#awaySinceUs ??= this.#clock.arrival().lowUs;
    await this.#letGo();
    await this.#awaitReturn();
    if (!this.listening) return;
    this.#awaySinceUs = undefined;
    this.#away.end();
  }

  /** Gives up the port, and frees the strap pins for the boot that may follow. */
  async #letGo(): Promise<void> {
    this.#port = undefined;
    this.listening = false;
    this.#flush();
    // This fails only with the probe lost, which the bench reports by itself.
    await this.#options.probe
      .releaseAll()
      .catch((error: unknown) => logError('releasing the buttons', error));
  }

  async #awaitReturn(): Promise<void> {
    const { host, path, probe } = this.#options;
    for (let waitedUs = 0; !this.#port && !this.#closed; waitedUs += RETRY_US) {
      if (waitedUs >= RETURN_US) {
        return probe.abandon(
          `The console's port ${printable(path)} vanished. Check the board's USB cable and run again.`,
        );
      }
      await this.open().catch((error: unknown) => {
        logError('waiting for the console to come back', error);
        return sleep(host, RETRY_US);
      });
    }
  }
}

export async function openUsbConsole(
  options: UsbConsoleOptions,
  sink: EventSink,
): Promise<UsbConsole> {
  const console = new UsbConsole(options, sink);
  try {
    await console.open();
    const rival = await rivalFor(options.host ?? thisComputer, 'console', options.path);
    if (rival) throw new RigError(rival);
    return console;
  } catch (error) {
    await console.close();
    throw error;
  }
}
