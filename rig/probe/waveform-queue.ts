import type { ProbeEvent } from './probe.ts';
import { SCHEDULE_EDGES } from './protocol.ts';

/** An edge that is this late was not played as given. */
const LATE_US = 500;

interface Waveform {
  pin: number;
  edgesUs: readonly number[];
  sent: boolean;
  played: number;
}

/** Feeds waveforms to the probe as its schedule has room, and notices those it did not play. */
export class WaveformQueue {
  readonly #send: (pin: number, edgesUs: readonly number[]) => void;
  readonly #emit: (event: ProbeEvent) => void;
  #waveforms: Waveform[] = [];

  constructor(
    send: (pin: number, edgesUs: readonly number[]) => void,
    emit: (event: ProbeEvent) => void,
  ) {
    this.#send = send;
    this.#emit = emit;
  }

  add(pin: number, edgesUs: readonly number[]): void {
    this.#waveforms.push({ pin, edgesUs, sent: false, played: 0 });
    this.#feed();
  }

  notePlayed(pin: number, low: boolean, us: number): void {
    const waveform = this.#waveforms.find(
      (next) =>
        next.pin === pin &&
        low === (next.played % 2 === 0) &&
        Math.abs(us - (next.edgesUs[next.played] ?? Infinity)) <= LATE_US,
    );
    if (waveform) waveform.played++;
  }

  /** Every edge up to `seenUs` has been noted. */
  review(seenUs: number): void {
    this.#waveforms = this.#waveforms.filter((waveform) => {
      const dueUs = waveform.edgesUs[waveform.played];
      if (dueUs !== undefined && dueUs + LATE_US >= seenUs) return true;
      if (dueUs !== undefined) this.#giveUp(waveform);
      return false;
    });
    this.#feed();
  }

  clear(): void {
    for (const waveform of this.#waveforms.splice(0)) this.#giveUp(waveform);
  }

  #giveUp({ pin, edgesUs }: Waveform): void {
    this.#emit({ type: 'unplayed', pin, us: edgesUs[0] ?? 0, endUs: edgesUs.at(-1) ?? 0 });
  }

  #feed(): void {
    let edges = 0;
    for (const waveform of this.#waveforms) {
      if ((edges += waveform.edgesUs.length - waveform.played) > SCHEDULE_EDGES) return;
      if (!waveform.sent) this.#send(waveform.pin, waveform.edgesUs);
      waveform.sent = true;
    }
  }
}
