import type { Profile } from '../profile/profile.ts';
import { type Signal, signalsOf } from '../profile/signal.ts';
import type { SourcePlace } from '../simulator/program.ts';
import { UnheardLines } from '../simulator/unheard.ts';
import { byteUsAt, type Drive, type PortName, type Pwm, type Wires } from '../simulator/wires.ts';
import type { SketchEvent, WireEvent } from '../trace/events.ts';
import { FLICKER_GAP_US } from '../trace/flicker.ts';
import { LineAssembler } from '../trace/line-assembler.ts';
import { VirtualOutput } from './virtual-output.ts';

/** A receiver reads a sender whose rate is this close to its own. */
const BAUD_TOLERANCE = 0.03;
const MOST_FRAMING_REPORTS = 20;
const MOST_REPORTS_PER_OTHER_PIN = 20;

export type VirtualWiring = Pick<Profile, 'signals' | 'console'>;

/** Turns what one boot of a board does on its wires into events on the bench's clock. */
export class VirtualWires implements Omit<Wires, 'sync'> {
  readonly #wiring: VirtualWiring;
  readonly #bootUs: number;
  readonly #emit: (event: WireEvent | SketchEvent) => void;
  readonly #console: LineAssembler;
  readonly #unheard: Record<PortName, UnheardLines>;
  readonly #drives = new Map<number, Drive>();
  readonly #otherPinReports = new Map<number, number>();
  readonly #outputs: VirtualOutput[];
  #framingReports = 0;

  /** `bootUs` is the bench's time when the sketch's clock reads 0. */
  constructor(
    wiring: VirtualWiring,
    bootUs: number,
    emit: (event: WireEvent | SketchEvent) => void,
  ) {
    this.#wiring = wiring;
    this.#bootUs = bootUs;
    this.#emit = emit;
    this.#outputs = signalsOf(wiring, 'output').map((signal) => new VirtualOutput(signal, emit));
    this.#console = new LineAssembler(emit);
    this.#unheard = {
      Serial: new UnheardLines('Serial', emit),
      Serial1: new UnheardLines('Serial1', emit),
    };
  }

  /** The earliest time of an edge that is being held back. */
  get heldSinceUs(): number {
    let us = Infinity;
    for (const output of this.#outputs) us = Math.min(us, output.heldSinceUs);
    return us;
  }

  /** When `release` next has something to give out. */
  get releaseDueUs(): number {
    return Math.min(this.heldSinceUs + FLICKER_GAP_US, this.#console.flushDueUs);
  }

  sumUpFlicker(): void {
    for (const output of this.#outputs) output.sumUpFlicker();
  }

  /** Gives out what was held back to see what would follow. */
  release(benchUs: number): void {
    for (const output of this.#outputs) output.release(benchUs);
    this.#console.silentUntil(benchUs);
    this.#unheard.Serial.silentUntil(benchUs);
    this.#unheard.Serial1.silentUntil(benchUs);
  }

  /** Whether the pin's own resistor holds a released button at its resting level. */
  isPulled({ pinNumber, active }: Signal): boolean {
    return this.#drives.get(pinNumber) === (active === 'low' ? 'pull-up' : 'pull-down');
  }

  drive(nowUs: number, pin: number, drive: Drive, pwm?: Pwm, by?: SourcePlace): void {
    const us = this.#bootUs + nowUs;
    const wasHigh = this.#drives.get(pin) === 'high';
    this.#drives.set(pin, drive);
    const output = this.#outputs.find(({ signal }) => signal.pinNumber === pin);
    if (output) {
      this.release(us);
      output.drive(us, drive, pwm, by);
    } else if (wasHigh !== (drive === 'high')) this.#otherPin(us, pin, !wasHigh, by);
  }

  transmit(
    startUs: number,
    port: PortName,
    bytes: Uint8Array,
    baud: number,
    by?: SourcePlace,
  ): void {
    const us = this.#bootUs + startUs;
    const { console } = this.#wiring;
    const rateFits = baud === 0 || Math.abs(baud / (console?.baud ?? 0) - 1) <= BAUD_TOLERANCE;
    if (port === console?.port && rateFits)
      return this.#console.push(bytes, us, byteUsAt(baud), 0, by);
    this.#unheard[port].push(bytes, us, by);
    if (port !== console?.port || this.#framingReports++ >= MOST_FRAMING_REPORTS) return;
    const shortestPulseUs = Math.round(1e6 / baud);
    this.#emit({ type: 'framing', us: Math.round(us), count: bytes.length, shortestPulseUs });
  }

  report(event: SketchEvent): void {
    this.#emit('us' in event ? { ...event, us: this.#bootUs + event.us } : event);
  }

  #otherPin(us: number, pin: number, high: boolean, by?: SourcePlace): void {
    const reports = this.#otherPinReports.get(pin) ?? 0;
    this.#otherPinReports.set(pin, reports + 1);
    if (reports < MOST_REPORTS_PER_OTHER_PIN)
      this.#emit({ type: 'other-pin', us, pin, high, ...by });
  }
}
