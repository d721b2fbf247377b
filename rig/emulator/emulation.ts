import { RigError } from '../common/errors.ts';
import { Random } from '../common/random.ts';
import { pinName } from '../probe/model.ts';
import type { Wiring } from '../probe/wiring.ts';
import { hasUsbChip } from '../profile/console.ts';
import type { Profile } from '../profile/profile.ts';
import type { Program, WasmProgram } from '../simulator/program.ts';
import { byteUsAt, type Drive } from '../simulator/wires.ts';
import { EmulatedBoard } from './board.ts';
import { Circuit } from './circuit.ts';
import { ConsolePort } from './console-port.ts';
import { type Fault, isWireFault, type WireFault } from './faults.ts';
import { Loopback } from './loopback.ts';
import type { ProbeBoard, ProbeHooks } from './probe-board.ts';
import { SketchProbe } from './sketch-probe.ts';
import { TRUTH_FORMAT, type TruthEvent } from './truth.ts';
import type { Image } from './image.ts';
import { Uno } from './uno.ts';
import { type BridgeName, directPipe, USB_BRIDGES } from './usb-bridge.ts';
import { USB_FRAME_US, UsbPipe } from './usb-pipe.ts';

/** How long an Uno's bootloader waits for an upload, for an image that has none. */
const BOOTLOADER_WAIT_US = 1_400_000;
/** The board has left its bootloader this long after power-up, so that a reset cannot strand it. */
const READY_MARGIN_US = 50_000;
/** The ATmega's data sheet: beyond this, a receiver at double speed samples a bit outside itself. */
const BAUD_TOLERANCE = 0.039;
const JUNK = { afterUs: 20_000, bytes: 200 };

export type BenchPort = 'probe' | 'console';

export interface ControlLines {
  dtr: boolean;
  rts: boolean;
}

/** Everything that makes up an emulated bench, as plain data. */
export interface Setup {
  profile: Profile;
  program: Program;
  wiring: Wiring;
  /** What the probe runs: an Uno's flash, or the portable sketch. */
  firmware: Image | WasmProgram;
  /** The probe is wired to itself, and not to the board. */
  selfTest?: boolean;
  faults: Fault[];
  /** How much too fast the probe's clock runs, as a fraction. */
  clockSkew: number;
  bridge: BridgeName;
  /** Absent: as the bridge has it. */
  usbBatchUs?: number;
  seed: number;
}

/** The computer that the bench is plugged into. */
export interface Computer {
  receive(port: BenchPort, bytes: Uint8Array): void;
  unplugged(port: BenchPort): void;
  /** The port is away for a reset of the board, or is back from one. */
  setAway?(port: BenchPort, isAway: boolean): void;
  record(event: TruthEvent): void;
}

function probeFor({ firmware, wiring }: Setup, hooks: ProbeHooks): ProbeBoard {
  if ('flash' in firmware) return new Uno({ ...firmware, ...hooks });
  const { probe: model, console: consoleChannel } = wiring;
  return new SketchProbe({ ...hooks, program: firmware, model, consoleChannel });
}

/** Both boards, their wires and their USB cables, in time of their own. */
export class Emulation {
  /** From this time on a computer may open the ports. */
  readonly readyUs: number;

  readonly #setup: Setup;
  readonly #computer: Computer;
  readonly #random: Random;
  readonly #probe: ProbeBoard;
  readonly #board: EmulatedBoard;
  readonly #circuit: Circuit | Loopback;
  readonly #console: ConsolePort;
  readonly #pipes: Record<'to-host' | 'to-probe', UsbPipe>;
  readonly #open = new Set<BenchPort>();
  readonly #standingFaults = new Set<Fault['kind']>();
  #timedFaults: Fault[];
  #wantsDownload = false;
  #dtr = false;
  #hostBaud?: number;
  #over = false;
  #harm?: RigError;

