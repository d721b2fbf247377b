import { z } from 'zod';
import { BOARD_IDS } from './board.ts';
import { DURATION, parseDurationUs } from './duration.ts';

export const PROFILE_FORMAT = 1;
const LONGEST_US = 600e6;

const NEEDS_UNIT = 'must be a duration with its unit, such as "400 ms" or "3 s"';
const duration = z
  .string({ error: (issue) => (issue.input === undefined ? undefined : NEEDS_UNIT) })
  .regex(DURATION, { error: NEEDS_UNIT, abort: true })
  .transform((text) => parseDurationUs(text) ?? 0)
  .refine((us) => us <= LONGEST_US, 'must be 10 minutes or less');

const pin = z
  .union([z.string(), z.int()], { error: 'must be a pin name, such as D2' })
  .transform((name) => String(name).trim().toUpperCase());

/** A console line that may hold the one placeholder named. */
function line(placeholder?: string): z.ZodString {
  const allowed = placeholder ? `only {${placeholder}}, once` : 'no {placeholder}';
  return z
    .string()
    .trim()
    .max(80)
    .regex(/^[ -~]+$/, 'must be one line of plain ASCII text')
    .refine((text) => !/\{\w*\}/.test(text.replace(`{${placeholder}}`, '')), `may hold ${allowed}`);
}

/** A profile as it is written, after `extends` has been applied. Durations come out in µs. */
export const profileSchema = z.strictObject({
  format: z
    .literal(PROFILE_FORMAT, `must be ${PROFILE_FORMAT}; a newer one needs a newer rig`)
    .describe('The version of this file format'),
  name: z.string().min(1).max(80).describe('Names the game in results'),
  title: z.string().max(200).optional(),
  board: z.enum(BOARD_IDS).describe(`One of ${BOARD_IDS.join(', ')}`),
  sketch: z.string().optional().describe('The reference sketch, relative to this file'),
  colours: z
    .array(z.strictObject({ name: z.string().min(1).max(40), led: pin, button: pin }))
    .min(2)
    .max(5)
    .describe('Two to five colours, in the order of their numbers, each with its pins'),
  console: z
    .strictObject({
      port: z.enum(['Serial', 'Serial1']),
      baud: z.int().min(9600).max(115200),
    })
    .describe('Where the sketch prints its lines: Serial or Serial1'),
  lines: z
    .strictObject({
      ready: line().optional().describe('Once, after boot'),
      start: line().optional().describe('At the start of every game'),
      play: line('n').describe('At the start of round {n}'),
      turn: line().optional().describe("At the start of the player's turn"),
      press: line('index').optional().describe('For each press, with the colour from 0'),
      roundOk: line('n').optional().describe('After a right answer to round {n}'),
      gameOver: line('score').describe('After a mistake or a timeout'),
      win: line().optional().describe('After the last round'),
    })
    .describe('The exact lines that the sketch prints'),
  timing: z
    .strictObject({
      boot: duration.describe('The longest time from the start of the sketch to its first line'),
      roundGap: duration.optional().describe('From ready or roundOk to the next play line'),
      leadIn: duration.describe('From the play line to the first flash'),
      flashOn: duration.describe('How long each flash is lit'),
      flashOff: duration.describe('The dark gap after each flash'),
      timeout: duration.optional().describe('The pause that ends a game'),
      restart: duration.optional().describe('From the end of a game to the start of the next'),
      show: duration.optional().describe('The longest start, win or loss light show'),
      answer: duration.describe('The longest time from a press to its line'),
      deaf: duration.optional().describe('How long the game may ignore the buttons after a press'),
    })
    .describe('Every duration has a unit: us, ms, s or min'),
  tolerance: z
    .strictObject({
      fixed: duration,
      percent: z.number().min(0).max(50),
      line: duration.optional().describe('Replaces the tolerance for a time from or to a line'),
    })
    .describe('A time may be off by the fixed part plus this percentage of itself'),
  debounce: z
    .strictObject({
      time: duration.describe('The steady LOW that the assignment asks for'),
      ignore: duration.describe('A LOW this short never counts'),
      accept: duration.describe('A LOW this long always counts'),
      bounce: duration.describe('The longest bounce'),
    })
    .optional()
    .describe('How a LOW becomes a press'),
  nonblocking: z
    .strictObject({ longestPass: duration.optional().describe('Fails a slower pass of loop()') })
    .optional()
    .describe('Forbids delay()'),
  echo: z.boolean().default(false).describe('An LED must light while its button is pressed'),
  winLength: z.int().min(2).max(50).optional().describe('The round that wins the game'),
  quickPlan: duration.prefault('60 s').describe('The time that the quick plan may take'),
  points: z.record(z.string(), z.number().min(0)).describe('Points for each group of checks'),
  partialCredit: z
    .enum(['per-check', 'all-or-nothing'])
    .default('per-check')
    .describe("Whether a group's points are shared among its checks"),
  specs: z.array(z.string()).default([]).describe('Extra mocha spec files, relative to this file'),
});

export type ProfileDocument = z.input<typeof profileSchema>;
export type ProfileFields = z.output<typeof profileSchema>;
