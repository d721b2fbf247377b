import { InputError, RigError } from '../common/errors.ts';
import { listed } from '../common/text.ts';
import { connectProbe } from '../probe/connect.ts';
import { type ProbeHost, thisComputer } from '../probe/host.ts';
import type { ProbeModel } from '../probe/model.ts';
import type { Probe } from '../probe/probe.ts';
import {
  losesPortInReset,
  pinsBySignal,
  pressedButtons,
  usesBoardPort,
  type Wiring,
  type WiringFor,
  wiringOf,
} from '../probe/wiring.ts';
import { hasUsbChip, wireBaud } from '../profile/console.ts';
import type { Profile } from '../profile/profile.ts';
import { type Ability, cannot } from '../trace/abilities.ts';
import type { Moment } from '../trace/moment.ts';
import type { Bench, EventSink, ResetOptions } from './bench.ts';
import { BoardReset, LISTEN_US, type People } from './board-reset.ts';
import { BootloaderFlashes } from './bootloader-flashes.ts';
import { ProbeConsole } from './probe-console.ts';
import { openUsbConsole, UsbConsole } from './usb-console.ts';
import { WireReporter } from './wire-reporter.ts';

export interface SerialBenchOptions extends People {
  /** The probe's port. */
  port: string;
  /** The port that carries the board's console, where the probe does not. */
  console?: string;
  profile: Profile;
  /** Absent: the usual wiring of whichever probe answers. */
  wiring?: WiringFor;
  /** Aborting it releases every line, and the bench is lost. */
  signal?: AbortSignal;
  host?: ProbeHost;
}

/** By then the probe has told of an edge that it has made. */
const REPORT_US = 50_000;

const NO_CONSOLE =
  "The probe is not wired to this board's console. Name the port that carries it with --console.";

/** `safeUs`: no reset comes before this time on the probe's clock. */
type Setup = Omit<SerialBenchOptions, 'wiring'> & { wiring: Wiring; safeUs: number };

/** A physical board, seen and pressed through a probe. */
export class SerialBench implements Bench {
  readonly probe: Probe;
  readonly wiring: Wiring;
  readonly edgeErrorUs: number;
  readonly clockError: number;

  readonly #options: Setup;
  readonly #sink: EventSink;
  readonly #wires: WireReporter;
  readonly #reset: BoardReset;
  #console?: ProbeConsole | UsbConsole;
  #newsCount = 0;
  #newsUs = 0;
  #seenUs = 0;

