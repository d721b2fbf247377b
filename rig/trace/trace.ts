import { z } from 'zod';
import { ABILITIES } from './abilities.ts';
import type { EventOf, TraceEvent } from './events.ts';

export const TRACE_FORMAT = 3;
export const PLANS = ['quick', 'full'] as const;
export type Plan = (typeof PLANS)[number];

const benchInfoSchema = z.object({
  kind: z.enum(['virtual', 'serial']),
  /** The probe's port. */
  port: z.string().optional(),
  /** The port that carries the board's console, where the probe does not. */
  console: z.string().optional(),
  /** How far the bench's clock may be off before any fit, as a fraction: 0.007 for an Uno. */
  clockError: z.number().min(0).max(0.5),
  can: z.array(z.enum(ABILITIES)),
  /** The probe's firmware, by its own word. */
  firmware: z.object({ name: z.string(), version: z.string() }).optional(),
  /** The probe's pin for each signal that has a wire, and for `console` and `reset`. */
  wiring: z.record(z.string(), z.string()).optional(),
});

export const headerSchema = z.object({
  type: z.literal('simon-rig-trace'),
  format: z.literal(TRACE_FORMAT),
  /** The rig, Node, and the compiler where one ran. */
  versions: z.record(z.string(), z.string()),
  bench: benchInfoSchema,
  plan: z.enum(PLANS),
  seed: z.int(),
  sketch: z.object({ name: z.string(), sha256: z.string() }).optional(),
  /** Absent on the virtual bench, where the same sketch and seed give the same file. */
  startedAt: z.string().optional(),
  /** The arguments that repeat the run, from the folder in which it was made. */
  arguments: z.array(z.string()),
  /** The profile's whole document. */
  profile: z.unknown(),
});

export type BenchInfo = z.output<typeof benchInfoSchema>;
export type TraceHeader = z.output<typeof headerSchema>;

export interface Trace {
  header: TraceHeader;
  events: TraceEvent[];
}

export function eventsOf<Type extends TraceEvent['type']>(
  events: readonly TraceEvent[],
  type: Type,
): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}
