// What a kind of lab needs to read a trace, and to write its checks.
export { halted } from '../judge/phrases.ts';
export type { Reading } from '../judge/facts.ts';
export { type Check, groupOf, isAmong, type Result } from '../judge/result.ts';
export * from '../spec/api.ts';
export { type Limits, statusOf } from '../spec/measurement.ts';
export type { Line } from '../spec/recording.ts';
export { readRun, type Run } from '../spec/run.ts';
export { beforeScenarios } from '../spec/take.ts';
export { type Ability, cannot } from '../trace/abilities.ts';
export type { Clock, Span } from '../trace/clock.ts';
export type { EventOf, GestureKind, RunEvent, TraceEvent } from '../trace/events.ts';
export { BOOTLOADER_SLACK_US, byTime, type Moment, momentOf } from '../trace/moment.ts';
export { oneSlipApart, wordsOf } from '../trace/spelling.ts';
export type { Allowance, Caps } from '../trace/thinner.ts';
export { eventsOf, type Plan } from '../trace/trace.ts';
