import { InputError, RigError } from '../common/errors.ts';
import { listed, printable } from '../common/text.ts';
import type { Wiring } from '../probe/wiring.ts';
import type { Profile } from '../profile/profile.ts';
import { type BenchFile, type Device, readBenchFile } from './bench-file.ts';
import { lockBench, type LockOptions, type Release } from './bench-lock.ts';
import {
  boardAt,
  describePort,
  deviceOf,
  listPorts,
  portName,
  probeCandidates,
  type UsbPort,
} from './ports.ts';

export interface ClaimOptions extends LockOptions {
  /** Without one, only the probe is looked for. */
  profile?: Profile;
  /** A port or `auto`. These two beat the bench file. */
  port?: string;
  console?: string;
  /** A bench file's path. */
  bench?: string;
}

export interface BenchClaim {
  serial: { port: string; console?: string; wiring?: Wiring };
  /** The board's own USB port, where it is known. */
  boardPort?: string;
  release: Release;
}

const isAuto = (flag?: string): boolean => flag?.toLowerCase() === 'auto';

/** The ports that are plugged in at one moment, and what the user has said of them. */
class Search {
  readonly #ports: UsbPort[];
  readonly #file: BenchFile;
  readonly #options: ClaimOptions;

  constructor(ports: UsbPort[], file: BenchFile, options: ClaimOptions) {
    this.#ports = ports;
    this.#file = file;
    this.#options = options;
  }

  probe(): string {
    const port =
      this.#named('probe', this.#options.port) ??
      this.#only(this.#probes(), 'probe', 'Name its port with --port');
    const board = this.#boardName(port);
    if (!board) return port;
    const probes = this.#probes().map((each) => describePort(each));
    const hint =
      probes.length > 0
        ? `The probe seems to be on ${listed(probes, 'or')}.`
        : 'None is plugged in: see docs/bench.md, or leave --port out to use the virtual bench.';
    throw new InputError(
      `${printable(port)} is the ${board} itself. --port takes the port of the probe, ` +
        `the Uno or Nano that is wired to it. ${hint}`,
    );
  }

  board(): string | undefined {
    const [only, ...others] = this.#boards();
    return this.#named('board') ?? (others.length === 0 ? only?.path : undefined);
  }

  /** Undefined where the probe hears the console itself. */
  console(probe: string, profile: Profile): string | undefined {
    const flag = this.#options.console;
    const overUsb = profile.console?.port === 'Serial';
    const port = this.#named('console', flag) ?? (overUsb ? this.board() : undefined);
    if (port === undefined) {
      if (!isAuto(flag)) return undefined;
      const others = this.#ports.filter(({ path }) => deviceOf(path) !== deviceOf(probe));
      const found = overUsb ? this.#boards() : probeCandidates(others);
      return this.#only(found, 'console', 'Name its port with --console');
    }
    if (deviceOf(port) === deviceOf(probe)) {
      throw new InputError(`${printable(port)} cannot be both the probe and the console.`);
    }
    const board = overUsb ? undefined : this.#boardName(port);
    if (!board) return port;
    throw new InputError(
      `${printable(port)} is the USB port of the ${board}, which does not carry Serial1. ` +
        'Leave --console out, or give the port of an adapter on the TX pin.',
    );
  }

  #named(role: 'probe' | 'board' | 'console', flag?: string): string | undefined {
    if (flag !== undefined && !isAuto(flag)) return portName(flag);
    const { port, serialNumber = '' } = this.#file[role] ?? {};
    if (!serialNumber) return port && portName(port);
    const found = this.#ports.filter((each) => this.#is(each, { serialNumber }));
    const what = `${role} with the serial number ${printable(serialNumber)}`;
    return this.#only(
      found,
      what,
      `Plug it in, or correct ${printable(this.#options.bench ?? '')}`,
    );
  }

  #only(found: UsbPort[], what: string, advice: string): string {
    const [only, ...others] = found;
    if (only && others.length === 0) return only.path;
    const seen = (only ? found : this.#ports).map((port) => describePort(port));
    const list = seen.length > 0 ? listed(seen) : 'no USB serial port';
    throw new RigError(
      `Found ${only ? 'more than one' : 'no'} ${what}. The system lists ${list}. ${advice}.`,
    );
  }

  #is(port: UsbPort, device: Device = {}): boolean {
    if (device.port !== undefined) return deviceOf(device.port) === deviceOf(port.path);
    // Windows gives serial numbers in upper case, whatever the device says.
    return port.serialNumber?.toUpperCase() === (device.serialNumber?.toUpperCase() ?? null);
  }

  #probes(): UsbPort[] {
    const flag = this.#options.console;
    const adapter = flag === undefined || isAuto(flag) ? this.#file.console : { port: flag };
    return probeCandidates(this.#ports.filter((port) => !this.#is(port, adapter)));
  }

  #boards(): UsbPort[] {
    return this.#ports.filter(({ usbId }) => this.#options.profile?.board.usbIds.includes(usbId));
  }

  #boardName(port: string): string | undefined {
    const listedPort = this.#ports.find((each) => this.#is(each, { port }));
    return listedPort && boardAt(listedPort, this.#options.profile?.board)?.name;
  }
}

/** Finds a bench's ports, and keeps other commands off it until `release`. */
export async function claimBench(options: ClaimOptions, list = listPorts): Promise<BenchClaim> {
  const { bench, profile } = options;
  const file = bench === undefined ? {} : readBenchFile(bench, profile);
  const port = new Search(await list(), file, options).probe();
  const release = await lockBench(port, options);
  if (!profile) return { serial: { port }, release };
  try {
    // Listed anew, because an upload by the command before may have moved the board's port.
    const search = new Search(await list(), file, options);
    const serial = { port, console: search.console(port, profile), wiring: file.wiring };
    return { serial, boardPort: search.board(), release };
  } catch (error) {
    await release();
    throw error;
  }
}
