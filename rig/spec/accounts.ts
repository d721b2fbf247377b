// What a check has read from its recordings, so that its failure can say what the sketch did there.
import { counted, listed, quoted } from '../common/text.ts';
import { hex } from '../parts/fields.ts';
import { partOf } from '../parts/parts.ts';
import type { Signal } from '../profile/signal.ts';
import { bytesOf } from '../trace/bytes.ts';
import type { EventOf } from '../trace/events.ts';
import type { Moment } from '../trace/moment.ts';
import { eventsOf } from '../trace/trace.ts';
import type { CheckFinding } from './finding.ts';
import { type Pulse, pulsesIn } from './pulses.ts';
import { linesIn, type Stretch } from './take.ts';

export interface Account {
  /** What the check was given. */
  value: unknown;
  isConsole?: boolean;
  /** It is a part's value, of which the sentence tells all. */
  isWhole?: boolean;
  /** Few checks fail, so the sentence is made only when it is asked for. */
  sentence(): string;
}

const MOST_TEXTS = 6;
const MOST_TIMES = 4;
const MOST_BYTES = 24;
/** Nobody could tell an output that comes on this soon from one that was never off. */
const AT_START_US = 20e3;

const accounts = new WeakMap<CheckFinding, Account[]>();

export function keepAccount(finding: CheckFinding, account: Account): void {
  const kept = accounts.get(finding) ?? [];
  kept.push(account);
  accounts.set(finding, kept);
}

/** The latest first. */
const accountsOf = (finding: CheckFinding): Account[] => accounts.get(finding)?.toReversed() ?? [];

/** What was typed and printed where the check last read the console. */
export const exchangeIn = (finding: CheckFinding): string | undefined =>
  accountsOf(finding)
    .find(({ isConsole }) => isConsole)
    ?.sentence();

const ofOutput = (account?: Account): string | undefined =>
  account?.isConsole ? undefined : account?.sentence();

export const endsWithValue = (finding: CheckFinding): boolean =>
  accountsOf(finding)[0]?.isWhole === true;

/** What the output did on which an assertion about `subject` failed. */
export function outputBehind(finding: CheckFinding, subject: unknown): string | undefined {
  const all = accountsOf(finding);
  return ofOutput(all.find(({ value }) => value === subject) ?? all[0]);
}

/** What the output did from which a moment is missing. `from` is the start of the time, if that came. */
export function outputLacking(finding: CheckFinding, from?: Moment): string | undefined {
  const lists = accountsOf(finding).filter(({ value }) => Array.isArray(value));
  const lastOf = ({ value }: Account): Partial<Pulse> | undefined => (value as Pulse[]).at(-1);
  const open = lists.filter((each) => typeof lastOf(each)?.on === 'object' && !lastOf(each)?.off);
  return ofOutput(
    open.find((each) => lastOf(each)?.on === from) ??
      lists.find((each) => !lastOf(each) || open.includes(each)) ??
      lists[0],
  );
}

const startOf = ({ take }: Stretch): number =>
  eventsOf(take.events, 'mark').find(({ name }) => name === undefined)?.us ?? 0;

const timeIn = (stretch: Stretch, us: number): string =>
  `${(Math.max(0, us - startOf(stretch)) / 1e6).toFixed(2)} s`;

/** `In "title"`, with the times of a slice. */
function where(stretch: Stretch): string {
  const { take, fromUs, toUs } = stretch;
  const isWhole = fromUs <= startOf(stretch) + AT_START_US && toUs >= (take.end?.us ?? 0);
  const part = isWhole ? '' : `, from ${timeIn(stretch, fromUs)} to ${timeIn(stretch, toUs)}`;
  return `In ${quoted(take.id)}${part}`;
}

export const dutySentence = (stretch: Stretch, label: string, duty: number): string =>
  `${where(stretch)}, the ${label} was on for ${Number((duty * 100).toFixed(1))} % of the time.`;

