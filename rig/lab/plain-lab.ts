import { LabExaminer } from '../doctor/lab-examiner.ts';
import type { Run } from '../spec/run.ts';
import { eventsOf } from '../trace/trace.ts';
import { EVERY_CHECK } from '../judge/mistake.ts';
import { BUILD } from '../judge/mistakes/build.ts';
import { consoleMistakes } from '../judge/mistakes/console.ts';
import { missingGreeting, misspeltLine } from '../judge/mistakes/lines.ts';
import { PINS } from '../judge/mistakes/pins.ts';
import {
  delayCalls,
  endlessLoop,
  longPass,
  PROGRAM,
  slowSetUp,
} from '../judge/mistakes/program.ts';
import { wrongTime } from '../judge/mistakes/times.ts';
import { looseWire } from '../judge/mistakes/wires.ts';
import type { Reading } from '../judge/facts.ts';
import { showsLife } from '../trace/values.ts';
import { defineLab } from './lab.ts';

const CONSOLE = consoleMistakes({
  explains: [EVERY_CHECK],
  chargedTo: () => 'wiring.console',
  isSilent: ({ events }) => eventsOf(events, 'line').length === 0,
  lost: ({ events, source, run }) =>
    !run.profile.console || eventsOf(events, 'line').length > 0 ? [] : eventsOf(source, 'unheard'),
  wanted: ({ check }) => check.place?.lane === 'console',
});

function readLab({ trace: { events }, takes }: Run): Reading {
  const spansUs = [...takes.values()].map(
    (take) => (take.end?.us ?? NaN) - (eventsOf(take.events, 'reset')[0]?.us ?? NaN) || 0,
  );
  const hasWorked = events.some((event) => event.type === 'line' || showsLife(event));
  return {
    events,
    playedUs: spansUs.reduce((sum, us) => sum + us, 0),
    hasStarted: true,
    hasWorked,
    ranOutOfTime: false,
    notes: [],
    isIdle: !hasWorked,
  };
}

/** A lab that is all in its profile and its own specs. */
export const PLAIN_LAB = defineLab({
  profiles: { builtIn: {}, kindOf: () => undefined },
  specs: [],
  alwaysChecksHealth: true,
  mistakes: {
    basic: [
      ...BUILD,
      endlessLoop,
      ...CONSOLE,
      slowSetUp,
      ...PROGRAM,
      ...PINS,
      misspeltLine,
      missingGreeting,
      looseWire,
    ],
    others: [delayCalls, longPass, wrongTime],
  },
  colours: () => [],
  read: readLab,
  play: async () => ({}),
  needs: () => [],
  pressTimes: () => ({ shortestUs: 0, deafUs: 0 }),
  longestOnUs: () => Infinity,
  showsRestart: () => undefined,
  examiner: (profile) => new LabExaminer(profile),
});
