import { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ProbeBoard, ProbeHooks } from '../../emulator/probe-board.ts';
import { serialEdges } from '../../emulator/serial-waveform.ts';
import { Agenda } from '../../simulator/uno/chip/agenda.ts';
import { readImage } from '../../emulator/image.ts';
import { Uno } from '../../emulator/uno.ts';
import { directPipe, USB_BRIDGES, type UsbBridge } from '../../emulator/usb-bridge.ts';
import { USB_FRAME_US, UsbPipe } from '../../emulator/usb-pipe.ts';
import type { Drive } from '../../simulator/wires.ts';
import { connectProbe } from '../connect.ts';
import { type ProbeHost, type OpenPort, sleep } from '../host.ts';
import { PROBE_IMAGE } from '../image.ts';
import type { ProbeEvent } from '../probe.ts';

const HIGH_VOLTS = 3.3;
/** A UART makes junk of bytes at a rate this far from its own. */
const BAUD_TOLERANCE = 0.04;

export const emulatedUno =
  (firmware = PROBE_IMAGE) =>
  (hooks: ProbeHooks): ProbeBoard =>
    new Uno({ ...readImage(firmware), ...hooks });

/** A probe's firmware with no board wired to it: the test sets its pins. It is a host in lockstep. */
export class BareProbe implements ProbeHost {
  readonly board: ProbeBoard;
  readonly toHost: UsbPipe;
  readonly toProbe: UsbPipe;
  readonly drives: { pin: number; drive: Drive; us: number }[] = [];
  /** Pins that rise as soon as the probe lets go of them. */
  readonly pulledUp = new Set<number>();
  port?: OpenPort;

  readonly #timers = new Agenda();
  readonly #awaited = new Set<() => void>();
  readonly #bridge: UsbBridge;
  #baud = 0;
  #clockStartUs = 0;
  #running = false;

  constructor(boot = emulatedUno(), bridge: UsbBridge = USB_BRIDGES.ftdi) {
    this.#bridge = bridge;
    this.board = boot({
      onByte: (byte) => this.toHost.write(this.#heard([byte])),
      onDrive: (pin, drive, us) => {
        this.drives.push({ pin, drive, us });
        this.board.setVolts(pin, drive !== 'low' && this.pulledUp.has(pin) ? HIGH_VOLTS : 0);
      },
      onClockStart: (us) => (this.#clockStartUs = us),
    });
    this.toHost = new UsbPipe(this.board, bridge.toHost, (bytes) => this.port?.push(bytes));
    this.toProbe = directPipe(this.board, (bytes) => this.board.send(bytes));
  }

  /** What the probe's clock reads at a true time. */
  probeUs(trueUs: number): number {
    return trueUs - this.#clockStartUs;
  }

  setLevel(pin: number, high: boolean, us: number): void {
    this.board.at(us, () => this.board.setVolts(pin, high ? HIGH_VOLTS : 0));
  }

  print(pin: number, bytes: Iterable<number>, us: number, baud = 115_200): void {
    for (const edge of serialEdges(bytes, us, baud)) this.setLevel(pin, edge.high, edge.us);
  }

  /** Connects, and collects every event from then on. */
  async connect(signal?: AbortSignal) {
    const probe = await connectProbe({ port: 'probe', host: this, signal });
    const events: ProbeEvent[] = [];
    probe.subscribe((event) => events.push(event));
    const eventsOf = <Type extends ProbeEvent['type']>(type: Type) =>
      events.filter((event): event is Extract<ProbeEvent, { type: Type }> => event.type === type);
    /** The ADC's next reading of a pin, as a fraction of the supply. */
    const readAnalog = async (pin: number) => {
      const askedUs = probe.nowUs().lowUs;
      const reading = () =>
        eventsOf('analog').find((each) => each.pin === pin && each.us >= askedUs);
      await probe.until(Infinity, () => reading() !== undefined);
      return reading()?.fraction;
    };
    return { probe, events, eventsOf, readAnalog };
  }

  sleep(us: number): Promise<void> {
    return sleep(this, us);
  }

  nowUs(): number {
    return this.board.nowUs;
  }

  after(delayUs: number, action: () => void, background = false): () => void {
    const fire = () => {
      this.#awaited.delete(fire);
      action();
    };
    this.#timers.add(this.nowUs() + delayUs, fire);
    if (!background) this.#awaited.add(fire);
    if (!this.#running) void this.#run();
    return () => {
      this.#awaited.delete(fire);
      this.#timers.cancel(fire);
    };
  }

  /** Unlike a real port, it does not reset the probe. */
  async open(_path: string, baud: number): Promise<OpenPort> {
    this.#baud = baud;
    const port: OpenPort = new Duplex({
      read: () => undefined,
      write: (bytes: Buffer, _encoding, done) => {
        this.toProbe.write(this.#heard([...bytes]));
        done();
      },
    });
    port.update = ({ baudRate }, done) => {
      this.#baud = baudRate;
      done(null);
    };
    return (this.port = port);
  }

  #heard(bytes: number[]): number[] {
    const { byteUs } = this.board;
    if (byteUs === undefined) return bytes;
    return Math.abs((byteUs * this.#bridge.baud(this.#baud)) / 1e7 - 1) < BAUD_TOLERANCE
      ? bytes
      : bytes.map(() => 0);
  }

  async #run(): Promise<void> {
    this.#running = true;
    for (await nextTurn(); this.#awaited.size > 0; await nextTurn()) {
      if (this.#timers.nextTime <= this.nowUs()) this.#timers.doNext();
      else this.board.runUntil(Math.min(this.#timers.nextTime, this.nowUs() + USB_FRAME_US));
    }
    this.#running = false;
  }
}
