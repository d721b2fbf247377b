import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../../common/errors.ts';
import { printable } from '../../common/text.ts';
import type { Result } from '../../judge/result.ts';

/** What to do about a file of which there is no good copy. */
const LAST_RESORTS: Record<string, string> = {
  'class.json': 'grade the class into another --out',
  'mark.json': 'delete it and test that student again; an override must then be given again',
  'result.json': 'delete it and run regrade',
};

function reasonFor(error: unknown, file: string): string {
  const [issue] = error instanceof z.ZodError ? error.issues : [];
  if (issue?.path[0] === 'format') return `format: ${issue.message}`;
  if (!issue && !(error instanceof SyntaxError)) return `it cannot be read (${messageOf(error)})`;
  const damage = issue
    ? `${issue.path.join('.') || 'its content'}: ${issue.message}`
    : `it is cut short or is not JSON: ${messageOf(error)}`;
  return `this file is damaged (${damage}). Restore it, or ${LAST_RESORTS[basename(file)]}.`;
}

/** Undefined where there is no such file. */
export async function readStored<Stored>(
  file: string,
  schema: z.ZodType<Stored>,
): Promise<Stored | undefined> {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(await readFile(file))));
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw new InputError(printable(`${file}: ${reasonFor(cause, file)}`), { cause });
  }
}

const resultSchema = z.looseObject({
  verdict: z.string(),
  summary: z.string(),
  causes: z.array(z.looseObject({ title: z.string(), advice: z.string() })),
  checks: z.array(z.looseObject({ id: z.string(), status: z.string(), message: z.string() })),
  profile: z.looseObject({ title: z.string() }),
});

export async function readResult(file: string): Promise<Result | undefined> {
  return (await readStored(file, resultSchema)) as Result | undefined;
}
