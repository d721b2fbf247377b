import { z } from 'zod';

/** What sort of slip an edit mends. Those after `extra-statement` have a name that a student can learn. */
export const REPAIR_KINDS = [
  ...(['constant', 'text', 'set-up', 'logic'] as const),
  ...(['missing-line', 'missing-statement', 'extra-statement'] as const),
  ...(['assignment-as-test', 'test-as-assignment', 'stray-semicolon', 'missing-break'] as const),
  ...(['missing-braces', 'shadowed-variable', 'forgetful-variable', 'narrow-type'] as const),
] as const;

export type RepairKind = (typeof REPAIR_KINDS)[number];

/** An edit of the sketch that was built and played. Each is made on top of those before it. */
export const repairFields = {
  kind: z.enum(REPAIR_KINDS),
  /** Lines of the files as they were handed in. With no `before` and `after`, the student is not to see the edit. */
  edits: z.array(
    z.object({
      file: z.string(),
      line: z.int(),
      before: z.string().optional(),
      after: z.string().optional(),
    }),
  ),
  /** The checks that did not pass without it, and pass with it. */
  mends: z.array(z.string()),
  /** With it, every check passes. */
  isLast: z.boolean().optional(),
  /** Without it, no input had any effect on the sketch. */
  wasDeaf: z.boolean().optional(),
};

export interface RepairEdit {
  file: string;
  line: number;
  /** The whole line, with no line end. */
  before: string;
  /** What takes its place: nothing, a line, or several. */
  after: string;
}
