import { z } from 'zod';
import { usedLibrary } from '../../trace/sketch-events.ts';
import { PLANS } from '../../trace/trace.ts';
import { listSchema } from '../people/list.ts';
import { personSchema, studentSchema } from '../people/student.ts';
import { scoreSchema } from '../score.ts';

export const CLASS_FORMAT: number = 3;

/** The files for the whole class, beside class.json. */
export const CLASS_FILES = {
  grades: 'grades.csv',
  page: 'index.html',
  gradebook: 'gradebook.csv',
  exported: 'gradebook.original',
  feedback: 'feedback.zip',
} as const;

/** Each format adds fields, which an older rig would drop, and so change marks. */
const format = z
  .literal([1, 2, CLASS_FORMAT], `must be ${CLASS_FORMAT} or less; a newer one needs a newer rig`)
  .transform(() => CLASS_FORMAT);

const penaltySchema = z.object({ amount: z.number().min(0), unit: z.enum(['points', '%']) });

const pointsSchema = z.record(z.string(), z.number().min(0));

const memberSchema = studentSchema.extend({
  /** What the gradebook or the roster says of them. For a team's work, the name is the team's. */
  listed: z.object({ name: z.string(), late: z.boolean().optional() }).optional(),
  /** No dot and no slash, so that it lies in the record and is none of the record's files. */
  folder: z.string().regex(/^[\p{L}\p{M}\p{N}_-]+$/u),
});

const teamSchema = z.object({ name: z.string(), members: z.array(personSchema) });

/** What tells one lab from another, and stays when its scheme or its limits change. */
const labSchema = z.object({
  board: z.string(),
  isGame: z.boolean(),
  signals: z.array(z.string()),
  /** The names of its own spec files, and the ids of their checks. */
  specs: z.array(z.string()),
  checks: z.array(z.string()),
});

const storedClassSchema = z.object({
  format,
  profile: z.object({
    name: z.string(),
    title: z.string(),
    /** What `--profile` takes. */
    source: z.string(),
    digest: z.string(),
    /** Of the rig's part. */
    fullMarks: z.number(),
    byHand: pointsSchema.optional(),
    latePenalty: penaltySchema.optional(),
  }),
  lab: labSchema.optional(),
  /** What the download calls the assignment, and the pattern of `--within`. */
  assignment: z.string().optional(),
  within: z.string().optional(),
  /** A digest of the download's path, where it is a folder. */
  place: z.string().optional(),
  roster: listSchema.optional(),
  /** The version that builds the class, where it does not come with the rig. */
  compiler: z.string().optional(),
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

/** Format 2 kept a team member's own override under the id `member ID`. */
function fromFormat2(student: Member): Member {
  const [, id] = (student.origin === 'roster' && /^member (.+)$/s.exec(student.id)) || [];
  return id === undefined ? student : { ...student, id, origin: 'member' };
}

/** class.json. */
export const classSchema = storedClassSchema.transform((file) => ({
  ...file,
  wrote: file.wrote ?? writtenInFormat1(file),
  students: file.students.map(fromFormat2),
}));

const causeSchema = z.object({ id: z.string(), kind: z.string().optional(), title: z.string() });

const outcomeSchema = z.object({
  verdict: z.enum(['pass', 'fail', 'inconclusive', 'error']),
  cause: causeSchema.optional(),
  /** For the class page. Where format 2 lacks it, it is read from result.json. */
  findings: z
    .object({
      furtherCauses: z.array(causeSchema),
      failed: z.array(z.object({ id: z.string(), title: z.string() })),
      passed: z.array(z.string()),
    })
    .optional(),
  score: scoreSchema,
  /** For the grader alone: what a sketch that does not build lacked, and would have had. */
  remark: z.string().optional(),
  /** The result's own, for the student and the grader. */
  notes: z.array(z.string()).optional(),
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
  /** The points that a person has given, and the most that each part can have. */
  byHand: pointsSchema.optional(),
  byHandOutOf: pointsSchema.optional(),
  /** The name on the feedback, where it is not the download's or the roster's. */
  shownAs: z.string().optional(),
  /** A digest of what the feedback was made from, where the work lies in another folder. */
  mirrors: z.string().optional(),
  /** For each kind of decision, a digest of each that was made. */
  history: z.record(z.string(), z.array(z.string())).optional(),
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
export type StoredLab = z.output<typeof labSchema>;
export type Team = z.output<typeof teamSchema>;
export type StoredOutcome = z.output<typeof outcomeSchema>;
export type MarkFile = z.output<typeof markSchema>;
