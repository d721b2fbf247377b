// Every `us` is a raw time on the bench's own clock. Events are stored as they arrive, which on
// hardware is not always in the order of their times.
import { z } from 'zod';

export const us = z.number().min(-1e13).max(1e13);
export const bound = z.number().min(0).max(1e13);
/** A signal's name in the profile. */
export const signal = z.string();
/** On the virtual bench: the call, or the loop, that did it. */
export const sourcePlace = { file: z.string().optional(), line: z.int().optional() };

export function event<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(type), ...shape });
}
