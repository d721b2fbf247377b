import type { Bench, EventSink, ResetOptions } from '../bench/bench.ts';
import {
  openSerialBench,
  type SerialBench,
  type SerialBenchOptions,
} from '../bench/serial-bench.ts';
import type { ProbeEvent } from '../probe/probe.ts';
import { supplyPin } from '../profile/board.ts';
import { hasUsbChip } from '../profile/console.ts';
import type { EventOf } from '../trace/events.ts';
import type { BenchProfile } from './examiner.ts';
import { Hum, NO_GROUND } from './hum.ts';
import { WireWatch } from './wire-watch.ts';
import { describeWire, isActiveLow, type Jumper, wiresOf, withRole } from './wires.ts';

/** From the start of a reset pulse to its end, with room to spare. */
const RESET_PULSE_US = 100_000;
const RUN_DOCTOR = 'Run "simon-rig doctor".';
/** How long a wire that is down is given, after a reset, to be raised by the sketch or to go back. */
const COME_BACK_US = 8e6;
/** What a reset between two plays makes the board do, which no check may see. */
const AFTERMATH = ['reset', 'output', 'line', 'framing'];

/**
 * The part of the doctor's work that costs a run no time. Whatever the sketch, a board in reset lets
 * go of every pin, and its bootloader then drives TX high and nothing else. An Uno's USB chip holds
 * TX high throughout, and its bootloader flashes D13.
 */
class QuickCheck {
  readonly #profile: BenchProfile;
  readonly #bench: SerialBench;
  readonly #sink: EventSink;
  readonly #wires: Jumper[];
  readonly #wentDark = new Set<string>();
  readonly #said = new Set<string>();
  #reset?: EventOf<'reset'>;
  /** When the console line last fell and stayed low. */
  #breakUs = -Infinity;
  /** As the last reset pulse began. */
  #consoleWasHigh = false;
  #hum: Hum;
  /** A reset wire that rose with no sign of a reset. The game's next line settles it. */
  #doubted?: Jumper;
  /** The LED wires that were high when a button turned out to have no pull-up. */
  #lit?: { outputs: Jumper[]; us: number };

