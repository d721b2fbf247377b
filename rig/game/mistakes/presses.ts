// Mistakes in how the sketch turns a LOW into a press.
import { median } from '../../common/lists.ts';
import { inMs } from '../../common/text.ts';
import { type FailedCheck, LEVELS, offByMs } from '../../lab/mistakes.ts';
import { findThreshold } from '../evidence/threshold.ts';
import { type Case, hasFailed, mistake, where } from './case.ts';

/** An answer this soon after the edge has not waited for the contact to settle. */
const AT_THE_EDGE_US = 3000;

/** From a clean press to its line, for each button that shows it. */
function answersUs({ turns, profile }: Case): number[] {
  return profile.colours.flatMap((_, colour) => {
    const times = turns.flatMap(({ outcome, counted, presses, ending }) => {
      const press =
        outcome === 'counted-glitch'
          ? presses.at(-1)
          : outcome === 'as-due'
            ? counted.at(-1)
            : undefined;
      const isClean =
        press?.colour === colour && press.kind !== 'bounce' && press.kind !== 'rattle';
      return isClean && ending?.line ? [ending.line.us - press.down.us] : [];
    });
    return median(times) ?? [];
  });
}

/** The button that is furthest from the rule speaks for all. */
function answerUs(facts: Case): number | undefined {
  const timeUs = facts.profile.debounce?.timeUs ?? 0;
  return answersUs(facts).sort((a, b) => Math.abs(b - timeUs) - Math.abs(a - timeUs))[0];
}

const steadyAdvice = ({ profile }: Case): string =>
  `Note the time whenever the pin changes, and count a press once it has been LOW for ${inMs(profile.debounce?.timeUs ?? 0, 0)}.`;

/** What presses that count twice, late or not at all keep from being judged. */
export function hiddenByPresses(facts: Case): string[] {
  const failedAny = (...names: string[]): boolean =>
    hasFailed(facts, ...names.map((name) => `debounce.${name}`));
  const waitsForRelease = failedAny('while-held', 'hold');
  // A press that counts late moves a time by no more than its own length.
  const isMoved = ({ missed }: FailedCheck): boolean =>
    (missed.length > 0 && missed.every((each) => offByMs(each) > -30 && offByMs(each) < 350)) ||
    (waitsForRelease && missed.some((each) => offByMs(each) > 0));
  const countsLate = waitsForRelease || failedAny('short', 'threshold', 'once');
  return [
    ...(failedAny('once', 'hold') && !facts.slip ? ['answers.right'] : []),
    ...where(facts, countsLate ? ['timeout.after-press', 'timeout.release'] : [], isMoved),
  ];
}

/** What most of these mistakes have in common. */
export const DEBOUNCE = {
  explains: ['debounce'],
  advice: steadyAdvice,
};

export const countsAtEdge = (facts: Case): boolean =>
  !!facts.failed('debounce.glitch') && (answerUs(facts) ?? Infinity) <= AT_THE_EDGE_US;

const AT_EDGE = {
  ...DEBOUNCE,
  evidence: ({ failed }: Case): string =>
    `A press counts at its very first edge. ${failed('debounce.glitch')?.message}`,
};

const LOCK_OUT = 'A press counts at its first edge, and the debounce comes only after it';

const bounces = ({ turns }: Case): Case['turns'] => turns.filter(({ topic }) => topic === 'bounce');

/** A lock-out hides the bounce on the way down, though it may be over by the release. */
const countsBounce = (facts: Case): boolean =>
  bounces(facts).some(
    ({ outcome, counted, ending }) =>
      outcome !== 'as-due' &&
      (ending?.us ?? Infinity) < (counted.at(-1)?.down.us ?? 0) + AT_THE_EDGE_US,
  );

export const PRESSES = [
  mistake('no-debounce', {
    ...AT_EDGE,
    sign: (facts) => countsAtEdge(facts) && (bounces(facts).length === 0 || countsBounce(facts)),
    title: (facts) =>
      answersUs(facts).every((us) => us <= AT_THE_EDGE_US)
        ? 'The buttons are not debounced'
        : 'Not every button is debounced',
    alternative: (facts) =>
      bounces(facts).length > 0
        ? undefined
        : { id: 'lock-out-debounce', title: LOCK_OUT, advice: steadyAdvice(facts) },
  }),

  mistake('lock-out-debounce', { ...AT_EDGE, sign: countsAtEdge, title: LOCK_OUT }),

  mistake('acts-on-release', {
    ...DEBOUNCE,
    explains: ['debounce', 'timeout.release'],
    sign: ({ check }) => check.id === 'debounce.while-held',
    title: 'A press counts only when the button is let go',
    advice: 'Act when the debounced level goes LOW, and do not wait for the release.',
    alternative: {
      id: 'inverted-logic',
      title: 'Or the buttons are read the wrong way round, which looks the same',
      advice: LEVELS.button.low,
    },
  }),

  mistake('held-button-repeats', {
    ...DEBOUNCE,
    explains: [
      'debounce.hold',
      'debounce.once',
      'debounce.bounce',
      'debounce.short',
      'answers.right',
      'answers.wrong',
    ],
    sign: ({ turns, check, failed }) =>
      check === failed('debounce.hold', 'debounce.once') &&
      turns.some(
        ({ topic, outcome, counted, ending }) =>
          (outcome === 'won-early' || outcome === 'rejected') &&
          (ending?.won || (ending?.line ?? ending?.sign)) &&
          (topic === 'hold'
            ? counted.at(-1)?.kind === 'hold'
            : topic === 'pace' && counted.length === 1),
      ),
    isObstacle: ({ check }) => check.id === 'debounce.once',
    title: 'A held button counts again and again',
    advice:
      'Count a press only when the button goes from released to pressed, and remember which it was.',
  }),

  mistake('debounce-threshold', {
    ...DEBOUNCE,
    explains: [
      'debounce.threshold',
      'debounce.short',
      'debounce.glitch',
      'debounce',
      'timeout.after-press',
    ],
    sign: (facts) => {
      const { profile, failed, turns } = facts;
      const { ignoreUs = 0, acceptUs = Infinity } = profile.debounce ?? {};
      const foundUs = answerUs(facts) ?? findThreshold(turns)?.span.us ?? NaN;
      const isOutside = foundUs <= ignoreUs + 500 || foundUs >= acceptUs - 500;
      return (
        !countsAtEdge(facts) &&
        failed('debounce.threshold', 'debounce.short', 'debounce.glitch') &&
        isOutside && { ms: foundUs / 1000 }
      );
    },
    title: ({ sign, profile }) =>
      `The debounce time is about ${Math.ceil(sign.ms - 0.1)} ms, not ${inMs(profile.debounce?.timeUs ?? 0, 0)}`,
  }),

  mistake('debounce-not-steady', {
    ...DEBOUNCE,
    sign: ({ check, turns }) => {
      const counted = turns.filter(({ outcome }) => outcome === 'counted-glitch');
      const byRattles = counted.every(({ presses }) => presses.at(-1)?.kind === 'rattle');
      return check.id === 'debounce.glitch' && counted.length > 0 && byRattles;
    },
    title: 'The debounce does not start again when the pin goes HIGH',
  }),

  mistake('lock-out-debounce', {
    ...DEBOUNCE,
    explains: ['debounce.once'],
    isObstacle: true,
    title: 'The buttons are ignored for a while after each press',
  }),
];
