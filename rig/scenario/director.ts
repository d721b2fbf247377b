import type { Bench, ResetOptions } from '../bench/bench.ts';
import type { Random } from '../common/random.ts';
import { quoted } from '../common/text.ts';
import { UNSEEN_GAP_US } from '../parts/flicker.ts';
import { CONTACT_US } from '../parts/part.ts';
import { partOf } from '../parts/parts.ts';
import type { Profile } from '../profile/profile.ts';
import { contactName } from '../profile/signal.ts';
import type { Step, StepResult } from '../spec/board.ts';
import { lineMatcher } from '../spec/names.ts';
import type { Ability } from '../trace/abilities.ts';
import type { EventOf } from '../trace/events.ts';
import { BOOTLOADER_SLACK_US, type Moment, momentOf } from '../trace/moment.ts';
import { textOf } from '../trace/spelling.ts';
import { settingOf } from '../trace/values.ts';
import { bounceEdgesUs } from './bounce.ts';
import type { Journal } from './journal.ts';
import type { Watcher } from './watcher.ts';

export const LONGEST_SCENARIO_US = 600e6;
export const MOST_STEPS = 100_000;
/** A waveform goes to the bench this long before it must, in case the host wakes late. */
const SPARE_US = 30e3;
/** A line is timed by its start, and heard only once it has ended. */
const LINE_LAG_US = 400e3;
/** A board shows no end of setup(). One that prints nothing is given this long for it. */
const SILENT_SET_UP_US = 2e6;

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
  const signal = signals.find(({ name }) => 'signal' in step && name === step.signal);
  if (step.do === 'send') return 'type';
  if (step.do === 'set' && signal && !partOf(signal).input?.contacts)
    return signal.kind === 'analog' ? 'set-voltage' : 'set-sensor';
  if (step.do !== 'press' && step.do !== 'hold') return undefined;
  if (signal?.active === 'high') return 'press-high';
  return step.do === 'hold' && step.bounceUs > 0 ? 'bounce-held' : undefined;
}

