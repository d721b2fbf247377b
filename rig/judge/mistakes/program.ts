// Mistakes in how a sketch runs.
import { inMs, listed, quoted } from '../../common/text.ts';
import { partOf } from '../../parts/parts.ts';
import { readTakes } from '../../spec/take.ts';
import type { EventOf } from '../../trace/events.ts';
import { eventsOf } from '../../trace/trace.ts';
import { showsLife } from '../../trace/values.ts';
import type { Facts, FailedCheck } from '../facts.ts';
import { EVERY_CHECK, type Mistake, mistake, type Seen } from '../mistake.ts';
import { delayCall, halted, inSource } from '../phrases.ts';
import type { Check } from '../result.ts';

export const ARRAY_ADVICE = 'Make the array long enough, and check the index against its size.';

const HALT_ADVICE: Record<string, string> = {
  hang: 'Look for a loop whose condition can never change, and let loop() return instead.',
  exit: 'A sketch must run for ever. Start again there instead.',
  stack: 'Look for functions that call each other without end, or a very large local array.',
  memory: 'Look for memory that is taken on every pass of loop() and never given back.',
};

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
    advice: ({ sign, run }) =>
      HALT_ADVICE[sign.reason] ??
      `Look there for a bad pointer or index, or ${run.profile.board.core === 'avr' ? 'an interrupt with no handler' : 'a division by zero'}.`,
    at: ({ sign }) => [sign],
  });

const neverLit = ({ source }: Facts): boolean => !source.some(showsLife);

/** A sketch may fairly wait in a loop, so one counts only if it sat through an input there, or never lit anything. */
function neverLeft(facts: Seen): EventOf<'stuck'> | undefined {
  const { source } = facts;
  if (eventsOf(source, 'port-wait').length > 0) return undefined;
  const inputs = [...eventsOf(source, 'button'), ...eventsOf(source, 'typed')];
  return eventsOf(source, 'stuck').find(({ us }) => {
    const endUs = eventsOf(source, 'reset').find((reset) => reset.us > us)?.us ?? Infinity;
    if (facts.mayRest?.(us)) return false;
    if (neverLit(facts)) return true;
    // A reset ends the loop, which then accounts for nothing later.
    if (facts.run.can('see-source') && (facts.check.place?.fromUs ?? 0) > endUs) return false;
    return inputs.some((input) => input.us > us && input.us < endUs);
  });
}

const follows = ({ place }: Check, { us }: EventOf<'stuck'>, facts: Facts): boolean =>
  neverLit(facts) || (place?.toUs ?? Infinity) >= us;

/** It comes before all else, since nothing that follows it is a mistake of its own. */
export const endlessLoop = mistake('hang', {
  explains: [EVERY_CHECK],
  sign: (seen) => {
    const stuck = neverLeft(seen);
    return stuck && follows(seen.check, stuck, seen) && stuck;
  },
  only: (other, found) => follows(other, found.sign, found),
  isObstacle: true,
  title: ({ sign }) => `${sign.within}() never comes back`,
  evidence: ({ sign }) =>
    `The sketch went round a loop${inSource(sign)} for the rest of the test, and did nothing more.`,
  advice: 'See whether its condition can ever change, and whether it waits for something too soon.',
  at: ({ sign }) => [sign],
});

/** A setup() that waits for the press ends sooner after it than this. */
const AFTER_PRESS_US = 100e3;

interface MissedPress {
  scenario: string;
  pressUs: number;
  setUpUs: number;
  delays: EventOf<'delay'>[];
}

/** In a scenario that the check read: a press that was over before setup() was, and that nothing followed. */
function pressInSetUp(check: FailedCheck, facts: Facts): MissedPress | undefined {
  return [...readTakes(facts.source).values()].flatMap(({ id, events }) => {
    const [[start], [done]] = [eventsOf(events, 'mark'), eventsOf(events, 'setup-done')];
    const [down, up] =
      eventsOf(events, 'gesture').map(({ edgesUs }) => [edgesUs[0], edgesUs.at(-1)])[0] ?? [];
    if (!check.scenarios?.includes(id) || !start || !done || !down || !up) return [];
    const isAnswered = events.some((event) => showsLife(event) && event.us > done.us);
    if (isAnswered || done.us < up + AFTER_PRESS_US) return [];
    const delays = ownDelays({ ...facts, source: events }).filter(({ us }) => us < up);
    return { scenario: id, pressUs: down - start.us, setUpUs: done.us - start.us, delays };
  })[0];
}

