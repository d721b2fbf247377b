import { promisify } from 'node:util';
import { RigError } from '../common/errors.ts';
import { log, logError } from '../common/log.ts';
import { printable } from '../common/text.ts';
import {
  closePort,
  every,
  type ProbeHost,
  openPort,
  type OpenPort,
  rivalFor,
  sleep,
  thisComputer,
} from '../probe/host.ts';
import type { Probe } from '../probe/probe.ts';
import { byteUsAt } from '../simulator/wires.ts';
import { asText } from '../trace/bytes.ts';
import type { Moment } from '../trace/moment.ts';
import { ArrivalClock, type Interval, TICK_US } from './arrival-clock.ts';
import type { EventSink } from './bench.ts';
import { BlindStart } from './blind-start.ts';
import { LossSpan } from './loss-span.ts';
import { UsbLines } from './usb-lines.ts';

export interface UsbConsoleOptions {
  path: string;
  baud: number;
  /** Where what is typed goes on to the board by a UART: its rate. */
  wireBaud?: number;
  probe: Probe;
  host?: ProbeHost;
  /** The board's own, and no adapter's. */
  isOwnPort?: boolean;
  /** For a port that a reset takes away, and that keeps no text: how long the bootloader then takes. */
  awayUs?: number;
}

/** What a board printed while nobody listened arrives within this long of the port's opening. */
const STALE_US = 150_000;
/** A board that resets takes its USB port away for a moment. */
const RETURN_US = 4e6;
const RETRY_US = 25_000;
/** From a write until its packet has reached the board. */
const TYPING_US = 3000;
/** As esptool holds an ESP32's reset. */
const RESET_US = 100_000;
/** Text has no checksum, so only looking shows that another program takes some. */
const RIVAL_CHECK_US = 3e6;

/** The board's console on a port of the host's, with its lines placed on the probe's clock. */
export class UsbConsole {
  /** False until the stale text has passed, and while the port is away. */
  listening = false;
  /** Resolves once the port is open again after a reset. */
  back = Promise.resolve();

  readonly #options: UsbConsoleOptions & { host: ProbeHost };
  readonly #sink: EventSink;
  readonly #clock: ArrivalClock;
  readonly #lines: UsbLines;
  readonly #start: BlindStart;
  readonly #away: LossSpan;
  readonly #timers: (() => void)[];
  #port?: OpenPort;
  #awaySinceUs?: number;
  #closed = false;

