// Which of a board's statuses are the sketch's, and which a wire or a reset could have brought about.
import { grouped } from '../../common/lists.ts';
import { quoted } from '../../common/text.ts';
import type { Profile } from '../../profile/profile.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Draft } from '../draft.ts';
import { type Cause, groupOf } from '../result.ts';
import { type BoardAttempt, GAME, type PlayName, type Play } from './attempts.ts';
import { type BenchCause, Doubts } from './doubts.ts';
import { type Carrier, type Outage, WireLog } from './wire-log.ts';

/** A failure that has not recurred in so many undisturbed plays will not be waited for. */
const MOST_SOUND_PLAYS = 3;

export interface Tried extends BoardAttempt {
  checks: Draft[];
  /** Whether a dark output or an unseen reset could account for this failure of the game's. */
  couldBeBench?(id: string): boolean;
}

export interface Retested<Each extends Tried> {
  /** The attempt that is reported. */
  attempt: Each;
  checks: Draft[];
  causes: Cause[];
  notes: string[];
  /** The parts whose replay could settle more, in the order in which to play them. */
  wanted: PlayName[];
}

/** One check, as one attempt found it. */
interface Sighting {
  check: Draft;
  plays: Play[];
  /** Whether it is a failure that could be the bench's. */
  isSuspect: boolean;
  outage?: Outage;
}

interface Ruling {
  check: Draft;
  doubt?: BenchCause;
  wanted?: PlayName[];
}

const looksWrong = ({ check }: Sighting): boolean =>
  check.status === 'fail' || check.doubt === 'dead-wire';
const partsOf = ({ plays }: Sighting): PlayName[] => plays.map(({ part }) => part);

function undecided(
  { id, title, dependsOn, place }: Draft,
  { evidence }: BenchCause,
  isShown = false,
): Draft {
  const draft = { id, title, dependsOn, measurements: [], message: evidence };
  return { ...draft, status: 'inconclusive', ...(isShown && place && { place }) };
}

export class Retest<Each extends Tried> {
  readonly #attempts: Each[];
  readonly #source: Draft[];
  readonly #plays: Play[];
  readonly #log: WireLog;
  readonly #doubts: Doubts;

  /** `source` holds the checks of the board's source, if it was given. */
  constructor(trace: Trace, profile: Profile, attempts: Each[], source: Draft[] = []) {
    this.#attempts = attempts;
    this.#source = source;
    this.#plays = [...new Set(attempts.flatMap(({ plays }) => [...plays.values()]))];
    this.#log = new WireLog(trace, profile, this.#plays);
    this.#doubts = new Doubts(trace, profile);
  }

  /**
   * The attempt that leaves least open: the first of those, or while doubts remain, the latest. No
   * failure that stands is given up for that.
   */
  settle(): Retested<Each> {
    const all = this.#attempts.map((attempt) => this.#settle(attempt));
    const count = ({ checks }: Retested<Each>, status: Draft['status']): number =>
      checks.filter((check) => check.status === status && !check.bench).length;
    const failing = all.filter((each) => count(each, 'fail') > 0);
    return (failing.length > 0 ? failing : all).reduce((best, each) => {
      const gain = count(best, 'inconclusive') - count(each, 'inconclusive');
      return gain > 0 || (gain === 0 && best.wanted.length > 0) ? each : best;
    });
  }

  #settle(attempt: Each): Retested<Each> {
    const own = attempt.checks.map((check) => this.#rule(this.#sight(check, attempt)));
    const rulings = own.map((ruling): Ruling => {
      const { blockedBy, id } = ruling.check;
      const { doubt, check } = own.find((each) => each.check.id === blockedBy) ?? {};
      const isBlockedAnyway = check?.status === 'fail' && this.#twin(id)?.status === 'blocked';
      return doubt && !isBlockedAnyway ? { check: undecided(ruling.check, doubt), doubt } : ruling;
    });
    const causes = new Map<string, Cause>();
    for (const { check, doubt } of rulings) {
      if (!doubt || check.status === 'fail') continue;
      const cause = causes.get(doubt.title) ?? { ...doubt, checks: [] };
      causes.set(doubt.title, cause);
      cause.checks.push(check.id);
    }
    return {
      attempt,
      checks: rulings.map(({ check }) => check),
      causes: [...causes.values()],
      notes: this.#notes(),
      wanted: [...new Set(own.flatMap(({ wanted = [] }) => wanted))],
    };
  }

