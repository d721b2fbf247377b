import type { Duplex } from 'node:stream';
import { promisify } from 'node:util';
import type { SerialPort } from 'serialport';
import { messageOf, RigError } from '../common/errors.ts';
import { log, logError } from '../common/log.ts';
import { listed, printable } from '../common/text.ts';
import { otherReaders } from './other-readers.ts';

/** A serial port. It emits `close` when it is unplugged, and `destroy` closes it. */
export interface OpenPort extends Duplex {
  update?(options: { baudRate: number }, done: (error: Error | null) => void): void;
  /** Sets the modem's control lines. It fails on a pseudo-terminal, which has none. */
  set?(lines: { dtr: boolean; rts: boolean }, done: (error: Error | null) => void): void;
}

/** The computer's clock and ports. Tests put an emulation in its place, to run in lockstep. */
export interface ProbeHost {
  /** Monotonic. */
  nowUs(): number;
  /** Its timers fire only this often, unless input wakes the program sooner. */
  readonly tickUs?: number;
  /** Returns a way to cancel. Nobody waits for a `background` timer. */
  after(delayUs: number, action: () => void, background?: boolean): () => void;
  open(path: string, baud: number): Promise<OpenPort>;
  /** Names the other programs that have a port open, as far as the system tells. */
  otherReaders?(path: string): Promise<string[]>;
}

export const WINDOWS_TICK_US = 15_625;
const HANG_UP_CHECK_US = 100_000;

/**
 * On Linux, a read that begins after the device has gone gets no bytes and no error, and serialport
 * tries again for ever. Any other request of the device fails.
 */
function closeOnHangUp(port: SerialPort): void {
  const stop = every(thisComputer, HANG_UP_CHECK_US, () => {
    if (port.isOpen) port.port?.getBaudRate().catch((error: Error) => port.destroy(error));
  });
  port.once('close', stop);
}

/** `Kind` is serialport's class, with whichever binding. */
export async function openSerial(
  Kind: typeof SerialPort,
  path: string,
  baudRate: number,
): Promise<OpenPort> {
  const port = new Kind({ path, baudRate, autoOpen: false });
  await promisify(port.open.bind(port))();
  // Left to itself, serialport keeps the device open when its stream is destroyed.
  port._destroy = (error, done) => (port.isOpen ? port.close(() => done(error)) : done(error));
  if (process.platform === 'linux') closeOnHangUp(port);
  return port;
}

export const thisComputer: ProbeHost = {
  nowUs: () => performance.now() * 1000,
  tickUs: process.platform === 'win32' ? WINDOWS_TICK_US : undefined,

  after(delayUs, action, background = false) {
    const timer = setTimeout(action, Math.max(0, Math.ceil(delayUs / 1000)));
    if (background) timer.unref();
    return () => clearTimeout(timer);
  },

  open: async (path, baud) => openSerial((await import('serialport')).SerialPort, path, baud),
  otherReaders,
};

export function sleep(host: ProbeHost, us: number): Promise<void> {
  return new Promise((resolve) => host.after(us, resolve));
}

/** Repeats `action` in the background, and returns a way to stop. */
export function every(host: ProbeHost, periodUs: number, action: () => void): () => void {
  const repeat = (): void => {
    cancel = host.after(periodUs, repeat, true);
    action();
  };
  let cancel = host.after(periodUs, repeat, true);
  return () => cancel();
}

/** Added to a message that a port is missing. */
export const BRLTTY =
  process.platform === 'linux'
    ? " On Ubuntu and Mint, brltty takes a CH340's, CP210x's or FTDI's port away: remove it, unless you read braille."
    : '';

/** serialport and the uploaders give no error codes, only the system's words. */
const OPEN_FAILURES: [RegExp, string][] = [
  [
    /no such (file|device)|not found/i,
    `does not exist. Check the USB cable and the name of the port; \`simon-rig doctor\` lists the ports.${BRLTTY}`,
  ],
  [
    /cannot lock|busy|access (is )?denied/i,
    'is busy. Close any serial monitor or other run that has it open; on Linux, ModemManager may hold a new port for half a minute.',
  ],
  [
    /permission denied/i,
    'may not be opened by this user. On Linux, join the group that owns it (dialout, or uucp) and log in again.',
  ],
];

/** What follows the port's name in a message, if these words of the system's are known. */
export const adviceOn = (words: string): string | undefined =>
  OPEN_FAILURES.find(([known]) => known.test(words))?.[1];

export async function openPort(
  host: ProbeHost,
  role: string,
  path: string,
  baud: number,
): Promise<OpenPort> {
  try {
    // A port that fails also closes, and its users watch for that.
    const port = await host.open(path, baud);
    log({ type: 'open', port: path, baud });
    port.once('close', () => log({ type: 'closed', port: path }));
    return port.on('error', (error) => {
      logError(`using ${path}`, error);
      port.destroy();
    });
  } catch (error) {
    const cause = messageOf(error);
    const advice =
      adviceOn(cause) ?? `cannot be opened (${cause}). Check that it is a serial port.`;
    throw new RigError(printable(`The ${role}'s port ${path} ${advice}`), { cause: error });
  }
}

/** Says so if another program is taking a port's bytes. */
export async function rivalFor(
  host: ProbeHost,
  role: string,
  path: string,
): Promise<string | undefined> {
  const readers = await host
    .otherReaders?.(path)
    .catch((error: unknown) => logError(`looking for other readers of ${path}`, error));
  if (!readers?.length) return undefined;
  return `The ${role}'s port ${printable(path)} is also open in ${listed(readers)}, which takes some of its bytes. Close that, and run again.`;
}

export async function closePort(host: ProbeHost, port: OpenPort | undefined): Promise<void> {
  if (!port || port.closed) return;
  await new Promise<void>((resolve) => {
    const cancel = host.after(1e6, resolve);
    port.destroy().once('close', () => {
      cancel();
      resolve();
    });
  });
}