  constructor({ profile }: { profile: BenchProfile }, bench: SerialBench, sink: EventSink) {
    this.#profile = profile;
    this.#bench = bench;
    this.#sink = sink;
    this.#wires = wiresOf(profile, bench.wiring);
    this.#hum = this.#newHum();
    bench.probe.subscribe((event) => this.#feel(event));
  }

  hear(event: Parameters<EventSink>[0]): void {
    if (event.type === 'reset') this.#reset = event;
    if (event.type === 'output' && !event.on) this.#wentDark.add(event.signal);
    if (event.type === 'pull-up' && event.found === 'absent') {
      this.#lit = { outputs: this.#outputsOn(), us: event.us };
    }
    if (event.type !== 'line') return;
    this.#settleLit(event.us);
    this.#settleDoubt(event);
  }

  /** Pull-ups are tested during a playback, so a lit LED rests high only if it outlasts a flash. */
  #settleLit(us: number): void {
    if (!this.#lit || us < this.#lit.us + 2 * this.#profile.lab.longestOnUs(this.#profile)) return;
    const stuck = this.#lit.outputs.filter(({ signal }) => !this.#wentDark.has(signal?.name ?? ''));
    this.#lit = undefined;
    this.#loseOutputs(stuck, "rests high as a button's should, and a button's does not");
  }

  #settleDoubt(event: EventOf<'line'>): void {
    if (!this.#doubted) return;
    const restarted = this.#profile.lab.showsRestart(this.#profile, event.text);
    if (restarted !== undefined) this.#settle(restarted);
  }

  #settle(restarted: boolean): void {
    if (!this.#doubted) return;
    const wire = describeWire(this.#doubted);
    this.#doubted = undefined;
    if (restarted) return;
    this.#loseAll(
      this.#reset?.us ?? 0,
      `The board did not restart: the ${wire} is on another pin.`,
    );
  }

  async reset(options?: ResetOptions): Promise<void> {
    const { probe } = this.#bench;
    const console = this.#wires.find(({ role }) => role === 'console');
    this.#reset = this.#doubted = undefined;
    if (this.#hum.sinceUs !== undefined) this.#hum = this.#newHum();
    await this.#bench.reset(options);
    this.#wentDark.clear();
    const resetUs = this.#bootloaderSinceUs();
    if (resetUs === undefined) return;

    const { flashedPin } = this.#profile.board;
    const lit = this.#outputsOn().filter(({ boardPin }) => boardPin !== flashedPin);
    this.#loseOutputs(lit, 'is high with no sketch running');
    if (!console) return;
    if (!probe.isHigh(console.pin)) {
      this.#say(`The ${describeWire(console)} seems loose: the bootloader did not raise it.`);
    } else if (
      hasUsbChip(this.#profile.board) ||
      !this.#consoleWasHigh ||
      this.#breakUs > resetUs - RESET_PULSE_US
    ) {
      this.#sink({ type: 'wire-ok', wire: 'console' });
    } else {
      this.#doubted = this.#wires.find(({ role }) => role === 'reset');
      // No line of a scenario's is sure to show a restart.
      if (options?.surely) this.#settle(false);
    }
  }

  /** Undefined unless the probe's latest levels are sure to be of a board in its bootloader. */
  #bootloaderSinceUs(): number | undefined {
    if (this.#reset?.how !== 'wire') return undefined;
    const sinceUs = this.#bench.probe.seenUs - this.#reset.us;
    return sinceUs < (this.#profile.board.bootloaderMs * 1000) / 2 ? this.#reset.us : undefined;
  }

  #feel(event: ProbeEvent): void {
    const { probe, wiring } = this.#bench;
    if (event.type === 'played' && event.low && event.pin === wiring.reset)
      this.#consoleWasHigh = wiring.console !== undefined && probe.isHigh(wiring.console);
    if (event.type === 'byte' && !event.framed && event.value === 0) this.#breakUs = event.us;
    if (event.type !== 'edge' || this.#hum.sinceUs !== undefined) return;
    this.#hum.add(event);
    if (this.#hum.sinceUs !== undefined) this.#loseAll(this.#hum.sinceUs, NO_GROUND);
  }

  /** A servo's pulses keep the time of the mains. */
  #newHum(): Hum {
    const quiet = withRole(this.#wires, 'output').filter(({ signal }) => signal?.kind !== 'servo');
    return new Hum(quiet.map(({ pin }) => pin));
  }

  #outputsOn(): Jumper[] {
    return withRole(this.#wires, 'output').filter(
      (wire) => this.#bench.probe.isHigh(wire.pin) !== isActiveLow(wire),
    );
  }

  #loseOutputs(outputs: Jumper[], symptom: string): void {
    for (const wire of outputs) {
      const reason = isActiveLow(wire)
        ? `The ${describeWire(wire)} is low with no sketch running, so it may lack its 1 MΩ to ${supplyPin(this.#profile.board)}.`
        : `The ${describeWire(wire)} ${symptom}, so it may be on another pin.`;
      const us = this.#reset?.us ?? 0;
      this.#sink({ type: 'loss', us, what: 'outputs', signal: wire.signal?.name, reason });
      // All at once are not on other pins: that is the mains, which has a note of its own.
      if (outputs.length < Math.max(2, this.#bench.wiring.outputs.length)) this.#say(reason);
    }
  }

  #loseAll(us: number, reason: string): void {
    for (const what of ['console', 'outputs', 'buttons'] as const) {
      this.#sink({ type: 'loss', us, what, reason });
    }
    this.#say(reason);
  }

  #say(text: string): void {
    if (!this.#said.has(text)) this.#sink({ type: 'note', text: `${text} ${RUN_DOCTOR}` });
    this.#said.add(text);
  }
}

/** A serial bench that also reports the faults of its own wires, which are not the sketch's. */
export async function openCheckedBench(
  options: SerialBenchOptions & { profile: BenchProfile },
  sink: EventSink,
): Promise<Bench> {
  let hear = sink;
  const bench = await openSerialBench(options, (event) => hear(event));
  let isTesting = false;
  const watch = new WireWatch(bench.probe, wiresOf(options.profile, bench.wiring), sink);
  const check = new QuickCheck(options, bench, (event) => hear(event));
  hear = (event) => {
    if (!isTesting || !AFTERMATH.includes(event.type)) sink(event);
    watch.hear(event);
    check.hear(event);
  };
  const testWires = async (): Promise<boolean> => {
    if (watch.isSound) return true;
    isTesting = true;
    await watch.during(() => bench.reset());
    await bench.probe.until(bench.probe.seenUs + COME_BACK_US, () => watch.isSound);
    isTesting = false;
    return watch.isSound;
  };
  return {
    edgeErrorUs: bench.edgeErrorUs,
    clockError: bench.clockError,
    about: bench.about,
    get can() {
      return [...bench.can, 'test-wires' as const];
    },
    reset: (how) => watch.during(() => check.reset(how)),
    testWires,
    earliestUs: () => bench.earliestUs(),
    play: (button, edgesUs) => bench.play(button, edgesUs),
    hold: (button, pressed, edgesUs) => bench.hold(button, pressed, edgesUs),
    type: (text, us) => bench.type(text, us),
    advance: (untilUs) => bench.advance(untilUs),
    testPullUps: () => bench.testPullUps(),
    close: () => bench.close(),
  };
}