  constructor(options: UsbConsoleOptions, sink: EventSink) {
    this.#options = { ...options, host: options.host ?? thisComputer };
    this.#sink = sink;
    this.#clock = new ArrivalClock(this.#options.host, options.probe, options.isOwnPort);
    this.#lines = new UsbLines(this.#clock, options.baud, sink);
    this.#start = new BlindStart(sink);
    const reason = "The console's USB port went away for a moment";
    this.#away = new LossSpan(sink, { what: 'console', reason });
    const ticks = every(this.#options.host, TICK_US, () => {
      this.#clock.tick();
      if (this.#awaySinceUs !== undefined)
        this.#away.cover(this.#awaySinceUs, this.#clock.arrival().highUs);
      this.#lines.silentUntil(this.seenUs);
      this.#start.passedTo(this.seenUs);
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
  async open(staleUs = STALE_US): Promise<void> {
    const { host, path, baud } = this.#options;
    const port = await openPort(host, 'console', path, baud);
    if (this.#closed) return closePort(host, port);
    this.#port = port;
    port.on('data', (bytes: Buffer) => {
      log({ type: 'received', port: path, bytes });
      this.#start.heard(this.#options.probe.nowUs().lowUs);
    });
    port.once('close', () => this.#port === port && void this.#recover());
    if (staleUs > 0) await sleep(host, staleUs);
    this.listening = this.#port === port;
    if (this.listening) this.#lines.read(port);
  }

  /**
   * Has the board reset. A port that is to go away is closed first, since Linux
   * gives a device another name while its old one is held open.
   */
  async across<Reset extends { us: number }>(reset: () => Promise<Reset>): Promise<Reset> {
    const { host, probe, awayUs } = this.#options;
    if (awayUs === undefined) return reset();
    await this.back;
    await probe.until(Infinity, () => this.listening);
    this.#start.passedTo(Infinity);
    await closePort(host, this.#letGo());
    const done = await reset();
    // This fails only with the probe lost, which the bench reports by itself.
    this.back = this.#reopen(done.us, awayUs).catch((error: unknown) =>
      logError('waiting out the bootloader', error),
    );
    return done;
  }

  async #reopen(resetUs: number, awayUs: number): Promise<void> {
    const { probe } = this.#options;
    await probe.until(resetUs + awayUs);
    await this.#awaitReturn(this.#start.delayUs);
    this.#start.opened(resetUs, probe.nowUs().lowUs);
  }

  /** Resolves once the text has left, with a time that no answer to it can come before. */
  async type(text: string | Uint8Array, fromUs: number): Promise<Moment> {
    const { path, probe, wireBaud = 0 } = this.#options;
    await probe.until(Infinity, () => this.listening && this.seenUs >= fromUs);
    const [us, bytes] = [Math.floor(this.seenUs), Buffer.from(text)];
    log({ type: 'sent', port: path, bytes });
    this.#port?.write(bytes);
    const endUs = Math.ceil(probe.nowUs().highUs + TYPING_US + bytes.length * byteUsAt(wireBaud));
    this.#sink({ type: 'typed', us, endUs, ...asText(bytes) });
    return { us, errorUs: endUs - us };
  }

  /**
   * Resets a board through its own USB port: an ESP32 while RTS alone is on, and an Uno as DTR comes on.
   * Resolves with when it was let go, or with undefined where the port has no such lines.
   */
  async resetBoard(by: 'rts' | 'dtr'): Promise<Interval | undefined> {
    const { host, probe } = this.#options;
    await probe.until(Infinity, () => this.listening);
    const askedUs = probe.nowUs().lowUs;
    // Windows opens a port with DTR alone, which arms the download mode until both lines are off.
    for (const rts of by === 'rts' ? [false, true] : [false])
      if (!(await this.#setLines({ dtr: false, rts }))) return undefined;
    await sleep(host, RESET_US);
    const { lowUs } = probe.nowUs();
    if (this.listening && (await this.#setLines({ dtr: by === 'dtr', rts: by === 'dtr' })))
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
    this.#lines.cut();
  }

  /** With some drivers this too resets the board. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const stop of this.#timers) stop();
    this.#start.passedTo(Infinity);
    this.#away.end();
    await closePort(this.#options.host, this.#letGo());
  }

  async #recover(): Promise<void> {
    this.#awaySinceUs ??= this.#clock.arrival().lowUs;
    this.#letGo();
    // The boot that may follow must find its strap pins free.
    await this.#options.probe
      .releaseAll()
      .catch((error: unknown) => logError('releasing the buttons', error));
    await this.#awaitReturn();
    if (!this.listening) return;
    this.#awaySinceUs = undefined;
    this.#away.end();
  }

  #letGo(): OpenPort | undefined {
    const port = this.#port;
    this.#port = undefined;
    this.listening = false;
    port?.unpipe();
    this.#lines.cut();
    return port;
  }

  async #awaitReturn(delayUs = 0): Promise<void> {
    const { host, path, probe, awayUs } = this.#options;
    const deadlineUs = host.nowUs() + RETURN_US;
    while (!this.#port && !this.#closed) {
      if (host.nowUs() >= deadlineUs) {
        return probe.abandon(
          `The console's port ${printable(path)} vanished. Check the board's USB cable and run again.`,
        );
      }
      await this.open(awayUs === undefined ? STALE_US : 0).catch((error: unknown) => {
        logError('waiting for the console to come back', error);
        return sleep(host, RETRY_US + delayUs);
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
