// The turns that were left unfinished, as the checks of the timeout read them.
import { expect } from 'chai';
import { quoted } from '../../common/text.ts';
import { allow, around, at, atLeastOne, measure } from '../../lab/checks.ts';
import { lagUs } from '../evidence/by-lights.ts';
import { evidence, game } from '../evidence/evidence.ts';
import type { Turn } from '../evidence/played.ts';
import { atRound, longestPauseUs } from '../profile/profile.ts';
import { turnsOn } from './turns.ts';

const unfinished = (): Turn[] =>
  turnsOn('timeout').filter(({ presses }) =>
    presses.every(({ kind }) => kind === 'press' || kind === 'hold'),
  );

export const timeouts = (): Turn[] => unfinished().filter(({ ending }) => ending);

/** The turns in which the player fell silent after this. */
export function silences(last: 'nothing' | 'press' | 'hold'): Turn[] {
  const after = (kind?: string): Turn[] =>
    unfinished().filter(({ presses }) => presses.at(-1)?.kind === kind);
  if (last === 'nothing') return atLeastOne(after(), 'turn with no press');
  if (last === 'hold') return atLeastOne(after('hold'), 'silence after a held button');
  // The quick plan has time for only one, which is a hold.
  return atLeastOne(after(after('press').length > 0 ? 'press' : 'hold'), 'silence after a press');
}

/**
 * What the LEDs do not show: a turn begins after its last gap, an echo may come before the count
 * starts again, and the end of a game may take as long to show as it does after a mistake.
 */
function unseenUs({ round, presses, ending }: Turn): number {
  const { profile, turns } = evidence();
  if (profile.byLines)
    return presses.length > 0 && !profile.debounce ? (profile.timing.deafUs ?? 0) : 0;
  const { flashOffUs, deafUs = 0, answerUs } = atRound(profile, round.index).timing;
  const lags = turns
    .filter((each) => each.due === 'lost' && !each.ending?.line === !ending?.line)
    .flatMap((each) => lagUs(each) ?? []);
  const showUs = lags.length > 0 ? Math.min(...lags) : longestPauseUs(profile);
  return flashOffUs + deafUs + 2 * answerUs + showUs;
}

/** The game ends one timeout after the last press, or after the start of a turn that has none. */
export function expectTimeout(turn: Turn, timeout: string): void {
  const { lines, byLines, debounce } = game();
  const { round, counted, ending } = turn;
  const press = counted.at(-1);
  const unmarked = lines.turn && byLines ? undefined : { us: round.turnUs, errorUs: 0 };
  const from = press?.at ?? round.turnLine ?? unmarked;
  const since = press ? `the start of press ${counted.length}` : 'the start of the turn';
  const limits = around(timeout, { line: true });
  // The count may start at the raw edge, or when the debounce accepts it.
  limits.maxUs += (press ? (debounce?.timeUs ?? 0) : 0) + unseenUs(turn);
  at(from ?? round.turnUs, round.endUs);
  allow(from?.us ?? round.turnUs, limits, 'the end was due');
  if (!ending)
    expect.fail(`${round.name}: the game did not end ${timeout} after ${since}, nor later.`);
  if (!byLines) expect(ending.won).to.equal(false);
  const end = ending.line ?? ending.sign;
  const sign = ending.line ? quoted(ending.line.text) : 'the first light after the game';
  if (from && end) measure(`${round.name}: ${sign} followed ${since} after`, from, end, limits);
}