export function pulsesSentence(stretch: Stretch, signal: Signal): string {
  const { take, fromUs, toUs } = stretch;
  const at = ({ us }: Moment): string => timeIn(stretch, us);
  const isAtStart = ({ on }: Pulse): boolean => on.us < startOf(stretch) + AT_START_US;
  const seen = pulsesIn(take, signal).filter(
    ({ on, off }) => on.us < toUs && (off?.us ?? Infinity) > fromUs,
  );
  const [first, last] = [seen[0], seen.at(-1)];
  const subject = `${where(stretch)}, the ${signal.label}`;
  if (!first || !last) return `${subject} did not come on.`;
  const isEarly = first.on.us < fromUs || (isAtStart(first) && seen.length <= MOST_TIMES);
  const later = isEarly ? seen.slice(1) : seen;
  const times = later.length > MOST_TIMES ? '' : `, at ${listed(later.map(({ on }) => at(on)))}`;
  const count = later.length === 1 ? 'once' : `${later.length} times`;
  const phrases = [
    isEarly && (isAtStart(first) ? 'was on from the start' : `had been on since ${at(first.on)}`),
    later.length > 0 && `came on ${isEarly ? 'again ' : ''}${count}${times}`,
    last.off ? seen.length === 1 && `went off at ${at(last.off)}` : 'stayed on',
  ];
  return `${subject} ${phrases.filter((phrase) => phrase !== false).join(', and ')}.`;
}

function stateOf(signal: Signal, value: unknown): string {
  const [part, { label }] = [partOf(signal), signal];
  return part.sentence?.(value, label) ?? `the ${label} was at ${part.text(value)}`;
}

export const valueSentence = (stretch: Stretch, signal: Signal, value: unknown): string =>
  `In ${quoted(stretch.take.id)}, at ${timeIn(stretch, stretch.toUs)}, ${stateOf(signal, value)}.`;

/** `earlier` is its last change before the stretch. */
export function valuesSentence(
  stretch: Stretch,
  signal: Signal,
  changes: { value: unknown }[],
  earlier = { value: partOf(signal).initial(signal) },
): string {
  const subject = `${where(stretch)}, the ${signal.label}`;
  if (changes.length === 0)
    return `${where(stretch)}, nothing changed: ${stateOf(signal, earlier.value)}.`;
  const { text, height } = partOf(signal);
  const texts = changes
    .slice(0, MOST_TEXTS)
    .map(({ value }) => (height ? text(value) : `"${text(value)}"`));
  const more = changes.length - texts.length;
  return `${subject} went to ${texts.join(', then ')}${more > 0 ? `, and changed ${counted(more, 'more time')}` : ''}.`;
}

const inHex = (bytes: Uint8Array): string =>
  [...bytes.subarray(0, MOST_BYTES)].map(hex).join(' ') + (bytes.length > MOST_BYTES ? ' …' : '');

export function bytesSentence(stretch: Stretch, came: Uint8Array): string {
  const sent = Buffer.concat(typedEvents(stretch).map(bytesOf));
  const typed = sent.length > 0 ? `the rig sent ${inHex(sent)}, and ` : '';
  return `${where(stretch)}, ${typed}the sketch sent ${inHex(came) || 'nothing'}.`;
}

function some(texts: string[], noun: string): string {
  const more = texts.length - MOST_TEXTS;
  const shown = texts.slice(0, MOST_TEXTS).map((text) => quoted(text));
  return listed(more > 0 ? [...shown, counted(more, `more ${noun}`)] : shown);
}

/** A slice often begins where the command that it is about ends. */
const typedEvents = ({ take, fromUs, toUs }: Stretch): EventOf<'typed'>[] =>
  eventsOf(take.events, 'typed').filter(
    ({ us, endUs, text }) => text !== '' && us < toUs && endUs >= fromUs - AT_START_US,
  );

/** `the rig typed …`, of the stretch alone: the rest of its scenario may be a hidden check's. */
export function typedIn(stretch: Stretch): string | undefined {
  const texts = typedEvents(stretch).map(({ text }) =>
    text.replaceAll('\n', '\\n').replaceAll('\r', '\\r'),
  );
  return texts.length > 0 ? `the rig typed ${some(texts, 'text')}` : undefined;
}

/** Of many lines, it tells those that the check looked for. */
export function exchangeSentence(stretch: Stretch, matching: { text: string }[]): string {
  const { take, fromUs, toUs } = stretch;
  const all = linesIn(take)
    .filter(({ us }) => us >= fromUs && us < toUs)
    .map(({ text }) => text.trim());
  const isNarrowed = all.length > MOST_TEXTS && matching.length > 0 && matching.length < all.length;
  const texts = isNarrowed ? matching.map(({ text }) => text) : all;
  const printed = `${isNarrowed ? ', among other lines,' : ''} ${some(texts, 'line') || 'nothing'}`;
  const typed = typedIn(stretch);
  return `${where(stretch)}, ${typed ? `${typed}, and ` : ''}the sketch printed${printed}.`;
}
