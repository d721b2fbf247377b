import { basename } from 'node:path';
import { InputError } from '../common/errors.ts';
import { listed, printable } from '../common/text.ts';
import { idsOfBuiltIn, runBuiltIn, type SpecModule } from '../spec/built-in.ts';
import type { CheckFinding } from '../spec/finding.ts';
import { asId } from '../spec/ids.ts';
import { outlineOf, runOwnChecks } from '../spec/own-specs.ts';
import type { JudgedProfile, JudgedRun } from './reading.ts';
import { groupOf } from './result.ts';

/** The checks that every lab gets: these before those of its kind, and those after. */
const FIRST: SpecModule = () => import('./specs/build.spec.ts');
const LAST: SpecModule = () => import('./specs/nonblocking.spec.ts');

const specsOf = ({ lab }: JudgedProfile): SpecModule[] => [FIRST, ...lab.specs, LAST];

async function mistakesInSpecs(profile: JudgedProfile, signal?: AbortSignal): Promise<string[]> {
  const builtIn = await idsOfBuiltIn(specsOf(profile), profile);
  const { checks, onlys, mistakes: own } = await outlineOf(profile, signal);
  const ids = [...builtIn, ...checks.map(({ id }) => id)];
  const groups = [...new Set(ids.map((id) => groupOf({ id })))];
  const namesCheck = (key: string): boolean => [...groups, ...ids].includes(asId(key));
  const { basic, others } = profile.lab.mistakes;
  const causes = [...basic, ...own, ...others].flatMap(({ id, ...fields }) => {
    const kinds = 'kind' in fields ? (fields.kinds ?? ids) : [];
    return [id, id.split('/')[0], ...kinds.map((kind) => `${id}/${kind}`)];
  });
  const namesCause = (key: string): boolean => causes.includes(key);
  const files = listed(profile.specs.map((file) => basename(file)));
  return [
    ...onlys.map(
      (place) =>
        `${place || files}: it.only and describe.only would hide the other checks from every mark`,
    ),
    ...checks
      .filter(({ id }, position) => ids.indexOf(id) < builtIn.length + position)
      .map(
        ({ id, place }) =>
          `${place || files}: there is a check ${id} already; give this one another name`,
      ),
    ...own.flatMap(({ id, explains, hides, place }) =>
      [...explains, ...hides]
        .filter((key) => !namesCheck(key))
        .map(
          (key) => `${place || files}: the mistake ${id} names ${key}, which is no check or group`,
        ),
    ),
    ...profile.ownKeys
      .filter(
        ({ field, key }) =>
          !namesCheck(key) && !(['caps', 'deductions'].includes(field) && namesCause(key)),
      )
      .map(
        ({ field, key, place }) =>
          `${place}: ${field}.${key}: names no check, group or cause; the groups are ${listed(groups)}`,
      ),
  ].map(printable);
}

/**
 * Loads a profile's specs, so that a mistake in them is refused before anything is played. For the
 * profile of a stored trace or class, it returns the mistakes as warnings instead.
 */
export async function loadSpecs(profile: JudgedProfile, signal?: AbortSignal): Promise<string[]> {
  const mistakes = await mistakesInSpecs(profile, signal);
  if (profile.isStored) return mistakes;
  if (mistakes.length > 0) throw new InputError(mistakes.join('\n'));
  return [];
}

/** What each check finds in a run, and which of them are the lab's own. */
export async function runChecks(
  run: JudgedRun,
  signal?: AbortSignal,
): Promise<{ findings: CheckFinding[]; own: string[] }> {
  const builtIn = await runBuiltIn(specsOf(run.profile), run);
  const own = await runOwnChecks(run, signal);
  const findings = [...builtIn, ...own];
  // A stored class may have two checks with one id.
  for (const finding of own) {
    const { id } = finding;
    const isTaken = (): boolean => findings.find((other) => other.id === finding.id) !== finding;
    for (let copy = 2; isTaken(); copy++) finding.id = `${id}-${copy}`;
  }
  return { findings, own: own.map(({ id }) => id) };
}
