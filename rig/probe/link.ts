import { EventEmitter } from 'node:events';
import { promisify } from 'node:util';
import firmataIo, { type Firmata } from 'firmata-io';
import { RigError } from '../common/errors.ts';
import { log, logError } from '../common/log.ts';
import { printable } from '../common/text.ts';
import { CHANNEL_COUNT, SENSE_CHANNELS } from './channels.ts';
import { closePort, type ProbeHost, type OpenPort, rivalFor } from './host.ts';

export const FIRMATA_BAUD = 57600;
/** Firmata's queries for the protocol's version and the firmware's name. */
export const GREETING = Buffer.from([0xf9, 0xf0, 0x79, 0xf7]);

/** The longest message that either firmware sends is under half of this. */
const LONGEST_MESSAGE_BYTES = 4096;

/** The port to the probe, with Firmata's parser on it, and the waits that end when it is lost. */
export class ProbeLink {
  readonly host: ProbeHost;
  readonly path: string;
  readonly io: Firmata;
  readonly #device: string;
  readonly #port: OpenPort;
  readonly #waiters = new Set<() => void>();
  #failure?: RigError;

  constructor(host: ProbeHost, path: string, port: OpenPort) {
    this.host = host;
    this.path = printable(path);
    this.#device = path;
    this.#port = port;
    const transport = Object.assign(new EventEmitter(), { write: this.write.bind(this) });
    this.io = new firmataIo.Firmata(transport, {
      skipCapabilities: true,
      pinCount: CHANNEL_COUNT,
      analogPins: SENSE_CHANNELS,
    });
    clearTimeout(this.io.reportVersionTimeoutId);
    port.on('data', (bytes: Buffer) => {
      log({ type: 'received', port: path, bytes });
      this.#parse(transport, bytes);
      this.#wake();
    });
    port.on('close', () => {
      this.fail(`The probe on ${this.path} was unplugged. Check its USB cable and run again.`);
    });
  }

  get failure(): RigError | undefined {
    return this.#failure;
  }

  write(bytes: Buffer): void {
    if (!this.#port.writable) return;
    log({ type: 'sent', port: this.#device, bytes });
    this.#port.write(bytes);
  }

  /** Says so if another program is reading the port, which looks just like a bad cable. */
  rival(): Promise<string | undefined> {
    return rivalFor(this.host, 'probe', this.#device);
  }

  async setBaud(baudRate: number): Promise<void> {
    if (!this.#port.update) return;
    log({ type: 'baud', port: this.#device, baud: baudRate });
    await promisify(this.#port.update.bind(this.#port))({ baudRate }).catch((cause: unknown) => {
      this.fail(
        `The USB adapter on ${this.path} cannot run at ${baudRate} baud. Try another probe.`,
        cause,
      );
    });
  }

  /** Ends every wait, now and from now on. The first reason stands. */
  fail(message: string, cause?: unknown): void {
    this.#failure ??= new RigError(message, { cause });
    this.#wake();
  }

  /** Looks at `done` whenever bytes arrive, and resolves with whether it held in time. */
  waitFor(done: () => boolean, timeoutUs: number, despiteFailure = false): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const settle = (outcome: () => void): void => {
        cancel();
        this.#waiters.delete(look);
        outcome();
      };
      const look = (): void => {
        if (this.#failure && !despiteFailure) settle(() => reject(this.#failure));
        else if (done()) settle(() => resolve(true));
        else if (this.#port.closed && despiteFailure) settle(() => resolve(false));
      };
      const cancel = this.host.after(timeoutUs, () => settle(() => resolve(false)));
      this.#waiters.add(look);
      look();
    });
  }

  /** Needs no deadline of its own: a probe that falls silent fails the link. */
  async until(done: () => boolean): Promise<void> {
    while (!(await this.waitFor(done, 1e6)));
  }

  onClose(listener: () => void): void {
    this.#port.once('close', listener);
  }

  async close(): Promise<void> {
    this.fail('The probe has been closed.');
    await closePort(this.host, this.#port);
    this.#port.removeAllListeners('data');
    // johnny-five keeps every board for ever, so let go of what this one leads to.
    this.io.removeAllListeners();
  }

  /** firmata-io throws on some damaged messages, so it gets them one at a time. */
  #parse(transport: EventEmitter, bytes: Buffer): void {
    for (let start = 0, end; start < bytes.length; start = end) {
      end = bytes.indexOf(0xf7, start) + 1 || bytes.length;
      try {
        transport.emit('data', bytes.subarray(start, end));
      } catch (error) {
        logError('parsing a damaged message', error);
        this.io.buffer.length = 0;
      }
    }
    if (this.io.buffer.length > LONGEST_MESSAGE_BYTES) this.io.buffer.length = 0;
  }

  #wake(): void {
    for (const look of this.#waiters) look();
  }
}
