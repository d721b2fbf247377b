// A lab's own specs. Whatever they do, the rig goes on, and the sketch is not blamed.
import { InputError, messageOf } from '../common/errors.ts';
import { host } from '../common/host.ts';
import { printable } from '../common/text.ts';
import type { Profile } from '../profile/profile.ts';
import { brokenSpec, type Ending, type CheckFinding, newFinding } from './finding.ts';
import { isAmong } from './ids.ts';
import type { Failure } from './mistake.ts';
import type { OwnSign } from './own-mistakes.ts';
import type { Outline } from './own-messages.ts';
import { type JobOptions, onSpecThread, SpecRanAway } from './own-thread.ts';
import type { Run } from './run.ts';

const NO_SPECS: Outline = { checks: [], scenarios: [], mistakes: [], onlys: [] };

let last: { key: string; outline: Outline } | undefined;

/** The checks and scenarios that the lab's specs declare. A spec that cannot be loaded is bad input. */
export async function outlineOf(profile: Profile, signal?: AbortSignal): Promise<Outline> {
  if (profile.specs.length === 0) return NO_SPECS;
  const key = JSON.stringify([
    profile.document,
    profile.specs.map((file) => host.fs.statSync(file).ctimeMs),
  ]);
  if (last?.key === key) return last.outline;
  const outline = await onSpecThread(profile, { job: 'outline' }, { signal }).catch(
    (error: unknown) => {
      throw error instanceof SpecRanAway
        ? new InputError(printable(error.message), { cause: error })
        : error;
    },
  );
  last = { key, outline: outline ?? NO_SPECS };
  return last.outline;
}

/** Runs one scenario's function. Returns why it broke, if it did. */
export function driveScenario(
  profile: Profile,
  scenario: { id: string; seed: number },
  options: JobOptions,
): Promise<string | undefined> {
  return onSpecThread(profile, { job: 'play', ...scenario }, options).catch((error: unknown) => {
    if (error instanceof SpecRanAway) return error.message;
    throw error;
  });
}

/** A check that runs away is left out, and the others are run again without it. */
export async function runOwnChecks(
  { profile, trace }: Run,
  signal?: AbortSignal,
): Promise<CheckFinding[]> {
  const { checks } = await outlineOf(profile);
  const endings = new Map<number, Ending>();
  let found: CheckFinding[] | undefined;
  while (!found && endings.size < checks.length) {
    try {
      const leftOut = [...endings.keys()];
      found = await onSpecThread(profile, { job: 'check', trace, leftOut }, { signal });
    } catch (error) {
      if (!(error instanceof SpecRanAway) && !signal?.aborted) throw error;
      const ranAway = error instanceof SpecRanAway;
      const ending: Ending = ranAway
        ? brokenSpec(error.message)
        : { kind: 'doubt', doubt: 'undecided', message: messageOf(error) };
      const guilty = ranAway ? error.checks.filter((position) => !endings.has(position)) : [];
      for (const position of guilty.length > 0 ? guilty : checks.keys()) {
        if (!endings.has(position)) endings.set(position, ending);
      }
    }
  }
  return checks.map((check, position) => {
    const ending = endings.get(position);
    return ending ? { ...newFinding(check), ending } : (found?.[position] ?? newFinding(check));
  });
}

/** What the lab's own mistakes make of these failures. */
export async function readOwnSigns(
  { profile, trace }: Run,
  failures: Failure[],
  signal?: AbortSignal,
): Promise<OwnSign[]> {
  const explained = (await outlineOf(profile)).mistakes.flatMap(({ explains }) => explains);
  const asked = failures.filter((check) => isAmong(check, explained));
  if (asked.length === 0) return [];
  try {
    return (await onSpecThread(profile, { job: 'signs', trace, failures }, { signal })) ?? [];
  } catch (error) {
    if (!(error instanceof SpecRanAway) && !signal?.aborted) throw error;
    return asked.map(({ id }) => ({ mistake: 0, check: id, broke: messageOf(error) }));
  }
}
