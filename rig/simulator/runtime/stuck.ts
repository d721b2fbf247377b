import type { WasmProgram, SourcePlace } from '../program.ts';
import type { Context } from './context.ts';
import { offsetsOf } from './places.ts';

/** After this long in one pass, with nothing done, the loops that are entered from then on are noted. */
const SUSPECT_US = 1_000_000;

/**
 * Finds the loop that a sketch never leaves. The loops inside it are entered again and again, so it is
 * the innermost one that was not.
 */
export class Stuck {
  readonly #context: Pick<Context, 'clock'>;
  readonly #loops: WasmProgram['loops'];
  /** A bit for each of the sketch's loops, which it sets as it enters one. */
  readonly #entered: WebAssembly.Global;
  #quietUs = 0;
  #watchedUs?: number;

  constructor(
    context: Pick<Context, 'clock'>,
    { loops }: WasmProgram,
    entered: WebAssembly.Global,
  ) {
    this.#context = context;
    this.#loops = loops;
    this.#entered = entered;
  }

  /** When it last did something, or began a pass. */
  get quietUs(): number {
    return this.#quietUs;
  }

  /** Since when it has done nothing, in one pass, if that has gone on for long. */
  get sinceUs(): number | undefined {
    const isLong = this.#context.clock.nowUs - (this.#watchedUs ?? Infinity) >= SUSPECT_US / 2;
    return isLong ? this.#quietUs : undefined;
  }

  /** It changed a pin, or printed. */
  acted(): void {
    this.#quietUs = this.#context.clock.nowUs;
    this.#watchedUs = undefined;
  }

  watch(passStartUs: number): void {
    const { nowUs } = this.#context.clock;
    if (passStartUs > this.#quietUs) [this.#quietUs, this.#watchedUs] = [passStartUs, undefined];
    if (this.#watchedUs !== undefined || nowUs - this.#quietUs < SUSPECT_US) return;
    this.#watchedUs = nowUs;
    this.#entered.value = 0;
  }

  /** `error` was thrown inside the sketch. */
  loopOf(error: Error): SourcePlace | undefined {
    if (this.sinceUs === undefined) return undefined;
    const around = offsetsOf(error).flatMap((offset) =>
      this.#loops.filter(({ start, end }) => start <= offset && offset < end).reverse(),
    );
    const loop = around.find(({ bit }) => (this.#entered.value & (1 << bit)) === 0);
    return loop && { file: loop.file, line: loop.line };
  }
}