export const slowSetUp = mistake('slow-setup', {
  explains: [EVERY_CHECK],
  sign: (seen) => pressInSetUp(seen.check, seen),
  only: (other, found) => pressInSetUp(other, found) !== undefined,
  isObstacle: true,
  title: 'The press came during setup()',
  evidence: ({ sign }) =>
    `In ${quoted(sign.scenario)}, the button was pressed after ${inMs(sign.pressUs, 0)}, and let go before setup() ended at ${inMs(sign.setUpUs, 0)}.`,
  advice: 'Shorten setup(): loop() cannot see a press until it has returned.',
  at: ({ sign }) => sign.delays.slice(-1),
});

export const longPass = mistake('busy-wait', {
  explains: ['nonblocking.short-passes'],
  sign: ({ source }) =>
    eventsOf(source, 'long-pass')
      .filter(({ by }) => by === 'spin')
      .sort((a, b) => Number(!a.file) - Number(!b.file))[0],
  title: 'The sketch waits in a loop',
  advice:
    'That blocks just as delay() does. Test the time once in each pass of loop(), and return.',
  at: ({ sign }) => [sign],
});

/** The label of a display that the sketch called on I2C. */
function calledDisplay({ run, source }: Facts): string | undefined {
  const called = eventsOf(source, 'i2c').map(({ signal }) => signal);
  return run.profile.signals.find((signal) => called.includes(signal.name) && !partOf(signal).input)
    ?.label;
}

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
    at: ({ sign }) => [sign],
  }),

  halt('hang', 'The sketch hangs'),
  halt('crash', 'The sketch stops running'),

  mistake('does-nothing', {
    explains: [EVERY_CHECK],
    sign: ({ hasWorked }) => !hasWorked,
    isObstacle: true,
    title: (facts) =>
      calledDisplay(facts) ? `The ${calledDisplay(facts)} stays blank` : 'The sketch does nothing',
    evidence: (facts) =>
      `${calledDisplay(facts) ? 'The sketch called it on I2C, but it showed nothing. ' : ''}No output came on, and no line was printed.`,
    advice: (facts) =>
      calledDisplay(facts)
        ? 'Check that the display is set up and turned on, and that what is drawn is sent to it.'
        : 'Check that this is the right file, and that its pins are those of the assignment.',
  }),
];

export const ownDelays = ({ source }: Facts): EventOf<'delay'>[] =>
  eventsOf(source, 'delay').filter(({ library }) => library === undefined);

/** A sketch that spends this share of its time in delay() is built on it. */
const BUILT_ON = 1 / 3;

export const isBuiltOnDelay = ({ source }: Facts): boolean =>
  eventsOf(source, 'delayed').some(({ totalUs, sinceUs }) => totalUs > BUILT_ON * sinceUs);

export const DELAY_CALL = {
  explains: ['nonblocking.no-delay'],
  title: 'The sketch blocks in delay()',
  evidence: (facts: Facts): string => {
    const calls = ownDelays(facts).map((call) => delayCall(call));
    return `It calls ${listed(calls.slice(0, 4))}.`;
  },
  advice: 'Store millis() when a wait begins, and test millis() - start on each pass of loop().',
  at: ownDelays,
};

export const delayCalls = mistake('delay-call', {
  ...DELAY_CALL,
  kind: (facts) => (isBuiltOnDelay(facts) ? 'throughout' : 'stray'),
  kinds: ['stray', 'throughout'],
  title: (facts) => (isBuiltOnDelay(facts) ? 'The sketch is built on delay()' : DELAY_CALL.title),
});
