import { printable } from '../common/text.ts';
import { perform as performHere } from '../grade/worker.ts';
import type { RunProfile } from '../run/run.ts';
import { BUILT_IN_PROFILES } from './labs.ts';

/** A lab that fails its own solution is about to fail its students. */
export async function warnOfSolution(
  profile: RunProfile,
  seed: number,
  perform = performHere,
): Promise<void> {
  const { sketch } = profile;
  if (sketch === undefined || BUILT_IN_PROFILES.includes(profile.source)) return;
  const reply = await perform({
    profile: { ...profile, repair: false },
    sketch,
    plan: 'full',
    seed,
  });
  const why =
    'refusal' in reply ? reply.refusal : reply.result.verdict !== 'pass' && reply.result.summary;
  if (why)
    console.error(
      printable(
        `Warning: the lab's own solution does not pass it. ${why} "simon-rig vet" says more.`,
      ),
    );
}
