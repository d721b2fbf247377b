// Why a board's check has no verdict, in words.
import { listed, printable } from '../../common/text.ts';
import type { Profile } from '../../profile/profile.ts';
import { eventsOf, type Trace } from '../../trace/trace.ts';
import type { Cause } from '../result.ts';
import { type Carrier, CONSOLE, type Outage } from './wire-log.ts';

export type BenchCause = Pick<Cause, 'id' | 'title' | 'evidence' | 'advice'>;

const MEND = 'Push it home at both ends, and run again. "simon-rig doctor" checks each wire.';

export class Doubts {
  readonly #trace: Trace;
  readonly #profile: Profile;

  constructor(trace: Trace, profile: Profile) {
    this.#trace = trace;
    this.#profile = profile;
  }

  outage({ wire, signal, us, endUs, isMild }: Outage): BenchCause {
    if (wire === 'reset' && !isMild) {
      const how = endUs === undefined ? 'lost its power' : 'was reset, or lost its power,';
      return {
        id: 'board-reset',
        title: 'The board was reset, and not by the rig',
        evidence: `The board ${how} ${this.#when(us)}: its RST pin fell.`,
        advice: 'Check its USB cable, keep clear of its reset button, and run again.',
      };
    }
    const sign = wire === 'console' ? 'fell, and stayed low' : 'did not rise when it was let go';
    const since = endUs === undefined ? 'It was still low after a reset.' : 'It came back later.';
    const name = this.#wire(signal, wire);
    return {
      id: 'loose-wire',
      title: `The ${name} came off`,
      evidence: `The ${name} ${sign}, ${this.#when(us)}. ${since}`,
      advice: MEND,
    };
  }

  died(carrier: Carrier, lastUs: number): BenchCause {
    const name = this.#wire(carrier ?? undefined, 'console');
    return {
      id: 'loose-wire',
      title: `The ${name} seems to have come off`,
      evidence: `The ${name} last carried anything ${this.#when(lastUs)}. It stayed dead when the board was reset and played again.`,
      advice: MEND,
    };
  }

  /** `seen` is the message of the failure. */
  unproven(seen: string, carriers: Carrier[], wasReplayed: boolean): BenchCause {
    const names = carriers.map((each) =>
      this.#wire(each === CONSOLE ? undefined : each, 'console'),
    );
    const wires = names.length > 0 ? `the ${listed(names, 'or')}` : 'a wire';
    const why = wasReplayed
      ? 'a replay did not show that it is sound'
      : 'the board was not reset and played again to test that';
    return {
      id: 'loose-wire',
      title: 'What failed may be the fault of a wire',
      evidence: `${seen} A bad contact in ${wires} would do that too, and ${why}.`,
      advice: 'Run again on a bench that can reset the board, or give the source with --sketch.',
    };
  }

  comesAndGoes(seen: string): BenchCause {
    return {
      id: 'comes-and-goes',
      title: 'A failure came and went',
      evidence: `${seen} That did not happen again when the board was reset and played anew, and the rig saw no fault of the bench.`,
      advice:
        "Either the sketch fails only at times, or an output's wire has a bad contact. Push those wires home, and run again.",
    };
  }

  #wire(signal: string | undefined, role: Outage['wire']): string {
    const known = this.#profile.signals.find(({ name }) => name === signal);
    const probePin = this.#trace.header.bench.wiring?.[signal ?? role];
    const boardPin = known?.pin ?? (role === 'reset' ? 'RST' : 'TX');
    const from = probePin === undefined ? '' : `probe ${probePin} `;
    return printable(`${known?.label ?? role} wire (${from}to ${boardPin})`);
  }

  #when(us: number): string {
    const startUs = eventsOf(this.#trace.events, 'reset')[0]?.us ?? 0;
    return `${(Math.max(0, us - startUs) / 1e6).toFixed(1)} s into the run`;
  }
}

export function differsFromSource(evidence: string): BenchCause {
  return {
    id: 'differs-from-source',
    title: 'The board does not do what its source does',
    evidence,
    advice:
      'A person must look. The board may hold another sketch, or be wired otherwise; and its quick plan tries less than the source was put through.',
  };
}
