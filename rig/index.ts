// What a lab's spec files may import. Each export is described in docs/labs.md.
export { type Light, type Press, type Round, rounds } from './game/evidence/public-rounds.ts';
export { around, atLeast, atMost, between, dependsOn, measure, skip } from './spec/api.ts';
export type { ScenarioBoard as Board } from './spec/board.ts';
export type { Limits } from './spec/measurement.ts';
export type { Failure, MistakeFields } from './spec/mistake.ts';
export { mistake } from './spec/own-mistakes.ts';
export type { Line, Recording, ValueChange } from './spec/recording.ts';
export { scenario } from './spec/scenario.ts';
export type { Moment } from './trace/moment.ts';
