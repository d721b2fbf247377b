import { z } from 'zod';
import { event, us } from './event-fields.ts';
import { type GESTURES, intentEvents } from './intent-events.ts';
import { repairFields } from './repair.ts';
import { sketchEvents } from './sketch-events.ts';
import { wireEvents } from './wire-events.ts';

const runEvent = z.discriminatedUnion('type', [
  ...wireEvents,
  ...sketchEvents,
  ...intentEvents,
  /** The last event of a whole trace. `error` says how the rig failed. */
  event('end', { us, error: z.string().optional(), outOfTime: z.boolean().optional() }),
]);

export const traceEventSchema = z.discriminatedUnion('type', [
  ...runEvent.options,
  /** Repairs come after the `end`, since the verdict does not wait for them. */
  event('repair', repairFields),
  /** The sketch did not build. With the compiler's own fixes on these lines it did, and had this mark. */
  event('fixed-build', {
    lines: z.array(z.object({ file: z.string(), line: z.int() })),
    mark: z.number(),
    outOf: z.number(),
  }),
  /** A run of the board's source on the virtual bench, for what a board cannot show. */
  event('source-run', { events: z.array(runEvent) }),
]);

export type WireEvent = z.output<(typeof wireEvents)[number]>;
export type SketchEvent = z.output<(typeof sketchEvents)[number]>;
export type RunEvent = z.output<typeof runEvent>;
export type TraceEvent = z.output<typeof traceEventSchema>;
export type EventOf<Type extends TraceEvent['type']> = Extract<TraceEvent, { type: Type }>;
export type GestureKind = (typeof GESTURES)[number];
