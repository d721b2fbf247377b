import type { Profile } from '../profile/profile.ts';
import { signalsOf } from '../profile/signal.ts';
import type { EventSink } from './bench.ts';

/** Tells the flashes that a bootloader gives its LED's pin, in the first half of its time, from the sketch's. */
export class BootloaderFlashes {
  readonly #signal?: string;
  readonly #lengthUs: number;
  #untilUs = -Infinity;
  #isLit = false;

  constructor(profile: Profile) {
    const { flashedPin, bootloaderMs } = profile.board;
    this.#signal = signalsOf(profile, 'output').find(({ pin }) => pin === flashedPin)?.name;
    this.#lengthUs = (bootloaderMs * 1000) / 2;
  }

  boardReset(us: number): void {
    this.#untilUs = us + this.#lengthUs;
  }

  owns(event: Parameters<EventSink>[0]): boolean {
    if (event.type !== 'output' || event.signal !== this.#signal) return false;
    const isOwn = event.on ? event.us < this.#untilUs : this.#isLit;
    this.#isLit = isOwn && event.on;
    return isOwn;
  }
}
