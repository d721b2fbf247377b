// What a kind of lab needs to write its mistakes, and the mistakes of every lab.
export type { Facts, FailedCheck } from '../judge/facts.ts';
export {
  type BenchChange,
  EVERY_CHECK,
  type Fields,
  mistake,
  type Mistake,
  type Played,
  refined,
  type Seen,
} from '../judge/mistake.ts';
export { BUILD } from '../judge/mistakes/build.ts';
export { consoleMistakes } from '../judge/mistakes/console.ts';
export { MISSPELT, misspeltLine } from '../judge/mistakes/lines.ts';
export {
  areOutputs,
  inverting,
  LEVELS,
  moving,
  PINS,
  type Rewiring,
  strayPins,
  undrivenPins,
  wired,
} from '../judge/mistakes/pins.ts';
export {
  ARRAY_ADVICE,
  DELAY_CALL,
  endlessLoop,
  longPass,
  ownDelays,
  PROGRAM,
} from '../judge/mistakes/program.ts';
export { fitsAfter, offByMs, tooLongOrShort, wrongTime } from '../judge/mistakes/times.ts';
export { looseWire } from '../judge/mistakes/wires.ts';
export { printing } from '../judge/places.ts';
