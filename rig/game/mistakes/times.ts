// Mistakes in the game's times.
import { median } from '../../common/lists.ts';
import {
  type FailedCheck,
  type Fields,
  fitsAfter,
  type Mistake,
  offByMs,
  type Seen,
  tooLongOrShort,
} from '../../lab/mistakes.ts';
import { type Case, mistake, where } from './case.ts';

interface Offset {
  offMs: number;
}

interface Time extends Partial<Fields<Case, Offset>> {
  /** The first is the check that measures it. */
  explains: [string, ...string[]];
}

const PLAYBACK_TIMES = ['playback.schedule', 'playback.turn-time'];
const ADVICE =
  'Check that constant against the assignment, and the moment from which it is counted.';

const firstOffset = (check?: FailedCheck): Offset | undefined =>
  check?.missed[0] && { offMs: offByMs(check.missed[0]) };

/** A constant is wrong every time that it is used. */
function usualOffset(check?: FailedCheck): Offset | undefined {
  if (!check || check.missed.length * 2 <= check.measurements.length) return undefined;
  return { offMs: median(check.missed.map(offByMs)) ?? 0 };
}

function wrongTime(
  kind: string,
  what: string,
  { sign = ({ check }) => firstOffset(check), ...fields }: Time,
): Mistake {
  const [own] = fields.explains;
  const isGarbled = ({ failed }: Case): unknown =>
    own.startsWith('playback') && failed('playback.flashes', 'playback.one-led');
  return mistake(`wrong-duration/${kind}`, {
    sign: (seen) => seen.check.id === own && !isGarbled(seen) && sign(seen),
    title: ({ sign }) => `${what} is ${tooLongOrShort(sign.offMs)}`,
    advice: ADVICE,
    ...fields,
  });
}

const FLASH: Partial<Time> = {
  sign: ({ check }) => usualOffset(check),
  hides: (found) =>
    where(
      found,
      ['playback.speed-up'],
      (check) => (firstOffset(check)?.offMs ?? 0) * found.sign.offMs > 0,
    ),
};

const isAsFirstRound = ({ check, profile: { timing } }: Seen<Case>): boolean =>
  check.missed.every(({ value }) =>
    [timing.flashOnUs, timing.flashOffUs].some((us) => Math.abs(value * 1000 - us) < 10e3),
  );

const SPEED_UP = {
  explains: ['playback.speed-up'],
  advice: "Work each flash's time out from the round's number, and start afresh with each game.",
};

export const TIMES = [
  mistake('no-speed-up', {
    ...SPEED_UP,
    sign: isAsFirstRound,
    title: 'The playback does not get faster',
  }),
  mistake('wrong-speed-up', { ...SPEED_UP, title: 'The playback speeds up at the wrong rate' }),

  mistake('drift', {
    explains: PLAYBACK_TIMES,
    sign: ({ check, failed }) =>
      check.id === 'playback.schedule' &&
      check.measurements[0]?.status === 'pass' &&
      !failed('playback.on-time', 'playback.off-time'),
    title: 'Small delays add up over the playback',
    advice:
      'Work every edge out from the start of the playback, or add the period to the last due time in place of reading millis() again.',
  }),

  wrongTime('boot', 'The start-up', { explains: ['startup.first-line'] }),

  wrongTime('flash', "A flash's length", {
    ...FLASH,
    explains: ['playback.on-time', 'playback.off-time', ...PLAYBACK_TIMES],
    // Where the period is kept, a longer flash leaves a shorter gap. Otherwise the gap is a mistake of its own.
    only: ({ id, missed }, { sign: { offMs } }) =>
      id !== 'playback.off-time' ||
      Math.abs(offMs) < 25 ||
      Math.abs((median(missed.map(offByMs)) ?? 0) + offMs) < 8,
  }),

  wrongTime('flash-gap', 'The gap between flashes', {
    ...FLASH,
    explains: ['playback.off-time', ...PLAYBACK_TIMES],
  }),

  wrongTime('lead-in', 'The wait before the first flash', {
    explains: ['playback.schedule', 'playback.turn-time'],
  }),

  wrongTime('turn', "The time to the player's turn", {
    explains: ['playback.turn-time'],
    // The timeout may still be counted from when the line was due.
    hides: (found) =>
      where(found, ['timeout.idle'], ({ missed }) =>
        missed.some((own) =>
          found.check.missed.some((its) => Math.abs(offByMs(its) + offByMs(own)) < 30),
        ),
      ),
  }),

  wrongTime('round-gap', 'The pause before a round', {
    explains: ['rounds.gap'],
    // A new game's first round has this pause before it too.
    hides: (found) =>
      where(
        found,
        ['restart.new-game'],
        ({ missed }) =>
          missed.length > 0 && missed.every((each) => fitsAfter(each, found.sign.offMs)),
      ),
  }),

  wrongTime('timeout', 'The timeout', {
    explains: ['timeout.idle', 'timeout.after-press', 'timeout.release'],
    // It may be over before a right answer is.
    hides: ({ check, slip }) =>
      !slip && check.missed.some(({ value }) => value < 1000) ? ['answers.right'] : [],
    isObstacle: true,
  }),

  wrongTime('timeout', 'The timeout after a press', {
    explains: ['timeout.after-press', 'timeout.release'],
  }),

  wrongTime('restart', 'The pause before a new game', {
    explains: ['restart.new-game'],
    sign: ({ check, failed, profile }) => {
      const [own, gap] = [
        firstOffset(check),
        profile.byLines ? usualOffset(failed('rounds.gap')) : undefined,
      ];
      return own && { offMs: own.offMs - (gap?.offMs ?? 0) };
    },
    advice: ({ profile: { timing } }) => {
      const [restart, gap] = [(timing.restartUs ?? 0) / 1000, (timing.roundGapUs ?? 0) / 1000];
      const sum = `${restart + gap} ms is ${restart} + ${gap}: the new game starts after ${restart} ms, and its first round ${gap} ms later.`;
      return restart && gap ? `${sum} ${ADVICE}` : ADVICE;
    },
  }),

  ...['answers.at-once', 'answers.press-lines'].map((check) =>
    wrongTime('answer', 'The time to answer a press', {
      explains: [check],
    }),
  ),

  wrongTime('show', 'A light show', { explains: ['restart.start-line'] }),
];
