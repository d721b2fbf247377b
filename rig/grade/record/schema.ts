import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { InputError, messageOf } from '../../common/errors.ts';
import { printable } from '../../common/text.ts';
import { PLANS } from '../../trace/trace.ts';
import { ORIGINS } from '../download/submission.ts';
import { scoreSchema } from '../score.ts';

export const CLASS_FORMAT = 1;

const format = z.literal(CLASS_FORMAT, `must be ${CLASS_FORMAT}; a newer one needs a newer rig`);

const memberSchema = z.object({
  id: z.string(),
  name: z.string(),
  origin: z.enum(ORIGINS),
  late: z.boolean().optional(),
  /** No dot and no slash, so that it lies in the record and is none of the record's files. */
  folder: z.string().regex(/^[\p{L}\p{M}\p{N}_-]+$/u),
});

/** class.json. */
export const classSchema = z.object({
  format,
  profile: z.object({
    name: z.string(),
    title: z.string(),
    /** What `--profile` takes. */
    source: z.string(),
    digest: z.string(),
    fullMarks: z.number(),
  }),
  bench: z.enum(['virtual', 'serial']),
  plan: z.enum(PLANS),
  seed: z.int(),
  /** `of` is a digest of the whole class, which the parts of one download share. */
  shard: z.object({ index: z.int(), count: z.int().max(1000), of: z.string() }).optional(),
  /** The column to fill in the record's copy of the gradebook. */
  gradebookColumn: z.string().optional(),
  strays: z.array(z.string()),
  students: z.array(memberSchema),
});

const outcomeSchema = z.object({
  verdict: z.enum(['pass', 'fail', 'inconclusive', 'error']),
  cause: z.object({ id: z.string(), title: z.string() }).optional(),
  score: scoreSchema,
  /** Whether a run took place, which left a trace and reports. */
  ran: z.boolean(),
  /** The digest of the profile that judged it. */
  profile: z.string(),
});

/** mark.json, in a student's folder. It is written after the files that it sums up. */
export const markSchema = z.object({
  format,
  /** A digest of what the student handed in, or the number of the check-off attempt that counts. */
  work: z.string().optional(),
  /** A digest of the profile and the rig that played it. */
  playedWith: z.string().optional(),
  notes: z.array(z.string()),
  outcome: outcomeSchema.optional(),
  override: z
    .object({
      mark: z.number().min(0),
      outOf: z.number().positive(),
      reason: z.string(),
      /** The work that the grader had in view. */
      work: z.string().optional(),
    })
    .optional(),
});

export type ClassFile = z.output<typeof classSchema>;
export type Member = z.output<typeof memberSchema>;
export type Outcome = z.output<typeof outcomeSchema>;
export type MarkFile = z.output<typeof markSchema>;

/** Undefined where there is no such file. */
export async function readStored<Stored>(
  file: string,
  schema: z.ZodType<Stored>,
): Promise<Stored | undefined> {
  try {
    return schema.parse(JSON.parse(await readFile(file, 'utf8')));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const reason = issue ? `${issue.path.join('.')}: ${issue.message}` : messageOf(error);
    throw new InputError(printable(`${file}: ${reason}`));
  }
}
