// How the game's checks bear on each other. The judge's blame applies these, and no spec knows them.
import type { BlameRules } from '../judge/blame.ts';
import { missedTimes, offByMs } from '../judge/causes/durations.ts';
import type { Draft } from '../judge/draft.ts';
import { isAmong } from '../judge/result.ts';
import { eventsOf } from '../trace/trace.ts';
import { type CheckId, GAME_GROUPS, type Scope } from './check-ids.ts';
import type { Evidence } from './evidence/evidence.ts';
import { isMisspelt, subjectOf } from './evidence/subject.ts';

const OBSTACLES: CheckId[] = [
  'build.compiles',
  'startup.first-line',
  'nonblocking.keeps-running',
  'startup.pull-ups',
  'startup.begins',
  'rounds.line',
  'playback.flashes',
  'rounds.grows',
  'debounce.once',
  'timeout.idle',
  'answers.right',
  'answers.wrong',
  'answers.win',
  'rounds.gap',
  'restart.afresh',
  'restart.new-game',
  'startup.waits',
  'restart.waits',
];

/** What these checks see does not pass over the console or the LED wires. */
const OFF_THE_WIRES: Scope[] = ['build', 'nonblocking', 'startup.pull-ups'];

/** These need the player's presses to be the only ones. While a button floats, they pass by luck. */
const BY_PRESSES: Scope[] = [
  'answers',
  'debounce',
  'timeout',
  'rounds.grows',
  'rounds.no-cycle',
  'rounds.long-game',
];

interface Explanation {
  failure: Scope[];
  explains: Scope[];
  /** Where that holds only for some evidence. */
  when?: (failure: Draft, evidence: Evidence, check: Draft) => boolean;
}

/** A near miss is understood and timed like the exact line, so it accounts for nothing else. */
const unlessMisspelt = (failure: Draft): boolean => !isMisspelt(failure);

/** Whether the failure came only once an index had run past its array, in a game that had gone well until then. */
export function breaksGame({ id, place }: Draft, { events, rounds }: Evidence): boolean {
  const [overrun] = eventsOf(events, 'overrun');
  if (!overrun || (place?.toUs ?? 0) < overrun.us) return false;
  const index = rounds.findLast(({ start }) => start.us <= overrun.us)?.index ?? 0;
  return index >= 4 || isAmong({ id }, BY_SEQUENCE);
}

/** What goes wrong when the sequence is read or written out of its place. */
const BY_SEQUENCE: Scope[] = [
  'playback.flashes',
  'playback.one-led',
  'rounds.keeps-colours',
  'rounds.grows',
  'answers.right',
  'nonblocking.keeps-running',
];

const refusesRightAnswers = (_: Draft, { turns }: Evidence): boolean =>
  turns.some(({ topic, outcome }) => topic === 'right' && outcome !== 'as-due');

const isReadByLights = (_: Draft, { profile }: Evidence): boolean => !profile.byLines;

/** A press that counts late moves a time by no more than its own length. */
const isOffByLittle = (_: Draft, __: Evidence, check: Draft): boolean =>
  missedTimes(check).length > 0 &&
  missedTimes(check).every((missed) => offByMs(missed) > -30 && offByMs(missed) < 350);

const isOffAlike = (failure: Draft, _: Evidence, check: Draft): boolean =>
  missedTimes(failure).some((its) =>
    missedTimes(check).some((own) => Math.abs(offByMs(its) + offByMs(own)) < 30),
  );

const isOffTheSameWay = (failure: Draft, _: Evidence, check: Draft): boolean =>
  missedTimes(check)
    .slice(0, 1)
    .some((own) => missedTimes(failure).some((its) => offByMs(its) * offByMs(own) > 0));

