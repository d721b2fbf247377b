import { RigError } from '../common/errors.ts';
import { pinName, type ProbeModel } from '../probe/model.ts';
import type { WasmProgram } from '../simulator/program.ts';
import { boot } from '../simulator/run.ts';
import { byteUsAt, type Drive, type Inputs, type Wires } from '../simulator/wires.ts';
import type { ProbeBoard, ProbeHooks } from './probe-board.ts';
import { PullForecast } from './pull-forecast.ts';
import { UartReceiver } from './uart-receiver.ts';
import { Agenda } from '../simulator/uno/chip/agenda.ts';
import { USB_FRAME_US } from './usb-pipe.ts';

/**
 * Neither sketch can be stopped in a pass of loop(), so the probe makes each pass once the bench is
 * this far ahead, and knows what its pins will do meanwhile. It covers a pass with a few handlers.
 */
const BEHIND_US = 600;
/**
 * A press cannot land in the past, so a pass that may make one waits only this long. The press is
 * then that much late, which counts against the probe's bounds as a slow core's would.
 */
const PULLING_BEHIND_US = 100;
/** Estimates for the mbed core: the way into a handler, and USB's own handler at the start of a frame. */
const [HANDLER_ENTRY_US, USB_HANDLER_US] = [5, 20];

export interface SketchProbeOptions extends ProbeHooks {
  program: WasmProgram;
  model: ProbeModel;
  /** The sense channel that is also wired to the UART. */
  consoleChannel?: number;
}

/** The portable probe sketch, on the virtual board. */
export class SketchProbe implements ProbeBoard {
  nowUs = 0;

  readonly #options: SketchProbeOptions;
  readonly #rate: number;
  readonly #pins: Map<number, number>;
  readonly #outside = new Agenda();
  readonly #volts = new Map<number, number>();
  readonly #drives = new Map<number, Drive>();
  readonly #uart: UartReceiver;
  /** What has happened outside, by the sketch's clock, and is yet to reach it. */
  #coming = new Agenda();
  #inputs?: Inputs;
  #machine?: ReturnType<typeof boot>;
  #startUs = 0;
  #passDueUs = Infinity;
  #packetTakenUs = 0;
  #hasCrystal = false;
  #forecast = new PullForecast();

