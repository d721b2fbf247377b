import { InputError } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import { run, type RunProfile } from '../run/run.ts';
import { BUILT_IN_PROFILES } from './labs.ts';

/** A lab that fails its own solution is about to fail its students. */
export async function warnOfSolution(profile: RunProfile, seed: number): Promise<void> {
  if (profile.sketch === undefined || BUILT_IN_PROFILES.includes(profile.source)) return;
  const why = await run({ profile, plan: 'full', seed }).then(
    ({ result }) => result.verdict !== 'pass' && result.summary,
    (error: unknown) => (error instanceof InputError ? error.message : Promise.reject(error)),
  );
  if (why)
    console.error(
      printable(
        `Warning: the lab's own solution does not pass it. ${why} "simon-rig vet" says more.`,
      ),
    );
}
