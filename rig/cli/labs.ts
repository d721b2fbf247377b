// Where the memory game is wired to the rig. Nothing else outside the game's folder knows of it.
import { MEMORY_GAME } from '../game/memory-game.ts';
import { gameSchema } from '../game/profile/schema.ts';
import type { LabProfile } from '../lab/lab.ts';
import { PLAIN_LAB } from '../lab/plain-lab.ts';
import { profileJsonSchema } from '../profile/json-schema.ts';
import { parseProfile, readProfile } from '../profile/load.ts';
import type { Profile } from '../profile/profile.ts';
import { InputError } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import type { Trace } from '../trace/trace.ts';

export { BUILT_IN_PROFILES } from '../game/profile/built-in.ts';

export type { LabProfile };

/** A profile loses its lab on the way to a thread, and gets it back here. */
export function withLab(profile: Profile): LabProfile {
  return {
    ...profile,
    lab: MEMORY_GAME.profiles.kindOf(profile.document) ? MEMORY_GAME : PLAIN_LAB,
  };
}

/**
 * Those of `--libraries` come before the profile's own. With `isStored`, a trace or a class was made
 * with it, so it must still open.
 */
export function loadProfile(
  nameOrFile = 'simon',
  { isStored = false, libraries = [] as string[] } = {},
): LabProfile {
  const profile = readProfile(nameOrFile, MEMORY_GAME.profiles, isStored);
  return withLab({ ...profile, libraries: [...libraries, ...profile.libraries] });
}

/** The profile that a trace was played with. */
export function profileIn(
  { header }: { header: Pick<Trace['header'], 'profile'> },
  file: string,
): LabProfile {
  const origin = { source: file, place: (): string => `${file}: its profile`, isStored: true };
  return withLab(parseProfile(header.profile, MEMORY_GAME.profiles, origin));
}

/** The profile by which to judge a saved trace: the one that is named, or else the one in it. */
export function profileFor({ header }: Trace, file: string, named?: string): LabProfile {
  if (named !== undefined) {
    const profile = loadProfile(named, { isStored: true });
    return profile.name === (header.profile as { name?: unknown } | null)?.name
      ? profile
      : loadProfile(named);
  }
  const profile = profileIn({ header }, file);
  // A trace may come from anyone, so it never chooses code to run.
  if (profile.specs.length === 0) return profile;
  throw new InputError(
    `${printable(file)} was judged with spec files; name its profile with --profile`,
  );
}

/** The JSON Schema of a profile of either kind, for editors. */
export const jsonSchema = (): object => profileJsonSchema(gameSchema);

/** Only `init --from` pays for loading it. */
export const loadLearner = (): Promise<typeof import('../game/learn/files.ts')> =>
  import('../game/learn/files.ts');
