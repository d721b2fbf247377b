// Causes in how the sketch turns a LOW into a press.
import { inMs } from '../../common/text.ts';
import { type CodeLine, likeliest } from '../../judge/causes/source.ts';
import { CHECKS } from '../check-ids.ts';
import { findThreshold } from '../evidence/threshold.ts';
import { type Case, failed, median, type Suspect, type Suspicion } from './case.ts';
import { buttonReads, tests, TOPICS } from './lines-of-code.ts';
import { INVERTED_BUTTONS } from './pins.ts';

/** An answer this soon after the edge has not waited for the contact to settle. */
const AT_THE_EDGE_US = 3000;

/** From a clean press to its line. The button that is furthest from the rule speaks for all. */
function answerUs({ turns, profile }: Case): number | undefined {
  const timeUs = profile.debounce?.timeUs ?? 0;
  const perButton = profile.colours.flatMap((_, colour) => {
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
  return perButton.sort((a, b) => Math.abs(b - timeUs) - Math.abs(a - timeUs))[0];
}

const debouncing = (facts: Case): CodeLine[] => [
  ...tests(facts, facts.profile.debounce?.timeUs, TOPICS.debounce).slice(0, 1),
  ...buttonReads(facts),
];

const steadyAdvice = ({ profile }: Case): string =>
  `Note the time whenever the pin changes, and count a press once it has been LOW for ${inMs(profile.debounce?.timeUs ?? 0, 0)}.`;

export const actsOnRelease: Suspect = (facts) => {
  const check = failed(facts, 'debounce.while-held');
  const both = {
    evidence: check?.message ?? '',
    explains: ['debounce', 'timeout.release', 'answers.at-once'],
    source: likeliest(facts.code.matching(/==\s*HIGH|while\s*\(.*digitalRead/), debouncing(facts)),
  };
  return (
    check && [
      {
        ...both,
        id: 'acts-on-release',
        title: 'A press counts only when the button is let go',
        advice: 'Act when the debounced level goes LOW, and do not wait for the release.',
      },
      {
        ...both,
        ...INVERTED_BUTTONS,
        isAlternative: true,
        title: 'Or the buttons are read the wrong way round, which looks the same',
      },
    ]
  );
};

export const heldRepeats: Suspect = (facts) => {
  const repeats = facts.turns.some(
    ({ topic, outcome, counted }) =>
      (topic === 'hold' || topic === 'pace') &&
      (outcome === 'won-early' || outcome === 'rejected') &&
      (topic === 'hold' ? counted.at(-1)?.kind === 'hold' : counted.length === 1),
  );
  const check = repeats ? failed(facts, 'debounce.hold', 'debounce.once') : undefined;
  return (
    check && {
      id: 'held-button-repeats',
      title: 'A held button counts again and again',
      evidence: check.message,
      advice:
        'Count a press only when the button goes from released to pressed, and remember which it was.',
      source: likeliest(debouncing(facts)),
      explains: [
        'debounce.hold',
        'debounce.once',
        'debounce.bounce',
        'debounce.short',
        'answers.right',
        'answers.wrong',
      ],
    }
  );
};

function lockOut(facts: Case, evidence: string): Suspicion {
  return {
    id: 'lock-out-debounce',
    title: 'A press counts at its first edge, and the debounce comes only after it',
    evidence,
    advice: steadyAdvice(facts),
    source: likeliest(debouncing(facts)),
    explains: ['debounce'],
  };
}

export const noWait: Suspect = (facts) => {
  const check = failed(facts, 'debounce.glitch');
  if (!check || (answerUs(facts) ?? Infinity) > AT_THE_EDGE_US) return undefined;
  const evidence = `A press counts at its very first edge. ${check.message}`;
  const none = {
    id: 'no-debounce',
    title: 'The buttons are not debounced',
    evidence,
    advice: steadyAdvice(facts),
    source: likeliest(debouncing(facts)),
    explains: ['debounce'],
  };
  const bounces = facts.turns.filter(({ topic }) => topic === 'bounce');
  // A lock-out hides the bounce on the way down, though it may be over by the release.
  const countsBounce = bounces.some(
    ({ outcome, counted, ending }) =>
      outcome !== 'as-due' &&
      (ending?.us ?? Infinity) < (counted.at(-1)?.down.us ?? 0) + AT_THE_EDGE_US,
  );
  if (bounces.length === 0) return [none, { ...lockOut(facts, evidence), isAlternative: true }];
  return countsBounce ? none : lockOut(facts, evidence);
};

export const wrongThreshold: Suspect = (facts) => {
  const { debounce } = facts.profile;
  const check = failed(facts, 'debounce.threshold', 'debounce.short', 'debounce.glitch');
  const foundUs = answerUs(facts) ?? findThreshold(facts.turns)?.span.us;
  if (!check || !debounce || foundUs === undefined || noWait(facts)) return undefined;
  if (foundUs > debounce.ignoreUs + 500 && foundUs < debounce.acceptUs - 500) return undefined;
  return {
    id: 'debounce-threshold',
    title: `The debounce time is about ${inMs(Math.ceil(foundUs / 1000 - 0.1) * 1000, 0)}, not ${inMs(debounce.timeUs, 0)}`,
    evidence: check.message,
    advice: steadyAdvice(facts),
    source: likeliest(
      facts.code.numbers([foundUs / 1000], TOPICS.debounce, 1.5).slice(0, 2),
      debouncing(facts),
    ),
    explains: ['debounce', 'answers.at-once', 'timeout.after-press'],
  };
};

export const notSteady: Suspect = (facts) => {
  const check = failed(facts, 'debounce.glitch');
  const counted = facts.turns.filter(({ outcome }) => outcome === 'counted-glitch');
  if (
    !check ||
    counted.length === 0 ||
    counted.some(({ presses }) => presses.at(-1)?.kind !== 'rattle')
  )
    return undefined;
  return {
    id: 'debounce-not-steady',
    title: 'The debounce does not start again when the pin goes HIGH',
    evidence: check.message,
    advice: steadyAdvice(facts),
    source: likeliest(debouncing(facts)),
    explains: ['debounce'],
  };
};

export const deafAfterPress: Suspect = (facts) => {
  const check = failed(facts, 'debounce.once');
  return (
    check && {
      ...lockOut(facts, check.message),
      title: 'The buttons are ignored for a while after each press',
      explains: ['debounce.once'],
    }
  );
};

/** Where no known way of debouncing fits, this says only what was seen. */
export const flawedDebounce: Suspect = (facts) => {
  const check = failed(facts, ...CHECKS.debounce.map((name) => `debounce.${name}` as const));
  return (
    check && {
      id: 'flawed-debounce',
      title: 'A press does not always count exactly once',
      evidence: check.message,
      advice: steadyAdvice(facts),
      source: likeliest(debouncing(facts)),
      explains: ['debounce'],
    }
  );
};
