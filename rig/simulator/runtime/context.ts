import type { Random } from '../../common/random.ts';
import type { Board } from '../../profile/board.ts';
import type { ArduinoCore } from '../cores.ts';
import type { SourcePlace } from '../program.ts';
import type { Wires } from '../wires.ts';
import type { SketchClock } from './clock.ts';
import type { Interrupts } from './interrupts.ts';
import type { Timers } from './timers.ts';

/** What the parts of a running board share. */
export interface Context {
  board: Board;
  core: ArduinoCore;
  clock: SketchClock;
  timers: Timers;
  interrupts: Interrupts;
  wires: Wires;
  /** The source of all noise. */
  random: Random;
  /** Where the sketch is now. It is slow: it reads the stack. */
  place(): SourcePlace;
  /** The sketch's call that is under way, if it has a line. Asking says that it is about to have an effect. */
  deed(): SourcePlace;
  /** Tells a person, once, of a deed of the sketch's and what may come of it on a board. */
  note(deed: string, outcome: string): void;
  /** Has the wires called at the next core call. */
  syncSoon(): void;
}
