import { listed, quoted } from '../common/text.ts';
import type { Signal } from '../profile/signal.ts';
import { wholeLines } from '../trace/line-assembler.ts';
import { byTime, type Moment, momentOf } from '../trace/moment.ts';
import { textOf } from '../trace/spelling.ts';
import { eventsOf } from '../trace/trace.ts';
import { dutyOf, edgesOf } from '../trace/waveform.ts';
import {
  type Account,
  dutySentence,
  exchangeSentence,
  keepAccount,
  pulsesSentence,
} from './accounts.ts';
import { checkMoment, current, fail, lanes } from './api.ts';
import { noteFlaws, type Stretch } from './flaws.ts';
import { lineMatcher, needsConsole, signalNamed } from './names.ts';

export interface OutputChange extends Moment {
  on: boolean;
}

export interface Pulse {
  on: Moment;
  /** Absent if the output was still on when the scenario ended. */
  off?: Moment;
}

export interface Line extends Moment {
  /** Without its line ending, or spaces round it. */
  text: string;
}

/** pinMode() makes an output LOW, so an active-low one is on until the sketch writes to it. */
const SET_UP_US = 1000;

/** A lamp that one state turns off, and the next on again, stays lit to any eye. */
const UNSEEN_GAP_US = 1000;
/** Between shorter pulses, such a gap is part of a wave. */
const STEADY_US = 50e3;

/** The edges come on and off in turn. */
function pulsesOf(edges: OutputChange[], output: string, endUs: number): Pulse[] {
  const usAt = (index: number): number => edges[index]?.us ?? endUs;
  const opensGap = (index: number): boolean =>
    edges[index + 1]?.on === true &&
    index > 0 &&
    usAt(index + 1) - usAt(index) < UNSEEN_GAP_US &&
    Math.min(usAt(index) - usAt(index - 1), usAt(index + 2) - usAt(index + 1)) >= STEADY_US;
  const seen = edges.filter((_, index) => !opensGap(index) && !opensGap(index - 1));
  return seen.flatMap((edge, index) => {
    if (!edge.on) return [];
    const [on, off] = [onLane(output, momentOf(edge)), seen[index + 1]];
    return off ? { on, off: onLane(output, momentOf(off)) } : { on };
  });
}

function accounted<Value>(value: Value, account: Omit<Account, 'value'>): Value {
  keepAccount(current('finding'), { value, ...account });
  return value;
}

function onLane<Found extends Moment>(lane: string, moment: Found): Found {
  lanes.set(moment, lane);
  return moment;
}

/** What a scenario recorded, or a part of that. It is read anew for each run that is judged. */
export class Recording {
  readonly #stretch: () => Stretch;

  constructor(stretch: () => Stretch) {
    this.#stretch = stretch;
  }

  /** When the sketch started. */
  get start(): Moment {
    return this.#mark(undefined);
  }

  at(name: string): Moment {
    return this.#mark(String(name));
  }

  slice(from: Moment | string | undefined, to?: Moment | string): Recording {
    const usOf = (end: Moment | string): number =>
      typeof end === 'string' ? this.at(end).us : checkMoment(end).us;
    return new Recording(() => {
      const { take, fromUs, toUs } = this.#stretch();
      if (!from) fail(`In ${quoted(take.id)}, the moment from which to look never came.`);
      return {
        take,
        fromUs: Math.max(fromUs, usOf(from)),
        toUs: Math.min(toUs, to ? usOf(to) : Infinity),
      };
    });
  }

  edges(output: string): OutputChange[] {
    const { all, isWithin, sentence } = this.#edges(output);
    const edges = all.filter(isWithin).map((edge) => onLane(output, edge));
    return accounted(edges, { sentence });
  }

  pulses(output: string): Pulse[] {
    const { pulses, isWithin, sentence } = this.#edges(output);
    return accounted(
      pulses().filter(({ on }) => isWithin(on)),
      { sentence },
    );
  }

