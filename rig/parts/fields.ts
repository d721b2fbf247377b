// The fields that parts have in common, as a profile writes them.
import { z } from 'zod';

/** A bare number means the `D` pin of that number. */
export const pin = z
  .union([z.string(), z.int()], { error: 'must be a pin name, such as D2' })
  .transform((name) => String(name).trim().toUpperCase().replace(/^\d+$/, 'D$&'));

/** One of these words, in any letter case. */
export const oneOf = <Word extends string>(...words: Word[]): z.ZodType<Word> =>
  z.preprocess(
    (word) => (typeof word === 'string' ? word.trim().toLowerCase() : word),
    z.enum(words, `must be ${words.join(' or ')}`),
  );

export const plainPin = {
  pin,
  active: oneOf('high', 'low')
    .optional()
    .describe(
      'The level that means on or pressed: by default high for an output, low for a button',
    ),
  pull: oneOf('internal', 'external')
    .optional()
    .describe(
      "Whether a button rests on the pin's own resistor (the default) or on one of its own",
    ),
};

export const hex = (byte: number): string =>
  `0x${byte.toString(16).toUpperCase().padStart(2, '0')}`;

export const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** A 7-bit I2C address that the part can be given. `words` says which those are. */
export const address = (possible: number[], words: string): z.ZodType<number> =>
  z
    .union([z.int(), z.string()], { error: `must be ${words}` })
    .transform(Number)
    .refine((given) => possible.includes(given), `must be ${words}`)
    .describe(`Its I2C address: ${words}`);
