import { z } from 'zod';
import { usedLibrary } from '../../trace/events.ts';
import { PLANS } from '../../trace/trace.ts';
import { ORIGINS } from '../download/submission.ts';
import { scoreSchema } from '../score.ts';

export const CLASS_FORMAT: number = 2;

/** The files for the whole class, beside class.json. */
export const CLASS_FILES = {
  grades: 'grades.csv',
  page: 'index.html',
  gradebook: 'gradebook.csv',
  exported: 'gradebook.original',
  feedback: 'feedback.zip',
} as const;

/** Format 2 only adds fields, which an older rig would drop, and so change marks. */
const format = z
  .literal([1, CLASS_FORMAT], `must be ${CLASS_FORMAT} or less; a newer one needs a newer rig`)
  .transform(() => CLASS_FORMAT);

const penaltySchema = z.object({ amount: z.number().min(0), unit: z.enum(['points', '%']) });

const personSchema = z.object({ id: z.string(), name: z.string() });

const memberSchema = personSchema.extend({
  origin: z.enum(ORIGINS),
  late: z.boolean().optional(),
  fileId: z.string().regex(/^\d+$/).optional(),
  /** No dot and no slash, so that it lies in the record and is none of the record's files. */
  folder: z.string().regex(/^[\p{L}\p{M}\p{N}_-]+$/u),
});

const teamSchema = z.object({ name: z.string(), members: z.array(personSchema) });

const storedClassSchema = z.object({
  format,
  profile: z.object({
    name: z.string(),
    title: z.string(),
    /** What `--profile` takes. */
    source: z.string(),
    digest: z.string(),
    fullMarks: z.number(),
    latePenalty: penaltySchema.optional(),
  }),
  bench: z.enum(['virtual', 'serial']),
  plan: z.enum(PLANS),
  seed: z.int(),
  /** `of` is a digest of the whole class, which the parts of one download share. */
  shard: z.object({ index: z.int(), count: z.int().max(1000), of: z.string() }).optional(),
  /** The column to fill in the record's copy of the gradebook. */
  gradebookColumn: z.string().optional(),
  /** What that column is out of, where the grader has said so. */
  gradebookPoints: z.number().positive().optional(),
  /** From the command line, in place of the profile's. */
  latePenalty: penaltySchema.optional(),
  /** The folders from `--libraries`. */
  libraries: z.array(z.string()).optional(),
  teams: z.array(teamSchema).optional(),
  /** Those of the class's files that are the record's own. Any other is a user's. */
  wrote: z.array(z.string()).optional(),
  strays: z.array(z.string()),
  students: z.array(memberSchema),
});

function writtenInFormat1({ gradebookColumn }: z.output<typeof storedClassSchema>): string[] {
  const { grades, page, gradebook, exported } = CLASS_FILES;
  return gradebookColumn === undefined ? [grades, page] : [grades, page, gradebook, exported];
}

/** class.json. */
export const classSchema = storedClassSchema.transform((file) => ({
  ...file,
  wrote: file.wrote ?? writtenInFormat1(file),
}));

const outcomeSchema = z.object({
  verdict: z.enum(['pass', 'fail', 'inconclusive', 'error']),
  cause: z.object({ id: z.string(), kind: z.string().optional(), title: z.string() }).optional(),
  score: scoreSchema,
  /** Whether a run took place, which left a trace and reports. */
  ran: z.boolean(),
  /** The digest of the profile that judged it. */
  profile: z.string(),
});

/** mark.json, in a student's folder. */
export const markSchema = z.object({
  format,
  /** A digest of what the student handed in, or the number of the check-off attempt that counts. */
  work: z.string().optional(),
  /** Other work has come since, and its run was cut short. */
  superseded: z.boolean().optional(),
  /** A digest of the profile that played it. */
  playedWith: z.string().optional(),
  /** Digests of the rig that played it, and of the trace that it left. */
  build: z.string().optional(),
  trace: z.string().optional(),
  /** `grade` flashed it to a real board. */
  flashed: z.boolean().optional(),
  /** Those that the build used, the headers of those that it lacked, and a digest of those at hand. */
  libraries: z
    .object({
      used: z.array(usedLibrary),
      missing: z.array(z.string()),
      offered: z.string().optional(),
    })
    .optional(),
  notes: z.array(z.string()),
  outcome: outcomeSchema.optional(),
  /** A grader's word, in place of the download's. */
  late: z.boolean().optional(),
  /** What lateness costs this student. */
  penalty: penaltySchema.optional(),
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
export type Person = z.output<typeof personSchema>;
export type Team = z.output<typeof teamSchema>;
export type Outcome = z.output<typeof outcomeSchema>;
export type MarkFile = z.output<typeof markSchema>;
