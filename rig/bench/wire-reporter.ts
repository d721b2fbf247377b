import type { Probe, ProbeEvent } from '../probe/probe.ts';
import { probePinName, type Wiring } from '../probe/wiring.ts';
import { colourName, type Profile } from '../profile/profile.ts';
import type { EventOf } from '../trace/events.ts';
import type { EventSink } from './bench.ts';
import { LedSense } from './led-sense.ts';

interface Setup {
  profile: Profile;
  wiring: Wiring;
  /** Whether the console's text, too, is lost with a report of the probe's. */
  hearsConsole: boolean;
}

/** Tells the trace, by colour, what the probe tells by pin. */
export class WireReporter {
  readonly #setup: Setup;
  readonly #sink: EventSink;
  readonly #leds: LedSense[];
  readonly #unsubscribe: () => void;

  constructor(probe: Probe, setup: Setup, sink: EventSink) {
    this.#setup = setup;
    this.#sink = sink;
    this.#leds = setup.wiring.leds.map((pin, colour) => {
      const name = `the ${colourName(setup.profile, colour)} LED (${probePinName(pin)})`;
      return new LedSense(colour, name, sink);
    });
    this.#unsubscribe = probe.subscribe((event) => this.#take(event));
  }

  /** In a trace every LED counts as dark at a reset, so one that is not lights anew. */
  boardReset({ us, how }: EventOf<'reset'>): void {
    this.#leds.forEach((led, colour) => {
      if (how === 'wire') led.boardFloats(us);
      if (led.lit) this.#sink({ type: 'led', us, colour, on: true });
    });
  }

  unplayed(pin: number, us: number, endUs: number): void {
    const colour = this.#setup.wiring.buttons.indexOf(pin);
    if (colour < 0) return;
    const reason = 'The probe could not play a press on time';
    this.#sink({ type: 'loss', ...span(us, endUs), what: 'buttons', colour, reason });
  }

  close(): void {
    this.#unsubscribe();
    for (const led of this.#leds) led.close();
  }

  #take(event: ProbeEvent): void {
    const { leds, buttons } = this.#setup.wiring;
    switch (event.type) {
      case 'edge':
      case 'muted':
      case 'blur':
      case 'analog':
        return this.#leds[leds.indexOf(event.pin)]?.take(event);
      case 'seen':
        return this.#leds.forEach((led) => led.take(event));
      case 'ping':
        return this.#sink(event);
      case 'unplayed':
        return this.unplayed(event.pin, event.us, event.endUs);
      case 'lost':
        return this.#lost(event);
      case 'played': {
        const colour = buttons.indexOf(event.pin);
        const when = { us: Math.round(event.us), errorUs: Math.ceil(event.errorUs) };
        if (colour >= 0) this.#sink({ type: 'button', colour, pressed: event.low, ...when });
      }
    }
  }

  #lost({ what, us, endUs }: Extract<ProbeEvent, { type: 'lost' }>): void {
    const loss = { type: 'loss', ...span(us, endUs) } as const;
    if (what === 'console') {
      return this.#sink({
        ...loss,
        what,
        reason: 'The console sent more than the probe could relay',
      });
    }
    const reason = 'A message from the probe was damaged or lost';
    if (this.#setup.hearsConsole) this.#sink({ ...loss, what: 'console', reason });
    this.#sink({ ...loss, what: 'leds', reason });
    this.#sink({ ...loss, what: 'buttons', reason });
  }
}

function span(us: number, endUs: number): { us: number; endUs: number } {
  return { us: Math.floor(us), endUs: Math.ceil(endUs) };
}
