import type { Allowance, Caps } from '../../lab/checks.ts';
import type { GameProfile } from '../profile/profile.ts';
import { bootLineKind } from './boot-line.ts';
import { FLICKER_US } from './lights.ts';
import { Wording } from './wording.ts';

/** Enough to show that a game line is printed over and over, or that an LED was lit anew. */
const REPEATS_KEPT = 2;
/** By the LEDs alone, only such a gap may part a flash from the show or the flash before it. */
const BY_LIGHTS_KEPT = 5000;
const NEAR_MISSES = { burst: 20, perSecond: 2 };

/** Each kind of game line has its own allowance, so that no flood of other text can crowd it out. */
export function capsFor(profile: GameProfile): Caps {
  const wording = new Wording(profile);
  const firstLine = profile.lines[bootLineKind(profile)];
  let isMidLine = false;
  const allowanceFor = (text: string): Allowance => {
    const reading = wording.read(text);
    const isPiece = isMidLine || !text.endsWith('\n');
    isMidLine = !text.endsWith('\n');
    if (reading?.likeness === 'exact') {
      const mostRepeats = reading.kind === 'press' ? Infinity : REPEATS_KEPT;
      return { sort: reading.kind, burst: 60, perSecond: 20, isKnown: true, mostRepeats };
    }
    // These may yet turn out to be a game line: the first one after junk, or one that is printed in pieces.
    if (firstLine && text.trimEnd().endsWith(firstLine))
      return { sort: 'after junk', burst: 1000, perSecond: 2 };
    if (isPiece && text.length <= 80) return { sort: 'piece', burst: 300, perSecond: 30 };
    if (reading) return { sort: `${reading.likeness} ${reading.kind}`, ...NEAR_MISSES };
    return { sort: 'other', burst: 300, perSecond: 3 };
  };
  return {
    allowancesFor: (text) => [allowanceFor(text)],
    gapUs: FLICKER_US,
    gapsKept: profile.byLines ? REPEATS_KEPT : BY_LIGHTS_KEPT,
  };
}
