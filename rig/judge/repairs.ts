// What a tested edit shows: which failures are one mistake, and on which line.
import { counted, listed, printable } from '../common/text.ts';
import type { Scheme } from '../profile/scheme.ts';
import type { EventOf, TraceEvent } from '../trace/events.ts';
import type { RepairEdit, RepairKind } from '../trace/repair.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';
import { likeliest } from './places.ts';
import type { Cause, Check } from './result.ts';

type Repair = EventOf<'repair'>;

const MOST_WARNINGS = 3;

/** The slips that have a name. The edit has shown that this is one. */
const SLIPS: Partial<Record<RepairKind, [title: string, advice: string]>> = {
  'assignment-as-test': [
    'A test has = where it needs ==',
    'One = stores a value; == compares two.',
  ],
  'test-as-assignment': ['A statement has == where it needs =', '== compares, and stores nothing.'],
  'stray-semicolon': [
    'A semicolon ends an if or a loop too early',
    'What follows that semicolon runs once, whatever the test says.',
  ],
  'missing-break': ['A case has no break', 'Without one, the next case runs too.'],
  'missing-braces': [
    'Lines are indented under an if or a loop, with no braces round them',
    'Without braces, only the first statement belongs to it.',
  ],
  'shadowed-variable': [
    'A new variable hides another of the same name',
    'A type before a name makes a new variable, and leaves the outer one as it was.',
  ],
  'forgetful-variable': [
    'A variable forgets its value from one call to the next',
    'A local variable starts afresh each time, unless it is static.',
  ],
  'narrow-type': ["A variable's type cannot hold its values", 'What does not fit is cut off.'],
};

function sentenceOn({ edits, mends, isLast }: Repair, isFirst: boolean): string {
  const hasTabs = new Set(edits.map(({ file }) => file)).size > 1;
  const places = edits.map(({ file, line }) => (hasTabs ? `${line} of ${file}` : String(line)));
  const lines = `${edits.length > 1 ? 'lines' : 'line'} ${edits.length > 6 ? `${places[0]} and ${edits.length - 1} others` : listed(places)}`;
  const these =
    mends.length === 1 ? `${mends[0]} passes` : `these ${counted(mends.length, 'check')} pass`;
  return printable(
    `With ${lines} changed${isFirst ? '' : ' too'}, ${these}${isLast ? ', and none fails' : ''}.`,
  );
}

function causeOf(repair: Repair, signs: Cause[], checks: Check[], isFirst: boolean): Cause {
  const { kind, edits, mends, isLast, wasDeaf } = repair;
  const own = checks.filter(({ id }) => mends.includes(id));
  const failed = own.find(({ status }) => status === 'fail');
  const [sign] = signs;
  const [title, advice] = SLIPS[kind] ?? [];
  const source = likeliest(edits);
  // Advice was a guess at where the mistake lies, and stays only if the edit bears it out.
  const isBorneOut =
    ['text', 'set-up'].includes(kind) ||
    sign?.source?.some((guess) =>
      source.some(({ file, line }) => file === guess.file && line === guess.line),
    );
  const shown = edits.filter((edit): edit is RepairEdit => edit.after !== undefined);
  return {
    id: sign?.id ?? 'tested-repair',
    ...(sign ? sign.kind && { kind: sign.kind } : { kind }),
    title:
      title ??
      sign?.title ??
      (failed ? `${failed.id}: ${failed.title}` : 'Another mistake lies behind that one'),
    evidence:
      (title ? undefined : sign?.evidence) ??
      failed?.message ??
      'It shows once the one before it is mended.',
    advice: [sentenceOn(repair, isFirst), advice ?? (isBorneOut && sign?.advice)]
      .filter(Boolean)
      .join(' '),
    checks: [
      ...new Set([
        ...signs.flatMap((each) => each.checks),
        ...own.filter(({ status }) => status === 'fail' || !failed).map(({ id }) => id),
      ]),
    ],
    source,
    ...(shown.length > 0 && { repair: { edits: shown, mends } }),
    tested: {
      kind,
      mends,
      ...(isLast && { isLast }),
      ...(wasDeaf && { wasDeaf }),
      signs: signs.map(({ id, kind, checks, repeats }) => ({ id, kind, checks, repeats })),
    },
  };
}

export const withoutEdits = (repair: Repair): Repair => ({
  ...repair,
  edits: repair.edits.map(({ file, line }) => ({ file, line })),
});

/** Those that the profile, as it now is, lets count and lets be seen. */
export function repairsIn({ events }: Trace, { repair, showRepair }: Scheme): Repair[] {
  const all = repair === false ? [] : eventsOf(events, 'repair');
  return showRepair === false ? all.map(withoutEdits) : all;
}

/** Each repair takes the place of the causes whose failures it mends. Those that it leaves come after. */
export function withRepairs(causes: Cause[], checks: Check[], all: Repair[]): Cause[] {
  // Nothing may show of a check that is hidden from this reader.
  const isKnown = (id: string): boolean =>
    checks.some((check) => check.id === id && check.status !== 'skipped');
  const isWhole = all.every(({ mends }) => mends.every(isKnown));
  const repairs = all
    .map((each) => ({ ...each, mends: each.mends.filter(isKnown), isLast: each.isLast && isWhole }))
    .filter(({ mends }) => mends.length > 0);
  const failed = checks.filter(({ status }) => status === 'fail').map(({ id }) => id);
  // A profile may have changed since, so that what was mended no longer fails.
  if (!repairs[0]?.mends.some((id) => failed.includes(id))) return causes;
  const isMended = ({ checks: ids }: Cause): boolean =>
    ids.length > 0 && ids.every((id) => repairs.some(({ mends }) => mends.includes(id)));
  /** The last of the repairs that mend the most of its checks. */
  const ownerOf = (cause: Cause): number => {
    const counts = repairs.map(
      ({ mends }) => cause.checks.filter((id) => mends.includes(id)).length,
    );
    return isMended(cause) ? counts.lastIndexOf(Math.max(...counts)) : -1;
  };
  return [
    ...repairs.map((repair, index) =>
      causeOf(
        repair,
        causes.filter((cause) => ownerOf(cause) === index && !cause.isAlternative),
        checks,
        index === 0,
      ),
    ),
    ...causes.filter((cause) => !isMended(cause)),
  ];
}

/**
 * A warning bears on a failure while some failure has no line of its own. It is the compiler's guess,
 * and is worded so.
 */
export function warningNotes(
  source: readonly TraceEvent[],
  causes: Cause[],
  checks: Check[],
): string[] {
  const placed = causes.flatMap((cause) => (cause.source ? cause.checks : []));
  if (checks.every(({ id, status }) => status !== 'fail' || placed.includes(id))) return [];
  const isTold = ({ kind }: EventOf<'warning'>): boolean =>
    causes.some(({ tested }) => tested?.kind === kind);
  return eventsOf(source, 'warning')
    .filter((warning) => !isTold(warning))
    .slice(0, MOST_WARNINGS)
    .map(({ kind, file, line }) =>
      printable(`The compiler suspects ${file}:${line}. ${SLIPS[kind]?.join('. ')}`),
    );
}
