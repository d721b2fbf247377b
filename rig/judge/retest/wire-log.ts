// What a board's trace shows of its wires.
import type { Profile } from '../../profile/profile.ts';
import { sensedSignals } from '../../profile/signal.ts';
import type { EventOf, TraceEvent } from '../../trace/events.ts';
import { eventsOf, type Trace } from '../../trace/trace.ts';
import type { Play } from './attempts.ts';

/** A stretch in which a wire was low that should have been high. No `endUs`: it never came back. */
export type Outage = Omit<EventOf<'wire'>, 'type' | 'isSound'> & { endUs?: number };

/** A wire that shows that it is on only by what it carries: an output's name, or `CONSOLE`. */
export type Carrier = string | typeof CONSOLE;
export const CONSOLE = null;

/** A second reset within this time strands a board in its bootloader. */
const STRANDING_US = 1e6;
/** A reset takes every line down, and brings it back within this time. */
const RESET_US = 100_000;
/** How far apart two plays may put what the sketch does at the same point. */
const ALIKE_US = { edge: 100_000, outage: 500_000 };

function outagesIn(events: TraceEvent[]): Outage[] {
  const changes = eventsOf(events, 'wire');
  return changes.flatMap(({ us, wire, signal, isSound, isMild }, index) => {
    if (isSound) return [];
    const back = changes
      .slice(index + 1)
      .find((each) => each.wire === wire && each.signal === signal);
    return [{ us, wire, signal, isMild, endUs: back?.us }];
  });
}

/** When a wire carried something that only a sound one can. */
function lifeOf(carrier: Carrier, events: TraceEvent[]): number[] {
  const signs =
    carrier === CONSOLE
      ? eventsOf(events, 'line')
      : eventsOf(events, 'output').filter(({ signal, on }) => on && signal === carrier);
  return signs.map(({ us }) => us);
}

export class WireLog {
  /** Those that were alive at some time. Of any other, the checks that read it say so themselves. */
  readonly carriers: Carrier[];
  /** Whether the console comes through an adapter, whose wire the probe cannot feel. */
  readonly hasAdapter: boolean;

  readonly #plays: Play[];
  readonly #outages: Outage[];
  readonly #losses: EventOf<'loss'>[];
  readonly #life: Map<Carrier, number[]>;

  constructor({ header, events }: Trace, profile: Profile, plays: Play[]) {
    this.#plays = plays;
    this.#losses = eventsOf(
      plays.flatMap((play) => play.events),
      'loss',
    );
    this.hasAdapter = profile.console?.port === 'Serial1' && !header.bench.wiring?.console;
    const carriers: Carrier[] = sensedSignals(profile).map(({ name }) => name);
    if (this.hasAdapter) carriers.push(CONSOLE);
    this.#life = new Map(carriers.map((carrier) => [carrier, lifeOf(carrier, events)]));
    this.carriers = carriers.filter((carrier) => this.wasAlive(carrier, -Infinity, Infinity));
    const outages = outagesIn(events);
    this.#outages = outages.filter(
      (outage) => !outages.some((each) => this.#repeats(outage, each)),
    );
  }

  /** The outage that says most of what went wrong in a play. Power takes every wire with it. */
  outageIn({ fromUs, toUs }: Play, mildToo: boolean): Outage | undefined {
    const during = this.#outages.filter(({ wire, us, endUs = Infinity, isMild }) => {
      const reachUs = wire === 'reset' && !isMild ? endUs + STRANDING_US : endUs - RESET_US;
      return us <= toUs && reachUs >= fromUs && (mildToo || !isMild);
    });
    return during.find(({ wire }) => wire === 'reset') ?? during[0];
  }

  lostEvidenceIn({ fromUs, toUs }: Play): boolean {
    return this.#losses.some(({ us, endUs = Infinity }) => us <= toUs && endUs >= fromUs);
  }

  wasAlive(carrier: Carrier, fromUs: number, toUs: number): boolean {
    return this.#life.get(carrier)?.some((us) => us >= fromUs && us <= toUs) ?? false;
  }

  lastLifeUs(carrier: Carrier): number {
    return this.#life.get(carrier)?.at(-1) ?? 0;
  }

  /** Whether a wire has shown no life in a replay of a part in which it had some, nor since. */
  hasDied(carrier: Carrier): boolean {
    const lastUs = this.lastLifeUs(carrier);
    const lively = this.#plays.filter(({ fromUs, toUs }) => this.wasAlive(carrier, fromUs, toUs));
    return this.#plays.some(
      (play) => play.fromUs > lastUs && lively.some(({ part }) => part === play.part),
    );
  }

  /** A wire that comes off and goes back cannot cut two plays to the same shape, and leave some life. */
  carriedTheSame(carrier: Carrier, first: Play, second: Play): boolean {
    const [one = [], other = []] = [first, second].map(({ events, fromUs, toUs }) =>
      eventsOf(events, 'output')
        .filter(({ signal, us }) => signal === carrier && us >= fromUs && us <= toUs)
        .map(({ us }) => us - fromUs),
    );
    const isAlike = (us: number, index: number): boolean =>
      Math.abs(us - (other[index] ?? Infinity)) <= ALIKE_US.edge;
    return one.length > 0 && one.length === other.length && one.every(isAlike);
  }

  /** A line that falls at the same point of two plays, and comes back alike, obeys the sketch. */
  #repeats(one: Outage, other: Outage): boolean {
    if (one.wire === 'reset' || one.wire !== other.wire || one.signal !== other.signal)
      return false;
    const [first, second] = [one, other].map(({ us, endUs }) => {
      const play = this.#plays.findLast(({ fromUs }) => fromUs <= us + RESET_US);
      if (!play || endUs === undefined) return undefined;
      return { play, fellUs: us - play.fromUs, roseUs: Math.min(endUs, play.toUs) - play.fromUs };
    });
    if (!first || !second || first.play === second.play) return false;
    const gapsUs = [first.fellUs - second.fellUs, first.roseUs - second.roseUs];
    return (
      first.play.part === second.play.part && gapsUs.every((us) => Math.abs(us) <= ALIKE_US.outage)
    );
  }
}
