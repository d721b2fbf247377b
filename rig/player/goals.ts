import type { Profile } from '../profile/profile.ts';
import type { Plan } from '../trace/trace.ts';

/** A goal with this prefix is met only once a 16-bit count of milliseconds has wrapped. */
export const LATE = 'late:';
export const LATE_US = 70e6;

export interface Goals {
  /** Met by a turn that is won. */
  inPlay: string[];
  /** Met by ending a game, as a rule. */
  ending: string[];
}

const onlyIf = (applies: unknown, ...goals: string[]): string[] => (applies ? goals : []);

/** The endings that come before any other, so that every group is tried early in any run. */
export function basicEndings({ timing, winLength = Infinity }: Profile): string[] {
  return [
    'wrong',
    ...onlyIf(winLength >= 2, 'wrong:first'),
    // A game that is played to its win leaves the quick plan no time for this one too.
    ...onlyIf(winLength === Infinity, 'wrong:last'),
    ...onlyIf(timing.timeoutUs, 'idle', winLength >= 3 ? 'after-hold' : 'after-press'),
  ];
}

/**
 * What a plan sets out to try. `shown` are the colours that the game has called for so far, since
 * the player cannot choose the sequence; `isFine` says that the bench can test a debounce.
 */
export function goalsOf(profile: Profile, plan: Plan, shown: number[], isFine: boolean): Goals {
  const all = [...profile.colours.keys()];
  const each = (goal: string, colours: number[]): string[] => colours.map((c) => `${goal}:${c}`);
  const { debounce, timing, winLength = Infinity } = profile;
  const fine = debounce && isFine;
  const rapid = fine && timing.deafUs === undefined;
  const timed = timing.timeoutUs !== undefined;

  const quick = {
    inPlay: [
      ...onlyIf(fine, 'bounce', 'short', 'threshold', ...each('glitch', all)),
      ...onlyIf(debounce, 'hold'),
      ...onlyIf(rapid, 'rapid'),
    ],
    ending: [...basicEndings(profile), ...onlyIf(fine, ...each('short', all))],
  };
  if (plan === 'quick') return quick;

  const pairs = shown.flatMap((right) =>
    all.filter((colour) => colour !== right).map((colour) => `pair:${right}>${colour}`),
  );
  const late = (...goals: string[]): string[] => goals.map((goal) => LATE + goal);
  return {
    inPlay: [
      ...quick.inPlay,
      ...onlyIf(fine, ...each('bounce', shown), ...late('bounce', 'short', 'glitch')),
      ...onlyIf(debounce, ...each('hold', shown), ...each('long', shown), ...late('hold')),
      ...onlyIf(rapid, 'rapid:same', 'rapid:other'),
      ...onlyIf(timed && winLength >= 3, 'slow'),
    ],
    ending: [
      ...quick.ending,
      ...pairs,
      ...['wrong:only', 'wrong:last', ...onlyIf(winLength >= 3, 'wrong:middle')],
      ...late('wrong'),
      ...onlyIf(timed, 'idle:first', 'idle:later', 'after-press', ...late('idle', 'after-press')),
    ],
  };
}
