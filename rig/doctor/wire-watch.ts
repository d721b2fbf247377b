import type { EventSink } from '../bench/bench.ts';
import type { Probe, ProbeEvent } from '../probe/probe.ts';
import type { EventOf } from '../trace/events.ts';
import type { Jumper } from './wires.ts';

type WireEvent = EventOf<'wire'>;

/** A line is down once it has been low this long: two reports, a bounce, and a byte at 300 baud. */
const PATIENCE_US: Record<WireEvent['wire'], number> = {
  reset: 7000,
  button: 30_000,
  console: 50_000,
};
/** Time for a line to rise after a pull, with a capacitor on it. */
const RISE_US = 15_000;
/** A line that hums or chatters is never high for this long. */
const STEADY_US = 100_000;

/** One wire that rests high while all is well. */
class Line {
  /** Whether it should be high by now. */
  isDue = false;
  /** Whether a fall now could be the sketch's start, or a reset that went astray, and so hides nothing. */
  isMild = false;

  readonly #about: Pick<WireEvent, 'type' | 'wire' | 'signal'>;
  readonly #sink: EventSink;
  /** Until a wire has shown that it is fitted, its falls say nothing, and are kept back. */
  #untold?: WireEvent[] = [];
  #isHeld = false;
  #isDown = false;
  #wasPulled = false;
  #level = { high: true, sinceUs: 0 };

  constructor(wire: WireEvent['wire'], signal: string | undefined, sink: EventSink) {
    this.#about = { type: 'wire', wire, ...(signal !== undefined && { signal }) };
    this.#sink = sink;
  }

  get isSound(): boolean {
    return !this.#isDown || this.#untold !== undefined;
  }

  prove(): void {
    this.#untold?.forEach((event) => this.#sink(event));
    this.#untold = undefined;
  }

  /** The probe pulled it low, or let it go. */
  played(low: boolean, us: number): void {
    this.#isHeld = low;
    this.#wasPulled = true;
    this.excuseUntil(us + RISE_US);
  }

  excuseUntil(us: number): void {
    this.#level = { high: false, sinceUs: us };
  }

  /** Returns whether it has just risen from a pull, as only a pull-up makes it. */
  read(high: boolean, us: number): boolean {
    if (this.#isHeld) return false;
    if (high !== this.#level.high) this.#level = { high, sinceUs: us };
    const { sinceUs } = this.#level;
    if (this.#isDown && high && us - sinceUs >= STEADY_US) this.#tell(true, sinceUs);
    if (!this.#isDown && !high && this.isDue && us - sinceUs >= PATIENCE_US[this.#about.wire])
      this.#tell(false, sinceUs);
    const hasRisen = this.#wasPulled && high && !this.#isDown;
    this.#wasPulled &&= !high && !this.#isDown;
    return hasRisen;
  }

  #tell(isSound: boolean, us: number): void {
    this.#isDown = !isSound;
    const mild = !isSound && this.isMild && { isMild: true };
    const event = { ...this.#about, us: Math.round(us), isSound, ...mild };
    if (this.#untold) this.#untold.push(event);
    else this.#sink(event);
  }
}

/**
 * Feels the wires that rest high, by the levels in the probe's every report, at no cost in time. RST
 * falls with a bumped button or a brown-out, TX when its wire is off, and a button whose wire is off
 * does not rise after a press. An output's wire shows nothing: off, it reads as a dark output does.
 */
export class WireWatch {
  readonly #probe: Probe;
  readonly #lines = new Map<Jumper, Line>();
  #isResetting = false;

  constructor(probe: Probe, wires: Jumper[], sink: EventSink) {
    this.#probe = probe;
    for (const wire of wires) {
      if (wire.role !== 'output')
        this.#lines.set(wire, new Line(wire.role, wire.signal?.name, sink));
    }
    probe.subscribe((event) => this.#feel(event));
  }

  get isSound(): boolean {
    return [...this.#lines.values()].every(({ isSound }) => isSound);
  }

  /** A board in reset lets go of TX and of its pull-ups. */
  async during(reset: () => Promise<void>): Promise<void> {
    this.#isResetting = true;
    await reset().finally(() => (this.#isResetting = false));
  }

  hear(event: Parameters<EventSink>[0]): void {
    for (const [{ role, signal }, line] of this.#lines) {
      if (event.type === 'reset' && role !== 'reset') {
        line.excuseUntil(this.#probe.seenUs);
        line.isDue = line.isMild = role === 'console';
      }
      if (event.type === 'reset' && role === 'reset' && event.how === 'wire') {
        line.isDue = true;
        line.prove();
      }
      // Between its bootloader and its first line, a board may leave TX undriven.
      if (event.type === 'line' && role === 'console' && /\w\w/.test(event.text)) {
        line.isMild = false;
        line.prove();
      }
      if (event.type === 'wire-ok' && event.wire === role) line.prove();
      if (event.type === 'pull-up' && event.signal === signal?.name) {
        line.isDue = true;
        if (event.found !== 'absent') line.prove();
      }
    }
  }

  #feel(event: ProbeEvent): void {
    for (const [{ role, pin }, line] of this.#lines) {
      if (event.type === 'played' && event.pin === pin) {
        line.played(event.low, event.us);
        if (role === 'reset') line.isMild = true;
        else line.isDue = true;
      }
      if (event.type === 'byte' && role === 'console' && !this.#probe.isHigh(pin))
        line.excuseUntil(event.us);
      if (event.type !== 'seen' || (this.#isResetting && role !== 'reset')) continue;
      if (!line.read(this.#probe.isHigh(pin), event.us)) continue;
      if (role === 'reset') line.isMild = false;
      else line.prove();
    }
  }
}
