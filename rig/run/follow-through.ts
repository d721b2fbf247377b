// Where a mistake hides the rest of a sketch, the virtual bench works round it and plays again, as an
// examiner follows an early slip through a proof.
import type { VirtualSetUp } from '../bench/virtual-board.ts';
import { examine, type Examined } from '../judge/judge.ts';
import type { Workaround } from '../judge/mistake.ts';
import type { JudgedProfile } from '../judge/reading.ts';
import { type Experiment, wiredSignals } from '../judge/workarounds.ts';
import type { Profile } from '../profile/profile.ts';
import type { Trace } from '../trace/trace.ts';

const MOST_TRIES = 10;

type Attempt = Examined & { trace: Trace; workarounds: Workaround[] };

/** The wiring and the board with which these workarounds are made. */
export function benchWith(
  profile: Profile,
  workarounds: Workaround[],
): { profile: Profile; leniency: VirtualSetUp['leniency'] } {
  const {
    console = profile.console,
    usbHost,
    openAtBaud,
    greeting,
  } = Object.assign({}, ...workarounds) as Partial<Workaround>;
  const signals = wiredSignals(profile.signals, workarounds);
  const drivenPins = signals.flatMap((signal) => ('isDriven' in signal ? signal.pinNumber : []));
  return {
    profile: { ...profile, signals, console },
    leniency: { usbHost, openAtBaud, drivenPins, greeting },
  };
}

/** `play` plays the sketch with these workarounds. Returns the run that got furthest. */
export async function followThrough(
  play: (workarounds: Workaround[]) => Promise<Trace>,
  profile: JudgedProfile,
  signal?: AbortSignal,
  mostTries = MOST_TRIES,
): Promise<Attempt> {
  const attempt = async (workarounds: Workaround[]): Promise<Attempt> => {
    const trace = await play(workarounds);
    return { ...(await examine(trace, profile, signal)), trace, workarounds };
  };
  let best = await attempt([]);
  const tried = new Set<string>();
  const isNew = ({ workaround }: Experiment): boolean => !tried.has(JSON.stringify(workaround));
  /** Guesses of another kind than the one that was just kept, which may fit better in its place. */
  let rivals: { experiment: Experiment; from: Attempt }[] = [];
  while (tried.size < mostTries) {
    const rival = rivals.shift();
    const { experiment = best.experiments.find(isNew), from = best } = rival ?? {};
    if (!experiment) break;
    if (!rival) tried.add(JSON.stringify(experiment.workaround));
    const next = await attempt([...from.workarounds, experiment.workaround]);
    if (next.result.verdict === 'error') return next;
    const isBetter = !rival || next.facts.passed.length > best.facts.passed.length;
    if (!isBetter || !experiment.helps(next.facts)) continue;
    best = next;
    if (!rival && experiment.isGuess)
      rivals = from.experiments
        .filter(
          ({ isGuess, workaround }) => isGuess && workaround.cause !== experiment.workaround.cause,
        )
        .slice(0, mostTries - tried.size)
        .map((other) => ({ experiment: other, from }));
    if (best.facts.drafts.every(({ status }) => status !== 'fail')) rivals = [];
  }
  return best;
}
