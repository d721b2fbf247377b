import type { EventOf } from '../../../trace/events.ts';
import { LONG_PASS_US } from '../../cores.ts';
import { ROLE } from '../binary/code-map.ts';
import { CYCLES_PER_US } from '../chip/core.ts';
import type { Life } from './life.ts';
import type { Trail } from './trail.ts';

type Cause = EventOf<'long-pass'>['by'];

/** After this many reports, a pass must be twice as long as the last to be reported. */
const EXACT_REPORTS = 100;
const ENDLESS_PASS_US = 1_000_000;
const SPIN_US = 50_000;
const BUS_LIBRARIES = ['Wire', 'SPI'];

/** Finds the longest passes of `loop()`, and by samples what each spent most of its time on. */
export class Passes {
  /** When the present pass began. All that comes before `loop()` counts as one. */
  startCycles: number;
  isLooping = false;
  readonly #life: Life;
  readonly #trail: Trail;
  readonly #longestUs = new Map<Cause, number>();
  readonly #spentUs = new Map<Cause | 'excused', number>();
  #sampledCycles = 0;
  #reports = 0;
  #hasPlaced = false;

  constructor(life: Life, trail: Trail) {
    this.#life = life;
    this.#trail = trail;
    this.startCycles = life.chip.core.cycles;
  }

  get #durationUs(): number {
    const wholeUs = (this.#life.chip.core.cycles - this.startCycles) / CYCLES_PER_US;
    return Math.round(wholeUs - (this.#spentUs.get('excused') ?? 0));
  }

  /** The present pass has ended, or the run has. */
  end(): void {
    const { cycles } = this.#life.chip.core;
    if (this.isLooping && cycles - this.startCycles > LONG_PASS_US * CYCLES_PER_US)
      this.#report(this.#reports < EXACT_REPORTS ? 1 : 2);
    this.startCycles = cycles;
    if (this.#spentUs.size > 0) this.#spentUs.clear();
  }

  /** Books the time since the last sample to what the program is doing now. */
  sample(): void {
    const { cycles } = this.#life.chip.core;
    const us = (cycles - Math.max(this.#sampledCycles, this.startCycles)) / CYCLES_PER_US;
    const by = this.#task();
    this.#sampledCycles = cycles;
    if (!this.isLooping) return;
    if (by !== 'spin') this.#spentUs.set(by, (this.#spentUs.get(by) ?? 0) + us);
    if (cycles - this.startCycles < SPIN_US * CYCLES_PER_US) return;
    // Only while it spins can its place be seen.
    if (
      !this.#hasPlaced &&
      by === 'spin' &&
      this.#durationUs >= SPIN_US &&
      this.#mainCause() === by
    ) {
      this.#hasPlaced = true;
      this.#report(0, this.#trail.place());
    }
    // A pass that never ends is reported each time that its length doubles.
    if (this.#durationUs >= ENDLESS_PASS_US) this.#report(2);
  }

  #task(): Cause | 'excused' {
    const { role, library } = this.#trail;
    if (role & ROLE.delay) return library === undefined ? 'delay' : 'excused';
    if (library !== undefined && BUS_LIBRARIES.includes(library)) return 'bus';
    if (this.#life.chip.core.isAsleep) return 'excused';
    return role & ROLE.countdown ? 'delayMicroseconds' : role & ROLE.serial ? 'print' : 'spin';
  }

  #mainCause(): Cause {
    const spent = [...this.#spentUs].filter(
      (each): each is [Cause, number] => each[0] !== 'excused',
    );
    spent.push(['spin', spent.reduce((restUs, [, us]) => restUs - us, this.#durationUs)]);
    return spent.reduce((most, next) => (next[1] > most[1] ? next : most))[0];
  }

  #report(factor: number, place = {}): void {
    const [durationUs, by] = [this.#durationUs, this.#mainCause()];
    const longestUs = this.#longestUs.get(by) ?? 0;
    if (durationUs <= Math.max(LONG_PASS_US, factor * longestUs)) return;
    this.#longestUs.set(by, Math.max(durationUs, longestUs));
    this.#reports++;
    const us = Math.floor(this.startCycles / CYCLES_PER_US);
    this.#life.wires.report({ type: 'long-pass', us, durationUs, by, ...place });
  }
}
