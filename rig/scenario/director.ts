import type { Bench } from '../bench/bench.ts';
import type { Random } from '../common/random.ts';
import { quoted } from '../common/text.ts';
import type { Profile } from '../profile/profile.ts';
import type { Step, StepResult } from '../spec/board.ts';
import { lineMatcher } from '../spec/names.ts';
import type { Ability } from '../trace/abilities.ts';
import type { EventOf } from '../trace/events.ts';
import { FLICKER_GAP_US } from '../trace/flicker.ts';
import { momentOf } from '../trace/moment.ts';
import { bounceEdgesUs } from './bounce.ts';
import { textOf } from '../trace/spelling.ts';
import type { Journal } from './journal.ts';
import type { Watcher } from './watcher.ts';

export const LONGEST_SCENARIO_US = 600e6;
export const MOST_STEPS = 100_000;
/** A waveform goes to the bench this long before it must, in case the host wakes late. */
const SPARE_US = 30e3;
/** A line is timed by its start, and heard only once it has ended. */
const LINE_LAG_US = 400e3;

export type Cut = Pick<EventOf<'scenario-end'>, 'awaited' | 'lacks' | 'broke'>;
type StepOf<Kind extends Step['do']> = Extract<Step, { do: Kind }>;

export interface Stage {
  profile: Profile;
  bench: Bench;
  journal: Journal;
  watcher: Watcher;
  random: Random;
}

/** What a bench must be able to do for this step. */
export function abilityFor(step: Step, { signals }: Profile): Ability | undefined {
  if (step.do === 'set') return 'set-voltage';
  if (step.do === 'send') return 'type';
  const isHigh =
    step.do === 'press' &&
    signals.some((each) => each.name === step.signal && each.active === 'high');
  return isHigh ? 'press-high' : undefined;
}

/**
 * Performs one scenario's steps on a bench. It keeps the scenario's own time, and lets the bench
 * catch up only when it must, so that a wait is exact wherever the bench can be.
 */
export class Director {
  nowUs: number;
  /** Why the scenario ended before its function did. */
  cut?: Cut;

  readonly #stage: Stage;
  readonly #place: string;
  readonly #lastUs: number;
  #steps = 0;
  #nextLine = 0;
  /** How well the present is known, while it is counted from text that a real bench typed. */
  #errorUs = 0;

  constructor(stage: Stage, startUs: number, place: string) {
    this.#stage = stage;
    this.#place = place;
    this.nowUs = startUs;
    this.#lastUs = startUs + LONGEST_SCENARIO_US;
  }

