// Where a mistake hides the rest of a sketch, the virtual bench works round it and plays again, as an
// examiner follows an early slip through a proof.
import type { VirtualSetUp } from '../bench/virtual-board.ts';
import { wiredSignals } from '../judge/causes/proposals.ts';
import type { Workaround } from '../judge/causes/workarounds.ts';
import { examine, type Examined } from '../judge/judge.ts';
import type { JudgedProfile } from '../judge/reading.ts';
import type { Profile } from '../profile/profile.ts';
import { signalsOf } from '../profile/signal.ts';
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

function helps(
  { signals = [], check }: Workaround,
  before: Attempt,
  after: Attempt,
  profile: Profile,
): boolean {
  // Any blinking, turned upside down, looks a little like something else.
  const turnsOutputs = signals.some(
    ({ name, active }) =>
      active && signalsOf(profile, 'output').some((output) => output.name === name),
  );
  return (
    after.passed.length > before.passed.length && (!turnsOutputs || after.passed.includes(check))
  );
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
  let waiting = best.proposals;
  for (let tries = 0; tries < mostTries && waiting[0]; tries++) {
    const [proposal] = waiting;
    const next = await attempt([...best.workarounds, proposal]);
    if (next.result.verdict === 'error') return next;
    // A floating pin is a mistake even where its noise happened to do no harm.
    const isKept = helps(proposal, best, next, profile) || proposal.cause === 'no-pull-ups';
    if (isKept) best = next;
    const isNew = (each: Workaround): boolean => JSON.stringify(each) !== JSON.stringify(proposal);
    waiting = (isKept ? next.proposals : waiting).filter(isNew);
  }
  return best;
}
