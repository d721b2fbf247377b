import { quoted } from '../../common/text.ts';
import { wholeLines } from '../../trace/line-assembler.ts';
import { isMisspelling, shapeOf } from '../../trace/spelling.ts';
import { eventsOf } from '../../trace/trace.ts';
import { showsLife } from '../../trace/values.ts';
import type { Facts } from '../facts.ts';
import { type BenchChange, mistake } from '../mistake.ts';
import { printing } from '../places.ts';

export const MISSPELT = {
  title: (line: string): string => `The line ${quoted(line)} is not spelt as the assignment has it`,
  advice: 'Match capitals, spaces and punctuation exactly, and end the line with println().',
};

/** A line that a failed check looked for and that never came, beside one much like it that none looked for. */
function respellings({ drafts, events }: Facts): BenchChange[] {
  const wantedBy = (checks: Facts['drafts']): Set<string> =>
    new Set(checks.flatMap(({ lines = [] }) => lines.map(shapeOf)));
  const missed = wantedBy(drafts.filter(({ status }) => status === 'fail'));
  if (missed.size === 0) return [];
  const wanted = wantedBy(drafts);
  const printed = new Set(
    wholeLines(eventsOf(events, 'line')).map(({ text, meant }) => shapeOf(meant ?? text)),
  );
  const others = [...printed].filter((shape) => !wanted.has(shape));
  const spellings = [...missed].flatMap((meant) => {
    const near = printed.has(meant)
      ? undefined
      : others.find((shape) => isMisspelling(shape, meant));
    return near === undefined ? [] : { printed: near, meant };
  });
  // One check may need them all.
  return [spellings, ...spellings.map((one) => [one])].flatMap((some) =>
    some.length > 0 ? { spellings: some } : [],
  );
}

const spellingIn = ({ spellings }: BenchChange): { printed: string; meant: string } =>
  spellings?.[0] ?? { printed: '', meant: '' };

export const misspeltLine = mistake<BenchChange>('misspelt-line', {
  explains: [],
  experiments: respellings,
  isConfirmed: (before, after) => before.passed.every((id) => after.passed.includes(id)),
  chargedTo: 'wiring.console',
  instead: 'read it for what was meant',
  title: ({ sign }) => MISSPELT.title(spellingIn(sign).meant),
  evidence: ({ sign }) =>
    `The sketch prints ${quoted(spellingIn(sign).printed)} in place of ${quoted(spellingIn(sign).meant)}.`,
  advice: MISSPELT.advice,
  at: ({ sign, source }) => printing(source, spellingIn(sign).printed),
});

/** A line that a scenario waited for before it did anything, where the sketch printed nothing. */
function greetings({ run }: Facts): BenchChange[] {
  const awaited = [...run.takes.values()].flatMap(({ events, end }) => {
    const line = end?.awaited?.line ?? '';
    const isQuiet = !events.some(({ type }) => ['line', 'typed', 'gesture'].includes(type));
    return isQuiet && line.startsWith('"') ? line.slice(1, -1) : [];
  });
  return awaited.slice(0, 1).map((greeting) => ({ greeting }));
}

export const missingGreeting = mistake<BenchChange>('missing-line', {
  explains: [],
  experiments: greetings,
  // The bench's own line must not be all that a check passes by.
  isConfirmed: (before, { passed, events }, { greeting }) =>
    passed.length > before.passed.length + 1 &&
    events.some((event) =>
      event.type === 'line' ? event.text.trim() !== greeting : showsLife(event),
    ),
  chargedTo: ({ failures, sign }) =>
    failures.find(({ lines }) => lines?.includes(sign.greeting ?? ''))?.id ?? 'wiring.console',
  instead: "printed it in the sketch's place",
  title: ({ sign }) => `The line ${quoted(sign.greeting ?? '')} is missing`,
  evidence: 'The sketch printed nothing as it started.',
  advice: 'Print it with println() at the end of setup().',
});
