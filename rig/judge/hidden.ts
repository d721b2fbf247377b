// The checks that a lab leaves out, and those that students see only once its grades are published.
import type { Profile } from '../profile/profile.ts';
import { asId } from '../spec/ids.ts';
import { type Check, isAmong, type Result } from './result.ts';

export const isHidden = (check: Pick<Check, 'id'>, { hidden = [] }: Profile): boolean =>
  isAmong(check, hidden.map(asId));

export const isLeftOut = (check: Pick<Check, 'id'>, { leaveOut = [] }: Profile): boolean =>
  isAmong(check, leaveOut.map(asId));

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