const EXPLANATIONS: Explanation[] = [
  // Presses that nobody made.
  {
    failure: ['startup.pull-ups'],
    explains: [
      'answers.right',
      'answers.wrong',
      'answers.press-lines',
      'answers.echo',
      'debounce',
      'timeout',
    ],
  },
  // A sequence that cannot be read cannot be repeated.
  {
    failure: ['playback.flashes', 'playback.one-led'],
    explains: ['answers.right', 'answers.wrong'],
    when: refusesRightAnswers,
  },
  { failure: ['playback.flashes', 'playback.one-led'], explains: ['rounds.keeps-colours'] },
  { failure: ['playback.flashes'], explains: ['rounds.every-colour'] },
  {
    failure: ['rounds.keeps-colours'],
    explains: ['answers.right', 'answers.wrong'],
    when: refusesRightAnswers,
  },
  { failure: ['rounds.keeps-colours'], explains: ['rounds.no-cycle'] },
  { failure: ['startup.leds-off'], explains: ['playback.one-led'] },
  // With no line for the turn, the player can go only by the playback's times.
  {
    failure: ['playback'],
    explains: ['answers.right'],
    when: (_, { profile }) => profile.lines.turn === undefined,
  },
  // Presses that count twice, late or not at all.
  {
    failure: ['debounce.once', 'debounce.hold'],
    explains: ['answers.right'],
    when: (_, { slip }) => !slip,
  },
  {
    failure: ['timeout.idle'],
    explains: ['answers.right'],
    when: (failure, { slip }) => !slip && missedTimes(failure).some(({ value }) => value < 1000),
  },
  { failure: ['debounce.short', 'debounce.hold'], explains: ['debounce.once'] },
  { failure: ['debounce'], explains: ['debounce.every-button', 'answers.at-once'] },
  {
    failure: [
      'debounce.short',
      'debounce.threshold',
      'debounce.while-held',
      'debounce.hold',
      'debounce.once',
    ],
    explains: ['timeout.after-press', 'timeout.release'],
    when: (failure, evidence, check) =>
      check.status !== 'fail' || isOffByLittle(failure, evidence, check),
  },
  {
    failure: ['debounce.while-held', 'debounce.hold'],
    explains: ['timeout.after-press', 'timeout.release'],
    when: (_, __, check) => missedTimes(check).some((missed) => offByMs(missed) > 0),
  },
  { failure: ['answers.right'], explains: ['answers.press-lines', 'answers.echo'] },
  { failure: ['answers.wrong'], explains: ['answers.every-mistake'] },
  // A line that is missing, or comes twice, is no clock and holds no score.
  {
    failure: ['playback.turn-line'],
    explains: ['playback.turn-time', 'timeout.idle'],
    when: unlessMisspelt,
  },
  {
    failure: ['answers.round-line', 'answers.game-over-line'],
    explains: ['answers.at-once'],
    when: unlessMisspelt,
  },
  {
    failure: ['answers.game-over-line'],
    explains: ['answers.score', 'restart.score', 'restart.new-game'],
    when: unlessMisspelt,
  },
  { failure: ['rounds.line'], explains: ['restart.new-game'], when: unlessMisspelt },
  {
    failure: ['timeout.line'],
    explains: ['timeout.idle', 'timeout.after-press', 'timeout.release', 'timeout.score'],
    when: unlessMisspelt,
  },
  { failure: ['playback.turn-time'], explains: ['timeout.idle'], when: isOffAlike },
  // One statement prints the line, or works out the score, for both checks.
  { failure: ['answers.game-over-line'], explains: ['timeout.line'] },
  {
    failure: ['timeout.idle'],
    explains: ['timeout.line'],
    when: (_, __, check) => !isMisspelt(check),
  },
  { failure: ['answers.score'], explains: ['timeout.score', 'restart.score'] },
  { failure: ['startup.first-line', 'restart.new-game'], explains: ['restart.start-line'] },
  // A game that goes on from the last one has the wrong numbers throughout.
  {
    failure: ['restart.afresh'],
    explains: ['answers.round-line', 'answers.win', 'restart.score'],
    when: (_, __, check) => !isMisspelt(check),
  },
  {
    failure: ['restart.afresh'],
    explains: ['playback.flashes'],
    when: (_, __, check) => {
      const subject = subjectOf(check);
      return subject?.is !== 'round' || subject.round.game > 1;
    },
  },
  {
    failure: ['restart.score'],
    explains: ['answers.round-line'],
    when: (_, __, check) => !isMisspelt(check),
  },
  // A game that does not begin as it should has no sound first round.
  {
    failure: ['startup.begins'],
    explains: ['rounds.line', 'startup.first-line'],
    when: (_, { rounds, profile }, check) =>
      rounds.length === 0 && (check.id === 'rounds.line' || !profile.lines.ready),
  },
  { failure: ['startup.waits'], explains: ['startup.idle-show', 'startup.begins'] },
  { failure: ['restart.waits'], explains: ['restart.new-game', 'startup.idle-show'] },
  {
    failure: ['playback.on-time', 'playback.off-time'],
    explains: ['playback.speed-up'],
    when: isOffTheSameWay,
  },
  { failure: ['playback.speed-up'], explains: ['playback.schedule', 'playback.turn-time'] },
  {
    failure: ['answers.on-release'],
    explains: [
      'answers.at-once',
      'answers.press-lines',
      'timeout.after-press',
      'rounds.gap',
      'restart.new-game',
    ],
    when: (_, __, check) =>
      missedTimes(check).length > 0 && missedTimes(check).every((missed) => offByMs(missed) < 0),
  },
  // By its LEDs alone, a game that is won too soon or too late looks like one that misjudges an answer.
  {
    failure: ['answers.right'],
    explains: ['answers.win'],
    when: isReadByLights,
  },
  {
    failure: ['rounds.grows'],
    explains: ['playback.flashes'],
    when: isReadByLights,
  },
  {
    failure: ['answers.wrong'],
    explains: ['restart.new-game', 'restart.waits', 'restart.loss-show'],
    when: isReadByLights,
  },
  // Where an overrun has already broken the game, it is the cause of that, and no second fault.
  {
    failure: [...GAME_GROUPS, 'nonblocking.keeps-running'],
    explains: ['nonblocking.in-bounds'],
    when: breaksGame,
  },
];

export function blameRulesFor(evidence: Evidence): BlameRules {
  // The player plays a missed press again, but what the rig did not see is gone.
  const loss = evidence.startups
    .flatMap(({ boot }) => boot.losses)
    .find(({ what }) => what !== 'buttons');
  return {
    obstacles: OBSTACLES,
    explains: (failure, check) =>
      EXPLANATIONS.some(
        (rule) =>
          isAmong(failure, rule.failure) &&
          isAmong(check, rule.explains) &&
          (rule.when?.(failure, evidence, check) ?? true),
      ),
    leavesToChance: (failure, check) =>
      failure.id === 'startup.pull-ups' && isAmong(check, BY_PRESSES),
    lossFor: (check) => (check && isAmong(check, OFF_THE_WIRES) ? undefined : loss),
  };
}