  constructor(setup: Setup, computer: Computer) {
    const { profile, program, wiring, clockSkew, faults } = setup;
    const toHost =
      'flash' in setup.firmware ? USB_BRIDGES[setup.bridge].toHost : { batchUs: USB_FRAME_US };
    const buffering = { ...toHost, batchUs: setup.usbBatchUs ?? toHost.batchUs };
    const random = (this.#random = new Random(setup.seed));
    const deliver = (port: BenchPort) => (bytes: Uint8Array) =>
      this.#open.has(port) && computer.receive(port, bytes);
    this.#setup = setup;
    this.#computer = computer;
    const boards = [profile.board, ...('board' in setup.firmware ? [setup.firmware.board] : [])];
    this.readyUs =
      Math.max(...boards.map(({ bootloaderMs }) => bootloaderMs)) * 1000 + READY_MARGIN_US;
    const probe = (this.#probe = probeFor(setup, {
      clockSkew,
      onByte: (byte) => this.#pipes['to-host'].write([this.#acrossBaud(byte)]),
      onDrive: (pin, drive) => this.#probeDrives(pin, drive),
      onClockStart: (us) => computer.record({ type: 'probe-clock', us }),
    }));
    this.#pipes = {
      'to-host': new UsbPipe(probe, buffering, deliver('probe')),
      'to-probe': directPipe(probe, (bytes) =>
        probe.send(bytes.map((byte) => this.#acrossBaud(byte))),
      ),
    };
    this.#console = new ConsolePort(probe, profile, setup.usbBatchUs, {
      toHost: deliver('console'),
      toBoard: (bytes) => this.#board.type(bytes),
      setPlugged: (plugged) => {
        if (!this.#standingFaults.has('console-unplug')) computer.setAway?.('console', !plugged);
      },
    });
    this.#circuit = setup.selfTest
      ? new Loopback(probe, wiring)
      : new Circuit(probe, { profile, wiring, random }, (pin, low) => this.#board.ground(pin, low));
    const txPin = profile.board.pins[profile.board.uart.tx];
    this.#board = new EmulatedBoard(probe, {
      program,
      profile,
      random,
      onDrive: (pin, drive) => {
        this.#circuit.boardChanged(pin, drive);
        if (pin === txPin) this.#console.setTx(drive !== 'low');
      },
      onUsb: (bytes) => this.#console.write(bytes),
      hasUsbHost: () => this.#console.hasHost,
      record: (event) => {
        computer.record(event);
        if (event.type === 'board') this.#console.boardEntered(event.state);
      },
    });

    computer.record({
      type: 'emulation',
      us: 0,
      format: TRUTH_FORMAT,
      clockSkew,
      probe: wiring.probe.id,
    });
    this.#rebootProbe();
    this.#board.powerUp();
    this.#timedFaults = faults.filter((fault) => fault.afterUs !== undefined);
    for (const fault of faults) if (fault.afterUs === undefined) this.#apply(fault);
  }

  get #servesUsb(): boolean {
    return this.#probe.byteUs === undefined;
  }

  get nowUs(): number {
    return this.#probe.nowUs;
  }

  at(us: number, action: () => void): void {
    this.#probe.at(us, action);
  }

  /** Blocks until `stop`. Throws if the probe does what would harm a real board. */
  run(): void {
    this.#board.run(() => this.#over);
    if (this.#harm) throw this.#harm;
  }

  stop(): void {
    this.#over = true;
  }

  write(bytes: Uint8Array, port: BenchPort = 'probe'): void {
    if (port === 'probe') this.#pipes['to-probe'].write(bytes);
    else this.#console.type(bytes);
  }

  /** Until this is called, the host is taken to be at the firmware's rate. */
  setBaud(baud: number): void {
    this.#hostBaud = USB_BRIDGES[this.#setup.bridge].baud(baud);
  }

  setOpen(port: BenchPort, open: boolean): void {
    this.#open[open ? 'add' : 'delete'](port);
    this.#computer.record({ type: 'port', us: this.nowUs, port, open });
    if (port === 'probe') return open ? this.#openProbe() : undefined;
    this.#console.setOpen(open);
    // Most drivers raise DTR and RTS together. Some pass through the state that resets an ESP32.
    if (open && this.#standingFaults.has('console-reset')) this.setLines({ dtr: false, rts: true });
    this.setLines({ dtr: open, rts: open });
  }

  /** The console port's control lines. DTR resets an Uno as it comes on. RTS alone holds an ESP32 in reset. DTR alone, until both are off, has it wait for a download then. */
  setLines(lines: ControlLines): void {
    const isPulse = hasUsbChip(this.#setup.profile.board) && lines.dtr && !this.#dtr;
    this.#dtr = lines.dtr;
    if (isPulse) for (const held of [true, false]) this.#board.holdInReset(held);
    if (!lines.rts) this.#wantsDownload = lines.dtr;
    const isEsp32 = this.#console.native && !this.#setup.profile.board.resetPin;
    if (!isEsp32 || this.#standingFaults.has('console-no-reset')) return;
    const held = lines.rts && !lines.dtr;
    this.#board.holdInReset(held, held && this.#wantsDownload);
  }

  /** Opening the port raises DTR, which resets a probe that has a USB chip beside its own. */
  #openProbe(): void {
    this.#pipes['to-host'].clear();
    if (!this.#servesUsb) this.#rebootProbe();
    for (const fault of this.#timedFaults) {
      this.at(this.nowUs + (fault.afterUs ?? 0), () => this.#apply(fault));
      if (fault.untilUs !== undefined && isWireFault(fault))
        this.at(this.nowUs + fault.untilUs, () => this.#mend(fault));
    }
    this.#timedFaults = [];
    if (this.#standingFaults.has('junk'))
      this.at(this.nowUs + JUNK.afterUs, () => this.#sendJunk());
  }

  #rebootProbe(): void {
    const { firmware } = this.#setup;
    const unoWaitUs =
      'bootStart' in firmware && firmware.bootStart !== undefined ? 0 : BOOTLOADER_WAIT_US;
    const waitUs = 'board' in firmware ? firmware.board.bootloaderMs * 1000 : unoWaitUs;
    this.#probe.reset('external', this.#standingFaults.has('unplug') ? Infinity : waitUs);
  }

  #acrossBaud(byte: number): number {
    const ownUs = this.#probe.byteUs;
    if (this.#hostBaud === undefined || ownUs === undefined) return byte;
    const mismatch = Math.abs(ownUs / byteUsAt(this.#hostBaud) - 1);
    return mismatch > BAUD_TOLERANCE ? this.#random.between(0, 0xff) : byte;
  }

  #sendJunk(): void {
    this.#pipes['to-host'].write(
      Array.from({ length: JUNK.bytes }, () => this.#random.between(0, 0xff)),
    );
  }

  #probeDrives(pin: number, drive: Drive): void {
    const { probe } = this.#setup.wiring;
    if (!probe.lines.includes(pin) && !probe.senses.includes(pin)) return;
    if (drive !== 'low' && drive !== 'floating') {
      const deed =
        drive === 'high'
          ? `drove ${pinName(probe, pin)} high`
          : `turned on the ${drive} of ${pinName(probe, pin)}`;
      this.#harm ??= new RigError(
        `The probe ${deed}. On a real bench, ${probe.supplyVolts} V would have reached the board.`,
      );
      return this.stop();
    }
    this.#computer.record({ type: 'line', us: this.nowUs, pin, low: drive === 'low' });
    this.#circuit.probeChanged(pin);
  }

  #apply(fault: Fault): void {
    this.#computer.record({ type: 'fault', us: this.nowUs, kind: fault.kind });
    this.#standingFaults.add(fault.kind);
    switch (fault.kind) {
      case 'unplug':
        this.#rebootProbe();
        return this.#unplug('probe');
      case 'console-unplug':
        return this.#unplug('console');
      case 'reboot':
        this.#rebootProbe();
        return this.#servesUsb ? this.#unplug('probe') : undefined;
      case 'junk':
        return this.#sendJunk();
      case 'console-reset':
      case 'console-no-reset':
        return;
      case 'corrupt':
      case 'drop':
        return this.#pipes[fault.direction].damage(fault.kind, fault.bytes, this.#random);
      case 'stall':
        return Object.values(this.#pipes).forEach((pipe) => pipe.stall(fault.forUs));
      default:
        if (fault.kind === 'no-power') this.#board.powerDown();
        this.#circuit.apply(fault, true);
    }
  }

  #mend(fault: WireFault): void {
    this.#computer.record({ type: 'mended', us: this.nowUs, kind: fault.kind });
    this.#circuit.apply(fault, false);
    if (fault.kind === 'no-power') this.#board.powerUp();
  }

  #unplug(port: BenchPort): void {
    this.#open.delete(port);
    this.#computer.unplugged(port);
  }
}
