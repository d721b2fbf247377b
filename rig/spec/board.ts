import { quoted } from '../common/text.ts';
import { type Duration, durationUs } from '../profile/duration.ts';
import type { Moment } from '../trace/moment.ts';
import { current } from './api.ts';
import { lineMatcher, needsConsole, signalNamed } from './names.ts';
import type { Line } from './recording.ts';

/** One thing that a scenario does to the board, as data. */
export type Step =
  | { do: 'wait'; us: number }
  | { do: 'until'; signal: string; on: boolean; withinUs: number }
  | { do: 'line'; wanted: string | RegExp; withinUs: number }
  | { do: 'press'; signal: string; holdUs: number; bounceUs: number }
  | { do: 'set'; signal: string; volts: number }
  | { do: 'send'; text: string }
  | { do: 'mark'; name: string };

/** When a step ended, and the line that it waited for. */
export type StepResult = Moment & { text?: string };

const PATIENCE = '10 s';
const LONGEST_TEXT = 100_000;

function lengthUs(duration: Duration): number {
  const us = Math.round(durationUs(duration));
  if (us < 0) throw new RangeError('A duration cannot be negative.');
  return us;
}

/** What a scenario's function is given. It checks each call, so that a mistake has the spec's line. */
export class Board {
  readonly #perform: (step: Step) => Promise<StepResult>;
  readonly #marks = new Set<string>();
  #queue: Promise<unknown> = Promise.resolve();
  #isBusy = false;

  constructor(perform: (step: Step) => Promise<StepResult>) {
    this.#perform = perform;
  }

  /** Resolves once every call so far has ended, awaited or not. */
  static finished(board: Board): Promise<unknown> {
    return board.#queue;
  }

  wait(duration: Duration): Promise<Moment> {
    return this.#do({ do: 'wait', us: lengthUs(duration) });
  }

  until(output: string, level: 'on' | 'off', within: Duration = PATIENCE): Promise<Moment> {
    if (level !== 'on' && level !== 'off') throw new TypeError("until() waits for 'on' or 'off'.");
    const signal = signalNamed(output, 'output').name;
    return this.#do({ do: 'until', signal, on: level === 'on', withinUs: lengthUs(within) });
  }

  line(wanted: string | RegExp, within: Duration = PATIENCE): Promise<Line> {
    needsConsole();
    lineMatcher(wanted);
    return this.#do({ do: 'line', wanted, withinUs: lengthUs(within) }) as Promise<Line>;
  }

  press(button: string, options: { hold?: Duration; bounce?: Duration } = {}): Promise<Moment> {
    const { hold = '100 ms', bounce = 0, ...others } = options;
    if (Object.keys(others).length > 0 || typeof options !== 'object') {
      throw new TypeError("press() takes options such as { hold: '1 s', bounce: '5 ms' }.");
    }
    const [holdUs, bounceUs] = [Math.max(1, lengthUs(hold)), lengthUs(bounce)];
    return this.#do({ do: 'press', signal: signalNamed(button, 'button').name, holdUs, bounceUs });
  }

  set(input: string, volts: number): Promise<Moment> {
    const { name, supplyVolts } = current('profile').board;
    if (typeof volts !== 'number' || !(volts >= 0 && volts <= supplyVolts + 1e-9)) {
      throw new RangeError(`set() takes volts, from 0 to the ${name}'s ${supplyVolts}.`);
    }
    return this.#do({ do: 'set', signal: signalNamed(input, 'analog').name, volts });
  }

  send(text: string): Promise<Moment> {
    needsConsole();
    if (typeof text !== 'string' || text.length > LONGEST_TEXT) {
      throw new TypeError(`send() takes text of up to ${LONGEST_TEXT} characters.`);
    }
    return this.#do({ do: 'send', text });
  }

  mark(given: string): Promise<Moment> {
    const name = String(given);
    if (this.#marks.has(name)) throw new Error(`The scenario has a mark ${quoted(name)} already.`);
    this.#marks.add(name);
    return this.#do({ do: 'mark', name });
  }

  #do(step: Step): Promise<StepResult> {
    if (this.#isBusy) throw new Error('The board does one thing at a time: await each call.');
    const takesTime = step.do !== 'mark' && step.do !== 'set';
    this.#isBusy = takesTime;
    const result = this.#queue.then(async () => {
      const ended = await this.#perform(step);
      if (takesTime) this.#isBusy = false;
      return ended;
    });
    this.#queue = result;
    return result;
  }
}
