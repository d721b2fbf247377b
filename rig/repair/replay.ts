// Gives a sketch the inputs of one recorded boot, with no player and no judge: a few milliseconds that
// show whether an edit changes anything, and when.
import {
  isStimulus,
  type Request,
  type Stimulus,
  VirtualBoard,
  type VirtualSetUp,
} from '../bench/virtual-board.ts';
import type { PlayName } from '../judge/retest/attempts.ts';
import type { TraceEvent } from '../trace/events.ts';
import type { Budget } from './trials.ts';

const STEP_US = 1e6;
/** An edit moves what follows it by a call or two. */
const SAME_US = 3000;

export interface PlayedBoot {
  part: PlayName;
  /** How many came before it, which decides its noise. */
  index: number;
  /** The trace's time of its reset. All its other times count from there. */
  resetUs: number;
  lengthUs: number;
  rolloverUs?: number;
  stimuli: Stimulus[];
}

export interface Sight {
  us: number;
  what: string;
}

/** By what they happened to: an output, the console, or the program. */
export type Behaviour = Map<string, Sight[]>;

export function bootsIn(events: TraceEvent[]): PlayedBoot[] {
  const boots: PlayedBoot[] = [];
  let part: PlayName = null;
  for (const event of events) {
    if (event.type === 'scenario') part = event.id;
    if (event.type === 'reset' && !event.isRestart) {
      const { us: resetUs, rolloverUs } = event;
      boots.push({ part, index: boots.length, resetUs, rolloverUs, lengthUs: 0, stimuli: [] });
    }
    const boot = boots.at(-1);
    if (!boot || !('us' in event)) continue;
    const us = event.us - boot.resetUs;
    if (event.type === 'seen' || event.type === 'scenario-end')
      boot.lengthUs = Math.max(us, boot.lengthUs);
    if (isStimulus(event)) boot.stimuli.push({ ...event, us });
  }
  return boots;
}

export const INCIDENTS = ['delay', 'halt', 'overrun', 'unset-read'];

/** All that a check can see. */
function sightOf(event: TraceEvent): [channel: string, us: number, what: string] | undefined {
  switch (event.type) {
    case 'output':
      return [`output ${event.signal}`, event.us, JSON.stringify([event.on, event.pwm])];
    case 'line':
      return ['console', event.us, event.bytes ?? event.text];
    case 'value':
      return [`value ${event.signal}`, event.us, JSON.stringify(event.value)];
    case 'pull-up':
      return [`pull-up ${event.signal}`, event.us, event.found];
    default:
      return INCIDENTS.includes(event.type) && 'us' in event
        ? [event.type, event.us, '']
        : undefined;
  }
}

export interface Parting {
  us: number;
  channel: string;
  /** What each did there, if anything. */
  one?: Sight;
  other?: Sight;
}

const isAlike =
  (slackUs: number) =>
  (a: Sight, b: Sight): boolean =>
    a.what === b.what && Math.abs(a.us - b.us) <= slackUs;

/** Where two behaviours first part. */
export function partingOf(
  one: Behaviour,
  other: Behaviour,
  isSame: (a: Sight, b: Sight, channel: string) => boolean = isAlike(SAME_US),
): Parting | undefined {
  let first: Parting | undefined;
  for (const channel of new Set([...one.keys(), ...other.keys()])) {
    const [own, its] = [one.get(channel) ?? [], other.get(channel) ?? []];
    for (let index = 0; index < Math.max(own.length, its.length); index++) {
      const [a, b] = [own[index], its[index]];
      if (a && b && isSame(a, b, channel)) continue;
      const us = Math.min(a?.us ?? Infinity, b?.us ?? Infinity);
      if (us < (first?.us ?? Infinity)) first = { us, channel, one: a, other: b };
      break;
    }
  }
  return first;
}

/** The channels on which two behaviours differ. */
export function changedIn(one: Behaviour, other: Behaviour): string[] {
  const alone = (all: Behaviour, channel: string): Behaviour =>
    new Map([[channel, all.get(channel) ?? []]]);
  return [...new Set([...one.keys(), ...other.keys()])].filter((channel) =>
    partingOf(alone(one, channel), alone(other, channel)),
  );
}

/** When two behaviours part, if they are seen to before `seenUs`. A line is told of only once it has ended. */
export function partingUs(
  one: Behaviour,
  other: Behaviour,
  seenUs = Infinity,
  slackUs = SAME_US,
): number {
  const { us = Infinity } = partingOf(one, other, isAlike(slackUs)) ?? {};
  return us < seenUs - STEP_US / 2 ? us : Infinity;
}

export interface Replaying {
  /** Asked each second whether to stop short. */
  isEnough?: (behaviour: Behaviour, seenUs: number) => boolean;
  /** The channels to leave out. */
  unheeded?: string[];
}

export function replay(
  setUp: VirtualSetUp,
  { part, index, stimuli, rolloverUs }: PlayedBoot,
  untilUs: number,
  budget: Budget,
  { isEnough, unheeded = [] }: Replaying = {},
): Behaviour {
  const behaviour: Behaviour = new Map();
  let [resets, count, waiting, isOver] = [0, 0, stimuli, false];
  const done = { instructions: 0 };
  const leniency = { ...setUp.leniency, trial: { ...setUp.leniency?.trial, done } };
  const hear = (events: string): void => {
    for (const event of JSON.parse(events) as TraceEvent[]) {
      const [channel, us = 0, what = ''] = sightOf(event) ?? [];
      count++;
      if (channel === undefined || unheeded.includes(channel)) continue;
      if (!behaviour.has(channel)) behaviour.set(channel, []);
      behaviour.get(channel)?.push({ us, what });
    }
  };
  const last = new VirtualBoard({ ...setUp, leniency }, ({ events, nowUs }): Request => {
    hear(events);
    if (resets++ <= index) return { do: 'reset', surely: part !== null, rolloverUs };
    if (isOver || isEnough?.(behaviour, nowUs)) return { do: 'close' };
    isOver = nowUs >= untilUs;
    if (isOver) return { do: 'test-pull-ups' };
    const request = { untilUs: Math.min(untilUs, nowUs + STEP_US), stimuli: waiting };
    waiting = [];
    return { do: 'advance', heed: 'nothing', ...request };
  }).serve();
  budget.replayed(last.nowUs, done.instructions, count);
  return behaviour;
}

/** Behaviours that differ by no more than a call or two mostly have one signature. */
export const signatureOf = (behaviour: Behaviour): string =>
  JSON.stringify(
    [...behaviour]
      .sort()
      .map(([channel, sights]) => [
        channel,
        sights.map(({ us, what }) => [Math.round(us / SAME_US), what]),
      ]),
  );
