import type { Profile } from '../profile/profile.ts';
import { UnheardLines } from '../simulator/unheard.ts';
import { byteUsAt, type Drive, type PortName, type Wires } from '../simulator/wires.ts';
import type { SketchEvent, WireEvent } from '../trace/events.ts';
import { LineAssembler } from '../trace/line-assembler.ts';

/** A receiver reads a sender whose rate is this close to its own. */
const BAUD_TOLERANCE = 0.03;
const MOST_FRAMING_REPORTS = 20;
const MOST_REPORTS_PER_OTHER_PIN = 20;
/**
 * `allOff(); on(led);` in each pass makes millions of gaps in an LED that looks lit. A gap this
 * short, and this soon after the last, is left out.
 */
const FLICKER = { gapUs: 200, periodUs: 5000 };

export type VirtualWiring = Pick<Profile, 'colours' | 'console'>;

/** Turns what one boot of a board does on its wires into events on the bench's clock. */
export class VirtualWires implements Omit<Wires, 'sync'> {
  readonly #wiring: VirtualWiring;
  readonly #bootUs: number;
  readonly #emit: (event: WireEvent | SketchEvent) => void;
  readonly #console: LineAssembler;
  readonly #unheard: Record<PortName, UnheardLines>;
  readonly #drives = new Map<number, Drive>();
  readonly #otherPinReports = new Map<number, number>();
  /** By colour: when an LED went dark that has not yet been reported so. */
  readonly #darkSinceUs = new Map<number, number>();
  readonly #lastDarkUs = new Map<number, number>();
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
    this.#console = new LineAssembler(emit);
    this.#unheard = {
      Serial: new UnheardLines('Serial', emit),
      Serial1: new UnheardLines('Serial1', emit),
    };
  }

  /** The earliest time of an LED edge that is being held back. */
  get heldSinceUs(): number {
    return this.#darkSinceUs.size === 0 ? Infinity : Math.min(...this.#darkSinceUs.values());
  }

  /** When `release` next has something to give out. */
  get releaseDueUs(): number {
    return Math.min(this.heldSinceUs + FLICKER.gapUs, this.#console.flushDueUs);
  }

  /** Gives out what was held back to see what would follow. */
  release(benchUs: number): void {
    for (const [colour, us] of this.#darkSinceUs) {
      if (benchUs < us + FLICKER.gapUs) continue;
      this.#darkSinceUs.delete(colour);
      this.#emit({ type: 'led', us, colour, on: false });
    }
    this.#console.silentUntil(benchUs);
    this.#unheard.Serial.silentUntil(benchUs);
    this.#unheard.Serial1.silentUntil(benchUs);
  }

  isPulledUp(pin: number): boolean {
    return this.#drives.get(pin) === 'pull-up';
  }

  drive(nowUs: number, pin: number, drive: Drive): void {
    const us = this.#bootUs + nowUs;
    const wasHigh = this.#drives.get(pin) === 'high';
    this.#drives.set(pin, drive);
    if (wasHigh === (drive === 'high')) return;
    const colour = this.#wiring.colours.findIndex(({ ledPin }) => ledPin === pin);
    if (colour < 0) return this.#otherPin(us, pin, !wasHigh);
    this.release(us);
    if (wasHigh) this.#darken(colour, us);
    else if (!this.#darkSinceUs.delete(colour)) this.#emit({ type: 'led', us, colour, on: true });
  }

  transmit(startUs: number, port: PortName, bytes: Uint8Array, baud: number): void {
    const us = this.#bootUs + startUs;
    const { console } = this.#wiring;
    const rateFits = baud === 0 || Math.abs(baud / console.baud - 1) <= BAUD_TOLERANCE;
    if (port === console.port && rateFits) return this.#console.push(bytes, us, byteUsAt(baud));
    this.#unheard[port].push(bytes, us);
    if (port !== console.port || this.#framingReports++ >= MOST_FRAMING_REPORTS) return;
    const shortestPulseUs = Math.round(1e6 / baud);
    this.#emit({ type: 'framing', us: Math.round(us), count: bytes.length, shortestPulseUs });
  }

  report(event: SketchEvent): void {
    this.#emit('us' in event ? { ...event, us: this.#bootUs + event.us } : event);
  }

  #darken(colour: number, us: number): void {
    const flickers = us - (this.#lastDarkUs.get(colour) ?? -Infinity) < FLICKER.periodUs;
    this.#lastDarkUs.set(colour, us);
    if (flickers) this.#darkSinceUs.set(colour, us);
    else this.#emit({ type: 'led', us, colour, on: false });
  }

  #otherPin(us: number, pin: number, high: boolean): void {
    const reports = this.#otherPinReports.get(pin) ?? 0;
    this.#otherPinReports.set(pin, reports + 1);
    if (reports < MOST_REPORTS_PER_OTHER_PIN) this.#emit({ type: 'other-pin', us, pin, high });
  }
}