  constructor(probe: Probe, options: Setup, sink: EventSink) {
    const { wiring } = options;
    this.probe = probe;
    this.wiring = wiring;
    this.edgeErrorUs = probe.edgeErrorUs;
    this.clockError = probe.clockError;
    this.#options = options;
    const flashes = new BootloaderFlashes(options.profile);
    this.#sink = (event) => {
      if (flashes.owns(event)) return;
      if (event.type === 'output' || event.type === 'line') {
        this.#newsCount++;
        this.#newsUs = Math.max(this.#newsUs, event.us);
      }
      sink(event);
    };
    this.#wires = new WireReporter(probe, options, this.#sink);
    const onRelease = (): void => {
      flashes.boardReset(probe.seenUs);
      this.#console?.boardReset();
    };
    const hasChip = hasUsbChip(options.profile.board);
    const byUsb = async (): ReturnType<UsbConsole['resetBoard']> =>
      this.#console instanceof UsbConsole
        ? this.#console.resetBoard(hasChip ? 'dtr' : 'rts')
        : undefined;
    const isOwnPort = options.console !== undefined && (hasChip || usesBoardPort(options.profile));
    const resetByUsb = isOwnPort ? byUsb : undefined;
    this.#reset = new BoardReset(probe, { ...options, onRelease, resetByUsb }, sink);
  }

  get can(): Ability[] {
    const can: Ability[] = this.#reset.isPossible ? ['reset'] : [];
    const { profile, console: port } = this.#options;
    return profile.console?.port === 'Serial' && port !== undefined ? [...can, 'type'] : can;
  }

  get about(): Bench['about'] {
    const { name, version } = this.probe.firmware;
    return {
      firmware: { name, version },
      wiring: pinsBySignal(this.wiring, this.#options.profile),
    };
  }

  async start(): Promise<void> {
    const { console: path, profile, host } = this.#options;
    const { baud = 115200 } = profile.console ?? {};
    const { probe, wiring } = this;
    if (path === undefined) {
      this.#console = new ProbeConsole(probe, baud, this.#sink);
      await probe.listen(wiring.console, baud);
    } else {
      const awayUs = losesPortInReset(profile) ? profile.board.bootloaderMs * 1000 : undefined;
      const port = {
        path,
        baud,
        wireBaud: wireBaud(profile.board, profile.console),
        isOwnPort: usesBoardPort(profile),
        awayUs,
      };
      this.#console = await openUsbConsole({ ...port, probe, host }, this.#sink);
    }
    await probe.watch(wiring.outputs);
  }

  async reset({ surely = false, restartUs }: ResetOptions = {}): Promise<void> {
    if (restartUs !== undefined) await this.probe.until(restartUs);
    const perform = async (): Promise<{ us: number }> => {
      const reset = await this.#reset.perform(surely, restartUs !== undefined);
      this.#wires.boardReset(reset);
      return reset;
    };
    const usb = this.#console;
    await (usb instanceof UsbConsole && this.#reset.isPossible ? usb.across(perform) : perform());
    // A pin that rests high would stay muted for good.
    if (this.#wires.hasMuted) await this.probe.watch(this.wiring.outputs);
  }

  earliestUs(): number {
    return this.probe.earliestUs();
  }

  play(button: string, edgesUs: readonly number[]): void {
    const pin = this.#pinOf(button);
    if (pin === undefined) return;
    // A board whose USB port is away may be booting, and must find its strap pins free.
    if (this.#console instanceof UsbConsole && !this.#console.listening) {
      this.#wires.unplayed(pin, edgesUs[0] ?? 0, edgesUs.at(-1) ?? 0);
    } else this.probe.play(pin, edgesUs);
  }

  /** The probe schedules only whole presses, so this edge is timed by the host. It is stamped all the same. */
  async hold(button: string, pressed: boolean, [us = 0]: readonly number[]): Promise<number> {
    const [{ probe }, pin] = [this, this.#pinOf(button)];
    if (pin === undefined) return us;
    await probe.until(us);
    let playedUs: number | undefined;
    const unsubscribe = probe.subscribe((event) => {
      if (event.type === 'played' && event.pin === pin && event.low === pressed)
        playedUs = event.us;
    });
    try {
      await probe.hold(pin, pressed);
      await probe.until(probe.seenUs + REPORT_US, () => playedUs !== undefined);
    } finally {
      unsubscribe();
    }
    return Math.ceil(playedUs ?? probe.seenUs);
  }

  async type(text: string | Uint8Array, us: number): Promise<Moment> {
    if (this.#console instanceof UsbConsole) return this.#console.type(text, us);
    throw new RigError(cannot('type'));
  }

  async advance(untilUs: number): Promise<number> {
    if (this.#console instanceof UsbConsole) await this.#console.back;
    const seenUs = (): number =>
      Math.min(
        this.probe.seenUs,
        this.#console instanceof UsbConsole ? this.#console.seenUs : Infinity,
      );
    // News can come a little ahead of the time that is seen, so the next call returns as that catches up.
    const dueUs = this.#newsUs > this.#seenUs ? Math.min(untilUs, this.#newsUs) : untilUs;
    const known = this.#newsCount;
    await this.probe.until(Infinity, () => this.#newsCount > known || seenUs() >= dueUs);
    return (this.#seenUs = Math.max(this.#seenUs, Math.floor(seenUs())));
  }

  async testPullUps(): Promise<void> {
    const us = Math.round(this.probe.nowUs().lowUs);
    const rises = await Promise.all(this.wiring.buttons.map((pin) => this.probe.testRise(pin)));
    pressedButtons(this.#options.profile).forEach(({ name: signal }, index) => {
      const found = rises[index];
      if (found) this.#sink({ type: 'pull-up', us, signal, found });
    });
  }

  async close(): Promise<void> {
    await this.probe.close();
    await this.#console?.close();
    this.#wires.close();
  }

  #pinOf(button: string): number | undefined {
    const index = pressedButtons(this.#options.profile).findIndex(({ name }) => name === button);
    return this.wiring.buttons[index];
  }
}

export async function openSerialBench(
  options: SerialBenchOptions,
  sink: EventSink,
): Promise<SerialBench> {
  const { profile, host = thisComputer } = options;
  const hasConsolePort = options.console !== undefined;
  if (profile.console && usesBoardPort(profile) && !hasConsolePort)
    throw new InputError(NO_CONSOLE);
  const wiringFor = (model: ProbeModel): Wiring =>
    options.wiring?.(model, hasConsolePort) ??
    wiringOf(profile, model, hasConsolePort ? { console: null } : {});
  // The board may have been flashed just now. The wait for that overlaps with the probe's own boot.
  const listenUntilUs = host.nowUs() + LISTEN_US;
  const resetPin = (model: ProbeModel): number | undefined => wiringFor(model).reset;
  const probe = await connectProbe({ ...options, host, resetPin });
  let bench: SerialBench | undefined;
  try {
    const wiring = wiringFor(probe.firmware.model);
    if (profile.console && !hasConsolePort && wiring.console === undefined)
      throw new InputError(NO_CONSOLE);
    if (probe.firmware.stock) refuseStrapPins(profile);
    const safeUs = probe.nowUs().highUs + listenUntilUs - host.nowUs();
    bench = new SerialBench(probe, { ...options, wiring, safeUs }, sink);
    await bench.start();
    return bench;
  } catch (error) {
    await (bench ?? probe).close();
    throw error;
  }
}

function refuseStrapPins(profile: Profile): void {
  const { board } = profile;
  const straps = pressedButtons(profile)
    .map(({ pin }) => pin)
    .filter((pin) => board.bootPins.includes(pin));
  if (straps.length === 0) return;
  throw new RigError(
    `The probe runs StandardFirmata, which holds the buttons low while it boots, and the ${board.name} must not find ${listed(straps, 'or')} low. Put the probe firmware on it with \`simon-rig flash\`.`,
  );
}