  /** Undefined once the scenario is over. */
  async perform(step: Step): Promise<StepResult | undefined> {
    const { profile, bench } = this.#stage;
    const lacks = abilityFor(step, profile);
    if (lacks && !bench.can.includes(lacks)) this.cut = { lacks };
    else if (++this.#steps > MOST_STEPS) this.#overran(`takes over ${MOST_STEPS} steps`);
    const result = this.cut ? undefined : await this.#perform(step);
    return this.cut ? undefined : (result ?? { us: this.nowUs, errorUs: this.#errorUs });
  }

  /** Waits until the trace holds all of the scenario. */
  async finish(): Promise<void> {
    await this.#stage.watcher.until(this.nowUs + LINE_LAG_US);
  }

  async #perform(step: Step): Promise<StepResult | undefined> {
    const { bench, journal } = this.#stage;
    if (['until', 'line', 'press'].includes(step.do)) this.#errorUs = 0;
    if (step.do === 'until') return this.#until(step);
    if (step.do === 'line') return this.#line(step);
    if (step.do === 'wait') this.#passTo(this.nowUs + step.us);
    const bound = this.#errorUs > 0 && { errorUs: this.#errorUs };
    if (step.do === 'mark')
      journal.add({ type: 'mark', us: this.nowUs, name: step.name, ...bound });
    if (step.do === 'press') await this.#press(step);
    if (step.do === 'set') bench.setVolts?.(step.signal, step.volts, await this.#readyUs());
    if (step.do === 'send') await this.#send(step);
    return undefined;
  }

  async #send({ text }: StepOf<'send'>): Promise<void> {
    const typed = await this.#stage.bench.type?.(text, await this.#readyUs());
    this.#passTo(typed?.us ?? 0);
    this.#errorUs = typed?.errorUs ?? 0;
  }

  async #until({ signal, on, withinUs }: StepOf<'until'>): Promise<StepResult | undefined> {
    const { watcher } = this.#stage;
    const [fromUs, deadlineUs] = [this.nowUs, Math.min(this.nowUs + withinUs, this.#lastUs + 1)];
    const find = (): ReturnType<Watcher['levelFrom']> => watcher.levelFrom(signal, on, fromUs);
    await watcher.until(fromUs);
    let found = await watcher.until(deadlineUs, 'all', find);
    // What was found may yet turn out to be flicker, or a period of PWM that never came.
    while (found && watcher.seenUs < found.us + (on ? 0 : FLICKER_GAP_US)) {
      await watcher.until(found.us + (on ? 0 : FLICKER_GAP_US));
      found = await watcher.until(deadlineUs, 'all', find);
    }
    if (!found || found.us > deadlineUs) return this.#ranOut(deadlineUs, { fromUs, signal, on });
    this.#passTo(found.us);
    return momentOf(found);
  }

  async #line({ wanted, withinUs }: StepOf<'line'>): Promise<StepResult | undefined> {
    const { watcher } = this.#stage;
    const [fromUs, deadlineUs] = [this.nowUs, Math.min(this.nowUs + withinUs, this.#lastUs + 1)];
    const matches = lineMatcher(wanted);
    const find = (): EventOf<'line'> | undefined => {
      for (let line; (line = watcher.lines[this.#nextLine]); this.#nextLine++) {
        if (matches(textOf(line))) return line;
        if (!line.text.endsWith('\n') && line === watcher.lines.at(-1)) break;
      }
      return undefined;
    };
    const found = await watcher.until(deadlineUs + LINE_LAG_US, 'lines', find);
    if (!found || found.us > deadlineUs) {
      const line = typeof wanted === 'string' ? quoted(wanted) : String(wanted);
      return this.#ranOut(deadlineUs, { fromUs, line });
    }
    this.#nextLine++;
    this.#passTo(found.endUs);
    return { ...momentOf(found), text: textOf(found) };
  }

  async #press({ signal, holdUs, bounceUs }: StepOf<'press'>): Promise<void> {
    const { bench, journal, random } = this.#stage;
    const chatterUs = bounceEdgesUs(random, () => bounceUs);
    if (chatterUs.length > 1) chatterUs[chatterUs.length - 1] = bounceUs;
    const downUs = await this.#readyUs();
    const upUs = downUs + (chatterUs.at(-1) ?? 0) + holdUs;
    const edgesUs = [downUs, upUs].flatMap((fromUs) => chatterUs.map((us) => fromUs + us));
    this.#passTo((edgesUs.at(-1) ?? 0) + 1);
    if (this.cut) return;
    journal.add({ type: 'gesture', kind: bounceUs > 0 ? 'bounce' : 'press', signal, edgesUs });
    bench.play(signal, edgesUs);
  }

  /** Brings the bench near to the scenario's time, and returns when it can act. */
  async #readyUs(): Promise<number> {
    const { bench, watcher } = this.#stage;
    if (!bench.can.includes('exact-time')) {
      await watcher.until(this.nowUs - (bench.earliestUs() - watcher.seenUs) - SPARE_US);
    }
    this.#passTo(Math.ceil(bench.earliestUs()));
    return this.nowUs;
  }

  #ranOut(deadlineUs: number, awaited: Cut['awaited']): undefined {
    this.#passTo(deadlineUs);
    this.cut ??= { awaited };
  }

  #passTo(us: number): void {
    if (us > this.#lastUs) this.#overran('lasts over 10 minutes');
    else this.nowUs = Math.max(this.nowUs, us);
  }

  #overran(how: string): void {
    this.cut = { broke: `The scenario at ${this.#place} ${how}.` };
  }
}
