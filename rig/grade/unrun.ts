import { RIG_VERSION } from '../common/package.ts';
import { profileInResult } from '../judge/judge.ts';
import { type Result, RESULT_FORMAT } from '../judge/result.ts';
import type { RunProfile } from '../run/run.ts';
import { ABILITIES } from '../trace/abilities.ts';
import type { Plan } from '../trace/trace.ts';

/** The result of a submission that was not run: `error` if that is the rig's fault. */
export function unrunResult(
  verdict: 'inconclusive' | 'error',
  summary: string,
  { profile, plan, seed }: { profile: RunProfile; plan: Plan; seed: number },
): Result {
  return {
    format: RESULT_FORMAT,
    verdict,
    summary,
    causes: [],
    checks: [],
    notes: [],
    bench: { kind: 'virtual', clockError: 0, can: [...ABILITIES] },
    profile: profileInResult(profile),
    plan,
    seed,
    playedMs: 0,
    versions: { rig: RIG_VERSION },
    command: '',
  };
}
