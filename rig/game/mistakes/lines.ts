// Mistakes in the game's lines. There is one for each line that has the fault.
import { quoted } from '../../common/text.ts';
import { type FailedCheck, MISSPELT, type Mistake, printing } from '../../lab/mistakes.ts';
import { subjectOf } from '../evidence/subject.ts';
import { gameSchema } from '../profile/schema.ts';
import { type LineKind, wantedLine } from '../reader/wording.ts';
import { mistake } from './case.ts';

/** The checks of a line, each with those that are timed by that line, or read a number in it. */
const NEEDED_BY: Record<string, string[]> = {
  'startup.first-line': [],
  'rounds.line': ['restart.new-game'],
  'playback.turn-line': ['playback.turn-time', 'timeout.idle'],
  'answers.round-line': ['answers.at-once'],
  'answers.game-over-line': [
    'answers.at-once',
    'answers.score',
    'restart.score',
    'restart.new-game',
  ],
  'answers.press-lines': [],
  'answers.win': [],
  'timeout.line': ['timeout'],
  'restart.start-line': [],
};

export const LINE_CHECKS = Object.keys(NEEDED_BY);

const fault = (what: string, advice: string): typeof MISSPELT => ({
  title: (line) => `The line ${quoted(line)} ${what}`,
  advice,
});

const FAULTS = {
  'misspelt-line': MISSPELT,
  'missing-line': fault('is missing', 'Print it where the assignment says, with println().'),
  'extra-line': fault(
    'comes where it is not due',
    'Print it once, as the game moves on, and not on every pass of loop().',
  ),
  'wrong-round-number': fault('has the wrong number', 'Check the number that is printed with it.'),
};

export function faultOf(check: FailedCheck): keyof typeof FAULTS | undefined {
  const { kind, line, isExtra } = subjectOf(check);
  if (!kind || check.missed.length > 0) return undefined;
  if (isExtra || !line) return isExtra ? 'extra-line' : 'missing-line';
  return line.likeness === 'exact' ? 'wrong-round-number' : 'misspelt-line';
}

export const faultyLines = (id: keyof typeof FAULTS): Mistake =>
  mistake<LineKind>(id, {
    explains: [...LINE_CHECKS, 'startup.once'],
    sign: ({ check }) => faultOf(check) === id && subjectOf(check).kind,
    only: (other, { sign }) => faultOf(other) === id && subjectOf(other).kind === sign,
    // A near miss is understood and timed like the exact line.
    hides: ({ check }) => (id === 'misspelt-line' ? [] : (NEEDED_BY[check.id] ?? [])),
    isObstacle: id === 'missing-line',
    ...(id !== 'wrong-round-number' && {
      kind: ({ sign }) => sign,
      kinds: Object.keys(gameSchema.shape.lines.unwrap().shape),
    }),
    title: ({ profile, sign }) => FAULTS[id].title(wantedLine(profile, sign)),
    advice: FAULTS[id].advice,
    at: ({ check, source }) =>
      id === 'misspelt-line' ? printing(source, subjectOf(check).line?.text) : [],
  });
