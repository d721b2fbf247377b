import type { Run } from '../spec/run.ts';
import { eventsOf } from '../trace/trace.ts';
import { EVERY_CHECK, mistake } from './mistake.ts';
import { BUILD } from './mistakes/build.ts';
import { consoleMistakes } from './mistakes/console.ts';
import { misspeltLine } from './mistakes/lines.ts';
import { PINS } from './mistakes/pins.ts';
import { DELAY_CALL, PROGRAM } from './mistakes/program.ts';
import { wrongTime } from './mistakes/times.ts';
import { looseWire } from './mistakes/wires.ts';
import type { JudgedLab, Reading } from './reading.ts';

const CONSOLE = consoleMistakes({
  explains: [EVERY_CHECK],
  chargedTo: () => 'wiring.console',
  isSilent: ({ events }) => eventsOf(events, 'line').length === 0,
  lost: ({ events, source }) =>
    eventsOf(events, 'line').length > 0 ? [] : eventsOf(source, 'unheard'),
  wanted: ({ check }) => check.place?.lane === 'console',
});

export const PLAIN_LAB: JudgedLab = {
  specs: [],
  colours: [],
  mistakes: {
    basic: [...BUILD, ...CONSOLE, ...PROGRAM, ...PINS, misspeltLine, looseWire],
    others: [mistake('delay-call', DELAY_CALL), wrongTime],
  },
  read: readLab,
};

/** How the judge reads a lab that has no game. */
function readLab({ trace: { events }, takes }: Run): Reading {
  const spansUs = [...takes.values()].map(
    (take) => (take.end?.us ?? NaN) - (eventsOf(take.events, 'reset')[0]?.us ?? NaN) || 0,
  );
  const hasWorked = events.some(
    (event) => event.type === 'line' || (event.type === 'output' && event.on),
  );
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
