import { pinName } from '../probe/model.ts';
import type { Probe, ProbeEvent } from '../probe/probe.ts';
import { pressedButtons, type Wiring } from '../probe/wiring.ts';
import type { Profile } from '../profile/profile.ts';
import { sensedSignals } from '../profile/signal.ts';
import type { EventOf } from '../trace/events.ts';
import type { EventSink } from './bench.ts';
import { OutputSense } from './output-sense.ts';

interface Setup {
  profile: Profile;
  wiring: Wiring;
}

/** Tells the trace, by signal, what the probe tells by pin. */
export class WireReporter {
  readonly #setup: Setup;
  readonly #sink: EventSink;
  readonly #outputs: OutputSense[];
  readonly #unsubscribe: () => void;

  constructor(probe: Probe, setup: Setup, sink: EventSink) {
    this.#setup = setup;
    this.#sink = sink;
    this.#outputs = sensedSignals(setup.profile).map((signal, index) => {
      const name = `the ${signal.label} (${pinName(setup.wiring.probe, setup.wiring.outputs[index] ?? 0)})`;
      return new OutputSense(signal, name, setup.wiring.probe, sink);
    });
    this.#unsubscribe = probe.subscribe((event) => this.#take(event));
  }

  get hasMuted(): boolean {
    return this.#outputs.some(({ isMuted }) => isMuted);
  }

  boardReset(reset: EventOf<'reset'>): void {
    for (const output of this.#outputs) output.boardReset(reset);
  }

  unplayed(pin: number, us: number, endUs: number): void {
    const signal = this.#buttonAt(pin);
    if (signal === undefined) return;
    const reason = 'The probe could not play a press on time';
    this.#sink({ type: 'loss', ...span(us, endUs), what: 'buttons', signal, reason });
  }

  close(): void {
    this.#unsubscribe();
    for (const output of this.#outputs) output.close();
  }

  #buttonAt(pin: number): string | undefined {
    const { profile, wiring } = this.#setup;
    return pressedButtons(profile)[wiring.buttons.indexOf(pin)]?.name;
  }

  #take(event: ProbeEvent): void {
    const { outputs } = this.#setup.wiring;
    switch (event.type) {
      case 'edge':
      case 'muted':
      case 'blur':
      case 'analog':
        return this.#outputs[outputs.indexOf(event.pin)]?.take(event);
      case 'seen':
        return this.#outputs.forEach((output) => output.take(event));
      case 'ping':
        return this.#sink(event);
      case 'unplayed':
        return this.unplayed(event.pin, event.us, event.endUs);
      case 'lost':
        return this.#lost(event);
      case 'played': {
        const signal = this.#buttonAt(event.pin);
        const when = { us: Math.round(event.us), errorUs: Math.ceil(event.errorUs) };
        if (signal) this.#sink({ type: 'button', signal, pressed: event.low, ...when });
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
    if (this.#setup.wiring.console !== undefined) this.#sink({ ...loss, what: 'console', reason });
    this.#sink({ ...loss, what: 'outputs', reason });
    this.#sink({ ...loss, what: 'buttons', reason });
  }
}

function span(us: number, endUs: number): { us: number; endUs: number } {
  return { us: Math.floor(us), endUs: Math.ceil(endUs) };
}
