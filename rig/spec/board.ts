import type { Random } from '../common/random.ts';
import { quoted } from '../common/text.ts';
import { partOf } from '../parts/parts.ts';
import { type Duration, durationUs } from '../profile/duration.ts';
import type { Moment } from '../trace/moment.ts';
import { current } from './api.ts';
import { inputNamed, lineMatcher, needsConsole, signalNamed } from './names.ts';
import type { Line } from './recording.ts';

/** One thing that a scenario does to the board, as data. */
export type Step =
  | { do: 'wait'; us: number }
  | { do: 'until'; signal: string; on: boolean; withinUs: number }
  | { do: 'line'; wanted: string | RegExp; withinUs: number }
  | { do: 'press'; signal: string; holdUs: number; bounceUs: number }
  | { do: 'hold'; signal: string; pressed: boolean; bounceUs: number }
  | { do: 'set'; signal: string; value: unknown; before: unknown }
  | { do: 'send'; text: string | Uint8Array }
  | { do: 'ready'; withinUs: number; isRequired: boolean }
  | { do: 'reset' }
  | { do: 'random'; value: number }
  | { do: 'mark'; name: string };

/** When a step ended, and the line that it waited for. */
export type StepResult = Moment & { text?: string };

const PATIENCE = '10 s';
const LONGEST_TEXT = 100_000;
/** The steps that a scenario need not await. */
const INSTANT: Step['do'][] = ['mark', 'set', 'random'];

function lengthUs(duration: Duration): number {
  const us = Math.round(durationUs(duration));
  if (us < 0) throw new RangeError('A duration cannot be negative.');
  return us;
}

/** What a scenario's function is given. It checks each call, so that a mistake has the spec's line. */
export class ScenarioBoard {
  readonly #perform: (step: Step) => Promise<StepResult>;
  readonly #random: Random;
  readonly #marks = new Set<string>();
  readonly #held = new Set<string>();
  readonly #settings = new Map<string, unknown>();
  #queue: Promise<unknown> = Promise.resolve();
  #isBusy = false;

  constructor(perform: (step: Step) => Promise<StepResult>, random: Random) {
    this.#perform = perform;
    this.#random = random;
  }

  /** Resolves once every call so far has ended, awaited or not. */
  static finished(board: ScenarioBoard): Promise<unknown> {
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
    const signal = signalNamed(button, 'button').name;
    if (this.#held.has(signal))
      throw new Error(`${quoted(signal)} is down already: call up() first.`);
    return this.#do({ do: 'press', signal, holdUs, bounceUs });
  }

  down(button: string, options: { bounce?: Duration } = {}): Promise<Moment> {
    return this.#hold(button, true, options);
  }

  up(button: string, options: { bounce?: Duration } = {}): Promise<Moment> {
    return this.#hold(button, false, options);
  }

  set(name: string, given: number | object): Promise<Moment> {
    const { signal, input } = inputNamed(name);
    const before = this.#settings.get(name) ?? partOf(signal).initial(signal);
    const value = input.take(given, before, current('profile').board);
    this.#settings.set(name, value);
    return this.#do({ do: 'set', signal: name, value, before });
  }

  send(text: string | Uint8Array): Promise<Moment> {
    needsConsole();
    if ((typeof text !== 'string' && !(text instanceof Uint8Array)) || text.length > LONGEST_TEXT) {
      throw new TypeError(
        `send() takes text of up to ${LONGEST_TEXT} characters, or a Uint8Array.`,
      );
    }
    return this.#do({ do: 'send', text: typeof text === 'string' ? text : Uint8Array.from(text) });
  }

  ready(within?: Duration): Promise<Moment> {
    const isRequired = within !== undefined;
    return this.#do({ do: 'ready', withinUs: lengthUs(within ?? PATIENCE), isRequired });
  }

  reset(): Promise<Moment> {
    return this.#do({ do: 'reset' });
  }

  random(least: number, most: number): number {
    if (!Number.isSafeInteger(least) || !Number.isSafeInteger(most) || least > most) {
      throw new RangeError('random() takes two whole numbers, the lesser first.');
    }
    const value = this.#random.between(least, most);
    void this.#do({ do: 'random', value });
    return value;
  }

  mark(given: string): Promise<Moment> {
    const name = String(given);
    if (this.#marks.has(name)) throw new Error(`The scenario has a mark ${quoted(name)} already.`);
    this.#marks.add(name);
    return this.#do({ do: 'mark', name });
  }

  #hold(button: string, pressed: boolean, options: { bounce?: Duration }): Promise<Moment> {
    const { bounce = 0, ...others } = options;
    if (Object.keys(others).length > 0 || typeof options !== 'object') {
      throw new TypeError("down() and up() take { bounce: '5 ms' }, or nothing.");
    }
    const [signal, bounceUs] = [signalNamed(button, 'button').name, lengthUs(bounce)];
    if (this.#held.has(signal) === pressed) return this.wait(0);
    this.#held[pressed ? 'add' : 'delete'](signal);
    return this.#do({ do: 'hold', signal, pressed, bounceUs });
  }

  #do(step: Step): Promise<StepResult> {
    if (this.#isBusy) throw new Error('The board does one thing at a time: await each call.');
    const takesTime = !INSTANT.includes(step.do);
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
