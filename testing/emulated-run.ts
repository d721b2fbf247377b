import { RigError } from '../rig/common/errors.ts';
import type { TruthEvent } from '../rig/emulator/truth.ts';
import { type Outcome, run } from '../rig/run/run.ts';
import type { Plan, Trace } from '../rig/trace/trace.ts';
import { type BenchOptions, startEmulator } from './emulated-bench.ts';

/** Far beyond the longest plan, in emulated time. */
const HANG_US = { quick: 400e6, full: 4000e6 };
export const HUNG = 'The run did not end.';
/** Time for a probe that has lost its host to notice. */
const AFTERMATH_US = 3e6;
const TIMER1_PERIOD_US = 2 ** 16 * 4;

export interface EmulatedRunOptions extends BenchOptions {
  plan?: Plan;
  outDir?: string;
  /** Gives the rig the source of the sketch that the board runs, or another. */
  withSource?: boolean | string;
}

export interface EmulatedRun extends Outcome {
  truth: TruthEvent[];
  /** From the opening of the port to the end of the run, in emulated time. */
  tookUs: number;
}

/** A whole run through the emulated probe, in lockstep. */
export async function runEmulated({
  plan = 'quick',
  outDir,
  withSource = false,
  ...options
}: EmulatedRunOptions = {}): Promise<EmulatedRun> {
  const { serial, host, profile, truth, stop } = await startEmulator(options);
  const hang = new AbortController();
  const startUs = host.nowUs();
  const cancel = host.after(HANG_US[plan], () => hang.abort(new RigError(HUNG)), true);
  try {
    const outcome = await run({
      profile,
      plan,
      seed: options.seed ?? 1,
      serial,
      sketch: withSource === true ? (options.sketch ?? profile.sketch) : withSource || undefined,
      outDir,
      signal: hang.signal,
    });
    const tookUs = host.nowUs() - startUs;
    cancel();
    await host.sleep(AFTERMATH_US);
    return { ...outcome, truth, tookUs };
  } finally {
    await stop();
  }
}

/** The probe's pins that it still holds low at the end. */
export function linesLeftLow(truth: TruthEvent[]): number[] {
  const low = new Map(
    truth.flatMap((event) => (event.type === 'line' ? [[event.pin, event.low]] : [])),
  );
  return [...low].filter(([, isLow]) => isLow).map(([pin]) => pin);
}

/** Turns true times into the probe's own, for the first start of its clock after the port was opened. */
export function probeClock(truth: TruthEvent[]): (trueUs: number) => number {
  const skew = truth[0]?.type === 'emulation' ? truth[0].clockSkew : NaN;
  const opened = truth.findIndex((event) => event.type === 'port' && event.port === 'probe');
  // Opening its port does not restart a probe that serves USB itself.
  const isRestarted = truth[0]?.type === 'emulation' && truth[0].probe === 'uno';
  const zeroUs =
    truth.slice(isRestarted ? opened : 0).find(({ type }) => type === 'probe-clock')?.us ?? NaN;
  return (trueUs) => (trueUs - zeroUs) * (1 + skew);
}

/** For each LED edge of a trace, how far its stamp lies from the nearest true edge, and its stated bound. */
export function ledStampErrors(
  { events }: Trace,
  truth: TruthEvent[],
): { offUs: number; errorUs: number }[] {
  const inProbeTime = probeClock(truth);
  const edges = truth.filter((event) => event.type === 'led');
  const reset = events.find((event) => event.type === 'reset');
  if (!reset) return [];
  // The probe counts Timer1's overflows only in a session, so a slow handshake loses whole periods.
  const boot = truth.find(
    (event) => event.type === 'board' && event.state === 'bootloader' && event.us > 0,
  );
  const lagUs = boot && reset.how === 'wire' ? inProbeTime(boot.us) - reset.us : 0;
  const lostUs = Math.round(lagUs / TIMER1_PERIOD_US) * TIMER1_PERIOD_US;
  // Before the reset, an LED that was already lit shows as an edge.
  return events
    .slice(events.indexOf(reset))
    .filter((event) => event.type === 'output')
    .filter(({ us }) => us > reset.us)
    .map(({ signal, on, us, errorUs = 0 }) => {
      const alike = edges.filter((edge) => edge.signal === signal && edge.on === on);
      const offUs = alike.reduce(
        (least, edge) => Math.min(least, Math.abs(inProbeTime(edge.us) - lostUs - us)),
        Infinity,
      );
      return { offUs, errorUs };
    });
}
