import { Random } from '../rig/common/random.ts';
import { groupOf, type Verdict } from '../rig/judge/result.ts';
import type { BridgeName } from '../rig/emulator/usb-bridge.ts';
import type { ProbeId } from '../rig/probe/ids.ts';
import type { Profile } from '../rig/profile/profile.ts';
import { run } from '../rig/run/run.ts';
import type { Plan } from '../rig/trace/trace.ts';
import { type Fixture, fixturesOf } from '../scripts/fixtures.ts';
import {
  type EmulatedRun,
  HUNG,
  ledStampErrors,
  linesLeftLow,
  runEmulated,
} from './emulated-run.ts';

export interface Comparison {
  profile: Profile;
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

export interface Trial {
  seed: number;
  fixture: Fixture;
  faults: string[];
  clockSkew: number;
  probe?: ProbeId;
  bridge?: BridgeName;
  plan?: Plan;
}

/** A quick run of a correct sketch takes about this long, its handshake included. */
const RUN_MS = 42_000;
const SOURCE_GROUPS = ['build', 'nonblocking'];

/** Only a run's first fault may be one that ends it, or few runs would be put to the test for long. */
function drawFault(random: Random, mayEndRun: boolean): string {
  const damage = `${random.next() < 0.5 ? 'to-host' : 'to-probe'},${2 ** random.between(0, 5)}`;
  const stall = `stall:${10 * 2 ** random.between(1, 8)}ms`;
  const passing = [
    'junk',
    stall,
    stall,
    `corrupt:${damage}`,
    `corrupt:${damage}`,
    `drop:${damage}`,
    `drop:${damage}`,
  ];
  const kinds = mayEndRun ? [...passing, 'unplug', 'reboot', 'stall'] : passing;
  return `${kinds[random.between(0, kinds.length - 1)]}@${random.between(0, RUN_MS)}ms`;
}

/** Half the sketches are correct. The others have a fault that a board can show. */
export function drawTrial(seed: number, kind: 'faulted' | 'clean', probe: ProbeId = 'uno'): Trial {
  const random = new Random(seed);
  const fixtures = fixturesOf('simon').filter(({ fault }) =>
    seed % 2 === 1 ? !fault : fault?.fails?.some((group) => !SOURCE_GROUPS.includes(group)),
  );
  const fixture = fixtures[random.between(0, fixtures.length - 1)] as Fixture;
  const count = kind === 'clean' ? 0 : random.between(1, 3);
  const faults = Array.from({ length: count }, (_, index) => drawFault(random, index === 0));
  if (count > 0 && random.next() < 0.2) faults.push('junk');
  const mostSkew = probe === 'uno' ? 70 : 150;
  const clockSkew = random.between(-mostSkew, mostSkew) / 10_000;
  return { seed, fixture, faults, clockSkew, probe, bridge: seed % 4 < 2 ? 'ftdi' : '16u2' };
}

function untruths({ trace, truth }: EmulatedRun): string[] {
  const printed = truth.map((event) => (event.type === 'text' ? event.text : '')).join('');
  const words = (text: string): string[] => text.match(/[ -~]{4,}/g) ?? [];
  const invented = trace.events
    .flatMap((event) => (event.type === 'line' ? words(event.text) : []))
    // The junk byte after a reset may be any character.
    .filter((text) => !printed.includes(text.slice(1)));
  return [
    ...invented.map((text) => `the trace has "${text}", which the board never printed`),
    ...ledStampErrors(trace, truth)
      .filter(({ offUs, errorUs }) => offUs > errorUs)
      .map(
        ({ offUs, errorUs }) =>
          `an LED edge is stamped ${offUs.toFixed(0)} µs off, with a bound of ${errorUs} µs`,
      ),
  ].slice(0, 3);
}

/**
 * Runs a trial, and again on the full plan if the quick one passes a faulty sketch. A probe that
 * drives a line high makes it reject.
 */
export async function brokenPromises(
  { fixture, ...trial }: Trial,
  outDir?: string,
): Promise<{ verdict: Verdict; plan: Plan; problems: string[] }> {
  const { plan = 'quick' } = trial;
  const options = { ...trial, sketch: fixture.path };
  const outcome = await runEmulated({ ...options, outDir });
  const { verdict, summary, checks } = outcome.result;
  const harmed = [...(fixture.fault?.fails ?? []), ...(fixture.fault?.mayFail ?? [])];
  const problems = [
    ...checks
      .filter((check) => check.status === 'fail' && !harmed.includes(groupOf(check)))
      .map(({ id, message }) => `${id} failed, though the sketch does it right: ${message}`),
    ...linesLeftLow(outcome.truth).map((pin) => `channel ${pin} was left pressed`),
    ...untruths(outcome),
  ];
  const sound = trial.faults.length === 0;
  if (summary.includes(HUNG)) problems.push(HUNG);
  if (sound && (fixture.fault ? verdict === 'error' : verdict !== 'pass')) problems.push(summary);
  if (fixture.fault && verdict === 'pass' && plan === 'full') problems.push('it passed');
  // The quick plan cannot see every fault. It must not see less for the link's sake, or by chance.
  if (fixture.fault && verdict === 'pass' && plan === 'quick') {
    const again = await runEmulated({ ...options, faults: [], clockSkew: -trial.clockSkew });
    if (again.result.verdict !== 'pass')
      problems.push(`it passed, and on a sound bench: ${again.result.summary}`);
    const full = await brokenPromises(
      { fixture, ...trial, plan: 'full' },
      outDir && `${outDir}/full`,
    );
    return { ...full, problems: [...problems, ...full.problems] };
  }
  return { verdict, plan, problems };
}
