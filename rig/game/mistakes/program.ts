// How the mistakes of any program show in a game, and work that is unfinished.
import { type FailedCheck, type Fields, PROGRAM, refined } from '../../lab/mistakes.ts';
import { eventsOf } from '../../lab/checks.ts';
import { type Case, GAME_GROUPS, getsFar, HOW_OFTEN, mistake } from './case.ts';

/** What goes wrong when the sequence is read or written out of its place. */
const BY_SEQUENCE = [
  'playback.flashes',
  'playback.one-led',
  'rounds.keeps-colours',
  'rounds.grows',
  'answers.right',
  'nonblocking.keeps-running',
];

/** Whether the failure came only once an index had run past its array, in a game that had gone well until then. */
function breaksGame({ id, place }: FailedCheck, { events, rounds }: Case): boolean {
  const [overrun] = eventsOf(events, 'overrun');
  if (!overrun || (place?.toUs ?? 0) < overrun.us) return false;
  const index = rounds.findLast(({ start }) => start.us <= overrun.us)?.index ?? 0;
  return index >= 4 || BY_SEQUENCE.includes(id);
}

/** Whether the sketch stopped in the very turn that this check found unanswered. */
const cutsTurn = ({ place }: FailedCheck, facts: Case): boolean =>
  facts.turns.some(
    ({ outcome, presses, round }) =>
      outcome === 'ignored' &&
      presses.at(-1)?.start.us === place?.fromUs &&
      (round.boot.halt?.us ?? Infinity) <= round.endUs,
  );

/** A hang or a crash, with the lines that never came after it. */
const HALT: Partial<Fields<Case, unknown>> = {
  explains: [
    'nonblocking.keeps-running',
    'startup.first-line',
    'rounds.gap',
    'restart.new-game',
    'answers.right',
    'answers.wrong',
  ],
  only: (other, facts) =>
    other.id.startsWith('answers.') ? cutsTurn(other, facts) : other.missed.length === 0,
  kind: (facts) =>
    (facts.failed('rounds.gap')?.missed.length === 0 ||
      facts.failures.some((each) => cutsTurn(each, facts))) &&
    !getsFar(facts)
      ? 'always'
      : 'sometimes',
  kinds: HOW_OFTEN,
};

/** How far a sketch that never shows a flash has got. */
function unfinished({
  rounds,
  startups,
  events,
  can,
  profile,
}: Case): 'silent' | 'no-round' | 'dark' | undefined {
  const isSilent = startups.every(({ boot }) => boot.lines.length + boot.otherLines.length === 0);
  const wasLit = events.some((event) => event.type === 'output' && event.on);
  // A game that waits for its start may well be silent, and that is a mistake of its own.
  const mayWait = profile.start?.first && eventsOf(events, 'pin-mode').length > 0;
  if (mayWait || !can('sound-wires') || startups.length === 0) return undefined;
  if (wasLit && (rounds.length > 0 || isSilent)) return undefined;
  return isSilent ? 'silent' : rounds.length === 0 ? 'no-round' : 'dark';
}

const UNFINISHED = {
  explains: [...GAME_GROUPS, 'nonblocking.no-delay'],
  isObstacle: true,
  advice: 'Check that this is the right file. Begin with one round, and flash one LED.',
};

export const GAME_PROGRAM = [
  ...refined<Case, unknown>(PROGRAM, {
    'buffer-overrun': {
      explains: [...GAME_GROUPS, 'nonblocking.keeps-running', 'nonblocking.in-bounds'],
      only: (other, facts) =>
        other.id === 'nonblocking.in-bounds' ||
        !facts.can('see-source') ||
        breaksGame(other, facts),
      hides: ({ can }) => (can('see-source') ? ['nonblocking.in-bounds'] : []),
      isObstacle: true,
    },
    hang: HALT,
    crash: HALT,
    'does-nothing': { ...UNFINISHED, sign: (facts) => unfinished(facts) === 'silent' },
  }),

  mistake('no-game', {
    ...UNFINISHED,
    sign: unfinished,
    title: ({ sign }) => (sign === 'dark' ? 'The sketch only prints lines' : 'No game is played'),
    evidence: ({ sign }) =>
      sign === 'dark'
        ? "It prints the game's lines, and no LED ever lights."
        : 'The sketch starts, and no round follows.',
  }),
];
