// Plays and judges for plain mocha. Node runs a spec's module once, and mocha's process has done so.
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { type LabProfile, loadProfile, profileFor } from '../labs.ts';
import { DEFAULT_SEED } from '../options.ts';
import { peopleAtTerminal } from '../people.ts';
import { stopSignal } from '../signals.ts';
import { messageOf } from '../../common/errors.ts';
import { rejudge } from '../../run/rejudge.ts';
import { type Outcome, run } from '../../run/run.ts';
import type { MochaJob, MochaReply } from './job.ts';

/** A spec that mocha was given counts, whether or not the profile names it. */
function withSpecs(profile: LabProfile, files: string[]): LabProfile {
  const known = profile.specs.map((file) => realpathSync(file));
  const added = files.filter((file) => !known.includes(realpathSync(file)));
  return { ...profile, specs: [...profile.specs, ...added] };
}

async function perform({ files, chosen, sketch, port, trace, ...job }: MochaJob): Promise<Outcome> {
  if (trace !== undefined) {
    return rejudge(trace, {
      profile: (stored) => withSpecs(profileFor(stored, trace, job.profile), files),
    });
  }
  const profile = withSpecs(loadProfile(job.profile), files);
  const options = { profile, sketch, chosen, seed: DEFAULT_SEED, signal: stopSignal() };
  if (port === undefined) return run({ ...options, plan: 'full' });
  const { claimBench } = await import('../../claim/claim-bench.ts');
  const claim = await claimBench({ ...options, port });
  const serial = { ...claim.serial, ...peopleAtTerminal() };
  return run({ ...options, plan: 'quick', serial }).finally(() => claim.release());
}

const [job] = (await once(process, 'message')) as [MochaJob];
// A mocha that was killed must not leave a bench playing.
process.once('disconnect', () => process.kill(process.pid, 'SIGTERM'));
const reply: MochaReply = await perform(job).catch((error: unknown) => ({
  refusal: messageOf(error),
}));
process.send?.(reply, () => process.exit());
