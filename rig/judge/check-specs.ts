import { basename } from 'node:path';
import { InputError } from '../common/errors.ts';
import { listed, printable } from '../common/text.ts';
import { loadBuiltIn, runBuiltIn } from '../spec/built-in.ts';
import type { Finding } from '../spec/finding.ts';
import { asId } from '../spec/ids.ts';
import { outlineOf, runOwnChecks } from '../spec/own-specs.ts';
import { RIG_CAUSES } from './cause-ids.ts';
import type { JudgedProfile, JudgedRun } from './reading.ts';
import { groupOf } from './result.ts';

/** The checks that every lab gets: these before its game's, and those after. */
const FIRST = [(): Promise<unknown> => import('./specs/build.spec.ts')];
const LAST = [(): Promise<unknown> => import('./specs/nonblocking.spec.ts')];
const NONE = [] as const;

const listsOf = ({ game }: JudgedProfile): Parameters<typeof loadBuiltIn>[0][] => [
  FIRST,
  game?.specs ?? NONE,
  LAST,
];

async function mistakesInSpecs(profile: JudgedProfile, signal?: AbortSignal): Promise<string[]> {
  const builtIn = (await Promise.all(listsOf(profile).map(loadBuiltIn))).flat();
  const { checks, onlys } = await outlineOf(profile, signal);
  const ids = [...builtIn, ...checks.map(({ id }) => id)];
  const groups = [...new Set(ids.map((id) => groupOf({ id })))];
  const namesCheck = (key: string): boolean => [...groups, ...ids].includes(asId(key));
  const causes = [...RIG_CAUSES, ...(profile.game?.causes ?? [])];
  const namesCause = (key: string): boolean =>
    causes.includes(key) || (!profile.game && key.startsWith('wrong-duration/'));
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
): Promise<{ findings: Finding[]; own: string[] }> {
  const builtIn = await Promise.all(listsOf(run.profile).map((specs) => runBuiltIn(specs, run)));
  const own = await runOwnChecks(run, signal);
  const findings = [...builtIn.flat(), ...own];
  // A stored class may have two checks with one id.
  for (const finding of own) {
    const { id } = finding;
    const isTaken = (): boolean => findings.find((other) => other.id === finding.id) !== finding;
    for (let copy = 2; isTaken(); copy++) finding.id = `${id}-${copy}`;
  }
  return { findings, own: own.map(({ id }) => id) };
}
