// A passive buzzer or a speaker, which sounds the wave on its pin.
import { z } from 'zod';
import { pin } from './fields.ts';
import { definePart, type Model, type Socket } from './part.ts';

const [LOWEST_HERTZ, HIGHEST_HERTZ] = [20, 20_000];
/** No ear hears a tone, or a rest, that is shorter. */
const BRIEFEST_US = 2000;
/** How far a rise may stray from its beat: an interrupt's delay, and a quarter of a semitone. */
const [JITTER_US, DRIFT] = [45, 0.015];
/** A small change of pitch shows only over several periods. */
const SPANS = [1, 8];
const LEAST_PERIODS = 3;
/** After this long, a pitch is known to a part in a thousand. */
const MEASURED_US = 50_000;

class Buzzer implements Model<number> {
  readonly #socket: Socket<number>;
  /** What sounds now, which is shown once it has lasted. */
  #sound = { us: 0, hertz: 0 };
  /** The tone that single edges are making. */
  #beat?: { sinceUs: number; firstUs: number; periods: number; risesUs: number[]; isTold: boolean };
  #fellUs = 0;

  constructor(socket: Socket<number>) {
    this.#socket = socket;
  }

  wave(us: number, { periodUs }: { periodUs: number }): void {
    this.#endBeat();
    this.#change(us, 1e6 / periodUs);
    this.#socket.alarm(this.#sound.us + BRIEFEST_US, this.#show);
  }

  edge(us: number, _role: string, isHigh: boolean): void {
    if (!this.#beat) {
      this.#change(us, 0);
      this.#socket.alarm(this.#sound.us + BRIEFEST_US, this.#show);
    }
    if (isHigh) this.#rise(us);
    else this.#fellUs = us;
  }

  #rise(us: number): void {
    const beat = this.#beat;
    const lastUs = beat?.risesUs.at(-1) ?? us;
    if (beat && this.#keepsBeat(us)) {
      beat.periods++;
      if (beat.risesUs.push(us) > Math.max(...SPANS)) beat.risesUs.shift();
      if (us - beat.firstUs >= MEASURED_US) this.#tell();
    } else {
      // The period in which a pitch changes belongs to neither, unless it holds a rest.
      const isRest = us - lastUs >= this.#periodUs + BRIEFEST_US;
      if (isRest) this.#endBeat();
      else this.#tell();
      const sinceUs = isRest || !beat ? us : beat.isTold ? lastUs : beat.sinceUs;
      this.#beat = { sinceUs, firstUs: us, periods: 0, risesUs: [us], isTold: false };
    }
    this.#socket.alarm(us + 1e6 / LOWEST_HERTZ + JITTER_US, () => {
      this.#endBeat();
      this.#show();
    });
  }

  get #periodUs(): number {
    const { risesUs = [], firstUs = 0, periods = 0 } = this.#beat ?? {};
    return periods > 0 ? ((risesUs.at(-1) ?? 0) - firstUs) / periods : 0;
  }

  #keepsBeat(us: number): boolean {
    const [periodUs, risesUs] = [this.#periodUs, this.#beat?.risesUs ?? []];
    return SPANS.every((span) => {
      const [fromUs, dueUs] = [risesUs.at(-span), span * periodUs];
      if (fromUs === undefined || periodUs === 0) return true;
      return Math.abs(us - fromUs - dueUs) <= JITTER_US + DRIFT * dueUs;
    });
  }

  #tell(): void {
    const beat = this.#beat;
    if (!beat || beat.isTold || beat.periods < LEAST_PERIODS) return;
    if (beat.periods * this.#periodUs < BRIEFEST_US) return;
    beat.isTold = true;
    // A tone that is started again and again is measured a little differently each time.
    const { hertz } = this.#sound;
    const isSame = Math.abs(1e6 / this.#periodUs - hertz) < (DRIFT / 2) * hertz;
    if (!isSame) this.#change(beat.sinceUs, 1e6 / this.#periodUs);
    this.#show();
  }

  #endBeat(): void {
    if (!this.#beat) return;
    this.#tell();
    const lastUs = this.#beat.risesUs.at(-1) ?? 0;
    this.#change(Math.min(Math.max(this.#fellUs, lastUs), lastUs + this.#periodUs), 0);
    this.#beat = undefined;
  }

  #change(us: number, exact: number): void {
    const hertz = exact >= LOWEST_HERTZ && exact <= HIGHEST_HERTZ ? Math.round(exact) : 0;
    if (hertz === this.#sound.hertz) return;
    if (us - this.#sound.us >= BRIEFEST_US) this.#show();
    this.#sound = { us, hertz };
  }

  readonly #show = (): void => this.#socket.show(this.#sound.us, this.#sound.hertz);
}

export const buzzer = definePart({
  schema: z.strictObject({ kind: z.literal('buzzer'), pin }),
  noun: 'buzzer',
  initial: () => 0,
  model: (_signal, socket) => new Buzzer(socket),
  text: (hertz) => (hertz === 0 ? 'silent' : `${hertz} Hz`),
  sentence: (hertz, label) => `the ${label} ${hertz === 0 ? 'was silent' : `sounded ${hertz} Hz`}`,
  height: (hertz) => hertz,
  drawing: (hertz) => ({ element: 'buzzer', properties: { hasSignal: hertz > 0 } }),
  isSensed: true,
});
