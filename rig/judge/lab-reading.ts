import type { Run } from '../spec/run.ts';
import { eventsOf } from '../trace/trace.ts';
import * as output from './causes/console.ts';
import { wrongConstant } from './causes/durations.ts';
import * as program from './causes/program.ts';
import { consoleProposals, pinProposals } from './causes/proposals.ts';
import { deadWire } from './causes/wires.ts';
import type { Reading } from './reading.ts';
import { groupOf } from './result.ts';

/** How the judge reads a lab that has no game. */
export function readLab({ trace: { events }, takes }: Run): Reading {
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
    proposals: (facts) => [
      ...consoleProposals(
        facts,
        eventsOf(events, 'line').length > 0 ? [] : eventsOf(events, 'unheard'),
        'wiring.console',
      ),
      ...pinProposals(facts, { output: 'wiring.pins', button: 'wiring.pins' }),
    ],
    blame: {
      obstacles: ['build.compiles', 'nonblocking.keeps-running'],
      // A sketch that does nothing keeps every rule of the form "never".
      leavesToChance: (_, check) => !hasWorked && groupOf(check) !== 'build',
    },
    suspects: {
      failure: [
        program.compileError,
        output.waitsForSerial,
        output.unheardLines,
        program.bufferOverrun,
        program.unsetMemory,
        program.halt,
        program.doesNothing,
        program.delayCall,
        wrongConstant,
      ],
      doubt: [program.unsupported, deadWire],
    },
  };
}
