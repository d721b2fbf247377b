// The player's turns, as the checks read them.
import { expect } from 'chai';
import { allow, at, atLeastOne, showWindow, stop } from '../../lab/checks.ts';
import { evidence, game } from '../evidence/evidence.ts';
import { buttonsText, whatHappened } from '../evidence/phrases.ts';
import type { PlayedPress } from '../evidence/presses.ts';
import type { GameRound, Turn } from '../evidence/played.ts';
import type { SortedTurn, Topic } from '../evidence/sorted-turns.ts';
import { buttonName } from '../profile/profile.ts';
import type { GameLine } from '../reader/console-log.ts';

/** The turns that tried this, and that show something by it. */
export function turnsOn(topic: Topic): SortedTurn[] {
  return evidence().turns.filter((turn) => turn.topic === topic && turn.hasControl);
}

/** The turns that were won, or lost, just as their presses call for. */
export function turnsDue(due: Turn['due']): Turn[] {
  return evidence().turns.filter((turn) => turn.outcome === 'as-due' && turn.due === due);
}

/** The lines that answered a turn, each with the press that called for it. */
export function answers(): { round: GameRound; press: PlayedPress; line: GameLine }[] {
  return [...turnsDue('won'), ...turnsDue('lost')].flatMap(
    ({ round, ending, presses, counted }) => {
      const [press, line] = [(game().losesAtEnd ? presses : counted).at(-1), ending?.line];
      return press && line && line.kind !== 'win' ? { round, press, line } : [];
    },
  );
}

/** The longest from a press to its line, with room for a console that delays lines. */
export const answerLimitUs = (): number => game().timing.answerUs + (game().tolerance.lineUs ?? 0);

/** How many pairs of a wrong and a right colour lost a game, and where in the answer. */
export function mistakesTried(): { pairs: number; positions: string[] } {
  const lost = atLeastOne(turnsDue('lost'), 'wrong answer');
  const pairs = lost.map(
    ({ counted, sequence }) => `${counted.at(-1)?.colour} ${sequence[counted.length - 1]}`,
  );
  const positions = lost.map(({ counted: { length }, sequence }) =>
    length === 1 ? 'first' : length === sequence.length ? 'last' : 'middle',
  );
  return { pairs: new Set(pairs).size, positions: [...new Set(positions)].sort() };
}

/** Where a turn went wrong by a time: the length of a LOW, or an answer that never came. */
function markWindow({ presses, outcome }: Turn): void {
  const [{ debounce, timing, byLines }, last] = [game(), presses.at(-1)];
  if (!last || outcome === 'as-due') return;
  if (debounce && outcome === 'counted-glitch')
    showWindow(
      last.start.us,
      { maxUs: debounce.ignoreUs },
      `a LOW of up to ${debounce.ignoreUs / 1000} ms must not count`,
    );
  else if (debounce && last.kind === 'short')
    showWindow(
      last.start.us,
      { minUs: debounce.acceptUs },
      `a LOW of ${debounce.acceptUs / 1000} ms or more must count`,
    );
  else if (outcome === 'ignored' && byLines)
    allow(last.at.us, { maxUs: timing.answerUs }, 'an answer was due', 'console');
}

/** Every turn ended as its presses call for. There must be at least one. */
export function expectAsDue(turns: Turn[], what: string): void {
  for (const turn of atLeastOne(turns, what)) {
    const last = turn.presses.at(-1);
    const fromUs = last?.start.us ?? turn.round.turnUs;
    const toUs = Math.max(last?.end.us ?? 0, turn.ending?.line?.us ?? 0, fromUs);
    at(fromUs, toUs, last ? buttonName(last.colour) : 'console');
    markWindow(turn);
    expect(turn.outcome, whatHappened(turn, game())).to.equal('as-due');
  }
}

/** Ends a check whose only faulty turns needed a button that showed no life. */
export function doubtDeadButtons(): void {
  const { deadWires, doubtfulTurns, profile } = evidence();
  if (doubtfulTurns.length === 0 || turnsOn('right').some(({ outcome }) => outcome !== 'as-due'))
    return;
  const either = 'Either the sketch does not read the pin, or its wire is loose.';
  stop(
    'dead-wire',
    `No press of ${buttonsText(profile, deadWires.buttons)} was ever answered. ${either}`,
  );
}

/** Ends a check that the quick plan has no time for. */
export function needsFullPlan(what: string): void {
  if (evidence().plan === 'quick')
    stop('skipped', `The quick plan has no time for ${what}. Use --plan full.`);
}
