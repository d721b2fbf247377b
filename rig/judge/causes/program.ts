// Causes in how the sketch builds and runs.
import { listed } from '../../common/text.ts';
import type { TraceEvent } from '../../trace/events.ts';
import { eventsOf } from '../../trace/trace.ts';
import { halted, inSource } from '../phrases.ts';
import type { Check } from '../result.ts';
import { failed, type Suspect } from './suspect.ts';

export const ARRAY_ADVICE = 'Make the array long enough, and check the index against its size.';

const HALT_ADVICE: Record<string, string> = {
  hang: 'Look for a loop whose condition can never change, and let loop() return instead.',
  exit: 'A sketch must run for ever. Start a new game there instead.',
  stack: 'Look for functions that call each other without end, or a very large local array.',
  memory: 'Look for memory that is taken on every pass of loop() and never given back.',
};

export const compileError: Suspect = (facts) => {
  const check = failed(facts, 'build.compiles');
  if (check && eventsOf(facts.source, 'build').some(({ missingOwn }) => missingOwn)) {
    return {
      id: 'missing-file',
      title: 'A file of the sketch was not handed in',
      evidence: check.message,
      advice: "Hand in the sketch's whole folder, or a zip of it.",
      explains: ['build'],
    };
  }
  return (
    check && {
      id: 'compile-error',
      title: 'The sketch does not build',
      evidence: check.message,
      advice: `Select the ${facts.run.profile.board.name} in the Arduino IDE, press Verify, and mend the first error first.`,
      explains: ['build'],
    }
  );
};

export const unsupported: Suspect = ({ checks }) => {
  const check = checks.find(({ doubt }) => doubt === 'unsupported');
  if (!check) return undefined;
  return {
    id: 'unsupported-library',
    title: 'The sketch uses something that the rig cannot run',
    evidence: check.message,
    advice: 'This is no mistake. Test it on a board with --port, or do without that library.',
    explains: checks.map(({ id }) => id),
  };
};

export const bufferOverrun: Suspect = (facts) => {
  const { source, checks, run } = facts;
  const [overrun] = eventsOf(source, 'overrun');
  const cameFirst = ({ status, place }: Check): boolean =>
    status === 'fail' && (!run.can('see-source') || (place?.toUs ?? 0) >= (overrun?.us ?? 0));
  return (
    overrun && {
      id: 'buffer-overrun',
      title: 'An array is too short, or its index runs too far',
      evidence: `The sketch went past an array${inSource(overrun)}: ${overrun.detail}.`,
      advice: ARRAY_ADVICE,
      explains: checks
        .filter(cameFirst)
        .map(({ id }) => id)
        .filter((id) => id !== 'nonblocking.no-delay'),
    }
  );
};

const sameBoot = (events: TraceEvent[], fromUs: number, toUs: number): boolean =>
  eventsOf(events, 'reset').every(({ us }) => us <= fromUs || us >= toUs);

export const halt: Suspect = ({ source, checks }) => {
  const stop = eventsOf(source, 'halt').find(({ reason }) => reason !== 'unsupported');
  if (!stop) return undefined;
  const followsHalt = ({ place }: Check): boolean =>
    eventsOf(source, 'halt').some(
      ({ us }) => place && us <= place.toUs && sameBoot(source, us, place.toUs),
    );
  const isHang = stop.reason === 'hang';
  return {
    id: isHang ? 'hang' : 'crash',
    title: isHang ? 'The sketch hangs' : 'The sketch stops running',
    evidence: halted(stop),
    advice:
      HALT_ADVICE[stop.reason] ?? 'Look there for a bad pointer or index, or a division by zero.',
    explains: ['nonblocking.keeps-running', ...checks.filter(followsHalt).map(({ id }) => id)],
  };
};

export const delayCall: Suspect = (facts) => {
  const calls = eventsOf(facts.source, 'delay')
    .filter(({ library }) => library === undefined)
    .map((call) => `delay(${call.ms})${inSource(call)}`);
  return (
    failed(facts, 'nonblocking.no-delay') && {
      id: 'delay-call',
      title: 'The sketch blocks in delay()',
      evidence: `It calls ${listed(calls.slice(0, 4))}.`,
      advice:
        'Store millis() when a wait begins, and test millis() - start on each pass of loop().',
      explains: ['nonblocking.no-delay', 'nonblocking.short-passes'],
    }
  );
};
