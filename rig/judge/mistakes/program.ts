// Mistakes in how a sketch runs.
import { listed } from '../../common/text.ts';
import type { EventOf } from '../../trace/events.ts';
import { eventsOf } from '../../trace/trace.ts';
import type { Facts } from '../facts.ts';
import { EVERY_CHECK, type Mistake, mistake } from '../mistake.ts';
import { halted, inSource } from '../phrases.ts';
import type { Check, SourceLine } from '../result.ts';
import type { Source } from '../source.ts';

export const ARRAY_ADVICE = 'Make the array long enough, and check the index against its size.';

const HALT_ADVICE: Record<string, string> = {
  hang: 'Look for a loop whose condition can never change, and let loop() return instead.',
  exit: 'A sketch must run for ever. Start again there instead.',
  stack: 'Look for functions that call each other without end, or a very large local array.',
  memory: 'Look for memory that is taken on every pass of loop() and never given back.',
};

/** Where the array on this line is declared, and where its size is. */
function arrayOf(place: Partial<SourceLine>, code: Source): SourceLine[] {
  const names = code.beside([place], 0).flatMap((line) => [...line.code.matchAll(/(\w+)\s*\[/g)]);
  const declared = names.flatMap(([, name]) =>
    code.matching(new RegExp(`\\w\\s+${name}\\s*\\[\\s*\\w+\\s*\\]\\s*[;=]`)).slice(0, 1),
  );
  const sizes = declared.flatMap((line) => /\[\s*([A-Za-z_]\w*)/.exec(line.code)?.[1] ?? []);
  return [
    ...declared,
    ...sizes.flatMap((size) => code.matching(new RegExp(`\\b${size}\\b`)).slice(0, 1)),
  ];
}

function followsHalt({ place }: Check, { source }: Facts): boolean {
  const toUs = place?.toUs ?? -Infinity;
  const bootUs = eventsOf(source, 'reset').findLast(({ us }) => us < toUs)?.us ?? -Infinity;
  return eventsOf(source, 'halt').some(({ us }) => us >= bootUs && us <= toUs);
}

const halt = (id: 'hang' | 'crash', title: string): Mistake =>
  mistake(id, {
    explains: ['nonblocking.keeps-running', EVERY_CHECK],
    sign: ({ source }) => {
      const first = eventsOf(source, 'halt').find(({ reason }) => reason !== 'unsupported');
      return (first?.reason === 'hang') === (id === 'hang') && first;
    },
    only: (other, found) => other.id === 'nonblocking.keeps-running' || followsHalt(other, found),
    isObstacle: true,
    title,
    evidence: ({ sign }) => halted(sign),
    advice: ({ sign }) =>
      HALT_ADVICE[sign.reason] ?? 'Look there for a bad pointer or index, or a division by zero.',
    at: ({ sign }) => [sign],
  });

export const PROGRAM = [
  mistake('unset-memory', {
    explains: ['nonblocking.in-bounds', EVERY_CHECK],
    sign: ({ source }) => eventsOf(source, 'unset-read')[0],
    only: ({ id, place }, { source }) =>
      id === 'nonblocking.in-bounds' ||
      eventsOf(source, 'line').some(
        ({ us, text }) => us === place?.fromUs && text.includes('\ufffd'),
      ),
    title: 'A variable is read before it has a value',
    evidence: ({ sign }) =>
      `The sketch read memory that it never set${inSource(sign)}: ${sign.detail.replace(/\.$/, '')}.`,
    advice:
      'Give it a value where it is declared, as in char line[16] = "". On a board it starts as junk.',
    at: ({ sign }) => [sign],
  }),

  mistake('buffer-overrun', {
    explains: [EVERY_CHECK],
    sign: ({ source }) => eventsOf(source, 'overrun')[0],
    only: ({ id, place }, { run, sign }) =>
      id !== 'nonblocking.no-delay' && (!run.can('see-source') || (place?.toUs ?? 0) >= sign.us),
    title: 'An array is too short, or its index runs too far',
    evidence: ({ sign }) => `The sketch went past an array${inSource(sign)}: ${sign.detail}.`,
    advice: ARRAY_ADVICE,
    at: ({ sign, code }) => [sign, ...arrayOf(sign, code)],
  }),

  halt('hang', 'The sketch hangs'),
  halt('crash', 'The sketch stops running'),

  mistake('does-nothing', {
    explains: [EVERY_CHECK],
    sign: ({ hasWorked }) => !hasWorked,
    isObstacle: true,
    title: 'The sketch does nothing',
    evidence: 'No output came on, and no line was printed.',
    advice: 'Check that this is the right file, and that its pins are those of the assignment.',
  }),
];

export const ownDelays = ({ source }: Facts): EventOf<'delay'>[] =>
  eventsOf(source, 'delay').filter(({ library }) => library === undefined);

export const DELAY_CALL = {
  explains: ['nonblocking.no-delay'],
  title: 'The sketch blocks in delay()',
  evidence: (facts: Facts): string => {
    const calls = ownDelays(facts).map((call) => `delay(${call.ms})${inSource(call)}`);
    return `It calls ${listed(calls.slice(0, 4))}.`;
  },
  advice: 'Store millis() when a wait begins, and test millis() - start on each pass of loop().',
  at: ownDelays,
};