  duty(output: string): number {
    const signal = signalNamed(output, 'output');
    const stretch = this.#read(signal);
    const { take, fromUs, toUs } = stretch;
    const startUs = Math.max(fromUs, this.start.us);
    if (toUs <= startUs) fail(`In ${quoted(take.id)}, no time lay between the two moments.`);
    const duty = dutyOf(take.events, output, startUs, toUs);
    return accounted(duty, { sentence: () => dutySentence(stretch, signal.label, duty) });
  }

  presses(button: string): { down: Moment; up: Moment }[] {
    const stretch = this.#read(signalNamed(button, 'button'));
    const { events } = stretch.take;
    const played = eventsOf(events, 'button')
      .filter(({ signal }) => signal === button)
      .sort(byTime);
    let taken = 0;
    // A press bounces as often on its way up as on its way down.
    return eventsOf(events, 'gesture')
      .filter(({ signal }) => signal === button)
      .flatMap(({ edgesUs: { length } }) => {
        const [down, up] = [played[taken + length / 2 - 1], played[(taken += length) - 1]];
        if (!down || !up || !within(stretch)(down)) return [];
        return { down: onLane(button, momentOf(down)), up: onLane(button, momentOf(up)) };
      });
  }

  lines(wanted?: string | RegExp): Line[] {
    needsConsole();
    const matches = lineMatcher(wanted ?? /^/);
    const stretch = this.#read('console');
    if (typeof wanted === 'string') current('finding').lines.push(wanted);
    const lines = wholeLines(eventsOf(stretch.take.events, 'line').sort(byTime))
      .filter(within(stretch))
      .map((line) => onLane('console', { ...momentOf(line), text: textOf(line) }))
      .filter(({ text }) => matches(text));
    return accounted(lines, { isConsole: true, sentence: () => exchangeSentence(stretch, lines) });
  }

  #read(wire: Signal | 'console'): Stretch {
    const stretch = this.#stretch();
    const lane = wire === 'console' ? wire : wire.name;
    const fromUs = Math.max(stretch.fromUs, this.start.us);
    current('finding').place = { fromUs, toUs: Math.max(fromUs, stretch.toUs), lane };
    current('finding').signals.push(lane);
    noteFlaws(stretch, wire);
    return stretch;
  }

  #edges(output: string): {
    all: OutputChange[];
    pulses: () => Pulse[];
    isWithin: (moment: Moment) => boolean;
    sentence: () => string;
  } {
    const signal = signalNamed(output, 'output');
    const stretch = this.#read(signal);
    const { events, end } = stretch.take;
    const all = edgesOf(events, output, end?.us ?? 0);
    const [on, off] = all;
    const rewired = eventsOf(current('run').trace.events, 'workaround').flatMap(
      ({ signals = [] }) => signals,
    );
    const { active } =
      rewired.findLast((change) => change.name === output && change.active) ?? signal;
    const isSetUp = active === 'low' && on && off && off.us - on.us < SET_UP_US;
    const edges = isSetUp ? all.slice(2) : all;
    const pulses = (): Pulse[] => pulsesOf(edges, output, end?.us ?? 0);
    const sentence = (): string => pulsesSentence(stretch, signal.label, pulses());
    return { all: edges, pulses, isWithin: within(stretch), sentence };
  }

  #mark(name: string | undefined): Moment {
    const { take } = this.#stretch();
    const marks = eventsOf(take.events, 'mark');
    const mark = marks.find((each) => each.name === name);
    if (mark) return momentOf(mark);
    const names = marks.flatMap((each) => (each.name === undefined ? [] : quoted(each.name)));
    throw new Error(
      `The scenario has no mark ${quoted(name ?? '')}; it has ${listed(names) || 'none'}.`,
    );
  }
}

/** The very end of a scenario belongs to it, and the end of a slice to the next. */
function within({ take, fromUs, toUs }: Stretch): (moment: { us: number }) => boolean {
  return ({ us }) => us >= fromUs && (us < toUs || (us === toUs && us === take.end?.us));
}
