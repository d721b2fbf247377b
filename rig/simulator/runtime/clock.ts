import { CALL_US } from '../cores.ts';
import type { Shared } from './shared.ts';

/** Keeps the sketch's 32-bit offset far from overflow. */
const LONGEST_RUN_US = 1_000_000;

/**
 * Virtual time. The sketch adds the cost of its calls inside WebAssembly, and comes back only when
 * the alarm is due.
 */
export class SketchClock {
  readonly #shared: Shared;
  readonly #onAlarm: () => void;
  #baseUs = 0;
  #setUs = 0;
  #alarmUs = 0;

  /** `onAlarm` must set the next alarm, and may itself let time pass. */
  constructor(shared: Shared, onAlarm: () => void) {
    this.#shared = shared;
    this.#onAlarm = onAlarm;
  }

  /** A stray write by the sketch can neither turn time back nor carry it past the alarm. */
  get nowUs(): number {
    const readUs = Math.min(this.#baseUs + this.#shared.offsetUs, this.#alarmUs + CALL_US);
    return Math.max(readUs, this.#setUs);
  }

  setAlarm(us: number): void {
    const { nowUs } = this;
    this.#alarmUs = Math.min(Math.ceil(us), nowUs + LONGEST_RUN_US);
    this.#set(nowUs);
  }

  /** Brings the alarm forward, never back. */
  wakeBy(us: number): void {
    if (us < this.#alarmUs) this.setAlarm(us);
  }

  /** As `chargeCall` in core/include/sim/hot.h. */
  chargeCall(): void {
    this.#set(this.nowUs + CALL_US);
    if (this.#setUs >= this.#alarmUs) this.#onAlarm();
  }

  /** An interrupt breaks into a call, so the call that has just reached its time ends there. */
  cutCallAt(us: number): void {
    if (us < this.nowUs) this.#set(Math.max(Math.ceil(us), this.#alarmUs));
  }

  /** Lets time pass, with every alarm on the way rung at its exact time. `isEnough` is asked after each. */
  passUntil(us: number, isEnough?: () => boolean): void {
    const untilUs = Math.ceil(us);
    while (this.nowUs < untilUs && !isEnough?.()) {
      this.#set(Math.max(this.nowUs, Math.min(untilUs, this.#alarmUs)));
      if (this.#setUs >= this.#alarmUs) this.#onAlarm();
    }
  }

  #set(us: number): void {
    const baseMs = Math.floor(us / 1000);
    this.#baseUs = baseMs * 1000;
    this.#setUs = us;
    this.#shared.setClock(baseMs, us - this.#baseUs, Math.max(0, this.#alarmUs - this.#baseUs));
  }
}
