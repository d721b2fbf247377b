import { z } from 'zod';
import { duration, labSchema, oneOf, pin } from '../../lab/profiles.ts';
import { shortening } from './speed-up.ts';

export const MOST_COLOURS = 6;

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

const buttonWiring = {
  active: oneOf('low', 'high')
    .optional()
    .describe('low: a button goes to GND, the default. high: it goes to the supply'),
  pull: oneOf('internal', 'external')
    .optional()
    .describe("internal: it rests on the pin's own resistor, the default. external: on its own"),
};

const show = z.strictObject({
  blinks: z.int().min(1).max(50).optional().describe('How often all LEDs light together'),
});

/** What a memory game adds to a lab's profile. */
export const gameSchema = labSchema.extend({
  colours: z
    .array(z.strictObject({ name: z.string().min(1).max(40), led: pin, button: pin }))
    .min(2)
    .max(MOST_COLOURS)
    .describe('Two to six colours, in the order of their numbers, each with its pins'),
  leds: z
    .strictObject({
      active: oneOf('high', 'low').optional().describe('The level that lights an LED'),
    })
    .optional()
    .describe('How the LEDs are wired'),
  buttons: z.strictObject(buttonWiring).optional().describe('How the buttons are wired'),
  start: z
    .strictObject({
      button: pin.describe("A pin, of its own or a colour's; or any, for any colour's button"),
      ...buttonWiring,
      games: oneOf('all', 'first', 'later')
        .default('all')
        .describe('Which games wait for it: all, only the first, or only the later ones'),
      hold: duration.prefault('150 ms').describe('How long the player holds it'),
    })
    .optional()
    .describe('The button that starts a game'),
  oneGame: z.boolean().default(false).describe('Only a reset starts another game'),
  lines: z
    .strictObject({
      ready: line().optional().describe('Once, after boot'),
      start: line().optional().describe('At the start of every game'),
      play: line('n').optional().describe('At the start of round {n}'),
      turn: line().optional().describe("At the start of the player's turn"),
      press: line('index').optional().describe('For each press, with the colour from 0'),
      roundOk: line('n').optional().describe('After a right answer to round {n}'),
      gameOver: line('score').optional().describe('After a mistake or a timeout'),
      win: line().optional().describe('After the last round'),
    })
    .prefault({})
    .describe('The exact lines that the sketch prints'),
  timing: z
    .strictObject({
      boot: duration
        .prefault('5 s')
        .describe('The longest time from the start of the sketch to its first line'),
      roundGap: duration.optional().describe('From a won round, or ready, to the next round'),
      leadIn: duration.optional().describe('From the play line to the first flash'),
      flashOn: duration.describe('How long each flash is lit'),
      flashOff: duration.describe('The dark gap after each flash'),
      timeout: duration.optional().describe('The pause that ends a game'),
      restart: duration.optional().describe('From the end of a game to the start of the next'),
      show: duration.optional().describe('The longest light show, or other wait for a playback'),
      answer: duration.prefault('50 ms').describe('The longest time from a press to its line'),
      deaf: duration.optional().describe('How long the game may ignore the buttons after a press'),
      press: duration.optional().describe('How long the player holds a button'),
    })
    .describe('Every duration has a unit: us, ms, s or min'),
  speedUp: z
    .strictObject({ flashOn: shortening.optional(), flashOff: shortening.optional() })
    .optional()
    .describe('How the playback gets faster'),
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
  onRelease: z.boolean().default(false).describe('A press counts when its button is let go'),
  losesAtEnd: z
    .boolean()
    .default(false)
    .describe('A wrong colour loses only once the answer is complete'),
  shows: z
    .strictObject({
      idle: z.strictObject({}).optional().describe('While the game waits for its start'),
      win: show.optional().describe('After the last round'),
      loss: show.optional().describe('After a mistake'),
    })
    .prefault({})
    .describe('The light shows that the game must have. {} allows any'),
  firstLength: z.int().min(1).max(10).default(1).describe('How many colours round 1 has'),
  winLength: z.int().min(2).max(50).optional().describe('The round that wins the game'),
  quickPlan: duration.prefault('60 s').describe('The time that the quick plan may take'),
});

export type GameFields = z.output<typeof gameSchema>;