  #sight(check: Draft, attempt: Tried): Sighting {
    const isOffBoard = check.bench ?? (check.status === 'skipped' || groupOf(check) === 'build');
    const parts = check.scenarios?.length ? check.scenarios : [GAME];
    const plays = isOffBoard ? [] : parts.flatMap((part) => attempt.plays.get(part) ?? []);
    const [outage] = plays.flatMap(
      (play) => this.#log.outageIn(play, check.status !== 'pass') ?? [],
    );
    const isSuspect = plays.some(
      ({ part }) => part !== GAME || this.#log.hasAdapter || attempt.couldBeBench?.(check.id),
    );
    return { check, plays, outage, isSuspect };
  }

  /** The check in each different set of plays that no outage disturbed, the earliest first. */
  #soundSightings(id: string): Sighting[] {
    const all = this.#attempts.flatMap((attempt) =>
      attempt.checks.filter((check) => check.id === id).map((each) => this.#sight(each, attempt)),
    );
    return all.filter(
      ({ plays, outage }, index) =>
        !outage && plays.some((play) => !all[index - 1]?.plays.includes(play)),
    );
  }

  #rule(sighting: Sighting): Ruling {
    const { check, plays, outage, isSuspect } = sighting;
    if (plays.length === 0 || check.status === 'blocked') return { check };
    if (outage) return this.#inDoubt(check, this.#doubts.outage(outage), partsOf(sighting));

    const sound = this.#soundSightings(check.id);
    const wrong = sound.filter(looksWrong);
    if (check.status === 'fail' && (!isSuspect || this.#recurs(wrong))) return { check };
    const [first] = wrong;
    const died = this.#log.carriers.find((carrier) => this.#hasDied(carrier));
    if (!first || (check.status === 'inconclusive' && died === undefined)) {
      const isLost = check.doubt === 'gap' || plays.some((play) => this.#log.lostEvidenceIn(play));
      const mayHelp = check.status === 'inconclusive' && (isLost || first) && sound.length < 2;
      return { check, wanted: mayHelp ? partsOf(sighting) : [] };
    }

    if (died !== undefined)
      return this.#inDoubt(check, this.#doubts.died(died, this.#log.lastLifeUs(died)), []);
    const seen = first.check.message.replace(/\.?$/, '.');
    const doubt = sound.some((each) => each.check.status === 'pass')
      ? this.#doubts.comesAndGoes(seen)
      : this.#doubts.unproven(seen, this.#unproven(first, sound.at(-1) ?? first), sound.length > 1);
    const again = [...this.#provers(plays), ...partsOf(sighting)];
    return this.#inDoubt(check, doubt, sound.length < MOST_SOUND_PLAYS ? again : [], first.check);
  }

  /** A failure that the source shows too stands whatever the wires did. What it hides does not. */
  #inDoubt(check: Draft, doubt: BenchCause, wanted: PlayName[], shown?: Draft): Ruling {
    const twin = this.#twin(check.id);
    if (check.status === 'fail' && twin?.status === 'fail')
      return { check: { ...twin, bench: 'virtual' }, doubt, wanted };
    return { check: undecided(shown ?? check, doubt, shown !== undefined), doubt, wanted };
  }

  #twin(id: string): Draft | undefined {
    return this.#source.find((twin) => twin.id === id);
  }

  /** A game may leave an LED dark by chance, so there it takes a check that missed it. */
  #hasDied(carrier: Carrier): boolean {
    const latest = this.#attempts.at(-1);
    const isMissed =
      !latest?.plays.has(GAME) || latest.checks.some(({ doubt }) => doubt === 'dead-wire');
    return this.#log.hasDied(carrier) && isMissed;
  }

  #recurs(wrong: Sighting[]): boolean {
    const failures = wrong.filter(({ check }) => check.status === 'fail');
    return failures.some(
      (first, index) =>
        !first.isSuspect ||
        failures.slice(index + 1).some((second) => this.#unproven(first, second).length === 0),
    );
  }

  /** The wires that, by coming off once, could have spoilt both. Life between the two rules that out. */
  #unproven(first: Sighting, second: Sighting): Carrier[] {
    const log = this.#log;
    const endUs = Math.max(...first.plays.map(({ toUs }) => toUs));
    const failedUs = Math.min(endUs, first.check.place?.toUs ?? endUs);
    const startUs = Math.min(...second.plays.map(({ fromUs }) => fromUs));
    const isSame = (carrier: Carrier): boolean =>
      first.plays.every((play) =>
        second.plays.some(
          (other) =>
            other !== play && other.part === play.part && log.carriedTheSame(carrier, play, other),
        ),
      );
    return log.carriers.filter(
      (carrier) =>
        !isSame(carrier) &&
        !log.wasAlive(carrier, endUs, startUs) &&
        !(log.wasAlive(carrier, failedUs, startUs) && log.wasAlive(carrier, startUs, Infinity)),
    );
  }

  /** The only test of an output's wire is a part that turns it on: the shortest, for each that these do not. */
  #provers(plays: Play[]): PlayName[] {
    const lights = (carrier: Carrier) => (play: Play) =>
      this.#log.wasAlive(carrier, play.fromUs, play.toUs);
    const shortestFirst = this.#plays.toSorted((a, b) => a.toUs - a.fromUs - (b.toUs - b.fromUs));
    const chosen: Play[] = [];
    for (const carrier of this.#log.carriers) {
      const isProven = plays.every(lights(carrier)) || chosen.some(lights(carrier));
      const prover = isProven ? undefined : shortestFirst.find(lights(carrier));
      if (prover) chosen.push(prover);
    }
    return chosen.map(({ part }) => part);
  }

  /** Says why a part was played again, where the bench was at fault. */
  #notes(): string[] {
    const told = this.#plays.flatMap((play): [Outage, string][] => {
      const outage = this.#log.outageIn(play, true);
      if (!outage || this.#attempts.at(-1)?.plays.get(play.part) === play) return [];
      return [[outage, play.part === GAME ? 'the game' : quoted(play.part)]];
    });
    return [...grouped(told)].map(
      ([outage, parts]) =>
        `${this.#doubts.outage(outage).evidence} So the rig played ${[...new Set(parts)].join(', ')} again.`,
    );
  }
}
