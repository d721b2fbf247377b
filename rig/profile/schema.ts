import { z } from 'zod';
import { listed } from '../common/text.ts';
import type { plainPin } from '../parts/fields.ts';
import type { Part } from '../parts/part.ts';
import { KINDS, PARTS } from '../parts/parts.ts';
import { BOARD_IDS } from './board.ts';
import { DURATION, parseDurationUs } from './duration.ts';
import { parsePenalty } from './penalty.ts';
import { schemeFields } from './scheme.ts';

export const PROFILE_FORMAT = 2;
const LONGEST_US = 600e6;
const MOST_SIGNALS = 32;
/** The wiring and the timeline have rows of these names. */
const RESERVED_NAMES = ['console', 'reset', 'incidents', 'scenarios'];

const NEEDS_UNIT = 'must be a duration with its unit, such as "400 ms" or "3 s"';
export const duration = z
  .string({ error: (issue) => (issue.input === undefined ? undefined : NEEDS_UNIT) })
  .regex(DURATION, { error: NEEDS_UNIT, abort: true })
  .transform((text) => parseDurationUs(text) ?? 0)
  .refine((us) => us <= LONGEST_US, 'must be 10 minutes or less');

type PlainFields = z.output<z.ZodObject<typeof plainPin>>;

/** A part as a profile writes it. It has a `pin`, `pins` or an `i2c` address, and may have fields of its own. */
export interface WrittenPart extends Partial<PlainFields> {
  kind: string;
  pins?: Record<string, string | string[]>;
  i2c?: number;
  chip?: string;
}

const signal = z.preprocess(
  (written: { kind?: unknown } | null) =>
    typeof written?.kind === 'string'
      ? { ...written, kind: written.kind.trim().toLowerCase() }
      : written,
  z.discriminatedUnion('kind', PARTS.map(({ schema }) => schema) as [Part['schema']], {
    error: ({ code }) =>
      code === 'invalid_union'
        ? `must be ${listed(KINDS, 'or')}`
        : 'must be a part, such as { kind: output, pin: D2 }',
  }),
) as z.ZodType<WrittenPart, WrittenPart>;

const signalName = z
  .string()
  .regex(/^\p{L}[\p{L}\d _-]{0,39}$/u, 'must be a name of up to 40 letters, digits, - and _')
  .refine((name) => !RESERVED_NAMES.includes(name), 'is a name that the rig uses');

const partName = z
  .string()
  .regex(/^\p{L}[^=\p{Cc}]{0,59}$/u, 'must be a name of up to 60 characters, with no =');

export const consoleSchema = z
  .strictObject({ port: z.enum(['Serial', 'Serial1']), baud: z.int().min(9600).max(115200) })
  .describe('Where the sketch prints its lines: Serial or Serial1');

/** Any lab's profile as it is written, after `extends` has been applied. Durations come out in µs. */
export const labSchema = z.strictObject({
  format: z
    .literal([1, PROFILE_FORMAT], `must be ${PROFILE_FORMAT}; a newer one needs a newer rig`)
    .describe('The version of this file format'),
  name: z.string().min(1).max(80).describe('Names the lab in results'),
  title: z.string().max(200).optional(),
  board: z.enum(BOARD_IDS).describe(`One of ${BOARD_IDS.join(', ')}`),
  sketch: z.string().optional().describe('The reference sketch, relative to this file'),
  assignment: z
    .string()
    .optional()
    .describe("Markdown for the students' page. The default is assignment.md, beside this file"),
  starter: z.string().optional().describe("The sketch with which the students' page starts"),
  signals: z
    .record(signalName, signal)
    .refine((all) => Object.keys(all).length <= MOST_SIGNALS, `may hold ${MOST_SIGNALS} at most`)
    .optional()
    .describe('What is wired to the board, by name'),
  console: consoleSchema.optional(),
  tolerance: z
    .strictObject({
      fixed: duration.prefault('5 ms'),
      percent: z.number().min(0).max(50).default(0.5),
      line: duration.optional().describe('Replaces the tolerance for a time from or to a line'),
    })
    .prefault({})
    .describe('A time may be off by the fixed part plus this percentage of itself'),
  nonblocking: z
    .strictObject({ longestPass: duration.optional().describe('Fails a slower pass of loop()') })
    .optional()
    .describe('Forbids delay()'),
  specs: z.array(z.string()).default([]).describe('Mocha spec files, relative to this file'),
  libraries: z
    .union([z.string(), z.array(z.string())])
    .default([])
    .describe('Folders or zips of Arduino libraries, relative to this file'),
  latePenalty: z
    .union([z.string(), z.number()])
    .transform((written) => parsePenalty(String(written)))
    .refine(Boolean, 'must be points or a share of the total, such as 5 or "10 %"')
    .optional()
    .describe('What a late submission loses'),
  hidden: z
    .array(z.string())
    .optional()
    .describe(
      "Checks or groups that the students' page lacks, and Gradescope shows once grades are published",
    ),
  byHand: z
    .record(partName, z.number().positive())
    .optional()
    .describe('Points that a person gives, by the name of each part'),
  ...schemeFields,
});

export type ProfileDocument = z.input<typeof labSchema> & Record<string, unknown>;
export type LabFields = z.output<typeof labSchema>;
