import { z } from 'zod';
import { duration } from '../../lab/profiles.ts';

const share = z
  .string()
  .regex(/^\d{1,2}(\.\d+)?\s*%$/)
  .transform((text) => ({ share: parseFloat(text) / 100 }));

/** How one time of the playback shortens as a game goes on. */
export const shortening = z.union(
  [
    z.strictObject({
      by: z.union([duration, share]).describe('What is taken off: a time, or a percentage'),
      every: z.int().min(1).max(50).default(1).describe('After how many rounds it is taken off'),
      downTo: duration.prefault('0 ms').describe('The time never gets shorter than this'),
    }),
    z.array(duration).min(1).max(50).describe('The times of rounds 2, 3 and so on. The last stays'),
  ],
  { error: 'must be like { by: 20 ms, downTo: 200 ms }, or a list of times from round 2 on' },
);

export type Shortening = z.output<typeof shortening>;

/** The time in round `index`, of one that is `firstUs` in round 1. */
export function shortenedUs(firstUs: number, rule: Shortening | undefined, index: number): number {
  if (!rule || index <= 1) return firstUs;
  if (Array.isArray(rule)) return rule[Math.min(index - 2, rule.length - 1)] ?? firstUs;
  const { by, every, downTo } = rule;
  const steps = Math.floor((index - 1) / every);
  const us = typeof by === 'number' ? firstUs - steps * by : firstUs * (1 - by.share) ** steps;
  return Math.max(Math.round(us), downTo);
}
