// What a kind of lab needs to write its mistakes, and the mistakes of every lab.
export type { Facts, FailedCheck } from '../judge/facts.ts';
export * from '../judge/mistake.ts';
export * from '../judge/mistakes/build.ts';
export * from '../judge/mistakes/console.ts';
export * from '../judge/mistakes/lines.ts';
export {
  inverting,
  moving,
  strayPins,
  undrivenPins,
  wired,
} from '../judge/mistakes/pin-guesses.ts';
export * from '../judge/mistakes/pins.ts';
export * from '../judge/mistakes/program.ts';
export * from '../judge/mistakes/times.ts';
export * from '../judge/mistakes/wires.ts';
export { printing } from '../judge/places.ts';
