import { listed, quoted } from '../common/text.ts';
import { partOf } from '../parts/parts.ts';
import type { Signal } from '../profile/signal.ts';
import { timedBytes } from '../trace/bytes.ts';
import { byTime, type Moment, momentOf } from '../trace/moment.ts';
import { textOf } from '../trace/spelling.ts';
import { eventsOf } from '../trace/trace.ts';
import { dutyOf } from '../trace/waveform.ts';
import {
  type Account,
  bytesSentence,
  dutySentence,
  exchangeSentence,
  keepAccount,
  pulsesSentence,
  valueSentence,
  valuesSentence,
} from './accounts.ts';
import { checkMoment, current, fail, lanes } from './api.ts';
import { noteFlaws } from './flaws.ts';
import { lineMatcher, needsConsole, signalNamed } from './names.ts';
import { edgesIn, type OutputChange, type Pulse, pulsesIn } from './pulses.ts';
import { linesIn, type Stretch } from './take.ts';
import { changesIn, dutyByHand, readValue } from './values.ts';

export interface Line extends Moment {
  /** Without its line ending, or spaces round it. */
  text: string;
}

/** A part's value, whose form goes by its kind. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Value = any;

export interface ValueChange extends Moment {
  value: Value;
}

/** A report shows this much of what led up to a value. */
const LOOK_BACK_US = 1e6;

function accounted<Given>(value: Given, account: Omit<Account, 'value'>): Given {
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
    return new Recording(() => {
      const { take, fromUs, toUs } = this.#stretch();
      if (!from) fail(`In ${quoted(take.id)}, the moment from which to look never came.`);
      return {
        take,
        fromUs: Math.max(fromUs, this.#usOf(from)),
        toUs: Math.min(toUs, to ? this.#usOf(to) : Infinity),
      };
    });
  }

  edges(output: string): OutputChange[] {
    const [stretch, signal] = this.#output(output);
    const edges = edgesIn(stretch.take, signal).filter(within(stretch));
    for (const edge of edges) onLane(output, edge);
    return accounted(edges, { sentence: () => pulsesSentence(stretch, signal) });
  }

  pulses(output: string): Pulse[] {
    const [stretch, signal] = this.#output(output);
    const pulses = pulsesIn(stretch.take, signal).filter(({ on }) => within(stretch)(on));
    for (const moment of pulses.flatMap(Object.values)) onLane(output, moment);
    return accounted(pulses, { sentence: () => pulsesSentence(stretch, signal) });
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

  /** `up` is absent for a button that was still down when the scenario ended. */
  presses(button: string): { down: Moment; up?: Moment }[] {
    const stretch = this.#read(signalNamed(button, 'button'));
    const own = stretch.take.events.filter((event) => 'signal' in event && event.signal === button);
    const played = eventsOf(own, 'button').sort(byTime);
    let taken = 0;
    // A press bounces as often on its way up as on its way down.
    const lastEdges = own
      .flatMap((event) => {
        if (event.type === 'hold') return event.edges;
        return event.type === 'gesture' ? [1, 1].fill(event.edgesUs.length / 2) : [];
      })
      .map((edges) => played[(taken += edges) - 1]);
    return lastEdges.flatMap((down, index) => {
      const up = lastEdges[index + 1];
      const isCutOff = !up && index + 1 < lastEdges.length;
      if (index % 2 === 1 || !down || isCutOff || !within(stretch)(down)) return [];
      return {
        down: onLane(button, momentOf(down)),
        ...(up && { up: onLane(button, momentOf(up)) }),
      };
    });
  }

  values(name: string): ValueChange[] {
    const signal = signalNamed(name);
    const stretch = this.#read(signal);
    const all = changesIn(stretch.take, signal);
    const changes = all.filter(within(stretch));
    return accounted(
      changes.map((each) =>
        onLane(name, { ...momentOf(each), value: readValue(signal, each.value) }),
      ),
      {
        sentence: () =>
          valuesSentence(
            stretch,
            signal,
            changes,
            all.findLast(({ us }) => us < stretch.fromUs),
          ),
      },
    );
  }

  value(name: string, at?: Moment | string): Value {
    const signal = signalNamed(name);
    const { take, toUs } = this.#stretch();
    const us = at === undefined ? toUs : this.#usOf(at);
    const stretch = this.#read(signal, { take, fromUs: -Infinity, toUs: us });
    const all = changesIn(take, signal);
    // What is set at the end of a slice belongs to the next.
    const index = all.findLastIndex(at === undefined ? within(stretch) : (each) => each.us <= us);
    const last = all[index];
    const duty = signal.kind === 'output' ? dutyByHand(all, index, us) : undefined;
    // A wave's level at a mark is chance. At one of the sketch's own moments, such as a clock's edge, it is not.
    const isDuty =
      duty !== undefined &&
      [take.end, ...eventsOf(take.events, 'mark')].some((moment) => moment?.us === us);
    const value = isDuty ? duty : last ? last.value : partOf(signal).initial(signal);
    const sinceUs = Math.min(us, Math.max(last?.us ?? this.start.us, us - LOOK_BACK_US));
    current('finding').place = { fromUs: sinceUs, toUs: us, lane: name };
    return accounted(readValue(signal, value), {
      isWhole: true,
      sentence: () => valueSentence(stretch, signal, value),
    });
  }

  /** What `board.random` gave, in order. */
  randoms(): number[] {
    const stretch = this.#stretch();
    return eventsOf(stretch.take.events, 'random')
      .filter(within(stretch))
      .map(({ value }) => value);
  }

  bytes(): Uint8Array {
    needsConsole();
    const stretch = this.#read('console');
    const pieces = eventsOf(stretch.take.events, 'line').sort(byTime).flatMap(timedBytes);
    const bytes = Uint8Array.from(
      Buffer.concat(pieces.filter(within(stretch)).map((each) => each.bytes)),
    );
    return accounted(bytes, { isConsole: true, sentence: () => bytesSentence(stretch, bytes) });
  }

  lines(wanted?: string | RegExp): Line[] {
    needsConsole();
    const matches = lineMatcher(wanted ?? /^/);
    const stretch = this.#read('console');
    if (typeof wanted === 'string') current('finding').lines.push(wanted);
    const lines = linesIn(stretch.take)
      .filter(within(stretch))
      .map((line) => onLane('console', { ...momentOf(line), text: textOf(line) }))
      .filter(({ text }) => matches(text));
    return accounted(lines, { isConsole: true, sentence: () => exchangeSentence(stretch, lines) });
  }

  #usOf(moment: Moment | string): number {
    return typeof moment === 'string' ? this.at(moment).us : checkMoment(moment).us;
  }

  #read(wire: Signal | 'console', stretch = this.#stretch()): Stretch {
    const lane = wire === 'console' ? wire : wire.name;
    const fromUs = Math.max(stretch.fromUs, this.start.us);
    current('finding').place = { fromUs, toUs: Math.max(fromUs, stretch.toUs), lane };
    current('finding').signals.push(lane);
    noteFlaws(stretch, wire);
    return stretch;
  }

  /** With the level at which it is on as this run had it. */
  #output(output: string): [Stretch, Signal] {
    const signal = signalNamed(output, 'output');
    const rewired = eventsOf(current('run').trace.events, 'workaround').flatMap(
      ({ signals = [] }) => signals,
    );
    const { active = signal.active } =
      rewired.findLast((change) => change.name === output && change.active) ?? signal;
    return [this.#read(signal), { ...signal, active }];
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
