import { InputError, RigError } from '../common/errors.ts';
import type { Release } from '../common/lock.ts';
import { listed, printable } from '../common/text.ts';
import { type Answer, greet } from '../probe/greet.ts';
import { BRLTTY, thisComputer } from '../probe/host.ts';
import type { ProbeModel } from '../probe/model.ts';
import { usesBoardPort, type WiringFor } from '../probe/wiring.ts';
import { hasUsbChip } from '../profile/console.ts';
import type { Profile } from '../profile/profile.ts';
import { type BenchFile, type Device, readBenchFile } from './bench-file.ts';
import { lockBench, type BenchLockOptions } from './bench-lock.ts';
import {
  boardAt,
  describePort,
  deviceOf,
  isBareChip,
  listPorts,
  portName,
  probeAt,
  type UsbPort,
} from './ports.ts';

export interface ClaimOptions extends BenchLockOptions {
  /** Without one, only the probe is looked for. */
  profile?: Profile;
  /** A port or `auto`. These two beat the bench file. */
  port?: string;
  console?: string;
  /** A bench file's path. */
  bench?: string;
  /** Looks for a board of this kind that is yet to be made a probe. */
  toFlash?: ProbeModel;
}

export interface BenchClaim {
  serial: { port: string; console?: string; wiring?: WiringFor };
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

  /** Whether the board under test is of a kind that a probe may be too, and is reset by being asked. */
  get #looksAlike(): boolean {
    const { profile, toFlash } = this.#options;
    return profile !== undefined && !toFlash && hasUsbChip(profile.board);
  }

  async probe(ask: (port: string) => Promise<Answer>): Promise<string> {
    const { port: flag, toFlash } = this.#options;
    const named = this.#named('probe', flag);
    if (named === undefined)
      return this.#only(await this.#probes(ask), 'probe', 'Name its port with --port');
    if (this.#looksAlike) return named;
    const listedPort = this.#ports.find((each) => this.#is(each, { port: named }));
    const [board, model] = [this.#boardName(named), listedPort && probeAt(listedPort)];
    if (toFlash && model && model !== toFlash && !board) {
      throw new InputError(
        `${printable(named)} is the port of the ${model.name}: give --probe ${model.id}.`,
      );
    }
    if (!board || (model && (toFlash ? model === toFlash : (await ask(named)) !== 'other')))
      return named;
    const probes = (await this.#probes(ask)).map((each) => describePort(each));
    const hint =
      probes.length > 0
        ? `The probe seems to be on ${listed(probes, 'or')}.`
        : 'None is plugged in: see docs/bench.md, or leave --port out to use the virtual bench.';
    throw new InputError(
      `${printable(named)} is the ${board} itself. --port takes the port of the probe, ` +
        `the second board that is wired to it. ${hint}` +
        (model ? ` To make this one a probe, run "simon-rig flash --probe ${model.id}".` : ''),
    );
  }

  board(probe: string): string | undefined {
    const [only, ...others] = this.#boards(probe);
    return this.#named('board') ?? (others.length === 0 ? only?.path : undefined);
  }

  /** Undefined where the probe hears the console itself. */
  console(probe: string, profile: Profile): string | undefined {
    const flag = this.#options.console;
    const overUsb = usesBoardPort(profile) || hasUsbChip(profile.board);
    const port =
      this.#named('console', flag) ?? (usesBoardPort(profile) ? this.board(probe) : undefined);
    if (port === undefined) {
      if (!isAuto(flag)) return undefined;
      const others = this.#ports.filter(({ path }) => deviceOf(path) !== deviceOf(probe));
      const found = overUsb ? this.#boards(probe) : others.filter(isBareChip);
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
      `Found ${only ? 'more than one' : 'no'} ${what}. The system lists ${list}. ${advice}.${only ? '' : BRLTTY}`,
    );
  }

  #is(port: UsbPort, device: Device = {}): boolean {
    if (device.port !== undefined) return deviceOf(device.port) === deviceOf(port.path);
    // Windows gives serial numbers in upper case, whatever the device says.
    return port.serialNumber?.toUpperCase() === (device.serialNumber?.toUpperCase() ?? null);
  }

  /** A board that says what it is rules out the others, and the bare USB chips come last. */
  async #probes(ask: (port: string) => Promise<Answer>): Promise<UsbPort[]> {
    const { console: flag, toFlash } = this.#options;
    const adapter = flag === undefined || isAuto(flag) ? this.#file.console : { port: flag };
    const ports = this.#ports.filter(
      (port) => !this.#is(port, adapter) && !this.#is(port, this.#file.board),
    );
    const known = ports.filter((port) => (toFlash ? probeAt(port) === toFlash : probeAt(port)));
    const sure = known.filter(
      (port) => !boardAt(port, this.#looksAlike ? this.#options.profile?.board : undefined),
    );
    if (sure.length > 0 || (toFlash && known.length === 1)) return toFlash ? known : sure;
    const chips = toFlash && toFlash.supplyVolts < 5 ? [] : ports.filter(isBareChip);
    if (this.#looksAlike) {
      const all = [...known, ...chips];
      const said = await Promise.all(all.map(({ path }) => ask(path)));
      return all.filter((_, at) => said[at] !== 'other');
    }
    // Beside one of those, a lone Nano 33 BLE is the board under test, and is left in peace.
    const isUnderTest = known.length === 1 && chips.length > 0 && this.#boards('').length === 1;
    const answers = isUnderTest ? [] : await Promise.all(known.map(({ path }) => ask(path)));
    const giving = (answer: Answer): UsbPort[] => known.filter((_, at) => answers[at] === answer);
    const choices = [giving('probe'), toFlash ? known : [], chips, giving('unknown')];
    return choices.find((choice) => choice.length > 0) ?? [];
  }

  #boards(probe: string): UsbPort[] {
    return this.#ports.filter(
      (port) =>
        (this.#options.profile?.board.usbIds.includes(port.usbId) ||
          (this.#looksAlike && isBareChip(port))) &&
        !this.#is(port, { port: probe }),
    );
  }

  #boardName(port: string): string | undefined {
    const listedPort = this.#ports.find((each) => this.#is(each, { port }));
    return listedPort && boardAt(listedPort, this.#options.profile?.board)?.name;
  }
}

/** Finds a bench's ports, and keeps other commands off it until `release`. */
export async function claimBench(
  options: ClaimOptions,
  list = listPorts,
  ask: (port: string) => Promise<Answer> = (port) =>
    greet(port, thisComputer, options.profile && hasUsbChip(options.profile.board)),
): Promise<BenchClaim> {
  const { bench, profile } = options;
  const file = bench === undefined ? {} : readBenchFile(bench, profile);
  const port = await new Search(await list(), file, options).probe(ask);
  const release = await lockBench(port, options);
  if (!profile) return { serial: { port }, release };
  try {
    // Listed anew, because an upload by the command before may have moved the board's port.
    const search = new Search(await list(), file, options);
    const serial = { port, console: search.console(port, profile), wiring: file.wiring };
    return { serial, boardPort: search.board(port), release };
  } catch (error) {
    await release();
    throw error;
  }
}
