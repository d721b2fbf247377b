import type { Bench, EventSink } from '../bench/bench.ts';
import { pressedButtons } from '../probe/wiring.ts';
import type { Profile } from '../profile/profile.ts';
import { sensedSignals } from '../profile/signal.ts';
import type { Finding } from './finding.ts';
import type { Examiner } from './examiner.ts';

const START_US = 2e6;
const PRESS_US = 150_000;
const BETWEEN_PRESSES_US = 2e6;
const LONGEST_US = 30e6;

/** Presses each button in turn, until every output has come on. */
export class LabExaminer implements Examiner {
  readonly followsLines = false;
  readonly lit = new Set<string>();
  /** An output that is on and off again is surely the sketch's. */
  readonly answered = new Set<string>();
  readonly #profile: Profile;

  constructor(profile: Profile) {
    this.#profile = profile;
  }

  readonly hear: EventSink = (event) => {
    if (event.type === 'reset') for (const names of [this.lit, this.answered]) names.clear();
    if (event.type === 'output') (event.on ? this.lit : this.answered).add(event.signal);
  };

  async join(bench: Bench): Promise<boolean> {
    await pass(bench, START_US);
    return true;
  }

  async play(bench: Bench): Promise<Finding[]> {
    const buttons = pressedButtons(this.#profile);
    const { length } = sensedSignals(this.#profile);
    for (let turn = 0; this.lit.size < length && turn * BETWEEN_PRESSES_US < LONGEST_US; turn++) {
      const [button, us] = [buttons[turn % buttons.length], bench.earliestUs()];
      if (button) bench.play(button.name, [us, us + PRESS_US]);
      await pass(bench, BETWEEN_PRESSES_US);
    }
    return [];
  }
}

async function pass(bench: Bench, us: number): Promise<void> {
  const untilUs = bench.earliestUs() + us;
  while ((await bench.advance(untilUs)) < untilUs);
}
