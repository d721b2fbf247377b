import { exchange, serve } from '../common/thread.ts';
import { Emulation, type Setup } from './emulation.ts';
import type { Happening, HostTurn, BenchTurn } from './lockstep.ts';
import type { TruthEvent } from './truth.ts';

let emulation: Emulation;
const happenings: Happening[] = [];
const truth: TruthEvent[] = [];
let stepCount = 0;

/** Ends the present step at this time, unless it has ended by then. */
function endStepAt(us: number): void {
  const step = stepCount;
  emulation.at(us, () => step === stepCount && handOver());
}

/** Gives the host its turn, and blocks until it waits again. */
function handOver(): void {
  const result: BenchTurn = {
    nowUs: emulation.nowUs,
    happenings: happenings.splice(0),
    truth: truth.splice(0),
  };
  const { untilUs, deeds } = exchange<HostTurn>(result);
  stepCount++;
  for (const deed of deeds) {
    if ('open' in deed) emulation.setOpen(deed.port, deed.open);
    else if ('baud' in deed) emulation.setBaud(deed.baud);
    else if ('lines' in deed) emulation.setLines(deed.lines);
    else emulation.write(Uint8Array.from(deed.bytes), deed.port);
  }
  endStepAt(untilUs);
}

function tell(happening: Happening): void {
  happenings.push(happening);
  // A port that is unplugged from the start is told of with the first step.
  if (stepCount > 0) endStepAt(emulation.nowUs);
}

serve((setup: Setup) => {
  emulation = new Emulation(setup, {
    receive: (port, bytes) => tell({ port, bytes }),
    unplugged: (port) => tell({ port }),
    setAway: (port, isAway) => tell({ port, isBack: !isAway }),
    record: (event) => truth.push(event),
  });
  endStepAt(emulation.readyUs);
  emulation.run();
});
