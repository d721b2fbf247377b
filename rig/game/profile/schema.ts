import { z } from 'zod';
import { consoleSchema, duration, labSchema, pin } from '../../profile/schema.ts';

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

/** What a memory game adds to a lab's profile. */
export const gameSchema = labSchema.extend({
  console: consoleSchema,
  colours: z
    .array(z.strictObject({ name: z.string().min(1).max(40), led: pin, button: pin }))
    .min(2)
    .max(5)
    .describe('Two to five colours, in the order of their numbers, each with its pins'),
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
  debounce: z
    .strictObject({
      time: duration.describe('The steady LOW that the assignment asks for'),
      ignore: duration.describe('A LOW this short never counts'),
      accept: duration.describe('A LOW this long always counts'),
      bounce: duration.describe('The longest bounce'),
    })
    .optional()
    .describe('How a LOW becomes a press'),
  echo: z.boolean().default(false).describe('An LED must light while its button is pressed'),
  winLength: z.int().min(2).max(50).optional().describe('The round that wins the game'),
  quickPlan: duration.prefault('60 s').describe('The time that the quick plan may take'),
});

export type GameFields = z.output<typeof gameSchema>;
