// Where a mistake hides the rest of a sketch, the virtual bench works round it and plays again, as an
// examiner follows an early slip through a proof.
import type { VirtualSetUp } from '../bench/virtual-board.ts';
import { examine, type Examined } from '../judge/judge.ts';
import type { Workaround } from '../judge/mistake.ts';
import type { JudgedProfile } from '../judge/reading.ts';
import { wiredSignals } from '../judge/workarounds.ts';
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
  } = Object.assign({}, ...workarounds) as Partial<Workaround>;
  const signals = wiredSignals(profile.signals, workarounds);
  const drivenPins = signals.flatMap((signal) => ('isDriven' in signal ? signal.pinNumber : []));
  return {
    profile: { ...profile, signals, console },
    leniency: { usbHost, openAtBaud, drivenPins },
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
  while (tried.size < mostTries) {
    const experiment = best.experiments.find(
      ({ workaround }) => !tried.has(JSON.stringify(workaround)),
    );
    if (!experiment) break;
    tried.add(JSON.stringify(experiment.workaround));
    const next = await attempt([...best.workarounds, experiment.workaround]);
    if (next.result.verdict === 'error') return next;
    if (!experiment.helps(next.facts)) continue;
    const { experiments, workarounds } = best;
    best = next;
    for (const { isGuess, workaround, helps } of experiment.isGuess ? experiments : []) {
      if (!isGuess || workaround.cause === experiment.workaround.cause) continue;
      if (best.facts.drafts.every(({ status }) => status !== 'fail')) break;
      const rival = await attempt([...workarounds, workaround]);
      if (rival.result.verdict === 'error') return rival;
      if (helps(rival.facts) && rival.facts.passed.length > best.facts.passed.length) best = rival;
    }
  }
  return best;
}
