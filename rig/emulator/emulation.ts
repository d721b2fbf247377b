import { RigError } from '../common/errors.ts';
import { Random } from '../common/random.ts';
import { probePinName, USABLE_PINS, type Wiring } from '../probe/wiring.ts';
import type { Profile } from '../profile/profile.ts';
import type { Program } from '../simulator/program.ts';
import type { Drive } from '../simulator/wires.ts';
import { Board } from './board.ts';
import { Circuit } from './circuit.ts';
import { ConsolePort } from './console-port.ts';
import type { Fault } from './faults.ts';
import { byteUs } from './serial-waveform.ts';
import { TRUTH_FORMAT, type TruthEvent } from './truth.ts';
import type { Image } from './uno/image.ts';
import { Uno } from './uno/uno.ts';
import { USB_FRAME_US, UsbPipe } from './usb-pipe.ts';

/** How long an Uno's bootloader waits for an upload, for an image that has none. */
const BOOTLOADER_WAIT_US = 1_400_000;
/** The board has left its bootloader this long after power-up, so that a reset cannot strand it. */
const READY_MARGIN_US = 50_000;
/** Beyond this, the stop bit is sampled outside itself. */
const BAUD_TOLERANCE = 0.045;
const JUNK = { afterUs: 20_000, bytes: 200 };

export type PortName = 'probe' | 'console';

/** Everything that makes up an emulated bench, as plain data. */
export interface Setup {
  profile: Profile;
  program: Program;
  wiring: Wiring;
  image: Image;
  faults: Fault[];
  clockSkew: number;
  usbBatchUs: number;
  seed: number;
}

/** The computer that the bench is plugged into. */
export interface Computer {
  receive(port: PortName, bytes: Uint8Array): void;
  unplugged(port: PortName): void;
  record(event: TruthEvent): void;
}

/** Both boards, their wires and their USB cables, in time of their own. */
export class Emulation {
  /** From this time on a computer may open the ports. */
  readonly readyUs: number;

  readonly #setup: Setup;
  readonly #computer: Computer;
  readonly #random: Random;
  readonly #uno: Uno;
  readonly #board: Board;
  readonly #circuit: Circuit;
  readonly #console: ConsolePort;
  readonly #pipes: Record<'to-host' | 'to-probe', UsbPipe>;
  readonly #open = new Set<PortName>();
  readonly #standingFaults = new Set<Fault['kind']>();
  #timedFaults: Fault[];
  #hostBaud?: number;
  #over = false;
  #harm?: RigError;

  constructor(setup: Setup, computer: Computer) {
    const { profile, program, wiring, clockSkew, usbBatchUs, faults } = setup;
    const random = (this.#random = new Random(setup.seed));
    const deliver = (port: PortName) => (bytes: Uint8Array) =>
      this.#open.has(port) && computer.receive(port, bytes);
    this.#setup = setup;
    this.#computer = computer;
    this.readyUs = profile.board.bootloaderMs * 1000 + READY_MARGIN_US;
    const uno = (this.#uno = new Uno({
      ...setup.image,
      clockSkew,
      onByte: (byte) => this.#pipes['to-host'].write([this.#acrossBaud(byte)]),
      onDrive: (pin, drive) => this.#probeDrives(pin, drive),
      onTimer1Start: (us) => computer.record({ type: 'probe-clock', us }),
    }));
    this.#pipes = {
      'to-host': new UsbPipe(uno, usbBatchUs, deliver('probe')),
      'to-probe': new UsbPipe(uno, USB_FRAME_US, (bytes) =>
        uno.send(bytes.map((byte) => this.#acrossBaud(byte))),
      ),
    };
    this.#console = new ConsolePort(uno, profile.console, usbBatchUs, deliver('console'));
    this.#circuit = new Circuit(uno, { profile, wiring, random }, (pin, low) =>
      this.#board.ground(pin, low),
    );
    const txPin = profile.board.pins[profile.board.serial1Pins.tx];
    this.#board = new Board(uno, {
      program,
      profile,
      random,
      onDrive: (pin, drive) => {
        this.#circuit.boardChanged(pin, drive);
        if (pin === txPin) this.#console.setTx(drive !== 'low');
      },
      onUsb: (bytes) => this.#console.write(bytes),
      record: computer.record,
    });

    computer.record({ type: 'emulation', us: 0, format: TRUTH_FORMAT, clockSkew });
    this.#rebootProbe();
    this.#board.powerUp();
    this.#timedFaults = faults.filter((fault) => fault.afterUs !== undefined);
    for (const fault of faults) if (fault.afterUs === undefined) this.#apply(fault);
  }

  get nowUs(): number {
    return this.#uno.nowUs;
  }

  at(us: number, action: () => void): void {
    this.#uno.at(us, action);
  }

  /** Blocks until `stop`. Throws if the probe does what would harm a real board. */
  run(): void {
    this.#board.run(() => this.#over);
    if (this.#harm) throw this.#harm;
  }

  stop(): void {
    this.#over = true;
  }

  write(bytes: Uint8Array): void {
    this.#pipes['to-probe'].write(bytes);
  }

  /** Until this is called, the host is taken to be at the firmware's rate. */
  setBaud(baud: number): void {
    this.#hostBaud = baud;
  }

  setOpen(port: PortName, open: boolean): void {
    this.#open[open ? 'add' : 'delete'](port);
    this.#computer.record({ type: 'port', us: this.nowUs, port, open });
    if (port === 'probe') return open ? this.#openProbe() : undefined;
    this.#console.setOpen(open);
    // DTR and RTS reset an ESP32 as its port is closed, and with some drivers as it is opened.
    const faults = this.#standingFaults;
    const resets = open ? faults.has('console-reset') : !faults.has('console-no-reset');
    if (this.#console.native && resets) this.#board.restart();
  }

  /** Opening the port raises DTR, which resets an Uno. */
  #openProbe(): void {
    this.#pipes['to-host'].clear();
    this.#rebootProbe();
    for (const fault of this.#timedFaults)
      this.at(this.nowUs + (fault.afterUs ?? 0), () => this.#apply(fault));
    this.#timedFaults = [];
    if (this.#standingFaults.has('junk'))
      this.at(this.nowUs + JUNK.afterUs, () => this.#sendJunk());
  }

  #rebootProbe(): void {
    const waitUs = this.#setup.image.bootStart === undefined ? BOOTLOADER_WAIT_US : 0;
    this.#uno.reset('external', this.#standingFaults.has('unplug') ? Infinity : waitUs);
  }

  #acrossBaud(byte: number): number {
    if (this.#hostBaud === undefined) return byte;
    const mismatch = Math.abs(this.#uno.byteUs / byteUs(this.#hostBaud) - 1);
    return mismatch > BAUD_TOLERANCE ? this.#random.between(0, 0xff) : byte;
  }

  #sendJunk(): void {
    this.#pipes['to-host'].write(
      Array.from({ length: JUNK.bytes }, () => this.#random.between(0, 0xff)),
    );
  }

  #probeDrives(pin: number, drive: Drive): void {
    if (!USABLE_PINS.includes(pin)) return;
    if (drive === 'high' || drive === 'pull-up') {
      const deed =
        drive === 'high'
          ? `drove ${probePinName(pin)} high`
          : `turned on the pull-up of ${probePinName(pin)}`;
      this.#harm ??= new RigError(
        `The probe ${deed}. On a real bench, 5 V would have reached the board.`,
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
        return this.#rebootProbe();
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
        this.#circuit.apply(fault);
    }
  }

  #unplug(port: PortName): void {
    this.#open.delete(port);
    this.#computer.unplugged(port);
  }
}