/** Resets the board, and gives the moment at which its sketch starts. Undefined if the bench could not. */
export async function startSketch(
  { profile, bench, watcher }: Stage,
  options: ResetOptions,
): Promise<Moment | undefined> {
  if (!bench.can.includes('reset')) return undefined;
  await bench.reset({ ...options, surely: true });
  const { reset } = watcher;
  if (!reset || reset.how === 'joined') return undefined;
  const us = reset.us + profile.board.bootloaderMs * 1000;
  if (bench.can.includes('exact-time')) return { us, errorUs: 0 };
  // A sketch may wait for its USB port to be open again, as the bench does here.
  await watcher.until(reset.us);
  const slackUs = Math.max(BOOTLOADER_SLACK_US, bench.earliestUs() - us);
  return { us, errorUs: slackUs + (reset.errorUs ?? 0) };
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
  readonly #held = new Set<string>();
  #startUs: number;
  #steps = 0;
  #nextLine = 0;
  /** How well the present is known, while it is counted from a real bench's typing or reset. */
  #errorUs = 0;

  constructor(stage: Stage, startUs: number, place: string) {
    this.#stage = stage;
    this.#place = place;
    this.nowUs = this.#startUs = startUs;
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

  /** Lets go of what the scenario left pressed. */
  async tidyUp(): Promise<void> {
    const { bench, watcher } = this.#stage;
    for (const button of this.#held)
      await watcher.until((await bench.hold(button, false, [bench.earliestUs()])) + 1);
  }

  async #perform(step: Step): Promise<StepResult | undefined> {
    const { journal } = this.#stage;
    if (['until', 'line', 'press', 'hold'].includes(step.do)) this.#errorUs = 0;
    if (step.do === 'until') return this.#until(step);
    if (step.do === 'line') return this.#line(step);
    if (step.do === 'wait') this.#passTo(this.nowUs + step.us);
    const bound = this.#errorUs > 0 && { errorUs: this.#errorUs };
    if (step.do === 'mark')
      journal.add({ type: 'mark', us: this.nowUs, name: step.name, ...bound });
    if (step.do === 'random') journal.add({ type: 'random', us: this.nowUs, value: step.value });
    if (step.do === 'press') await this.#press(step);
    if (step.do === 'hold') await this.#hold(step);
    if (step.do === 'set') await this.#set(step);
    if (step.do === 'send') await this.#send(step);
    if (step.do === 'ready') await this.#ready(step);
    if (step.do === 'reset') await this.#reset();
    return undefined;
  }

  async #set({ signal: name, value, before }: StepOf<'set'>): Promise<void> {
    const { profile, bench, journal } = this.#stage;
    const signal = profile.signals.find((each) => each.name === name);
    if (!signal) return;
    const contacts = partOf(signal).input?.contacts?.(before, value) ?? [];
    if (bench.set) {
      bench.set(name, value, await this.#readyUs());
      return this.#passTo(this.nowUs + contacts.length * CONTACT_US);
    }
    journal.add(settingOf(signal, this.nowUs, value));
    for (const { role, isClosed } of contacts) {
      if (this.cut) return;
      this.#passTo(
        (await bench.hold(contactName(signal, role), isClosed, [this.nowUs])) + CONTACT_US,
      );
    }
  }

  async #ready({ withinUs, isRequired }: StepOf<'ready'>): Promise<void> {
    const { bench, watcher } = this.#stage;
    const [fromUs, deadlineUs] = [this.nowUs, Math.min(this.nowUs + withinUs, this.#lastUs + 1)];
    if (bench.can.includes('see-source')) {
      const us = await watcher.until(deadlineUs, 'setup', () => watcher.setUpUs);
      // A sketch may do all of its work in setup(), which no board would show.
      if (us === undefined && isRequired) return this.#ranOut(deadlineUs, { fromUs });
      return this.#passTo(Math.max(us ?? deadlineUs, bench.earliestUs()));
    }
    const bootedUs = this.#startUs + SILENT_SET_UP_US;
    const isNews = ({ endUs, text }: EventOf<'line'>): boolean =>
      endUs > this.#startUs - BOOTLOADER_SLACK_US && /\w/.test(text);
    const line = await watcher.until(bootedUs, 'lines', () => watcher.lines.find(isNews));
    this.#passTo(line?.endUs ?? bootedUs);
  }

  async #reset(): Promise<void> {
    const start = await startSketch(this.#stage, { restartUs: await this.#readyUs() });
    // Any other way of resetting a board first lets go of every line.
    const hasLetGo = this.#held.size > 0 && this.#stage.watcher.reset?.how !== 'wire';
    if (!start || hasLetGo) return void (this.cut = { lacks: 'reset' });
    this.#passTo((this.#startUs = start.us));
    this.#errorUs = start.errorUs;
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
    // What was found may yet turn out to be a gap that no eye sees, or a period of PWM that never came.
    while (found && watcher.seenUs < found.us + (on ? 0 : UNSEEN_GAP_US)) {
      await watcher.until(found.us + (on ? 0 : UNSEEN_GAP_US));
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

  #chatterUs(bounceUs: number): number[] {
    const chatterUs = bounceEdgesUs(this.#stage.random, () => bounceUs);
    return chatterUs.length > 1 ? chatterUs.with(-1, bounceUs) : chatterUs;
  }

  async #hold({ signal, pressed, bounceUs }: StepOf<'hold'>): Promise<void> {
    const { bench, journal } = this.#stage;
    const fromUs = bench.can.includes('exact-time') ? await this.#readyUs() : this.nowUs;
    const edgesUs = this.#chatterUs(bounceUs).map((us) => fromUs + us);
    journal.add({ type: 'hold', signal, pressed, edges: edgesUs.length });
    this.#held[pressed ? 'add' : 'delete'](signal);
    this.#passTo(await bench.hold(signal, pressed, edgesUs));
  }

  async #press({ signal, holdUs, bounceUs }: StepOf<'press'>): Promise<void> {
    const { bench, journal } = this.#stage;
    const chatterUs = this.#chatterUs(bounceUs);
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
