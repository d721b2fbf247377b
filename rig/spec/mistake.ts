// A mistake as a lab's own spec declares it. The rig's own have these fields too, and a few more.
import type { Measurement } from './measurement.ts';

/** A failed check. */
export interface Failure {
  id: string;
  message: string;
  /** Its times that lay outside their limits. */
  missed: Measurement[];
}

export interface Failures<Failed = Failure> {
  /** The first failure among these checks or groups. */
  failed(...ids: string[]): Failed | undefined;
}

/** A value, or a function that works it out from what was found. */
export type Derived<Value, Found> = Value | ((found: Found) => Value);

/** `Seen` is what a sign may read, and `Sign` what it gives. */
export interface MistakeFields<Seen = Failures & { check: Failure }, Sign = unknown> {
  /** The checks or groups that fail for it. It is charged once, however many do. */
  explains: string[];
  /** Whether `check`, a failure among those, shows this mistake. Without a sign, any does. */
  sign?: (seen: Seen) => Sign | false | undefined;
  /** The checks or groups that cannot be judged while it is there. They are blocked. */
  hides?: Derived<string[], Seen & { sign: Sign }>;
  title: Derived<string, Seen & { sign: Sign }>;
  /** The default is the message of `check`. */
  evidence?: Derived<string, Seen & { sign: Sign }>;
  advice: Derived<string, Seen & { sign: Sign }>;
}

export function derive<Value, Found>(field: Derived<Value, Found>, found: Found): Value {
  return typeof field === 'function' ? (field as (found: Found) => Value)(found) : field;
}
