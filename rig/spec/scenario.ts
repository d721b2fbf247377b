import { inMs, printable, quoted } from '../common/text.ts';
import { type Duration, durationUs } from '../profile/duration.ts';
import { cannot } from '../trace/abilities.ts';
import { wholeLines } from '../trace/line-assembler.ts';
import { eventsOf } from '../trace/trace.ts';
import { typedIn } from './accounts.ts';
import { at, current, stop } from './api.ts';
import type { ScenarioBoard } from './board.ts';
import { brokenSpec, CheckEnded } from './finding.ts';
import { noteFlaws } from './flaws.ts';
import { Recording } from './recording.ts';
import { placeInSpec } from './spec-place.ts';
import type { Stretch, Take } from './take.ts';

export interface Scenario {
  /** Its title, with a number where an earlier one has the same. */
  id: string;
  /** Changes with the function's code, and not with its layout. */
  digest: string;
  place: string;
  rolloverUs?: number;
  play: (board: ScenarioBoard) => unknown;
}

const LATEST_ROLLOVER_MS = 600_000;

/** Set while spec files are being loaded. */
export const declared: { scenarios?: Scenario[] } = {};

/** FNV-1a. It tells an edit from none, and guards against nobody. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (const character of text)
    hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return hash >>> 0;
}

const digestOf = (play: Scenario['play'], rolloverUs?: number): string =>
  hashOf(String(play).replace(/\/\/.*|[\s;,'"]/g, '') + (rolloverUs ?? '')).toString(16);

/** In whole milliseconds, since `millis()` wraps on one. */
function rolloverOf(options: { rolloverAfter?: Duration }): number | undefined {
  const { rolloverAfter, ...others } = options;
  if (Object.keys(others).length > 0 || typeof options !== 'object')
    throw new TypeError(
      "scenario() takes { rolloverAfter: '5 s' } after its function, or nothing.",
    );
  if (rolloverAfter === undefined) return undefined;
  const ms = Math.round(durationUs(rolloverAfter) / 1000);
  if (ms >= 1 && ms <= LATEST_ROLLOVER_MS) return ms * 1000;
  throw new RangeError('rolloverAfter must lie within the scenario: from 1 ms to 10 min.');
}

function stalled(
  take: Take,
  toUs: number,
  awaited: Required<Required<Take>['end']>['awaited'],
): CheckEnded {
  const { fromUs, signal: name, on, line } = awaited;
  const signal = current('profile').signals.find((each) => each.name === name);
  at(fromUs, toUs, name);
  if (name !== undefined) current('finding').signals.push(name);
  // Text is stored in quotes, and a RegExp between slashes.
  if (line?.startsWith('"')) current('finding').lines.push(line.slice(1, -1));
  if (signal ?? line) noteFlaws({ take, fromUs: -Infinity, toUs }, signal ?? 'console');
  const last = wholeLines(eventsOf(take.events, 'line')).at(-1);
  const printed = last ? `The last line was ${quoted(last.text.trim())}.` : 'Nothing was printed.';
  const typed = typedIn({ take, fromUs: -Infinity, toUs });
  const waited = `In ${quoted(take.id)}, ${typed ? `${typed}, and` : 'the rig'} waited ${inMs(toUs - fromUs, 0)} for`;
  const change = signal
    ? `the ${signal.label} to ${on ? 'come on' : 'go off'}`
    : 'setup() to return';
  const message =
    line === undefined
      ? `${waited} ${change}, and it did not.`
      : `${waited} the line ${printable(line)}, and it did not come. ${printed}`;
  return new CheckEnded({ kind: 'stall', scenario: take.id, message });
}

/** A scenario's recording is read only if it was played, as it now stands, to its end. */
function wholeTake({ id, digest }: Scenario): Stretch {
  const { takes, trace, end } = current('run');
  const take = takes.get(id);
  const { scenarios } = current('finding');
  if (!scenarios.includes(id)) scenarios.push(id);
  const wasPlayed = end && !end.error && trace.events.some(({ type }) => type === 'reset');
  if (take ? take.digest !== digest : wasPlayed) {
    const how = take ? 'has changed since' : 'did not exist when';
    stop(
      'undecided',
      `The scenario ${quoted(id)} ${how} this trace was made. Play the sketch again.`,
    );
  }
  if (!take?.end) stop('unseen', `The scenario ${quoted(id)} was not played.`);
  const { us, awaited, lacks, broke } = take.end;
  if (lacks) {
    const needs = `The scenario ${quoted(id)} needs that: give the source with --sketch, or name this check under leaveOut.`;
    stop('unplayable', `${cannot(lacks)} ${needs}`);
  }
  if (broke !== undefined) throw new CheckEnded(brokenSpec(broke));
  if (eventsOf(take.events, 'halt').some(({ reason }) => reason === 'unsupported')) {
    stop('undecided', 'The sketch reached something that the virtual bench cannot run.');
  }
  if (awaited) throw stalled(take, us, awaited);
  return { take, fromUs: -Infinity, toUs: us };
}

/** Declares what is done to the board. It is played once, and checks read what it recorded. */
export function scenario(
  title: string,
  play: Scenario['play'],
  options: { rolloverAfter?: Duration } = {},
): Recording {
  const { scenarios } = declared;
  if (!scenarios) throw new Error('scenario() belongs in describe() or above it, not in it().');
  if (typeof title !== 'string' || typeof play !== 'function') {
    throw new TypeError('scenario() takes a title and a function.');
  }
  let id = title;
  for (let copy = 2; scenarios.some((other) => other.id === id); copy++) id = `${title} (${copy})`;
  const [rolloverUs, place] = [rolloverOf(options), placeInSpec(new Error())];
  const own = { id, digest: digestOf(play, rolloverUs), place, play, rolloverUs };
  scenarios.push(own);
  return new Recording(() => wholeTake(own));
}
