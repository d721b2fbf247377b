import { z } from 'zod';

const percentage = z.preprocess(
  (written) =>
    typeof written === 'string' && /^\d+(\.\d+)?\s*%$/.test(written)
      ? parseFloat(written)
      : written,
  z.number('must be a percentage of the total, such as 70').min(0).max(100),
);

/** How a lab is marked. docs/marks.md says how these add up. */
export const schemeFields = {
  points: z
    .record(z.string(), z.number().min(0))
    .optional()
    .describe('Points for each group of checks, or for one check'),
  partialCredit: z
    .enum(['per-check', 'all-or-nothing'])
    .default('per-check')
    .describe("Whether a group's points are shared among its checks"),
  caps: z
    .record(z.string(), percentage)
    .optional()
    .describe('The highest mark, in percent, with this cause, or with this check or group failed'),
  deductions: z
    .record(z.string(), percentage)
    .optional()
    .describe('What such a mistake costs on top of its points, in percent of the total'),
  roundTo: z.number().positive().optional().describe('Marks are rounded to a multiple of this'),
  leaveOut: z.array(z.string()).optional().describe('Checks or groups that count for nothing'),
  repair: z.boolean().optional().describe('false makes no search for an edit that mends a sketch'),
  showRepair: z
    .boolean()
    .optional()
    .describe('Whether a student sees such an edit, or only its line'),
  showMark: z.boolean().optional().describe("false keeps the mark out of a student's own run"),
};

export type Scheme = z.output<z.ZodObject<typeof schemeFields>>;

/** What one mistake costs, once edits have been found with which every check passes. */
export const REPAIR_CAPS = {
  'repair/text': 93,
  'repair/constant': 85,
  'repair/set-up': 84,
  'repair/slip': 80,
  'repair/crippling': 58,
  'repair/deaf': 35,
};

/** The caps of a lab that has no game, for the mistakes that its own checks need not see. */
export const DEFAULT_CAPS = {
  'does-nothing': 10,
  'wrong-serial-port': 84,
  'wrong-baud': 87,
  'no-serial-begin': 84,
  'wrong-serial-pins': 84,
  'waits-for-serial': 84,
  'no-pull-ups': 84,
  'wrong-pins': 84,
  'swapped-pins': 84,
  'leds-not-outputs': 84,
  'inverted-logic': 84,
  'misspelt-line': 95,
  'missing-line': 85,
  hang: 79,
  crash: 79,
  'busy-wait': 79,
  'delay-call/throughout': 72,
  'delay-call/stray': 90,
  'buffer-overrun': 85,
  'unset-memory': 85,
};
