// One fault of the bench at a random time, held against the same run on a sound bench.
import { loadProfile } from '../rig/cli/labs.ts';
import { Random } from '../rig/common/random.ts';
import { isAmong, type Result } from '../rig/judge/result.ts';
import type { ProbeId } from '../rig/probe/ids.ts';
import { probeModel } from '../rig/probe/model.ts';
import { pinsBySignal, wiringOf } from '../rig/probe/wiring.ts';
import { examplePath, type Fixture, fixturesOf } from '../scripts/fixtures.ts';
import {
  type EmulatedRun,
  HUNG,
  ledStampErrors,
  linesLeftLow,
  runEmulated,
} from './emulated-run.ts';

const LABS = ['simon', 'crossing', 'starter'];
const PROBES: ProbeId[] = ['uno', 'nano33ble'];
const KINDS = ['wire', 'power', 'reset', 'link'] as const;
const SOURCE_GROUPS = ['build', 'nonblocking'];

export interface Trial {
  seed: number;
  lab: string;
  probe: ProbeId;
  fixture: Fixture;
  /** Whether the rig is given the sketch's source too. */
  withSource: boolean;
  kind: (typeof KINDS)[number];
}

export interface Verdicts {
  fault: string;
  /** Whether the fault was over before the run was. */
  hasEnded: boolean;
  sound: Result;
  result: Result;
  problems: string[];
}

const oneOf = <Item>(random: Random, items: readonly Item[]): Item =>
  items[random.between(0, items.length - 1)] as Item;

const profileOf = (lab: string): ReturnType<typeof loadProfile> =>
  loadProfile(lab === 'simon' ? lab : examplePath(lab));

/** Seeds go through every lab, probe, kind of fault, and correct or faulty, in 48 steps. */
export function drawTrial(seed: number): Trial {
  const random = new Random(seed);
  const lab = LABS[seed % 3] as string;
  const reference: Fixture = { name: 'reference', path: profileOf(lab).sketch as string };
  const fixtures = [reference, ...fixturesOf(lab)].filter(({ fault }) =>
    seed % 2 === 1 ? !fault : fault?.fails?.some((group) => !SOURCE_GROUPS.includes(group)),
  );
  return {
    seed,
    lab,
    probe: PROBES[(seed >> 1) % 2] as ProbeId,
    kind: KINDS[(seed >> 2) % 4] as Trial['kind'],
    fixture: oneOf(random, fixtures),
    withSource: random.next() < 0.2,
  };
}

/** `untilMs` is infinite for a fault that stays. */
function drawFault(
  { seed, lab, probe, kind }: Trial,
  runMs: number,
): { text: string; untilMs: number } {
  const random = new Random(seed + 2 ** 20);
  const atMs = random.between(0, runMs);
  const lasting = (name: string, forMs: number): ReturnType<typeof drawFault> => ({
    text: `${name}@${atMs}ms${forMs === Infinity ? '' : `-${atMs + forMs}ms`}`,
    untilMs: atMs + forMs,
  });
  const mayStay = (forMs: number): number => (random.next() < 1 / 3 ? Infinity : forMs);
  if (kind === 'reset') return lasting('reset', random.between(50, 500));
  if (kind === 'power') return lasting('no-power', mayStay(20 * 2 ** random.between(0, 7)));
  if (kind === 'wire') {
    const profile = profileOf(lab);
    const pins = Object.values(pinsBySignal(wiringOf(profile, probeModel(probe)), profile));
    const name = oneOf(random, [
      ...Array.from({ length: 8 }, () => `missing:${oneOf(random, pins)}`),
      `chatter:${oneOf(random, pins)}`,
      'no-gnd',
    ]);
    return lasting(name, mayStay(random.between(100, 8000)));
  }
  const damage = `${oneOf(random, ['to-host', 'to-probe'])},${2 ** random.between(0, 5)}`;
  const passing = [
    `stall:${10 * 2 ** random.between(1, 8)}ms`,
    `corrupt:${damage}`,
    `drop:${damage}`,
  ];
  const name = oneOf(random, [...passing, ...passing, 'junk', 'reboot', 'unplug', 'stall']);
  // A probe that serves USB itself loses its port as it restarts, and the emulator never brings it back.
  const stays = ['unplug', 'stall'].includes(name) || (name === 'reboot' && probe !== 'uno');
  return { text: `${name}@${atMs}ms`, untilMs: stays ? Infinity : atMs };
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

function wrongResults({ fault }: Fixture, sound: Result, result: Result): string[] {
  const harmed = [...(fault?.fails ?? []), ...(fault?.mayFail ?? [])];
  const [mark, soundMark] = [result.mark?.mark, sound.mark?.mark];
  return [
    ...result.checks
      .filter((check) => check.status === 'fail' && !isAmong(check, harmed))
      .map(({ id, message }) => `${id} failed, though the sketch does it right: ${message}`),
    !fault && sound.verdict !== 'pass' && `on a sound bench: ${sound.summary}`,
    result.verdict === 'pass' &&
      sound.verdict === 'fail' &&
      'it passed, and fails on a sound bench',
    mark !== undefined &&
      soundMark !== undefined &&
      mark !== soundMark &&
      `its mark is ${mark}, and ${soundMark} on a sound bench`,
    result.summary.includes(HUNG) && HUNG,
  ].filter((problem) => typeof problem === 'string');
}

const soundRuns = new Map<string, { result: Result; tookUs: number }>();

/** A probe that drives a line high makes it reject. */
export async function tryFault(trial: Trial, outDir?: string): Promise<Verdicts> {
  const { seed, lab, probe, fixture, withSource, kind } = trial;
  const options = { profile: profileOf(lab), probe, sketch: fixture.path, withSource };
  const key = [lab, probe, fixture.name, withSource].join();
  if (!soundRuns.has(key)) {
    const { result, tookUs } = await runEmulated(options);
    soundRuns.set(key, { result, tookUs });
  }
  const { result: sound, tookUs } = soundRuns.get(key) as EmulatedRun;

  const { text, untilMs } = drawFault(trial, Math.floor(tookUs / 1000));
  const random = new Random(seed);
  const mostSkew = probe === 'uno' ? 70 : 150;
  const run = await runEmulated({
    ...options,
    faults: [text],
    clockSkew: random.between(-mostSkew, mostSkew) / 10_000,
    bridge: oneOf(random, ['ftdi', '16u2'] as const),
    outDir,
  });
  const problems = [
    ...wrongResults(fixture, sound, run.result),
    ...linesLeftLow(run.truth).map((pin) => `channel ${pin} was left pressed`),
    ...(kind === 'link' ? untruths(run) : []),
  ];
  return {
    fault: text,
    hasEnded: untilMs * 1000 < run.tookUs,
    sound,
    result: run.result,
    problems,
  };
}
