import type { Run } from '../spec/run.ts';
import { eventsOf } from '../trace/trace.ts';
import * as output from './causes/console.ts';
import * as program from './causes/program.ts';
import { deadWire } from './causes/wires.ts';
import type { Reading } from './reading.ts';

/** How the judge reads a lab that has no game. */
export function readLab({ trace: { events }, takes }: Run): Reading {
  const spansUs = [...takes.values()].map(
    (take) => (take.end?.us ?? NaN) - (eventsOf(take.events, 'reset')[0]?.us ?? NaN) || 0,
  );
  return {
    events,
    playedUs: spansUs.reduce((sum, us) => sum + us, 0),
    hasStarted: true,
    hasWorked: events.some(
      (event) => event.type === 'line' || (event.type === 'output' && event.on),
    ),
    ranOutOfTime: false,
    notes: [],
    blame: { obstacles: ['build.compiles', 'nonblocking.keeps-running'] },
    suspects: {
      failure: [
        program.compileError,
        output.waitsForSerial,
        output.unheardLines,
        program.bufferOverrun,
        program.halt,
        program.delayCall,
      ],
      doubt: [program.unsupported, deadWire],
    },
  };
}
