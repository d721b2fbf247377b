import { readFileSync } from 'node:fs';
import { logError } from '../../common/log.ts';
import { type Result } from '../../judge/result.ts';
import type { Profile } from '../../profile/profile.ts';
import { withStatus } from '../../report/figures.ts';
import { fixedBuildText } from '../../report/losses.ts';
import { digestOf } from '../digest.ts';
import { fullMarks, scoreOf } from '../score.ts';
import { importsOf } from '../spec-imports.ts';
import type { ClassFile, StoredOutcome } from './schema.ts';

/** Whether a spec is sound is settled by loading it, which gives the better message. */
function importedBy(specs: readonly string[]): string[] {
  try {
    return importsOf(specs).files;
  } catch (error) {
    logError("following the specs' imports", error);
    return [];
  }
}

/**
 * The digest leaves out paths, which differ between the machines of a CI matrix, and the fields
 * that have no part in a run.
 */
export function profileFacts(profile: Profile): ClassFile['profile'] {
  const { name, title, source, document, specs, latePenalty, byHand } = profile;
  const apart = {
    sketch: undefined,
    specs: undefined,
    libraries: undefined,
    latePenalty: undefined,
    hidden: undefined,
    byHand: undefined,
  };
  const rules = JSON.stringify({ ...document, ...apart });
  const code = [...specs, ...importedBy(specs)].map((file) => readFileSync(file));
  const digest = digestOf([rules, ...code]);
  return { name, title, source, digest, fullMarks: fullMarks(profile), byHand, latePenalty };
}

/** Where the diagnosis names no cause, a failed run goes with others that first failed the same check. */
function causeOf({ causes: [cause], checks }: Result): StoredOutcome['cause'] {
  if (cause) return { id: cause.id, kind: cause.kind, title: cause.title };
  const [check] = withStatus(checks, 'fail');
  return check && { id: `check:${check.id}`, title: `Fails ${check.id}: ${check.title}` };
}

export function findingsOf({ causes, checks }: Result): StoredOutcome['findings'] {
  const further = causes.slice(1).filter(({ isAlternative }) => !isAlternative);
  return {
    furtherCauses: further.map(({ id, kind, title }) => ({ id, kind, title })),
    failed: withStatus(checks, 'fail').map(({ id, title }) => ({ id, title })),
    passed: withStatus(checks, 'pass').map(({ id }) => id),
  };
}

/** What a list of marks needs of a result. */
export function summedUp(result: Result, profile: Profile): Omit<StoredOutcome, 'ran' | 'profile'> {
  return {
    verdict: result.verdict,
    cause: causeOf(result),
    findings: findingsOf(result),
    score: scoreOf(result, profile),
    ...(result.notes.length > 0 && { notes: result.notes }),
    ...(result.fixedBuild && { remark: fixedBuildText(result.fixedBuild) }),
  };
}

/** A copy that has been through Windows' line endings is still the same trace. */
export const traceDigest = (file: string): string =>
  digestOf([readFileSync(file, 'utf8').replaceAll('\r\n', '\n')]);
