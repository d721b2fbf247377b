// What students see of a lab before its grades are published.
import type { Profile } from '../profile/profile.ts';
import { asId } from '../spec/ids.ts';
import { type Check, isAmong, type Result } from './result.ts';

export const isHidden = (check: Pick<Check, 'id'>, { hidden = [] }: Profile): boolean =>
  isAmong(check, hidden.map(asId));

/** Judged by this, a hidden check explains nothing, blocks nothing and costs nothing. */
export const asShown = <Lab extends Profile>(profile: Lab): Lab => ({
  ...profile,
  leaveOut: [...(profile.leaveOut ?? []), ...(profile.hidden ?? [])],
});

/** For a result that was judged `asShown`. */
export const withoutHidden = (result: Result, profile: Profile): Result => ({
  ...result,
  checks: result.checks.filter((check) => !isHidden(check, profile)),
});
