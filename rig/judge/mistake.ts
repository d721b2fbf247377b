// A mistake is one record: how it shows, what it explains, its words, where it is, and how to test it.
import type { Derived, MistakeFields } from '../spec/mistake.ts';
import type { EventOf } from '../trace/events.ts';
import type { Facts, FailedCheck } from './facts.ts';
import type { SourceLine } from './result.ts';

export type Workaround = EventOf<'workaround'>;

/** How the virtual bench would differ from the profile, to get past a mistake. */
export type BenchChange = Omit<Workaround, 'type' | 'cause' | 'check'>;

/** The facts of a run, with the ids of the checks that pass in it. */
export type Played<Known = Facts> = Known & { passed: string[] };

export type Seen<Known = Facts> = Known & { check: FailedCheck };
export type Found<Known = Facts, Sign = unknown> = Seen<Known> & { sign: Sign };

export interface Fields<Known, Sign> extends MistakeFields<Seen<Known>, Sign> {
  /** Narrows `explains` to the failures that this sign accounts for. */
  only?: (other: FailedCheck, found: Found<Known, Sign>) => boolean;
  /** Whether a failure only repeats that of `check`, and so keeps its points. */
  repeats?: (other: FailedCheck, found: Found<Known, Sign>) => boolean;
  /** The checks that pass only by luck while it is there. They are blocked. */
  leavesToChance?: string[];
  /** It keeps the rig from getting on, so what went untested is put down to it. */
  isObstacle?: Derived<boolean, Found<Known, Sign>>;
  /** It explains inconclusive checks, in a run in which none fails. */
  isDoubt?: boolean;
  /** One of `kinds`, or a check's id. An id such as `wrong-duration/restart` gives a fixed one. */
  kind?: (found: Found<Known, Sign>) => string;
  kinds?: string[];
  /** Its lines, the likeliest first. */
  at?: (found: Found<Known, Sign>) => (Partial<SourceLine> | undefined)[];
  /** Another mistake that looks the same from outside. It is shown, and not charged. */
  alternative?: Derived<
    { id: string; title: string; advice: string } | undefined,
    Found<Known, Sign>
  >;

  /** The changes to the bench that may get past it, the likeliest first. One that is kept is its sign. */
  experiments?: (facts: Known) => BenchChange[];
  /** What keeps a change, beside a lab that works better. With `always`, even a run that passes is tested. */
  isConfirmed?:
    'always' | ((before: Played<Known>, after: Played<Known>, change: BenchChange) => boolean);
  /** The check that fails in its place once it has been worked round. */
  chargedTo?: Derived<string, Known & { sign: BenchChange }>;
  /** Whether the lab has no rule against it, so that it costs nothing once it has been worked round. */
  isAllowed?: (facts: Known) => boolean;
  /** What the rig then did: `moved its wires`. */
  instead?: Derived<string, Found<Known, Sign>>;
}

export type Mistake = Fields<Facts, unknown> & { id: string };

/** A mistake that the sketch has, with the checks that it explains. */
export interface Match {
  mistake: Mistake;
  found: Found;
  checks: FailedCheck[];
}

/** In `explains`, it stands for all of them. */
export const EVERY_CHECK = '*';

/** `Known` is for a lab whose reading adds to the facts. */
export function mistake<Sign, Known extends Facts = Facts>(
  id: string,
  fields: Fields<Known, Sign>,
): Mistake {
  return { ...fields, id } as Mistake;
}

/** The rig's mistakes as they show in one kind of lab. Those that it says nothing of stay as they are. */
export function refined<Known extends Facts, Sign>(
  mistakes: Mistake[],
  byId: Record<string, Partial<Fields<Known, Sign>>>,
): Mistake[] {
  return mistakes.map((each) => ({ ...each, ...byId[each.id] }) as Mistake);
}
