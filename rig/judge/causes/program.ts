// Causes in how the sketch builds and runs.
import { listed } from '../../common/text.ts';
import type { TraceEvent } from '../../trace/events.ts';
import { eventsOf } from '../../trace/trace.ts';
import { halted, inSource } from '../phrases.ts';
import type { Check, SourceLine } from '../result.ts';
import { likeliest, type Source } from './source.ts';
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
      source: likeliest(
        eventsOf(facts.source, 'build').flatMap(({ diagnostics }) =>
          diagnostics.filter(({ severity }) => severity === 'error'),
        ),
      ),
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

export const unsetMemory: Suspect = ({ source, checks }) => {
  const [read] = eventsOf(source, 'unset-read');
  const junkUs = eventsOf(source, 'line').flatMap(({ us, text }) =>
    text.includes('\ufffd') ? us : [],
  );
  const isJunk = ({ place }: Check): boolean => junkUs.includes(place?.fromUs ?? NaN);
  return (
    read && {
      id: 'unset-memory',
      title: 'A variable is read before it has a value',
      evidence: `The sketch read memory that it never set${inSource(read)}: ${read.detail.replace(/\.$/, '')}.`,
      advice:
        'Give it a value where it is declared, as in char line[16] = "". On a board it starts as junk.',
      source: likeliest([read]),
      explains: ['nonblocking.in-bounds', ...checks.filter(isJunk).map(({ id }) => id)],
    }
  );
};

export const doesNothing: Suspect = ({ run, checks }) =>
  run.reading.hasWorked
    ? undefined
    : {
        id: 'does-nothing',
        title: 'The sketch does nothing',
        evidence: 'No output came on, and no line was printed.',
        advice: 'Check that this is the right file, and that its pins are those of the assignment.',
        explains: checks.map(({ id }) => id),
      };

export const bufferOverrun: Suspect = (facts) => {
  const { source, checks, run, code } = facts;
  const [overrun] = eventsOf(source, 'overrun');
  const cameFirst = ({ status, place }: Check): boolean =>
    status === 'fail' && (!run.can('see-source') || (place?.toUs ?? 0) >= (overrun?.us ?? 0));
  return (
    overrun && {
      id: 'buffer-overrun',
      title: 'An array is too short, or its index runs too far',
      evidence: `The sketch went past an array${inSource(overrun)}: ${overrun.detail}.`,
      advice: ARRAY_ADVICE,
      source: likeliest([overrun], arrayOf(overrun, code)),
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
    source: likeliest([stop]),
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
      source: likeliest(eventsOf(facts.source, 'delay')),
      explains: ['nonblocking.no-delay', 'nonblocking.short-passes'],
    }
  );
};
