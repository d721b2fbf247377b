import type { ProbeId } from '../rig/probe/ids.ts';
import type { LabProfile } from '../rig/lab/lab.ts';
import { run } from '../rig/run/run.ts';
import type { Plan } from '../rig/trace/trace.ts';
import { ledStampErrors, runEmulated } from './emulated-run.ts';

export interface Comparison {
  profile: LabProfile;
  probe?: ProbeId;
  sketch: string;
  plan: Plan;
  seed: number;
  outDir?: string;
}

export interface Agreement {
  compared: number;
  differences: string[];
  /** Each LED edge that the probe gave, against the truth. */
  edges: { offUs: number; errorUs: number }[];
}

/** A sketch that does not build reaches no board, and gives nothing to compare. */
export async function compareBenches({ outDir, ...options }: Comparison): Promise<Agreement> {
  const virtual = await run({ ...options, asOnBoard: true, outDir: outDir && `${outDir}/virtual` });
  if (!virtual.trace.events.some((event) => event.type === 'build' && event.status === 'built')) {
    return { compared: 0, differences: [], edges: [] };
  }
  const { result, trace, truth } = await runEmulated({
    ...options,
    outDir: outDir && `${outDir}/emulated`,
  });
  if (result.verdict === 'error') return { compared: 0, differences: [result.summary], edges: [] };
  // From outside, a pin that the sketch leaves dead looks like a loose wire, and hides what follows.
  const deadPin =
    virtual.result.verdict === 'fail' && result.causes.some(({ id }) => id === 'loose-wire');
  const unseen = deadPin ? ['skipped', 'inconclusive'] : ['skipped'];
  const pairs = result.checks.flatMap((check) => {
    const other = virtual.result.checks.find(({ id }) => id === check.id);
    return other && other.status !== 'skipped' && !unseen.includes(check.status)
      ? [{ check, other }]
      : [];
  });
  const differences = pairs
    .filter(({ check, other }) => check.status !== other.status)
    .map(
      ({ check, other }) =>
        `${check.id}: ${other.status} on the virtual bench, ${check.status} through the probe: ${check.status === 'pass' ? other.message : check.message}`,
    );
  return { compared: pairs.length, differences, edges: ledStampErrors(trace, truth) };
}