  constructor(options: SketchProbeOptions) {
    const { model, program, clockSkew = 0 } = options;
    this.#options = options;
    this.#rate = 1 + clockSkew;
    const channels = [...model.lines, ...model.senses];
    this.#pins = new Map(
      channels.map((each) => [each, program.board.pins[pinName(model, each)] ?? -1]),
    );
    this.#uart = new UartReceiver(this, (byte) => this.#receive('Serial1', [byte]));
    this.reset();
  }

  get quietUntilUs(): number {
    return Math.min(this.#passDueUs, this.#outside.nextTime);
  }

  at(us: number, action: () => void): void {
    this.#outside.add(us, action);
  }

  runUntil(us: number): void {
    for (let dueUs; (dueUs = this.quietUntilUs) <= us;) {
      this.nowUs = Math.max(this.nowUs, dueUs);
      if (this.#outside.nextTime === dueUs) this.#outside.doNext();
      else this.#pass();
    }
    this.nowUs = Math.max(this.nowUs, us);
  }

  setVolts(channel: number, volts: number): void {
    this.#volts.set(channel, volts);
    const [pin, high] = [this.#pins.get(channel) ?? -1, volts >= this.#options.model.highVolts];
    if (channel === this.#options.consoleChannel) this.#uart.setLevel(high);
    this.#tell((inputs) => inputs.setVolts(pin, high ? Infinity : 0));
  }

  driveOf(channel: number): Drive {
    return this.#drives.get(channel) ?? 'floating';
  }

  send(bytes: Iterable<number>): void {
    const packet = [...bytes];
    this.#receive('Serial', packet);
    if (!this.#machine) return;
    this.#forecast.hear(packet, this.#sketchUs());
    this.#planPass(this.#machine.clock.nowUs);
  }

  reset(_cause?: 'external', pauseUs = 0): void {
    this.#machine = undefined;
    this.#uart.baud = 0;
    this.#passDueUs = this.#startUs = this.nowUs + pauseUs;
    for (const channel of this.#drives.keys()) this.#drive(channel, 'floating');
  }

  #trueUs(sketchUs: number): number {
    return this.#startUs + sketchUs / this.#rate;
  }

  #sketchUs(): number {
    return (this.nowUs - this.#startUs) * this.#rate;
  }

  #tell(change: (inputs: Inputs, sketchUs: number) => void): void {
    if (!this.#machine) return;
    const sketchUs = this.#sketchUs();
    this.#coming.add(sketchUs, () => this.#inputs && change(this.#inputs, sketchUs));
    this.#machine.syncSoon();
  }

  /** The bytes have come whole, and the simulator counts from their start. */
  #receive(port: 'Serial' | 'Serial1', bytes: number[]): void {
    this.#tell((inputs, us) => inputs.receive(port, Uint8Array.from(bytes), us - byteUsAt(0), 0));
  }

  #pass(): void {
    const machine = this.#machine ?? this.#boot();
    machine.loop(1);
    this.#uart.baud = machine.uart.baud * this.#rate;
    this.#planPass(machine.clock.nowUs);
  }

  #planPass(sketchUs: number): void {
    const pullUs = Math.max(sketchUs, this.#forecast.nextUs(sketchUs));
    this.#passDueUs = this.#trueUs(Math.min(sketchUs + BEHIND_US, pullUs + PULLING_BEHIND_US));
  }

  #boot(): ReturnType<typeof boot> {
    this.#coming = new Agenda();
    this.#forecast = new PullForecast();
    const machine = boot(this.#options.program, { seed: 1, usbHost: true }, this.#wires());
    this.#machine = machine;
    this.#options.onClockStart?.(this.#startUs);
    for (const channel of this.#pins.keys()) this.setVolts(channel, this.#volts.get(channel) ?? 0);
    this.#hasCrystal = false;
    machine.start();
    if (!this.#hasCrystal)
      throw new RigError(
        "The probe's sketch leaves its clock on the RC oscillator, which wanders.",
      );
    return machine;
  }

  #wires(): Wires {
    const channels = new Map([...this.#pins].map(([channel, pin]) => [pin, channel]));
    return {
      sync: (nowUs, inputs) => {
        this.#inputs = inputs;
        while (this.#coming.nextTime <= nowUs) this.#coming.doNext();
        return this.#coming.nextTime;
      },
      drive: (nowUs, pin, drive) => {
        const channel = channels.get(pin);
        if (channel === undefined) throw new RigError(`The probe used its unwired pin ${pin}.`);
        this.#forecast.moved(nowUs);
        this.at(this.#trueUs(nowUs), () => this.#drive(channel, drive));
      },
      transmit: (startUs, _port, bytes) => {
        const [us, packet] = [this.#trueUs(startUs), [...bytes]];
        this.#packetTakenUs = (Math.floor(us / USB_FRAME_US) + 1) * USB_FRAME_US;
        this.at(us, () => packet.forEach((byte) => this.#options.onByte?.(byte, this.nowUs)));
      },
      waitUs: (nowUs, what) => {
        const us = this.#trueUs(nowUs);
        if (what === 'usb') return Math.max(0, this.#packetTakenUs - us);
        return HANDLER_ENTRY_US + Math.max(0, USB_HANDLER_US - (us % USB_FRAME_US));
      },
      inChip: (what) => {
        if (what === 'crystal') this.#hasCrystal = true;
        else throw new RigError("In the probe's sketch, the core has undone a noInterrupts().");
      },
      report: (event) => {
        if (event.type === 'overrun') throw new RigError(`In the probe's sketch, ${event.detail}`);
      },
    };
  }

  #drive(channel: number, drive: Drive): void {
    if (this.driveOf(channel) === drive) return;
    this.#drives.set(channel, drive);
    this.#options.onDrive?.(channel, drive, this.nowUs);
  }
}
